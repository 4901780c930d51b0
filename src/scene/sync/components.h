// The components of the scene's private world. A drawable has a mesh entity for each box, image, fill, glyph
// or set of triangles, and a line entity for each segment of its strokes. The columns of meshes and of lines
// are laid out as common.wgsl declares them, and are sent to the GPU as they lie.
#pragma once

#include <talus/query.h>

#include "scene/geometry/stroke.h"

// What the shader draws a quad as.
typedef enum {
    TLI_QUAD_BOX = 1,
    TLI_QUAD_IMAGE,
    TLI_QUAD_FILL,
    TLI_QUAD_LINE,
    TLI_QUAD_TRIANGLES,
    TLI_QUAD_SHEET, // the picture of an isolated group
    TLI_QUAD_TYPES,
} tli_quad_type;

// A set of types has a bit for each, and for each of these. The shader is made for a set.
enum {
    TLI_USES_TEXTURES = TLI_QUAD_TYPES,
    TLI_USES_ALL_SLOTS,
    TLI_USES_CROPS,
    TLI_USES_GRADIENTS,
    TLI_USES_CLIPS,
    TLI_USES_SHAPED_CLIPS,
    TLI_USES_TILES,
    TLI_USES_LIGHT,
    TLI_TYPE_BITS,

    TLI_EFFECT_TYPES = 1 << TLI_QUAD_SHEET | ((1 << TLI_TYPE_BITS) - (1 << TLI_USES_GRADIENTS)),
};

// The fields of a mesh's `flags`. What a flag means depends on the type.
enum {
    TLI_QUAD_TYPE_MASK = 7,
    TLI_BOX_LENS = 1 << 3, // it shows a view
    TLI_FILL_EVEN_ODD = 1 << 3,
    TLI_TRIANGLES_TEXTURED = 1 << 3,
    TLI_TRIANGLES_SOLID = 1 << 4, // they are not level, so with depth they are drawn ahead of the rest
    TLI_PIXELATED = 1 << 13,
    TLI_TRIANGLES_LIT = 1 << 14,
    TLI_FINISHED = 1 << 15, // for a line too: its colour is the address of a record; see effects/records.h
    TLI_UNTINTED = 1 << 16, // likewise
};

typedef struct {
    tl_vec3 origin; // a centre, a corner or an offset
    uint32_t flags;
    tl_vec3 extent;       // a half size and a radius, or a fill's first side
    uint32_t texture_key; // see tli_texture_key
    union {
        tli_texel texels[2];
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
            uint32_t address, first_piece; // the piece is counted from `address`
        } triangles;
    };
} tli_quad_entity;

// What a mesh needs beside itself.
typedef struct {
    tl_texture texture;
    uint32_t block;        // a counted reference into the store, or zero
    uint32_t pieces;       // of triangles; otherwise 1
    uint32_t lines_before; // how many of its drawable's lines are drawn between the previous mesh and it
} tli_mesh_source;

// Its `overlaps` is an address in the store.
typedef tli_segment tli_line;

typedef struct {
    uint32_t packed;
} tli_color;

// The drawable whose props place the entity. The shader reads them as it draws.
typedef struct {
    uint32_t drawable;
} tli_transform;

// The next entity of the same drawable and table, or the next spare one: its row plus one, or zero.
typedef struct {
    uint32_t next;
} tli_sibling;

TL_TYPE(tli_quad_entity);
TL_TYPE(tli_mesh_source);
TL_TYPE(tli_line);
TL_TYPE(tli_color);
TL_TYPE(tli_transform);
TL_TYPE(tli_sibling);

enum { TLI_QUAD_SIZE = 64 };
_Static_assert(sizeof(tli_quad_entity) == TLI_QUAD_SIZE && sizeof(tli_line) == TLI_QUAD_SIZE,
               "the shader expects this");

// How the shader tells apart the textures of one draw call. Two with one key go in different calls.
static inline uint16_t tli_texture_key(tl_texture texture) { return (uint16_t)texture.asset.id; }

// Triangles of more pieces than this get a draw call to themselves, and one item that stands for them all.
enum { TLI_MOST_LISTED_PIECES = 2048 };

static inline uint32_t tli_mesh_items(const tli_mesh_source *source) {
    return source->pieces > TLI_MOST_LISTED_PIECES ? 1 : source->pieces;
}
