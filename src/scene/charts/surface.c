// Parametric surfaces: a grid of vertices, with normals or with a light baked into their colours.
#include <math.h>

#include <talus/memory.h>

#include "base/array.h"
#include "scene/charts/mapping.h"

enum { DEFAULT_CELLS = 48, MAX_CELLS = 1000, HALVINGS = 16 };

typedef struct {
    const tl_surface *surface;
    tli_mapping mapping;
    uint32_t columns, rows; // of vertices
    // The grid's; the grid's again, in the checker's colour, if there is one; and those on the rims of holes.
    TLI_ARRAY(tl_scene_vertex) vertices;
    TLI_ARRAY(tl_vec3) normals; // one for each vertex, if it is lit
    TLI_ARRAY(uint32_t) indices;
    bool *drawn;
    float lowest, highest;
} Grid;

// The point that lies `share` of the way from one vertex to another.
static tli_mapped probe(const Grid *grid, uint32_t from, uint32_t to, double share) {
    const tl_surface *surface = grid->surface;
    uint32_t from_row = from / grid->columns, to_row = to / grid->columns;
    double column = (1 - share) * (from % grid->columns) + share * (to % grid->columns);
    double row = (1 - share) * from_row + share * to_row;
    double u = surface->u.from + (surface->u.to - surface->u.from) * column / (grid->columns - 1);
    double v = surface->v.from + (surface->v.to - surface->v.from) * row / (grid->rows - 1);
    tl_vec3 data = surface->function(u, v, surface->user);
    return tli_map_point(&grid->mapping, (double[]){data.x, data.y, data.z});
}

static bool sample(Grid *grid) {
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        tli_mapped point = probe(grid, i, i, 0);
        grid->drawn[i] = !point.beyond;
        if (!tli_array_push(&grid->vertices, (tl_scene_vertex){0})) return false;
        if (point.beyond) continue;
        grid->vertices.items[i].position = tli_vec3_of(point.at);
        grid->lowest = fminf(grid->lowest, (float)point.at[2]);
        grid->highest = fmaxf(grid->highest, (float)point.at[2]);
    }
    return true;
}

// Where the surface ends between two vertices, of which one is drawn.
static tl_vec3 find_rim(const Grid *grid, uint32_t a, uint32_t b) {
    uint32_t inside = grid->drawn[a] ? a : b, outside = grid->drawn[a] ? b : a;
    tl_vec3 rim = grid->vertices.items[inside].position;
    double share = 0;
    for (int i = 1; i <= HALVINGS; i++) {
        tli_mapped point = probe(grid, inside, outside, share + ldexp(1, -i));
        if (point.beyond) continue;
        share += ldexp(1, -i);
        rim = tli_vec3_of(point.at);
    }
    return rim;
}

// The way the surface runs at vertex i, which is number `at` of `count` in a line of this stride.
static tl_vec3 slope(const Grid *grid, uint32_t i, uint32_t stride, uint32_t at, uint32_t count) {
    tl_vec3 a = grid->vertices.items[at > 0 && grid->drawn[i - stride] ? i - stride : i].position;
    tl_vec3 b = grid->vertices.items[at + 1 < count && grid->drawn[i + stride] ? i + stride : i].position;
    return tli_sub(b, a);
}

// Both sides are lit alike, since either may face the camera.
static float brightness(const Grid *grid, uint32_t i) {
    static const tl_vec3 LIGHT = {-0.36f, -0.48f, 0.8f};
    uint32_t column = i % grid->columns, row = i / grid->columns;
    tl_vec3 u = slope(grid, i, 1, column, grid->columns);
    tl_vec3 v = slope(grid, i, grid->columns, row, grid->rows);
    tl_vec3 normal = tli_cross(u, v);
    float facing = tli_dot(normal, LIGHT) / tli_length(normal);
    return 0.4f + 0.6f * (isfinite(facing) ? fabsf(facing) : LIGHT.z);
}

// At a border `slope` is that of half a cell further in, which would crease a closed surface at its seam.
static tl_vec3 true_slope(const Grid *grid, uint32_t i, uint32_t stride, uint32_t at, uint32_t count) {
    tl_vec3 rough = slope(grid, i, stride, at, count);
    if (count < 3 || (at > 0 && at + 1 < count)) return rough;
    uint32_t next = at == 0 ? i + stride : i - stride, after = 2 * next - i;
    if (!grid->drawn[next] || !grid->drawn[after]) return rough;
    return tli_sub(tli_times(rough, 4), slope(grid, next, stride, 1, 3));
}

