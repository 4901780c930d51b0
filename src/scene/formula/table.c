// Lays out a table: its cells, then the widths of its columns, and then its rules.
#include <talus/kind.h>

#include "scene/formula/layout.h"

#define RULE_THICKNESS 0.04f
#define DOUBLE_RULE_GAP 0.2f
#define TAG_GAP 2.0f

typedef struct {
    tli_tex_layout *layout;
    tli_tex_table *table;
    const tli_tex_node *node;
    tli_tex_style style; // of its cells
    tli_tex_box box;
    bool counts_lines, counts_cells;
    uint32_t reached; // the last source token of the cells so far
} Grid;

// Marks are emitted in the order of their tokens, so a unit's ends are given tokens that enclose its marks.
static void mark_unit(Grid *grid, tli_tex_mark_kind end, tl_unit unit) {
    if (unit == TL_UNIT_LINE ? grid->counts_lines : grid->counts_cells)
        tli_tex_add_mark(grid->layout, &grid->box,
                         (tli_tex_mark){.kind = end, .origin = grid->reached, .id = unit});
}

static void reach(Grid *grid, uint32_t origin) {
    if (origin > grid->reached) grid->reached = origin;
}

static void measure_content(Grid *grid, tli_tex_row *row, tli_tex_node *content) {
    content->box = tli_tex_lay_nucleus(grid->layout, content, grid->style);
    row->height = tli_max(row->height, content->box.height);
    row->depth = tli_max(row->depth, content->box.depth);
    if (grid->counts_lines || grid->counts_cells)
        for (uint32_t i = content->box.first; i < content->box.end; i++)
            reach(grid, grid->layout->marks.items[i].origin);
}

static void measure_cell(Grid *grid, tli_tex_row *row, tli_tex_cell *cell) {
    bool counts = cell->first->holds == TLI_TEX_CELLS;
    reach(grid, cell->content->origin);
    if (counts) mark_unit(grid, TLI_TEX_MARK_UNIT_BEGIN, TL_UNIT_CELL);
    measure_content(grid, row, cell->content);
    if (counts) mark_unit(grid, TLI_TEX_MARK_UNIT_END, TL_UNIT_CELL);
    cell->next_ending = cell->last->ending_cells;
    cell->last->ending_cells = cell;
}

static void measure_row(Grid *grid, tli_tex_row *row) {
    float strut = grid->table->strut * grid->style.size;
    row->height = 0.7f * strut;
    row->depth = 0.3f * strut;
    // As in LaTeX, \\[2pt] deepens an array's strut, but adds to the gap between lines.
    float extra = row->extra_depth * grid->style.size;
    bool deepens = extra > 0 && grid->table->row_gap == 0;
    if (deepens) row->depth += extra;
    reach(grid, row->origin);
    mark_unit(grid, TLI_TEX_MARK_UNIT_BEGIN, TL_UNIT_LINE);
    mark_unit(grid, TLI_TEX_MARK_UNIT_BEGIN, TL_UNIT_ROW);
    for (tli_tex_cell *cell = row->cells; cell; cell = cell->next) measure_cell(grid, row, cell);
    if (row->tag) measure_content(grid, row, row->tag);
    mark_unit(grid, TLI_TEX_MARK_UNIT_END, TL_UNIT_ROW);
    mark_unit(grid, TLI_TEX_MARK_UNIT_END, TL_UNIT_LINE);
    if (!deepens) row->depth += extra;
}

// Gives each row its baseline below the table's top, and returns the table's height.
static float measure_rows(Grid *grid) {
    float y = 0, size = grid->style.size;
    for (tli_tex_row *row = grid->table->rows; row; row = row->next) {
        if (!row->is_rule) measure_row(grid, row);
        else if (!row->from) row->height = RULE_THICKNESS * size;
        row->y = y - row->height;
        y = row->y - row->depth;
        if (row->next && !row->is_rule) y -= grid->table->row_gap * size;
        if (row->next && row->is_rule && row->next->is_rule && !row->from) y -= DOUBLE_RULE_GAP * size;
    }
    return -y;
}

// A column reaches as far as the cells that end in it need. Returns the table's width.
static float measure_columns(Grid *grid) {
    float size = grid->style.size, x = grid->table->margin * size;
    for (tli_tex_column *column = grid->table->columns; column; column = column->next) {
        column->x = x + column->pad_left * size;
        column->width *= size;
        for (const tli_tex_cell *cell = column->ending_cells; cell; cell = cell->next_ending)
            column->width = tli_max(column->width, cell->first->x + cell->content->box.width - column->x);
        x = column->x + column->width + column->pad_right * size;
    }
    return x + grid->table->margin * size;
}

