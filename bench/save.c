// Saving and loading in memory, beside jansson alone. Its side only writes a tree that is already built, and
// only parses the same text into one, so it does less.
#include "bench.h"

#include <talus/talus.h>

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum { USUAL = 100000, MANY = 1000000, ROUNDS = 5 };

typedef struct {
    tl_vec3 position, velocity;
} Body;
typedef struct {
    int points;
    tl_entity target;
} Fighter;
TL_TYPE(Body, TL_FIELDS(Body, position, velocity));
TL_TYPE(Fighter, TL_FIELDS(Fighter, points, target));

// Microseconds an entity.
typedef struct costs {
    double save, load, dump, parse;
} costs;

static void keep_least(double *least, double start, size_t count) {
    *least = fmin(*least, (bench_now() - start) * 1e6 / (double)count);
}

// Families of four, with floats that need all their digits.
static tl_world *new_world(size_t count) {
    tl_world *world = tl_world_new();
    tl_entity last = {0};
    for (size_t i = 0; i < count; i++) {
        float t = (float)i;
        Body body = {{100 * sinf(t), 100 * cosf(t), t / 7}, {cosf(t * 3), sinf(t * 5), cosf(t * 7)}};
        tl_entity entity = tl_spawn(world, TL_VALUE_OF(Body, &body), TL_VALUE(Fighter, (int)(i % 100), last));
        if (i % 4) tl_insert(world, entity, TL_VALUE(tl_child_of, last));
        last = entity;
    }
    return world;
}

static void time_jansson(costs *least, const char *text, size_t size, size_t count) {
    double start = bench_now();
    json_t *tree = json_loadb(text, size, 0, NULL);
    keep_least(&least->parse, start, count);
    start = bench_now();
    char *dumped = json_dumps(tree, JSON_COMPACT | JSON_REAL_PRECISION(9));
    keep_least(&least->dump, start, count);
    if (!dumped) exit(EXIT_FAILURE);
    free(dumped);
    json_decref(tree);
}

static costs measure(size_t count) {
    costs least = {INFINITY, INFINITY, INFINITY, INFINITY};
    tl_world *world = new_world(count);
    for (int round = 0; round < (count == USUAL ? ROUNDS : 2); round++) {
        size_t size = 0;
        double start = bench_now();
        char *text = tl_world_save_text(world, &size, NULL);
        keep_least(&least.save, start, count);
        tl_world *copy = tl_world_new();
        start = bench_now();
        if (!tl_world_load_text(copy, text, size, NULL) || tl_world_count(copy) != count) exit(EXIT_FAILURE);
        keep_least(&least.load, start, count);
        tl_world_free(copy);
        if (count == USUAL) time_jansson(&least, text, size, count);
        tl_free(text);
    }
    tl_world_free(world);
    return least;
}

int main(void) {
    costs usual = measure(USUAL), many = measure(MANY);
    bench_row("save 100k entities, vs jansson's dump", usual.save, usual.dump, "us", BENCH_WITHIN, 2);
    bench_row("load 100k entities, vs jansson's parse", usual.load, usual.parse, "us", BENCH_WITHIN, 2);
    bench_row("save 1M, vs 100k", many.save, usual.save, "us", BENCH_WITHIN, 1.5);
    bench_row("load 1M, vs 100k", many.load, usual.load, "us", BENCH_WITHIN, 1.5);
    return 0;
}
