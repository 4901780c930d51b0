// Turns each primitive of a sketch into quads, lines and blocks of texels.
#include "scene/sync/builder.h"

#include "scene/math/color.h"

static const float SQUARE_CORNER = 1.5f; // how many half widths a right angle or a square cap sticks out

// A new stroke of up to this many segments gets its lists at once, so that fading it later costs nothing.
enum { SHORT_STROKE = 256 };

typedef tli_build_job Job;

static bool refuse(const Job *job, tl_error_code code, const char *cause) {
    return tli_projector_refuse(job->projector, job->node, code, cause);
}

bool tli_build_lack_memory(const Job *job) {
    return refuse(job, TL_ERROR_MEMORY, "there is no memory for its picture");
}

static void note_stroke(tli_figure *figure, float width, float spike) {
    figure->half_width = tli_max(figure->half_width, width / 2);
    figure->spike = tli_max(figure->spike, tli_max(spike, SQUARE_CORNER));
}

// ---- Meshes ----

// NULL if memory runs out.
static inline tli_quad_entity *add_mesh(Job *job, uint32_t flags, tl_color color, tli_mesh_source source) {
    tli_builder *builder = job->builder;
    tli_figure *figure = job->figure;
    if (!tli_array_reserve(&builder->meshes, builder->meshes.count + 1)) return NULL;
    source.lines_before = job->lines_since_mesh;
    job->lines_since_mesh = 0;
    if (source.texture.asset.id || source.pieces > TLI_MOST_LISTED_PIECES) {
        const uint64_t facts[] = {figure->breaks, figure->items, source.pieces, source.texture.asset.id};
        figure->breaks = (uint32_t)tli_hash_bytes(facts, sizeof facts) | 1;
    }
    figure->meshes.count++;
    figure->items += tli_mesh_items(&source);
    figure->has_blocks |= source.block != 0;
    figure->types |= (uint16_t)(1u << (flags & TLI_QUAD_TYPE_MASK) | (unsigned)(source.texture.asset.id != 0)
                                                                         << TLI_USES_TEXTURES);

    tli_planned_mesh *planned = &builder->meshes.items[builder->meshes.count++];
    *planned =
        (tli_planned_mesh){{.flags = flags | job->flags, .texture_key = tli_texture_key(source.texture)},
                           source,
                           {tli_color_pack(color)}};
    return &planned->mesh;
}

tli_quad_entity *tli_build_quad(Job *job, uint32_t flags) {
    return add_mesh(job, flags, (tl_color){0}, (tli_mesh_source){.pieces = 1});
}

// For each fill, by two opposite corners.
static inline void note_coat(Job *job, const tli_primitive *fill, tl_vec3 corner, tl_vec3 opposite) {
    tl_bounds own = {corner, corner}, before = job->last_fill;
    tli_bounds_add(&own, opposite);
    job->blueprint->detail.has_overlapping_coat |=
        fill->shares_coat && own.min.z == own.max.z && tli_bounds_overlap(&own, &before);
    job->last_fill = own;
}

static inline tli_quad_entity *add_rectangle(Job *job, const tli_primitive *box, uint32_t flags,
                                             tl_color color) {
    tli_quad_entity *mesh =
        add_mesh(job, flags, color, (tli_mesh_source){.texture = box->texture, .pieces = 1});
    if (!mesh) return NULL;
    tl_vec3 half = {box->half_size.x, box->half_size.y, 0};
    tli_bounds_add(&job->figure->bounds, tli_sub(box->offset, half));
    tli_bounds_add(&job->figure->bounds, tli_add(box->offset, half));
    note_coat(job, box, tli_sub(box->offset, half), tli_add(box->offset, half));
    mesh->origin = box->offset;
    mesh->extent = (tl_vec3){half.x, half.y, box->radius};
    return mesh;
}

