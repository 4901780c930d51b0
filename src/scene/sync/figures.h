// A figure is what a drawable has become: its entities, and what is known of them together.
#pragma once

#include "scene/sync/detail.h"
#include "scene/sync/stock.h"
#include "scene/sync/store.h"

// All zero is nothing.
typedef struct {
    tli_chain meshes, lines;
    uint32_t items;    // how many it has in the draw list
    uint32_t overlaps; // a counted reference to its strokes' lists and its records, or zero
    uint32_t contents; // the texel in that block that lists its groups and its outline as a clip, plus one;
                       // or zero
    uint32_t breaks;   // a hash of where and how it breaks draw calls; zero if it does not
    uint16_t types;    // a set of types
    bool has_blocks : 1;
    bool has_detail : 1;
    bool is_clip : 1;                   // it serves as one, and has no quads
    bool has_solid : 1;                 // triangles that are not level
    bool has_translucent_triangles : 1; // translucent triangles
    bool reads_others : 1;              // its picture, or its outline as a clip, is made from other drawables
    bool is_oblique : 1;                // it has a fill outside its xy plane
    uint64_t watch_key;                 // see watches.h
    tl_bounds bounds;                   // in its own space, without the strokes' width
    float half_width, spike; // of its widest stroke, and how many half widths a corner may stick out
} tli_figure;

// One quad to draw, as common.wgsl declares it. All zero draws nothing.
typedef struct {
    uint32_t entity; // its row plus one, times two, and one more for a line
    uint32_t drawable;
    uint32_t color;
    uint32_t piece; // of triangles
} tli_item;

static inline uint32_t tli_item_row(tli_item item) { return item.entity / 2 - 1; }
static inline bool tli_item_is_mesh(tli_item item) { return item.entity && item.entity % 2 == 0; }

typedef struct {
    tl_world *world; // the private one
    tli_stock meshes, lines;
    tli_store store;
    // For each of the model's nodes. A detail counts only where the figure has one.
    TLI_ARRAY(tli_figure) all;
    TLI_ARRAY(tli_detail) details;

    // Sums over the figures.
    size_t items, with_detail;
    size_t with_type[TLI_TYPE_BITS];
} tli_figures;

// `limit` is the most bytes that the device can bind.
bool tli_figures_init(tli_figures *figures, size_t limit);
bool tli_figures_reserve(tli_figures *figures, size_t drawables);
void tli_figures_release(tli_figures *figures, tl_gpu *gpu);

// Lets go of all that a figure has, but for up to so many entities, which are to be written over.
void tli_figures_strip(tli_figures *figures, uint32_t index, uint32_t meshes, uint32_t lines);

// Gives a stripped figure new facts, and as many entities as those count. There are enough spare ones.
void tli_figures_set(tli_figures *figures, uint32_t index, const tli_figure *facts);

// Writes a figure's items, in the order that they are drawn. Returns whether any differed. Any thread may.
bool tli_figures_pack(const tli_figures *figures, uint32_t index, tli_item *items);

// Starts loading what packing will read of a figure's first mesh.
static TL__INLINE void tli_figures_prefetch(const tli_figures *figures, uint32_t index) {
    uint32_t link = figures->all.items[index].meshes.first;
    if (!link) return;
    __builtin_prefetch(&figures->meshes.siblings[link - 1]);
    __builtin_prefetch(&figures->meshes.transforms[link - 1]);
    __builtin_prefetch(&figures->meshes.colors[link - 1]);
}

// A bit for each type that some figure has.
uint32_t tli_figures_types(const tli_figures *figures);

void tli_figures_validate(const tli_figures *figures);
