// Turns a sketch's primitives into entities.
#include <talus/commands.h>

#include "scene/backend/backend.h"
#include "scene/color.h"

static const float SQUARE_CORNER = 1.5f; // how many half widths a right angle or a square cap sticks out

typedef struct {
    tli_backend *backend;
    const tl_assets *assets;
    tli_cache *cache;
    tli_transform transform;
} Spawner;

static void note_type(const Spawner *spawner, unsigned bit) {
    if (!(spawner->cache->types & 1u << bit)) spawner->backend->type_users[bit]++;
    spawner->cache->types |= 1u << bit;
}

static void note_stroke(tli_cache *cache, float width, float spike) {
    cache->half_width = tli_max(cache->half_width, width / 2);
    cache->spike = tli_max(cache->spike, tli_max(spike, SQUARE_CORNER));
}

static bool spawn_mesh(const Spawner *spawner, const tli_mesh *mesh) {
    tli_cache *cache = spawner->cache;
    if (!tli_array_reserve(&cache->entities, cache->entities.count + 1)) return false;
    tl_entity entity = tl_spawn(spawner->backend->world, TL_VALUE_OF(tli_mesh, mesh),
                                TL_VALUE_OF(tli_transform, &spawner->transform));
    if (!entity.id) return false;
    cache->entities.items[cache->entities.count++] = entity;
    cache->quads += tli_mesh_quads(mesh);
    tli_store_hold(&spawner->backend->store, mesh->block);
    note_type(spawner, mesh->quad.head & TLI_QUAD_TYPE_MASK);
    if (mesh->texture.asset.id) note_type(spawner, TLI_USES_TEXTURES);
    return true;
}

static tl_color faded(tl_color color, float opacity) {
    color.a *= opacity;
    return color;
}

static tli_mesh box_mesh(const Spawner *spawner, const tli_primitive *box, uint32_t head, tl_color color) {
    tl_vec3 half = {box->half_size.x, box->half_size.y, 0};
    tli_bounds_add(&spawner->cache->bounds, tli_sub(box->offset, half));
    tli_bounds_add(&spawner->cache->bounds, tli_add(box->offset, half));
    return (tli_mesh){
        .quad = {box->offset, head, {half.x, half.y, box->radius}, tli_color_pack(color), .texels = {{{0}}}},
        .pieces = 1,
        .texture = box->texture,
    };
}

static bool spawn_box(const Spawner *spawner, const tli_primitive *box, bool with_border) {
    tli_mesh mesh = box_mesh(spawner, box, TLI_QUAD_BOX, box->style.fill);
    const tl_stroke *stroke = &box->style.stroke;
    if (with_border) {
        bool rounded = box->radius > 0 || stroke->join == TL_JOIN_ROUND;
        mesh.quad.border.half_width = stroke->width / 2;
        mesh.quad.border.outer_radius = rounded ? box->radius + stroke->width / 2 : 0;
        mesh.quad.border.color = tli_color_pack(stroke->color);
        note_stroke(spawner->cache, stroke->width, 0);
    }
    return spawn_mesh(spawner, &mesh);
}

static bool spawn_image(const Spawner *spawner, const tli_primitive *image) {
    uint32_t head = TLI_QUAD_IMAGE | (image->look.pixelated ? TLI_IMAGE_PIXELATED : 0);
    tli_mesh mesh = box_mesh(spawner, image, head, faded(image->look.tint, image->opacity));
    mesh.quad.crop.from = image->look.from;
    mesh.quad.crop.to = image->look.to;
    return spawn_mesh(spawner, &mesh);
}

static uint64_t key_for(tli_primitive_type type, tl_bytes first, tl_bytes second) {
    uint64_t key = tli_hash_mix(tli_hash_bytes(first.data, first.size) + type);
    return tli_hash_mix(key + tli_hash_bytes(second.data, second.size)) | 1;
}

