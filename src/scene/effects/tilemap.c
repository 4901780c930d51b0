// Tile maps. A map is one quad, and the shader looks up the tile under each pixel.
#include <talus/tilemap.h>

#include "scene/effects/finish.h"

static uint32_t tile_height_of(const tl_tilemap *map) {
    return map->tile_height ? map->tile_height : map->tile_width;
}

static tl_vec2 cell_size_of(const tl_tilemap *map) {
    float width = map->cell_size != 0 ? map->cell_size : 1;
    return (tl_vec2){width, width * (float)tile_height_of(map) / (float)map->tile_width};
}

static size_t rows_of(const tl_tilemap *map) { return map->columns ? map->tiles.count / map->columns : 0; }

static bool check(tl_emitter *out, const tl_tilemap *map) {
    if (map->tiles.count > TL_MAX_TILES)
        tl_emit_fail(out, TL_ERROR_LIMIT, "it has %zu cells, and the most is %d; use several maps",
                     map->tiles.count, TL_MAX_TILES);
    else if (map->tile_width == 0)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tile_width is 0; give a tile's width in texels");
    else if (map->columns == 0 || map->tiles.count % map->columns != 0)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its %zu cells do not fill rows of %u columns", map->tiles.count,
                     map->columns);
    return tli_check_slice(out, map->tiles, map->tiles.stride == sizeof(uint16_t),
                           "tiles must be a slice of uint16_t") &&
           tli_check_length(out, "cell_size", map->cell_size) && !out->failed;
}

static uint32_t tiles_along(const tl_tilemap *map, uint32_t side, uint32_t tile) {
    uint64_t room = (uint64_t)side + map->spacing;
    return room > map->margin ? (uint32_t)((room - map->margin) / ((uint64_t)tile + map->spacing)) : 0;
}

static uint64_t count_tiles(const tl_tilemap *map, const tl_texture_info *atlas) {
    return (uint64_t)tiles_along(map, atlas->width, map->tile_width) *
           tiles_along(map, atlas->height, tile_height_of(map));
}

static bool check_tiles(tl_emitter *out, const tl_tilemap *map, uint64_t known) {
    const uint16_t *cells = map->tiles.data;
    uint16_t most = 0;
    for (size_t i = 0; i < map->tiles.count; i++) most = cells[i] > most ? cells[i] : most;
    if (most <= known) return true;
    size_t at = 0;
    while (cells[at] <= known) at++;
    tl_emit_fail(out, TL_ERROR_ARGUMENT,
                 "column %zu of row %zu has tile %d, and the atlas has %d; they count from 1",
                 at % map->columns, at / map->columns, cells[at], (int)known);
    return false;
}

static void keep_tilemap(tl_keeper *keeper, void *state) {
    tl_tilemap *map = state;
    if (map->tiles.count <= TL_MAX_TILES) map->tiles = tl_keep_slice(keeper, map->tiles);
}

TL_DRAWABLE_WITH(tl_tilemap, map, out, .keep = keep_tilemap, .parallel = true,
                 TL_FIELDS(tl_tilemap, atlas, tile_width, tile_height, margin, spacing, opaque(tiles),
                           columns, zero_is(cell_size, 1), zero_is(tint, 1, 1, 1, 1), pixelated)) {
    if (map->tiles.count == 0 || !check(out, map)) return;
    tl_vec2 cell = cell_size_of(map), size = {cell.x * (float)map->columns, cell.y * (float)rows_of(map)};
    tl_emit_image_with(out, (tl_vec2){0, 0}, size, map->atlas,
                       &(tl_image_desc){.to = {1, 1}, .tint = map->tint, .pixelated = map->pixelated});
    const tl_texture_info *atlas =
        tl_asset_value(tl_emitter_watch(out, map->atlas.asset), tl_texture, map->atlas);
    if (!atlas || out->failed) return;

    uint32_t width = map->tile_width, height = tile_height_of(map),
             across = tiles_along(map, atlas->width, width);
    if (!check_tiles(out, map, count_tiles(map, atlas))) return;
    tl_vec2 texel = {1 / (float)atlas->width, 1 / (float)atlas->height};
    tli_tiles tiles = {
        .columns = map->columns,
        .rows = (uint32_t)rows_of(map),
        .atlas_columns = across ? across : 1,
        .size = {texel.x * (float)width, texel.y * (float)height},
        .step = {texel.x * ((float)width + (float)map->spacing),
                 texel.y * ((float)height + (float)map->spacing)},
        .margin = {texel.x * (float)map->margin, texel.y * (float)map->margin},
        .cells = tli_emitter_keep(out, map->tiles.data, map->tiles.count * sizeof(uint16_t)),
    };
    tli_finish *finish = tli_emitter_refinish(out, &out->sketch->primitives[out->sketch->count - 1]);
    if (finish) finish->tiles = tli_emitter_keep(out, &tiles, sizeof tiles);
}

