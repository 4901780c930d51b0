#include "support/test.h"

#include "base/clock.h"
#include "base/thread.h"

enum { THREADS = 4, TURNS = 200 };

typedef struct {
    tli_monitor *monitor;
    int seated, turn;
} table;

// Ends only if no wake-up is lost.
static void take_turns(void *user) {
    table *game = user;
    tli_monitor_lock(game->monitor);
    int seat = game->seated++;
    for (int i = 0; i < TURNS; i++) {
        while (game->turn % THREADS != seat) tli_monitor_wait(game->monitor);
        game->turn++;
        tli_monitor_wake_all(game->monitor);
    }
    tli_monitor_unlock(game->monitor);
}

TEST(threads_take_turns) {
    table game = {.monitor = tli_monitor_new()};
    tli_thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) threads[i] = tli_thread_start(take_turns, &game, 0);
    for (int i = 0; i < THREADS; i++) tli_thread_join(threads[i]);
    tli_monitor_free(game.monitor);
    assert_int_equal(game.turn, THREADS * TURNS);
    assert_true(tli_core_count() >= 1);
}

TEST(sleeps_and_timed_waits_end_but_not_at_once) {
    double began = tli_clock_now();
    tli_sleep(0.03);
    assert_true(tli_clock_now() - began > 0.02);

    tli_monitor *monitor = tli_monitor_new();
    tli_monitor_lock(monitor);
    int waits = 0;
    for (began = tli_clock_now(); tli_clock_now() - began < 0.05; waits++)
        tli_monitor_wait_for(monitor, 0.05);
    tli_monitor_unlock(monitor);
    tli_monitor_free(monitor);
    assert_true(waits < 10);
}

TEST_MAIN(CASE(threads_take_turns), CASE(sleeps_and_timed_waits_end_but_not_at_once))
