// The calls that add animations. Each checks what it is given and adds all of its clips, or none.
#include "scene/timeline/timeline.h"

// One call. Once `sound` is false, the steps below do nothing.
typedef struct {
    const char *name;
    tl_scene *scene;
    tli_timeline *timeline;
    tl_when when;
    uint64_t clips_before;
    bool sound;
} Call;

static void refuse(Call *call, tl_error_code code, const char *why) {
    if (call->sound) call->sound = tl_fail(code, "%s: %s", call->name, why);
}

static Call begin(const char *name, tl_scene *scene, tl_when when) {
    tli_timeline *timeline = tli_timeline_of(scene);
    Call call = {name, scene, timeline, when, timeline ? timeline->clips_added : 0, timeline};
    if (when.duration == 0) call.when.duration = 1;
    if (!when.ease) call.when.ease = tl_ease_smooth;
    if (call.sound && !(when.at >= 0 && when.duration >= 0 && when.at + call.when.duration <= TL_MAX_TIME))
        call.sound =
            tl_fail(TL_ERROR_ARGUMENT, "%s: cannot start at %g s and last %g s; times run from 0 to %.0f s",
                    name, when.at, call.when.duration, TL_MAX_TIME);
    if (call.sound && timeline->posing)
        refuse(&call, TL_ERROR_STATE, "an updater cannot add animations; add them in a system");
    return call;
}

static void need(Call *call, tl_drawable drawable) {
    if (!tl_scene_has(call->scene, drawable))
        refuse(call, TL_ERROR_STALE, "the drawable was removed, or its handle is zero");
}

static Call begin_on(const char *name, tl_scene *scene, tl_drawable drawable, tl_when when) {
    Call call = begin(name, scene, when);
    need(&call, drawable);
    return call;
}

static double end_of(const Call *call) { return call->when.at + call->when.duration; }

static double finish(const Call *call) {
    tli_timeline *timeline = call->timeline;
    if (!timeline) return 0;
    if (!call->sound) {
        tli_timeline_undo(timeline, call->clips_before);
        timeline->refused = true;
        return 0;
    }
    if (timeline->end < tli_moment_of(end_of(call))) timeline->end = tli_moment_of(end_of(call));
    return end_of(call);
}

static void add(Call *call, tli_property property, tli_clip clip) {
    const double *to = clip.to.v;
    if (!isfinite(to[0]) || !isfinite(to[1]) || !isfinite(to[2]) || !isfinite(to[3]))
        refuse(call, TL_ERROR_ARGUMENT,
               "it was given a number that is not finite, or a direction of no length");
    call->sound = call->sound && tli_timeline_add(call->timeline, property, clip);
}

// A clip that fills the call's time.
static tli_clip lasting(const Call *call, tli_motion motion, tli_value to) {
    if (!call->sound) return (tli_clip){0};
    return (tli_clip){.start = tli_moment_of(call->when.at),
                      .end = tli_moment_of(end_of(call)),
                      .rank = TLI_ASKED,
                      .motion = motion,
                      .ease = call->when.ease,
                      .to = to};
}

// A jump at the call's start or, if it is closing, at its end.
static tli_clip jump(const Call *call, tli_rank rank, double to, bool entrance) {
    tli_clip clip = lasting(call, TLI_TO, (tli_value){{to}});
    tli_moment at = rank == TLI_CLOSING ? clip.end : clip.start;
    return (tli_clip){.start = at, .end = at, .rank = rank, .to = clip.to, .entrance = entrance};
}

static tli_property prop(tl_drawable drawable, tli_property_type type) {
    return (tli_property){drawable, type, 0};
}

