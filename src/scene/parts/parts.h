// A part draws nothing itself. It selects some of its owner's primitives, and its props are applied to those
// each time that the owner is projected. So the pieces keep their order, and overlapping parts add up.
#pragma once

#include "scene/project/emitter.h"

typedef enum {
    TLI_EVERY_OCCURRENCE,
    TLI_ONE_OCCURRENCE,
    TLI_ONE_UNIT,
    TLI_LAST_UNITS, // from one on
    TLI_ONE_CELL,
    TLI_ONE_COLUMN,
    TLI_UNTYPED,   // the letters that tl_type_on has yet to bring
    TLI_NO_LETTER, // all that is in no letter, such as a background
} tli_selector_type;

typedef struct {
    tli_selector_type type;
    tl_unit unit;
    const char *name;
    size_t index, row;
    double typed; // the share of the letters that is not selected
} tli_selector;

// The state of a part's drawable.
typedef struct {
    tli_selector selector;
    tl_vec3 home; // the position at which it lies where its owner has put it
} tli_part;

// What a part selects. All zero is empty.
typedef struct {
    tli_ranges ranges; // in order, and apart
    size_t choices;    // how many the selector had to choose from
} tli_selection;

// Replaces `selection`. It selects within `outer` or, for NULL, among all `count` primitives. False without
// memory.
bool tli_select(const tli_selector *selector, const tli_marks *marks, size_t count, const tli_ranges *outer,
                tli_selection *selection);

// The centre of the box around some primitives, or the origin if they draw nothing.
tl_vec3 tli_ranges_center(const tli_ranges *ranges, const tli_sketch *sketch);
