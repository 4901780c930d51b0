// Entrances and exits.
#include <talus/part.h>

#include "scene/parts/parts.h"
#include "scene/project/bounds.h"
#include "scene/timeline/call.h"

static void enter(tli_call *call, tl_drawable drawable) {
    tli_call_add(call, tli_prop(drawable, TLI_PRESENCE), tli_call_jump(call, TLI_IMPLIED, 1, true));
}

// An entrance that starts meanwhile wins.
static void leave_at_end(tli_call *call, tl_drawable drawable) {
    if (!tli_call_arrives(call)) return;
    tli_clip exit = tli_call_jump(call, TLI_CLOSING, 0, false);
    exit.needs_opener = true;
    tli_call_add(call, tli_prop(drawable, TLI_PRESENCE), tli_call_lasting(call, TLI_BY, (tli_value){0}));
    tli_call_add(call, tli_prop(drawable, TLI_PRESENCE), exit);
}

// ---- Fading and sliding ----

static double fade(const char *name, tl_scene *scene, tl_drawable drawable, bool enters, tl_vec3 travel,
                   tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, drawable, when);
    tli_clip clip = tli_call_lasting(&call, TLI_TO, (tli_value){{enters}});
    clip.entrance = enters;
    tli_call_add(&call, tli_prop(drawable, TLI_PRESENCE), clip);
    if (!tli_equal(travel, (tl_vec3){0, 0, 0}))
        tli_call_add(&call, tli_prop(drawable, TLI_POSITION),
                     tli_call_passing(&call, enters ? TLI_WANING : TLI_WAXING, TLI_BY,
                                      tli_value_of(tli_times(travel, enters ? -1 : 1))));
    return tli_call_finish(&call);
}

double tl_fade_in(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return fade(__func__, scene, drawable, true, (tl_vec3){0, 0, 0}, when);
}

double tl_fade_out(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return fade(__func__, scene, drawable, false, (tl_vec3){0, 0, 0}, when);
}

double tl_slide_in(tl_scene *scene, tl_drawable drawable, tl_vec3 travel, tl_when when) {
    return fade(__func__, scene, drawable, true, travel, when);
}

double tl_slide_out(tl_scene *scene, tl_drawable drawable, tl_vec3 travel, tl_when when) {
    return fade(__func__, scene, drawable, false, travel, when);
}

static double set_presence(const char *name, tl_scene *scene, tl_drawable drawable, bool present,
                           tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, drawable, when);
    call.when.duration = 0;
    tli_call_add(&call, tli_prop(drawable, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, present, present));
    return tli_call_finish(&call);
}

double tl_show(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, true, when);
}

double tl_hide(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, false, when);
}

// ---- Drawing ----

// The next of `root` and its descendants that has a picture of its own, from `at` on.
static tl_drawable with_picture(const tl_scene *scene, tl_drawable root, tl_drawable at) {
    while (at.id && !tli_scene_kind(scene, at)->project &&
           !(at.id == root.id && tli_scene_is_part(scene, at)))
        at = tli_next_within(scene, root, at);
    return at;
}

#define EACH_PICTURE(call, at, root)                                                                     \
    for (tl_drawable at = (root); (call)->is_valid && ((at) = with_picture((call)->scene, root, at)).id; \
         (at) = tli_next_within((call)->scene, root, at))

double tl_draw_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    enter(&call, drawable);
    EACH_PICTURE(&call, at, drawable) {
        tli_call_add(&call, tli_prop(at, TLI_DRAWN),
                     tli_call_lasting(&call, TLI_FROM_ZERO, (tli_value){{1}}));
    }
    return tli_call_finish(&call);
}

