// The sync boundary. A sync reads the model's list of changes, and brings the picture up to date in these
// steps:
//
//   places.c    props, through each drawable's ancestors
//   detail.c    and watches.c mark the drawables that the view or an asset has outdated
//   rebuild.c   projects the marked ones, by builder.c, and gives them entities, by install.c
//   order.c     puts the draw list in painter's order
//   damage.c    notes, along the way, which pixels must be drawn again
//
// Its work grows with what changed, not with the size of the scene. It writes nothing to the model.
#pragma once

#include "scene/sync/rebuild.h"

// What a sync has done to a drawable so far.
typedef struct {
    uint32_t sync;   // the one that the rest is about
    uint8_t placed;  // the tli_change values that it took in, its own and its ancestors'
    bool is_settled; // neither it nor an ancestor has a new place
    bool is_marked;
} tli_node_sync;

// The drawables that have had a new place or figure since picking last built its index. The list is kept only
// once picking has asked.
typedef struct {
    bool is_kept;
    tli_indices list;
    TLI_ARRAY(bool) is_listed; // for each of the model's nodes
    size_t news;               // changes since the last pick
} tli_outdated;

static inline bool tli_outdated_reserve(tli_outdated *outdated, size_t drawables) {
    return tli_array_reserve(&outdated->list, drawables) && tli_array_extend(&outdated->is_listed, drawables);
}

static inline void tli_outdated_add(tli_outdated *outdated, uint32_t index) {
    if (!outdated->is_kept) return;
    if (!outdated->is_listed.items[index]) outdated->list.items[outdated->list.count++] = index;
    outdated->is_listed.items[index] = true;
    outdated->news++;
}

typedef struct tli_sync {
    tli_picture picture;
    tli_rebuilder rebuilder;
    uint32_t number;                   // of the present sync
    TLI_ARRAY(tli_node_sync) progress; // for each of the model's nodes
    tli_indices marked;
    tli_outdated outdated;
    bool may_have_magnified; // some figure; see tli_detail_is_magnified
    int wasteful_syncs;      // in a row
} tli_sync;

typedef enum {
    TLI_SYNCED,
    TLI_SYNCED_IN_PART, // a drawable was left out, and the error is set
    // What came and went has left the buffers full of holes, or far too large. Nothing is fit to draw until
    // both the model and the sync have started afresh.
    TLI_NEEDS_FRESH_START,
} tli_sync_result;

// `limit` is the most bytes that the device can bind. After a failure it must still be released.
bool tli_sync_init(tli_sync *sync, size_t limit);

// With NULL for the last two, it leaves the buffers to the device and the assets to the store.
void tli_sync_release(tli_sync *sync, tl_gpu *gpu, tl_assets *assets);

tli_sync_result tli_sync_run(tli_sync *sync, tl_scene *scene, const tl_assets *assets, const tli_crew *crew);

// NULL before the first tick.
tli_sync *tli_sync_of(const tl_scene *scene);

// ---- Shared with propagate.c and room.c ----

static inline tli_node_sync *tli_sync_progress(tli_sync *sync, uint32_t index) {
    tli_node_sync *progress = &sync->progress.items[index];
    if (progress->sync != sync->number) *progress = (tli_node_sync){.sync = sync->number};
    return progress;
}

static inline void tli_sync_mark(tli_sync *sync, uint32_t index) {
    tli_node_sync *progress = tli_sync_progress(sync, index);
    if (!progress->is_marked) sync->marked.items[sync->marked.count++] = index;
    progress->is_marked = true;
}

// Marks a figure whose detail no longer holds.
void tli_sync_check_detail(tli_sync *sync, uint32_t index);

// Takes in the props and the layers that have changed.
void tli_sync_place(tli_sync *sync, const tl_scene *scene, const tli_crew *crew);

// Forgets the waiting drawables that have been removed, or are about to be built anyway.
void tli_sync_forget_waiting(tli_sync *sync, const tl_scene *scene);
// Marks those that there is now room for, in place of the marked ones.
void tli_sync_mark_waiting(tli_sync *sync);
// Whether there would be room for one of them, were it not for the holes in the store.
bool tli_sync_is_fragmented(const tli_sync *sync);
// Gives an error for each that is new. Returns whether there was one.
bool tli_sync_report_waiting(tli_sync *sync, const tl_scene *scene);
// Whether the picture holds several times the memory that it needs.
bool tli_sync_is_wasteful(const tli_sync *sync, const tl_scene *scene);