static tl_vec3 normal_at(const Grid *grid, uint32_t i) {
    const uint32_t strides[] = {1, grid->columns}, counts[] = {grid->columns, grid->rows};
    const uint32_t at[] = {i % grid->columns, i / grid->columns};
    tl_vec3 slopes[2];
    for (int way = 0; way < 2; way++) slopes[way] = true_slope(grid, i, strides[way], at[way], counts[way]);
    // At a pole one parameter goes nowhere, and the next line of vertices tells which way it would.
    int still = tli_length(slopes[0]) < tli_length(slopes[1]) ? 0 : 1, other = 1 - still;
    uint32_t next = at[other] == 0 ? i + strides[other] : i - strides[other];
    if (tli_length(slopes[still]) < 1e-4f * tli_length(slopes[other]) && grid->drawn[next])
        slopes[still] = true_slope(grid, next, strides[still], at[still], counts[still]);
    tl_vec3 normal = tli_cross(tli_unit(slopes[0]), tli_unit(slopes[1]));
    return tli_length(normal) > 0 ? normal : (tl_vec3){0, 0, 1};
}

// The colour at a height, in the light that vertex i gets.
static tl_color shade(const Grid *grid, float z, uint32_t i, bool is_checked) {
    tl_color low = tli_color_or_white(grid->surface->fill), high = grid->surface->top_fill;
    if (!tli_color_is_given(high)) high = low;
    if (is_checked) low = high = grid->surface->checker;
    float up = tli_clamp((z - grid->lowest) / (grid->highest - grid->lowest), 0, 1);
    float light = grid->surface->lit ? 1 : brightness(grid, i);
    return (tl_color){light * (low.r + (high.r - low.r) * up), light * (low.g + (high.g - low.g) * up),
                      light * (low.b + (high.b - low.b) * up), low.a + (high.a - low.a) * up};
}

// Adds a vertex that is shaded as the grid's vertex i is.
static bool add_vertex(Grid *grid, tl_vec3 position, uint32_t i, bool is_checked) {
    tl_scene_vertex vertex = {.position = position, .color = shade(grid, position.z, i, is_checked)};
    return tli_array_push(&grid->vertices, vertex) &&
           (!grid->surface->lit || tli_array_push(&grid->normals, normal_at(grid, i)));
}

// Adds what is drawn of a triangle, which has three or four corners, or none.
static bool add_triangle(Grid *grid, const uint32_t triangle[3], bool is_checked) {
    uint32_t corners[4], count = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t a = triangle[i], b = triangle[(i + 1) % 3];
        if (grid->drawn[a]) corners[count++] = is_checked ? a + grid->columns * grid->rows : a;
        if (grid->drawn[a] == grid->drawn[b]) continue;
        corners[count++] = (uint32_t)grid->vertices.count;
        if (!add_vertex(grid, find_rim(grid, a, b), grid->drawn[a] ? a : b, is_checked)) return false;
    }
    for (uint32_t i = 2; i < count; i++)
        if (!tli_array_push(&grid->indices, corners[0]) || !tli_array_push(&grid->indices, corners[i - 1]) ||
            !tli_array_push(&grid->indices, corners[i]))
            return false;
    return true;
}

static bool shade_grid(Grid *grid, bool is_checkered) {
    uint32_t count = grid->columns * grid->rows;
    for (uint32_t i = 0; i < count; i++) {
        tl_scene_vertex *vertex = &grid->vertices.items[i];
        if (grid->drawn[i]) vertex->color = shade(grid, vertex->position.z, i, false);
        if (grid->surface->lit && !tli_array_push(&grid->normals, normal_at(grid, i))) return false;
    }
    for (uint32_t i = 0; is_checkered && i < count; i++)
        if (!add_vertex(grid, grid->vertices.items[i].position, i, true)) return false;
    return true;
}

