// Finding what a selector stands for in a drawable.
#pragma once

#include <talus/part.h>

#include "base/map.h"
#include "scene/parts/parts.h"

// ---- cache.c: the last owner that was asked about, so that a loop over its letters projects it once ----

// One of the parts that start at a primitive.
typedef struct {
    tl_drawable part;
    uint32_t next; // a place plus one, or zero
} tli_part_start;

typedef struct {
    tl_drawable owner;
    uint64_t edits; // of the scene, then
    tli_sketch sketch;
    tli_marks marks;
    tli_map parts; // from tli_part_key to a drawable
    // Listed when they are first needed.
    TLI_ARRAY(tli_part_start) starts;
    tli_indices first_starts; // for each primitive, a place plus one
} tli_owner_cache;

// NULL, with an error, if the owner cannot be projected.
tli_owner_cache *tli_owner_cache_of(tl_scene *scene, const tli_node *owner);
uint64_t tli_part_key(const tli_node *parent, const tli_selector *selector);
bool tli_note_part_start(tli_owner_cache *cache, tl_drawable part, const tli_ranges *ranges);

// ---- search.c ----

typedef struct {
    const char *call;
    tl_scene *scene;
    const tli_node *node; // in which to search
    tli_selector selector;
    tli_owner_cache *cache;
    tli_selection outer, found; // `outer` is the node's own, if that is a part
} tli_search;

// End it whatever the result.
bool tli_begin_search(tli_search *search, tl_drawable drawable);
void tli_end_search(tli_search *search);

// ---- missing.c ----

void tli_report_missing(const tli_search *search);
