// The components of the scene's private world. Each primitive becomes an entity with a mesh, an entity with
// a line and a colour for each segment of its stroke, or both. All have a transform.
#pragma once

#include <talus/query.h>

#include "scene/backend/quad.h"
#include "scene/geometry/stroke.h"

typedef struct {
    tli_quad quad;   // a box or an image needs no more than this
    uint64_t block;  // a counted reference into the store, or zero
    uint32_t pieces; // of a triangle mesh; otherwise 1
    tl_texture texture;
} tli_mesh;

typedef struct {
    tli_segment segment; // `overlaps` is an address in the store
    uint64_t block;      // a counted reference to that list, or zero
    float thickness, miter_limit, dash, gap;
    tl_cap cap;
} tli_line;

typedef struct {
    uint32_t packed;
} tli_line_color;

// The drawable whose props place the entity. The shader reads them as it draws.
typedef struct {
    uint32_t drawable;
} tli_transform;

TL_TYPE(tli_mesh);
TL_TYPE(tli_line);
TL_TYPE(tli_line_color);
TL_TYPE(tli_transform);

TL_QUERY(tli_part, read(tli_transform, transform), maybe_read(tli_mesh, mesh), maybe_read(tli_line, line),
         maybe_read(tli_line_color, color));

// A mesh with more pieces than this gets a draw call to itself, and one quad that stands for them all.
enum { TLI_MOST_INLINE_PIECES = 2048 };

static inline uint32_t tli_mesh_quads(const tli_mesh *mesh) {
    return mesh->pieces > TLI_MOST_INLINE_PIECES ? 1 : mesh->pieces;
}
