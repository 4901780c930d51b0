// Talus's ECS beside plain arrays and EnTT. usage: ecs [PART OF A ROW'S NAME]
#include "workloads.h"

#include "base/array.h"
#include "base/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(WITH_ENTT)
#define ENTT(name) entt_##name
#else
#define ENTT(name) NULL
#endif

enum { MILLION = 1000000 };

typedef struct row {
    const char *name;
    workload *talus, *baseline;
    size_t count, rounds;
    const char *unit;
    bench_goal goal;
    double target;
} row;

uint32_t *shuffled(size_t count) {
    uint32_t *order = calloc(count, sizeof *order);
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        size_t other = (size_t)(state >> 33) % (i + 1);
        order[i] = order[other];
        order[other] = (uint32_t)i;
    }
    return order;
}

static bool send_sample(sample taken) { return write(STDOUT_FILENO, &taken, sizeof taken) == sizeof taken; }

// Talus asks for huge pages itself. For a baseline, glibc is told to ask for them on all that malloc gives.
// It reads that setting only as a program starts.
static void become_baseline(char *program, const row *row) {
    setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", 1);
    execvp(program, (char *[]){program, "--baseline", (char *)row->name, NULL});
    _exit(EXIT_FAILURE);
}

// A process of its own keeps a sample from finding memory that an earlier one has warmed.
static sample take_sample(char *program, const row *row, bool is_baseline) {
    sample taken = {0};
    int ends[2];
    if (pipe(ends) != 0) return taken;
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        if (is_baseline) become_baseline(program, row);
        _exit(!send_sample(row->talus(row->count)));
    }
    close(ends[1]);
    if (read(ends[0], &taken, sizeof taken) != sizeof taken) taken = (sample){0};
    close(ends[0]);
    wait(NULL);
    return taken;
}

// Alternates the two sides, so that both meet the same machine, and keeps each one's minimum.
static bool measure(char *program, const row *row) {
    double talus = 1e300, baseline = 1e300;
    for (size_t round = 0; round < row->rounds; round++) {
        sample ours = take_sample(program, row, false), theirs = take_sample(program, row, true);
        if (ours.checksum != theirs.checksum || ours.checksum == 0) {
            fprintf(stderr, "%s: the checksums are %.17g and %.17g\n", row->name, ours.checksum,
                    theirs.checksum);
            return false;
        }
        if (ours.cost < talus) talus = ours.cost;
        if (theirs.cost < baseline) baseline = theirs.cost;
    }
    bench_row(row->name, talus, baseline, row->unit, row->goal, row->target);
    return true;
}

int main(int argc, char **argv) {
    int cores = tli_core_count();
    char parallel_name[64];
    snprintf(parallel_name, sizeof parallel_name, "heavy parallel each on %d cores, vs 1 thread", cores);
    // The targets are 1.8x on 2 cores and 12x on 16, and a straight line between.
    double parallel_target = cores >= 16 ? 12 : 1.8 + (cores - 2) * (12 - 1.8) / 14;

    const row rows[] = {
        {"spawn 1M, vs EnTT", talus_spawn, ENTT(spawn), MILLION, 15, "ns", BENCH_FASTER, 2},
        {"batch spawn 1M, vs arrays", talus_spawn_batch, arrays_spawn_batch, MILLION, 15, "ns", BENCH_WITHIN,
         1.5},
        {"iterate 10k, vs AVX2 arrays", talus_iterate, arrays_iterate_avx2, 10000, 15, "ns", BENCH_WITHIN,
         1.15},
        {"iterate 1M, vs native arrays", talus_iterate, arrays_iterate, MILLION, 15, "ns", BENCH_WITHIN,
         1.15},
        {"iterate 1,000 tables of 20, vs EnTT", talus_iterate_tables, ENTT(iterate_tables), 20000, 9, "ns",
         BENCH_FASTER, 1.3},
        {"random get of 1M, vs EnTT", talus_get, ENTT(get), MILLION, 9, "ns", BENCH_WITHIN, 1.5},
        {"batched random get of 1M, vs EnTT", talus_get_batch, ENTT(get), MILLION, 9, "ns", BENCH_WITHIN, 1},
        {"add or remove Health, vs EnTT", talus_add_remove, ENTT(add_remove), 100000, 15, "ns", BENCH_WITHIN,
         2.5},
        {"despawn 1M shuffled, vs EnTT", talus_despawn, ENTT(despawn), MILLION, 5, "ns", BENCH_FASTER, 4.5},
        {"deferred spawn of 100k, vs direct", talus_spawn_deferred, talus_spawn, 100000, 25, "ns",
         BENCH_WITHIN, 2.5},
        {"one system, vs a function pointer", talus_systems, arrays_calls, 200, 15, "ns", BENCH_WITHIN, 4},
        {"resident bytes an entity, at worst from 0.5M to 2M, vs its 24 of data", talus_bytes, arrays_bytes,
         2 * MILLION, 1, "B", BENCH_WITHIN, 56.0 / 24},
        {"find 1% changed among 1M, vs memcmp", talus_changed, arrays_compare, MILLION, 9, "ns", BENCH_WITHIN,
         2},
        {"find no change among 1M unwritten, vs 100", talus_unchanged, talus_few_unchanged, MILLION, 5, "ns",
         BENCH_WITHIN, 1.5},
        {parallel_name, talus_heavy_parallel, talus_heavy_serial, 200000, 9, "ns", BENCH_FASTER,
         parallel_target},
        {"100k moving transforms, vs sorted arrays", talus_transforms, arrays_transforms, 100000, 9, "ns",
         BENCH_WITHIN, 2},
        {"100k still transforms, vs 100", talus_still_transforms, talus_few_still_transforms, 100000, 5, "ns",
         BENCH_WITHIN, 1.5},
        {"spawn 1M, vs arrays", talus_spawn, arrays_spawn, MILLION, 9, "ns", BENCH_NO_TARGET, 0},
        {"spawn 10M, vs arrays", talus_spawn, arrays_spawn, 10 * MILLION, 3, "ns", BENCH_NO_TARGET, 0},
        {"iterate 10M, vs native arrays", talus_iterate, arrays_iterate, 10 * MILLION, 3, "ns", BENCH_WITHIN,
         1.15},
        {"batched random get of 1M, vs arrays", talus_get_batch, arrays_get, MILLION, 5, "ns",
         BENCH_NO_TARGET, 0},
        {"batched random get of 10M, vs arrays", talus_get_batch, arrays_get, 10 * MILLION, 2, "ns",
         BENCH_NO_TARGET, 0},
    };
    bool agreed = true;
    for (const row *row = rows; row < rows + TLI_COUNT(rows); row++) {
        if (argc > 2 && row->baseline && strcmp(row->name, argv[2]) == 0)
            return !send_sample(row->baseline(row->count));
        if (argc > 1 && !strstr(row->name, argv[1])) continue;
        if (row->baseline) agreed &= measure(argv[0], row);
        else fprintf(stderr, "%s: skipped, as EnTT is not installed; `make bench` installs it\n", row->name);
    }
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
