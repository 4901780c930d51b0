// Turns Ctrl-C and requests to terminate into a flag, so that a recording can clean up after itself.
#pragma once

#include <stdbool.h>

// Calls nest. The program's own handlers come back with the last release.
void tli_interrupt_catch(void);
void tli_interrupt_release(void);

// The signal that arrived, or 0.
int tli_interrupt_signal(void);