// How far above the baseline the table's top is.
static float find_top(const Grid *grid, float height, tli_tex_style outer) {
    const tli_tex_row *row = grid->table->rows;
    if (grid->table->position == TLI_TEX_CENTERED) return height / 2 + TLI_TEX_CONSTANT(outer, AXIS_HEIGHT);
    while (grid->table->position == TLI_TEX_BY_LAST_ROW && row->next) row = row->next;
    return -row->y;
}

static void place_row(Grid *grid, const tli_tex_row *row, float top, float width) {
    for (const tli_tex_cell *cell = row->cells; cell; cell = cell->next) {
        tli_tex_box content = cell->content->box;
        float spare = cell->last->x + cell->last->width - cell->first->x - content.width;
        tli_tex_place(grid->layout, &grid->box, content, cell->first->x + cell->align * spare, top + row->y);
    }
    if (!row->tag) return;
    float x = width + TAG_GAP * grid->style.size;
    tli_tex_place(grid->layout, &grid->box, row->tag->box, x, top + row->y);
    grid->box.width = tli_max(grid->box.width, x + row->tag->box.width);
}

static void add_line(Grid *grid, uint32_t origin, bool dashed, tl_vec2 from, tl_vec2 way) {
    tli_tex_add_mark(grid->layout, &grid->box,
                     (tli_tex_mark){.kind = dashed ? TLI_TEX_MARK_DASHES : TLI_TEX_MARK_LINE,
                                    .origin = origin,
                                    .color = grid->node->color,
                                    .at = from,
                                    .size = way,
                                    .thickness = RULE_THICKNESS * grid->style.size});
}

// Draws a column's rule down to `y` below the table's top.
static void extend_rule(Grid *grid, const tli_tex_column *column, float top, float y) {
    if (column->holds < TLI_TEX_SOLID_RULE || y >= column->rule_top) return;
    add_line(grid, column->origin, column->holds == TLI_TEX_DASHED_RULE,
             (tl_vec2){column->x, top + column->rule_top}, (tl_vec2){0, y - column->rule_top});
}

static void break_rules_at_wide_cells(Grid *grid, const tli_tex_row *row, float top) {
    for (const tli_tex_cell *cell = row->cells; cell; cell = cell->next)
        for (tli_tex_column *column = cell->first; column != cell->last; column = column->next) {
            extend_rule(grid, column, top, row->y + row->height);
            column->rule_top = row->y - row->depth;
        }
}

static void add_rules(Grid *grid, float top, float width, float height) {
    float size = grid->style.size, half = RULE_THICKNESS * size / 2;
    for (const tli_tex_row *row = grid->table->rows; row; row = row->next) {
        break_rules_at_wide_cells(grid, row, top);
        if (!row->is_rule) continue;
        float left = row->from ? row->from->x - row->from->pad_left * size : 0;
        float right = row->to ? row->to->x + row->to->width + row->to->pad_right * size : width;
        add_line(grid, row->origin, row->is_dashed, (tl_vec2){left, top + row->y + half},
                 (tl_vec2){right - left, 0});
    }
    for (const tli_tex_column *column = grid->table->columns; column; column = column->next)
        extend_rule(grid, column, top, -height);
}

tli_tex_box tli_tex_lay_table(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_table *table = node->table;
    Grid grid = {.layout = layout,
                 .table = table,
                 .node = node,
                 .style = tli_tex_at_level(style, node->level),
                 .box = tli_tex_begin_box(layout),
                 .counts_lines = table->has_lines && !layout->within_lines && !layout->within_cells,
                 .counts_cells = table->has_cells && !layout->within_cells,
                 .reached = node->origin};
    grid.style.cramped = false;
    layout->within_lines |= grid.counts_lines;
    layout->within_cells |= grid.counts_cells;
    float height = measure_rows(&grid), width = measure_columns(&grid), top = find_top(&grid, height, style);
    layout->within_lines &= !grid.counts_lines;
    layout->within_cells &= !grid.counts_cells;

    grid.box.width = width;
    for (const tli_tex_row *row = table->rows; row; row = row->next) place_row(&grid, row, top, width);
    add_rules(&grid, top, width, height);
    grid.box.height = top;
    grid.box.depth = height - top;
    return grid.box;
}
