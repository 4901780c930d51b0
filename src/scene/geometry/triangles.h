// Packs a triangle mesh for the shader, with the edges that may need smoothing. Triangles meet with hard
// edges, so no seam shows between them; a thin fringe is drawn along a border or a silhouette.
//
// The texels are the vertices, each named by its first texel, and then the pieces, triangles and edges mixed:
//   a vertex, two texels: {position, colour} and {uv, a normal as three 16-bit fractions or zeros}
//   a triangle: {a, b, c, a bit for each corner whose opposite edge is a border}
//   an edge: {a + 1, b, the third corner on one side, that on the other side or all ones for a border}
#pragma once

#include "scene/geometry/texel.h"
#include "scene/project/sketch.h"

typedef struct {
    tl_bounds bounds;
    uint32_t first_piece, pieces; // in texels
    bool is_translucent;          // somewhere
} tli_packed_triangles;

// Adds to `texels`, and counts from the first that it adds. `normals` may be NULL. False if memory runs out.
bool tli_pack_triangles(const tli_primitive *mesh, const tl_vec3 *normals, tli_packed_triangles *packed,
                        tli_texels *texels);
