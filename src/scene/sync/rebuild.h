// Gives drawables new figures. It goes in waves, so that the blueprints in hand stay few: the crew builds a
// wave, the main thread finds room for it, and the crew writes it. Most edits need no new room, and are
// written at once.
#pragma once

#include "scene/sync/install.h"

// A drawable that there was no room for.
typedef struct {
    uint32_t drawable;
    tli_demand demand;
    bool is_reported;
} tli_waiting;

// The blueprints that one builder made from a run of drawables.
typedef struct {
    uint32_t builder;
    size_t first, end;
} tli_blueprint_run;

// All zero is empty.
typedef struct {
    tli_watches watches;
    TLI_ARRAY(tli_waiting) waiting;
    uint64_t projections; // by workers
    bool has_refused;     // for some other reason than room, since the caller last cleared this

    // Memory for the work.
    TLI_ARRAY(tli_builder) builders;
    TLI_ARRAY(tli_blueprint_run) yields;
    tli_indices put_off;
    size_t largest_wave; // in bytes
    int small_syncs;     // in a row, with no wave near that
} tli_rebuilder;

// False if there is no memory to start.
bool tli_rebuild(tli_rebuilder *rebuilder, tli_picture *picture, tl_scene *scene, const tl_assets *assets,
                 const tli_crew *crew, const tli_indices *drawables);

// Once a sync: frees the memory for the work if it has long been far too much.
void tli_rebuilder_age(tli_rebuilder *rebuilder);

void tli_rebuilder_release(tli_rebuilder *rebuilder);
