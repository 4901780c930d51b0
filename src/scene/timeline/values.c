// What a property's value is in the scene, and on the way through a clip.
#include "base/hook.h"
#include "scene/model/model.h"
#include "scene/timeline/timeline.h"

#include <string.h>

static const float LEAST_HEIGHT = 1e-6f, WIDEST_VIEW = 3.14f;

static tl_vec3 as_vec3(const double *v) { return (tl_vec3){(float)v[0], (float)v[1], (float)v[2]}; }

static float clamped(double value, float low, float high) { return tli_clamp((float)value, low, high); }

static tli_value of_color(tl_color color) { return (tli_value){{color.r, color.g, color.b, color.a}}; }

static tli_value read_field(const tl_scene *scene, tli_property property) {
    const char *state = tl_scene_get_raw(scene, property.drawable, tli_scene_kind(scene, property.drawable));
    tli_value value = {0};
    float narrow;
    if (!state) return value;
    if (property.type == TLI_DOUBLE_FIELD) {
        memcpy(value.v, state + property.offset, sizeof(double));
    } else {
        memcpy(&narrow, state + property.offset, sizeof narrow);
        value.v[0] = narrow;
    }
    return value;
}

tli_value tli_props_value(const tli_props *props, tli_property_type type) {
    switch (type) {
    case TLI_POSITION: return tli_value_of(props->position);
    case TLI_ROTATION:
        return (tli_value){{props->rotation.x, props->rotation.y, props->rotation.z, props->rotation.w}};
    case TLI_SCALE: return tli_value_of(props->scale);
    case TLI_OPACITY: return (tli_value){{props->opacity}};
    case TLI_PRESENCE: return (tli_value){{props->visible}};
    default: return (tli_value){{props->tint.x, props->tint.y, props->tint.z, props->tint.w}};
    }
}

tli_value tli_property_read(const tl_scene *scene, tli_property property) {
    tl_camera camera = tl_get_camera(scene);
    tli_light light = tli_scene_light(scene);
    tli_props props = {0};
    tli_get_props(scene, property.drawable, &props);
    if (property.type <= TLI_TINT) return tli_props_value(&props, property.type);
    switch (property.type) {
    case TLI_DRAWN: return (tli_value){{1}};
    case TLI_CAMERA_TARGET: return tli_value_of(camera.target);
    case TLI_CAMERA_LENS: return (tli_value){{camera.height, camera.turn, camera.tilt, camera.field_of_view}};
    case TLI_CAMERA_DEPTH: return (tli_value){{camera.depth}};
    case TLI_OTHER_FIELDS:
    case TLI_GRADIENT: return (tli_value){0};
    case TLI_LIGHT_DIRECTION:
        return (tli_value){{light.direction.x, light.direction.y, light.direction.z, light.fixedness}};
    case TLI_LIGHT_COLOR: return of_color(light.color);
    case TLI_LIGHT_AMBIENT: return of_color(light.ambient);
    default: return read_field(scene, property);
    }
}

// The clamps here and below hold an easing that overshoots to what the property can be.
static void write_camera(tl_scene *scene, tli_property_type type, const double *v) {
    tl_camera camera = tl_get_camera(scene);
    if (type == TLI_CAMERA_TARGET) camera.target = as_vec3(v);
    if (type == TLI_CAMERA_DEPTH) camera.depth = v[0] != 0;
    if (type == TLI_CAMERA_LENS) {
        camera.height = fmaxf((float)v[0], LEAST_HEIGHT);
        camera.turn = (float)v[1];
        camera.tilt = (float)v[2];
        camera.field_of_view = clamped(v[3], 0, WIDEST_VIEW);
    }
    tl_set_camera(scene, &camera);
}

static void write_light(tl_scene *scene, tli_property_type type, const double *v) {
    tli_light light = tli_scene_light(scene);
    if (type == TLI_LIGHT_DIRECTION) {
        light.direction = as_vec3(v);
        light.fixedness = clamped(v[3], 0, 1);
    } else {
        *(type == TLI_LIGHT_COLOR ? &light.color : &light.ambient) =
            (tl_color){(float)v[0], (float)v[1], (float)v[2], 1};
    }
    tli_scene_set_light(scene, light);
}

static void write_props(tl_scene *scene, tli_property property, const double *v) {
    tli_props props;
    if (!tli_get_props(scene, property.drawable, &props)) return;
    tli_announce_write(
        scene, (tli_write_site){property.drawable, .write = (tli_write)tli_property_writes(property)});
    float strength = clamped(v[3], 0, 1);
    switch (property.type) {
    case TLI_POSITION: props.position = as_vec3(v); break;
    case TLI_ROTATION: props.rotation = (tl_quat){(float)v[0], (float)v[1], (float)v[2], (float)v[3]}; break;
    case TLI_SCALE: props.scale = as_vec3(v); break;
    case TLI_OPACITY: props.opacity = clamped(v[0], 0, 1); break;
    case TLI_TINT:
        props.tint = (tl_vec4){clamped(v[0], 0, strength), clamped(v[1], 0, strength),
                               clamped(v[2], 0, strength), strength};
        break;
    default:
        props.visible = v[0] > 0;
        props.presence = props.visible ? clamped(v[0], 0, 1) : 1; // so that tl_set_visible can bring it back
    }
    tli_set_props(scene, property.drawable, &props);
}

