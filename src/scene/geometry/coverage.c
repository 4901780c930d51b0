// Reads a tessellation on the CPU, step for step as fill.wgsl does, which explains the method.
#include "scene/geometry/fill.h"
#include "scene/math/vec.h"

// One coordinate of a curve, counted from the low side of a box.
typedef struct {
    float start, control, end;
    float size; // of the box
} Run;

static float boxed(Run run, float value) { return tli_clamp(value, 0, run.size); }

static float time_of_entry(Run run) {
    float a = run.start - 2 * run.control + run.end, b = run.control - run.start;
    float d = boxed(run, run.start) - run.start;
    return tli_min(fabsf(d) / tli_max(fabsf(b) + sqrtf(tli_max(b * b + a * d, 0)), 1e-20f), 1);
}

static float time_of_exit(Run run) {
    return 1 - time_of_entry((Run){run.end, run.control, run.start, run.size});
}

static float boxed_at(Run run, float t) {
    return boxed(run, (1 - t) * ((1 - t) * run.start + 2 * t * run.control) + t * t * run.end);
}

static float area_left_of(const tli_texel curve[2], tl_vec2 low, tl_vec2 size) {
    const float *head = curve[0].f, *tail = curve[1].f;
    Run x = {head[0] - low.x, head[2] - low.x, tail[0] - low.x, size.x};
    Run y = {head[1] - low.y, head[3] - low.y, tail[1] - low.y, size.y};
    float enters = tli_max(time_of_entry(x), time_of_entry(y));
    float leaves = tli_max(tli_min(time_of_exit(x), time_of_exit(y)), enters);
    tl_vec2 start = {boxed(x, x.start), boxed(y, y.start)}, end = {boxed(x, x.end), boxed(y, y.end)};
    tl_vec2 in = {boxed_at(x, enters), boxed_at(y, enters)}, out = {boxed_at(x, leaves), boxed_at(y, leaves)};
    return (in.y - start.y) * start.x + (out.y - in.y) * (in.x + out.x) / 2 + (end.y - out.y) * end.x +
           (start.y * tail[2] - end.y * tail[3]) * size.x;
}

static float area_inside(const tli_texel *texels, const tli_texel *cell, tl_vec2 low, tl_vec2 size,
                         bool even_odd) {
    float area = size.x * size.y, wound = cell->f[2] * area;
    if (!(size.x > 0 && area > 0)) return 0;
    for (uint32_t i = 0; i < cell->u[1]; i++) wound += area_left_of(&texels[cell->u[0] + 2 * i], low, size);
    return even_odd ? fabsf(wound - 2 * area * roundf(wound / (2 * area))) : tli_min(fabsf(wound), area);
}

float tli_fill_coverage(const tli_fill *fill, const tli_texel *texels, tl_vec2 low, tl_vec2 high,
                        bool even_odd) {
    float side = (float)fill->side, inside = 0;
    for (uint32_t row = (uint32_t)(low.y * side); row < fill->side && (float)row < high.y * side; row++) {
        for (uint32_t column = (uint32_t)(low.x * side); column < fill->side && (float)column < high.x * side;
             column++) {
            tl_vec2 from = {tli_max(low.x, (float)column / side), tli_max(low.y, (float)row / side)};
            tl_vec2 size = {tli_min(high.x, (float)(column + 1) / side) - from.x,
                            tli_min(high.y, (float)(row + 1) / side) - from.y};
            inside += area_inside(texels, &texels[row * fill->side + column], from, size, even_odd);
        }
    }
    return inside / ((high.x - low.x) * (high.y - low.y));
}

bool tli_fill_add_area_table(tli_fill *fill, tli_texels *texels, size_t first, bool even_odd) {
    enum { SIDE = TLI_AREA_TABLE_SIDE };
    if (!tli_array_reserve(texels, texels->count + SIDE * SIDE)) return false;
    fill->area_table = (uint32_t)(texels->count - first);
    const float step = 1 / (float)SIDE;
    float below[SIDE + 1] = {0}, above[SIDE + 1] = {0};
    for (int row = 0; row < SIDE; row++) {
        float in_row = 0;
        for (int column = 0; column < SIDE; column++) {
            tl_vec2 low = {(float)column * step, (float)row * step}, high = {low.x + step, low.y + step};
            in_row += tli_fill_coverage(fill, texels->items + first, low, high, even_odd) * step * step;
            above[column + 1] = below[column + 1] + in_row;
            texels->items[texels->count++] =
                (tli_texel){{below[column], below[column + 1], above[column], above[column + 1]}};
        }
        for (int column = 1; column <= SIDE; column++) below[column] = above[column];
    }
    return true;
}
