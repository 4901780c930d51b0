// Dragging sliders.
#include "scene/diagrams/slider.h"

#include "base/map.h"
#include "scene/kinds/kinds.h"
#include "scene/model/model.h"
#include "scene/model/view.h"

static const float LEAST_REACH = 12; // in pixels from the track, so that a finger can hit a small one

typedef struct {
    tli_drawables all; // in the order added
    tli_map known;
    tl_drawable held;
} Sliders;

static void drop_sliders(void *state) {
    Sliders *sliders = state;
    tli_array_free(&sliders->all);
    tli_map_free(&sliders->known);
}

static bool is_seen(const tl_scene *scene, const tli_node *node) {
    while (node && tli_node_opacity(node) > 0) node = tli_node_linked(scene, node->parent);
    return !node;
}

// The share of the track, from 0 to 1, that is nearest to a pixel. Returns whether that is within reach.
static bool locate(const tl_scene *scene, const tli_node *node, tl_vec2 pixel, float *share) {
    tli_view view = tli_node_is_pinned(scene, node) ? tli_pinned_view_of(scene) : tli_view_of(scene);
    tli_affine world = tli_node_world(scene, node);
    float length = tli_or(((const tl_slider *)node->state.value)->length, TLI_SLIDER_LENGTH);
    tl_vec2 left = tli_view_pixel(&view, tli_affine_point(&world, TL_XY(-length / 2, 0)));
    tl_vec2 right = tli_view_pixel(&view, tli_affine_point(&world, TL_XY(length / 2, 0)));
    tl_vec3 track = TL_XY(right.x - left.x, right.y - left.y),
            pointer = TL_XY(pixel.x - left.x, pixel.y - left.y);
    *share = tli_clamp(tli_dot(pointer, track) / tli_dot(track, track), 0, 1);
    return tli_length(tli_sub(pointer, tli_times(track, *share))) <=
           tli_max(1.5f * TLI_KNOB * tli_length(track) / length, LEAST_REACH);
}

static tl_drawable slider_at(Sliders *sliders, const tl_scene *scene, tl_vec2 pixel) {
    tl_drawable found = {0};
    size_t kept = 0;
    TLI_EACH(const tl_drawable, slider, &sliders->all) {
        const tli_node *node = tli_node_find(scene, *slider);
        if (!node) tli_map_remove(&sliders->known, slider->id);
        else sliders->all.items[kept++] = *slider;
        if (node && is_seen(scene, node) && locate(scene, node, pixel, &(float){0})) found = *slider;
    }
    sliders->all.count = kept;
    return found;
}

static void drag(tl_scene *scene, tl_drawable drawable, tl_vec2 pixel) {
    const tl_slider *slider = tl_scene_get(scene, drawable, tl_slider);
    float share;
    locate(scene, tli_node_find(scene, drawable), pixel, &share);
    double range = tli_slider_end(slider) - slider->from, way = range * share;
    if (slider->step > 0)
        way = fmin(round(way / slider->step), floor(range / slider->step + 1e-9)) * slider->step;
    tl_scene_edit(scene, drawable, tl_slider, value, slider->from + way);
}

// The tick's events are gone through in order, since a quick drag may begin and end within one.
static bool take_input(void *state, tl_scene *scene, const tl_input *input) {
    Sliders *sliders = state;
    bool is_taken = tl_scene_has(scene, sliders->held);
    tl_vec2 now = tl_input_cursor(input), motion = tl_input_motion(input),
            pointer = {now.x - motion.x, now.y - motion.y};
    for (size_t i = 0; i < tl_input_event_count(input); i++) {
        tl_input_event event = tl_input_event_at(input, i);
        if (event.kind == TL_INPUT_CURSOR) pointer = (tl_vec2){event.x, event.y};
        if (event.kind == TL_INPUT_PRESS && event.key == TL_MOUSE_LEFT)
            sliders->held = slider_at(sliders, scene, pointer);
        if (!tl_scene_has(scene, sliders->held)) continue;
        drag(scene, sliders->held, pointer);
        is_taken = true;
        if (event.kind == TL_INPUT_BLUR || (event.kind == TL_INPUT_RELEASE && event.key == TL_MOUSE_LEFT))
            sliders->held = (tl_drawable){0};
    }
    return is_taken;
}

void tli_slider_offer(tl_scene *scene, tl_drawable drawable) {
    static const tli_extension SLIDERS = {sizeof(Sliders), drop_sliders, .clear = drop_sliders,
                                          .take_input = take_input};
    Sliders *sliders = tli_scene_extension(scene, &SLIDERS);
    if (sliders && !tli_map_find(&sliders->known, drawable.id) &&
        tli_map_put(&sliders->known, drawable.id, 0))
        (void)tli_array_push(&sliders->all, drawable);
}
