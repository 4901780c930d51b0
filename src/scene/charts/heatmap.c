// The kind for a grid of numbers. It is a mesh, whose vertices carry the colours.
#include <talus/charts.h>

#include "scene/kinds/kinds.h"

enum { MOST_CELLS = 1 << 20, SMOOTH_LINES = 32 };

static const float DEFAULT_HEIGHT = 4;

// The lines of vertices along one side. Each cell has two of its own or, if they are smooth, shares enough
// for the triangles between them not to show.
typedef struct {
    uint32_t cells, lines;
    bool is_smooth;
} Side;

static Side side_of(size_t cells, bool is_smooth) {
    size_t per_half_cell = SMOOTH_LINES / cells + 1;
    return (Side){(uint32_t)cells, (uint32_t)(is_smooth ? 2 * per_half_cell * cells + 1 : 2 * cells),
                  is_smooth};
}

// From 0 to 1.
static float place_of(Side side, uint32_t line) {
    uint32_t edge = (line + 1) / 2;
    return side.is_smooth ? (float)line / (float)(side.lines - 1) : (float)edge / (float)side.cells;
}

// With a fraction, where it lies between two centres.
static float cell_of(Side side, uint32_t line) {
    return side.is_smooth
               ? tli_clamp(place_of(side, line) * (float)side.cells - 0.5f, 0, (float)side.cells - 1)
               : floorf((float)line / 2);
}

static bool starts_quad(Side side, uint32_t line) {
    return line + 1 < side.lines && (side.is_smooth || line % 2 == 0);
}

static double value_in_row(const tl_heatmap *map, size_t row, float column) {
    double left = tli_number_at(map->values, row * map->columns + (size_t)column);
    return left +
           (tli_number_at(map->values, row * map->columns + (size_t)ceilf(column)) - left) * fmodf(column, 1);
}

static double value_at(const tl_heatmap *map, float row, float column) {
    double upper = value_in_row(map, (size_t)row, column);
    return upper + (value_in_row(map, (size_t)ceilf(row), column) - upper) * fmodf(row, 1);
}

static void find_range(const tl_heatmap *map, double range[2]) {
    bool is_given = map->from != 0 || map->to != 0;
    range[0] = is_given ? map->from : INFINITY;
    range[1] = is_given ? map->to : -INFINITY;
    for (size_t i = 0; !is_given && i < map->values.count; i++) {
        range[0] = fmin(range[0], tli_number_at(map->values, i));
        range[1] = fmax(range[1], tli_number_at(map->values, i));
    }
}

static tl_color color_of(const tl_heatmap *map, const double range[2], double value) {
    return tli_mix_colors(tli_color_or(map->low, TL_BLACK), tli_color_or_white(map->high),
                          tli_clamp((float)((value - range[0]) / (range[1] - range[0])), 0, 1));
}

static void emit_cells(tl_emitter *out, const tl_heatmap *map, tl_vec2 size) {
    Side x = side_of(map->columns, map->smooth), y = side_of(map->values.count / map->columns, map->smooth);
    double range[2];
    find_range(map, range);
    TLI_ARRAY(tl_scene_vertex) vertices = {0};
    TLI_ARRAY(uint32_t) indices = {0};
    bool has_memory = true;
    for (uint32_t row = 0, i = 0; has_memory && row < y.lines; row++) {
        for (uint32_t column = 0; has_memory && column < x.lines; column++, i++) {
            tl_scene_vertex vertex = {
                TL_XY((place_of(x, column) - 0.5f) * size.x, (0.5f - place_of(y, row)) * size.y),
                .color = color_of(map, range, value_at(map, cell_of(y, row), cell_of(x, column)))};
            has_memory = tli_array_push(&vertices, vertex);
            if (!starts_quad(x, column) || !starts_quad(y, row)) continue;
            const uint32_t corners[] = {i, i + 1, i + x.lines, i + x.lines, i + 1, i + x.lines + 1};
            for (int k = 0; has_memory && k < 6; k++) has_memory = tli_array_push(&indices, corners[k]);
        }
    }
    if (tli_require_memory(out, has_memory))
        tl_emit_mesh(out, TL_SLICE_OF(vertices.items, vertices.count),
                     TL_SLICE_OF(indices.items, indices.count), (tl_texture){0});
    tli_array_free(&vertices);
    tli_array_free(&indices);
}

static void keep_heatmap(tl_keeper *keeper, void *state) {
    tl_heatmap *map = state;
    map->values = tl_keep_slice(keeper, map->values);
}

TL_DRAWABLE_WITH(tl_heatmap, map, out, .keep = keep_heatmap, .parallel = true,
                 TL_FIELDS(tl_heatmap, opaque(values), columns, zero_is(width, TL_DEPENDS),
                           zero_is(height, TL_DEPENDS), from, to, zero_is(low, 0, 0, 0, 1),
                           zero_is(high, 1, 1, 1, 1), smooth)) {
    if (!tli_check_numbers(out, "values", map->values, MOST_CELLS) || !map->values.count ||
        !tli_check_rows(out, "values", map->values.count, map->columns) ||
        !tli_check_range(out, "it", map->from, map->to) || !tli_check_length(out, "width", map->width) ||
        !tli_check_length(out, "height", map->height))
        return;
    float aspect = (float)map->columns * (float)map->columns / (float)map->values.count;
    float height = tli_or(map->height, tli_or(map->width / aspect, DEFAULT_HEIGHT));
    emit_cells(out, map, (tl_vec2){tli_or(map->width, height * aspect), height});
}
