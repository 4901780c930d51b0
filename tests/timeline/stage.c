#include "timeline/stage.h"

enum { SIDE = 64, PIXELS_PER_UNIT = 8 };

stage stage_new(void) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = SIDE, .height = SIDE, .fps = 10});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    tl_timeline_set_paused(scene, true);
    return (stage){gpu_app_start(app), scene};
}

void stage_free(stage *s) { gpu_app_free(&s->t); }

test_image stage_at(stage *s, double time) {
    assert_true(tl_timeline_seek(s->scene, time));
    gpu_app_tick(&s->t);
    return gpu_app_pixels(&s->t);
}

uint32_t stage_color(stage *s, double time, float x, float y) {
    return test_pixel(stage_at(s, time), (uint32_t)((4 + x) * PIXELS_PER_UNIT),
                      (uint32_t)((4 - y) * PIXELS_PER_UNIT)) >>
           8;
}

double stage_area(stage *s, double time) {
    test_image image = stage_at(s, time);
    double sum = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) sum += image.pixels[4 * i];
    return sum / 255 / (PIXELS_PER_UNIT * PIXELS_PER_UNIT);
}

tl_drawable stage_square(stage *s, float side, uint32_t rgb) {
    return tl_scene_add(s->scene, tl_rect, .width = side, .height = side, .fill = tl_rgb(rgb));
}
