#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

tl_app *stage_app(uint32_t side, const tl_scene_desc *desc) {
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = side, .height = side, .handle_errors = true});
    tl_add_plugin(app, tl_scene_plugin, desc);
    return app;
}

stage stage_start(tl_app *app) { return (stage){gpu_app_start(app), tl_get_resource(app, tl_scene)}; }

stage stage_new(uint32_t side) { return stage_start(stage_app(side, NULL)); }

void stage_free(stage *s) {
    assert_int_equal(tl_gpu_count(s->app.gpu, TL_GPU_ERRORS), 0);
    gpu_app_free(&s->app);
}

test_image stage_draw(stage *s) {
    gpu_app_tick(&s->app);
    return gpu_app_pixels(&s->app);
}

uint64_t stage_tick_count(stage *s, tl_scene_counter counter) {
    uint64_t before = tl_scene_count(s->scene, counter);
    gpu_app_tick(&s->app);
    return tl_scene_count(s->scene, counter) - before;
}

uint32_t stage_pixel(const stage *s, test_image image, float x, float y, float z) {
    tl_vec2 pixel = tl_scene_to_pixel(s->scene, (tl_vec3){x, y, z});
    return test_pixel(image, (uint32_t)pixel.x, (uint32_t)pixel.y);
}

double stage_ink(stage *s) {
    test_image image = stage_draw(s);
    double sum = 0, unit = (double)tl_get_camera(s->scene).height / image.height;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) sum += image.pixels[4 * i];
    return sum / 255 * unit * unit;
}

test_image copy_image(test_image image) {
    size_t size = (size_t)image.width * image.height * 4;
    uint8_t *pixels = malloc(size);
    assert_non_null(pixels);
    image.pixels = memcpy(pixels, image.pixels, size);
    return image;
}

void free_copy(test_image image) { free((void *)image.pixels); }

size_t count_differences(test_image a, test_image b, int tolerance) {
    size_t count = 0;
    for (uint32_t y = 0; y < a.height; y++)
        for (uint32_t x = 0; x < a.width; x++)
            count += test_pixel_distance(test_pixel(a, x, y), test_pixel(b, x, y)) > tolerance;
    return count;
}

int brightest_red(test_image image) {
    int brightest = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        if (image.pixels[4 * i] > brightest) brightest = image.pixels[4 * i];
    return brightest;
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%g is not within %g of %g\n", value, tolerance, expected);
    _fail(file, line);
}
