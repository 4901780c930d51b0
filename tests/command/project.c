#include "command/project.h"

#include <stdio.h>
#include <string.h>

void check_status(test_result result, int status, const char *words) {
    if (result.status != status || !strstr(result.output, words))
        fail_msg("it ended with %d, and said: %s", result.status, result.output);
}

const char *write_lesson(const char *name, const char *body) {
    char text[4096];
    int size =
        snprintf(text, sizeof text,
                 "#include <stdio.h>\n#include <talus/talus.h>\nTL_SCENE_MAIN(scene) {\n%s\n}\n", body);
    return test_write_file(name, text, (size_t)size);
}

void write_sound(const char *name, const char *expression, double seconds) {
    char source[256];
    snprintf(source, sizeof source, "aevalsrc='%s':s=48000:d=%g", expression, seconds);
    assert_ran(TEST_RUN("ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, test_path(name)));
}

heard listen_to(const char *path) {
    const char *raw = test_path("heard.raw");
    assert_ran(
        TEST_RUN("ffmpeg", "-v", "error", "-y", "-i", path, "-af", "pan=mono|c0=c0", "-f", "s16le", raw));
    size_t size;
    void *samples = test_read_file(raw, &size);
    return (heard){samples, size / sizeof(int16_t)};
}

const char *probe(const char *path, const char *entries) {
    test_result result = TEST_RUN("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", path);
    assert_ran(result);
    return result.output;
}
