#include "trace.h"

#include "base/map.h"
#include "base/thread.h"

#include <stdatomic.h>

typedef struct {
    uint64_t value;
} Genes;
typedef struct {
    float value;
} Energy;
typedef struct {
    tl_entity child;
} Parent;
typedef struct {
    tl_entity who;
} Died;
typedef struct {
    uint64_t value;
} Hash;
TL_TYPE(Genes);
TL_TYPE(Energy);
TL_TYPE(Parent);
TL_TYPE(Died);
TL_TYPE(Hash);
TL_TAG(Odd);

TL_QUERY(Mutant, entity(id), write(Genes, genes));
TL_QUERY(Burner, write(Energy, energy));
TL_QUERY(Whole, entity(id), read(Genes, genes), read(Energy, energy), maybe_read(Parent, parent));

static void mix(Hash *hash, uint64_t value) { hash->value = tli_hash_mix(hash->value + value); }

TL_SYSTEM(live, each(Mutant, m), commands(cmd), sends(Died, deaths)) {
    uint64_t genes = m.genes->value = tli_hash_mix(m.genes->value + m.id.id);
    if (genes % 16 == 0) {
        tl_entity child = tl_spawn(cmd, TL_VALUE(Genes, genes), TL_VALUE(Energy, 1));
        tl_insert(cmd, m.id, TL_VALUE(Parent, child));
    } else if (genes % 16 == 1) {
        tl_despawn(cmd, m.id);
        tl_send(deaths, Died, m.id);
    } else if (genes % 16 == 2) tl_insert(cmd, m.id, TL_TAGGED(Odd));
}

TL_SYSTEM(burn, each(Burner, b)) { b.energy->value = b.energy->value * 0.93f + 0.01f; }
TL_SYSTEM(immigrate, commands(cmd)) { tl_spawn(cmd, TL_VALUE(Genes), TL_VALUE(Energy)); }

TL_SYSTEM(compare, each(Whole, w), query(Whole, all), sends(Died, deaths)) {
    Whole child;
    if (w.parent && tl_query_get(tl_query_without(all, Whole, Odd), Whole, w.parent->child, &child))
        tl_send(deaths, Died, {child.id.id + tl_query_count(tl_query_with(all, Whole, Odd))});
}

TL_SYSTEM(mourn, receives(Died, deaths), write(Hash, hash)) {
    TL_FOR_EVENT(Died, died, deaths) mix(hash, died->who.id);
}

TL_SYSTEM(digest, each(Whole, w), write(Hash, hash)) {
    mix(hash,
        w.id.id ^ w.genes->value ^ (uint64_t)(w.energy->value * 1e9f) ^ (w.parent ? w.parent->child.id : 0));
}

static uint64_t simulate(uint32_t threads, bool parallel) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .threads = threads});
    tl_insert_resource(app, Hash);
    tl_add_event(app, Died);
    tl_spawn_batch(app, NULL, 3000, TL_COLUMN(Genes, NULL), TL_COLUMN(Energy, NULL));
    const tl_system *systems[] = {TL_SYSTEM_OF(live),    TL_SYSTEM_OF(burn),  TL_SYSTEM_OF(immigrate),
                                  TL_SYSTEM_OF(compare), TL_SYSTEM_OF(mourn), TL_SYSTEM_OF(digest)};
    for (int i = 0; i < 6; i++)
        tl_app_add_system(app, TL_UPDATE, systems[i], &(tl_system_desc){.parallel = parallel});
    for (int i = 0; i < 40; i++) tl_app_tick(app);
    uint64_t hash = tl_get_resource(app, Hash)->value;
    return tl_app_free(app) == 0 ? hash : 0;
}

TEST(the_state_hash_is_the_same_at_any_thread_count) {
    uint64_t serial = simulate(1, false);
    assert_int_not_equal(serial, 0);
    assert_int_equal(simulate(1, true), serial);
    assert_int_equal(simulate(2, true), serial);
    assert_int_equal(simulate(8, true), serial);
    assert_true(test_log_problems() == 0 && test_heap_now().blocks == 0);
}

static atomic_int arrived, met;

// Only two that run at once can both get past this.
static void meet(void) {
    atomic_fetch_add(&arrived, 1);
    for (int waits = 0; atomic_load(&arrived) < 2 && waits < 20000; waits++) tli_sleep(0.001);
    if (atomic_load(&arrived) >= 2) atomic_fetch_add(&met, 1);
}

TL_SYSTEM(meet_once, read(tl_time, time)) { meet(); }
TL_SYSTEM(meet_for_each, each(Burner, b)) { meet(); }

TEST(systems_overlap_and_each_is_split) {
    for (int split = 0; split < 2; split++) {
        arrived = met = 0;
        tl_app *app = trace_app((tl_app_desc){.threads = 2, .frames = 1});
        tl_spawn_batch(app, NULL, 2, TL_COLUMN(Energy, NULL));
        if (split) tl_add_system(app, TL_UPDATE, meet_for_each, .parallel = true);
        for (int i = 0; !split && i < 2; i++) tl_add_system(app, TL_UPDATE, meet_once, .parallel = true);
        assert_true(tl_app_run(app) == 0 && met == 2);
    }
}

typedef struct Device Device;
TL_OPAQUE_TYPE(Device);
static _Thread_local int calls_here;

TL_SYSTEM(use_device, write(Device, device)) { calls_here++; }
TL_SYSTEM(dawdle) { tli_sleep(0.001); }

TEST(a_system_that_writes_an_opaque_resource_stays_on_the_main_thread) {
    tl_app *app = trace_app((tl_app_desc){.threads = 4, .frames = 20});
    tl_adopt_resource(app, Device, (Device *)&arrived, .drop = NULL);
    tl_add_system(app, TL_UPDATE, dawdle, .parallel = true);
    tl_add_system(app, TL_UPDATE, use_device, .parallel = true);
    assert_true(tl_app_run(app) == 0 && calls_here == 20);
}

static void simulate_on_thread(void *hash) { *(uint64_t *)hash = simulate(2, true); }

TEST(two_apps_run_at_once) {
    uint64_t other = 0;
    tli_thread *thread = tli_thread_start(simulate_on_thread, &other, 0);
    uint64_t own = simulate(2, true);
    tli_thread_join(thread);
    assert_true(own == other && own == simulate(1, false));
}

TEST(failing_each_allocation_of_the_workers_gives_no_leak) {
    for (long successes = 0, problems = -1; problems != test_log_problems(); successes++) {
        problems = test_log_problems();
        tl_app *app = trace_app((tl_app_desc){.threads = 3, .frames = 1});
        tl_spawn_batch(app, NULL, 9, TL_COLUMN(Energy, NULL));
        tl_add_system(app, TL_UPDATE, burn, .parallel = true);
        test_fail_allocation(successes);
        int code = tl_app_run(app);
        assert_int_equal(code, problems != test_log_problems());
        assert_int_equal(test_heap_now().blocks, 0);
    }
}

TEST_MAIN(CASE(a_system_that_writes_an_opaque_resource_stays_on_the_main_thread), CASE(two_apps_run_at_once),
          CASE(the_state_hash_is_the_same_at_any_thread_count), CASE(systems_overlap_and_each_is_split),
          CASE(failing_each_allocation_of_the_workers_gives_no_leak))
