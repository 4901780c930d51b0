#include "stage.h"

static stage tied_stage(void) {
    tl_app *app = stage_app(80, NULL);
    tl_add_plugin(app, tl_tie_plugin, NULL);
    return stage_start(app);
}

static bool is_lit(stage *s, float x, float y) {
    return stage_pixel(s, stage_draw(s), x, y, 0) == 0xFFFFFFFF;
}

TEST(a_drawable_follows_its_entity_and_ends_with_it) {
    stage s = tied_stage();
    tl_app *app = s.app.app;
    tl_drawable bar = tl_scene_add(s.scene, tl_rect, .width = 2, .height = 0.5f, .fill = WHITE);
    tl_entity tank = tl_spawn(app, TL_VALUE(tl_transform, .position = {1, 0, 0}, .angle = PI / 2));
    tl_entity gun = tl_spawn(app, TL_VALUE(tl_child_of, tank), TL_VALUE(tl_transform, .position = {2, 0, 0}),
                             TL_TIE(s.scene, bar));
    assert_true(is_lit(&s, 1, 2.8f) && !is_lit(&s, 1.8f, 2));

    *tl_get(app, tank, tl_transform) = (tl_transform){.scale = {-1, 2, 0}};
    assert_true(is_lit(&s, -2.8f, 0.4f));
    assert_near(stage_ink(&s), 2, 0.02);

    tl_insert(app, tank, TL_TAGGED(tl_disabled));
    assert_near(stage_ink(&s), 0, 0);
    tl_remove(app, tank, tl_disabled);
    assert_near(stage_ink(&s), 2, 0.02);

    tl_entity copy = tl_clone(app, gun);
    assert_int_equal(tl_get(app, copy, tl_tie)->drawable.id, 0);
    tl_despawn(app, copy);
    assert_true(tl_scene_has(s.scene, bar));
    tl_despawn(app, tank);
    assert_false(tl_scene_has(s.scene, bar));
    assert_near(stage_ink(&s), 0, 0);
    stage_free(&s);
}

TEST(a_tie_outlives_its_drawable_and_a_new_tie_ends_the_old_one) {
    stage s = tied_stage();
    tl_app *app = s.app.app;
    tl_drawable first = tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = WHITE),
                second = tl_scene_add(s.scene, tl_circle, .radius = 1, .fill = WHITE);
    tl_entity ball = tl_spawn(app, TL_VALUE(tl_transform, .position = {2, 2, 0}), TL_TIE(s.scene, first));
    stage_draw(&s);
    tl_insert(app, ball, TL_TIE(s.scene, second));
    assert_true(!tl_scene_has(s.scene, first) && is_lit(&s, 2, 2) && !is_lit(&s, 0, 0));
    tl_scene_remove(s.scene, second);
    tl_get(app, ball, tl_transform)->position.x = 0;
    assert_near(stage_ink(&s), 0, 0);
    tl_spawn(app, TL_TIE(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 1)));
    stage_free(&s);
    assert_int_equal(test_log_problems(), 0);
}

TEST_MAIN(CASE(a_drawable_follows_its_entity_and_ends_with_it),
          CASE(a_tie_outlives_its_drawable_and_a_new_tie_ends_the_old_one))
