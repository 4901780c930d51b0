/// Tile maps: a grid of cells, each of which shows one tile of an atlas. A frame costs as much as the pixels
/// in view, however many cells there are, and no seam shows between them.
///
///     const uint16_t level[] = {1, 1, 1,
///                               2, 0, 2};
///     tl_scene_add(scene, tl_tilemap, .atlas = atlas, .tile_width = 16,
///                  .tiles = TL_SLICE(level), .columns = 3);
#pragma once

#include <talus/scene.h>

TL_BEGIN_DECLS

/// The most cells in one map.
#define TL_MAX_TILES 16777216

/// A tile map, centred on its origin. Nothing is drawn until its atlas is ready.
typedef struct {
    tl_texture atlas;
    uint32_t tile_width, tile_height; ///< In texels. A zero height is the width.
    uint32_t margin, spacing;         ///< The texels around the atlas's tiles, and between them.
    /// A slice of `uint16_t`, row by row from the top; copied. 0 is empty, and the atlas's tiles count from
    /// 1, likewise row by row.
    tl_slice tiles;
    uint32_t columns;
    float cell_size; ///< A cell's width; its height follows from the tile's. Zero is 1.
    tl_color tint;   ///< Multiplies the colours. Left out, it is white.
    bool pixelated;  ///< Enlarged, its texels stay squares.
} tl_tilemap;
TL_API TL_DECLARE_DRAWABLE(tl_tilemap);

/// A place in a map, counted from 0 at the top left.
typedef struct {
    int32_t column, row;
} tl_tile_cell;

/// Changes one cell. On a tick in which any have changed, the map's cells are sent to the GPU again.
TL_API bool tl_set_tile(tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell, uint16_t tile);

/// A cell's tile; 0 outside the map.
TL_API uint16_t tl_get_tile(const tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell);

/// The cell at a point of the scene, which may lie outside the map.
TL_API tl_tile_cell tl_tilemap_cell(const tl_scene *scene, tl_drawable tilemap, tl_vec3 point);

/// The centre of a cell, in the scene.
TL_API tl_vec3 tl_tilemap_point(const tl_scene *scene, tl_drawable tilemap, tl_tile_cell cell);

TL_END_DECLS
