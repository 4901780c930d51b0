// Every scene in examples/lessons renders with no complaint, and shows the same whether it is played or
// started late.
#include "support/gpu_app.h"

#include <stdio.h>
#include <string.h>

static const char *const LESSONS[] = {TEST_LESSONS};

static size_t count_unlike(test_image image, const uint8_t *other, size_t stride) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        count += memcmp(image.pixels + 4 * i, other + stride * i, 4) != 0;
    return count;
}

static void check_lesson(const char *name) {
    char example[64], program[1024], last[32];
    snprintf(example, sizeof example, "lessons/%s", name);
    snprintf(program, sizeof program, "%s/%s", TEST_EXAMPLES_DIR, example);
    test_result played =
        TEST_RUN(program, "--size", "128x72", "--fps", "2", "--to", "12", "--record", test_path("%d.png"));
    if (played.status || strstr(played.output, "error")) fail_msg("%s: %s", name, played.output);
    int frames = 0;
    for (FILE *file; snprintf(last, sizeof last, "%d.png", frames), (file = fopen(test_path(last), "rb"));
         frames++)
        fclose(file);

    snprintf(last, sizeof last, "%d.png", frames - 1);
    test_image end = test_image_load(test_path(last));
    test_image late =
        TEST_SCREENSHOT(example, "--size", "128x72", "--fps", "1", "--from", "11", "--to", "12");
    if (count_unlike(end, end.pixels, 0) < 20) fail_msg("%s shows nothing", name);
    if (count_unlike(end, late.pixels, 4)) fail_msg("%s ends differently when it starts late", name);
    test_image_free(end);
    test_image_free(late);
    for (int i = 0; i < frames; i++) {
        snprintf(last, sizeof last, "%d.png", i);
        remove(test_path(last));
    }
}

TEST(every_lesson_renders) {
    assert_true(sizeof LESSONS / sizeof *LESSONS >= 27);
    for (size_t i = 0; i < sizeof LESSONS / sizeof *LESSONS; i++) check_lesson(LESSONS[i]);
}

TEST_MAIN(CASE(every_lesson_renders))