static bool add_box(Job *job, const tli_primitive *box, bool with_border) {
    tli_quad_entity *mesh = add_rectangle(job, box, TLI_QUAD_BOX, box->style.fill);
    if (!mesh || !with_border) return mesh || tli_build_lack_memory(job);
    const tl_stroke *stroke = &box->style.stroke;
    bool rounded = box->radius > 0 || stroke->join == TL_JOIN_ROUND;
    mesh->border.half_width = stroke->width / 2;
    mesh->border.outer_radius = rounded ? box->radius + stroke->width / 2 : 0;
    mesh->border.color = tli_color_pack(stroke->color);
    note_stroke(job->figure, stroke->width, 0);
    return true;
}

static bool add_image(Job *job, const tli_primitive *image) {
    tl_color tint = image->look.tint;
    tint.a *= image->opacity;
    tli_quad_entity *mesh =
        add_rectangle(job, image, TLI_QUAD_IMAGE | (image->look.pixelated ? TLI_PIXELATED : 0), tint);
    if (!mesh) return tli_build_lack_memory(job);
    mesh->crop.from = image->look.from;
    mesh->crop.to = image->look.to;
    tl_vec2 from = image->look.from, to = image->look.to;
    if (from.x != 0 || from.y != 0 || to.x != 1 || to.y != 1) job->figure->types |= 1 << TLI_USES_CROPS;
    return true;
}

// ---- Shared geometry ----

// Adds the texels from `first_texel` on as a block. Zero if memory runs out.
static uint32_t plan_block(tli_builder *builder, tli_planned_block block) {
    block.texel_count = builder->texels.count - block.first_texel;
    if (!tli_array_push(&builder->blocks, block)) return 0;
    return !block.key || tli_map_put(&builder->block_of_key, block.key, builder->blocks.count)
               ? (uint32_t)builder->blocks.count
               : 0;
}

// The block that this builder or the store has under a key, or zero.
static uint32_t find_block(const Job *job, uint64_t key) {
    tli_builder *builder = job->builder;
    const uint64_t *planned = tli_map_find(&builder->block_of_key, key);
    if (planned) return (uint32_t)*planned;
    const tli_store *store = &job->picture->figures.store;
    uint32_t stored = tli_store_find(store, key);
    if (!stored) return 0;
    return plan_block(builder, (tli_planned_block){key, stored, .first_texel = builder->texels.count,
                                                   .facts = tli_store_block(store, stored)->facts});
}

// `texels` is the least that the geometry will take.
static bool check_size(const Job *job, size_t texels) {
    return texels <= tli_store_limit(&job->picture->figures.store) ||
           refuse(job, TL_ERROR_LIMIT, "its geometry is more than this GPU can bind; give it fewer points");
}

// Zero on failure.
static uint32_t plan_fill(const Job *job, const tli_primitive *shape) {
    tli_builder *builder = job->builder;
    bool even_odd = shape->style.rule == TL_FILL_EVEN_ODD;
    if (!check_size(job, 2 * shape->path.count)) return 0;
    uint64_t key = tli_hash_mix(tli_path_hash(&shape->path) + 2 * shape->type + even_odd) | 1;
    uint32_t found = find_block(job, key);
    if (found) return found;

    tli_planned_block block = {.key = key, .first_texel = builder->texels.count};
    tli_fill *fill = &block.facts.fill;
    if (!tli_tessellate(&builder->tessellator, &shape->path, fill, &builder->texels))
        return tli_build_lack_memory(job);
    // The table pays where many share it, or where one pixel might otherwise visit a thousand cells.
    bool tabled = fill->side > (shape->type == TLI_GLYPH ? 0 : TLI_AREA_TABLE_SIDE);
    if (tabled && !tli_fill_add_area_table(fill, &builder->texels, block.first_texel, even_odd))
        return tli_build_lack_memory(job);
    found = plan_block(builder, block);
    return found ? found : tli_build_lack_memory(job);
}

