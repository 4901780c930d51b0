#include "support/gpu_app.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t BLACK = 0x000000FF;

// The pixel at a point of the scene.
static uint32_t at(test_image image, double x, double y) {
    double scale = image.height / 8.0;
    return test_pixel(image, (uint32_t)(image.width / 2.0 + x * scale),
                      (uint32_t)(image.height / 2.0 - y * scale));
}

TEST(explainer_starts_bare_has_its_dot_on_the_wave_and_ends_on_a_circle) {
    test_image image = TEST_SCREENSHOT("explainer", "--size", "640x360", "--frames", "1");
    assert_int_equal(at(image, 2.5, 0), BLACK);
    assert_in_range(test_pixel_distance(at(image, 0.42, -2.92), 0x808080FF), 0, 1);
    test_image_free(image);

    // The wave is symmetric about the origin, which is therefore half way along it.
    image = TEST_SCREENSHOT("explainer", "--size", "640x360", "--fps", "2", "--frames", "7");
    assert_int_equal(at(image, 0, 0), 0xFFFF00FF);
    assert_in_range(test_pixel_distance(at(image, 1.57, 1.01), 0x58C4DDFF), 0, 60);
    test_image_free(image);

    image = TEST_SCREENSHOT("explainer", "--size", "640x360", "--fps", "4");
    assert_int_equal(at(image, 6, sin(6)), 0xFFFF00FF);
    assert_int_equal(at(image, 0.42, -2.92), BLACK);
    assert_in_range(test_pixel_distance(at(image, 0.2, -2.6), 0x808080FF), 0, 1);
    test_image_free(image);
}

TEST(fourier_ends_on_a_square_wave) {
    test_image image = TEST_SCREENSHOT("fourier", "--size", "1280x720", "--from", "27");
    for (int half = 0; half < 4; half++) {
        double height = (half % 2 ? -1.6 : 1.6) * atan(1);
        assert_in_range(test_pixel_distance(at(image, 2 * half - 0.6, height - 0.2), 0xFFD866FF), 0, 60);
        assert_int_equal(at(image, 2 * half - 0.6, height * 0.7 - 0.2), 0x10131CFF);
    }
    test_image_free(image);
}

// Runs the manual's recipe as it is written there. Lossless frames let the result be compared exactly.
TEST(the_recipe_for_gnu_parallel_gives_the_frames_of_a_whole_run) {
    static const char SCRIPT[] =
        "set -e; cd \"$1\"; mkdir -p build/examples\n"
        "printf '#!/bin/sh\\nexec \"$PROGRAM\" --size 64x36 --fps 3 --encoder png \"$@\"\\n' "
        ">build/examples/fourier\n"
        "chmod +x build/examples/fourier; export PROGRAM=\"$2\" PARALLEL_HOME=\"$1\"\n"
        "sed -n '/^seq 0 10 28/,/^ffmpeg/p' \"$3\" >recipe; sh -e recipe\n"
        "build/examples/fourier --record single.mp4\n"
        "for video in whole single; do ffmpeg -v error -i $video.mp4 -f framemd5 - | grep -v '^#' "
        ">$video.txt; done\n"
        "cmp whole.txt single.txt; echo frames: $(wc -l <whole.txt)\n";
    test_result result = TEST_RUN("sh", "-c", SCRIPT, "sh", test_path(""), TEST_EXAMPLES_DIR "/fourier",
                                  TEST_SOURCE_DIR "/docs/export.md");
    assert_contains(result.output, "frames: 85\n");
}

TEST(a_terminal_gets_a_bar_and_a_log_gets_a_line) {
    const char *video = test_path("a.mp4");
    setenv("PROGRAM", TEST_EXAMPLES_DIR "/fourier", 1);
    setenv("VIDEO", video, 1);
    const char *command = "\"$PROGRAM\" --size 160x90 --fps 10 --record \"$VIDEO\"";
    test_result result = TEST_RUN("script", "-qec", command, "/dev/null");
    assert_contains(result.output, "#");
    assert_contains(result.output, " left\033[K\r");
    result = TEST_RUN("sh", "-c", command);
    assert_contains(result.output, "a.mp4': 281 frames in");
    assert_null(strchr(result.output, '\r'));
}

TEST_MAIN(CASE(explainer_starts_bare_has_its_dot_on_the_wave_and_ends_on_a_circle),
          CASE(fourier_ends_on_a_square_wave),
          CASE(the_recipe_for_gnu_parallel_gives_the_frames_of_a_whole_run),
          CASE(a_terminal_gets_a_bar_and_a_log_gets_a_line))