static double animate(const char *name, tl_scene *scene, tli_property property, tli_motion motion,
                      tli_value to, tl_when when) {
    Call call = begin_on(name, scene, property.drawable, when);
    tli_clip clip = lasting(&call, motion, to);
    clip.entrance = property.type == TLI_PRESENCE && to.v[0] == 1;
    add(&call, property, clip);
    return finish(&call);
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
    Call call = begin_on(__func__, scene, drawable, when);
    need(&call, path);
    if (call.sound && !tli_scene_kind(scene, path)->project)
        refuse(&call, TL_ERROR_ARGUMENT, "a group has no outline to follow; give one of its children");
    tli_clip clip = lasting(&call, TLI_ALONG, (tli_value){0});
    clip.guide = path;
    add(&call, prop(drawable, TLI_POSITION), clip);
    return finish(&call);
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
    Call call = begin_on(name, scene, drawable, when);
    call.when.duration = 0;
    add(&call, prop(drawable, TLI_PRESENCE), jump(&call, TLI_ASKED, present, present));
    return finish(&call);
}

double tl_show(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, true, when);
}

double tl_hide(tl_scene *scene, tl_drawable drawable, tl_when when) {
    return set_presence(__func__, scene, drawable, false, when);
}

double tl_draw_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    Call call = begin_on(__func__, scene, drawable, when);
    add(&call, prop(drawable, TLI_PRESENCE), jump(&call, TLI_IMPLIED, 1, true));
    for (tl_drawable part = drawable; call.sound && tl_scene_has(scene, part);
         part = tli_next_within(scene, drawable, part))
        if (tli_scene_kind(scene, part)->project)
            add(&call, prop(part, TLI_DRAWN), lasting(&call, TLI_FROM_ZERO, (tli_value){{1}}));
    return finish(&call);
}

static bool is_within(const tl_scene *scene, tl_drawable drawable, tl_drawable ancestor) {
    while (tl_scene_has(scene, drawable) && drawable.index != ancestor.index)
        drawable = tl_get_parent(scene, drawable);
    return tl_scene_has(scene, drawable);
}

double tl_morph(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when) {
    Call call = begin_on(__func__, scene, source, when);
    need(&call, target);
    if (is_within(scene, source, target) || is_within(scene, target, source))
        refuse(&call, TL_ERROR_ARGUMENT,
               "its two ends are one drawable, or one holds the other; add another as the target");
    if (!call.sound) return finish(&call);

    tl_drawable blend = tl_scene_add(scene, tli_morph, source, target, call.when.ease, .fraction = -1);
    call.sound = tl_scene_has(scene, blend);
    tli_clip passing = lasting(&call, TLI_FROM_ZERO, (tli_value){{1}});
    passing.ease = NULL;
    add(&call, (tli_property){blend, TLI_DOUBLE_FIELD, offsetof(tli_morph, fraction)}, passing);
    // An easing that returns, such as tl_ease_there_and_back, leaves the source in place.
    bool arrives = call.when.ease(1) >= 0.5f;
    add(&call, prop(source, TLI_PRESENCE), jump(&call, TLI_ASKED, 0, false));
    add(&call, prop(target, TLI_PRESENCE), jump(&call, TLI_ASKED, 0, true));
    if (passing.end > passing.start)
        add(&call, prop(arrives ? target : source, TLI_PRESENCE), jump(&call, TLI_CLOSING, 1, false));
    else add(&call, prop(arrives ? target : source, TLI_PRESENCE), jump(&call, TLI_ASKED, 1, false));
    if (call.sound) tli_scene_order_after(scene, blend, source);
    else if (tl_scene_has(scene, blend)) tl_scene_remove(scene, blend);
    return finish(&call);
}

// ---- Fields. Each number is a track of its own, so that `at` and `at.x` can be animated side by side. ----

static Call begin_tween(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                        size_t size, tl_when when) {
    Call call = begin_on("tl_tween", scene, drawable, when);
    const tl_kind *own = tli_scene_kind(scene, drawable);
    if (call.sound && own != kind)
        call.sound = tl_fail(TL_ERROR_ARGUMENT, "tl_tween: the drawable is a %s, not a %s", own->name,
                             kind ? kind->name : "NULL kind");
    if (call.sound && (offset > own->size || size > own->size - offset))
        refuse(&call, TL_ERROR_ARGUMENT, "the field lies outside the drawable's state");
    return call;
}

