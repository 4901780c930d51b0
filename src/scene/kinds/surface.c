// Parametric surfaces: a grid of vertices with the light baked into their colours.
#include <math.h>

#include <talus/memory.h>

#include "scene/kinds/kinds.h"

enum { DEFAULT_CELLS = 48, MAX_CELLS = 1000 };

typedef struct {
    uint32_t columns, rows; // of vertices
    tl_scene_vertex *vertices;
    bool *drawn;
    float lowest, highest;
} Grid;

static void sample(Grid *grid, const tl_surface *surface, const tl_axis axes[3]) {
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        uint32_t column = i % grid->columns, row = i / grid->columns;
        double u = surface->u.from + (surface->u.to - surface->u.from) * column / (grid->columns - 1);
        double v = surface->v.from + (surface->v.to - surface->v.from) * row / (grid->rows - 1);
        tl_vec3 data = surface->function(u, v, surface->user);
        tli_mapped point = tli_map_point(axes, (double[]){data.x, data.y, data.z});
        if (point.beyond) continue;
        grid->drawn[i] = true;
        grid->vertices[i].position = tli_vec3_of(point.at);
        grid->lowest = fminf(grid->lowest, (float)point.at[2]);
        grid->highest = fmaxf(grid->highest, (float)point.at[2]);
    }
}

// The way the surface runs at vertex i, which is number `at` of `count` in a line of this stride.
static tl_vec3 slope(const Grid *grid, uint32_t i, uint32_t stride, uint32_t at, uint32_t count) {
    tl_vec3 a = grid->vertices[at > 0 && grid->drawn[i - stride] ? i - stride : i].position;
    tl_vec3 b = grid->vertices[at + 1 < count && grid->drawn[i + stride] ? i + stride : i].position;
    return tli_sub(b, a);
}

// Both sides are lit alike, since either may face the camera.
static float brightness(const Grid *grid, uint32_t column, uint32_t row) {
    static const tl_vec3 LIGHT = {-0.36f, -0.48f, 0.8f};
    uint32_t i = row * grid->columns + column;
    tl_vec3 u = slope(grid, i, 1, column, grid->columns);
    tl_vec3 v = slope(grid, i, grid->columns, row, grid->rows);
    tl_vec3 normal = tli_cross(u, v);
    float facing = tli_dot(normal, LIGHT) / tli_length(normal);
    return 0.4f + 0.6f * (isfinite(facing) ? fabsf(facing) : LIGHT.z);
}

static void shade(Grid *grid, tl_color low, tl_color high) {
    float height = grid->highest - grid->lowest;
    for (uint32_t row = 0, i = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++, i++) {
            if (!grid->drawn[i]) continue;
            float up = height > 0 ? (grid->vertices[i].position.z - grid->lowest) / height : 0;
            float light = brightness(grid, column, row);
            grid->vertices[i].color =
                (tl_color){light * (low.r + (high.r - low.r) * up), light * (low.g + (high.g - low.g) * up),
                           light * (low.b + (high.b - low.b) * up), low.a + (high.a - low.a) * up};
        }
    }
}

static size_t add_triangle(const Grid *grid, uint32_t *indices, uint32_t a, uint32_t b, uint32_t c) {
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    return grid->drawn[a] && grid->drawn[b] && grid->drawn[c] ? 3 : 0;
}

static void emit_cells(tl_emitter *out, Grid *grid, uint32_t *indices) {
    size_t count = 0;
    for (uint32_t i = 0; i < grid->columns * (grid->rows - 1); i++) {
        if (i % grid->columns == grid->columns - 1) continue;
        count += add_triangle(grid, indices + count, i, i + 1, i + grid->columns);
        count += add_triangle(grid, indices + count, i + 1, i + grid->columns + 1, i + grid->columns);
    }
    if (count == 0) return;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) // unused vertices must not widen the bounds
        if (!grid->drawn[i]) grid->vertices[i] = grid->vertices[indices[0]];
    tl_emit_mesh(out, TL_SLICE_OF(grid->vertices, grid->columns * grid->rows), TL_SLICE_OF(indices, count),
                 (tl_texture){{0}});
}

static void add_wire(tl_path *path, const Grid *grid, uint32_t first, uint32_t stride, uint32_t count) {
    for (uint32_t n = 0, i = first; n < count; n++, i += stride) {
        if (!grid->drawn[i]) continue;
        if (n > 0 && grid->drawn[i - stride]) tli_path_line(path, grid->vertices[i].position);
        else tli_path_move(path, grid->vertices[i].position);
    }
}

static void emit_wires(tl_emitter *out, const Grid *grid, tl_stroke stroke) {
    tl_path path = {0};
    for (uint32_t row = 0; row < grid->rows; row++)
        add_wire(&path, grid, row * grid->columns, 1, grid->columns);
    for (uint32_t column = 0; column < grid->columns; column++)
        add_wire(&path, grid, column, grid->columns, grid->rows);
    tli_emit_stroked(out, &path, stroke);
}

static bool check(tl_emitter *out, const tl_surface *surface, const tl_axis axes[3]) {
    if (!surface->function) tl_emit_fail(out, TL_ERROR_ARGUMENT, "function is NULL");
    else if (surface->u.cells > MAX_CELLS || surface->v.cells > MAX_CELLS)
        tl_emit_fail(out, TL_ERROR_LIMIT, "it has %u by %u cells; the most is %d each way", surface->u.cells,
                     surface->v.cells, MAX_CELLS);
    else
        return tli_check_range(out, "u", surface->u.from, surface->u.to) &&
               tli_check_range(out, "v", surface->v.from, surface->v.to) && tli_check_axes(out, axes);
    return false;
}

TL_DRAWABLE(tl_surface, surface, out) {
    const tl_axis axes[] = {surface->x, surface->y, surface->z};
    if (!check(out, surface, axes)) return;
    Grid grid = {
        .columns = (surface->u.cells ? surface->u.cells : DEFAULT_CELLS) + 1,
        .rows = (surface->v.cells ? surface->v.cells : DEFAULT_CELLS) + 1,
        .lowest = INFINITY,
        .highest = -INFINITY,
    };
    size_t count = (size_t)grid.columns * grid.rows;
    grid.vertices = tl_alloc_zeroed(count, sizeof *grid.vertices);
    grid.drawn = tl_alloc_zeroed(count, sizeof *grid.drawn);
    uint32_t *indices = tl_alloc(count * 6 * sizeof *indices);
    if (grid.vertices && grid.drawn && indices) {
        bool wired = tli_color_is_given(surface->stroke.color) || surface->stroke.width != 0;
        bool graded = tli_color_is_given(surface->top_fill);
        sample(&grid, surface, axes);
        if (graded || tli_color_is_given(surface->fill) || !wired) {
            tl_color low = tli_color_or_white(surface->fill);
            shade(&grid, low, graded ? surface->top_fill : low);
            emit_cells(out, &grid, indices);
        }
        if (wired) emit_wires(out, &grid, surface->stroke);
    } else {
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for its %zu vertices", count);
    }
    tl_free(indices);
    tl_free(grid.drawn);
    tl_free(grid.vertices);
}
