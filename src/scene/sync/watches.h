// Which assets the figures were made from. Drawables that read the same ones share a watch, so each is polled
// once, however many they are.
#pragma once

#include <talus/assets.h>

#include "base/array.h"
#include "base/map.h"
#include "scene/project/sketch.h"

typedef struct {
    uint64_t key; // of the watch that it belongs to
    tli_seen_asset seen;
} tli_watched_asset;

// All zero is empty.
typedef struct {
    TLI_ARRAY(tli_watched_asset) assets;
    tli_map keys; // of the watches that have not fired
} tli_watches;

// The key of the watch on these assets. Zero if there are none.
uint64_t tli_watch_key(const tli_seen_asset *assets, size_t count);

static inline bool tli_watches_have(const tli_watches *watches, uint64_t key) {
    return !key || tli_map_find(&watches->keys, key);
}

// Starts to watch them, unless it does already. False if memory runs out.
bool tli_watches_add(tli_watches *watches, const tli_seen_asset *assets, size_t count);

// Ends each watch of an asset that has changed. Returns whether there was any.
bool tli_watches_poll(tli_watches *watches, const tl_assets *store);

void tli_watches_release(tli_watches *watches);