static double tween_floats(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                           const float *to, size_t count, tl_when when) {
    Call call = begin_tween(scene, drawable, kind, offset, count * sizeof *to, when);
    for (size_t i = 0; i < count; i++)
        add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset + i * sizeof *to},
            lasting(&call, TLI_TO, (tli_value){{to[i]}}));
    return finish(&call);
}

double tl_tween_float(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, float to,
                      tl_when when) {
    return tween_floats(scene, drawable, kind, offset, &to, 1, when);
}

double tl_tween_vec2(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec2 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y}, 2, when);
}

double tl_tween_vec3(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec3 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y, to.z}, 3, when);
}

double tl_tween_vec4(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_vec4 to,
                     tl_when when) {
    return tween_floats(scene, drawable, kind, offset, (float[]){to.x, to.y, to.z, to.w}, 4, when);
}

double tl_tween_double(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, double to,
                       tl_when when) {
    Call call = begin_tween(scene, drawable, kind, offset, sizeof to, when);
    add(&call, (tli_property){drawable, TLI_DOUBLE_FIELD, offset}, lasting(&call, TLI_TO, (tli_value){{to}}));
    return finish(&call);
}

double tl_tween_color(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset, tl_color to,
                      tl_when when) {
    Call call = begin_tween(scene, drawable, kind, offset, sizeof to, when);
    const float channels[] = {to.r, to.g, to.b};
    size_t alpha = offset + offsetof(tl_color, a);
    add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, alpha}, lasting(&call, TLI_TO, (tli_value){{to.a}}));
    for (size_t i = 0; i < TLI_COUNT(channels) && to.a != 0; i++) {
        tli_clip clip = lasting(&call, TLI_TO, (tli_value){{channels[i]}});
        clip.alpha_offset = alpha;
        add(&call, (tli_property){drawable, TLI_FLOAT_FIELD, offset + i * sizeof(float)}, clip);
    }
    return finish(&call);
}

// ---- The camera, groups and waiting ----

double tl_camera_to(tl_scene *scene, const tl_camera *camera, tl_when when) {
    Call call = begin(__func__, scene, when);
    if (!call.sound) return finish(&call);
    // The scene checks the view and fills in its defaults.
    tl_camera present = tl_get_camera(scene);
    call.sound = tl_set_camera(scene, camera);
    tl_camera to = tl_get_camera(scene);
    tl_set_camera(scene, &present);

    const tl_drawable none = {0};
    add(&call, prop(none, TLI_CAMERA_TARGET),
        lasting(&call, TLI_TO, (tli_value){{to.target.x, to.target.y, to.target.z}}));
    add(&call, prop(none, TLI_CAMERA_LENS),
        lasting(&call, TLI_TO, (tli_value){{to.height, to.turn, to.tilt, to.field_of_view}}));
    add(&call, prop(none, TLI_CAMERA_DEPTH), lasting(&call, TLI_TO, (tli_value){{to.depth}}));
    return finish(&call);
}

double tl_stagger(tl_scene *scene, tl_drawable group, tl_animation_fn *animation, double lag, tl_when when) {
    Call call = begin_on(__func__, scene, group, when);
    if (!animation || !(lag >= 0 && lag <= TL_MAX_TIME))
        refuse(&call, TL_ERROR_ARGUMENT, "it needs an animation, and a lag of 0 seconds or more");
    if (!call.sound) return finish(&call);
    double end = when.at, count = 0;
    for (tl_drawable child = tli_scene_first_child(scene, group); tl_scene_has(scene, child);
         child = tli_scene_next_sibling(scene, child)) {
        when.at = call.when.at + lag * count++;
        end = fmax(end, animation(scene, child, when));
    }
    return end;
}

double tl_wait(tl_scene *scene, tl_when when) {
    Call call = begin(__func__, scene, when);
    return finish(&call);
}
