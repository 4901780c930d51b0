// The floor: plain arrays, compiled with -O3 -march=native.
#include "workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A large array lies wholly in huge pages, as Talus's columns do.
static void *aligned(size_t size) {
    size_t unit = size < 1 << 20 ? 64 : 2 << 20;
    return aligned_alloc(unit, (size + unit - 1) / unit * unit);
}

static arrays new_arrays(size_t count) {
    return (arrays){aligned(count * sizeof(Position)), aligned(count * sizeof(Velocity)),
                    aligned(count * sizeof(Health))};
}

arrays filled_arrays(size_t count) {
    arrays made = new_arrays(count);
    for (size_t i = 0; i < count; i++) {
        made.positions[i] = (Position){seed_of(i), 0, 0};
        made.velocities[i] = (Velocity){1, 2, 3};
        made.healths[i] = (Health){100};
    }
    return made;
}

void free_arrays(arrays arrays) {
    free(arrays.positions);
    free(arrays.velocities);
    free(arrays.healths);
}

static sample finish(double cost, arrays arrays, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += arrays.positions[i].x + arrays.positions[i].z + arrays.velocities[i].y;
    free_arrays(arrays);
    return (sample){cost, sum};
}

sample arrays_spawn(size_t count) {
    double start = bench_now();
    arrays made = filled_arrays(count);
    return finish(nanoseconds_each(start, count), made, count);
}

sample arrays_spawn_batch(size_t count) {
    arrays source = filled_arrays(count);
    double start = bench_now();
    arrays made = new_arrays(count);
    memcpy(made.positions, source.positions, count * sizeof(Position));
    memcpy(made.velocities, source.velocities, count * sizeof(Velocity));
    memcpy(made.healths, source.healths, count * sizeof(Health));
    double cost = nanoseconds_each(start, count);
    free_arrays(source);
    return finish(cost, made, count);
}

__attribute__((noinline)) static void move(Position *restrict positions, const Velocity *restrict velocities,
                                           size_t count) {
    move_arrays(positions, velocities, count);
}

sample arrays_iterate(size_t count) { return iterate_arrays(count, move); }

sample iterate_arrays(size_t count, mover *loop) {
    arrays made = filled_arrays(count);
    double best = INFINITY;
    for (int repeat = 0; repeat < repeats_for(count); repeat++) {
        double start = bench_now();
        for (int pass = 0; pass < PASSES; pass++) loop(made.positions, made.velocities, count);
        best = fmin(best, nanoseconds_each(start, PASSES * count));
    }
    return finish(best, made, count);
}

sample arrays_get(size_t count) {
    arrays made = filled_arrays(count);
    uint32_t *order = shuffled(count);
    double start = bench_now(), sum = 0;
    for (size_t i = 0; i < count; i++) sum += made.positions[order[i]].x;
    double cost = nanoseconds_each(start, count);
    free(order);
    free_arrays(made);
    return (sample){cost, sum};
}

static void count_call(uint64_t *calls) { ++*calls; }

sample arrays_calls(size_t count) {
    void (*volatile function)(uint64_t *) = count_call;
    uint64_t calls = 0;
    double start = bench_now();
    for (size_t i = 0; i < SYSTEM_TICKS * count; i++) function(&calls);
    return (sample){nanoseconds_each(start, SYSTEM_TICKS * count), (double)calls};
}

sample arrays_bytes(size_t count) { return (sample){sizeof(Position) + sizeof(Velocity), (double)count}; }
