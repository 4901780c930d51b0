// Reading saves: the stored one of each version, ones as people edit them, and bad ones.
#include "support/test.h"
#include "types.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define VERSION_1 TEST_SOURCE_DIR "/tests/save/version1.json"
#define HEAD "{\"format\": \"talus-world\", \"version\": 1,\n"
#define ENTITIES(text) HEAD "\"entities\": [\n" text "]}"

static bool load(tl_world *world, const char *text) {
    return tl_world_load_text(world, text, strlen(text), NULL);
}

// It runs first, so no type has been used yet.
TEST(version_1_loads_as_a_first_act_and_is_written_back_the_same) {
    tl_world *world = tl_world_new();
    assert_true(tl_world_load(world, VERSION_1, NULL));
    tl_entity tank = tl_find(world, "Zoë \"the\" tank"), turret = tl_world_first_child(world, tank);
    assert_true(tl_get(world, tank, Health)->points == -7 && tl_has(world, tank, Player));
    const Gun *gun = tl_get(world, turret, Gun);
    assert_true(gun->loaded && gun->offset.x == 0.1f && signbit(gun->offset.y) && gun->tint.b == 0.25f);
    assert_true(gun->counts[1] == -2 && gun->aims[1].mode == 9 && !gun->aims[1].target.id && !gun->cache);
    assert_string_equal(gun->model, "long\xE9");
    assert_string_equal(gun->maker, "Acme");

    tl_entity third = gun->aims[0].target;
    const Numbers *numbers = tl_get(world, third, Numbers);
    assert_true(numbers->i8 == -128 && numbers->i64 == INT64_MIN && numbers->u64 == UINT64_MAX);
    assert_true(numbers->single == -INFINITY && numbers->twice == 0.1 + 0.2 && isnan(numbers->longest));
    assert_string_equal(tl_get(world, third, Note)->text, "two\nlines");
    assert_true(!tl_enabled(world, third) && tl_get_resource(world, Aim)->target.id == third.id);
    assert_int_equal(*tl_get_resource(world, Mode), BROKEN);

    char *stored = test_read_file(VERSION_1, NULL);
    char *written =
        tl_world_save_text(world, NULL, &(tl_save_desc){.resources = {TL_TYPE_OF(Mode), TL_TYPE_OF(Aim)}});
    assert_string_equal(written, stored);
    free(stored);
    tl_free(written);
    tl_world_free(world);
    assert_int_equal(test_log_problems(), 0);
}

TEST(a_save_as_people_edit_it_loads_alike) {
    const char *const forms[] = {
        ENTITIES("{\"$id\": 1, \"Health\": {\"points\": 3}}, {\"tl_child_of\": {\"parent\": 1}}"),
        "\xEF\xBB\xBF{\r\n\t\"format\" : \"talus-world\",\r\n\"version\":1.0,\"resources\":{},\r\n"
        "\"entities\":[{\"Health\":{\"points\":3.0},\"$id\":70},{\"tl_child_of\":{\"parent\":70}}]\r\n}"
        "\r\n\r\n",
        "{\"entities\": [{\"$id\": 9, \"H\\u0065alth\": {\"points\": \"3\"}}, {\"$id\": 1, \"tl_child_of\": "
        "{\"parent\": 9}}],"
        "\"version\": 1, \"resources\": {}, \"format\": \"talus-world\"}",
        ENTITIES("{\"tl_child_of\": {\"parent\": 5}}, {\"$id\": 5, \"Health\": {\"points\": 3e0}}"),
    };
    char *texts[4];
    for (size_t i = 0; i < 4; i++) {
        tl_world *world = tl_world_new();
        assert_true(load(world, forms[i]));
        texts[i] = tl_world_save_text(world, NULL, NULL);
        assert_string_equal(texts[i], texts[0]);
        tl_world_free(world);
    }
    assert_contains(texts[0], "\"points\": 3}");
    for (size_t i = 0; i < 4; i++) tl_free(texts[i]);
    assert_int_equal(test_log_problems(), 0);
}

TEST(fields_may_come_go_and_move) {
    tl_world *world = tl_world_new();
    assert_true(
        load(world, HEAD
             "\"resources\": {\"Gun\": {\"counts\": [4], \"ammo\": 3, \"offset\": [2], \"loaded\": true}},"
             "\"entities\": [{\"Gun\": {\"ammo\": {\"a\": []}}}]}"));
    const Gun *gun = tl_get_resource(world, Gun);
    assert_true(gun->loaded && gun->counts[0] == 4 && !gun->counts[1] && gun->offset.x == 2 && !gun->maker);
    assert_int_equal(test_log_problems(), 1);
    assert_contains(test_log(), "Gun has no field \"ammo\"");
    tl_world_free(world);
}

