// A headless scene of 8 by 8 units and 64 by 64 pixels, whose timeline is paused at 0.
#pragma once

#include "support/gpu_app.h"

typedef struct {
    gpu_app t;
    tl_scene *scene;
} stage;

stage stage_new(void);
void stage_free(stage *s);

// Seeks, and gives the frame. It lives until the next.
test_image stage_at(stage *s, double time);
// Seeks, and gives the pixel at a point of the scene, as 0xRRGGBB.
uint32_t stage_color(stage *s, double time, float x, float y);
// The sum of the frame's red, in square units: the area of a white or red figure.
double stage_area(stage *s, double time);

tl_drawable stage_square(stage *s, float side, uint32_t rgb);

#define LINEAR(start, seconds) ((tl_when){start, seconds, tl_ease_linear})
#define assert_near(value, expected, tolerance) \
    assert_float_equal((float)(value), (float)(expected), (float)(tolerance))
#define assert_color(rgb, expected) assert_in_range(test_pixel_distance(rgb, expected), 0, 1)

// The centre of a drawable's bounds: now, or after a seek.
#define assert_center(scene, drawable, at_x, at_y)                    \
    do {                                                              \
        tl_bounds bounds_ = tl_get_bounds(scene, drawable);           \
        assert_near((bounds_.min.x + bounds_.max.x) / 2, at_x, 1e-4); \
        assert_near((bounds_.min.y + bounds_.max.y) / 2, at_y, 1e-4); \
    } while (0)
#define assert_center_at(s, time, drawable, at_x, at_y)  \
    do {                                                 \
        assert_true(tl_timeline_seek((s)->scene, time)); \
        assert_center((s)->scene, drawable, at_x, at_y); \
    } while (0)
