// Random orderings, against the rule worked out the slow way.
#include "trace.h"

#include "app/app.h"

#include <stdio.h>
#include <string.h>

enum { MOST = 9, LABELS = 3 };
static const char *const words[MOST + LABELS] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "x", "y", "z"};

static void do_nothing(void *const *args, const tl_chunk *chunks, size_t count) {
    (void)args, (void)chunks, (void)count;
}

typedef struct {
    int count;
    tl_system systems[MOST];
    tl_system_desc descs[MOST];
} Stage;

// Only a name that the stage has, so that a cycle is the one way to be refused.
static const char *random_target(const Stage *stage, uint64_t *seed) {
    int other = (int)(test_random(seed) % (uint32_t)stage->count);
    if (test_random(seed) % 6) return NULL;
    return test_random(seed) % 2 ? stage->descs[other].label : words[other];
}

static void make_stage(Stage *stage, uint64_t seed) {
    *stage = (Stage){.count = 1 + (int)(test_random(&seed) % MOST)};
    for (int i = 0; i < stage->count; i++) {
        stage->systems[i] = (tl_system){.name = words[i], .run = do_nothing};
        stage->descs[i].parallel = true;
        if (test_random(&seed) % 2) stage->descs[i].label = words[MOST + test_random(&seed) % LABELS];
        if (test_random(&seed) % 4 == 0) stage->descs[i].order = (tl_order)(test_random(&seed) % 3);
    }
    for (int i = 0; i < 2 * stage->count; i++) {
        stage->descs[i / 2].after[i % 2] = random_target(stage, &seed);
        stage->descs[i / 2].before[i % 2] = random_target(stage, &seed);
    }
}

static bool means(const Stage *stage, const char *const *names, int asker, int other) {
    for (int i = 0; i < 2; i++)
        if (names[i] &&
            (names[i] == words[other] || (names[i] == stage->descs[other].label && other != asker)))
            return true;
    return false;
}

static bool precedes(const Stage *stage, int a, int b) {
    return means(stage, stage->descs[a].before, a, b) || means(stage, stage->descs[b].after, b, a);
}

static bool order_slowly(const Stage *stage, int *order) {
    int count = stage->count, ranks[MOST] = {0};
    for (int i = 0; i < count; i++)
        ranks[i] = i + count * (int[]){[TL_ORDER_ADDED] = 1, [TL_ORDER_LAST] = 2}[stage->descs[i].order];
    for (int round = 0; round < count; round++)
        for (int a = 0; a < count; a++)
            for (int b = 0; b < count; b++)
                if (means(stage, stage->descs[a].before, a, b) && ranks[b] < ranks[a]) ranks[a] = ranks[b];

    bool placed[MOST] = {0};
    for (int position = 0; position < count; position++) {
        int next = -1;
        for (int i = 0; i < count; i++) {
            bool is_free = !placed[i];
            for (int j = 0; j < count; j++) is_free = is_free && (placed[j] || !precedes(stage, j, i));
            if (is_free && (next < 0 || ranks[i] < ranks[next])) next = i;
        }
        if (next < 0) return false;
        placed[order[position] = next] = true;
    }
    return true;
}

// Each system joins the group before it, unless it must follow one of them or has another `.order`.
static void check_steps(const Stage *stage, const int *order, const tli_schedule_step *steps) {
    for (int position = 0, group = 0; position < stage->count; position++) {
        assert_string_equal(steps[position].system->name, words[order[position]]);
        bool leads = position == 0 || stage->descs[order[position]].order != stage->descs[order[group]].order;
        for (int i = group; i < position; i++) leads = leads || precedes(stage, order[i], order[position]);
        if (leads) group = position;
        assert_int_equal(steps[position].group_size != 0, leads);
    }
}

// The message's cycle reads "a" after "b" after "a", and each link must be one that was asked for.
static void check_cycle(const Stage *stage) {
    assert_contains(tl_last_error().message, "has a cycle");
    for (const char *at = tl_last_error().message; (at = strstr(at + 1, "\" after \""));)
        assert_true(precedes(stage, at[strlen("\" after \"")] - '0', at[-1] - '0'));
}

static tl_app *app_of(const Stage *stage) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .threads = 1});
    for (int i = 0; i < stage->count; i++)
        tl_app_add_system(app, TL_UPDATE, &stage->systems[i], &stage->descs[i]);
    return app;
}

TEST(any_ordering_gives_what_the_rule_says) {
    int cycles = 0;
    for (uint64_t seed = 0; seed < 5000; seed++) {
        Stage stage;
        int order[MOST] = {0};
        make_stage(&stage, seed);
        tl_app *app = app_of(&stage);
        bool holds = order_slowly(&stage, order);
        assert_int_equal(tl_app_tick(app), holds);
        if (holds) check_steps(&stage, order, app->stages[TL_UPDATE].steps.items);
        else check_cycle(&stage);
        cycles += !holds;
        tl_app_free(app);
    }
    assert_in_range(cycles, 500, 4000);
}

TL_SYSTEM(idle) {}

TEST(a_label_costs_memory_by_its_systems_and_not_by_their_pairs) {
    enum { HALF = 3000 };
    tl_app *app = trace_app((tl_app_desc){.threads = 1});
    for (int i = 0; i < HALF; i++) tl_add_system(app, TL_UPDATE, idle, .after = {"first"}, .parallel = true);
    for (int i = 0; i < HALF; i++) tl_add_system(app, TL_UPDATE, idle, .label = "first", .parallel = true);
    assert_true(tl_app_tick(app) && test_heap_now().largest < (size_t)HALF * 400);
    for (int i = 0; i < 2 * HALF; i++)
        assert_int_equal(app->stages[TL_UPDATE].steps.items[i].system->desc.label != NULL, i < HALF);
    tl_app_free(app);
}

TEST_MAIN(CASE(any_ordering_gives_what_the_rule_says),
          CASE(a_label_costs_memory_by_its_systems_and_not_by_their_pairs))
