// A stage: its systems, their order, and running them.
#pragma once

#include "app/system.h"

typedef struct tli_schedule_step {
    tli_system *system;
    // For the first of some parallel systems that may overlap, how many they are. Else 0.
    uint32_t group_size;
    // It needs nothing done around the call, as long as its arguments are up to date.
    bool is_plain;
    bool flushes;
} tli_schedule_step;

typedef struct tli_stage {
    TLI_ARRAY(tli_system *) added;
    TLI_ARRAY(tli_schedule_step) steps; // the same in running order, once arranged
    TLI_ARRAY(tli_system *) recorders;  // those with commands
    size_t applied;                     // how many of those have had theirs applied in this run
    bool has_run;
} tli_stage;

// Puts systems that were added since the last time in order. False for an ordering that cannot hold.
bool tli_stage_arrange(tl_app *app, tl_stage which);
// Runs the systems, then their commands and the observers. Only TL_SHUTDOWN goes on after a failure.
void tli_stage_run(tl_app *app, tl_stage which);
// The systems themselves are freed apart, as their locals have a time to go.
void tli_stage_free(tli_stage *stage);

// Sees to what `needs_attention` asks for.
void tli_app_attend(tl_app *app);
