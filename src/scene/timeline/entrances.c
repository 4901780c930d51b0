// Entrances and exits.
#include "scene/timeline/entrances.h"

#include "scene/project/bounds.h"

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

double tl_draw_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    if (call.is_valid) tli_scene_use_drawing_on(scene);
    tli_call_enter(&call, drawable);
    TLI_EACH_PICTURE(&call, at, drawable) {
        tli_call_add(&call, tli_prop(at, TLI_DRAWN),
                     tli_call_lasting(&call, TLI_FROM_ZERO, (tli_value){{1}}));
    }
    return tli_call_finish(&call);
}

// Once it is hidden it is whole again, for its next entrance.
double tl_draw_off(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    if (call.is_valid) tli_scene_use_drawing_on(scene);
    tli_clip mend = tli_call_jump(&call, TLI_CLOSING, 1, false);
    mend.needs_opener = true;
    TLI_EACH_PICTURE(&call, at, drawable) {
        tli_call_add(&call, tli_prop(at, TLI_DRAWN), tli_call_lasting(&call, TLI_TO, (tli_value){0}));
        tli_call_add(&call, tli_prop(at, TLI_DRAWN), mend);
    }
    leave_at_end(&call, drawable);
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
    tli_call_enter(&call, drawable);
    tli_call_scale_in_place(&call, drawable, TLI_WANING, 0);
    return tli_call_finish(&call);
}

double tl_grow_from(tl_scene *scene, tl_drawable drawable, tl_vec3 point, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_enter(&call, drawable);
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
