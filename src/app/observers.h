// Observers, and what waits for them. Triggers, and components that came or went, wait in one command buffer,
// so they are heard in the order in which they happened.
#pragma once

#include "app/system.h"

typedef struct tli_observers {
    TLI_ARRAY(tli_system *) added;
    tli_map by_cause;            // to the index of the first observer of a kind of cause and a type
    tl_commands waiting, firing; // the next round, and this one
    // The removals that wait, by entity and type. An `on_add` that comes too late finds its value there.
    tli_map removals;
    const char *last_cause;
} tli_observers;

// Fires what waits, and what that causes.
void tli_observers_fire(tl_app *app);

// Drops what waits, as the app ends.
void tli_observers_stop(tl_app *app);
