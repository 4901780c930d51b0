// The mesh asset: a vertex buffer, and perhaps an index buffer.
#include "graphics/resolve.h"
#include "graphics/upload.h"

#include <string.h>

enum { MAX_STRIDE = 2048 }; // WebGPU's least maxVertexBufferArrayStride

typedef struct {
    tl_mesh_info info; // first, since it is what tl_asset_value gives
    tl_gpu *gpu;
    tli_geometry geometry;
} mesh_value;

static tl_bytes bytes_of(tl_slice slice) { return (tl_bytes){slice.data, slice.count * slice.stride}; }

static bool check_slice(tl_slice slice, const char *field) {
    if (!slice.data)
        return tl_fail(TL_ERROR_ARGUMENT, ".%s counts %zu items and has no data", field, slice.count);
    if (slice.count <= INT32_MAX / slice.stride) return true;
    return tl_fail(TL_ERROR_LIMIT, ".%s has %zu items of %zu bytes, and the limit is 2 GiB; split the mesh",
                   field, slice.count, slice.stride);
}

static bool check_vertices(tl_slice vertices) {
    if (vertices.stride == 0 || vertices.stride % 4 != 0 || vertices.stride > MAX_STRIDE)
        return tl_fail(TL_ERROR_ARGUMENT, "a vertex has %zu bytes; make that a multiple of 4, up to %d",
                       vertices.stride, MAX_STRIDE);
    return check_slice(vertices, "vertices");
}

static uint32_t index_at(tl_slice indices, size_t i) {
    uint16_t narrow;
    uint32_t wide;
    if (indices.stride == sizeof wide)
        memcpy(&wide, (const char *)indices.data + i * sizeof wide, sizeof wide);
    else wide = *(uint16_t *)memcpy(&narrow, (const char *)indices.data + i * sizeof narrow, sizeof narrow);
    return wide;
}

static bool check_indices(tl_slice indices, size_t vertex_count) {
    if (indices.stride != sizeof(uint16_t) && indices.stride != sizeof(uint32_t))
        return tl_fail(TL_ERROR_ARGUMENT, "an index has %zu bytes; use uint16_t or uint32_t", indices.stride);
    if (!check_slice(indices, "indices")) return false;
    uint32_t strip_restart = indices.stride == sizeof(uint16_t) ? UINT16_MAX : UINT32_MAX;
    for (size_t i = 0; i < indices.count; i++) {
        uint32_t index = index_at(indices, i);
        if (index >= vertex_count && index != strip_restart)
            return tl_fail(TL_ERROR_ARGUMENT, "indices[%zu] is %u, and there are only %zu vertices", i, index,
                           vertex_count);
    }
    return true;
}

static bool keep_mesh(tl_keeper *keeper, void *source) {
    tl_mesh_desc *desc = source;
    if (desc->vertices.count && !check_vertices(desc->vertices)) return false;
    if (desc->indices.count && !check_indices(desc->indices, desc->vertices.count)) return false;
    desc->vertices = tl_keep_slice(keeper, desc->vertices);
    desc->indices = tl_keep_slice(keeper, desc->indices);
    return true;
}

static void drop_mesh(tl_world *world, void *value) {
    (void)world;
    const mesh_value *mesh = value;
    if (mesh->geometry.vertices.id) tl_buffer_free(mesh->gpu, mesh->geometry.vertices);
    if (mesh->geometry.indices.id) tl_buffer_free(mesh->gpu, mesh->geometry.indices);
}

static bool make_buffer(tl_gpu *gpu, const char *name, uint32_t usage, tl_slice items, tl_buffer *buffer) {
    if (items.count == 0) return true;
    *buffer = tl_buffer_new(gpu, &(tl_buffer_desc){.name = name, .usage = usage, .data = bytes_of(items)});
    return buffer->id != 0;
}

static bool upload_mesh(tl_upload *upload, const void *source, void *value) {
    const tl_mesh_desc *desc = source;
    mesh_value *mesh = value;
    mesh->gpu = tli_upload_gpu(upload);
    if (!mesh->gpu) return false;

    // An empty list of indices draws nothing, where no list draws every vertex.
    bool indexed = desc->indices.count > 0, emptied = !indexed && desc->indices.stride > 0;
    mesh->info = (tl_mesh_info){
        .vertex_count = (uint32_t)desc->vertices.count,
        .vertex_stride = (uint32_t)desc->vertices.stride,
        .index_count = (uint32_t)desc->indices.count,
    };
    if (indexed)
        mesh->info.index_format =
            desc->indices.stride == sizeof(uint16_t) ? TL_INDEX_UINT16 : TL_INDEX_UINT32;
    if (emptied || desc->vertices.count == 0) return true;

    mesh->geometry = (tli_geometry){
        .vertex_count = mesh->info.vertex_count,
        .index_count = mesh->info.index_count,
        .stride = mesh->info.vertex_stride,
        .index_size = (uint32_t)desc->indices.stride,
    };
    if (make_buffer(mesh->gpu, upload->name, TL_BUFFER_VERTEX, desc->vertices, &mesh->geometry.vertices) &&
        make_buffer(mesh->gpu, upload->name, TL_BUFFER_INDEX, desc->indices, &mesh->geometry.indices))
        return true;
    drop_mesh(NULL, mesh);
    return false;
}

tl_mesh tl_mesh_add(tl_assets *assets, const char *name, const tl_mesh_desc *desc) {
    static const tl_asset_type TYPE = {"tl_mesh", sizeof(tl_mesh_desc), sizeof(mesh_value),
                                       keep_mesh, upload_mesh,          .drop = drop_mesh};
    return (tl_mesh){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

tli_resolution tli_mesh_resolve(tl_assets *assets, tl_mesh mesh, tli_geometry *out) {
    const mesh_value *value = (const mesh_value *)tl_asset_value(assets, tl_mesh, mesh);
    if (value) {
        *out = value->geometry;
        return out->vertex_count ? TLI_RESOLVED : TLI_UNAVAILABLE;
    }
    if (tl_asset_source(assets, tl_mesh, mesh) || tl_asset_state_of(assets, mesh.asset) == TL_ASSET_FAILED)
        return TLI_UNAVAILABLE;
    tl_fail(TL_ERROR_STALE, "the mesh's handle is zero, or the mesh was removed");
    return TLI_REFUSED;
}
