#include "scene/geometry/triangles.h"

#include <string.h>

#include "base/map.h"
#include "scene/math/color.h"

static const uint32_t NONE = UINT32_MAX;

// Corner c of the mesh faces the edge from the next corner of its triangle to the one after that.
typedef struct {
    const tli_primitive *mesh;
    const tl_vec3 *normals;
    uint32_t *table; // open addressing; of vertices, and then of corners
    size_t mask;
    uint32_t *welded; // for each vertex, the first one at its position
    uint32_t *facing; // for each corner, the one that faces the same edge from the other side, or NONE
} Neighbours;

static uint32_t corner_after(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

static tl_vec3 position_of(const tli_primitive *mesh, uint32_t corner) {
    return mesh->vertices[mesh->indices[corner]].position;
}

// Meshes repeat a vertex to give it another colour or uv, and must not show a seam there.
static void weld_vertices(const Neighbours *work) {
    const tl_scene_vertex *vertices = work->mesh->vertices;
    memset(work->table, 0xFF, (work->mask + 1) * sizeof *work->table);
    for (uint32_t i = 0; i < work->mesh->vertex_count; i++) {
        tl_vec3 position = tli_add(vertices[i].position, (tl_vec3){0, 0, 0}); // -0 becomes 0
        size_t slot = tli_hash_bytes(&position, sizeof position) & work->mask;
        while (work->table[slot] != NONE && !tli_equal(vertices[work->table[slot]].position, position))
            slot = (slot + 1) & work->mask;
        if (work->table[slot] == NONE) work->table[slot] = i;
        work->welded[i] = work->table[slot];
    }
}

static uint64_t edge_facing(const Neighbours *work, uint32_t corner) {
    uint64_t a = work->welded[work->mesh->indices[corner_after(corner)]];
    uint64_t b = work->welded[work->mesh->indices[corner_after(corner_after(corner))]];
    return a < b ? a << 32 | b : b << 32 | a;
}

static void pair_corners(const Neighbours *work) {
    memset(work->table, 0xFF, (work->mask + 1) * sizeof *work->table);
    for (uint32_t corner = 0; corner < work->mesh->index_count; corner++) {
        uint64_t edge = edge_facing(work, corner);
        size_t slot = tli_hash_mix(edge) & work->mask;
        while (work->table[slot] != NONE && edge_facing(work, work->table[slot]) != edge)
            slot = (slot + 1) & work->mask;
        uint32_t other = work->facing[corner] = work->table[slot];
        if (other == NONE) work->table[slot] = corner;
        else work->facing[other] = corner;
    }
}

// Whether the edge is a border, or a crease that some view makes a silhouette. Each is counted once.
static bool needs_fringe(const Neighbours *work, uint32_t corner) {
    uint32_t other = work->facing[corner];
    if (other == NONE) return true;
    if (other > corner) return false;
    const tli_primitive *mesh = work->mesh;
    tl_vec3 a = position_of(mesh, corner_after(corner));
    tl_vec3 edge = tli_sub(position_of(mesh, corner_after(corner_after(corner))), a);
    tl_vec3 near = tli_unit(tli_cross(edge, tli_sub(position_of(mesh, corner), a)));
    tl_vec3 far = tli_unit(tli_cross(edge, tli_sub(position_of(mesh, other), a)));
    return tli_length(tli_add(near, far)) > 1e-4f;
}

static uint32_t fraction_of(float value) { return (uint16_t)(int16_t)lrintf(value * INT16_MAX); }

static void write_vertices(const tli_primitive *mesh, const tl_vec3 *normals, tli_texel *texels) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const tl_scene_vertex *vertex = &mesh->vertices[i];
        texels[2 * i] = (tli_texel){{vertex->position.x, vertex->position.y, vertex->position.z}};
        texels[2 * i].u[3] = tli_color_pack(vertex->color);
        texels[2 * i + 1] = (tli_texel){{vertex->uv.x, vertex->uv.y}};
        if (!normals) continue;
        tl_vec3 normal = tli_unit(normals[i]);
        texels[2 * i + 1].u[2] = fraction_of(normal.x) | fraction_of(normal.y) << 16;
        texels[2 * i + 1].u[3] = fraction_of(normal.z);
    }
}

// Each edge comes right after the later of its triangles, so that without depth nearer ones paint over it.
static bool write_pieces(const Neighbours *work, uint32_t first_corner, tli_texels *texels) {
    const uint32_t *indices = work->mesh->indices;
    if (!tli_array_reserve(texels, texels->count + 4)) return false;
    tli_texel *triangle = &texels->items[texels->count++];
    triangle->u[3] = 0;
    for (uint32_t corner = first_corner; corner < first_corner + 3; corner++) {
        uint32_t other = work->facing[corner], next = corner_after(corner);
        triangle->u[corner % 3] = 2 * indices[corner];
        triangle->u[3] |= (uint32_t)(other == NONE) << corner % 3;
        if (needs_fringe(work, corner))
            texels->items[texels->count++] =
                (tli_texel){.u = {2 * indices[next] + 1, 2 * indices[corner_after(next)], 2 * indices[corner],
                                  other == NONE ? NONE : 2 * indices[other]}};
    }
    return true;
}

static bool write_mesh(const Neighbours *work, tli_packed_triangles *packed, tli_texels *texels) {
    const tli_primitive *mesh = work->mesh;
    size_t first = texels->count;
    if (!tli_array_reserve(texels, first + 2 * mesh->vertex_count)) return false;
    write_vertices(mesh, work->normals, texels->items + first);
    texels->count += 2 * mesh->vertex_count;
    *packed =
        (tli_packed_triangles){.bounds = TLI_NO_BOUNDS, .first_piece = (uint32_t)(texels->count - first)};
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        tli_bounds_add(&packed->bounds, position_of(mesh, corner));
        packed->is_translucent |= mesh->vertices[mesh->indices[corner]].color.a < 1;
        if (corner % 3 == 0 && !write_pieces(work, corner, texels)) return false;
    }
    packed->pieces = (uint32_t)(texels->count - first) - packed->first_piece;
    return true;
}

bool tli_pack_triangles(const tli_primitive *mesh, const tl_vec3 *normals, tli_packed_triangles *packed,
                        tli_texels *texels) {
    size_t most = mesh->index_count > mesh->vertex_count ? mesh->index_count : mesh->vertex_count, slots = 4;
    while (slots < most + most / 2) slots *= 2;
    uint32_t *memory = tl_alloc_zeroed(slots + mesh->vertex_count + mesh->index_count, sizeof *memory);
    if (!memory) return false;
    Neighbours work = {mesh, normals, memory, slots - 1, memory + slots, memory + slots + mesh->vertex_count};
    weld_vertices(&work);
    pair_corners(&work);
    bool written = write_mesh(&work, packed, texels);
    tl_free(memory);
    return written;
}
