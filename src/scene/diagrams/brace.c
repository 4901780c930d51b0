// The kind for curly braces.
#include <talus/diagrams.h>

#include "scene/labels/label.h"

static const float DEFAULT_GAP = 0.15f, DEPTH = 0.3f;

// What it spans. Its `x` runs along that, and its `y` towards the tip.
typedef struct {
    tli_affine space; // with its origin half way, on the edge
    float half_length;
} Span;

static Span span_of(tl_vec3 way, tl_bounds turned) {
    tl_vec3 side = {-way.y, way.x, 0}, center = tli_bounds_center(&turned);
    tl_vec3 origin =
        tli_add(tli_add(tli_times(way, turned.max.x), tli_times(side, center.y)), (tl_vec3){0, 0, center.z});
    return (Span){{side, way, {0, 0, 1}, origin}, tli_half_size(&turned).y};
}

static bool find_span(tl_emitter *out, const tl_brace *brace, Span *span) {
    tl_vec3 way = TL_XY(brace->direction.x, brace->direction.y), line = tli_sub(brace->to, brace->from);
    if (!tli_is_finite(way) || !tli_is_finite(line))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "a point or its direction is NaN or infinite");
    if (tli_length(way) == 0)
        way = brace->of.id || (line.x == 0 && line.y == 0) ? TL_XY(0, -1) : TL_XY(line.y, -line.x);
    way = tli_unit(way);
    tl_metrics metrics = {.ink = TLI_NO_BOUNDS};
    if (brace->of.id && !tli_emitter_metrics_along(out, brace->of, tli_xy(way), &metrics)) return false;
    for (int i = 0; i < 2 && !brace->of.id; i++) {
        tl_vec3 end = i ? brace->to : brace->from;
        tli_bounds_add(&metrics.ink, (tl_vec3){tli_dot(end, way), tli_cross(way, end).z, end.z});
    }
    *span = span_of(way, metrics.ink);
    return !tli_emitter_failed(out) && span->half_length > 0;
}

// One arm, from inside the tip to its end and back to outside the tip. It is thickest where it is straight.
static void add_arm(tl_path *path, float end, float depth) {
    float curl = tli_min(1.1f * depth, end / 2), inner = 0.41f * depth, outer = 0.59f * depth,
          hair = 0.04f * depth;
    tl_path_move_to(path, (tl_vec2){0, depth - 4 * hair});
    tl_path_cubic_to(path, (tl_vec2){0.1f * curl, 1.3f * inner}, (tl_vec2){0.4f * curl, inner},
                     (tl_vec2){curl, inner});
    tl_path_line_to(path, (tl_vec2){end - curl, inner});
    tl_path_cubic_to(path, (tl_vec2){end - 0.45f * curl, inner}, (tl_vec2){end - 0.2f * curl, 0.8f * inner},
                     (tl_vec2){end - hair, 0});
    tl_path_line_to(path, (tl_vec2){end, 0});
    tl_path_cubic_to(path, (tl_vec2){end - 0.1f * curl, 0.75f * outer}, (tl_vec2){end - 0.4f * curl, outer},
                     (tl_vec2){end - curl, outer});
    tl_path_line_to(path, (tl_vec2){curl, outer});
    tl_path_cubic_to(path, (tl_vec2){0.45f * curl, outer}, (tl_vec2){0.15f * curl, 1.1f * outer},
                     (tl_vec2){0, depth});
}

static tl_vec3 mirrored(tl_vec3 point) { return TL_XY(-point.x, point.y); }

// The other arm is the first one's mirror image, run backwards.
static void add_outline(tl_path *path, float half_length, float depth) {
    add_arm(path, half_length, depth);
    for (size_t i = path->count; i-- > 1;) {
        tli_path_step step = path->steps[i];
        tl_vec3 to = mirrored(path->steps[i - 1].to);
        if (step.verb == TLI_PATH_LINE) tl_path_line_to_3d(path, to);
        else tl_path_cubic_to_3d(path, mirrored(step.second), mirrored(step.first), to);
    }
    tl_path_close(path);
}

static void keep_brace(tl_keeper *keeper, void *state) {
    tl_brace *brace = state;
    brace->label = tl_keep_text(keeper, brace->label);
}

TL_DRAWABLE_WITH(tl_brace, brace, out, .keep = keep_brace,
                 TL_FIELDS(tl_brace, opaque(of), from, to, direction, zero_is(gap, DEFAULT_GAP),
                           zero_is(color, 1, 1, 1, 1), label, opaque(notation),
                           zero_is(label_size, TLI_DEFAULT_LABEL_SIZE))) {
    Span span;
    if (!find_span(out, brace, &span)) return;
    float depth = tli_min(DEPTH, span.half_length / 1.5f);
    span.space.origin = tli_affine_point(&span.space, TL_XY(0, tli_or(brace->gap, DEFAULT_GAP)));
    tl_path path = {0};
    add_outline(&path, span.half_length, depth);
    tli_path_transform(&path, &span.space);
    tl_emit_begin_part(out, "brace");
    tl_emit_path(out, &path, &(tl_style){.fill = brace->color});
    tl_emit_end_part(out);
    tli_path_release(&path);
    const tli_lettering lettering = {brace->notation, tli_or(brace->label_size, TLI_DEFAULT_LABEL_SIZE),
                                     .color = brace->color};
    tli_emit_label_beyond(out, &lettering, brace->label,
                          tli_affine_point(&span.space, TL_XY(0, depth + 0.4f * lettering.size)),
                          tli_xy(span.space.y));
}
