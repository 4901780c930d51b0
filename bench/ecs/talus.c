// The workloads through Talus's public API.
#include "workloads.h"

#include <talus/talus.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    uint64_t count;
} Calls;
TL_TYPE(Position);
TL_TYPE(Velocity);
TL_TYPE(Health);
TL_TYPE(Transform);
TL_TYPE(Calls);

TL_QUERY(Mover, write(Position, pos), read(Velocity, vel));
TL_QUERY(Healthy, read(Health, health));

TL_SYSTEM(move, each(Mover, m)) {
    m.pos->x += m.vel->x * STEP;
    m.pos->y += m.vel->y * STEP;
    m.pos->z += m.vel->z * STEP;
}

TL_SYSTEM(heavy, each(Mover, m)) {
    for (int i = 0; i < 32; i++) m.pos->x = sinf(m.pos->x) + m.vel->x;
}

TL_SYSTEM(count_call, write(Calls, calls)) { calls->count++; }

static double checksum(tl_world *world) {
    double sum = 0;
    TL_FOR(Mover, m, tl_get_query(world, Mover)) sum += m.pos->x + m.pos->z + m.vel->y;
    return sum;
}

static sample finish(double cost, tl_world *world) {
    double sum = checksum(world);
    tl_world_free(world);
    return (sample){cost, sum};
}

#define SPAWN(target, index)                                                                \
    tl_spawn(target, TL_VALUE(Position, seed_of(index), 0, 0), TL_VALUE(Velocity, 1, 2, 3), \
             TL_VALUE(Health, 100))

sample talus_spawn(size_t count) {
    double start = bench_now();
    tl_world *world = tl_world_new();
    for (size_t i = 0; i < count; i++) SPAWN(world, i);
    return finish(nanoseconds_each(start, count), world);
}

sample talus_spawn_deferred(size_t count) {
    double start = bench_now();
    tl_world *world = tl_world_new();
    tl_commands *commands = tl_commands_new(world);
    for (size_t i = 0; i < count; i++) SPAWN(commands, i);
    tl_commands_apply(commands);
    double cost = nanoseconds_each(start, count);
    tl_commands_free(commands);
    return finish(cost, world);
}

static double populate(tl_world *world, tl_entity *entities, size_t count) {
    arrays source = filled_arrays(count);
    double start = bench_now();
    tl_spawn_batch(world, entities, count, TL_COLUMN(Position, source.positions),
                   TL_COLUMN(Velocity, source.velocities), TL_COLUMN(Health, source.healths));
    double cost = nanoseconds_each(start, count);
    free_arrays(source);
    return cost;
}

sample talus_spawn_batch(size_t count) {
    tl_world *world = tl_world_new();
    return finish(populate(world, NULL, count), world);
}

static sample best_tick(tl_app *app, int repeats, size_t visits) {
    double best = INFINITY;
    for (int repeat = 0; repeat < repeats; repeat++) {
        double start = bench_now();
        tl_app_tick(app);
        best = fmin(best, nanoseconds_each(start, visits));
    }
    double sum = checksum(tl_app_world(app));
    tl_app_free(app);
    return (sample){best, sum};
}

static tl_app *moving_app(void) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    for (int pass = 0; pass < PASSES; pass++) tl_add_system(app, TL_UPDATE, move);
    return app;
}

sample talus_iterate(size_t count) {
    tl_app *app = moving_app();
    populate(tl_app_world(app), NULL, count);
    return best_tick(app, repeats_for(count), PASSES * count);
}

sample talus_iterate_tables(size_t count) {
    static tl_type tags[TABLE_BITS];
    for (int bit = 0; bit < TABLE_BITS; bit++)
        if (!tags[bit].name) tags[bit] = (tl_type){.name = "Tag", .align = 1};
    tl_app *app = moving_app();
    for (size_t i = 0; i < count; i++) {
        tl_entity entity = SPAWN(app, i);
        for (int bit = 0; bit < TABLE_BITS; bit++)
            if (i / ROWS_A_TABLE >> bit & 1) tl_insert(app, entity, (tl_value){.type = &tags[bit]});
    }
    return best_tick(app, repeats_for(count), PASSES * count);
}

