// Each kind of callback tries each call that could pull the scene from under it.
#include "stage.h"

static stage s;
static tl_drawable group, self;
static int calls;

static void try_to_end_the_app(void) {
    calls++;
    assert_false(tl_app_tick(s.app.app));
    assert_error(TL_ERROR_STATE, "tl_app_tick");
    assert_int_not_equal(tl_app_free(s.app.app), 0);
    assert_error(TL_ERROR_STATE, "tl_app_free");
    assert_false(tl_remove_resource(tl_app_world(s.app.app), tl_scene));
}

static void try_everything(void) {
    try_to_end_the_app();
    tl_scene *scene = s.scene;
    assert_false(tl_set_parent(scene, self, (tl_drawable){0}) || tl_scene_remove(scene, group) ||
                 tl_scene_add_group(scene).id || tl_set_position(scene, group, (tl_vec3){1, 0, 0}) ||
                 tl_set_layer(scene, group, 1) || tl_scene_mark(scene, group) || tl_set_camera(scene, NULL) ||
                 tl_timeline_seek(scene, 1) || tl_fade_in(scene, group, (tl_when){0}) > 0);
    assert_false(tl_timeline_set_paused(scene, true) || tl_timeline_set_keys(scene, true) ||
                 tl_scene_set_background(scene, RED));
    assert_error(TL_ERROR_STATE, "must not change the scene");
}

static void start(void) {
    s = stage_new(16);
    group = tl_scene_add_group(s.scene);
    calls = 0;
}

static void finish(int least_calls) {
    assert_true(calls >= least_calls);
    stage_free(&s);
}

static double meddling_function(double x, void *user) {
    (void)user;
    if (x == 0) try_everything();
    return x;
}

TEST(a_plots_function_cannot_change_the_scene) {
    start();
    self = tl_scene_add(s.scene, tl_plot, .function = meddling_function, .to = 1);
    tl_set_parent(s.scene, self, group);
    assert_near(tl_get_bounds(s.scene, group).max.y, 1, 0.03);
    gpu_app_tick(&s.app);
    finish(2);
}

typedef struct {
    float radius;
    tl_color fill;
} Meddler;

static void keep_meddling(tl_keeper *keeper, void *state) {
    (void)keeper, (void)state;
    try_everything();
}

static void fill_meddling(void *state) { keep_meddling(NULL, state); }

TL_DRAWABLE_WITH(Meddler, meddler, out, .keep = keep_meddling, .resolve_colors = fill_meddling,
                 TL_FIELDS(Meddler, radius, fill)) {
    try_everything();
    tl_emit_circle(out, (tl_vec2){0, 0}, meddler->radius, NULL);
}

TEST(nor_can_a_kinds_callbacks) {
    start();
    self = tl_scene_add(s.scene, Meddler, .radius = 1);
    assert_true(tl_scene_edit(s.scene, self, Meddler, radius, 2));
    assert_true(tl_tween(s.scene, self, Meddler, fill, RED, (tl_when){.at = 9}) > 0);
    assert_near(stage_ink(&s), 4 * PI, 0.3);
    finish(4);
}

static void removing_updater(tl_scene *scene, double time, void *user) {
    (void)time, (void)user;
    try_to_end_the_app();
    assert_false(tl_timeline_seek(scene, 0));
    if (tl_scene_has(scene, group)) tl_scene_remove(scene, group);
    assert_true(tl_add_updater(scene, removing_updater, NULL));
}

static float removing_ease(float t) {
    try_to_end_the_app();
    if (t > 0 && t < 1 && tl_scene_has(s.scene, self)) tl_scene_remove(s.scene, self);
    return t;
}

TEST(updaters_and_easings_may_remove_drawables_but_not_the_app) {
    start();
    self = tl_scene_add(s.scene, tl_circle, .radius = 1);
    tl_tween(s.scene, self, tl_circle, radius, 2, (tl_when){.ease = removing_ease});
    tl_morph(s.scene, self, group, (tl_when){.ease = removing_ease});
    tl_add_updater(s.scene, removing_updater, NULL);
    assert_true(tl_timeline_seek(s.scene, 0.5));
    gpu_app_tick(&s.app);
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 0);
    finish(4);
}

