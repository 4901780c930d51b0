// Spheres, boxes, cylinders and cones. Each is a few sheets of cells, from the lowest up, so that one which
// stands upright also looks right from above without depth.
#include <talus/solids.h>

#include "scene/kinds/kinds.h"

enum { ROUND_CELLS = 16, BOX_CELLS = 4, MAX_CELLS = 256, SIDES = 64 }; // of a circle, at least

typedef struct {
    tl_color fill, checker;
    tl_stroke stroke;
} Paint;

typedef struct {
    tl_vec3 position, normal;
} Point;

// One way across a sheet. A cell takes several steps where the sheet is curved.
typedef struct {
    uint32_t cells, steps;
} Division;

// Seen from outside, columns go to the right and rows up. Where sheets meet, their points are equal to the
// last bit, or the renderer would smooth a border there.
typedef struct Sheet {
    Point (*point)(const struct Sheet *sheet, uint32_t column, uint32_t row);
    Division columns, rows;
    bool starts_checked;
    tl_vec2 from, to;          // of a round one: its radius and z at the first row and at the last
    tl_vec3 center, right, up; // of a flat one, with half its sides
} Sheet;

static uint32_t steps_in(Division division) { return division.cells * division.steps; }
static float or_default(float length, float otherwise) { return length != 0 ? length : otherwise; }

// ---- The mesh ----

typedef struct {
    TLI_ARRAY(tl_scene_vertex) vertices;
    TLI_ARRAY(tl_vec3) normals;
    TLI_ARRAY(uint32_t) indices;
} Mesh;

// At a pole or a tip, half of each square has no area.
static bool add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const tl_scene_vertex *at = mesh->vertices.items;
    return tli_equal(at[a].position, at[b].position) ||
           (tli_array_push(&mesh->indices, a) && tli_array_push(&mesh->indices, b) &&
            tli_array_push(&mesh->indices, c));
}

static bool add_cell(Mesh *mesh, const Sheet *sheet, uint32_t column, uint32_t row, tl_color color) {
    uint32_t across = sheet->columns.steps, up = sheet->rows.steps;
    for (uint32_t y = 0; y <= up; y++) {
        for (uint32_t x = 0; x <= across; x++) {
            Point point = sheet->point(sheet, column * across + x, row * up + y);
            uint32_t here = (uint32_t)mesh->vertices.count, below = here - across - 1;
            if (!tli_array_push(&mesh->vertices,
                                (tl_scene_vertex){.position = point.position, .color = color}) ||
                !tli_array_push(&mesh->normals, point.normal))
                return false;
            if (x > 0 && y > 0 &&
                !(add_triangle(mesh, below - 1, below, here) &&
                  add_triangle(mesh, here, here - 1, below - 1)))
                return false;
        }
    }
    return true;
}

static bool add_sheet(Mesh *mesh, const Sheet *sheet, const Paint *paint) {
    for (uint32_t row = 0; row < sheet->rows.cells; row++) {
        for (uint32_t column = 0; column < sheet->columns.cells; column++) {
            bool is_checked =
                tli_color_is_given(paint->checker) && (row + column) % 2 != sheet->starts_checked;
            if (!add_cell(mesh, sheet, column, row, is_checked ? paint->checker : paint->fill)) return false;
        }
    }
    return true;
}

static bool is_wired(const Paint *paint) {
    return tli_color_is_given(paint->stroke.color) || paint->stroke.width != 0;
}

static void emit_sheets(tl_emitter *out, const Sheet *sheets, size_t count, const Paint *paint) {
    if (is_wired(paint) && !tli_color_is_given(paint->fill) && !tli_color_is_given(paint->checker)) return;
    Mesh mesh = {0};
    bool has_memory = true;
    for (size_t i = 0; i < count && has_memory; i++) has_memory = add_sheet(&mesh, &sheets[i], paint);
    if (!has_memory) tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for its triangles");
    else if (mesh.indices.count > 0)
        tl_emit_mesh_with(out, TL_SLICE_OF(mesh.vertices.items, mesh.vertices.count),
                          TL_SLICE_OF(mesh.indices.items, mesh.indices.count),
                          &(tl_triangles_desc){
                              .lit = true, .normals = TL_SLICE_OF(mesh.normals.items, mesh.normals.count)});
    tli_array_free(&mesh.vertices);
    tli_array_free(&mesh.normals);
    tli_array_free(&mesh.indices);
}

// A ring that is seen from the side turns right back, where a miter would make a spike.
static void emit_wires(tl_emitter *out, tl_path *wires, tl_stroke stroke) {
    if (stroke.miter_limit == 0) stroke.miter_limit = 1.5f;
    tli_emit_stroked(out, wires, stroke);
}

static bool check_cells(tl_emitter *out, uint32_t cells, uint32_t least) {
    if (cells >= least && cells <= MAX_CELLS) return true;
    tl_emit_fail(out, cells < least ? TL_ERROR_ARGUMENT : TL_ERROR_LIMIT, "cells is %u; give %u to %d", cells,
                 least, MAX_CELLS);
    return false;
}

