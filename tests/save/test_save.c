// Writing saves, and what comes back from them.
#include "support/test.h"
#include "types.h"

#include <float.h>
#include <math.h>
#include <string.h>

static tl_world *reloaded(const tl_world *world, const tl_save_desc *desc) {
    size_t size = 0;
    char *text = tl_world_save_text(world, &size, desc);
    tl_world *copy = tl_world_new();
    assert_true(text && tl_world_load_text(copy, text, size, NULL));
    tl_free(text);
    return copy;
}

static uint64_t any_bits(uint64_t *seed) {
    uint64_t high = test_random(seed);
    return high << 32 | test_random(seed);
}

// Any bit pattern, or a number as people type them.
static Numbers any_numbers(uint64_t *seed) {
    uint64_t bits = any_bits(seed) >> test_random(seed) % 64 / 60 * 50;
    Numbers n = {(int8_t)bits, (uint16_t)bits, (int32_t)bits, (int64_t)bits, bits, 0, 0, 0};
    memcpy(&n.single, &n.i32, sizeof n.single);
    memcpy(&n.twice, &bits, sizeof n.twice);
    if (test_random(seed) % 2 || isnan(n.twice)) n.twice = n.i32 / pow(10, test_random(seed) % 20);
    if (test_random(seed) % 2 || isnan(n.single)) n.single = (float)(n.u16 / pow(10, test_random(seed) % 12));
    n.longest = (long double)n.twice / 3;
    return n;
}

TEST(every_number_comes_back_exactly) {
    enum { COUNT = 20000 };
    static Numbers all[COUNT] = {
        {INT8_MIN, UINT16_MAX, INT32_MIN, INT64_MIN, UINT64_MAX, FLT_MAX, DBL_MAX, LDBL_MAX},
        {INT8_MAX, 0, INT32_MAX, INT64_MAX, 0, FLT_TRUE_MIN, DBL_TRUE_MIN, -LDBL_MIN},
        {.i64 = -(1LL << 53) - 1, .u64 = 1ULL << 53, .single = -0.0f, .twice = -0.0, .longest = -0.0L},
        {.single = INFINITY, .twice = -INFINITY, .longest = INFINITY},
        {.single = NAN, .twice = -NAN},
    };
    uint64_t seed = 1;
    for (size_t i = 5; i < COUNT; i++) all[i] = any_numbers(&seed);
    tl_world *world = tl_world_new();
    tl_spawn_batch(world, NULL, COUNT, TL_COLUMN(Numbers, all));
    tl_world *copy = reloaded(world, NULL);
    static tl_entity entities[COUNT];
    assert_int_equal(tl_world_list_entities(copy, entities, COUNT), COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const Numbers *back = tl_get(copy, entities[i], Numbers);
        assert_true(back->i8 == all[i].i8 && back->u16 == all[i].u16 && back->i32 == all[i].i32);
        assert_true(back->i64 == all[i].i64 && back->u64 == all[i].u64 && back->longest == all[i].longest);
        assert_memory_equal(&back->single, &all[i].single, sizeof(float));
        assert_memory_equal(&back->twice, &all[i].twice, sizeof(double));
    }
    tl_world_free(world);
    tl_world_free(copy);
}

TEST(a_load_adds_to_the_world_with_references_among_its_own) {
    tl_world *world = tl_world_new();
    tl_entity level = tl_spawn(world), outside = tl_spawn(world, TL_VALUE(Health, 1));
    tl_entity last = tl_spawn(world, TL_VALUE(tl_name, "last"));
    tl_spawn(world, TL_VALUE(tl_child_of, level),
             TL_VALUE(Gun, .model = {'1', '2', '3', '4', '5', '6', '7', '8'},
                      .aims = {{last, IDLE}, {outside, IDLE}}));
    tl_insert(world, last, TL_VALUE(tl_child_of, level));
    const char *path = test_path("a level ü.json");
    assert_true(tl_world_save(world, path, &(tl_save_desc){.parent = level}));

    for (int i = 0; i < 2; i++) {
        tl_entity home = tl_spawn(world);
        assert_true(tl_world_load(world, path, &(tl_load_desc){.parent = home}));
        tl_entity first = tl_world_first_child(world, home);
        const Gun *gun = tl_get(world, first, Gun);
        assert_memory_equal(gun->model, "12345678", 8);
        assert_true(gun->aims[0].target.id == tl_find_child(world, home, "last").id &&
                    !gun->aims[1].target.id);
        assert_int_equal(tl_world_next_sibling(world, first).id, gun->aims[0].target.id);
    }
    assert_int_equal(tl_world_count(world), 10);
    tl_world_free(world);
}

