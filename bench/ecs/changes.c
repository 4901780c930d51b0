// Change detection: finding the few values that changed in a column which was handed out for writing.
#include "workloads.h"

#include <talus/talus.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 12, ONE_IN = 100, FEW = 100, IDLE_LOOKS = 1000 };

typedef Position Watched;
TL_PRIVATE_TYPE(Watched);
TL_QUERY(Writer, write(Watched, value));
TL_QUERY(Changed, read(Watched, value), changed(Watched));

static tl_world *watched_world(size_t count) {
    tl_world *world = tl_world_new();
    tl_spawn_batch(world, NULL, count, TL_COLUMN(Watched, NULL));
    TL_FOR(Changed, row, tl_get_query(world, Changed)) continue;
    return world;
}

// The changes are scattered, which is the worst for a search.
sample talus_changed(size_t count) {
    tl_world *world = watched_world(count);
    uint32_t *order = shuffled(count);
    size_t few = count / ONE_IN;
    sample best = {INFINITY, 0};
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        TL_FOR_CHUNK(Writer, columns, chunk, tl_get_query(world, Writer))
            for (size_t i = 0; i < few; i++) columns.value[order[repeat * few + i]].y = 1;
        double start = bench_now();
        TL_FOR(Changed, row, tl_get_query(world, Changed)) best.checksum += row.value->y;
        best.cost = fmin(best.cost, nanoseconds_each(start, count));
    }
    free(order);
    tl_world_free(world);
    return best;
}

// One memcmp of two equal columns, which finds no change and keeps no copy up to date.
sample arrays_compare(size_t count) {
    arrays first = filled_arrays(count), second = filled_arrays(count);
    size_t few = count / ONE_IN;
    sample best = {INFINITY, 0};
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        double start = bench_now();
        if (memcmp(first.positions, second.positions, count * sizeof(Position)) == 0)
            best.checksum += (double)few;
        best.cost = fmin(best.cost, nanoseconds_each(start, count));
    }
    free_arrays(first);
    free_arrays(second);
    return best;
}

// The cost is that of a whole look, so the same for any count if there is none for each entity.
sample talus_unchanged(size_t count) {
    tl_world *world = watched_world(count);
    sample best = {INFINITY, 1};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = bench_now();
        for (int i = 0; i < IDLE_LOOKS; i++)
            TL_FOR(Changed, row, tl_get_query(world, Changed)) best.checksum = 0;
        best.cost = fmin(best.cost, nanoseconds_each(start, IDLE_LOOKS));
    }
    tl_world_free(world);
    return best;
}

sample talus_few_unchanged(size_t count) {
    (void)count;
    return talus_unchanged(FEW);
}