#define PAINT_OF(solid) (&(Paint){(solid)->fill, (solid)->checker, (solid)->stroke})

// Defines fill_T.
#define FILL_SOLID(T)                                                                           \
    static void fill_##T(void *state) {                                                         \
        tli_fill_checkered(&((T *)state)->fill, &((T *)state)->checker, &((T *)state)->stroke); \
    }

// ---- Round solids ----

// `place` and `normal` hold a distance from the axis and a z.
static Point turned(const Sheet *sheet, uint32_t column, tl_vec2 place, tl_vec2 normal) {
    uint32_t sides = steps_in(sheet->columns);
    float angle = (float)TLI_TURN * (float)(column % sides) / (float)sides, x = cosf(angle), y = sinf(angle);
    return (Point){{place.x * x, place.x * y, place.y}, {normal.x * x, normal.x * y, normal.y}};
}

static Point on_band(const Sheet *sheet, uint32_t column, uint32_t row) {
    tl_vec2 from = sheet->from, to = sheet->to;
    float share = (float)row / (float)steps_in(sheet->rows);
    tl_vec2 place = {from.x * (1 - share) + to.x * share, from.y * (1 - share) + to.y * share};
    return turned(sheet, column, place, (tl_vec2){to.y - from.y, from.x - to.x});
}

static Point on_globe(const Sheet *sheet, uint32_t column, uint32_t row) {
    uint32_t rows = steps_in(sheet->rows);
    float angle = (float)TLI_TURN / 2 * (float)row / (float)rows, radius = sheet->to.y;
    tl_vec2 normal = {row < rows ? sinf(angle) : 0, -cosf(angle)};
    return turned(sheet, column, (tl_vec2){radius * normal.x, radius * normal.y}, normal);
}

static Division divide(uint32_t cells, uint32_t least_steps) {
    return (Division){cells, (least_steps + cells - 1) / cells};
}

// Its cells are about as long as they are wide at `radius`. Slopes take more steps, for the light near a tip.
static Sheet band(uint32_t cells, float radius, tl_vec2 from, tl_vec2 to) {
    float rows = hypotf(to.x - from.x, to.y - from.y) / radius * (float)cells / (float)TLI_TURN;
    bool slopes = from.x != to.x && from.y != to.y;
    return (Sheet){on_band, divide(cells, SIDES),
                   divide((uint32_t)tli_clamp(roundf(rows), 1, MAX_CELLS), slopes ? 8 : 1), .from = from,
                   .to = to};
}

static void add_ring(tl_path *path, const Sheet *sheet, uint32_t row) {
    for (uint32_t column = 0; column < steps_in(sheet->columns); column++)
        (column ? tl_path_line_to_3d : tl_path_move_to_3d)(path, sheet->point(sheet, column, row).position);
    tl_path_close(path);
}

static void add_meridian(tl_path *path, const Sheet *sheet, uint32_t column) {
    uint32_t rows = steps_in(sheet->rows), stride = sheet->point == on_band ? rows : 1;
    for (uint32_t row = 0; row <= rows; row += stride)
        (row ? tl_path_line_to_3d : tl_path_move_to_3d)(path, sheet->point(sheet, column, row).position);
}

// The sheets run from the axis at the bottom to the axis at the top.
static void emit_round(tl_emitter *out, Sheet *sheets, size_t count, const Paint *paint) {
    for (size_t i = 1; i < count; i++)
        sheets[i].starts_checked = sheets[i - 1].rows.cells % 2 != sheets[i - 1].starts_checked;
    emit_sheets(out, sheets, count, paint);
    if (!is_wired(paint)) return;
    tl_path wires = {0};
    for (const Sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        for (uint32_t row = sheet == sheets ? 1 : 0; row < sheet->rows.cells; row++)
            add_ring(&wires, sheet, row * sheet->rows.steps);
        for (uint32_t column = 0; column < sheet->columns.cells; column++)
            add_meridian(&wires, sheet, column * sheet->columns.steps);
    }
    emit_wires(out, &wires, paint->stroke);
}

FILL_SOLID(tl_sphere)
TL_DRAWABLE_WITH(tl_sphere, sphere, out, .parallel = true, .resolve_colors = fill_tl_sphere,
                 TL_FIELDS(tl_sphere, zero_is(radius, 1), fill, checker, typed(tl_stroke, stroke),
                           zero_is(cells, ROUND_CELLS))) {
    float radius = or_default(sphere->radius, 1);
    uint32_t cells = sphere->cells ? sphere->cells : ROUND_CELLS;
    if (!tli_check_length(out, "radius", radius) || !check_cells(out, cells, 2)) return;
    Sheet globe = {on_globe, divide(cells, SIDES), divide(cells / 2, SIDES / 2), .from = {0, -radius},
                   .to = {0, radius}};
    emit_round(out, &globe, 1, PAINT_OF(sphere));
}

