// Arrows. A head is the outline of a cone as the camera sees it, which from the side is a triangle.
#include <talus/shapes.h>

#include <math.h>

#include "scene/kinds/kinds.h"

static const float HEAD_WIDTHS = 6;     // a head's default length, in stroke widths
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

    // The shaft reaches a little way into the head, or a faint seam would show between them.
    float inset = head - fminf(shaft.width, head) / 4;
    tl_emit_push_coat(out);
    tl_emit_line(out, moved(arrow->from, along, arrow->both_ends ? inset : 0), moved(arrow->to, back, inset),
                 &shaft);
    if (arrow->both_ends) emit_head(out, arrow->from, back, head, shaft.color);
    emit_head(out, arrow->to, along, head, shaft.color);
    tl_emit_pop(out);
}
