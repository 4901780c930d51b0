// Runs kinds. Each thread that does so has a projector of its own.
#pragma once

#include "base/keeper.h"
#include "scene/model/extensions.h"
#include "scene/project/sketch.h"

// An effect that applies to what a kind emits from `first` on.
typedef struct {
    int type, depth;
    uint32_t first;
    const void *data[2]; // in the arena
} tli_push;

struct tli_node;

// A projection that is under way, within another.
typedef struct tli_underway {
    const struct tli_node *node;
    const struct tli_underway *outer;
} tli_underway;

enum { TLI_FAR_SOURCES = 64 };

// Give `scene` and `is_worker`; the rest starts as zero.
typedef struct {
    tl_scene *scene;
    // A worker runs only parallel kinds, and reports no error. On meeting either it gives up, and the main
    // thread does the drawable again. So users' code and messages keep to one thread and one order.
    bool is_worker, gave_up;
    int depth;                                // of projections within projections
    uint64_t projections;                     // calls of a drawable's own kind
    uint64_t far_readings;                    // by kinds, of drawables other than their own parents
    tl_drawable far_sources[TLI_FAR_SOURCES]; // of the latest of those, as a ring
    tli_extensions scratch;                   // see tli_emitter_scratch
    tl_keeper arena;              // holds the primitives' finishes, until the next outermost projection
    TLI_ARRAY(tli_push) pushes;   // that the kinds under way have not popped
    const tli_underway *underway; // the innermost
} tli_projector;

// Replaces `sketch` with what the node's kind emits, with its parts in their poses and, if it `is_shown`,
// only as far as it is drawn on. On failure the sketch has no primitives and, but on a worker, the error
// names the node.
bool tli_project(tli_projector *projector, const struct tli_node *node, bool is_shown, tli_sketch *sketch);

static inline void tli_note_far_reading(tli_projector *projector, tl_drawable source) {
    projector->far_sources[projector->far_readings++ % TLI_FAR_SOURCES] = source;
}

// Around any run of kinds.
void tli_projector_begin(tli_projector *projector);
void tli_projector_end(tli_projector *projector);

// Makes a worker's projector, or none, this thread's. Returns the one before, to be put back.
tli_projector *tli_projector_enter(tli_projector *projector);

// The projector for a call that a kind may have made, such as tl_get_bounds.
tli_projector *tli_projector_here(tl_scene *scene);

// Reports why the node cannot be drawn or, on a worker, gives up. Returns false.
bool tli_projector_refuse(tli_projector *projector, const struct tli_node *node, tl_error_code code,
                          const char *cause);

void tli_projector_release(tli_projector *projector);
