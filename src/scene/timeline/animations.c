// Animations of props, entrances and exits, and the camera.
#include "scene/timeline/call.h"

static tli_property prop(tl_drawable drawable, tli_property_type type) {
    return (tli_property){drawable, type, 0};
}

static double animate(const char *name, tl_scene *scene, tli_property property, tli_motion motion,
                      tli_value to, tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, property.drawable, when);
    tli_clip clip = tli_call_lasting(&call, motion, to);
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
    if (call.sound && !tli_scene_kind(scene, path)->project)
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
    for (tl_drawable part = drawable; call.sound && tl_scene_has(scene, part);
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

double tl_morph(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, source, when);
    tli_call_need(&call, target);
    if (is_within(scene, source, target) || is_within(scene, target, source))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "its two ends are one drawable, or one holds the other; add another as the target");
    if (!call.sound) return tli_call_finish(&call);

    tl_drawable blend = tl_scene_add(scene, tli_morph, source, target, call.when.ease, .fraction = -1);
    call.sound = tl_scene_has(scene, blend);
    tli_clip passing = tli_call_lasting(&call, TLI_FROM_ZERO, (tli_value){{1}});
    passing.ease = NULL;
    tli_call_add(&call, (tli_property){blend, TLI_DOUBLE_FIELD, offsetof(tli_morph, fraction)}, passing);
    // An easing that returns, such as tl_ease_there_and_back, leaves the source in place.
    bool arrives = !when.ease || when.ease(1) >= 0.5f;
    tli_call_add(&call, prop(source, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, false));
    tli_call_add(&call, prop(target, TLI_PRESENCE), tli_call_jump(&call, TLI_ASKED, 0, true));
    if (passing.end > passing.start)
        tli_call_add(&call, prop(arrives ? target : source, TLI_PRESENCE),
                     tli_call_jump(&call, TLI_CLOSING, 1, false));
    else
        tli_call_add(&call, prop(arrives ? target : source, TLI_PRESENCE),
                     tli_call_jump(&call, TLI_ASKED, 1, false));
    if (call.sound) tli_scene_order_after(scene, blend, source);
    else if (tl_scene_has(scene, blend)) tl_scene_remove(scene, blend);
    return tli_call_finish(&call);
}

// ---- The camera, groups and waiting ----

double tl_camera_to(tl_scene *scene, const tl_camera *camera, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    if (!call.sound) return tli_call_finish(&call);
    // The scene checks the view and fills in its defaults.
    tl_camera present = tl_get_camera(scene);
    call.sound = tl_set_camera(scene, camera);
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

double tl_stagger(tl_scene *scene, tl_drawable group, tl_animation_fn *animation, double lag, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, group, when);
    if (!animation || !(lag >= 0 && lag <= TL_MAX_TIME))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it needs an animation, and a lag of 0 seconds or more");
    if (!call.sound || !animation) return tli_call_finish(&call);
    double end = when.at, count = 0;
    for (tl_drawable child = tli_scene_first_child(scene, group); tl_scene_has(scene, child);
         child = tli_scene_next_sibling(scene, child)) {
        when.at = call.when.at + lag * count++;
        end = fmax(end, animation(scene, child, when));
    }
    return end;
}

double tl_wait(tl_scene *scene, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    return tli_call_finish(&call);
}
