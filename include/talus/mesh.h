/// Meshes: vertices of any struct, with or without indices. The operations in assets.h apply.
#pragma once

#include <talus/assets.h>
#include <talus/format.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

typedef struct tl_mesh {
    tl_asset asset;
} tl_mesh;

typedef struct {
    tl_slice vertices; ///< Of any struct whose size is a multiple of 4.
    tl_slice indices;  ///< Of `uint16_t` or `uint32_t`. Left out, the vertices are drawn in order.
} tl_mesh_desc;

/// What `tl_asset_value` gives for a mesh.
typedef struct {
    uint32_t vertex_count, vertex_stride, index_count;
    tl_index_format index_format;
} tl_mesh_info;

TL__ASSET_PARTS(tl_mesh, tl_mesh_desc, tl_mesh_info);

/// Adds a pending mesh. The name is NULL, or unique among meshes.
TL_API tl_mesh tl_mesh_add(tl_assets *assets, const char *name, const tl_mesh_desc *desc);

/// A vertex for those who need no struct of their own.
typedef struct {
    tl_vec3 position; ///< `@location(0) vec3f`
    tl_vec2 uv;       ///< `@location(1) vec2f`, with (0, 0) at the top left of an image.
    tl_vec3 normal;   ///< `@location(2) vec3f`
    tl_vec4 tangent;  ///< `@location(3) vec4f`; the bitangent is `cross(normal, tangent.xyz) * tangent.w`.
} tl_vertex;

/// The layout of `tl_vertex`, as an initialiser: `.vertex_layouts[0] = TL_VERTEX_LAYOUT`.
#define TL_VERTEX_LAYOUT                                          \
    {                                                             \
        .stride = sizeof(tl_vertex), .attributes = {              \
            {TL_VERTEX_FLOAT32X3, offsetof(tl_vertex, position)}, \
            {TL_VERTEX_FLOAT32X2, offsetof(tl_vertex, uv)},       \
            {TL_VERTEX_FLOAT32X3, offsetof(tl_vertex, normal)},   \
            {TL_VERTEX_FLOAT32X4, offsetof(tl_vertex, tangent)},  \
        }                                                         \
    }

TL_END_DECLS
