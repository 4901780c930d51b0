// Random operations, on a world and on a naive model of one, with and without allocations that fail.
#include "support/test.h"

#include <string.h>

enum { TYPES = 9, SLOTS = 200, LARGEST = 96 };

static long live_values; // of the types with a drop

static void forget(void *value) {
    (void)value;
    live_values--;
}

static tl_type types[TYPES] = {
    {.name = "Tag", .size = 0, .align = 1},        {.name = "B1", .size = 1, .align = 1},
    {.name = "B3", .size = 3, .align = 1},         {.name = "B6", .size = 6, .align = 2, .drop = forget},
    {.name = "B12", .size = 12, .align = 4},       {.name = "B24", .size = 24, .align = 8, .drop = forget},
    {.name = "B40", .size = 40, .align = 8},       {.name = "B64", .size = 64, .align = 64},
    {.name = "B96", .size = LARGEST, .align = 32},
};

typedef struct modelled {
    tl_entity entity; // kept after a despawn, as a stale id
    bool alive;
    unsigned mask;
    uint8_t marks[TYPES]; // byte k of a value is its mark + k
} modelled;

typedef struct run {
    uint64_t seed;
    tl_world *world;
    tl_commands *commands;
    modelled slots[SLOTS];
} run;

typedef struct payload {
    size_t count;
    tl_value values[TYPES];
    uint8_t bytes[TYPES][LARGEST];
} payload;

static void make_payload(run *run, payload *payload, modelled *after) {
    payload->count = 0;
    uint32_t mask = test_random(&run->seed), first = test_random(&run->seed);
    if (first % 8) mask &= test_random(&run->seed);
    for (uint32_t i = 0; i < TYPES; i++) {
        uint32_t type = (first % TYPES + i) % TYPES;
        if (!(mask >> type & 1)) continue;
        after->mask |= 1u << type;
        after->marks[type] = (uint8_t)test_random(&run->seed);
        for (size_t k = 0; k < types[type].size; k++)
            payload->bytes[type][k] = (uint8_t)(after->marks[type] + k);
        payload->values[payload->count++] = (tl_value){&types[type], payload->bytes[type]};
        live_values += types[type].drop != NULL;
    }
}

static bool spawn(run *run, modelled *after, bool deferred) {
    payload payload;
    *after = (modelled){.alive = true};
    make_payload(run, &payload, after);
    if (deferred) after->entity = tl_commands_spawn(run->commands, payload.values, payload.count);
    else if (test_random(&run->seed) % 4)
        after->entity = tl_world_spawn(run->world, payload.values, payload.count);
    else {
        tl_column columns[TYPES];
        for (size_t i = 0; i < payload.count; i++)
            columns[i] = (tl_column){payload.values[i].type, payload.values[i].data};
        tl_world_spawn_batch(run->world, &after->entity, 1, columns, payload.count);
    }
    return after->entity.id != 0;
}

static bool insert(run *run, modelled *after, bool deferred) {
    payload payload;
    make_payload(run, &payload, after);
    if (deferred) return tl_commands_insert(run->commands, after->entity, payload.values, payload.count);
    return tl_world_insert(run->world, after->entity, payload.values, payload.count);
}

static bool remove_one(run *run, modelled *after, bool deferred) {
    uint32_t type = test_random(&run->seed) % TYPES;
    bool had = after->alive && after->mask >> type & 1;
    after->mask &= ~(1u << type);
    if (deferred) return tl_commands_remove(run->commands, after->entity, &types[type]);
    return tl_world_remove(run->world, after->entity, &types[type]) == had;
}

static bool despawn(run *run, modelled *after, bool deferred) {
    bool was_alive = after->alive;
    after->alive = false;
    return deferred ? tl_despawn(run->commands, after->entity)
                    : tl_despawn(run->world, after->entity) == was_alive;
}

