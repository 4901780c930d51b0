#include <talus/frame.h>

#include <stdio.h>

#include "scene/model/model.h"
#include "scene/model/view.h"

static const float HALF_TURN = (float)(TLI_TURN / 2);
static const float DEFAULT_HEIGHT = 8;
static const float ZOOM_PER_NOTCH = 1.15f;
// How far the wheel goes. Closer in, a float cannot tell one pixel from the next.
static const float LEAST_HEIGHT = 1e-3f, MOST_HEIGHT = 1e6f;

tli_camera_fault tli_camera_complete(tl_camera *camera) {
    tli_camera_fault fault = {""};
    if (!tli_is_finite(camera->target) ||
        !tli_is_finite((tl_vec3){camera->height, camera->turn, camera->tilt}))
        snprintf(fault.text, sizeof fault.text, "a field is NaN or infinite; give finite numbers");
    else if (camera->height < 0)
        snprintf(fault.text, sizeof fault.text, "height is %g; it must not be negative", camera->height);
    else if (!(camera->field_of_view >= 0 && camera->field_of_view < HALF_TURN))
        snprintf(fault.text, sizeof fault.text, "field_of_view is %g; give radians from 0 up to pi",
                 camera->field_of_view);
    if (camera->height == 0) camera->height = DEFAULT_HEIGHT;
    return fault;
}

bool tl_set_camera(tl_scene *scene, const tl_camera *camera) {
    if (!tli_scene_may_change(scene, __func__)) return false;
    tl_camera next = camera ? *camera : (tl_camera){0};
    tli_camera_fault fault = tli_camera_complete(&next);
    if (*fault.text) return tl_fail(TL_ERROR_ARGUMENT, "tl_set_camera: %s", fault.text);
    tli_announce_write(scene, (tli_write_site){.write = TLI_WROTE_STATE});
    scene->camera = next;
    return true;
}

tl_camera tl_get_camera(const tl_scene *scene) { return scene ? scene->camera : (tl_camera){0}; }

static tl_vec2 frame_size(const tl_scene *scene) {
    const tl_frame *frame = tl_get_resource(scene->world, tl_frame);
    return (tl_vec2){(float)tl_frame_width(frame), (float)tl_frame_height(frame)};
}

tli_view tli_view_of(const tl_scene *scene) { return tli_view_through(&scene->camera, frame_size(scene)); }

tli_view tli_pinned_view_of(const tl_scene *scene) {
    return tli_view_through(&(tl_camera){.height = DEFAULT_HEIGHT}, frame_size(scene));
}

tli_view tli_view_through(const tl_camera *camera, tl_vec2 size) {
    float cos_turn = cosf(camera->turn), sin_turn = sinf(camera->turn);
    float cos_tilt = cosf(camera->tilt), sin_tilt = sinf(camera->tilt);
    return (tli_view){
        .target = camera->target,
        .right = {cos_turn, sin_turn, 0},
        .up = {-sin_turn * cos_tilt, cos_turn * cos_tilt, sin_tilt},
        .back = {sin_turn * sin_tilt, -cos_turn * sin_tilt, cos_tilt},
        .size = size,
        .height = camera->height,
        .pixels = size.y / camera->height,
        .nearness = 2 * tanf(camera->field_of_view / 2) / camera->height,
        .depth = camera->depth || camera->tilt != 0 || camera->field_of_view != 0,
    };
}

tl_vec2 tli_view_pixel(const tli_view *view, tl_vec3 point) {
    tl_vec3 away = tli_sub(point, view->target);
    float pixels = view->pixels / (1 - tli_dot(away, view->back) * view->nearness);
    return (tl_vec2){view->size.x / 2 + tli_dot(away, view->right) * pixels,
                     view->size.y / 2 - tli_dot(away, view->up) * pixels};
}

static tl_vec3 direction_in(const tli_affine *space, tl_vec3 direction) {
    return tli_unit((tl_vec3){tli_dot(tli_unit(space->x), direction), tli_dot(tli_unit(space->y), direction),
                              tli_dot(tli_unit(space->z), direction)});
}