// ---- Cells ----

// NULL if the map has no such cell.
static uint16_t *cell_at(const tl_tilemap *map, tl_tile_cell cell) {
    bool is_valid =
        map && map->tiles.data && map->tiles.stride == sizeof(uint16_t) && map->tiles.count <= TL_MAX_TILES;
    if (!is_valid || cell.column < 0 || cell.row < 0 || (uint32_t)cell.column >= map->columns ||
        (size_t)cell.row >= rows_of(map))
        return NULL;
    return (uint16_t *)map->tiles.data + (size_t)cell.row * map->columns + (size_t)cell.column;
}

uint16_t tl_get_tile(const tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell) {
    const uint16_t *tile = cell_at(tl_scene_get(scene, tilemap, tl_tilemap), cell);
    return tile ? *tile : 0;
}

bool tl_set_tile(tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell, uint16_t tile) {
    const tli_node *node = tli_node_to_change(scene, tilemap, __func__);
    if (!node) return false;
    const tl_tilemap *map = tl_scene_get(scene, tilemap, tl_tilemap);
    uint16_t *place = cell_at(map, cell);
    if (!place)
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %s is no tile map with a column %d and a row %d", __func__,
                       tli_name_node(node).text, (int)cell.column, (int)cell.row);
    const tl_texture_info *atlas =
        tl_asset_value(tl_get_resource(scene->world, tl_assets), tl_texture, map->atlas);
    if (atlas && map->tile_width && tile > count_tiles(map, atlas))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the atlas has %d tiles, counted from 1, and so no tile %d",
                       __func__, (int)count_tiles(map, atlas), tile);
    if (*place != tile) tl_scene_mark(scene, tilemap);
    *place = tile;
    return true;
}

tl_tile_cell tl_tilemap_cell(const tl_scene *scene, tl_drawable tilemap, tl_vec3 point) {
    static const float FARTHEST = 1e9f;
    const tl_tilemap *map = tl_scene_get(scene, tilemap, tl_tilemap);
    tli_affine inverse;
    if (!map || !map->tile_width ||
        !tli_affine_invert(tli_node_world(scene, tli_node_find(scene, tilemap)), &inverse))
        return (tl_tile_cell){-1, -1};
    tl_vec3 at = tli_affine_point(&inverse, point);
    tl_vec2 cell = cell_size_of(map);
    return (tl_tile_cell){
        (int32_t)floorf(tli_clamp(at.x / cell.x + (float)map->columns / 2, -FARTHEST, FARTHEST)),
        (int32_t)floorf(tli_clamp((float)rows_of(map) / 2 - at.y / cell.y, -FARTHEST, FARTHEST))};
}

tl_vec3 tl_tilemap_point(const tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell) {
    const tl_tilemap *map = tl_scene_get(scene, tilemap, tl_tilemap);
    if (!map || !map->tile_width) return (tl_vec3){0, 0, 0};
    tli_affine world = tli_node_world(scene, tli_node_find(scene, tilemap));
    tl_vec2 size = cell_size_of(map);
    return tli_affine_point(&world,
                            (tl_vec3){size.x * ((float)cell.column + 0.5f - (float)map->columns / 2),
                                      size.y * ((float)rows_of(map) / 2 - (float)cell.row - 0.5f), 0});
}
