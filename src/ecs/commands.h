// The inside of a command buffer.
#pragma once

#include "ecs/world.h"

#include <talus/commands.h>

// Commands lie packed in blocks that never move, and that are kept for the next use.
typedef struct tli_command_block {
    struct tli_command_block *next;
    char *used, *end;
    _Alignas(8) char bytes[];
} tli_command_block;

struct tl_commands {
    tl_world *world;
    tli_command_block *first, *current;
    size_t count;
    bool applying;
    bool is_own; // made by tl_commands_new, and so for its maker to apply and free
    // If set, called and cleared before an id is taken, so that threads can take theirs in a fixed order.
    void (*wait_turn)(tl_commands *commands);
};

// An id for an entity that a command will spawn, or zero.
tl_entity tli_commands_reserve(tl_commands *commands);

// Consumes `value`, as the world's verbs do.
typedef bool tli_give_fn(tl_world *world, tl_value value);

// Records a call of `function`.
bool tli_commands_give(tl_commands *commands, tli_give_fn *function, tl_value value);

// Consumes the value that was recorded with the note, if there was one.
typedef bool tli_give_noted_fn(tl_world *world, void *note);

// The same with a note, which has no drop, before a value that may be zero. Returns the note's copy, and sets
// `*value_copy`; both stay where they are until the call. NULL on failure, which leaves the value to the
// caller.
void *tli_commands_give_noted(tl_commands *commands, tli_give_noted_fn *function, tl_value note,
                              tl_value value, void **value_copy);

// tl_commands_apply for any buffer.
bool tli_commands_apply(tl_commands *commands);
// Empties the buffer without applying it.
void tli_commands_discard(tl_commands *commands);
// Discards, and frees the blocks of a buffer that is part of something else.
void tli_commands_release(tl_commands *commands);