static const tli_block *share_fill(tli_backend *backend, const tli_primitive *shape) {
    bool even_odd = shape->style.rule == TL_FILL_EVEN_ODD;
    uint64_t key =
        key_for(shape->type, TL_BYTES_OF(shape->path.steps, shape->path.count), TL_BYTES(even_odd));
    tli_block *block = tli_store_find(&backend->store, key);
    if (block) return block;
    tli_fill fill;
    if (!tli_tessellate(&backend->tessellator, &shape->path, &fill, &backend->texels)) return NULL;
    // The table pays where many share it, or where one pixel might otherwise visit a thousand cells.
    bool tabled = fill.side > (shape->type == TLI_GLYPH ? 0 : TLI_AREA_TABLE_SIDE);
    if (tabled && !tli_fill_add_area_table(&fill, &backend->texels, even_odd)) return NULL;
    block = tli_store_add(&backend->store, key, &backend->texels);
    if (block) block->fill = fill;
    return block;
}

static bool spawn_fill(const Spawner *spawner, const tli_primitive *shape) {
    const tli_block *block = share_fill(spawner->backend, shape);
    if (!block || block->fill.side == 0) return block != NULL;
    const tli_fill *fill = &block->fill;
    tl_vec3 corner = tli_add(tli_times(fill->origin, shape->scale), shape->offset);
    tl_vec3 u = tli_times(fill->u, shape->scale), v = tli_times(fill->v, shape->scale);
    tli_bounds_add(&spawner->cache->bounds, corner);
    tli_bounds_add(&spawner->cache->bounds, tli_add(corner, tli_add(u, v)));
    spawner->cache->oblique |= u.y != 0 || u.z != 0 || v.x != 0 || v.z != 0;
    uint32_t head = TLI_QUAD_FILL | (shape->style.rule == TL_FILL_EVEN_ODD ? TLI_FILL_EVEN_ODD : 0);
    return spawn_mesh(spawner, &(tli_mesh){
                                   .quad = {corner, head, u, tli_color_pack(shape->style.fill),
                                            .fill = {v, 0, block->address, fill->side, fill->area_table}},
                                   .block = block->id,
                                   .pieces = 1,
                               });
}

static const tli_block *share_triangles(tli_backend *backend, const tli_primitive *mesh) {
    uint64_t key = key_for(mesh->type, TL_BYTES_OF(mesh->vertices, mesh->vertex_count),
                           TL_BYTES_OF(mesh->indices, mesh->index_count));
    tli_block *block = tli_store_find(&backend->store, key);
    if (block) return block;
    tli_packed_mesh packed;
    if (!tli_pack_triangles(mesh, &packed, &backend->texels)) return NULL;
    block = tli_store_add(&backend->store, key, &backend->texels);
    if (block) block->mesh = packed;
    return block;
}

static bool spawn_triangles(const Spawner *spawner, const tli_primitive *mesh) {
    if (mesh->index_count == 0) return true;
    const tli_block *block = share_triangles(spawner->backend, mesh);
    if (!block) return false;
    const tli_packed_mesh *packed = &block->mesh;
    tli_bounds_add(&spawner->cache->bounds, tli_add(packed->bounds.min, mesh->offset));
    tli_bounds_add(&spawner->cache->bounds, tli_add(packed->bounds.max, mesh->offset));
    tli_quad quad = {
        .origin = mesh->offset,
        .head = TLI_QUAD_MESH | (mesh->texture.asset.id ? TLI_MESH_TEXTURED : 0) |
                (packed->bounds.min.z == packed->bounds.max.z ? 0 : TLI_MESH_SOLID),
        .color = tli_color_pack((tl_color){1, 1, 1, mesh->opacity}),
        .mesh = {block->address, packed->first_piece},
    };
    return spawn_mesh(spawner, &(tli_mesh){quad, block->id, packed->pieces, mesh->texture});
}

static bool spawn_line(const Spawner *spawner, const tli_line *line, tli_line_color color) {
    tli_cache *cache = spawner->cache;
    tl_entity entity =
        tl_spawn(spawner->backend->world, TL_VALUE_OF(tli_line, line), TL_VALUE_OF(tli_line_color, &color),
                 TL_VALUE_OF(tli_transform, &spawner->transform));
    if (!entity.id) return false;
    cache->entities.items[cache->entities.count++] = entity;
    cache->quads++;
    tli_store_hold(&spawner->backend->store, line->block);
    tli_bounds_add(&cache->bounds, line->segment.from);
    tli_bounds_add(&cache->bounds, line->segment.to);
    bool mitered = line->segment.before && line->segment.join == TL_JOIN_MITER;
    note_stroke(cache, line->thickness, mitered ? line->miter_limit : 0);
    note_type(spawner, TLI_QUAD_LINE);
    return true;
}

