// Turns Ctrl-C, a request to end, a closed pipe or a limit of the system into a flag, so that work can clean
// up after itself. A fourth request to end is no longer caught. For a desktop.
#pragma once

// Calls nest. The program's own handlers come back with the last release.
void tli_interrupt_catch(void);
void tli_interrupt_release(void);

// The signal that arrived, or 0. Windows's console events count as SIGINT and SIGTERM.
int tli_interrupt_signal(void);

// Such as "Interrupt".
const char *tli_signal_name(int number);
