// The order of a stage's systems, worked out from their `.after`, `.before` and `.order`.
#pragma once

#include "app/system.h"

typedef struct tli_place {
    tli_system *system;
    size_t earliest; // the first position that is behind every system that it must follow
} tli_place;

// Fills a place for each system that was added, in running order. False for an ordering that cannot hold.
bool tli_stage_order(const tl_app *app, tl_stage stage, tli_place *places);
