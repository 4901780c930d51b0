// The picture between two drawables. Both are brought into the scene's space, and their shapes paired off.
#include "scene/timeline/timeline.h"

// How many points the repeats of one shape may have between them, and the least that each gets.
enum { REPEATED_POINTS = 1 << 14, ROUGH_POINTS = 32, POINTS_OF_CURVE = 8 };

typedef struct {
    tl_path outline;
    tl_style style;
    tl_path rough; // for its repeats, if it would be too much for them all
} Shape;

typedef TLI_ARRAY(Shape) Shapes;

// What a drawable and its ancestors do to its picture.
typedef struct {
    tl_drawable drawable;
    tli_affine space;
    float opacity;
    tl_vec4 tint;
} Look;

typedef TLI_ARRAY(Look) Looks;

// The morph itself hides its ends, which therefore count as present.
static Look look_within(const tl_scene *scene, const Look *outer, tl_drawable drawable, bool is_end) {
    tli_props props;
    tli_get_props(scene, drawable, &props);
    tli_affine local = tli_scene_local(scene, drawable);
    tl_vec4 inner = props.tint, over = outer->tint;
    float kept = 1 - over.w, presence = props.visible ? props.presence : 0;
    return (Look){
        drawable,
        tli_affine_within(&outer->space, &local),
        outer->opacity * props.opacity * (is_end ? 1 : presence),
        {inner.x * kept + over.x, inner.y * kept + over.y, inner.z * kept + over.z, inner.w * kept + over.w}};
}

// Leaves the look of the ancestors of `end` as the only one.
static bool look_above(const tl_scene *scene, tl_drawable end, Looks *looks) {
    for (tl_drawable above = tl_get_parent(scene, end); above.id; above = tl_get_parent(scene, above))
        if (!tli_array_push(looks, (Look){.drawable = above})) return false;
    Look look = {.space = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}, .opacity = 1};
    while (looks->count) look = look_within(scene, &look, looks->items[--looks->count].drawable, false);
    return tli_array_push(looks, look);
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
        const tl_image_look *image = &primitive.look;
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

static bool collect_part(tl_emitter *out, const Look *look, float opacity, tli_sketch *sketch,
                         Shapes *shapes) {
    if (look->opacity <= 0 || !tli_emitter_sketch(out, look->drawable, sketch)) return true;
    for (size_t i = 0; i < sketch->count; i++) {
        if (!tli_primitive_is_painted(&sketch->primitives[i]))
            emit_faded(out, sketch->primitives[i], look, opacity);
        else if (!add_shape(shapes, &sketch->primitives[i], look)) return false;
    }
    return true;
}

// `looks` holds the way down to the part in hand.
static bool collect(tl_emitter *out, tl_drawable end, float opacity, tli_sketch *sketch, Shapes *shapes) {
    tl_scene *scene = tli_emitter_scene(out);
    Looks looks = {0};
    bool has_memory = look_above(scene, end, &looks);
    for (tl_drawable part = end; has_memory && tl_scene_has(scene, part);
         part = tli_next_within(scene, end, part)) {
        while (looks.items[looks.count - 1].drawable.id != tl_get_parent(scene, part).id) looks.count--;
        Look look = look_within(scene, &looks.items[looks.count - 1], part, part.id == end.id);
        has_memory = tli_array_push(&looks, look) && collect_part(out, &look, opacity, sketch, shapes);
    }
    tli_array_free(&looks);
    return has_memory;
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

// Many shapes that become one would each take on all of its points.
static bool roughen(Shapes *shapes, size_t places) {
    size_t repeats = shapes->count ? places / shapes->count : 0;
    if (repeats < 2) return true;
    size_t points = REPEATED_POINTS / repeats > ROUGH_POINTS ? REPEATED_POINTS / repeats : ROUGH_POINTS;
    TLI_EACH(Shape, shape, shapes) {
        size_t has = shape->outline.count * (shape->outline.has_curves ? POINTS_OF_CURVE : 1);
        if (has > 2 * points && !tli_path_coarsen(&shape->rough, &shape->outline, points)) return false;
    }
    return true;
}

// The shape for place `i` of `count`. The side with fewer repeats its shapes, and a repeat is not seen at
// that side's end, where it would double what is translucent. A side with none lends the other's.
static Shape shape_for(const Shapes *own, const Shapes *other, uint64_t i, uint64_t count) {
    uint64_t place = i * own->count / count;
    Shape shape = own->count ? own->items[place] : other->items[i];
    if (own->count && (!i || (i - 1) * own->count / count != place)) return shape;
    shape.style.fill.a = shape.style.stroke.color.a = 0;
    if (shape.rough.count) shape.outline = shape.rough;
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
    bool has_memory = tli_path_blend(parts, &a.outline, &b.outline, amount);
    amount = tli_fraction(amount);
    if (has_memory) emit_parts(out, parts, mix_styles(a.style, b.style, amount), amount);
    for (int i = 0; i < TLI_BLEND_PARTS; i++) tli_path_release(&parts[i]);
    return has_memory;
}

static bool emit_blends(tl_emitter *out, Shapes *from, Shapes *to, float amount) {
    size_t count = from->count > to->count ? from->count : to->count;
    if (!roughen(from, count) || !roughen(to, count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!emit_blend(out, shape_for(from, to, i, count), shape_for(to, from, i, count), amount))
            return false;
    return true;
}

static void release(Shapes *shapes) {
    TLI_EACH(Shape, shape, shapes) {
        tli_path_release(&shape->outline);
        tli_path_release(&shape->rough);
    }
    tli_array_free(shapes);
}

static void project(const void *state, tl_emitter *out) {
    const tli_morph *morph = state;
    if (morph->fraction < 0 || morph->fraction >= 1) return;
    float amount = (float)morph->amount;
    Shapes from = {0}, to = {0};
    tli_sketch sketch = {0};
    tli_emitter_reads_others(out);
    if (!collect(out, morph->source, tli_fraction(1 - amount), &sketch, &from) ||
        !collect(out, morph->target, tli_fraction(amount), &sketch, &to) ||
        !emit_blends(out, &from, &to, amount))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for the shapes between its two ends");
    tli_sketch_release(&sketch);
    release(&from);
    release(&to);
}

const tl_kind tli_morph_kind = {
    .name = "morph", .size = sizeof(tli_morph), .project = project, .parallel = true};
