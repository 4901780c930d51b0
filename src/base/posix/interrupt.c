#include "base/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

enum { SIGNAL_COUNT = 6, PATIENCE = 3 };
static const int SIGNALS[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ, SIGXCPU};

// Signals belong to the process, so all callers share this.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int catchers;
static struct sigaction earlier[SIGNAL_COUNT];
static atomic_int caught, times_caught;

static void note_signal(int number) {
    atomic_store(&caught, number);
    // A program stuck in a loop of its own never reads the flag, and must still be stoppable.
    bool from_a_write = number == SIGPIPE || number == SIGXFSZ; // each failed write raises another
    if (!from_a_write && atomic_fetch_add(&times_caught, 1) + 1 >= PATIENCE) (void)signal(number, SIG_DFL);
}

// What is ignored stays so, as nohup asks. A program that handles SIGPIPE expects to live through it.
static bool should_catch(int number, const struct sigaction *present) {
    return number == SIGPIPE ? present->sa_handler == SIG_DFL : present->sa_handler != SIG_IGN;
}

void tli_interrupt_catch(void) {
    pthread_mutex_lock(&lock);
    if (catchers++ == 0) {
        atomic_store(&caught, 0);
        atomic_store(&times_caught, 0);
        const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
        for (int i = 0; i < SIGNAL_COUNT; i++) {
            sigaction(SIGNALS[i], NULL, &earlier[i]);
            if (should_catch(SIGNALS[i], &earlier[i])) sigaction(SIGNALS[i], &action, NULL);
        }
    }
    pthread_mutex_unlock(&lock);
}

void tli_interrupt_release(void) {
    pthread_mutex_lock(&lock);
    if (--catchers == 0) {
        for (int i = 0; i < SIGNAL_COUNT; i++) {
            struct sigaction present;
            sigaction(SIGNALS[i], NULL, &present);
            if (present.sa_handler == note_signal) sigaction(SIGNALS[i], &earlier[i], NULL);
        }
    }
    pthread_mutex_unlock(&lock);
}

int tli_interrupt_signal(void) { return atomic_load(&caught); }

const char *tli_signal_name(int number) { return strsignal(number); }
