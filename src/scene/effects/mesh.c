// Emitting triangles. It lies here, since any mesh may come to be translucent and need sorting.
#include "scene/effects/finish.h"

static void copy_vertices(tl_emitter *out, tli_primitive *mesh, const tl_scene_vertex *vertices) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        tl_scene_vertex vertex = vertices[i];
        if (!tli_is_finite(vertex.position) || !tli_color_is_finite(vertex.color) ||
            !isfinite(vertex.uv.x + vertex.uv.y)) {
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "vertex %zu is NaN or infinite; give finite numbers", i);
            return;
        }
        vertex.color = tli_color_or_white(vertex.color);
        mesh->vertices[i] = vertex;
    }
}

static void copy_indices(tl_emitter *out, tli_primitive *mesh, tl_slice indices) {
    for (size_t i = 0; i < mesh->index_count; i++) {
        uint32_t index = indices.count == 0    ? (uint32_t)i
                         : indices.stride == 2 ? ((const uint16_t *)indices.data)[i]
                                               : ((const uint32_t *)indices.data)[i];
        if (index >= mesh->vertex_count) {
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "index %zu is %u, but there are only %zu vertices", i, index,
                         mesh->vertex_count);
            return;
        }
        mesh->indices[i] = index;
    }
}

static void light(tl_emitter *out, tli_primitive *mesh, tl_slice normals) {
    bool fits = normals.stride == sizeof(tl_vec3) && normals.count == mesh->vertex_count;
    if (!tli_check_slice(out, normals, fits, "normals must be a slice with a tl_vec3 for each vertex"))
        return;
    for (size_t i = 0; i < normals.count; i++)
        if (!tli_require_finite(out, tli_is_finite(((const tl_vec3 *)normals.data)[i]), "a normal")) return;
    tli_finish *finish = tli_emitter_refinish(out, mesh);
    if (!finish) return;
    finish->is_lit = true;
    if (normals.count) finish->normals = tli_emitter_keep(out, normals.data, normals.count * normals.stride);
}

void tl_emit_mesh_with(tl_emitter *out, tl_slice vertices, tl_slice indices, const tl_triangles_desc *desc) {
    tl_triangles_desc look = desc ? *desc : (tl_triangles_desc){0};
    if (!tli_check_slice(out, vertices, vertices.stride == sizeof(tl_scene_vertex),
                         "vertices must be a slice of tl_scene_vertex") ||
        !tli_check_slice(out, indices, indices.stride == 2 || indices.stride == 4,
                         "indices must be a slice of uint16_t or uint32_t"))
        return;
    size_t corners = indices.count ? indices.count : vertices.count;
    if (corners % 3 != 0)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it has %zu %s; give three for each triangle", corners,
                     indices.count ? "indices" : "vertices and no indices");
    tli_primitive *mesh = tli_add_primitive(out, TLI_TRIANGLES, (tl_vec3){0, 0, 0});
    if (!mesh || !tli_require_memory(out, tli_primitive_size_mesh(mesh, vertices.count, corners))) return;
    copy_vertices(out, mesh, vertices.data);
    copy_indices(out, mesh, indices);
    if (look.texture.asset.id) tli_check_texture(out, look.texture);
    mesh->texture = look.texture;
    mesh->look.pixelated = look.pixelated;
    if (look.lit) light(out, mesh, look.normals);
}

void tl_emit_mesh(tl_emitter *out, tl_slice vertices, tl_slice indices, tl_texture texture) {
    tl_emit_mesh_with(out, vertices, indices, &(tl_triangles_desc){.texture = texture});
}
