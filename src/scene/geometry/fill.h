// The tessellator. It maps a path to the unit square, cuts its curves into quadratics that run one way in x
// and y, and sorts those into a grid. From the cells under a pixel, the shader works out how much of that
// pixel's area is inside. So one tessellation serves every size, zoom and fill rule, and crossings and holes
// need no care.
//
// The texels are, in order:
//   a cell, row by row from the bottom: {first curve's texel, curves, backdrop as a float, 0}
//   a curve in a cell, two texels: {start, control} and {end, start is right of the cell, end is}
//   optionally, for each square of a finer grid, the area inside below and left of its four corners
#pragma once

#include "scene/geometry/texel.h"
#include "scene/path/path.h"

enum { TLI_AREA_TABLE_SIDE = 32 };

typedef struct {
    tl_vec3 origin, u, v; // the unit square, in the path's space
    uint32_t side;        // of the grid, in cells; zero if the path encloses nothing
    uint32_t area_table;  // its first texel, or zero
} tli_fill;

typedef struct {
    tl_vec2 start, control, end;
} tli_quadratic;

// Memory for the work. All zero is empty.
typedef struct {
    TLI_ARRAY(tli_quadratic) curves;
    tl_path flat;
} tli_tessellator;

// Adds to `texels`, and counts from the first that it adds. A path in space is filled on the plane that it
// lies in. False if memory runs out.
bool tli_tessellate(tli_tessellator *work, const tl_path *path, tli_fill *fill, tli_texels *texels);
void tli_tessellator_release(tli_tessellator *work);

// The share of a box in the unit square that is inside: what fill.wgsl computes for a pixel.
float tli_fill_coverage(const tli_fill *fill, const tli_texel *texels, tl_vec2 low, tl_vec2 high,
                        bool even_odd);

// Adds the table of areas to the tessellation that starts at `first`. With it an outline of up to 16 pixels
// costs four loads a pixel, however intricate.
bool tli_fill_add_area_table(tli_fill *fill, tli_texels *texels, size_t first, bool even_odd);
