// From saving examples/lesson.c to its new picture in `talus preview`, beside compiling it. It needs a
// display.
#include "bench.h"

#include "base/file.h"
#include "base/process.h"
#include "base/thread.h"

#include <string.h>

enum { ROUNDS = 15, PATIENCE = 30 };

static bool copy(const char *from, const char *to) {
    static char bytes[1 << 20];
    FILE *file;
    if (tli_file_open(from, TLI_FILE_READ, &file)) return false;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    return tli_file_write(to, bytes, size) == 0;
}

// The preview says so once it has presented the first frame.
static bool await_picture(tli_process *preview) {
    for (double start = bench_now();
         bench_now() - start < (double)PATIENCE && !tli_process_wait(preview, 0.001);) {
        char said[4096] = "";
        tli_process_read(preview, said, sizeof said - 1);
        if (strstr(said, "showing ")) return true;
    }
    return false;
}

// With the options that the preview has, and no link.
static double time_compile(const char *source, const char *object) {
    static const char HEADERS[] = "-I" SOURCE "/include";
    double start = bench_now();
    tli_process *compiler;
    if (tli_process_start(
            &compiler,
            (const char *[]){"cc", "-Og", "-g", "-pipe", "-fPIC", HEADERS, "-c", source, "-o", object, NULL},
            TLI_PROCESS_PIPED))
        return 0;
    while (!tli_process_wait(compiler, 0.001)) continue;
    tli_process_free(compiler);
    return bench_now() - start;
}

static bool measure(const char *source, const char *object) {
    double saves[ROUNDS], compiles[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) compiles[i] = time_compile(source, object);
    tli_process *preview;
    if (tli_process_start(&preview, (const char *[]){TALUS, "preview", source, NULL}, TLI_PROCESS_PIPED))
        return false;
    bool is_shown = await_picture(preview);
    for (int i = 0; is_shown && i < ROUNDS; i++) {
        tli_sleep(0.5);
        double start = bench_now();
        is_shown = copy(SOURCE "/examples/lesson.c", source) && await_picture(preview);
        saves[i] = bench_now() - start;
    }
    tli_process_free(preview);
    if (!is_shown) return false;
    double save = 1000 * bench_median(saves, ROUNDS);
    bench_row("a save to its picture, against a compile", save, 1000 * bench_median(compiles, ROUNDS), "ms",
              BENCH_NO_TARGET, 0);
    bench_row("a save to its picture, against a second", save, 1000, "ms", BENCH_WITHIN, 1);
    return true;
}

int main(void) {
    tli_path folder = {"preview-"}, source, voice, object;
    if (tli_folder_make_unique(&folder)) return 1;
    tli_path_format(&source, "%s/lesson.c", folder.text);
    tli_path_format(&voice, "%s/voice.wav", folder.text);
    tli_path_format(&object, "%s/lesson.o", folder.text);
    bool is_measured = copy(SOURCE "/examples/lesson.c", source.text) && copy(VOICE, voice.text) &&
                       measure(source.text, object.text);
    if (!is_measured) (void)fputs("the preview showed no picture; it needs a display\n", stderr);
    tli_file_remove(source.text);
    tli_file_remove(voice.text);
    tli_file_remove(object.text);
    tli_folder_remove(folder.text);
    return !is_measured;
}