TEST(an_unknown_type_is_named) {
    tl_world *world = tl_world_new();
    const char *text =
        ENTITIES("{\"Health\": {},\n\"Helth\": {\"points\": 1}}, {\"Helth\": {}, \"tl_time\": {}}");
    assert_false(load(world, text));
    assert_error(TL_ERROR_NOT_FOUND, "line 4: this program has no type \"Helth\"");
    assert_true(tl_world_load_text(world, text, strlen(text), &(tl_load_desc){.skip_unknown = true}));
    assert_int_equal(tl_world_count(world), 2);
    assert_contains(test_log(), "\"Helth\" cannot be loaded");
    assert_contains(test_log(), "\"tl_time\" cannot be loaded");
    assert_int_equal(test_log_problems(), 3);
    tl_world_free(world);
}

static int additions;
TL_SYSTEM(count_additions, on_add(Note, note)) { additions++; }

#define AFTER_A_GOOD_ONE(text) ENTITIES("{\"$id\": 1, \"Note\": {\"text\": \"good\"}},\n" text)

TEST(a_bad_save_names_its_line_and_changes_nothing) {
    const char *const cases[][2] = {
        {"", "line 1: it is empty"},
        {"[]", "line 1: a save must start with {"},
        {"{}", "a save has \"format\""},
        {"{\"format\": \"gltf\"}", "this is no save"},
        {"{\"entities\": {\"new\": 1},\n\"format\": \"talus-world\", \"version\": 2}",
         "line 2: this save has version 2"},
        {HEAD "\"entites\": []}", "line 2: a save has only"},
        {HEAD "\"version\": 1}", "line 2: \"version\" is given twice"},
        {HEAD "// a comment\n}", "line 2: expected a name in double quotes in a save; JSON has no comments"},
        {ENTITIES("") "\n}", "line 4: there is more"},
        {HEAD "\"entities\": [\r{},\r{", "line 4: the text ends in the middle of an entity"},
        {AFTER_A_GOOD_ONE(""), "line 4: JSON allows no comma before ]"},
        {AFTER_A_GOOD_ONE("{} {}"), "line 4: expected a comma or ]"},
        {AFTER_A_GOOD_ONE("{\"Health\": {\n\"points\": 1,\n}}"), "line 6: "},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\n\"maker\": \"}\",\n\"counts\": [\n1,\ntrue]}}"),
         "line 8: Gun.counts[1]"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"single\": NaN}}"), "write \"nan\""},
        {AFTER_A_GOOD_ONE("{\"Health\": 3}"), "line 4: Health must be an object"},
        {AFTER_A_GOOD_ONE("{\"Health\": {}, \"Health\": {}}"), "Health is given twice"},
        {AFTER_A_GOOD_ONE("{\"Health\": {\"points\": 1, \"points\": 2}}"), "duplicate"},
        {AFTER_A_GOOD_ONE("{\"Health\": {\"points\": 2.5}}"), "Health.points must be a whole number"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"i8\": 128}}"), "from -128 to 127"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"u64\": -1}}"), "from 0 to 18446744073709551615"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"u64\": 18446744073709551615}}"), "in quotes"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"u64\": \"18446744073709551616\"}}"), "Numbers.u64 must be"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"single\": 1e39}}"), "too large"},
        {AFTER_A_GOOD_ONE("{\"Numbers\": {\"single\": \"1,5\"}}"), "must be a number"},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\"loaded\": 1}}"), "true or false"},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\"model\": \"12345678\"}}"), "has 8 bytes, and holds at most 7"},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\"model\": \"caf\xE9 \"}}"), "save the file as UTF-8"},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\"offset\": [1, 2, 3]}}"), "at most 2 items"},
        {AFTER_A_GOOD_ONE("{\"Gun\": {\"aims\": [{}, {\"mode\": \"idle\"}]}}"),
         "Gun.aims[1].mode is \"idle\", which is no name"},
        {AFTER_A_GOOD_ONE("{\"Note\": {\"text\": [104, 0]}}"), "bytes from 1 to 255"},
        {AFTER_A_GOOD_ONE("{\"$id\": 1}"), "line 4: two entities have the $id 1"},
        {AFTER_A_GOOD_ONE("{\"Aim\": {\"target\": 2}}"), "line 4: no entity has the $id 2"},
        {AFTER_A_GOOD_ONE("{\"tl_child_of\": {\"parent\": null}}"), "names no parent"},
        {AFTER_A_GOOD_ONE("{\"$id\": 2, \"tl_child_of\": {\"parent\": 3}},\n{\"$id\": 3, \"tl_child_of\": "
                          "{\"parent\": 2}}"),
         "line 4: this entity is its own ancestor"},
    };
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_add_observer(app, count_additions);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(load(tl_app_world(app), cases[i][0]));
        assert_error(TL_ERROR_FORMAT, cases[i][1]);
    }
    assert_false(tl_world_load_text(tl_app_world(app), "\xFF\xFE{\0}\0", 6, NULL));
    assert_error(TL_ERROR_FORMAT, "UTF-16");
    tl_app_tick(app);
    assert_true(tl_world_count(tl_app_world(app)) == 0 && additions == 0);
    assert_int_equal(tl_app_free(app), 0);
}