static double removing_animation(tl_scene *scene, tl_drawable child, tl_when when) {
    try_to_end_the_app();
    assert_false(tl_timeline_seek(scene, 0));
    double end = tl_fade_in(scene, child, when);
    tl_scene_remove(scene, group);
    return end;
}

TEST(a_stagger_survives_the_removal_of_its_group) {
    start();
    for (int i = 0; i < 3; i++) tl_set_parent(s.scene, tl_scene_add_group(s.scene), group);
    assert_near(tl_stagger(s.scene, group, removing_animation, 1, (tl_when){0}), 1, 0);
    gpu_app_tick(&s.app);
    finish(1);
}

typedef struct {
    tl_drawable drawable;
} Owner;

static void drop_owner(void *value) {
    calls++;
    assert_int_not_equal(tl_app_free(s.app.app), 0);
    assert_false(tl_app_tick(s.app.app));
    assert_true(tl_scene_remove(s.scene, ((Owner *)value)->drawable));
}
TL_TYPE(Owner, .drop = drop_owner);

TEST(a_drop_cannot_end_the_app) {
    start();
    tl_world *world = tl_app_world(s.app.app);
    tl_despawn(world, tl_spawn(world, TL_VALUE(Owner, tl_scene_add_group(s.scene))));
    tl_insert_resource(world, Owner, tl_scene_add_group(s.scene));
    assert_true(tl_remove_resource(world, Owner));
    tl_spawn(world, TL_VALUE(Owner, tl_scene_add_group(s.scene)));
    tl_insert_resource(world, Owner, tl_scene_add_group(s.scene));
    finish(2);
    assert_int_equal(calls, 4);
}

static tl_texture doomed;

static double removing_function(double x, void *user) {
    (void)user;
    if (calls++ == 0) tl_asset_remove(s.app.assets, doomed.asset);
    return x + 100;
}

TEST(a_texture_that_is_removed_during_a_sync_costs_only_its_image) {
    start();
    const uint32_t texel = UINT32_MAX;
    doomed = tl_texture_add(s.app.assets, NULL,
                            &(tl_texture_desc){.width = 1, .height = 1, .data = TL_BYTES(texel)});
    tl_scene_add(s.scene, tl_rect, .width = 2, .height = 2);
    tl_scene_add(s.scene, tl_image, .texture = doomed, .width = 6);
    tl_scene_add(s.scene, tl_plot, .function = removing_function, .to = 1);
    for (int i = 0; i < 2; i++) assert_true(tl_app_tick(s.app.app));
    assert_contains(test_log(), "its texture was removed");
    assert_near(stage_ink(&s), 4, 0.01);
    finish(1);
}

static bool keep_ending(tl_keeper *keeper, void *source) {
    (void)keeper, (void)source;
    try_to_end_the_app();
    return true;
}

static bool upload_ending(tl_upload *upload, const void *source, void *value) {
    (void)upload, (void)source;
    return keep_ending(NULL, value);
}

static void drop_ending(tl_world *world, void *value) {
    (void)world;
    keep_ending(NULL, value);
}

TEST(nor_can_an_asset_types_callbacks) {
    start();
    static const tl_asset_type type = {.name = "Ender",
                                       .source_size = 1,
                                       .value_size = 1,
                                       .keep = keep_ending,
                                       .upload = upload_ending,
                                       .drop = drop_ending};
    tl_asset asset = tl_asset_add_raw(s.app.assets, &type, NULL, "");
    tl_assets_upload(s.app.assets);
    assert_true(tl_asset_remove(s.app.assets, asset));
    assert_int_equal(calls, 3);
    finish(3);
}

TEST_MAIN(CASE(a_texture_that_is_removed_during_a_sync_costs_only_its_image),
          CASE(nor_can_an_asset_types_callbacks), CASE(a_plots_function_cannot_change_the_scene),
          CASE(nor_can_a_kinds_callbacks), CASE(updaters_and_easings_may_remove_drawables_but_not_the_app),
          CASE(a_stagger_survives_the_removal_of_its_group), CASE(a_drop_cannot_end_the_app))
