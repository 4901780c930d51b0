// Which pixels a change can reach. The frame keeps the rest, which on a software adapter saves most of the
// time that an animation takes.
#pragma once

#include "scene/sync/figures.h"

// In pixels from the frame's top left. Nothing, if `low` is not below `high`.
typedef struct {
    tl_vec2 low, high;
    bool all;
    uint32_t additions;
} tli_damage;

// With more additions than this, finding their box costs more than it is likely to save.
enum { TLI_MOST_DAMAGE_ADDITIONS = 2048 };

// Adds the pixels that a figure covers.
void tli_damage_add(tli_damage *damage, const tli_figure *figure, tli_sight sight);
