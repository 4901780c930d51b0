// Arrows. A head is a triangle where the arrow lies flat, and otherwise a cone, which shows from any side.
#include <talus/shapes.h>

#include <math.h>

#include "scene/kinds/kinds.h"

static const float HEAD_WIDTHS = 6;     // a head's default length, in stroke widths
static const float HEAD_SPREAD = 0.42f; // half its base over its length

static tl_vec3 moved(tl_vec3 point, tl_vec3 direction, float by) {
    return tli_add(point, tli_times(direction, by));
}

// A unit vector in the xy plane, at right angles to a direction.
static tl_vec3 beside(tl_vec3 direction) {
    float flat = hypotf(direction.x, direction.y);
    return flat > 0 ? (tl_vec3){-direction.y / flat, direction.x / flat, 0} : (tl_vec3){1, 0, 0};
}

// Whether the head gives way to the shaft. An overlap would show in a translucent arrow, and a seam hardly
// does.
static bool abuts(const tl_stroke *shaft) { return tli_color_or_white(shaft->color).a < 1; }

// Goes round the cap of a shaft that ends at `base`.
static void add_notch(tl_path *path, tl_vec3 base, tl_vec3 along, const tl_stroke *shaft) {
    static const float HANDLE = 0.5523f; // of a quarter circle
    tl_vec3 ahead = tli_times(along, shaft->width / 2), aside = tli_times(beside(along), shaft->width / 2);
    tl_vec3 left = tli_add(base, aside), right = tli_sub(base, aside), end = tli_add(base, ahead);
    tl_path_line_to_3d(path, left);
    if (shaft->cap == TL_CAP_ROUND) {
        tl_path_cubic_to_3d(path, moved(left, ahead, HANDLE), moved(end, aside, HANDLE), end);
        tl_path_cubic_to_3d(path, moved(end, aside, -HANDLE), moved(right, ahead, HANDLE), right);
        return;
    }
    tl_path_line_to_3d(path, tli_add(left, ahead));
    tl_path_line_to_3d(path, tli_add(right, ahead));
    tl_path_line_to_3d(path, right);
}

static void emit_triangle(tl_emitter *out, tl_vec3 tip, tl_vec3 base, tl_vec3 along, float radius,
                          const tl_stroke *shaft) {
    tl_vec3 side = beside(along);
    tl_path path = {0};
    tl_path_move_to_3d(&path, moved(base, side, -radius));
    tl_path_line_to_3d(&path, tip);
    tl_path_line_to_3d(&path, moved(base, side, radius));
    if (abuts(shaft) && shaft->cap != TL_CAP_BUTT && shaft->dash == 0 && shaft->gap == 0)
        add_notch(&path, base, along, shaft);
    tl_path_close(&path);
    tl_emit_path(out, &path, &(tl_style){.fill = tli_color_or_white(shaft->color)});
    tli_path_release(&path);
}

static void emit_cone(tl_emitter *out, tl_vec3 tip, tl_vec3 base, tl_vec3 along, float radius,
                      tl_color color) {
    enum { SIDES = 16 };
    tl_vec3 u = beside(along), v = tli_cross(along, u);
    tl_scene_vertex vertices[SIDES + 1] = {[SIDES] = {.position = tip, .color = color}};
    uint16_t indices[SIDES][3];
    for (int i = 0; i < SIDES; i++) {
        float angle = (float)(TLI_TURN * i / (double)SIDES);
        vertices[i].position = moved(moved(base, u, radius * cosf(angle)), v, radius * sinf(angle));
        vertices[i].color = color;
        indices[i][0] = (uint16_t)i;
        indices[i][1] = (uint16_t)((i + 1) % SIDES);
        indices[i][2] = SIDES;
    }
    tl_emit_mesh(out, TL_SLICE(vertices), TL_SLICE_OF(indices[0], SIDES * 3), (tl_texture){{0}});
}

static void emit_head(tl_emitter *out, tl_vec3 tip, tl_vec3 along, float length, const tl_stroke *shaft) {
    tl_vec3 base = moved(tip, along, -length);
    if (along.z == 0) emit_triangle(out, tip, base, along, length * HEAD_SPREAD, shaft);
    else emit_cone(out, tip, base, along, length * HEAD_SPREAD, tli_color_or_white(shaft->color));
}

TLI_FILL_STROKED(tl_arrow)
TL_DRAWABLE_WITH(tl_arrow, arrow, out, .parallel = true, .fill_colors = fill_tl_arrow,
                 TL_FIELDS(tl_arrow, from, to, typed(tl_stroke, stroke), zero_is(head, TL_DEPENDS),
                           both_ends)) {
    if (!tli_check_length(out, "head", arrow->head)) return;
    tl_vec3 span = tli_sub(arrow->to, arrow->from);
    float length = tli_length(span);
    if (!isnormal(length)) { // a point, or an error that the line reports
        tl_emit_line(out, arrow->from, arrow->to, &arrow->stroke);
        return;
    }
    tl_vec3 along = tli_unit(span), back = tli_times(along, -1);
    tl_stroke shaft = arrow->stroke;
    if (shaft.width == 0) shaft.width = TLI_DEFAULT_STROKE_WIDTH;
    float wanted = arrow->head > 0 ? arrow->head : HEAD_WIDTHS * shaft.width;
    float head = fminf(wanted, length * (arrow->both_ends ? 0.35f : 0.6f));
    if (head < wanted) shaft.width = fminf(shaft.width, head * HEAD_SPREAD);

    // An opaque shaft reaches a little way into the head, or a faint seam would show between them.
    float inset = abuts(&shaft) ? head : head - fminf(shaft.width, head) / 4;
    tl_emit_line(out, moved(arrow->from, along, arrow->both_ends ? inset : 0), moved(arrow->to, back, inset),
                 &shaft);
    if (arrow->both_ends) emit_head(out, arrow->from, back, head, &shaft);
    emit_head(out, arrow->to, along, head, &shaft);
}
