// The arrays' loop for the instruction set that Talus's `each` uses.
#include "workloads.h"

#if defined(__x86_64__)
__attribute__((target("avx2")))
#endif
static void
move(Position *restrict positions, const Velocity *restrict velocities, size_t count) {
    move_arrays(positions, velocities, count);
}

sample arrays_iterate_avx2(size_t count) { return iterate_arrays(count, move); }