// The stream would refuse these too, but only after all had been spawned.
static bool could_fit(const Spawner *spawner, size_t lines) {
    size_t most = spawner->backend->stream.quads.limit / sizeof(tli_quad);
    return spawner->cache->quads + lines <= most ||
           tl_fail(TL_ERROR_LIMIT,
                   "its strokes have over %zu segments, the most for this GPU; give fewer points", most);
}

static bool spawn_stroke(const Spawner *spawner, const tli_primitive *primitive) {
    tli_backend *backend = spawner->backend;
    tli_cache *cache = spawner->cache;
    tli_stroker *stroker = &backend->stroker;
    const tl_stroke *stroke = &primitive->style.stroke;
    tl_path_clear(&backend->outline);
    tli_primitive_outline(primitive, &backend->outline);
    if (backend->outline.fault == TLI_PATH_NOT_FINITE)
        return tl_fail(TL_ERROR_ARGUMENT, "a coordinate overflows; keep it nearer to the origin");
    if (backend->outline.fault ||
        !tli_stroke(stroker, &backend->outline, stroke, tli_detail_tolerance(&cache->detail, primitive)) ||
        !could_fit(spawner, stroker->segments.count) ||
        !tli_array_reserve(&cache->entities, cache->entities.count + stroker->segments.count))
        return false;
    const tli_block *lists = NULL;
    if (stroker->overlaps.count > 0 && !(lists = tli_store_add(&backend->store, 0, &stroker->overlaps)))
        return false;

    tli_line_color color = {tli_color_pack(stroke->color)};
    TLI_EACH(const tli_segment, segment, &stroker->segments) {
        tli_line line = {*segment,     0,           stroke->width, stroke->miter_limit,
                         stroke->dash, stroke->gap, stroke->cap};
        if (lists && segment->overlaps) {
            line.segment.overlaps += lists->address - 1;
            line.block = lists->id;
        }
        if (!spawn_line(spawner, &line, color)) return false;
    }
    return true;
}

static bool spawn_primitive(const Spawner *spawner, const tli_primitive *primitive) {
    tl_asset texture = primitive->texture.asset;
    if (texture.id && tl_asset_version(spawner->assets, texture) == 0) return true;
    if (primitive->type == TLI_IMAGE) return spawn_image(spawner, primitive);
    if (primitive->type == TLI_TRIANGLES) return spawn_triangles(spawner, primitive);

    bool filled = primitive->style.fill.a > 0, stroked = primitive->style.stroke.width > 0;
    if (stroked && tli_detail_allows_border(&spawner->cache->detail, primitive))
        return spawn_box(spawner, primitive, true);
    if (filled &&
        !(primitive->type == TLI_BOX ? spawn_box(spawner, primitive, false) : spawn_fill(spawner, primitive)))
        return false;
    return !stroked || spawn_stroke(spawner, primitive);
}

bool tli_spawn_sketch(tli_backend *backend, const tl_assets *assets, uint32_t index, bool faces_camera) {
    Spawner spawner = {backend, assets, &backend->caches.items[index], {index}};
    spawner.cache->bounds = TLI_NO_BOUNDS;
    spawner.cache->detail = tli_detail_choose(backend, index, &backend->sketch, faces_camera);
    backend->detailed += tli_detail_follows_view(&spawner.cache->detail);
    for (size_t i = 0; i < backend->sketch.count; i++)
        if (!spawn_primitive(&spawner, &backend->sketch.primitives[i])) return false;
    return true;
}

void tli_despawn_cached(tli_backend *backend, uint32_t index) {
    tli_cache *cache = &backend->caches.items[index];
    TLI_EACH(const tl_entity, entity, &cache->entities) {
        tli_part part;
        if (tl_query_get(backend->parts, tli_part, *entity, &part))
            tli_store_let_go(&backend->store, part.mesh ? part.mesh->block : part.line->block);
        tl_despawn(backend->world, *entity);
    }
    for (unsigned bit = 0; bit < TLI_COUNT(backend->type_users); bit++)
        backend->type_users[bit] -= cache->types >> bit & 1;
    backend->detailed -= tli_detail_follows_view(&cache->detail);
    cache->entities.count = cache->quads = cache->types = 0;
    cache->half_width = cache->spike = 0;
    cache->oblique = false;
    cache->detail = (tli_detail){0};
}
