// Animations of props.
#include "scene/timeline/call.h"

static double animate(const char *name, tl_scene *scene, tli_property property, tli_course course,
                      tli_value to, tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, property.drawable, when);
    tli_call_add(&call, property, tli_call_lasting(&call, course, to));
    return tli_call_finish(&call);
}

double tl_move_to(tl_scene *scene, tl_drawable drawable, tl_vec3 position, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_POSITION), TLI_TO, tli_value_of(position), when);
}

double tl_move_by(tl_scene *scene, tl_drawable drawable, tl_vec3 offset, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_POSITION), TLI_BY, tli_value_of(offset), when);
}

double tl_move_along(tl_scene *scene, tl_drawable drawable, tl_drawable path, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_need(&call, path);
    if (call.is_valid && !tli_scene_kind(scene, tli_scene_owner(scene, path))->project)
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "a group has no outline to follow; give one of its children");
    tli_clip clip = tli_call_lasting(&call, TLI_ALONG, (tli_value){0});
    clip.guide = path;
    clip.aim = tli_route_trace;
    tli_call_add(&call, tli_prop(drawable, TLI_POSITION), clip);
    return tli_call_finish(&call);
}

double tl_rotate_by(tl_scene *scene, tl_drawable drawable, float angle, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_ROTATION), TLI_SPIN, (tli_value){{0, 0, 1, angle}},
                   when);
}

static tli_value normalized(double x, double y, double z, double w) {
    double length = sqrt(x * x + y * y + z * z + w * w);
    return length > 0 ? (tli_value){{x / length, y / length, z / length, w / length}} : (tli_value){{NAN}};
}

double tl_rotate_about(tl_scene *scene, tl_drawable drawable, tl_vec3 axis, float angle, tl_when when) {
    tli_value turn = normalized(axis.x, axis.y, axis.z, 0);
    turn.v[3] = angle;
    return animate(__func__, scene, tli_prop(drawable, TLI_ROTATION), TLI_SPIN, turn, when);
}

double tl_orbit(tl_scene *scene, tl_drawable drawable, tl_vec3 point, float angle, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_add(&call, tli_prop(drawable, TLI_POSITION),
                 tli_call_lasting(&call, TLI_ORBIT, (tli_value){{point.x, point.y, point.z, angle}}));
    tli_call_add(&call, tli_prop(drawable, TLI_ROTATION),
                 tli_call_lasting(&call, TLI_SPIN, (tli_value){{0, 0, 1, angle}}));
    return tli_call_finish(&call);
}

double tl_rotate_to(tl_scene *scene, tl_drawable drawable, tl_quat rotation, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_ROTATION), TLI_TURN_TO,
                   normalized(rotation.x, rotation.y, rotation.z, rotation.w), when);
}

double tl_scale_to(tl_scene *scene, tl_drawable drawable, tl_vec3 scale, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_SCALE), TLI_TO, tli_value_of(scale), when);
}

double tl_scale_by(tl_scene *scene, tl_drawable drawable, float factor, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_SCALE), TLI_TIMES,
                   (tli_value){{factor, factor, factor}}, when);
}

static void uncolor(tli_call *call, tl_drawable part) {
    if (tli_find_track(call->timeline, tli_prop(part, TLI_TINT)))
        tli_call_add(call, tli_prop(part, TLI_TINT), tli_call_lasting(call, TLI_TO, (tli_value){0}));
}

// A part's colour goes over that of what is around it, so those within give theirs up.
static void uncolor_parts(tli_call *call, tl_drawable drawable) {
    tl_scene *scene = call->scene;
    tli_drawables within = {0};
    if (tli_scene_is_part(scene, drawable)) {
        call->is_valid = tli_list_parts_within(scene, drawable, call->name, &within);
    } else {
        for (tl_drawable at = drawable; (at = tli_next_within(scene, drawable, at)).id;)
            if (tli_scene_is_part(scene, at)) uncolor(call, at);
    }
    TLI_EACH(const tl_drawable, part, &within)
        if (part->id != drawable.id) uncolor(call, *part);
    tli_array_free(&within);
}

double tl_color_to(tl_scene *scene, tl_drawable drawable, tl_color color, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_value tint = {{color.r * color.a, color.g * color.a, color.b * color.a, color.a}};
    tli_call_add(&call, tli_prop(drawable, TLI_TINT), tli_call_lasting(&call, TLI_TO, tint));
    if (call.is_valid && color.a > 0) uncolor_parts(&call, drawable);
    return tli_call_finish(&call);
}

double tl_fade_to(tl_scene *scene, tl_drawable drawable, float opacity, tl_when when) {
    return animate(__func__, scene, tli_prop(drawable, TLI_OPACITY), TLI_TO, (tli_value){{opacity}}, when);
}

double tl_wait(tl_scene *scene, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    return tli_call_finish(&call);
}
