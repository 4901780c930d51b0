// The kind for a line between two drawables.
#include <talus/diagrams.h>
#include <talus/shapes.h>

#include "scene/kinds/kinds.h"
#include "scene/scene.h"

// How far it is from the centre to the edge. The box gives that for a text or a rectangle, and the reach of
// the ink for a disc, and the nearer of the two is right for each.
static float distance_to_edge(tl_emitter *out, tl_drawable drawable, tl_bounds box, tl_vec3 way) {
    tl_vec3 half = tli_half_size(&box);
    const tl_kind *kind = tli_scene_kind(tli_emitter_scene(out), drawable);
    if (kind == TL_KIND_OF(tl_line) || kind == TL_KIND_OF(tl_arrow) || kind == TL_KIND_OF(tl_connector))
        return 0; // it has no inside
    tl_metrics turned;
    if (tli_length(TL_XY(way.x, way.y)) < 1e-6f ||
        !tli_emitter_metrics_along(out, drawable, tli_xy(tli_unit(TL_XY(way.x, way.y))), &turned))
        return 0;
    return fminf(fminf(half.x / fabsf(way.x), half.y / fabsf(way.y)), tli_half_size(&turned.box).x);
}

TLI_FILL_STROKED(tl_connector)
TL_DRAWABLE_WITH(tl_connector, connector, out, .resolve_colors = fill_tl_connector,
                 TL_FIELDS(tl_connector, opaque(from), opaque(to), typed(tl_stroke, stroke), arrow, gap,
                           bend)) {
    tl_metrics from, to;
    if (!tli_check_named(out, "from", connector->from) || !tli_check_named(out, "to", connector->to) ||
        !tli_check_length(out, "gap", connector->gap) ||
        !tl_emitter_read_metrics(out, connector->from, &from) ||
        !tl_emitter_read_metrics(out, connector->to, &to))
        return;
    tl_vec3 start = tli_bounds_center(&from.box), end = tli_bounds_center(&to.box),
            way = tli_unit(tli_sub(end, start));
    tl_path whole = {0}, shown = {0};
    if (tli_add_bent_line(out, &whole, start, end, connector->bend)) {
        float first =
            distance_to_edge(out, connector->from, from.box, tli_turned(way, -connector->bend / 2)) +
            connector->gap;
        float last = tli_path_length(&whole) -
                     distance_to_edge(out, connector->to, to.box, tli_turned(way, connector->bend / 2)) -
                     connector->gap;
        tli_require_memory(out, !whole.fault);
        if (first < last) tli_path_trim(&shown, &whole, first, last);
    }
    if (connector->arrow && (shown.count || shown.fault))
        tl_emit_arrow(out, &shown, &(tl_arrow_desc){.stroke = connector->stroke});
    else tli_emit_stroked(out, &shown, connector->stroke);
    tli_path_release(&whole);
    tli_path_release(&shown);
}
