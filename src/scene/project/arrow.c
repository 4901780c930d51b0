// Arrows. A head is the outline of a cone as the camera sees it, which from the side is a triangle.
#include "scene/project/arrow.h"

#include "scene/project/emitter.h"

static const float HEAD_SPREAD = 0.42f; // half its base over its length

static tl_vec3 moved(tl_vec3 point, tl_vec3 direction, float by) {
    return tli_add(point, tli_times(direction, by));
}

// Adds center + u cos(angle) + v sin(angle), from the point of the first angle on.
static void add_arc(tl_path *path, tl_vec3 center, tl_vec3 u, tl_vec3 v, float from, float to) {
    enum { PIECES = 4 };
    float step = (to - from) / (float)PIECES, handle = 4 * tanf(step / 4) / 3;
    for (int i = 0; i < PIECES; i++) {
        float a = from + step * (float)i, b = a + step;
        tl_vec3 start = moved(moved(center, u, cosf(a)), v, sinf(a)),
                end = moved(moved(center, u, cosf(b)), v, sinf(b));
        if (i == 0) tl_path_move_to_3d(path, start);
        tl_path_cubic_to_3d(path, moved(moved(start, u, -handle * sinf(a)), v, handle * cosf(a)),
                            moved(moved(end, u, handle * sinf(b)), v, -handle * cosf(b)), end);
    }
}

// It lies in the plane through the shaft that faces the camera best. Seen end on, it is the cone's base.
static void emit_head(tl_emitter *out, tl_vec3 tip, tl_vec3 along, float length, tl_color color) {
    tl_vec3 eye = tl_emitter_to_camera(out), base = moved(tip, along, -length), side = tli_cross(eye, along);
    float radius = length * HEAD_SPREAD, cosine = fabsf(tli_dot(eye, along)), sine = tli_length(side);
    side = tli_unit(sine > 1e-6f
                        ? side
                        : tli_cross(along, fabsf(along.x) < 0.5f ? (tl_vec3){1, 0, 0} : (tl_vec3){0, 1, 0}));
    tl_path path = {0};
    if (cosine < 1e-4f) {
        const tl_vec3 corners[] = {moved(base, side, -radius), tip, moved(base, side, radius)};
        tli_path_add_points(&path, TL_SLICE(corners));
    } else if (length * sine <= radius * cosine) {
        add_arc(&path, base, tli_times(side, radius), tli_times(tli_cross(along, side), radius), 0,
                (float)TLI_TURN);
    } else {
        float bulge = radius * cosine / sine, touch = acosf(bulge / length);
        add_arc(&path, base, tli_times(along, bulge), tli_times(side, radius), touch,
                (float)TLI_TURN - touch);
        tl_path_line_to_3d(&path, tip);
    }
    tl_path_close(&path);
    tl_emit_path(out, &path, &(tl_style){.fill = tli_color_or_white(color)});
    tli_path_release(&path);
}

// ---- Emitting ----

// Where a head lies.
typedef struct {
    tl_vec3 point, along; // `along` leads to the point
    float length, reach;  // see tli_shaft
} Head;

static tl_vec3 first_point(const tl_path *path) { return path->steps[0].to; }
static tl_vec3 last_point(const tl_path *path) { return path->steps[path->count - 1].to; }

// A head is straight, so on a curve it lies along the chord of the part that it covers. The shaft reaches a
// little way into it, or a faint seam would show between them.
static Head place_head(tl_vec3 point, tl_vec3 base, float length, float width) {
    if (length == 0) return (Head){.point = point};
    float chord = tli_length(tli_sub(point, base));
    return (Head){point, tli_unit(tli_sub(point, base)), chord, chord - fminf(width, chord) / 4};
}

static tl_vec3 shaft_end(const Head *head) { return moved(head->point, head->along, -head->reach); }

static void lay_out_straight(const tl_path *spine, const float lengths[2], float width, Head heads[2],
                             tl_path *shaft) {
    tl_vec3 along = tli_unit(tli_sub(last_point(spine), first_point(spine)));
    for (int end = TLI_TAIL; end <= TLI_TIP; end++) {
        heads[end] = (Head){spine->steps[end].to, tli_times(along, end == TLI_TIP ? 1 : -1), lengths[end],
                            lengths[end] - fminf(width, lengths[end]) / 4};
        tl_path_line_to_3d(shaft, shaft_end(&heads[end]));
    }
}