static tl_entity *populate_shuffled(tl_world *world, size_t count) {
    tl_entity *entities = calloc(count, sizeof *entities), *mixed = calloc(count, sizeof *mixed);
    uint32_t *order = shuffled(count);
    populate(world, entities, count);
    for (size_t i = 0; i < count; i++) mixed[i] = entities[order[i]];
    free(order);
    free(entities);
    return mixed;
}

static sample run_shuffled(size_t count,
                           double (*work)(tl_world *world, const tl_entity *entities, size_t count)) {
    tl_world *world = tl_world_new();
    tl_entity *entities = populate_shuffled(world, count);
    double start = bench_now(), sum = work(world, entities, count), cost = nanoseconds_each(start, count);
    free(entities);
    tl_world_free(world);
    return (sample){cost, sum};
}

static double get_each(tl_world *world, const tl_entity *entities, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += (uint32_t)tl_get(world, entities[i], Position)->x;
    return (double)sum;
}

static double get_in_batches(tl_world *world, const tl_entity *entities, size_t count) {
    enum { BATCH = 1000 };
    uint64_t sum = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        Position *positions[BATCH];
        tl_get_batch(world, entities + first, BATCH, Position, positions);
        for (size_t i = 0; i < BATCH; i++) sum += (uint32_t)positions[i]->x;
    }
    return (double)sum;
}

static double despawn_each(tl_world *world, const tl_entity *entities, size_t count) {
    for (size_t i = 0; i < count; i++) tl_despawn(world, entities[i]);
    return (double)(count - tl_world_count(world));
}

sample talus_get(size_t count) { return run_shuffled(count, get_each); }
sample talus_get_batch(size_t count) { return run_shuffled(count, get_in_batches); }
sample talus_despawn(size_t count) { return run_shuffled(count, despawn_each); }

sample talus_add_remove(size_t count) {
    tl_world *world = tl_world_new();
    tl_entity *entities = calloc(count, sizeof *entities);
    tl_spawn_batch(world, entities, count, TL_COLUMN(Transform, NULL));
    sample best = {INFINITY, 0};
    for (int repeat = 0; repeat < 4; repeat++) {
        double start = bench_now();
        for (size_t i = 0; i < count; i++) tl_insert(world, entities[i], TL_VALUE(Health, 100));
        best.checksum += (double)tl_query_count(tl_get_query(world, Healthy));
        for (size_t i = 0; i < count; i++) tl_remove(world, entities[i], Health);
        best.checksum -= (double)tl_query_count(tl_get_query(world, Healthy));
        best.cost = fmin(best.cost, nanoseconds_each(start, 2 * count));
    }
    free(entities);
    tl_world_free(world);
    return best;
}

sample talus_systems(size_t count) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_insert_resource(app, Calls);
    for (size_t i = 0; i < count; i++) tl_add_system(app, TL_UPDATE, count_call);
    tl_app_tick(app);
    Calls *calls = tl_get_resource(app, Calls);
    calls->count = 0;
    double start = bench_now();
    for (int tick = 0; tick < SYSTEM_TICKS; tick++) tl_app_tick(app);
    sample result = {nanoseconds_each(start, SYSTEM_TICKS * count), (double)calls->count};
    tl_app_free(app);
    return result;
}

static double resident_bytes(void) {
    char line[128] = "", *resident = line;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && fgets(line, sizeof line, file)) (void)strtol(line, &resident, 10);
    if (file) fclose(file);
    return strtod(resident, NULL) * getpagesize();
}

// It looks just after each power of two as well, where the arrays have doubled.
sample talus_bytes(size_t count) {
    double before = resident_bytes(), worst = 0;
    tl_world *world = tl_world_new();
    for (size_t spawned = 1; spawned <= count; spawned++) {
        tl_spawn(world, TL_VALUE(Position), TL_VALUE(Velocity));
        if (spawned >= count / 4 && spawned % 1024 == 1)
            worst = fmax(worst, (resident_bytes() - before) / (double)spawned);
    }
    sample result = {worst, (double)tl_world_count(world)};
    tl_world_free(world);
    return result;
}

static sample run_heavy(size_t count, uint32_t threads) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .threads = threads});
    tl_add_system(app, TL_UPDATE, heavy, .parallel = true);
    populate(tl_app_world(app), NULL, count);
    return best_tick(app, 4, count);
}

sample talus_heavy_serial(size_t count) { return run_heavy(count, 1); }
sample talus_heavy_parallel(size_t count) { return run_heavy(count, 0); }