TEST(a_save_that_is_cut_short_anywhere_is_refused) {
    size_t size = 0;
    char *text = test_read_file(VERSION_1, &size);
    tl_world *world = tl_world_new();
    for (size_t kept = 0; kept < size - 1; kept++) {
        assert_false(tl_world_load_text(world, text, kept, NULL));
        assert_error(TL_ERROR_FORMAT, ", line ");
    }
    assert_true(tl_world_count(world) == 0 && !tl_get_resource(world, Aim));
    tl_world_free(world);
    free(text);
}

TEST(a_quick_load_keeps_the_order_and_overrules_a_state_that_was_set) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_world *world = tl_app_world(app);
    tl_add_state(app, Mode, FIRING);
    tl_entity entities[4];
    for (int i = 0; i < 4; i++) entities[i] = tl_spawn(app, TL_VALUE(Health, i));
    tl_app_tick(app);
    const tl_save_desc desc = {.resources = {TL_TYPE_OF(Mode)}};
    char *before = tl_world_save_text(world, NULL, &desc);
    tl_despawn_batch(world, entities, 4);
    tl_set_state(app, Mode, BROKEN);
    assert_true(load(world, before) && tl_app_tick(app));
    char *after = tl_world_save_text(world, NULL, &desc);
    assert_string_equal(after, before);
    tl_free(before);
    tl_free(after);
    tl_app_free(app);
}

TL_QUERY(Living, with(Health));

TEST(a_missing_file_or_a_busy_world_is_an_error) {
    tl_world *world = tl_world_new();
    assert_false(tl_world_load(world, test_path("none.json"), NULL));
    assert_error(TL_ERROR_NOT_FOUND, "none.json");
    assert_false(tl_world_load(world, TEST_SOURCE_DIR, NULL));
    assert_error(TL_ERROR_IO, "not a plain file");
    tl_spawn(world, TL_VALUE(Health));
    TL_FOR(Living, row, tl_get_query(world, Living)) assert_false(tl_world_load(world, VERSION_1, NULL));
    assert_error(TL_ERROR_STATE, "during a loop");
    assert_true(tl_world_count(world) == 1 && !tl_get_resource(world, Aim));
    tl_world_free(world);
}

TEST(a_failed_allocation_loads_nothing) {
    bool loaded = false;
    long successes = 0;
    for (; !loaded; successes++) {
        tl_world *world = tl_world_new();
        tl_entity level = tl_spawn(world);
        tl_insert_resource(world, Mode, FIRING);
        test_fail_allocation(successes);
        loaded = tl_world_load(world, VERSION_1, &(tl_load_desc){.parent = level});
        test_fail_allocation(-1);
        if (!loaded) assert_int_equal(tl_last_error().code, TL_ERROR_MEMORY);
        assert_int_equal(tl_world_count(world), loaded ? 4 : 1);
        assert_int_equal(*tl_get_resource(world, Mode), loaded ? BROKEN : FIRING);
        assert_int_equal(tl_get_resource(world, Aim) != NULL, loaded);
        tl_world_free(world);
        assert_int_equal(test_heap_now().blocks, 0);
    }
    assert_true(successes > 30);
}

TEST_MAIN(CASE(version_1_loads_as_a_first_act_and_is_written_back_the_same),
          CASE(a_quick_load_keeps_the_order_and_overrules_a_state_that_was_set),
          CASE(a_save_as_people_edit_it_loads_alike), CASE(fields_may_come_go_and_move),
          CASE(an_unknown_type_is_named), CASE(a_bad_save_names_its_line_and_changes_nothing),
          CASE(a_save_that_is_cut_short_anywhere_is_refused),
          CASE(a_missing_file_or_a_busy_world_is_an_error), CASE(a_failed_allocation_loads_nothing))
