// The picture between two drawables. Both are brought into the scene's space, and their shapes paired off.
#include "scene/timeline/timeline.h"

typedef struct {
    tl_path outline;
    tl_style style;
} Shape;

typedef TLI_ARRAY(Shape) Shapes;

// What a drawable and its ancestors do to its picture.
typedef struct {
    tli_affine space;
    float opacity;
    tl_vec4 tint;
} Look;

// The morph itself hides `end`, which therefore counts as present.
static Look look_of(const tl_scene *scene, tl_drawable drawable, tl_drawable end) {
    Look look = {.space = tli_affine_from(tl_get_transform(scene, drawable)), .opacity = 1};
    for (tli_props props; tli_get_props(scene, drawable, &props); drawable = tl_get_parent(scene, drawable)) {
        look.opacity *= props.opacity;
        if (drawable.id != end.id) look.opacity *= props.visible ? props.presence : 0;
        tl_vec4 inner = look.tint, outer = props.tint;
        float kept = 1 - outer.w;
        look.tint = (tl_vec4){inner.x * kept + outer.x, inner.y * kept + outer.y, inner.z * kept + outer.z,
                              inner.w * kept + outer.w};
    }
    return look;
}

static tl_color color_in(const Look *look, tl_color color) {
    float kept = 1 - look->tint.w;
    return (tl_color){color.r * kept + look->tint.x, color.g * kept + look->tint.y,
                      color.b * kept + look->tint.z, color.a * look->opacity};
}

static bool add_shape(Shapes *shapes, const tli_primitive *primitive, const Look *look) {
    if (!tli_array_push(shapes, (Shape){.style = primitive->style})) return false;
    Shape *shape = &shapes->items[shapes->count - 1];
    tli_primitive_outline(primitive, &shape->outline);
    tli_path_transform(&shape->outline, &look->space);
    tl_stroke *stroke = &shape->style.stroke;
    float scale = tli_affine_widening(&look->space);
    shape->style.fill = color_in(look, shape->style.fill);
    stroke->color = color_in(look, stroke->color);
    stroke->width *= scale;
    stroke->dash *= scale;
    stroke->gap *= scale;
    stroke->dash_offset *= scale;
    return !shape->outline.fault;
}

// Images and triangles have no outline to blend, so they fade where they are.
static void emit_faded(tl_emitter *out, tli_primitive primitive, const Look *look, float opacity) {
    tl_vec3 at = primitive.offset;
    tl_vec2 half = primitive.half_size;
    tl_scene_vertex corners[4];
    uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    if (primitive.type == TLI_IMAGE) {
        const tli_image_look *image = &primitive.look;
        for (int i = 0; i < 4; i++)
            corners[i] =
                (tl_scene_vertex){{i & 1 ? half.x : -half.x, i & 2 ? -half.y : half.y, 0},
                                  image->tint,
                                  {i & 1 ? image->to.x : image->from.x, i & 2 ? image->to.y : image->from.y}};
        primitive.type = TLI_TRIANGLES;
        primitive.vertices = corners;
        primitive.vertex_count = TLI_COUNT(corners);
        primitive.indices = indices;
        primitive.index_count = TLI_COUNT(indices);
    }
    for (size_t i = 0; i < primitive.vertex_count; i++) {
        tl_scene_vertex *vertex = &primitive.vertices[i];
        vertex->position = tli_affine_point(&look->space, tli_add(vertex->position, at));
        vertex->color = color_in(look, vertex->color);
    }
    primitive.offset = (tl_vec3){0, 0, 0};
    tli_emit_primitive(out, &primitive, opacity);
}

static bool collect(tl_emitter *out, tl_drawable end, float opacity, Shapes *shapes) {
    tl_scene *scene = tli_emitter_scene(out);
    tli_sketch sketch = {0};
    bool sound = true;
    for (tl_drawable part = end; sound && tl_scene_has(scene, part);
         part = tli_next_within(scene, end, part)) {
        Look look = look_of(scene, part, end);
        if (look.opacity <= 0 || !tli_scene_kind(scene, part)->project ||
            !tli_scene_sketch(scene, part, &sketch))
            continue;
        for (size_t i = 0; sound && i < sketch.count; i++) {
            if (tli_primitive_is_painted(&sketch.primitives[i]))
                sound = add_shape(shapes, &sketch.primitives[i], &look);
            else emit_faded(out, sketch.primitives[i], &look, opacity);
        }
    }
    tli_sketch_release(&sketch);
    return sound;
}

