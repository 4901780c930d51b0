// SVG files from elsewhere, beside resvg's pictures of them.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

enum { TOLERANCE = 8 };

// Whether one channel of a pixel is among those within a pixel of it in the other picture. On an edge, two
// ways to anti-alias may differ by a third of the contrast there.
static bool is_nearby(int value, test_image other, int x, int y, int channel) {
    int low = 255, high = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++) {
            if (row < 0 || column < 0 || row >= (int)other.height || column >= (int)other.width) continue;
            int near = other.pixels[4 * (row * (int)other.width + column) + channel];
            low = near < low ? near : low;
            high = near > high ? near : high;
        }
    int slack = TOLERANCE + (high - low) / 3;
    return value >= low - slack && value <= high + slack;
}

static size_t count_strays(test_image image, test_image other) {
    size_t count = 0;
    for (int i = 0; i < (int)(image.width * image.height); i++) {
        bool is_stray = false;
        for (int channel = 0; channel < 3; channel++)
            is_stray |= !is_nearby(image.pixels[4 * i + channel], other, i % (int)image.width,
                                   i / (int)image.width, channel);
        count += is_stray;
    }
    return count;
}

typedef struct {
    stage stage;
    uint32_t width, height;
} easel;

static void fit(easel *e, test_image picture) {
    if (e->width == picture.width && e->height == picture.height) return;
    if (e->width) stage_free(&e->stage);
    tl_app *app = tl_app_new(&(tl_app_desc){
        .headless = true, .width = picture.width, .height = picture.height, .handle_errors = true});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.background = WHITE});
    *e = (easel){stage_start(app), picture.width, picture.height};
}

// The share of pixels that the two draw differently, or -1 if resvg refuses the file. With TEST_PICTURES set
// to a folder, both pictures are left there.
static double compare(easel *e, const char *folder, const char *name, const char *option, const char *size) {
    char path[1024], theirs[1024], ours[1024];
    const char *pictures = getenv("TEST_PICTURES") ? getenv("TEST_PICTURES") : test_path(".");
    snprintf(path, sizeof path, "%s/%s", folder, name);
    snprintf(theirs, sizeof theirs, "%s/%s.resvg.png", pictures, name);
    snprintf(ours, sizeof ours, "%s/%s.talus.png", pictures, name);
    if (TEST_RUN(RESVG, "--background", "white", "--font-family", "DejaVu Sans", "--serif-family",
                 "DejaVu Sans", "--sans-serif-family", "DejaVu Sans", option, size, path, theirs)
            .status != 0)
        return -1;
    test_image expected = test_image_load(theirs);
    fit(e, expected);
    tl_drawable svg = tl_scene_add(e->stage.scene, tl_svg, .path = path,
                                   .width = 8.0f * (float)e->width / (float)e->height);
    test_image image = stage_draw(&e->stage);
    size_t strays = count_strays(image, expected) + count_strays(expected, image);
    if (strays) test_image_save(image, ours);
    tl_scene_remove(e->stage.scene, svg);
    test_image_free(expected);
    return (double)strays / (e->width * e->height);
}

TEST(the_conformance_cases_match) {
    if (strstr(RESVG, "NOTFOUND")) skip();
    const char *folder = test_data("svg/suite");
    DIR *files = opendir(folder);
    assert_non_null(files);
    easel e = {0};
    int cases = 0, matches = 0;
    for (const struct dirent *file; (file = readdir(files));) {
        double strays =
            strstr(file->d_name, ".svg") ? compare(&e, folder, file->d_name, "--width", "300") : -1;
        cases += strays >= 0;
        matches += strays == 0;
        if (strays > 0) print_message("%s: %.3f%% differs\n", file->d_name, 100 * strays);
    }
    closedir(files);
    stage_free(&e.stage);
    print_message("%d of %d match\n", matches, cases);
    assert_true(cases > 200 && matches >= 0.92 * cases);
}

TEST(files_from_other_programs_match) {
    if (strstr(RESVG, "NOTFOUND")) skip();
    const char *names[] = {"classes.svg", "graphviz.svg", "matplotlib.svg", "typst.svg"};
    easel e = {0};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        // resvg rounds a file's size to whole pixels, which these nearly have at five to a point.
        double strays = compare(&e, test_data("svg/exports"), names[i], "--dpi", "360");
        if (strays < 0 || strays > 0.0005) fail_msg("%s: %.3f%% differs", names[i], 100 * strays);
    }
    stage_free(&e.stage);
}

TEST_MAIN(CASE(the_conformance_cases_match), CASE(files_from_other_programs_match))
