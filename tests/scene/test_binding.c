// What a binding to another language does: all by name and by plain functions, with a pointer for each
// callback.
#include "support/test.h"

static void count_hook(void) { ++*(int *)tl_hook_user(); }

static void drop_value(void *value) { (void)value, count_hook(); }

static bool copy_value(void *to, const void *from) {
    (void)to, (void)from, count_hook();
    return true;
}

static void run_system(void *const *args, const tl_chunk *chunks, size_t count) {
    (void)chunks, (void)count, ++*(int *)args[0];
}

static void project(const void *state, tl_emitter *out) { (void)state, (void)out, count_hook(); }

static bool upload(tl_upload *attempt, const void *source, void *value) {
    (void)attempt, (void)source, (void)value, count_hook();
    return true;
}

static float ease_by_user(float t) { return t * *(const float *)tl_hook_user(); }

static void own_plugin(tl_app *app, const int *fps) {
    tl_get_resource(app, tl_settings)->fps = (uint32_t)*fps;
}
TL_PLUGIN(own_plugin);

TEST(plugins_are_found_by_name) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    assert_true(tl_app_add_plugin(app, "own_plugin", &(int){7}) &&
                tl_get_resource(app, tl_settings)->fps == 7);
    assert_true(tl_app_add_plugin(app, "tl_scene_plugin", NULL) && tl_get_resource(app, tl_scene));
    tl_add_plugin(app, tl_scene_plugin, NULL);
    const char *first = NULL;
    assert_true(tl_list_plugins(&first, 1) >= 5 && !tl_app_failed(app));
    assert_string_equal(first, "own_plugin");
    assert_false(tl_app_add_plugin(app, "tl_scene", NULL));
    assert_error(TL_ERROR_NOT_FOUND, "no plugin \"tl_scene\"");
    assert_int_equal(tl_app_run(app), 1);
}

TEST(each_hook_gets_its_own_pointer) {
    static int values, runs, projections, uploads;
    static tl_type type = {"Foreign", 4, 4, .drop = drop_value, .copy = copy_value, .user = &values};
    static const tl_param PARAMS[] = {{.kind = TL_PARAM_USER}, {0}};
    static const tl_system SYSTEM = {"foreign", PARAMS, run_system, .user = &runs};
    static const tl_kind KIND = {"Foreign", 4, project, .user = &projections};
    static const tl_asset_type ASSET = {"Foreign", 4, 4, .upload = upload, .user = &uploads};
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .frames = 3, .width = 8, .height = 8, .fps = 1});
    tl_app_add_plugin(app, "tl_scene_plugin", NULL);
    tl_app_add_system(app, TL_UPDATE, &SYSTEM, NULL);
    tl_app_clone(app, tl_app_spawn(app, &(tl_value){&type, NULL}, 1));
    tl_app_insert_resource(app, (tl_value){&type, NULL});
    tl_asset_add_raw(tl_world_get_resource(tl_app_world(app), tl_find_type("tl_assets")), &ASSET, NULL, NULL);
    tl_scene *scene = tl_world_get_resource(tl_app_world(app), tl_find_type("tl_scene"));
    tl_drawable drawable = tl_scene_add_raw(scene, &KIND, NULL);
    float share = 0.5f;
    tl_timeline_set_user(scene, &share);
    tl_move_to(scene, drawable, (tl_vec3){4, 0, 0}, (tl_when){0, 1, ease_by_user});
    tl_timeline_set_user(scene, NULL);
    while (tl_app_tick(app)) continue;
    assert_true(tl_get_position(scene, drawable).x == 2);
    assert_int_equal(tl_app_free(app), 0);
    assert_true(values == 1 + 3 && runs == 3 && projections == 1 && uploads == 1);
}

TEST_MAIN(CASE(plugins_are_found_by_name), CASE(each_hook_gets_its_own_pointer))
