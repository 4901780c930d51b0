// The ECS workloads. Each sets itself up, times its work on `count` entities, and sums what it left behind.
#pragma once

#include "bench.h"

TL_BEGIN_DECLS

typedef struct {
    float x, y, z;
} Position;
typedef struct {
    float x, y, z;
} Velocity;
typedef struct {
    float points;
} Health;
typedef struct {
    float cells[16];
} Transform;

typedef struct sample {
    double cost; // in the row's unit
    double checksum;
} sample;

typedef sample workload(size_t count);

enum { TABLE_BITS = 10, ROWS_A_TABLE = 20, SYSTEM_TICKS = 1000, PASSES = 8 };
#define STEP 0.5f

// Small whole numbers, so that every sum is exact in any order.
static inline float seed_of(size_t index) { return (float)(index % 128); }

static inline double nanoseconds_each(double start, size_t count) {
    return (bench_now() - start) * 1e9 / (double)count;
}

// How often to make PASSES passes over `count` entities: a short loop is repeated, and its best time kept.
static inline int repeats_for(size_t count) { return count < 100000 ? 200 : 3; }

// The same shuffle of 0 to count - 1 every time, to `free`.
uint32_t *shuffled(size_t count);

workload talus_spawn, talus_spawn_batch, talus_spawn_deferred, talus_iterate, talus_iterate_tables, talus_get,
    talus_get_batch, talus_add_remove, talus_despawn, talus_systems, talus_bytes, talus_heavy_serial,
    talus_heavy_parallel;
workload arrays_spawn, arrays_spawn_batch, arrays_iterate, arrays_get, arrays_calls, arrays_bytes;
workload arrays_iterate_avx2, talus_changed, arrays_compare, talus_unchanged, talus_few_unchanged;
workload talus_transforms, arrays_transforms, talus_still_transforms, talus_few_still_transforms;
workload entt_spawn, entt_iterate_tables, entt_get, entt_add_remove, entt_despawn;

// The source of a batch, to free with free_arrays.
typedef struct arrays {
    Position *positions;
    Velocity *velocities;
    Health *healths;
} arrays;

arrays filled_arrays(size_t count);
void free_arrays(arrays arrays);

#ifndef __cplusplus
static inline void move_arrays(Position *restrict positions, const Velocity *restrict velocities,
                               size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * STEP;
        positions[i].y += velocities[i].y * STEP;
        positions[i].z += velocities[i].z * STEP;
    }
}
#endif

// Times a copy of that loop, which each file compiles with its own flags.
typedef void mover(Position *positions, const Velocity *velocities, size_t count);
sample iterate_arrays(size_t count, mover *loop);

TL_END_DECLS