// False without memory.
static bool emit_cells(tl_emitter *out, Grid *grid) {
    uint32_t columns = grid->columns;
    bool is_checkered = tli_color_is_given(grid->surface->checker);
    if (!shade_grid(grid, is_checkered)) return false;
    for (uint32_t i = 0; i < columns * (grid->rows - 1); i++) {
        if (i % columns == columns - 1) continue;
        bool is_checked = is_checkered && (i % columns + i / columns) % 2 != 0;
        if (!add_triangle(grid, (uint32_t[]){i, i + 1, i + columns}, is_checked) ||
            !add_triangle(grid, (uint32_t[]){i + 1, i + columns + 1, i + columns}, is_checked))
            return false;
    }
    tl_triangles_desc look = {.lit = grid->surface->lit,
                              .normals = TL_SLICE_OF(grid->normals.items, grid->normals.count)};
    if (grid->indices.count > 0)
        tl_emit_mesh_with(out, TL_SLICE_OF(grid->vertices.items, grid->vertices.count),
                          TL_SLICE_OF(grid->indices.items, grid->indices.count), &look);
    return true;
}

static void add_wire(tl_path *path, const Grid *grid, uint32_t first, uint32_t stride, uint32_t count) {
    if (grid->drawn[first]) tl_path_move_to_3d(path, grid->vertices.items[first].position);
    for (uint32_t n = 1, i = first + stride; n < count; n++, i += stride) {
        if (grid->drawn[i] != grid->drawn[i - stride])
            (grid->drawn[i] ? tl_path_move_to_3d : tl_path_line_to_3d)(path, find_rim(grid, i - stride, i));
        if (grid->drawn[i]) tl_path_line_to_3d(path, grid->vertices.items[i].position);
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

static bool check(tl_emitter *out, const tl_surface *surface, tli_mapping *mapping) {
    if (!surface->function) tl_emit_fail(out, TL_ERROR_ARGUMENT, "function is NULL");
    else if (surface->u.cells > MAX_CELLS || surface->v.cells > MAX_CELLS)
        tl_emit_fail(out, TL_ERROR_LIMIT, "it has %u by %u cells; the most is %d each way", surface->u.cells,
                     surface->v.cells, MAX_CELLS);
    else
        return tli_check_range(out, "u", surface->u.from, surface->u.to) &&
               tli_check_range(out, "v", surface->v.from, surface->v.to) &&
               tli_read_mapping(out, surface->axes, mapping);
    return false;
}

// False without memory.
static bool emit_grid(tl_emitter *out, Grid *grid) {
    const tl_surface *surface = grid->surface;
    grid->drawn = tl_alloc_zeroed((size_t)grid->columns * grid->rows, sizeof *grid->drawn);
    if (!grid->drawn || !sample(grid)) return false;
    bool wired = tli_color_is_given(surface->stroke.color) || surface->stroke.width != 0;
    bool filled = tli_color_is_given(surface->fill) || tli_color_is_given(surface->top_fill) ||
                  tli_color_is_given(surface->checker) || !wired;
    if (filled && !emit_cells(out, grid)) return false;
    if (wired) emit_wires(out, grid, surface->stroke);
    return true;
}

static void fill_surface(void *state) {
    tl_surface *surface = state;
    if (tli_color_is_given(surface->top_fill)) surface->fill = tli_color_or_white(surface->fill);
    tli_fill_checkered(&surface->fill, &surface->checker, &surface->stroke);
    if (!tli_color_is_given(surface->top_fill)) surface->top_fill = surface->fill;
}

TLI_ATTACH_TO_AXES(tl_surface)
TL_DRAWABLE_WITH(tl_surface, surface, out, .resolve_colors = fill_surface, .attach = attach_tl_surface,
                 TL_FIELDS(tl_surface, opaque(function), opaque(user), u.from, u.to,
                           zero_is(u.cells, DEFAULT_CELLS), v.from, v.to, zero_is(v.cells, DEFAULT_CELLS),
                           typed(tl_axis, x), typed(tl_axis, y), typed(tl_axis, z), fill, top_fill,
                           typed(tl_stroke, stroke), lit, checker, opaque(axes))) {
    Grid grid = {
        .surface = surface,
        .mapping.axes = {surface->x, surface->y, surface->z},
        .columns = (surface->u.cells ? surface->u.cells : DEFAULT_CELLS) + 1,
        .rows = (surface->v.cells ? surface->v.cells : DEFAULT_CELLS) + 1,
        .lowest = INFINITY,
        .highest = -INFINITY,
    };
    if (check(out, surface, &grid.mapping) && !emit_grid(out, &grid))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for its %u vertices",
                     grid.columns * grid.rows);
    tli_array_free(&grid.indices);
    tli_array_free(&grid.normals);
    tli_array_free(&grid.vertices);
    tl_free(grid.drawn);
}
