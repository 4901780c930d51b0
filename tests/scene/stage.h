// A headless app with a scene, and ways to measure what it draws.
#pragma once

#include "support/gpu_app.h"

#define WHITE ((tl_color){1, 1, 1, 1})
#define RED ((tl_color){1, 0, 0, 1})
#define GREEN ((tl_color){0, 1, 0, 1})
#define BLUE ((tl_color){0, 0, 1, 1})
#define GLASS ((tl_color){1, 1, 1, 0.5f})
#define PI 3.14159265f

typedef struct {
    gpu_app app;
    tl_scene *scene;
} stage;

// A square frame: with a side of 80, a unit is 10 pixels.
stage stage_new(uint32_t side);
// The same in two steps, to add systems between them.
tl_app *stage_app(uint32_t side, const tl_scene_desc *desc);
stage stage_start(tl_app *app);
void stage_free(stage *s);

// Draws the scene as it is now. The pixels live until the next call.
test_image stage_draw(stage *s);

// How much a counter grows in one tick.
uint64_t stage_tick_count(stage *s, tl_scene_counter counter);

// The pixel that shows a point of the scene.
uint32_t stage_pixel(const stage *s, test_image image, float x, float y, float z);

// The red channel summed over the frame, in square units: the area of what is drawn in white.
double stage_ink(stage *s);

// A copy that outlives the next draw.
test_image copy_image(test_image image);
void free_copy(test_image image);
// How many pixels differ by more than `tolerance` in a channel.
size_t count_differences(test_image a, test_image b, int tolerance);
int brightest_red(test_image image);

#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);
