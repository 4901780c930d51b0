// Outlines that melt into others.
#include "scene/timeline/morph.h"

#include <talus/booleans.h>

#include "scene/effects/finish.h"
#include "scene/project/arrow.h"

// How many points the repeats of one shape may have between them, and the least that each gets.
enum { REPEATED_POINTS = 1 << 14, ROUGH_POINTS = 32, POINTS_OF_CURVE = 8 };

static const tli_scope *innermost_clip(const tli_primitive *primitive) {
    const tli_scope *scope = primitive->finish ? primitive->finish->scope : NULL;
    while (scope && scope->is_group) scope = scope->outer;
    return scope;
}

// An outline says where its holes are by their direction, as the nonzero rule reads it.
static bool make_nonzero(tl_emitter *out, tli_shape *shape) {
    tl_vec3 min, max;
    if (shape->style.rule == TL_FILL_NONZERO || shape->style.fill.a <= 0 ||
        !tli_path_bounds(&shape->outline, &min, &max) || min.z != max.z)
        return true;
    if (tli_emitter_needs_main_thread(out) ||
        !tl_path_combine(&shape->outline, &shape->outline, TL_COMBINE_UNION, &(tl_path){0},
                         &(tl_combine_desc){.first_rule = TL_FILL_EVEN_ODD}))
        return false;
    tli_affine lift = TLI_IDENTITY;
    lift.origin.z = min.z;
    tli_path_transform(&shape->outline, &lift);
    shape->style.rule = TL_FILL_NONZERO;
    return true;
}

bool tli_shapes_add(tl_emitter *out, tli_shapes *shapes, tli_primitive *primitive,
                    const tli_inherited_props *look, float opacity) {
    if (primitive->is_head) return true;
    const tli_scope *clip = innermost_clip(primitive);
    if (!tli_look_apply(look, primitive)) return false;
    if (!tli_primitive_is_painted(primitive) || (primitive->finish && primitive->finish->lens)) {
        tli_emit_primitive(out, primitive, opacity);
        return true;
    }
    if (!tli_array_reserve(shapes, shapes->count + 1)) return false;
    tli_arrow arrow = tli_arrow_of(primitive);
    tli_shape *shape = &shapes->items[shapes->count++];
    *shape = (tli_shape){arrow.spine,
                         {arrow.heads[TLI_TAIL], arrow.heads[TLI_TIP]},
                         primitive->style,
                         .finish = primitive->finish};
    if (clip) tli_path_append(&shape->clip, &clip->path, 1, (tl_vec3){0, 0, 0});
    tli_path_transform(&shape->clip, &look->space);
    return !shape->outline.fault && !shape->clip.fault && make_nonzero(out, shape);
}

// Weighted by alpha, so that a colour which is not there does not darken the other.
static tl_color mix_colors(tl_color a, tl_color b, float amount) {
    float alpha = tli_mix(a.a, b.a, amount), share = alpha > 0 ? b.a * amount / alpha : 0;
    return (tl_color){tli_mix(a.r, b.r, share), tli_mix(a.g, b.g, share), tli_mix(a.b, b.b, share), alpha};
}

static tl_style mix_styles(tl_style a, tl_style b, float amount) {
    if (a.stroke.width <= 0) a.stroke = b.stroke, a.stroke.color.a = 0;
    if (b.stroke.width <= 0) b.stroke = a.stroke, b.stroke.color.a = 0;
    tl_style style = amount < 0.5f ? a : b;
    // The rule of an end with no fill says nothing.
    if (a.fill.a <= 0 || b.fill.a <= 0) style.rule = a.fill.a > 0 ? a.rule : b.rule;
    style.fill = mix_colors(a.fill, b.fill, amount);
    style.stroke.color = mix_colors(a.stroke.color, b.stroke.color, amount);
    style.stroke.width = tli_mix(a.stroke.width, b.stroke.width, amount);
    return style;
}

bool tli_mix_paint(tli_primitive *a, const tli_primitive *b, float amount) {
    if ((a->finish || b->finish) && !tli_effects->mix(a, b, amount)) return false;
    a->style = mix_styles(a->style, b->style, amount);
    return true;
}

static bool is_arrow(const tli_shape *shape) { return shape->heads[TLI_TAIL] + shape->heads[TLI_TIP] > 0; }

// Many shapes that become one would each take on all of its points.
static bool roughen(tli_shapes *shapes, size_t places) {
    size_t repeats = shapes->count ? places / shapes->count : 0;
    if (repeats < 2) return true;
    size_t points = REPEATED_POINTS / repeats > ROUGH_POINTS ? REPEATED_POINTS / repeats : ROUGH_POINTS;
    TLI_EACH(tli_shape, shape, shapes) {
        size_t has = shape->outline.count * (shape->outline.has_curves ? POINTS_OF_CURVE : 1);
        if (has > 2 * points && !is_arrow(shape) && !tli_path_coarsen(&shape->rough, &shape->outline, points))
            return false;
    }
    return true;
}

