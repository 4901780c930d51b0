// Chains of four transforms that all move on each pass, in Talus and in arrays with the parents first. Both
// sides move every entity and then compute its world matrix, with the same arithmetic, flags and page size.
#include "workloads.h"

#include "app/matrix.h"
#include "base/pages.h"

#include <stdlib.h>

enum { DEPTH = 4, REPEATS = 20, FEW = 100, IDLE_UPDATES = 1000 };

TL_QUERY(Moving, write(tl_transform, local));
TL_QUERY(Placed, read(tl_world_transform, placed));

// A third of a turn about (1, 1, 1), which keeps whole numbers whole.
static tl_transform transform_of(size_t index) {
    return (tl_transform){
        .position = {seed_of(index), 1, 2}, .rotation = {0.5f, 0.5f, 0.5f, 0.5f}, .scale = {2, 2, 2}};
}

static double sum_of(const tl_mat4 *matrix) {
    return (double)matrix->m[3][0] + matrix->m[3][1] + matrix->m[0][2];
}

static tl_world *new_chains(size_t count) {
    tl_world *world = tl_world_new();
    tl_entity above = {0};
    for (size_t i = 0; i < count; i++) {
        tl_transform local = transform_of(i);
        if (i % DEPTH)
            above = tl_spawn(world, TL_VALUE_OF(tl_transform, &local), TL_VALUE(tl_child_of, above));
        else above = tl_spawn(world, TL_VALUE_OF(tl_transform, &local));
    }
    tl_update_transforms(world);
    return world;
}

sample talus_transforms(size_t count) {
    tl_world *world = new_chains(count);
    sample best = {INFINITY, 0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = bench_now();
        TL_FOR_CHUNK(Moving, columns, chunk, tl_get_query(world, Moving))
            for (size_t i = 0; i < chunk->count; i++) columns.local[i].position.x += STEP;
        tl_update_transforms(world);
        best.cost = fmin(best.cost, nanoseconds_each(start, count));
    }
    TL_FOR(Placed, p, tl_get_query(world, Placed)) best.checksum += sum_of(&p.placed->matrix);
    tl_world_free(world);
    return best;
}

static void *new_array(size_t size) {
    void *array = aligned_alloc(64, (size + 63) / 64 * 64);
    tli_prefer_huge_pages(array, size);
    return array;
}

sample arrays_transforms(size_t count) {
    tl_transform *locals = new_array(count * sizeof *locals);
    uint32_t *parents =
        new_array(count * sizeof *parents); // an index into `matrices`, whose first is the identity
    tl_mat4 *matrices = new_array((count + 1) * sizeof *matrices);
    matrices[0] = (tl_mat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    for (uint32_t i = 0; i < count; i++) {
        locals[i] = transform_of(i);
        parents[i] = i % DEPTH ? i : 0;
    }
    sample best = {INFINITY, 0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = bench_now();
        for (size_t i = 0; i < count; i++) locals[i].position.x += STEP;
        for (size_t i = 0; i < count; i++) tli_compose(&matrices[i + 1], &matrices[parents[i]], &locals[i]);
        best.cost = fmin(best.cost, nanoseconds_each(start, count));
    }
    for (size_t i = 0; i < count; i++) best.checksum += sum_of(&matrices[i + 1]);
    free(locals);
    free(parents);
    free(matrices);
    return best;
}

// The cost is that of a whole update, so the same for any count if there is none for each entity.
sample talus_still_transforms(size_t count) {
    tl_world *world = new_chains(count);
    sample best = {INFINITY, 0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = bench_now();
        for (int i = 0; i < IDLE_UPDATES; i++) best.checksum += tl_update_transforms(world);
        best.cost = fmin(best.cost, nanoseconds_each(start, IDLE_UPDATES));
    }
    tl_world_free(world);
    return best;
}

sample talus_few_still_transforms(size_t count) {
    (void)count;
    return talus_still_transforms(FEW);
}
