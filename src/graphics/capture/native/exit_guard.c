#include "graphics/capture/native/exit_guard.h"

#include "base/process.h"
#include "base/spin.h"

#include <stdio.h>
#include <stdlib.h>

static tli_spin lock;
static tli_exit_guard *guards;

void tli_exit_guard_add(tli_exit_guard *guard, void (*abandon)(void *user), void *user) {
    tli_spin_lock(&lock);
    *guard = (tli_exit_guard){abandon, user, tli_process_own_id(), guards};
    guards = guard;
    tli_spin_unlock(&lock);
}

void tli_exit_guard_remove(tli_exit_guard *guard) {
    tli_spin_lock(&lock);
    tli_exit_guard **link = &guards;
    while (*link != guard) link = &(*link)->next;
    *link = guard->next;
    tli_spin_unlock(&lock);
}

// Not atexit, since _Exit would then skip the functions that the program registered before.
__attribute__((destructor)) static void run_guards(void) {
    bool abandoned = false;
    tli_spin_lock(&lock);
    for (const tli_exit_guard *guard = guards; guard; guard = guard->next) {
        if (guard->process != tli_process_own_id()) continue; // we are a fork, and the export goes on
        guard->abandon(guard->user);
        abandoned = true;
    }
    tli_spin_unlock(&lock);
    if (!abandoned) return;
    (void)fflush(NULL);
    _Exit(EXIT_FAILURE);
}