static bool add_fill(Job *job, const tli_primitive *shape) {
    uint32_t block = plan_fill(job, shape);
    if (!block) return false;
    const tli_fill *fill = &job->builder->blocks.items[block - 1].facts.fill;
    if (fill->side == 0) return true;
    uint32_t flags = TLI_QUAD_FILL | (shape->style.rule == TL_FILL_EVEN_ODD ? TLI_FILL_EVEN_ODD : 0);
    tli_quad_entity *mesh =
        add_mesh(job, flags, shape->style.fill, (tli_mesh_source){.block = block, .pieces = 1});
    if (!mesh) return tli_build_lack_memory(job);

    tl_vec3 u = tli_times(fill->u, shape->scale), v = tli_times(fill->v, shape->scale);
    mesh->origin = tli_add(tli_times(fill->origin, shape->scale), shape->offset);
    mesh->extent = u;
    mesh->fill.second_side = v;
    mesh->fill.side = fill->side;
    mesh->fill.area_table = fill->area_table;
    tli_bounds_add(&job->figure->bounds, mesh->origin);
    tli_bounds_add(&job->figure->bounds, tli_add(mesh->origin, tli_add(u, v)));
    note_coat(job, shape, mesh->origin, tli_add(mesh->origin, tli_add(u, v)));
    if (u.y != 0 || u.z != 0 || v.x != 0 || v.z != 0) job->figure->is_oblique = true;
    return true;
}

// Zero on failure.
static uint32_t plan_triangles(const Job *job, const tli_primitive *triangles) {
    tli_builder *builder = job->builder;
    if (!check_size(job, 2 * triangles->vertex_count + triangles->index_count / 3)) return 0;
    uint64_t key = tli_hash_mix(
        tli_hash_bytes(triangles->vertices, triangles->vertex_count * sizeof *triangles->vertices));
    key = tli_hash_mix(
              key + tli_hash_bytes(triangles->indices, triangles->index_count * sizeof *triangles->indices)) |
          1;
    if (job->normals)
        key = tli_hash_mix(key + tli_hash_bytes(job->normals, triangles->vertex_count * sizeof(tl_vec3))) | 1;
    uint32_t found = find_block(job, key);
    tli_planned_block block = {.key = key, .first_texel = builder->texels.count};
    if (!found && tli_pack_triangles(triangles, job->normals, &block.facts.triangles, &builder->texels))
        found = plan_block(builder, block);
    return found ? found : tli_build_lack_memory(job);
}

static bool add_triangles(Job *job, const tli_primitive *triangles) {
    if (triangles->index_count == 0) return true;
    uint32_t block = plan_triangles(job, triangles);
    if (!block) return false;
    const tli_packed_triangles *packed = &job->builder->blocks.items[block - 1].facts.triangles;
    uint32_t flags = TLI_QUAD_TRIANGLES | (triangles->texture.asset.id ? TLI_TRIANGLES_TEXTURED : 0) |
                     (packed->bounds.min.z == packed->bounds.max.z ? 0 : TLI_TRIANGLES_SOLID) |
                     (triangles->look.pixelated ? TLI_PIXELATED : 0);
    job->figure->has_solid |= (flags & TLI_TRIANGLES_SOLID) != 0;
    job->figure->has_translucent_triangles |= packed->is_translucent || triangles->opacity < 1;
    tli_quad_entity *mesh = add_mesh(job, flags, (tl_color){1, 1, 1, triangles->opacity},
                                     (tli_mesh_source){triangles->texture, block, packed->pieces, 0});
    if (!mesh) return tli_build_lack_memory(job);
    mesh->origin = triangles->offset;
    mesh->triangles.first_piece = packed->first_piece;
    tli_bounds_add(&job->figure->bounds, tli_add(packed->bounds.min, triangles->offset));
    tli_bounds_add(&job->figure->bounds, tli_add(packed->bounds.max, triangles->offset));
    return true;
}

// ---- Strokes ----

// In the drawable's space.
static const tl_path *outline_of(tli_builder *builder, const tli_primitive *primitive) {
    if (primitive->type == TLI_SHAPE && primitive->scale == 1 &&
        tli_equal(primitive->offset, (tl_vec3){0, 0, 0}))
        return &primitive->path;
    tl_path_clear(&builder->outline);
    tli_primitive_outline(primitive, &builder->outline);
    return &builder->outline;
}