// The shape for place `i` of `count`. The side with fewer repeats its shapes, and a repeat is not seen at
// that side's end, where it would double what is translucent. A side with none lends the other's.
static tli_shape shape_for(const tli_shapes *own, const tli_shapes *other, uint64_t i, uint64_t count) {
    uint64_t place = i * own->count / count;
    tli_shape shape = own->count ? own->items[place] : other->items[i];
    if (own->count && (!i || (i - 1) * own->count / count != place)) return shape;
    shape.style.fill.a = shape.style.stroke.color.a = 0;
    if (shape.rough.count) shape.outline = shape.rough;
    return shape;
}

// A contour that shrinks to a point takes its stroke with it.
static void emit_parts(tl_emitter *out, const tl_path *parts, const tli_primitive *paint,
                       const float heads[2], float amount) {
    tl_style style = paint->style;
    tli_primitive fill = {.type = TLI_SHAPE,
                          .style = {.fill = style.fill, .rule = style.rule},
                          .scale = 1,
                          .finish = paint->finish};
    for (int i = 0; i < TLI_BLEND_PARTS; i++) tli_path_append(&fill.path, &parts[i], 1, (tl_vec3){0, 0, 0});
    if (style.fill.a > 0) tli_emit_primitive(out, &fill, 1);
    tli_path_release(&fill.path);

    const float widths[] = {[TLI_PAIRED] = 1, [TLI_LEAVING] = 1 - amount, [TLI_ARRIVING] = amount};
    for (int i = 0; i < TLI_BLEND_PARTS; i++) {
        tli_primitive stroke = {.type = TLI_SHAPE,
                                .style.stroke = style.stroke,
                                .scale = 1,
                                .path = parts[i],
                                .finish = paint->finish};
        stroke.style.stroke.width *= widths[i];
        if (!parts[i].count || stroke.style.stroke.width <= 0 || style.stroke.color.a <= 0) continue;
        if (i == TLI_PAIRED && heads[TLI_TAIL] + heads[TLI_TIP] > 0)
            tli_emit_arrow(out, &(tli_arrow){parts[i], {heads[TLI_TAIL], heads[TLI_TIP]}}, &stroke);
        else tli_emit_primitive(out, &stroke, 1);
    }
}

// A spine is shorter while it turns, and its heads keep in proportion.
static void mix_heads(const tli_shape *a, const tli_shape *b, const tl_path *spine, float amount,
                      float heads[2]) {
    float usual = tli_mix(tli_path_length(&a->outline), tli_path_length(&b->outline), amount);
    float share = usual > 0 ? tli_min(tli_path_length(spine) / usual, 1) : 0;
    for (int end = TLI_TAIL; end <= TLI_TIP; end++)
        heads[end] = share * tli_mix(a->heads[end], b->heads[end], amount);
}

static bool emit_blend(tl_emitter *out, tli_shape a, tli_shape b, float amount) {
    // The blend starts where its first outline does, which keeps that one's dashes in place.
    if (b.style.stroke.dash > 0 && a.style.stroke.dash <= 0) return emit_blend(out, b, a, 1 - amount);
    tl_path parts[TLI_BLEND_PARTS] = {0};
    bool has_memory = tli_path_blend(parts, (tli_blend_end){&a.outline, is_arrow(&a)},
                                     (tli_blend_end){&b.outline, is_arrow(&b)}, amount);
    amount = tli_fraction(amount);
    float heads[2] = {0};
    if (is_arrow(&a) || is_arrow(&b)) mix_heads(&a, &b, &parts[TLI_PAIRED], amount, heads);
    tli_primitive paint = {.style = a.style, .finish = a.finish};
    has_memory =
        has_memory && tli_mix_paint(&paint, &(tli_primitive){.style = b.style, .finish = b.finish}, amount);
    if (has_memory) emit_parts(out, parts, &paint, heads, amount);
    for (int i = 0; i < TLI_BLEND_PARTS; i++) tli_path_release(&parts[i]);
    return has_memory;
}

static const tl_path *clip_of(const tli_shape *shape, tl_path *open) {
    if (shape->clip.count) return &shape->clip;
    tl_bounds bounds = TLI_NO_BOUNDS;
    tli_primitives_bounds(&(tli_primitive){.style = shape->style, .scale = 1, .path = shape->outline}, 1,
                          &TLI_IDENTITY, &bounds);
    tli_add_open_clip(open, bounds);
    return open;
}

static bool emit_clipped_blend(tl_emitter *out, tli_shape a, tli_shape b, float amount) {
    if (!a.clip.count && !b.clip.count) return emit_blend(out, a, b, amount);
    tl_path open = {0};
    bool has_memory = tli_push_blended_clip(out, clip_of(&a, &open), clip_of(&b, &open), amount) &&
                      emit_blend(out, a, b, amount);
    if (has_memory) tl_emit_pop(out);
    tli_path_release(&open);
    return has_memory;
}

bool tli_emit_melted(tl_emitter *out, tli_shapes *from, tli_shapes *to, float amount) {
    size_t count = from->count > to->count ? from->count : to->count;
    if (!roughen(from, count) || !roughen(to, count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!emit_clipped_blend(out, shape_for(from, to, i, count), shape_for(to, from, i, count), amount))
            return false;
    return true;
}

void tli_shapes_release(tli_shapes *shapes) {
    TLI_EACH(tli_shape, shape, shapes) {
        tli_path_release(&shape->outline);
        tli_path_release(&shape->clip);
        tli_path_release(&shape->rough);
    }
    tli_array_free(shapes);
}
