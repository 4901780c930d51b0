// The kind for the mark of an angle.
#include <talus/diagrams.h>

#include "scene/labels/label.h"

static const float DEFAULT_RADIUS = 0.5f;

typedef struct {
    tl_vec3 vertex, ways[2];
} Corner;

// Lines that are parallel, or nearly, meet at the two ends that are nearest to each other.
static tl_vec3 meeting_of(const tl_vec3 first[2], const tl_vec3 second[2]) {
    tl_vec3 u = tli_unit(tli_sub(first[1], first[0])), v = tli_unit(tli_sub(second[1], second[0]));
    float sine = tli_cross(u, v).z;
    if (fabsf(sine) > 1e-3f)
        return tli_add(first[0], tli_times(u, tli_cross(tli_sub(second[0], first[0]), v).z / sine));
    int nearest = 0;
    for (int i = 1; i < 4; i++)
        if (tli_length(tli_sub(first[i / 2], second[i % 2])) <
            tli_length(tli_sub(first[nearest / 2], second[nearest % 2])) - 1e-4f)
            nearest = i;
    return first[nearest / 2];
}

static tl_vec3 towards_far_end(tl_vec3 vertex, const tl_vec3 ends[2]) {
    tl_vec3 back = tli_sub(ends[0], vertex), on = tli_sub(ends[1], vertex);
    return tli_unit(tli_length(back) > tli_length(on) * 1.001f ? back : on);
}

static bool find_corner(tl_emitter *out, const tl_angle *angle, Corner *corner) {
    if (!angle->first.id && !angle->second.id) {
        *corner = (Corner){
            angle->vertex,
            {tli_unit(tli_sub(angle->from, angle->vertex)), tli_unit(tli_sub(angle->to, angle->vertex))}};
        if (!isnormal(tli_length(corner->ways[0]) * tli_length(corner->ways[1])))
            tl_emit_fail(out, TL_ERROR_ARGUMENT,
                         "it needs two lines, as .first and .second, or finite points .from and .to that "
                         "differ from .vertex");
        return !tli_emitter_failed(out);
    }
    tl_vec3 first[2], second[2];
    if (!tli_check_named(out, "first", angle->first) || !tli_check_named(out, "second", angle->second) ||
        !tl_emitter_read_ends(out, angle->first, first) || !tl_emitter_read_ends(out, angle->second, second))
        return false;
    tl_vec3 vertex = meeting_of(first, second);
    *corner = (Corner){vertex, {towards_far_end(vertex, first), towards_far_end(vertex, second)}};
    return true;
}

static void keep_angle(tl_keeper *keeper, void *state) {
    tl_angle *angle = state;
    angle->label = tl_keep_text(keeper, angle->label);
}

TLI_FILL_STROKED(tl_angle)
TL_DRAWABLE_WITH(tl_angle, angle, out, .keep = keep_angle, .resolve_colors = fill_tl_angle,
                 TL_FIELDS(tl_angle, opaque(first), opaque(second), from, vertex, to,
                           zero_is(radius, DEFAULT_RADIUS), square, fill, typed(tl_stroke, stroke), label,
                           opaque(notation), zero_is(label_size, TLI_DEFAULT_LABEL_SIZE))) {
    Corner corner;
    if (!tli_check_length(out, "radius", angle->radius) || !find_corner(out, angle, &corner)) return;
    tl_vec3 u = corner.ways[0], v = corner.ways[1];
    float radius = tli_or(angle->radius, DEFAULT_RADIUS), start = atan2f(u.y, u.x),
          sweep = atan2f(tli_cross(u, v).z, tli_dot(u, v));
    if (sweep < -1e-5f) sweep += 2 * TL_PI;
    float side = radius * sqrtf(0.5f);
    const tl_vec3 square[] = {tli_times(u, side), tli_times(tli_add(u, v), side), tli_times(v, side)};
    tl_path mark = {0}, wedge = {0};
    if (angle->square) tli_path_add_points(&mark, TL_SLICE(square));
    else tl_path_arc(&mark, (tl_vec2){0, 0}, radius, start, sweep);
    tli_path_transform(&mark, &(tli_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, corner.vertex});
    tl_emit_begin_part(out, "mark");
    if (tli_color_is_given(angle->fill)) {
        tli_path_append(&wedge, &mark, 1, TL_XY(0, 0));
        tl_path_line_to_3d(&wedge, corner.vertex);
        tl_emit_path(out, &wedge, &(tl_style){.fill = angle->fill});
        tli_path_release(&wedge);
    }
    tli_emit_stroked(out, &mark, angle->stroke);
    tl_emit_end_part(out);
    const tli_lettering lettering = {angle->notation, tli_or(angle->label_size, TLI_DEFAULT_LABEL_SIZE),
                                     .color = angle->stroke.color};
    tl_vec3 way = TL_XY(cosf(start + sweep / 2), sinf(start + sweep / 2));
    tli_emit_label_beyond(out, &lettering, angle->label,
                          tli_add(corner.vertex, tli_times(way, radius + lettering.size / 4)), tli_xy(way));
}
