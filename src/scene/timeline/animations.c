// Animations of props, entrances and exits, and the camera.
#include "scene/timeline/call.h"

static tli_property prop(tl_drawable drawable, tli_property_type type) {
    return (tli_property){drawable, type, 0};
}

static double animate(const char *name, tl_scene *scene, tli_property property, tli_course course,
                      tli_value to, tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, property.drawable, when);
    tli_clip clip = tli_call_lasting(&call, course, to);
    clip.entrance = property.type == TLI_PRESENCE && to.v[0] == 1;
    tli_call_add(&call, property, clip);
    return tli_call_finish(&call);
}

// ---- Props ----

double tl_move_to(tl_scene *scene, tl_drawable drawable, tl_vec3 position, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_POSITION), TLI_TO,
                   (tli_value){{position.x, position.y, position.z}}, when);
}

double tl_move_by(tl_scene *scene, tl_drawable drawable, tl_vec3 offset, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_POSITION), TLI_BY,
                   (tli_value){{offset.x, offset.y, offset.z}}, when);
}

double tl_move_along(tl_scene *scene, tl_drawable drawable, tl_drawable path, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_need(&call, path);
    if (call.is_valid && !tli_scene_kind(scene, path)->project)
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "a group has no outline to follow; give one of its children");
    tli_clip clip = tli_call_lasting(&call, TLI_ALONG, (tli_value){0});
    clip.guide = path;
    tli_call_add(&call, prop(drawable, TLI_POSITION), clip);
    return tli_call_finish(&call);
}

double tl_rotate_by(tl_scene *scene, tl_drawable drawable, float angle, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_ROTATION), TLI_SPIN, (tli_value){{0, 0, 1, angle}},
                   when);
}

static tli_value normalized(double x, double y, double z, double w) {
    double length = sqrt(x * x + y * y + z * z + w * w);
    return length > 0 ? (tli_value){{x / length, y / length, z / length, w / length}} : (tli_value){{NAN}};
}

double tl_rotate_about(tl_scene *scene, tl_drawable drawable, tl_vec3 axis, float angle, tl_when when) {
    tli_value turn = normalized(axis.x, axis.y, axis.z, 0);
    turn.v[3] = angle;
    return animate(__func__, scene, prop(drawable, TLI_ROTATION), TLI_SPIN, turn, when);
}

double tl_rotate_to(tl_scene *scene, tl_drawable drawable, tl_quat rotation, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_ROTATION), TLI_TURN_TO,
                   normalized(rotation.x, rotation.y, rotation.z, rotation.w), when);
}

double tl_scale_to(tl_scene *scene, tl_drawable drawable, tl_vec3 scale, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_SCALE), TLI_TO,
                   (tli_value){{scale.x, scale.y, scale.z}}, when);
}

double tl_color_to(tl_scene *scene, tl_drawable drawable, tl_color color, tl_when when) {
    tli_value tint = {{color.r * color.a, color.g * color.a, color.b * color.a, color.a}};
    return animate(__func__, scene, prop(drawable, TLI_TINT), TLI_TO, tint, when);
}

double tl_fade_to(tl_scene *scene, tl_drawable drawable, float opacity, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_OPACITY), TLI_TO, (tli_value){{opacity}}, when);
}

// ---- Entrances and exits ----

double tl_fade_in(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_PRESENCE), TLI_TO, (tli_value){{1}}, when);
}

double tl_fade_out(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return animate(__func__, scene, prop(drawable, TLI_PRESENCE), TLI_TO, (tli_value){0}, when);
}

static double set_presence(const char *name, tl_scene *scene, tl_drawable drawable, bool present,
                           tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, drawable, when);
    call.when.duration = 0;
    tli_call_add(&call, prop(drawable, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, present, present));
    return tli_call_finish(&call);
}

double tl_show(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, true, when);
}

double tl_hide(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, false, when);
}

double tl_draw_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_add(&call, prop(drawable, TLI_PRESENCE), tli_call_jump(&call, TLI_IMPLIED, 1, true));
    for (tl_drawable part = drawable; call.is_valid && tl_scene_has(scene, part);
         part = tli_next_within(scene, drawable, part))
        if (tli_scene_kind(scene, part)->project)
            tli_call_add(&call, prop(part, TLI_DRAWN),
                         tli_call_lasting(&call, TLI_FROM_ZERO, (tli_value){{1}}));
    return tli_call_finish(&call);
}

static bool is_within(const tl_scene *scene, tl_drawable drawable, tl_drawable ancestor) {
    while (tl_scene_has(scene, drawable) && drawable.id != ancestor.id)
        drawable = tl_get_parent(scene, drawable);
    return tl_scene_has(scene, drawable);
}

