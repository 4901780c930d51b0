// A headless app with a GPU, for tests that draw and look at the pixels. GPU calls, passes included, work
// between its ticks, so most tests need no systems:
//
//     gpu_app t = gpu_app_new(8, 8);
//     tl_pass_end(tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0xFF0000)}));
//     assert_pixel(gpu_app_pixels(&t), 0, 0, 0xFF0000FF);
//     gpu_app_free(&t);
#pragma once

#include "support/test.h"

#include <talus/assets.h>

// 8-bit RGBA, top row first.
typedef struct {
    uint32_t width, height;
    const uint8_t *pixels;
} test_image;

typedef struct {
    tl_app *app;
    tl_gpu *gpu;
    tl_frame *frame;
    tl_assets *assets;
    tl_promise awaited;
} gpu_app;

// An app past its first tick. It has `handle_errors`, so it outlives failed assets and GPU errors.
gpu_app gpu_app_new(uint32_t width, uint32_t height);
// Runs the first tick of an app that you made, with the graphics plugin.
gpu_app gpu_app_start(tl_app *app);
// Fails the test unless the app ends with code 0.
void gpu_app_free(gpu_app *t);

// Runs one whole tick, however often it is held. Assets added before it are then ready, or have failed.
void gpu_app_tick(gpu_app *t);

// Ticks once, and fails the test unless the promise is then ready. The bytes live until the next of these
// two calls, or gpu_app_free.
tl_bytes gpu_app_await(gpu_app *t, tl_promise promise);
// The frame as it is at the call. It costs a tick too.
test_image gpu_app_pixels(gpu_app *t);

// Decodes an image file, or fails the test.
test_image test_image_load(const char *path);
void test_image_free(test_image image);
// For looking at what a test drew.
void test_image_save(test_image image, const char *path);

// Runs an example headless with these further arguments, and loads its screenshot.
#define TEST_SCREENSHOT(example, ...) test_screenshot(example, (const char *[]){__VA_ARGS__, NULL})
test_image test_screenshot(const char *example, const char *const *arguments);

// As 0xRRGGBBAA.
uint32_t test_pixel(test_image image, uint32_t x, uint32_t y);
// The greatest difference between the two in any channel.
int test_pixel_distance(uint32_t a, uint32_t b);

#define assert_pixel(image, x, y, rgba) assert_pixel_near(image, x, y, rgba, 0)
#define assert_pixel_near(image, x, y, rgba, tolerance) \
    test_check_pixel(image, x, y, rgba, tolerance, __FILE__, __LINE__)
void test_check_pixel(test_image image, uint32_t x, uint32_t y, uint32_t rgba, int tolerance,
                      const char *file, int line);
