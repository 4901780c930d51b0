// Random edits, made to a world and to its model alike, and the check that the two still agree.
#pragma once

#include "model.h"

typedef struct {
    uint32_t number;
} Small;
// Only its last byte varies, and no vector is that long.
typedef struct {
    uint8_t padding[70], number;
} Large;
typedef struct {
    uint32_t *number;
} Owned;
void owned_drop(void *value);
bool owned_copy(void *to, const void *from);
TL_TYPE(Small);
TL_TYPE(Large);
TL_TYPE(Owned, .drop = owned_drop, .copy = owned_copy);
TL_TAG(Marked);

typedef struct trial {
    uint64_t seed;
    tl_world *world;
    model model;
    unsigned kinds;        // those in use: with fewer, tables are longer
    size_t pending_spawns; // recorded as commands
    bool is_void;          // a failed allocation lost a command, so the model no longer holds
} trial;

// Commands and systems reach it here.
extern trial the_trial;

// How many values of Owned have been made and not dropped.
extern long owned_count;

uint32_t trial_random(uint32_t limit);

// What the model has for a component.
uint64_t number_of(kind kind, const void *value);

// Makes one edit: at once, or by `commands` if they are not NULL. The model follows when it takes effect.
void edit_at_random(tl_commands *commands);

void check_world_against_model(void);
