#include "support/gpu_app.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

gpu_app gpu_app_new(uint32_t width, uint32_t height) {
    tl_app *app = tl_app_new(&(tl_app_desc){
        .headless = true, .width = width, .height = height, .threads = 1, .handle_errors = true});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    return gpu_app_start(app);
}

gpu_app gpu_app_start(tl_app *app) {
    gpu_app t = {.app = app,
                 .gpu = tl_get_resource(app, tl_gpu),
                 .frame = tl_get_resource(app, tl_frame),
                 .assets = tl_get_resource(app, tl_assets)};
    gpu_app_tick(&t);
    return t;
}

void gpu_app_free(gpu_app *t) {
    tl_promise_release(&t->awaited);
    if (tl_app_free(t->app) != 0) fail_msg("the app failed: %s", test_log());
}

void gpu_app_tick(gpu_app *t) {
    for (uint64_t tick = tl_app_tick_count(t->app); tl_app_tick_count(t->app) == tick;)
        if (!tl_app_tick(t->app) && tl_app_tick_count(t->app) == tick)
            fail_msg("the app ended: %s", test_log());
}

tl_bytes gpu_app_await(gpu_app *t, tl_promise promise) {
    tl_promise_release(&t->awaited);
    t->awaited = promise;
    gpu_app_tick(t);
    tl_bytes bytes;
    if (tl_promise_poll(&t->awaited, &bytes) != TL_PROMISE_READY)
        fail_msg("the promise is not ready: %s",
                 tl_promise_error(&t->awaited) ? tl_promise_error(&t->awaited) : "");
    return bytes;
}

test_image gpu_app_pixels(gpu_app *t) {
    test_image image = {tl_frame_width(t->frame), tl_frame_height(t->frame), NULL};
    image.pixels = gpu_app_await(t, tl_frame_read(t->frame)).data;
    return image;
}

test_image test_image_load(const char *path) {
    int width = 0, height = 0, channels;
    const uint8_t *pixels = stbi_load(path, &width, &height, &channels, 4);
    if (!pixels) fail_msg("%s is no image", path);
    return (test_image){(uint32_t)width, (uint32_t)height, pixels};
}

void test_image_free(test_image image) { stbi_image_free((void *)image.pixels); }

void test_image_save(test_image image, const char *path) {
    assert_true(stbi_write_png(path, (int)image.width, (int)image.height, 4, image.pixels, 0));
}

test_image test_screenshot(const char *example, const char *const *arguments) {
    char program[1024];
    snprintf(program, sizeof program, "%s/%s", TEST_EXAMPLES_DIR, example);
    const char *path = test_path("screenshot.png");
    const char *command[32] = {program, "--headless", "--screenshot", path};
    for (size_t count = 4; *arguments && count < 31;) command[count++] = *arguments++;
    test_result result = test_run(command);
    if (result.status != 0) fail_msg("%s ended with %d: %s", example, result.status, result.output);
    return test_image_load(path);
}

uint32_t test_pixel(test_image image, uint32_t x, uint32_t y) {
    assert_true(image.pixels && x < image.width && y < image.height);
    const uint8_t *at = image.pixels + ((size_t)y * image.width + x) * 4;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

int test_pixel_distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int apart = abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF));
        if (apart > most) most = apart;
    }
    return most;
}

void test_check_pixel(test_image image, uint32_t x, uint32_t y, uint32_t rgba, int tolerance,
                      const char *file, int line) {
    uint32_t found = test_pixel(image, x, y);
    if (test_pixel_distance(found, rgba) <= tolerance) return;
    print_error("pixel (%u, %u) is %08X, not %08X\n", x, y, found, rgba);
    _fail(file, line);
}