static void lay_out_curved(const tl_path *spine, float length, const float lengths[2], float width,
                           Head heads[2], tl_path *shaft) {
    tl_path middle = {0};
    tli_path_trim(&middle, spine, lengths[TLI_TAIL], length - lengths[TLI_TIP]);
    shaft->fault = middle.fault;
    if (middle.count) {
        heads[TLI_TAIL] = place_head(first_point(spine), first_point(&middle), lengths[TLI_TAIL], width);
        heads[TLI_TIP] = place_head(last_point(spine), last_point(&middle), lengths[TLI_TIP], width);
        if (heads[TLI_TAIL].length > 0) tl_path_line_to_3d(shaft, shaft_end(&heads[TLI_TAIL]));
        tl_path_line_to_3d(shaft, first_point(&middle));
        for (size_t i = 1; i < middle.count; i++) tli_path_add(shaft, middle.steps[i]);
        if (heads[TLI_TIP].length > 0) tl_path_line_to_3d(shaft, shaft_end(&heads[TLI_TIP]));
    }
    tli_path_release(&middle);
}

// Returns the width that the shaft may have.
static float fit_heads(float lengths[2], float spine_length, float width) {
    bool has_both = lengths[TLI_TAIL] > 0 && lengths[TLI_TIP] > 0;
    float most = spine_length * (has_both ? 0.35f : 0.6f);
    // An arrow that is read back may be over by rounding.
    if (fmaxf(lengths[TLI_TAIL], lengths[TLI_TIP]) > most * 1.001f) width = fminf(width, most * HEAD_SPREAD);
    for (int end = TLI_TAIL; end <= TLI_TIP; end++) lengths[end] = fminf(lengths[end], most);
    return width;
}

static void mark_arrow(tl_emitter *out, size_t first, const Head heads[2], const tli_primitive *like) {
    tli_primitive *shaft = &out->sketch->primitives[first];
    float length = tli_path_length(&shaft->path);
    for (int end = TLI_TAIL; end <= TLI_TIP && length > 0; end++) {
        shaft->shaft.heads[end] = heads[end].length / length;
        shaft->shaft.reaches[end] = heads[end].reach / length;
    }
    for (size_t i = first; i < out->sketch->count; i++) {
        tli_primitive *primitive = &out->sketch->primitives[i];
        primitive->is_head = primitive->shares_coat = i > first;
        primitive->finish = like->finish;
        primitive->is_backdrop = like->is_backdrop;
        primitive->own_tint = like->own_tint;
    }
    if (like->finish)
        tli_effects->paint_heads(out, (tli_range){(uint32_t)first, (uint32_t)out->sketch->count});
}

void tli_emit_arrow(tl_emitter *out, const tli_arrow *arrow, const tli_primitive *like) {
    const tl_path *spine = &arrow->spine;
    tl_style style = {.stroke = like->style.stroke};
    float length = tli_path_length(spine), lengths[] = {arrow->heads[TLI_TAIL], arrow->heads[TLI_TIP]};
    Head heads[2] = {0};
    tl_path shaft = {0};
    if (!spine->fault && isnormal(length)) {
        style.stroke.width = fit_heads(lengths, length, style.stroke.width);
        if (spine->count == 2 && !spine->has_curves)
            lay_out_straight(spine, lengths, style.stroke.width, heads, &shaft);
        else lay_out_curved(spine, length, lengths, style.stroke.width, heads, &shaft);
    }
    size_t first = out->sketch->count;
    tl_emit_path(out, shaft.count || shaft.fault ? &shaft : spine, &style); // else a point, or an error
    for (int end = TLI_TAIL; end <= TLI_TIP; end++)
        if (heads[end].length > 0)
            emit_head(out, heads[end].point, heads[end].along, heads[end].length, style.stroke.color);
    if (!out->failed) mark_arrow(out, first, heads, like);
    tli_path_release(&shaft);
}

// ---- Reading back ----

// A shaft is straight where it meets a head.
tli_arrow tli_arrow_of(const tli_primitive *shaft) {
    tli_arrow arrow = {0};
    tl_path *spine = &arrow.spine;
    tli_primitive_outline(shaft, spine);
    if (!tli_is_shaft(shaft) || spine->count < 2) return arrow;
    float length = tli_path_length(spine);
    tli_path_step *ends[] = {spine->steps, spine->steps + spine->count - 1};
    const tl_vec3 outward[] = {tli_unit(tli_sub(ends[0][0].to, ends[0][1].to)),
                               tli_unit(tli_sub(ends[1][0].to, ends[1][-1].to))};
    for (int end = TLI_TAIL; end <= TLI_TIP; end++) {
        arrow.heads[end] = shaft->shaft.heads[end] * length;
        if (arrow.heads[end] == 0) continue;
        tl_vec3 point = moved(ends[end]->to, outward[end], shaft->shaft.reaches[end] * length);
        ends[end]->first = ends[end]->second = ends[end]->to = point;
    }
    return arrow;
}

void tli_sketch_spine(const tli_sketch *sketch, tl_path *path) {
    for (size_t i = 0; i < sketch->count; i++) {
        if (sketch->primitives[i].is_head) continue;
        tli_arrow arrow = tli_arrow_of(&sketch->primitives[i]);
        tli_path_append(path, &arrow.spine, 1, (tl_vec3){0, 0, 0});
        tli_path_release(&arrow.spine);
    }
}