void tli_track_write(tl_scene *scene, tli_track *track) {
    tli_property property = track->property;
    const double *v = track->shown.v;
    const tl_kind *kind = tli_scene_kind(scene, property.drawable);
    float narrow = (float)v[0];
    if (property.type >= TLI_LIGHT_DIRECTION) write_light(scene, property.type, v);
    else if (property.type >= TLI_CAMERA_TARGET) write_camera(scene, property.type, v);
    else if (!kind) return;
    else if (property.type == TLI_GRADIENT)
        tli_effects->pose_gradient(scene, property.drawable, (int)property.offset,
                                   (tli_gradient_pose){(size_t)v[0], (size_t)v[1], clamped(v[2], 0, 1)});
    else if (property.type == TLI_DRAWN) tli_scene_set_drawn(scene, property.drawable, narrow);
    else if (property.type == TLI_FLOAT_FIELD)
        tl_scene_edit_raw(scene, property.drawable, kind, property.offset, &narrow, sizeof narrow);
    else if (property.type == TLI_DOUBLE_FIELD)
        tl_scene_edit_raw(scene, property.drawable, kind, property.offset, v, sizeof *v);
    else write_props(scene, property, v);
}

unsigned tli_property_writes(tli_property property) {
    switch (property.type) {
    case TLI_POSITION: return TLI_WROTE_POSITION;
    case TLI_ROTATION: return TLI_WROTE_ROTATION;
    case TLI_SCALE: return TLI_WROTE_SCALE;
    case TLI_OPACITY: return TLI_WROTE_OPACITY;
    case TLI_PRESENCE: return TLI_WROTE_VISIBLE;
    case TLI_TINT:
    case TLI_GRADIENT:
    case TLI_DRAWN: return 0;
    default: return TLI_WROTE_STATE;
    }
}

// ---- Clips ----

static tli_value weighted(tli_value a, double of_a, tli_value b, double of_b) {
    for (int i = 0; i < 4; i++) a.v[i] = a.v[i] * of_a + b.v[i] * of_b;
    return a;
}

// The angle is what is eased, so a half turn or two whole ones pass through every angle between.
static tli_value spun(tli_value rotation, const double *axis, double angle) {
    double s = sin(angle / 2), x = axis[0] * s, y = axis[1] * s, z = axis[2] * s, w = cos(angle / 2);
    const double *q = rotation.v;
    return (tli_value){{w * q[0] + x * q[3] + y * q[2] - z * q[1], w * q[1] - x * q[2] + y * q[3] + z * q[0],
                        w * q[2] + x * q[1] - y * q[0] + z * q[3],
                        w * q[3] - x * q[0] - y * q[1] - z * q[2]}};
}

static tli_value turned(tli_value from, tli_value to, double amount) {
    double dot = 0;
    for (int i = 0; i < 4; i++) dot += from.v[i] * to.v[i];
    double sign = dot < 0 ? -1 : 1, angle = acos(fmin(fabs(dot), 1));
    if (angle < 1e-4) return weighted(from, 1 - amount, to, sign * amount);
    return weighted(from, sin((1 - amount) * angle) / sin(angle), to,
                    sign * sin(amount * angle) / sin(angle));
}

static tli_value multiplied(tli_value value, tli_value by, double amount) {
    for (int i = 0; i < 4; i++) value.v[i] *= 1 + (by.v[i] - 1) * amount;
    return value;
}

static tli_value orbited(tli_value from, const double *center, double angle) {
    double x = from.v[0] - center[0], y = from.v[1] - center[1], c = cos(angle), s = sin(angle);
    return (tli_value){{center[0] + c * x - s * y, center[1] + s * x + c * y, from.v[2]}};
}

static double amount_at(const tli_clip *clip, tli_moment moment) {
    double fraction =
        moment < clip->end ? (double)(moment - clip->start) / (double)(clip->end - clip->start) : 1;
    if (clip->manner == TLI_RETURNING) fraction = 1 - fabs(1 - 2 * fraction);
    double amount = clip->ease ? TLI_HOOK(clip, ease)((float)fraction) : fraction;
    if (isfinite(amount)) return amount;
    tl_fail(TL_ERROR_ARGUMENT, "an easing gave %g for %g; it must give finite numbers", amount, fraction);
    return fraction;
}

tli_value tli_clip_over(const tli_clip *clip, tli_moment moment, tli_value under) {
    double amount = clip->manner == TLI_WANING ? 1 - amount_at(clip, moment) : amount_at(clip, moment);
    if (clip->course == TLI_TIMES) return multiplied(under, clip->to, amount);
    return weighted(under, clip->course == TLI_BY ? 1 : 1 - amount, clip->to, amount);
}

tli_value tli_clip_value(const tli_clip *clip, tli_moment moment) {
    double amount = amount_at(clip, moment);
    switch (clip->course) {
    case TLI_BY: return weighted(clip->from, 1, clip->to, amount);
    case TLI_TIMES: return multiplied(clip->from, clip->to, amount);
    case TLI_ORBIT: return orbited(clip->from, clip->to.v, clip->to.v[3] * amount);
    case TLI_SPIN: return spun(clip->from, clip->to.v, clip->to.v[3] * amount);
    case TLI_TURN_TO: return turned(clip->from, clip->to, amount);
    case TLI_STEP: return (tli_value){{clip->from.v[clip->from.v[2] >= 0.5], clip->to.v[0], amount}};
    case TLI_ALONG:
        if (!clip->route || !clip->route->flat.point_count) return clip->from;
        return tli_value_of(tli_affine_point(
            &clip->route_space,
            tli_flat_point_at(&clip->route->flat, (float)amount * tli_flat_length(&clip->route->flat))));
    default: break;
    }
    tli_value value = weighted(clip->from, 1 - amount, clip->to, amount);
    double least = fmin(clip->from.v[0], clip->to.v[0]);
    if (clip->keeps_sign && least >= 0 && value.v[0] < least) value.v[0] = fmax(value.v[0], TLI_NEARLY_ZERO);
    if (clip->zero != 0 && fabs(value.v[0]) < clip->zero) value.v[0] = clip->zero;
    return value;
}
