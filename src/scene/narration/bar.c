// The bar that plays a timeline: when it shows, and what the pointer and the keys do with it.
#include "scene/narration/bar.h"

#include <talus/effects.h>
#include <talus/narration.h>
#include <talus/time.h>
#include <talus/window.h>

#include "scene/model/model.h"
#include "scene/model/view.h"
#include "scene/narration/sections.h"
#include "scene/timeline/timeline.h"

static const double LINGERING = 2.5, FADING = 0.3; // seconds after the viewer last did anything
static const float SNAP = 5, BUTTON_WIDTH = 38;    // points

typedef struct {
    tl_drawable drawable;
    tli_bar look;
    float scale;     // pixels in a point
    tl_vec2 pointer; // in points, from the bottom left
    double idle;     // seconds
    bool has_pointer, is_pressed, is_scrubbing, resumes;
} Controls;

static bool is_wanted(const tl_scene *scene) {
    const tl_settings *settings = tl_get_resource(scene->world, tl_settings);
    const tli_timeline *timeline = tli_find_timeline(scene);
    return timeline->has_bar && timeline->end && !settings->headless && !settings->screenshot;
}

// ---- Input ----

static void go_to(tli_timeline *timeline, double time) {
    timeline->time = time;
    timeline->seek_pending = true;
}

static bool is_over_bar(const Controls *controls) {
    return controls->has_pointer && controls->pointer.y <= TLI_BAR_HEIGHT;
}

// A press near the start of a section snaps to it.
static double time_at_pointer(const Controls *controls, const tl_scene *scene) {
    const tli_bar *bar = &controls->look;
    const tli_cues *sections = tli_sections_of(scene);
    for (size_t i = 0; sections && !controls->is_scrubbing && i < sections->count; i++)
        if (fabsf(tli_bar_place(bar, sections->items[i].start) - controls->pointer.x) <= SNAP)
            return fmin(sections->items[i].start, bar->end);
    return bar->end *
           tli_clamp((controls->pointer.x - tli_bar_left(bar)) / (tli_bar_right(bar) - tli_bar_left(bar)), 0,
                     1);
}

static void press(Controls *controls, tl_scene *scene, tli_timeline *timeline) {
    const tli_bar *bar = &controls->look;
    float x = controls->pointer.x;
    controls->is_pressed = is_over_bar(controls) || timeline->awaits_click;
    if (is_over_bar(controls) && x >= tli_bar_left(bar) - 2 * SNAP && x <= tli_bar_right(bar) + 2 * SNAP) {
        go_to(timeline, time_at_pointer(controls, scene));
        controls->resumes = !timeline->paused;
        controls->is_scrubbing = timeline->paused = true;
        timeline->awaits_click = false;
    } else if (timeline->awaits_click || (is_over_bar(controls) && x <= BUTTON_WIDTH)) {
        bool has_ended = timeline->time >= bar->end;
        if (has_ended) go_to(timeline, 0);
        timeline->paused = !has_ended && !timeline->paused;
    }
}

// Back goes to the start of this section or, just after that, of the one before.
static void skip_section(tl_scene *scene, tli_timeline *timeline, bool is_forward) {
    const tli_cues *sections = tli_sections_of(scene);
    double end = tl_timeline_end(scene), now = fmin(timeline->time, end), to = is_forward ? end : 0;
    for (size_t i = 0; sections && i < sections->count; i++) {
        double start = sections->items[i].start;
        if (is_forward ? start > now + 1e-6 && start < to : start < now - 1) to = start;
    }
    go_to(timeline, to);
}

