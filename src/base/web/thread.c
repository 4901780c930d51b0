// A page has one thread.
#include "base/thread.h"

#include <talus/error.h>

struct tli_monitor {
    char unused;
};

tli_thread *tli_thread_start(void (*run)(void *user), void *user, size_t stack_size) {
    (void)run, (void)user, (void)stack_size;
    tl_fail(TL_ERROR_UNSUPPORTED, "cannot start a thread in a browser");
    return NULL;
}

void tli_thread_join(tli_thread *thread) { (void)thread; }

const bool tli_can_start_threads = false;

int tli_core_count(void) { return 1; }

void tli_sleep(double seconds) { (void)seconds; }

tli_monitor *tli_monitor_new(void) {
    static tli_monitor idle;
    return &idle;
}

void tli_monitor_free(tli_monitor *monitor) { (void)monitor; }
void tli_monitor_lock(tli_monitor *monitor) { (void)monitor; }
void tli_monitor_unlock(tli_monitor *monitor) { (void)monitor; }
void tli_monitor_wait(tli_monitor *monitor) { (void)monitor; }
void tli_monitor_wait_for(tli_monitor *monitor, double seconds) { (void)monitor, (void)seconds; }
void tli_monitor_wake_all(tli_monitor *monitor) { (void)monitor; }
