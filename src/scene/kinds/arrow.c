// The kind for arrows, straight or bent.
#include <talus/shapes.h>

#include "scene/kinds/kinds.h"

bool tli_add_bent_line(tl_emitter *out, tl_path *path, tl_vec3 from, tl_vec3 to, float bend) {
    enum { PIECES = 4 };
    if (!(fabsf(bend) < 2 * TL_PI)) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "bend is %g; give radians, less than a whole turn", bend);
        return false;
    }
    tl_path_move_to_3d(path, from);
    if (fabsf(bend) < 1e-4f) {
        tl_path_line_to_3d(path, to);
        return true;
    }
    // Each piece is found from its chord, since the centre of a slight bend lies too far off for a float.
    tl_vec3 way = tli_sub(to, from), left = {-way.y, way.x, 0};
    float step = bend / (float)PIECES, chord = sinf(step / 2) / sinf(bend / 2);
    float handle = 2 * tanf(step / 4) / (3 * sinf(bend / 2));
    for (int i = 0; i < PIECES; i++) {
        tl_vec3 headings[3];
        for (int k = 0; k < 3; k++) {
            float angle = step * ((float)i + (float)k / 2) - bend / 2;
            headings[k] = tli_add(tli_times(way, cosf(angle)), tli_times(left, sinf(angle)));
        }
        tl_vec3 end = i + 1 == PIECES ? to : tli_add(from, tli_times(headings[1], chord));
        tl_path_cubic_to_3d(path, tli_add(from, tli_times(headings[0], handle)),
                            tli_sub(end, tli_times(headings[2], handle)), end);
        from = end;
    }
    return true;
}

TLI_FILL_STROKED(tl_arrow)
TL_DRAWABLE_WITH(tl_arrow, arrow, out, .parallel = true, .resolve_colors = fill_tl_arrow,
                 TL_FIELDS(tl_arrow, from, to, typed(tl_stroke, stroke), zero_is(head, TL_DEPENDS), both_ends,
                           bend)) {
    tl_path spine = {0};
    if (tli_add_bent_line(out, &spine, arrow->from, arrow->to, arrow->bend))
        tl_emit_arrow(out, &spine, &(tl_arrow_desc){arrow->stroke, arrow->head, arrow->both_ends});
    tli_path_release(&spine);
}