// The model takes an operation only if the world did. Only a want of memory may stop one.
static void operate(run *run, bool deferred, bool flush) {
    modelled *slot = &run->slots[test_random(&run->seed) % SLOTS], after = *slot;
    uint32_t choice = test_random(&run->seed) % 8;
    tl_clear_error();
    bool worked;
    if (!slot->alive && (choice < 4 || (choice < 5 && !deferred))) worked = spawn(run, &after, deferred);
    else if (choice < 3 || choice == 4) worked = insert(run, &after, deferred);
    else if (choice < 7) worked = remove_one(run, &after, deferred);
    else worked = despawn(run, &after, deferred);
    if (flush) worked &= tl_commands_apply(run->commands);
    assert_int_equal(tl_last_error().code, worked ? TL_OK : TL_ERROR_MEMORY);
    if (worked) *slot = after;
}

static void check_entity(const run *run, const modelled *slot) {
    assert_int_equal(tl_alive(run->world, slot->entity), slot->alive);
    for (size_t type = 0; type < TYPES; type++) {
        const uint8_t *value = tl_world_get(run->world, slot->entity, &types[type]);
        assert_int_equal(value != NULL, slot->alive && slot->mask >> type & 1);
        assert_int_equal((uintptr_t)value % types[type].align, 0);
        for (size_t k = 0; value && k < types[type].size; k++)
            if (value[k] != (uint8_t)(slot->marks[type] + k)) fail();
    }
}

static void check_query(run *run) {
    uint32_t wanted = test_random(&run->seed) % TYPES, unwanted = test_random(&run->seed) % TYPES;
    tl_query *query = tl_world_query(run->world, (tl_term[]){{TL_TERM_READ, &types[wanted]}, {0}});
    query = tl_query_narrow(query, TL_TERM_WITHOUT, &types[unwanted]);
    if (!query) return;
    uint64_t expected = 0, seen = 0;
    for (const modelled *slot = run->slots; slot < run->slots + SLOTS; slot++)
        if (slot->alive && slot->mask >> wanted & 1 && !(slot->mask >> unwanted & 1))
            expected += slot->entity.id * (1 + (wanted ? slot->marks[wanted] : 0u));

    tl_loop loop = tl_query_begin(query);
    for (const tl_chunk *chunk = loop.next; chunk != loop.end; chunk++)
        for (size_t row = 0; row < chunk->count; row++) {
            const uint8_t *value = (const uint8_t *)chunk->columns[0] + row * types[wanted].size;
            seen += tl_chunk_entity(chunk, row).id * (1 + (wanted ? *value : 0u));
        }
    tl_query_end(query);
    assert_int_equal(seen, expected);
}

static void check(run *run) {
    size_t alive = 0;
    long droppable = 0;
    for (const modelled *slot = run->slots; slot < run->slots + SLOTS; slot++) {
        check_entity(run, slot);
        alive += slot->alive;
        for (size_t type = 0; type < TYPES; type++)
            droppable += slot->alive && slot->mask >> type & 1 && types[type].drop;
    }
    assert_int_equal(tl_world_count(run->world), alive);
    assert_int_equal(live_values, droppable);
    check_query(run);
}

static void finish(run *run) {
    tl_commands_free(run->commands);
    tl_world_free(run->world);
    assert_int_equal(live_values, 0);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(a_million_random_operations_match_the_model) {
    static run run = {.seed = 2026};
    run.commands = tl_commands_new(run.world = tl_world_new());
    for (int round = 0; round < 4000; round++) {
        for (int i = 0; i < 250; i++) operate(&run, round % 3 == 0, false);
        assert_true(tl_commands_apply(run.commands));
        check(&run);
    }
    assert_int_equal(test_log_problems(), 0);
    finish(&run);
}

TEST(failing_each_allocation_leaves_a_usable_world_and_no_leak) {
    static run run;
    long successes = 0;
    for (int problems = -1; problems != test_log_problems(); successes++) {
        problems = test_log_problems();
        memset(&run, 0, sizeof run);
        test_fail_allocation(successes);
        run.world = tl_world_new();
        run.commands = run.world ? tl_commands_new(run.world) : NULL;
        for (int i = 0; run.commands && i < 150; i++) {
            operate(&run, i % 2, true);
            if (i % 50 == 49) check(&run);
        }
        finish(&run);
    }
    assert_true(successes > 300);
}

TEST_MAIN(CASE(a_million_random_operations_match_the_model),
          CASE(failing_each_allocation_leaves_a_usable_world_and_no_leak))