// Once it is hidden it is whole again, for its next entrance.
double tl_draw_off(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_clip mend = tli_call_jump(&call, TLI_CLOSING, 1, false);
    mend.needs_opener = true;
    EACH_PICTURE(&call, at, drawable) {
        tli_call_add(&call, tli_prop(at, TLI_DRAWN), tli_call_lasting(&call, TLI_TO, (tli_value){0}));
        tli_call_add(&call, tli_prop(at, TLI_DRAWN), mend);
    }
    leave_at_end(&call, drawable);
    return tli_call_finish(&call);
}

// ---- Typing ----

static size_t count_letters(tli_call *call, tl_drawable drawable) {
    size_t count = 0;
    call->is_valid = tli_part_count(call->scene, drawable, TL_UNIT_LETTER, call->name, &count);
    return count;
}

static void type(tli_call *call, tl_drawable text, double from, double to) {
    tl_drawable untyped = tli_part_untyped(call->scene, text, call->name);
    tli_property typed = {untyped, TLI_DOUBLE_FIELD, offsetof(tli_part, selector.typed)};
    call->is_valid = untyped.id;
    tli_clip clip = tli_call_lasting(call, TLI_FROM_ZERO, (tli_value){{1}});
    double length = (double)(clip.end - clip.start);
    clip.end = clip.start + llround(to * length);
    clip.start += llround(from * length);
    tli_call_add(call, typed, tli_call_jump(call, TLI_ASKED, 0, false));
    tli_call_add(call, typed, clip);
}

double tl_type_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    if (!when.ease) when.ease = tl_ease_linear;
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    size_t total = 0, done = 0;
    EACH_PICTURE(&call, at, drawable) { total += count_letters(&call, at); }
    if (call.is_valid && !total && !scene->awaits_files)
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the drawable has no letters; tl_draw_on works on any");
    enter(&call, drawable);
    EACH_PICTURE(&call, at, drawable) {
        size_t count = count_letters(&call, at);
        if (count) type(&call, at, (double)done / (double)total, (double)(done + count) / (double)total);
        done += count;
    }
    return tli_call_finish(&call);
}

// ---- Growing ----

// One that is centred on its origin keeps its position to itself, so that a system may go on moving it.
static void aim_at_center(tl_scene *scene, tl_drawable drawable, tli_clip *clip) {
    const tli_node *node = tli_node_find(scene, drawable);
    tl_vec3 center = node ? tli_node_center(scene, node, tli_node_stance(node)) : (tl_vec3){0, 0, 0};
    clip->to = tli_length(center) < 1e-5f ? (tli_value){0} : tli_value_of(tli_times(center, clip->pull));
}

void tli_call_scale_in_place(tli_call *call, tl_drawable drawable, tli_manner manner, float factor) {
    tli_call_add(call, tli_prop(drawable, TLI_SCALE),
                 tli_call_passing(call, manner, TLI_TIMES, (tli_value){{factor, factor, factor}}));
    if (tli_scene_is_part(call->scene, drawable)) return;
    tli_clip clip = tli_call_passing(call, manner, TLI_BY, (tli_value){0});
    clip.aim = aim_at_center;
    clip.pull = 1 - factor;
    tli_call_add(call, tli_prop(drawable, TLI_POSITION), clip);
}

double tl_grow(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    enter(&call, drawable);
    tli_call_scale_in_place(&call, drawable, TLI_WANING, 0);
    return tli_call_finish(&call);
}

double tl_grow_from(tl_scene *scene, tl_drawable drawable, tl_vec3 point, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    enter(&call, drawable);
    tli_call_add(&call, tli_prop(drawable, TLI_SCALE),
                 tli_call_passing(&call, TLI_WANING, TLI_TIMES, (tli_value){0}));
    tli_call_add(&call, tli_prop(drawable, TLI_POSITION),
                 tli_call_passing(&call, TLI_WANING, TLI_TO, tli_value_of(point)));
    return tli_call_finish(&call);
}

double tl_shrink(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_scale_in_place(&call, drawable, TLI_WAXING, 0);
    leave_at_end(&call, drawable);
    return tli_call_finish(&call);
}
