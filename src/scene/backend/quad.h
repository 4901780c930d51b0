// What the shader reads, laid out as common.wgsl declares it. Everything is drawn as quads: a box, an image,
// a filled outline, a segment of a stroke, or a piece of a mesh. They lie in one buffer in painter's order.
#pragma once

#include "scene/geometry/texel.h"
#include "scene/vec.h"

typedef enum {
    TLI_QUAD_NONE, // all zeros: room for a neighbour to grow into
    TLI_QUAD_BOX,
    TLI_QUAD_IMAGE,
    TLI_QUAD_FILL,
    TLI_QUAD_LINE,
    TLI_QUAD_MESH,
    TLI_QUAD_TYPES,
} tli_quad_type;

// The fields of `head`. What a flag means depends on the type.
enum {
    TLI_QUAD_TYPE_MASK = 7,
    TLI_IMAGE_PIXELATED = 1 << 3,
    TLI_FILL_EVEN_ODD = 1 << 3,
    TLI_MESH_TEXTURED = 1 << 3,
    TLI_MESH_SOLID = 1 << 4, // it is not level, so with depth it is drawn ahead of the rest
    TLI_LINE_CAP_SHIFT = 3,
    TLI_LINE_JOIN_SHIFT = 5,
    TLI_LINE_CAPPED_END = 1 << 7,
    TLI_QUAD_DRAWABLE_SHIFT = 8,
};

typedef struct {
    tl_vec3 origin; // a centre, a corner, a start or an offset
    uint32_t head;
    tl_vec3 extent; // a half size and a radius, a fill's first side, or a segment's end
    uint32_t color;
    union {
        struct {
            float half_width, outer_radius;
            uint32_t color;
        } border;
        struct {
            tl_vec2 from, to;
        } crop;
        struct {
            tl_vec3 second_side;
            uint32_t unused, address, side, area_table;
        } fill;
        struct {
            float half_width, miter_limit;
            int32_t before;
            uint32_t overlaps;
            float dash, gap, dash_offset;
        } line;
        struct {
            uint32_t address, piece; // the piece is counted from `address`
        } mesh;
        tli_texel texels[2];
    };
} tli_quad;

// A drawable's props through all its ancestors, in two buffers, so that a move sends only the small one.
typedef struct {
    tl_vec3 origin;
    float opacity; // zero if hidden
} tli_spot;

typedef struct {
    tl_vec3 x;
    float widening;
    tl_vec3 y;
    uint16_t tint_rg[2];
    tl_vec3 z;
    uint16_t tint_ba[2];
} tli_basis;

_Static_assert(sizeof(tli_quad) == 64 && sizeof(tli_spot) == 16 && sizeof(tli_basis) == 48,
               "the shader expects these sizes");
