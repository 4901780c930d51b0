// From paths to edges on the grid.
#include "scene/booleans/edges.h"

static const double SHARE_OF_SIZE = 0x1p-17; // by which an edge may stray from its curve

static tl_bounds hull_of(const tl_path *path) {
    tl_bounds hull = TLI_NO_BOUNDS;
    for (size_t i = 0; i < path->count; i++) {
        tli_bounds_add(&hull, path->steps[i].first);
        tli_bounds_add(&hull, path->steps[i].second);
        tli_bounds_add(&hull, path->steps[i].to);
    }
    return hull;
}

// The scale is a power of two, so that round coordinates come back exactly.
static void choose_grid(tli_overlay *overlay) {
    double largest = 0, smaller_size = INFINITY;
    for (int i = 0; i < 2; i++) {
        tl_bounds hull = hull_of(overlay->paths[i]);
        if (tli_bounds_empty(&hull)) continue;
        largest = fmax(largest, tli_max(tli_max(hull.max.x, -hull.min.x), tli_max(hull.max.y, -hull.min.y)));
        smaller_size =
            fmin(smaller_size, fmax((double)hull.max.x - hull.min.x, (double)hull.max.y - hull.min.y));
    }
    int exponent;
    frexp(largest, &exponent);
    overlay->scale = ldexp(1, TLI_GRID_BITS - exponent);
    overlay->tolerance = fmax(smaller_size * overlay->scale * SHARE_OF_SIZE, TLI_WELD_CELLS);
}

static tli_cell cell_at(const tli_overlay *overlay, tl_vec3 point) {
    return (tli_cell){(int32_t)lrint(point.x * overlay->scale), (int32_t)lrint(point.y * overlay->scale)};
}

// `edge` has its turns and its source.
static bool load_step(tli_overlay *overlay, tli_edge edge, tl_vec3 from, const tli_path_step *step) {
    int lines = tli_step_lines(from, step, (float)(overlay->tolerance / overlay->scale));
    tli_cubic cubic = lines > 1 ? tli_cubic_of(from, step) : (tli_cubic){0};
    edge.to = cell_at(overlay, from);
    for (int i = 1; i <= lines; i++) {
        double t = (double)i / lines;
        edge.from = edge.to;
        edge.from_t = edge.to_t;
        edge.to = cell_at(overlay, i == lines ? step->to : tli_cubic_point(&cubic, t));
        edge.to_t = (float)t;
        if (!tli_edges_add(&overlay->edges, edge)) return false;
    }
    return true;
}

static bool load_path(tli_overlay *overlay, int which, size_t first_source) {
    const tl_path *path = overlay->paths[which];
    tli_edge edge = {.turns = {which == 0, which == 1}};
    size_t move = 0;
    for (size_t i = 0; i < path->count; i++) {
        const tli_path_step *step = &path->steps[i];
        edge.source = (uint32_t)(first_source + i);
        if (step->verb == TLI_PATH_MOVE) move = i;
        else if (!load_step(overlay, edge, step[-1].to, step)) return false;

        bool ends_contour = i + 1 == path->count || step[1].verb == TLI_PATH_MOVE;
        edge.source = (uint32_t)(first_source + move);
        if (ends_contour && !load_step(overlay, edge, step->to, &path->steps[move])) return false;
    }
    return true;
}

bool tli_overlay_load(tli_overlay *overlay) {
    size_t first_count = overlay->paths[0]->count;
    choose_grid(overlay);
    return tli_overlay_check_count(first_count + overlay->paths[1]->count) && load_path(overlay, 0, 0) &&
           load_path(overlay, 1, first_count);
}
