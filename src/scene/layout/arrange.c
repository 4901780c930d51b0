// Rows, columns and grids, and fitting to a size.
#include "scene/layout/layout.h"

typedef struct {
    tl_drawable drawable;
    tl_metrics metrics; // at a position of zero
} Cell;

// A column or a row: how far its cells reach on each side of the line that they share, and where that is.
typedef struct {
    float before, after, line;
} Band;

typedef struct {
    TLI_ARRAY(Cell) cells;
    TLI_ARRAY(Band) columns, rows;
} Grid;

static tl_vec2 anchor_of(const Cell *cell, tl_line_up align) {
    bool is_x = tli_lines_up_x(align);
    return (tl_vec2){is_x ? tli_line_of(&cell->metrics, align) : tli_bounds_center(&cell->metrics.box).x,
                     tli_line_of(&cell->metrics, is_x ? TL_LINE_UP_CENTERS : align)};
}

static bool measure_children(tl_scene *scene, const tli_node *group, Grid *grid) {
    for (const tli_node *child = tli_node_linked(scene, group->first_child); child;
         child = tli_node_linked(scene, child->next)) {
        Cell cell = {.drawable = tli_node_handle(scene, child)};
        if (!child->is_part &&
            (!tli_survey_measure(scene, &(tli_measuring){child, tli_node_stance(child), .call = "tl_arrange"},
                                 &cell.metrics) ||
             !tli_array_push(&grid->cells, cell)))
            return false;
    }
    return true;
}

static void widen(Band *band, float before, float after) {
    band->before = tli_max(band->before, before);
    band->after = tli_max(band->after, after);
}

static void space_out(Band *bands, size_t count, float gap) {
    double length = -gap;
    for (size_t i = 0; i < count; i++) length += bands[i].before + bands[i].after + gap;
    double edge = -length / 2;
    for (size_t i = 0; i < count; i++) {
        bands[i].line = (float)(edge + bands[i].before);
        edge += bands[i].before + bands[i].after + gap;
    }
}

static bool lay_out(tl_scene *scene, Grid *grid, const tl_arrange_desc *desc) {
    size_t count = grid->cells.count,
           columns = desc->columns && desc->columns < count ? desc->columns : count;
    if (!count) return true;
    if (!tli_array_extend(&grid->columns, columns) ||
        !tli_array_extend(&grid->rows, (count + columns - 1) / columns))
        return false;
    for (size_t i = 0; i < count; i++) {
        tl_bounds box = grid->cells.items[i].metrics.box;
        tl_vec2 anchor = anchor_of(&grid->cells.items[i], desc->align);
        widen(&grid->columns.items[i % columns], anchor.x - box.min.x, box.max.x - anchor.x);
        widen(&grid->rows.items[i / columns], box.max.y - anchor.y, anchor.y - box.min.y);
    }
    float gap = desc->gap != 0 ? desc->gap : TLI_DEFAULT_GAP;
    space_out(grid->columns.items, columns, gap);
    space_out(grid->rows.items, grid->rows.count, desc->row_gap != 0 ? desc->row_gap : gap);
    for (size_t i = 0; i < count; i++) {
        const Cell *cell = &grid->cells.items[i];
        tl_vec2 anchor = anchor_of(cell, desc->align);
        tl_set_position(scene, cell->drawable,
                        (tl_vec3){grid->columns.items[i % columns].line - anchor.x,
                                  -grid->rows.items[i / columns].line - anchor.y,
                                  tl_get_position(scene, cell->drawable).z});
    }
    return true;
}

bool tl_arrange_of(tl_scene *scene, tl_drawable group, const tl_arrange_desc *desc) {
    const tl_arrange_desc options = desc ? *desc : (tl_arrange_desc){0};
    const tli_node *node = tli_node_to_change(scene, group, "tl_arrange");
    if (!node) return false;
    if (!tli_is_line_up(options.align) || !isfinite(options.gap + options.row_gap))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_arrange: %s needs a tl_line_up as .align, and finite gaps",
                       tli_name_node(node).text);
    Grid grid = {0};
    bool is_arranged = measure_children(scene, node, &grid) && lay_out(scene, &grid, &options);
    tli_array_free(&grid.cells);
    tli_array_free(&grid.columns);
    tli_array_free(&grid.rows);
    return is_arranged;
}

bool tl_fit(tl_scene *scene, tl_drawable drawable, float width, float height) {
    const tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!(width >= 0 && height >= 0 && isnormal(width + height)))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "%s: %s cannot fit %g by %g; give a width, a height or both, above zero", __func__,
                       tli_name_node(node).text, width, height);
    tl_metrics metrics;
    if (!tli_survey_measure(scene, &(tli_measuring){node, tli_node_world(scene, node), .call = __func__},
                            &metrics))
        return false;
    tl_vec3 size = tli_times(tli_sub(metrics.box.max, metrics.box.min), 1 / tli_node_unit(scene, node));
    float factor = tli_min(width > 0 ? width / size.x : INFINITY, height > 0 ? height / size.y : INFINITY);
    if (!isnormal(factor))
        return tl_fail(TL_ERROR_STATE, "%s: %s has no size to scale", __func__, tli_name_node(node).text);
    tl_vec3 center = tli_node_center(scene, node, tli_node_stance(node));
    return tl_set_scale(scene, drawable, tli_times(node->scale, factor)) &&
           tl_set_position(scene, drawable,
                           tli_add(tl_get_position(scene, drawable), tli_times(center, 1 - factor)));
}
