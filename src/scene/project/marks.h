// What a kind said of its primitives, beside drawing them: its names, tokens and units. They are kept only
// while someone asks for parts.
#pragma once

#include <talus/kind.h>

#include "base/array.h"
#include "base/map.h"
#include "scene/hooks.h"

enum { TLI_UNITS = TL_UNIT_CELL + 1 };

typedef TLI_ARRAY(tli_range) tli_ranges;

// A name or a token.
typedef struct {
    tli_range range;
    uint32_t start, size; // in the marks' `text`
    uint32_t next_alike;  // of a name: the place of the next with its hash, or zero
} tli_label;

typedef TLI_ARRAY(tli_label) tli_labels;

typedef struct {
    uint32_t name;
    int depth;
} tli_open_part;

// All zero is empty. Each list is in the order begun.
typedef struct {
    tli_labels names, tokens;
    tli_map first_named, last_named; // from the hash of a name to its place
    TLI_ARRAY(char) text;
    tli_ranges units[TLI_UNITS];
    TLI_ARRAY(uint32_t) first_cells; // of each row

    // What has not ended yet, by the depth of the kind that began it. Depths count from 1.
    TLI_ARRAY(tli_open_part) open_parts;
    int unit_depths[TLI_UNITS], token_depth;
    bool is_at_border; // a kind has begun or returned since the last token
} tli_marks;

void tli_marks_release(tli_marks *marks);

// The kind that is running returns, and all that it began ends.
void tli_marks_leave_kind(tl_emitter *out);