static bool take_input(void *state, tl_scene *scene, const tl_input *input) {
    Controls *controls = state;
    tli_timeline *timeline = tli_find_timeline(scene);
    if (!is_wanted(scene) || controls->scale == 0) return false;
    bool is_taken = controls->is_pressed;
    for (size_t i = 0; i < tl_input_event_count(input); i++) {
        tl_input_event event = tl_input_event_at(input, i);
        controls->idle = 0;
        if (event.kind == TL_INPUT_LEAVE) controls->has_pointer = false;
        if (event.kind == TL_INPUT_CURSOR) {
            controls->pointer =
                (tl_vec2){event.x / controls->scale, controls->look.frame.y - event.y / controls->scale};
            controls->has_pointer = true;
            if (controls->is_scrubbing) go_to(timeline, time_at_pointer(controls, scene));
        }
        if (event.kind == TL_INPUT_PRESS && event.key == TL_MOUSE_LEFT) press(controls, scene, timeline);
        if (event.kind == TL_INPUT_PRESS && (event.key == TL_KEY_PAGE_UP || event.key == TL_KEY_PAGE_DOWN) &&
            timeline->keys == TLI_KEYS_ON)
            skip_section(scene, timeline, event.key == TL_KEY_PAGE_DOWN);
        is_taken |= controls->is_pressed;
        if (event.kind != TL_INPUT_BLUR && !(event.kind == TL_INPUT_RELEASE && event.key == TL_MOUSE_LEFT))
            continue;
        if (controls->is_scrubbing && controls->resumes) timeline->paused = false;
        controls->is_pressed = controls->is_scrubbing = false;
    }
    return is_taken;
}

// ---- Showing it ----

static void add_drawable(Controls *controls, tl_scene *scene) {
    controls->drawable = tl_scene_add_raw(scene, &tli_bar_kind, NULL);
    tl_pin_to_frame(scene, controls->drawable, (tl_pin){{-1, -1}, .in_pixels = true});
    tl_set_layer(scene, controls->drawable, TLI_OVERLAY_LAYER + 1);
}

static void show_bar(void *state, tl_scene *scene, tl_world *world) {
    Controls *controls = state;
    tli_timeline *timeline = tli_find_timeline(scene);
    timeline->awaits_click &= timeline->paused;
    timeline->bar_height = 0;
    if (!is_wanted(scene)) {
        if (tl_scene_has(scene, controls->drawable)) tl_scene_remove(scene, controls->drawable);
        return;
    }
    bool is_new = !tl_scene_has(scene, controls->drawable);
    if (is_new) add_drawable(controls, scene);
    float scale = controls->scale = tl_window_scale(tl_get_resource(world, tl_window));
    tl_vec2 size = tli_pinned_view_of(scene).size;
    double end = tl_timeline_end(scene);
    tli_bar *look = &controls->look;
    look->end = end;
    look->time = fmin(timeline->time, end);
    look->frame = (tl_vec2){size.x / scale, size.y / scale};
    look->is_paused =
        (timeline->paused && !(controls->is_scrubbing && controls->resumes)) || timeline->time >= end;
    look->awaits_click = timeline->awaits_click;
    bool is_on_track = is_over_bar(controls) && controls->pointer.x >= tli_bar_left(look) &&
                       controls->pointer.x <= tli_bar_right(look);
    look->pointed = controls->is_scrubbing ? look->time : is_on_track ? time_at_pointer(controls, scene) : -1;

    bool stays = is_new || look->is_paused || controls->is_scrubbing || is_over_bar(controls);
    controls->idle = stays ? 0 : controls->idle + tl_get_resource(world, tl_time)->real_delta;
    float opacity = tli_fraction((float)((LINGERING + FADING - controls->idle) / FADING));
    timeline->bar_height = TLI_BAR_HEIGHT * scale;
    tl_set_opacity(scene, controls->drawable, opacity);
    tl_set_scale(scene, controls->drawable, (tl_vec3){scale, scale, scale});
    if (opacity > 0) tl_scene_edit_raw(scene, controls->drawable, &tli_bar_kind, 0, look, sizeof *look);
}

bool tl_timeline_set_bar(tl_scene *scene, bool shown) {
    static const tli_extension CONTROLS = {sizeof(Controls), .update = show_bar, .take_input = take_input};
    tli_timeline *timeline = tli_timeline_of(scene, __func__);
    if (!timeline || !tli_scene_extension(scene, &CONTROLS)) return false;
    timeline->has_bar = shown;
    return true;
}