static bool needs_overlaps(const Job *job, tli_color color, size_t segments) {
    uint32_t drawable = job->blueprint->drawable;
    const tli_picture *picture = job->picture;
    bool is_new = picture->figures.all.items[drawable].items == 0;
    return color.packed >> 24 < UINT8_MAX || (is_new && segments <= SHORT_STROKE) ||
           tli_sight_is_translucent(tli_picture_sight(picture, drawable));
}

static bool add_stroke(Job *job, const tli_primitive *primitive) {
    tli_builder *builder = job->builder;
    tli_figure *figure = job->figure;
    const tl_stroke *stroke = &primitive->style.stroke;
    const tl_path *outline = outline_of(builder, primitive);
    if (outline->fault == TLI_PATH_NOT_FINITE)
        return refuse(job, TL_ERROR_ARGUMENT, "a coordinate overflows; keep it nearer to the origin");

    size_t first = builder->lines.count;
    tli_tolerance tolerance = tli_detail_tolerance(&job->blueprint->detail, primitive);
    tli_stroke_output output = {&builder->lines,
                                job->blueprint->first_line + tli_stock_limit(&job->picture->figures.lines),
                                &figure->bounds, false};
    tli_stroke_result result =
        outline->fault ? TLI_STROKE_NO_MEMORY : tli_stroke(outline, stroke, &tolerance, &output);
    if (result == TLI_STROKE_TOO_LONG)
        return refuse(job, TL_ERROR_LIMIT,
                      "its strokes have more segments than this GPU can bind; give fewer points");
    tli_planned_stroke planned = {(uint32_t)(builder->lines.count - first), {tli_color_pack(stroke->color)}};
    if (result != TLI_STROKED || !tli_array_push(&builder->strokes, planned))
        return tli_build_lack_memory(job);
    if (!planned.count) return true;

    for (size_t i = first; job->flags && i < builder->lines.count; i++)
        builder->lines.items[i].flags |= job->flags;
    figure->lines.count += planned.count;
    figure->items += planned.count;
    figure->types |= 1 << TLI_QUAD_LINE;
    job->lines_since_mesh += planned.count;
    note_stroke(figure, stroke->width, output.has_miters ? stroke->miter_limit : 0);
    if (planned.count == 1) return true;
    if (primitive->finish || needs_overlaps(job, planned.color, planned.count))
        return tli_find_overlaps(builder->lines.items + first, planned.count, &builder->boxes,
                                 &builder->overlaps) ||
               tli_build_lack_memory(job);
    job->blueprint->detail.lacks_overlaps = true;
    return true;
}

// All of a figure's lists and records make one block.
bool tli_build_overlaps(const Job *job) {
    tli_builder *builder = job->builder;
    size_t first = builder->texels.count, count = builder->overlaps.count;
    if (!count) return true;
    if (!tli_array_reserve(&builder->texels, first + count)) return tli_build_lack_memory(job);
    memcpy(builder->texels.items + first, builder->overlaps.items, count * sizeof(tli_texel));
    builder->texels.count += count;
    job->figure->overlaps = plan_block(builder, (tli_planned_block){.first_texel = first});
    return job->figure->overlaps || tli_build_lack_memory(job);
}

// ---- Any of them ----

bool tli_build_primitive(Job *job, const tli_primitive *primitive) {
    tl_asset texture = primitive->texture.asset;
    job->flags = primitive->is_backdrop || primitive->is_untinted ? TLI_UNTINTED : 0;
    if (texture.id && tl_asset_version(job->assets, texture) == 0) return true;
    if (primitive->type == TLI_IMAGE) return add_image(job, primitive);
    if (primitive->type == TLI_TRIANGLES) return add_triangles(job, primitive);

    bool filled = primitive->style.fill.a > 0, stroked = primitive->style.stroke.width > 0;
    if (stroked && tli_detail_allows_border(&job->blueprint->detail, primitive))
        return add_box(job, primitive, true);
    if (filled && !(primitive->type == TLI_BOX ? add_box(job, primitive, false) : add_fill(job, primitive)))
        return false;
    return !stroked || add_stroke(job, primitive);
}