// An easing that returns, such as tl_ease_there_and_back, leaves the source in place.
static bool arrives(tl_scene *scene, tl_ease ease) {
    tli_scene_lock(scene);
    float end = ease(1);
    tli_scene_unlock(scene);
    return end >= 0.5f;
}

double tl_morph(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, source, when);
    tli_call_need(&call, target);
    if (is_within(scene, source, target) || is_within(scene, target, source))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "its two ends are one drawable, or one holds the other; add another as the target");
    if (!call.is_valid) return tli_call_finish(&call);

    tl_drawable last = arrives(scene, call.when.ease) ? target : source;
    tl_drawable blend =
        tl_scene_add_raw(scene, &tli_morph_kind, &(tli_morph){source, target, .fraction = -1});
    call.is_valid = tl_scene_has(scene, blend) && tli_scene_order_after(scene, blend, source);
    tli_clip passing = tli_call_lasting(&call, TLI_FROM_ZERO, (tli_value){{1}});
    tli_call_add(&call, (tli_property){blend, TLI_DOUBLE_FIELD, offsetof(tli_morph, amount)}, passing);
    passing.ease = NULL;
    tli_call_add(&call, (tli_property){blend, TLI_DOUBLE_FIELD, offsetof(tli_morph, fraction)}, passing);
    tli_call_add(&call, prop(source, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, false));
    tli_call_add(&call, prop(target, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, true));
    tli_call_add(&call, prop(last, TLI_PRESENCE),
                 tli_call_jump(&call, passing.end > passing.start ? TLI_CLOSING : TLI_ASKED, 1, false));
    if (!call.is_valid && tl_scene_has(scene, blend)) tl_scene_remove(scene, blend);
    return tli_call_finish(&call);
}

// ---- The camera, groups and waiting ----

double tl_camera_to(tl_scene *scene, const tl_camera *camera, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    if (!call.is_valid) return tli_call_finish(&call);
    // The scene checks the view and fills in its defaults.
    tl_camera present = tl_get_camera(scene);
    call.is_valid = tl_set_camera(scene, camera);
    tl_camera to = tl_get_camera(scene);
    tl_set_camera(scene, &present);

    const tl_drawable none = {0};
    tli_call_add(&call, prop(none, TLI_CAMERA_TARGET),
                 tli_call_lasting(&call, TLI_TO, (tli_value){{to.target.x, to.target.y, to.target.z}}));
    tli_call_add(
        &call, prop(none, TLI_CAMERA_LENS),
        tli_call_lasting(&call, TLI_TO, (tli_value){{to.height, to.turn, to.tilt, to.field_of_view}}));
    tli_call_add(&call, prop(none, TLI_CAMERA_DEPTH),
                 tli_call_lasting(&call, TLI_TO, (tli_value){{to.depth}}));
    return tli_call_finish(&call);
}

// The children are listed first, since `animation` may remove them or add more.
static double animate_children(tli_call *call, tl_drawable group, tl_animation_fn *animation, double lag,
                               tl_when when) {
    TLI_ARRAY(tl_drawable) children = {0};
    tl_scene *scene = call->scene;
    for (tl_drawable child = tli_scene_first_child(scene, group); call->is_valid && child.id;
         child = tli_scene_next_sibling(scene, child))
        call->is_valid = tli_array_push(&children, child);
    uint64_t refusals = call->timeline->refusals;
    double end = when.at;
    for (size_t i = 0; call->is_valid && i < children.count; i++) {
        when.at = call->when.at + lag * (double)i;
        if (tl_scene_has(scene, children.items[i]))
            end = fmax(end, animation(scene, children.items[i], when));
        call->is_valid = call->timeline->refusals == refusals;
    }
    tli_array_free(&children);
    return end;
}

double tl_stagger(tl_scene *scene, tl_drawable group, tl_animation_fn *animation, double lag, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, group, when);
    if (!animation || !(lag >= 0 && lag <= TL_MAX_TIME))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it needs an animation, and a lag of 0 seconds or more");
    if (!call.is_valid || !animation) return tli_call_finish(&call);
    tli_timeline *timeline = call.timeline;
    tli_moment end_before = timeline->end;
    tli_keys keys_before = timeline->keys;
    timeline->staggers++;
    tl_app_begin_callback(tli_scene_app(scene));
    double end = animate_children(&call, group, animation, lag, when);
    tl_app_end_callback(tli_scene_app(scene));
    timeline->staggers--;
    if (call.is_valid) return end;
    timeline->end = end_before;
    timeline->keys = keys_before;
    return tli_call_finish(&call);
}

double tl_wait(tl_scene *scene, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    return tli_call_finish(&call);
}