tli_affine tli_view_facing(const tli_view *view, const tli_affine *space) {
    return (tli_affine){.x = direction_in(space, view->right),
                        .y = direction_in(space, view->up),
                        .z = direction_in(space, view->back)};
}

// The move in the scene that shows as this many pixels.
static tl_vec3 across_frame(const tli_view *view, float x, float y) {
    if (!(view->pixels > 0)) return (tl_vec3){0, 0, 0};
    return tli_add(tli_times(view->right, x / view->pixels), tli_times(view->up, -y / view->pixels));
}

tl_vec2 tl_scene_to_pixel(const tl_scene *scene, tl_vec3 point) {
    if (!scene) return (tl_vec2){0, 0};
    tli_view view = tli_view_of(scene);
    return tli_view_pixel(&view, point);
}

tl_vec3 tl_scene_from_pixel(const tl_scene *scene, tl_vec2 pixel) {
    if (!scene) return (tl_vec3){0, 0, 0};
    tli_view view = tli_view_of(scene);
    return tli_add(view.target, across_frame(&view, pixel.x - view.size.x / 2, pixel.y - view.size.y / 2));
}

tl_ray tl_scene_ray(const tl_scene *scene, tl_vec2 pixel) {
    if (!scene) return (tl_ray){0};
    tli_view view = tli_view_of(scene);
    tl_vec3 point = tl_scene_from_pixel(scene, pixel);
    tl_vec3 origin = view.nearness > 0 ? tli_add(view.target, tli_times(view.back, 1 / view.nearness))
                                       : tli_add(point, tli_times(view.back, 10 * view.height));
    return (tl_ray){origin, tli_unit(tli_sub(point, origin))};
}

static void zoom_about(tl_scene *scene, tl_vec2 pixel, float notches) {
    tl_camera *camera = &scene->camera;
    tl_vec3 held = tl_scene_from_pixel(scene, pixel);
    camera->height = tli_clamp(camera->height * powf(ZOOM_PER_NOTCH, -notches),
                               tli_min(LEAST_HEIGHT, camera->height), tli_max(MOST_HEIGHT, camera->height));
    camera->target = tli_add(camera->target, tli_sub(held, tl_scene_from_pixel(scene, pixel)));
}

// Motion in the tick of the press may have come before it.
static bool is_dragging(const tl_input *input, tl_key button) {
    return tl_input_held(input, button) && !tl_input_pressed(input, button);
}

void tli_camera_follow_mouse(tl_scene *scene, const tl_input *input) {
    tl_camera *camera = &scene->camera;
    float notches = tl_input_scroll(input).y;
    if (notches != 0) zoom_about(scene, tl_input_cursor(input), notches);

    tl_vec2 motion = tl_input_motion(input);
    if (motion.x == 0 && motion.y == 0) return;
    tli_view view = tli_view_of(scene);
    if (is_dragging(input, TL_MOUSE_RIGHT)) {
        camera->turn -= motion.x / view.size.y * HALF_TURN;
        camera->tilt = tli_clamp(camera->tilt - motion.y / view.size.y * HALF_TURN, 0, HALF_TURN);
    } else if (is_dragging(input, TL_MOUSE_LEFT) || is_dragging(input, TL_MOUSE_MIDDLE)) {
        camera->target = tli_sub(camera->target, across_frame(&view, motion.x, motion.y));
    }
}

tli_light tli_scene_light(const tl_scene *scene) {
    static const tl_color DARK_GRAY = {0.35f, 0.35f, 0.35f, 1};
    const tli_light *light = &scene->light;
    return (tli_light){light->direction, light->fixedness, tli_color_or_white(light->color),
                       tli_color_is_given(light->ambient) ? light->ambient : DARK_GRAY};
}

void tli_scene_set_light(tl_scene *scene, tli_light light) {
    tli_announce_write(scene, (tli_write_site){.write = TLI_WROTE_STATE});
    scene->light = light;
}