TEST(any_forest_is_written_the_same_after_a_load) {
    for (uint64_t trial = 0; trial < 50; trial++) {
        uint64_t seed = trial;
        tl_world *world = tl_world_new();
        tl_entity entities[30] = {0};
        for (int edits = 0; edits < 200; edits++) {
            tl_entity *entity = &entities[test_random(&seed) % 30], other = entities[test_random(&seed) % 30];
            uint32_t choice = test_random(&seed) % 12;
            if (!tl_alive(world, *entity)) *entity = tl_spawn(world, TL_VALUE(Health, edits));
            else if (choice == 0) tl_despawn(world, *entity);
            else if (choice == 1) tl_insert(world, *entity, TL_TAGGED(tl_disabled));
            else if (choice < 6) tl_insert(world, *entity, TL_VALUE(Aim, other, FIRING));
            else tl_insert(world, *entity, TL_VALUE(tl_child_of, other));
        }
        tl_world *copy = reloaded(world, NULL);
        char *before = tl_world_save_text(world, NULL, NULL), *after = tl_world_save_text(copy, NULL, NULL);
        assert_int_equal(tl_world_count(copy), tl_world_count(world));
        assert_string_equal(after, before);
        tl_free(before);
        tl_free(after);
        tl_world_free(world);
        tl_world_free(copy);
    }
}

typedef struct {
    int secret;
} Bare;
TL_TYPE(Bare);
typedef struct {
    Bare inner;
} Wrapper;
TL_TYPE(Wrapper, TL_FIELDS(Wrapper, typed(Bare, inner)));

TEST(what_cannot_be_saved_is_named_and_the_old_file_stays) {
    const char *path = test_write_file("slot.json", "old", 3);
    tl_world *world = tl_world_new();
    tl_spawn(world, TL_VALUE(Bare), TL_VALUE(Wrapper), TL_VALUE(tl_transform));
    tl_update_transforms(world);
    assert_false(tl_world_save(world, path, NULL));
    assert_error(TL_ERROR_UNSUPPORTED,
                 "Bare has no TL_FIELDS or TL_ENUM; Wrapper holds a Bare, which has no TL_FIELDS");
    assert_false(
        tl_world_save(world, path, &(tl_save_desc){.skip_unsaveable = true, .resources = {TL_TYPE_OF(Aim)}}));
    assert_error(TL_ERROR_NOT_FOUND, "resource Aim");
    assert_false(tl_world_save(world, test_path("no/folder.json"), &(tl_save_desc){.skip_unsaveable = true}));
    assert_error(TL_ERROR_IO, "folder.json");

    for (long successes = 0;; successes++) {
        char *text = test_read_file(path, NULL);
        assert_string_equal(text, "old");
        free(text);
        test_fail_allocation(successes);
        if (tl_world_save(world, path, &(tl_save_desc){.skip_unsaveable = true})) break;
    }
    test_fail_allocation(-1);
    assert_contains(test_log(), "leaves components out: Bare");
    char *text = test_read_file(path, NULL);
    assert_true(strstr(text, "\"tl_transform\"") && !strstr(text, "tl_world_transform") &&
                !strstr(text, "Bare"));
    free(text);
    tl_world_free(world);
}

static bool upload_level(tl_upload *upload, const int *source, int *value) {
    (void)upload;
    *value = *source;
    return true;
}
TL_ASSET(Level, int, int, .upload = upload_level);

typedef struct {
    Level level, none;
} Progress;
TL_TYPE(Progress, TL_FIELDS(Progress, asset(Level, level), asset(Level, none)));

static tl_app *app_with_assets(void) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_add_plugin(app, tl_assets_plugin, NULL);
    return app;
}

TEST(assets_go_by_name) {
    tl_app *first = app_with_assets(), *second = app_with_assets();
    tl_assets *assets = tl_get_resource(first, tl_assets), *others = tl_get_resource(second, tl_assets);
    const tl_save_desc desc = {.resources = {TL_TYPE_OF(Progress)}};
    const char *path = test_path("progress.json");
    tl_insert_resource(first, Progress, .level = tl_asset_add(assets, Level, NULL, &(int){1}));
    assert_false(tl_world_save(tl_app_world(first), path, &desc));
    assert_error(TL_ERROR_UNSUPPORTED, "Progress.level: its asset has no name");
    tl_insert_resource(first, Progress, .level = tl_asset_add(assets, Level, "cave", &(int){2}));
    assert_true(tl_world_save(tl_app_world(first), path, &desc));

    assert_false(tl_world_load(tl_app_world(second), path, NULL));
    assert_error(TL_ERROR_FORMAT, "names the Level \"cave\"");
    Level cave = tl_asset_add(others, Level, "cave", &(int){3});
    assert_true(tl_world_load(tl_app_world(second), path, NULL));
    const Progress *progress = tl_get_resource(second, Progress);
    assert_true(progress->level.asset.id == cave.asset.id && !progress->none.asset.id);
    tl_app_free(first);
    tl_app_free(second);
}

TEST(the_tanks_example_prints_what_it_says) {
    test_result result = TEST_RUN(TEST_EXAMPLES_DIR "/tanks");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.output, "red has 3\nblue has 2\nblue has 1\nblue has 0\na tank fell with 0\n"
                                       "loaded 2 entities: the long gun is on red\n");
}

TEST_MAIN(CASE(every_number_comes_back_exactly), CASE(a_load_adds_to_the_world_with_references_among_its_own),
          CASE(any_forest_is_written_the_same_after_a_load),
          CASE(what_cannot_be_saved_is_named_and_the_old_file_stays), CASE(assets_go_by_name),
          CASE(the_tanks_example_prints_what_it_says))
