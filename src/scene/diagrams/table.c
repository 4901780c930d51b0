// The kind for tables.
#include <talus/diagrams.h>

#include "scene/labels/label.h"

enum { MOST_CELLS = 100000 };

static const float DEFAULT_WIDTH = 0.02f;

typedef struct {
    float width, baseline; // as it is when centred
} Cell;

typedef struct {
    float above, below; // its baseline
} Row;

typedef struct {
    const tl_table *state;
    tli_lettering lettering;
    float padding;
    TLI_ARRAY(Cell) cells;
    TLI_ARRAY(float) columns; // their widths, with the padding
    TLI_ARRAY(Row) rows;
    tl_vec2 size;
} Table;

static bool measure(tl_emitter *out, Table *table) {
    const char *const *texts = table->state->cells.data;
    size_t count = table->state->cells.count, columns = table->state->columns;
    if (!tli_require_memory(out, tli_array_extend(&table->cells, count) &&
                                     tli_array_extend(&table->columns, columns) &&
                                     tli_array_extend(&table->rows, count / columns)))
        return false;
    float em = table->lettering.size;
    for (size_t i = 0; i < count; i++) {
        tl_metrics metrics = tli_measure_label(out, &table->lettering, texts[i]);
        Cell *cell = &table->cells.items[i];
        Row *row = &table->rows.items[i / columns];
        *cell = (Cell){metrics.box.max.x - metrics.box.min.x, metrics.baseline};
        table->columns.items[i % columns] =
            tli_max(table->columns.items[i % columns], cell->width + 2 * table->padding);
        row->above = tli_max(row->above,
                             tli_max(metrics.box.max.y - metrics.baseline, 0.9f * em) + table->padding / 2);
        row->below = tli_max(row->below,
                             tli_max(metrics.baseline - metrics.box.min.y, 0.25f * em) + table->padding / 2);
    }
    TLI_EACH(const float, width, &table->columns) table->size.x += *width;
    TLI_EACH(const Row, row, &table->rows) table->size.y += row->above + row->below;
    return !tli_emitter_failed(out);
}

static void emit_lines(tl_emitter *out, const Table *table) {
    bool is_grid = !table->state->header;
    float right = table->size.x / 2, top = table->size.y / 2, x = -right, y = top;
    tl_path path = {0};
    for (size_t i = 0; i + 1 < table->rows.count && (is_grid || i == 0); i++) {
        y -= table->rows.items[i].above + table->rows.items[i].below;
        tl_path_move_to(&path, (tl_vec2){-right, y});
        tl_path_line_to(&path, (tl_vec2){right, y});
    }
    for (size_t i = 0; i + 1 < table->columns.count && is_grid; i++) {
        x += table->columns.items[i];
        tl_path_move_to(&path, (tl_vec2){x, top});
        tl_path_line_to(&path, (tl_vec2){x, -top});
    }
    tl_stroke stroke = table->state->stroke;
    stroke.width = tli_or(stroke.width, DEFAULT_WIDTH);
    tl_emit_begin_part(out, "lines");
    tli_emit_stroked(out, &path, stroke);
    tl_emit_end_part(out);
}

static void emit_cells(tl_emitter *out, const Table *table) {
    const char *const *texts = table->state->cells.data;
    float lean = table->state->align == TL_ALIGN_LEFT    ? -1.0f
                 : table->state->align == TL_ALIGN_RIGHT ? 1.0f
                                                         : 0.0f;
    double top = table->size.y / 2;
    size_t i = 0;
    TLI_EACH(const Row, row, &table->rows) {
        float left = -table->size.x / 2;
        tl_emit_begin_unit(out, TL_UNIT_ROW);
        TLI_EACH(const float, width, &table->columns) {
            Cell cell = table->cells.items[i];
            float x = left + *width / 2 + lean * ((*width - cell.width) / 2 - table->padding);
            tl_emit_begin_unit(out, TL_UNIT_CELL);
            tli_emit_label(out, &table->lettering, texts[i++], TL_XY(x, top - row->above - cell.baseline),
                           (tl_vec2){0, 0});
            left += *width;
        }
        tl_emit_end_unit(out, TL_UNIT_CELL);
        top -= row->above + row->below;
    }
}

static void keep_table(tl_keeper *keeper, void *state) {
    tl_table *table = state;
    table->cells = tli_keep_labelled(keeper, table->cells, sizeof(const char *), 0);
}

TLI_FILL_STROKED(tl_table)
TL_DRAWABLE_WITH(tl_table, state, out, .keep = keep_table, .parallel = true, .resolve_colors = fill_tl_table,
                 TL_FIELDS(tl_table, opaque(cells), columns, header, typed(tl_align, align),
                           zero_is(padding, TL_DEPENDS), zero_is(color, 1, 1, 1, 1), typed(tl_stroke, stroke),
                           opaque(notation), zero_is(label_size, TLI_DEFAULT_LABEL_SIZE))) {
    if (!TLI_CHECK_ITEMS(out, state, cells, const char *, MOST_CELLS) || !state->cells.count ||
        !tli_check_rows(out, "cells", state->cells.count, state->columns) ||
        !tli_check_length(out, "padding", state->padding) ||
        !tli_check_length(out, "label_size", state->label_size))
        return;
    float em = tli_or(state->label_size, TLI_DEFAULT_LABEL_SIZE);
    Table table = {
        state, {state->notation, em, .color = state->color}, .padding = tli_or(state->padding, em / 2)};
    if (measure(out, &table)) {
        tl_vec3 half = TL_XY(table.size.x / 2, table.size.y / 2);
        tl_emitter_set_box(out, (tl_bounds){tli_times(half, -1), half}, half.y - table.rows.items[0].above);
        emit_lines(out, &table);
        emit_cells(out, &table);
    }
    tli_array_free(&table.cells);
    tli_array_free(&table.columns);
    tli_array_free(&table.rows);
}
