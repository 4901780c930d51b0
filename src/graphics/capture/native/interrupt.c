#include "graphics/capture/native/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

enum { SIGNAL_COUNT = 4, PATIENCE = 3 };
static const int SIGNALS[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};

// Signals belong to the process, so all recordings share this.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int catchers;
static struct sigaction earlier[SIGNAL_COUNT];
static atomic_int caught, times_caught;

static void note_signal(int number) {
    atomic_store(&caught, number);
    // A program stuck in a loop of its own never reads the flag, and must still be stoppable.
    if (atomic_fetch_add(&times_caught, 1) + 1 == PATIENCE) (void)signal(number, SIG_DFL);
}

void tli_interrupt_catch(void) {
    pthread_mutex_lock(&lock);
    if (catchers++ == 0) {
        atomic_store(&caught, 0);
        atomic_store(&times_caught, 0);
        const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
        for (int i = 0; i < SIGNAL_COUNT; i++) {
            sigaction(SIGNALS[i], NULL, &earlier[i]);
            if (earlier[i].sa_handler != SIG_IGN) sigaction(SIGNALS[i], &action, NULL); // nohup holds
        }
    }
    pthread_mutex_unlock(&lock);
}

void tli_interrupt_release(void) {
    pthread_mutex_lock(&lock);
    if (--catchers == 0)
        for (int i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &earlier[i], NULL);
    pthread_mutex_unlock(&lock);
}

int tli_interrupt_signal(void) { return atomic_load(&caught); }