static float mix(float a, float b, float amount) { return a + (b - a) * amount; }

// Weighted by alpha, so that a colour which is not there does not darken the other.
static tl_color mix_colors(tl_color a, tl_color b, float amount) {
    float alpha = mix(a.a, b.a, amount), share = alpha > 0 ? b.a * amount / alpha : 0;
    return (tl_color){mix(a.r, b.r, share), mix(a.g, b.g, share), mix(a.b, b.b, share), alpha};
}

static tl_style mix_styles(tl_style a, tl_style b, float amount) {
    if (a.stroke.width <= 0) a.stroke = b.stroke, a.stroke.color.a = 0;
    if (b.stroke.width <= 0) b.stroke = a.stroke, b.stroke.color.a = 0;
    tl_style style = amount < 0.5f ? a : b;
    style.fill = mix_colors(a.fill, b.fill, amount);
    style.stroke.color = mix_colors(a.stroke.color, b.stroke.color, amount);
    style.stroke.width = mix(a.stroke.width, b.stroke.width, amount);
    return style;
}

// The shape for place `i` of `count`. The side with fewer repeats its shapes, and a repeat is not seen at
// that side's end, where it would double what is translucent. A side with none lends the other's.
static Shape shape_for(const Shapes *own, const Shapes *other, size_t i, size_t count) {
    size_t place = i * own->count / count;
    Shape shape = own->count ? own->items[place] : other->items[i];
    if (!own->count || (i && (i - 1) * own->count / count == place))
        shape.style.fill.a = shape.style.stroke.color.a = 0;
    return shape;
}

// A contour that shrinks to a point takes its stroke with it.
static void emit_parts(tl_emitter *out, const tl_path *parts, tl_style style, float amount) {
    tli_primitive fill = {.type = TLI_SHAPE, .style = {.fill = style.fill, .rule = style.rule}, .scale = 1};
    for (int i = 0; i < TLI_BLEND_PARTS; i++) tli_path_append(&fill.path, &parts[i], 1, (tl_vec3){0, 0, 0});
    if (style.fill.a > 0) tli_emit_primitive(out, &fill, 1);
    tli_path_release(&fill.path);

    const float widths[] = {[TLI_PAIRED] = 1, [TLI_LEAVING] = 1 - amount, [TLI_ARRIVING] = amount};
    for (int i = 0; i < TLI_BLEND_PARTS; i++) {
        tli_primitive stroke = {
            .type = TLI_SHAPE, .style.stroke = style.stroke, .scale = 1, .path = parts[i]};
        stroke.style.stroke.width *= widths[i];
        if (parts[i].count && stroke.style.stroke.width > 0 && style.stroke.color.a > 0)
            tli_emit_primitive(out, &stroke, 1);
    }
}

static bool emit_blend(tl_emitter *out, Shape a, Shape b, float amount) {
    // The blend starts where its first outline does, which keeps that one's dashes in place.
    if (b.style.stroke.dash > 0 && a.style.stroke.dash <= 0) return emit_blend(out, b, a, 1 - amount);
    tl_path parts[TLI_BLEND_PARTS] = {0};
    bool sound = tli_path_blend(parts, &a.outline, &b.outline, amount);
    amount = tli_fraction(amount);
    if (sound) emit_parts(out, parts, mix_styles(a.style, b.style, amount), amount);
    for (int i = 0; i < TLI_BLEND_PARTS; i++) tli_path_release(&parts[i]);
    return sound;
}

static bool emit_blends(tl_emitter *out, const Shapes *from, const Shapes *to, float amount) {
    size_t count = from->count > to->count ? from->count : to->count;
    for (size_t i = 0; i < count; i++)
        if (!emit_blend(out, shape_for(from, to, i, count), shape_for(to, from, i, count), amount))
            return false;
    return true;
}

static void release(Shapes *shapes) {
    TLI_EACH(Shape, shape, shapes) tli_path_release(&shape->outline);
    tli_array_free(shapes);
}

TL_DRAWABLE(tli_morph, morph, out) {
    if (morph->fraction < 0 || morph->fraction >= 1) return;
    float amount = morph->ease((float)morph->fraction);
    Shapes from = {0}, to = {0};
    if (!collect(out, morph->source, tli_fraction(1 - amount), &from) ||
        !collect(out, morph->target, tli_fraction(amount), &to) || !emit_blends(out, &from, &to, amount))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for the shapes between its two ends");
    release(&from);
    release(&to);
}