FILL_SOLID(tl_cylinder)
TL_DRAWABLE_WITH(tl_cylinder, cylinder, out, .parallel = true, .resolve_colors = fill_tl_cylinder,
                 TL_FIELDS(tl_cylinder, zero_is(radius, 1), zero_is(height, 2), fill, checker,
                           typed(tl_stroke, stroke), zero_is(cells, ROUND_CELLS))) {
    float radius = or_default(cylinder->radius, 1), height = or_default(cylinder->height, 2);
    uint32_t cells = cylinder->cells ? cylinder->cells : ROUND_CELLS;
    if (!tli_check_length(out, "radius", radius) || !tli_check_length(out, "height", height) ||
        !check_cells(out, cells, 2))
        return;
    const tl_vec2 bottom = {radius, -height / 2}, top = {radius, height / 2};
    Sheet sheets[] = {band(cells, radius, (tl_vec2){0, bottom.y}, bottom), band(cells, radius, bottom, top),
                      band(cells, radius, top, (tl_vec2){0, top.y})};
    emit_round(out, sheets, TLI_COUNT(sheets), PAINT_OF(cylinder));
}

FILL_SOLID(tl_cone)
TL_DRAWABLE_WITH(tl_cone, cone, out, .parallel = true, .resolve_colors = fill_tl_cone,
                 TL_FIELDS(tl_cone, zero_is(radius, 1), zero_is(height, 2), fill, checker,
                           typed(tl_stroke, stroke), zero_is(cells, ROUND_CELLS))) {
    float radius = or_default(cone->radius, 1), height = or_default(cone->height, 2);
    uint32_t cells = cone->cells ? cone->cells : ROUND_CELLS;
    if (!tli_check_length(out, "radius", radius) || !tli_check_length(out, "height", height) ||
        !check_cells(out, cells, 2))
        return;
    const tl_vec2 rim = {radius, -height / 2};
    Sheet sheets[] = {band(cells, radius, (tl_vec2){0, rim.y}, rim),
                      band(cells, radius, rim, (tl_vec2){0, height / 2})};
    emit_round(out, sheets, TLI_COUNT(sheets), PAINT_OF(cone));
}

// ---- The box ----

// From -1 to 1, and the same but for its sign from either end.
static float along(Division division, uint32_t step) {
    return (2 * (float)step - (float)steps_in(division)) / (float)steps_in(division);
}

static Point on_face(const Sheet *sheet, uint32_t column, uint32_t row) {
    tl_vec3 aside = tli_add(tli_times(sheet->right, along(sheet->columns, column)),
                            tli_times(sheet->up, along(sheet->rows, row)));
    return (Point){tli_add(sheet->center, aside), tli_unit(sheet->center)};
}

static void emit_edges(tl_emitter *out, const tl_vec3 axes[3], tl_stroke stroke) {
    tl_path wires = {0};
    for (int i = 0; i < 12; i++) {
        tl_vec3 middle = tli_add(tli_times(axes[(i / 4 + 1) % 3], i & 1 ? 1.0f : -1.0f),
                                 tli_times(axes[(i / 4 + 2) % 3], i & 2 ? 1.0f : -1.0f));
        tl_path_move_to_3d(&wires, tli_sub(middle, axes[i / 4]));
        tl_path_line_to_3d(&wires, tli_add(middle, axes[i / 4]));
    }
    emit_wires(out, &wires, stroke);
}

FILL_SOLID(tl_box)
TL_DRAWABLE_WITH(tl_box, box, out, .parallel = true, .resolve_colors = fill_tl_box,
                 TL_FIELDS(tl_box, zero_is(size.x, 2), zero_is(size.y, 2), zero_is(size.z, 2), fill, checker,
                           typed(tl_stroke, stroke), zero_is(cells, BOX_CELLS))) {
    uint32_t cells = box->cells ? box->cells : BOX_CELLS;
    if (!tli_check_length(out, "size.x", box->size.x) || !tli_check_length(out, "size.y", box->size.y) ||
        !tli_check_length(out, "size.z", box->size.z) || !check_cells(out, cells, 1))
        return;
    const tl_vec3 x = {or_default(box->size.x, 2) / 2, 0, 0}, y = {0, or_default(box->size.y, 2) / 2, 0},
                  z = {0, 0, or_default(box->size.z, 2) / 2};
    const tl_vec3 faces[6][3] = {{tli_times(z, -1), y, x},
                                 {tli_times(y, -1), x, z},
                                 {tli_times(x, -1), z, y},
                                 {x, y, z},
                                 {y, z, x},
                                 {z, x, y}};
    const Division side = {tli_color_is_given(box->checker) ? cells : 1, 1};
    Sheet sheets[6];
    for (int i = 0; i < 6; i++)
        sheets[i] = (Sheet){
            on_face, side, side, i % 2 != 0, .center = faces[i][0], .right = faces[i][1], .up = faces[i][2]};
    emit_sheets(out, sheets, TLI_COUNT(sheets), PAINT_OF(box));
    if (is_wired(PAINT_OF(box))) emit_edges(out, (tl_vec3[]){x, y, z}, box->stroke);
}
