#include "base/interrupt.h"

#include "base/spin.h"
#include "base/windows/win32.h"

#include <signal.h>

enum { PATIENCE = 3, CLOSING_MILLISECONDS = 4000 };

// Console events belong to the process, so all callers share this.
static tli_spin lock;
static int catchers;
static atomic_int caught, times_caught;

// Runs on a thread of its own.
static BOOL WINAPI note_event(DWORD event) {
    bool from_a_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    atomic_store(&caught, from_a_key ? SIGINT : SIGTERM);
    // When the console closes, the process ends as soon as this returns.
    if (!from_a_key) Sleep(CLOSING_MILLISECONDS);
    // A program stuck in a loop of its own never reads the flag, and must still be stoppable.
    return atomic_fetch_add(&times_caught, 1) < PATIENCE;
}

void tli_interrupt_catch(void) {
    tli_spin_lock(&lock);
    if (catchers++ == 0) {
        atomic_store(&caught, 0);
        atomic_store(&times_caught, 0);
        SetConsoleCtrlHandler(note_event, TRUE);
    }
    tli_spin_unlock(&lock);
}

void tli_interrupt_release(void) {
    tli_spin_lock(&lock);
    if (--catchers == 0) SetConsoleCtrlHandler(note_event, FALSE);
    tli_spin_unlock(&lock);
}

int tli_interrupt_signal(void) { return atomic_load(&caught); }

const char *tli_signal_name(int number) { return number == SIGINT ? "Interrupt" : "Terminated"; }
