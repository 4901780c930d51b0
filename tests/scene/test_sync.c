// The sync boundary, by its counters; and that drawing only what changed gives the picture of drawing all.
#include <math.h>
#include <stdio.h>

#include "stage.h"

#define assert_count(s, counter, expected) assert_int_equal(tl_scene_count((s).scene, counter), expected)

typedef struct {
    int lines;
} Comb;

TL_DRAWABLE(Comb, comb, out) {
    tl_emit_circle(out, (tl_vec2){0, 0}, 0.3f, NULL);
    for (int i = 0; i < comb->lines; i++)
        tl_emit_line(out, (tl_vec3){0, 0, 0}, (tl_vec3){cosf((float)i), sinf((float)i), 0},
                     &(tl_stroke){.color = GLASS});
}

static const tl_vec2 TRIANGLE[] = {{0, 0}, {1, 0}, {0.3f, 1}};

TEST(each_primitive_becomes_entities_that_go_with_their_drawable) {
    stage s = stage_new(16);
    tl_drawable comb = tl_scene_add(s.scene, Comb, .lines = 4);
    tl_drawable label = tl_scene_add(s.scene, tl_text, .text = "ab c", .background = RED);
    assert_count(s, TL_SCENE_ENTITIES, 0);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 2);
    assert_count(s, TL_SCENE_ENTITIES, 5 + 4);

    tl_scene_edit(s.scene, comb, Comb, lines, 9);
    tl_scene_edit(s.scene, comb, Comb, lines, 1);
    assert_count(s, TL_SCENE_ENTITIES, 5 + 4);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 1);
    assert_count(s, TL_SCENE_ENTITIES, 2 + 4);

    tl_scene_remove(s.scene, label);
    tl_scene_remove(s.scene, tl_scene_add(s.scene, Comb, .lines = 1));
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 0);
    assert_count(s, TL_SCENE_ENTITIES, 2);
    assert_count(s, TL_SCENE_MESHES, 0);
    tl_scene_mark(s.scene, comb);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 1);
    stage_free(&s);
}

TEST(moving_fading_and_hiding_project_nothing_and_upload_no_geometry) {
    stage s = stage_new(80);
    tl_drawable group = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_text, .text = "text"), group);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_ellipse, 2, 1, RED, {.color = BLUE}), group);
    tl_set_parent(s.scene, tl_scene_add(s.scene, tl_circle, 1, RED, {.color = BLUE}), group);
    gpu_app_tick(&s.app);
    uint64_t geometry = tl_scene_count(s.scene, TL_SCENE_GEOMETRY_BYTES);
    for (int i = 0; i < 6; i++) {
        float size = (float)i / 2;
        tl_set_position(s.scene, group, (tl_vec3){size, 0, 0});
        tl_set_angle(s.scene, group, size);
        tl_set_scale(s.scene, group, (tl_vec3){size, size, size});
        tl_set_opacity(s.scene, group, 1 - size / 4);
        tl_set_visible(s.scene, group, i % 2);
        assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 0);
    }
    assert_count(s, TL_SCENE_GEOMETRY_BYTES, geometry);
    stage_free(&s);
}

TEST(an_edit_to_equal_contents_projects_nothing) {
    stage s = stage_new(16);
    tl_path *path = tl_path_new();
    tl_path_add_svg(path, "M0 0h1v1z");
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "score 1", .size = 1);
    tl_drawable shape = tl_scene_add(s.scene, tl_shape, .path = path);
    gpu_app_tick(&s.app);
    char buffer[] = "score 1";
    tl_scene_edit(s.scene, text, tl_text, text, buffer);
    tl_scene_edit(s.scene, text, tl_text, size, 1);
    tl_scene_edit(s.scene, shape, tl_shape, path, path);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 0);
    buffer[6] = '2';
    tl_path_clear(path);
    tl_path_add_svg(path, "M0 0h1v2z");
    tl_scene_edit(s.scene, text, tl_text, text, buffer);
    tl_scene_edit(s.scene, shape, tl_shape, path, path);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 2);
    tl_path_free(path);
    stage_free(&s);
}

TEST(equal_outlines_and_glyphs_are_shared_and_counted) {
    stage s = stage_new(16);
    tl_drawable first = tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(TRIANGLE), .fill = RED);
    tl_drawable second = tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(TRIANGLE), .fill = BLUE);
    tl_scene_add(s.scene, tl_text, .text = "abba");
    tl_scene_add(s.scene, tl_text, .text = "baa", .size = 2, .color = RED);
    gpu_app_tick(&s.app);
    assert_count(s, TL_SCENE_MESHES, 3);
    tl_scene_remove(s.scene, first);
    gpu_app_tick(&s.app);
    assert_count(s, TL_SCENE_MESHES, 3);
    tl_scene_remove(s.scene, second);
    gpu_app_tick(&s.app);
    assert_count(s, TL_SCENE_MESHES, 2);
    stage_free(&s);
}

static tl_drawable add_mixed(tl_scene *scene, int number) {
    tl_drawable drawable = number % 3 == 0   ? tl_scene_add(scene, tl_polygon, .points = TL_SLICE(TRIANGLE))
                           : number % 3 == 1 ? tl_scene_add(scene, tl_polyline, .points = TL_SLICE(TRIANGLE))
                                             : tl_scene_add(scene, tl_text, .text = "42");
    tl_set_position(scene, drawable, (tl_vec3){(float)number, 0, 0});
    return drawable;
}

TEST(interleaved_kinds_take_one_draw_call_and_a_pan_uploads_only_the_camera) {
    stage s = stage_new(16);
    for (int i = 0; i < 3000; i++) add_mixed(s.scene, i);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_DRAW_CALLS), 1);
    uint64_t draws = tl_gpu_count(s.app.gpu, TL_GPU_DRAWS),
             bytes = tl_gpu_count(s.app.gpu, TL_GPU_UPLOADED_BYTES);
    tl_set_camera(s.scene, &(tl_camera){.target.x = 1});
    assert_in_range(stage_tick_count(&s, TL_SCENE_UPLOADED_BYTES), 1, 128);
    assert_in_range(tl_gpu_count(s.app.gpu, TL_GPU_UPLOADED_BYTES) - bytes, 1, 256);
    assert_int_equal(tl_gpu_count(s.app.gpu, TL_GPU_DRAWS) - draws, 1);
    stage_free(&s);
}

TEST(an_edit_that_grows_uploads_only_its_neighbourhood) {
    enum { COUNT = 30000 };
    static tl_drawable drawables[COUNT];
    stage s = stage_new(16);
    for (int i = 0; i < COUNT; i++) drawables[i] = add_mixed(s.scene, i);
    uint64_t all = stage_tick_count(&s, TL_SCENE_GEOMETRY_BYTES);
    for (int i = 2; i < COUNT; i += 3000) tl_scene_edit(s.scene, drawables[i], tl_text, text, "4242");
    assert_in_range(stage_tick_count(&s, TL_SCENE_GEOMETRY_BYTES), 1, all / 20);
    add_mixed(s.scene, 0);
    tl_scene_remove(s.scene, drawables[7]);
    assert_in_range(stage_tick_count(&s, TL_SCENE_GEOMETRY_BYTES), 1, 1024);
    stage_free(&s);
}

TEST(a_stroke_grows_under_a_drawable_that_draws_nothing) {
    enum { POINTS = 4000 };
    static tl_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) points[i].x = 4 * (float)i / (POINTS - 1);
    stage s = stage_new(80);
    tl_drawable line = tl_scene_add(s.scene, tl_polyline, TL_SLICE_OF(points, 2), {.width = 1});
    tl_scene_add(s.scene, tl_text, .text = "");
    gpu_app_tick(&s.app);
    tl_scene_edit(s.scene, line, tl_polyline, points, TL_SLICE(points));
    assert_near(stage_ink(&s), 4, 0.05);
    stage_free(&s);
}

TEST(a_still_frame_is_skipped_and_a_small_change_redraws_little) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_rect, .width = 8, .height = 8, .fill = RED);
    tl_drawable dot = tl_scene_add(s.scene, tl_circle, .radius = 0.2f);
    assert_int_equal(stage_tick_count(&s, TL_SCENE_DRAWN_PIXELS), 160 * 160);
    uint64_t version = tl_frame_version(s.app.frame);
    tl_set_position(s.scene, dot, (tl_vec3){0, 0, 0});
    assert_int_equal(stage_tick_count(&s, TL_SCENE_UPLOADED_BYTES), 0);
    assert_int_equal(tl_frame_version(s.app.frame), version);
    tl_set_position(s.scene, dot, (tl_vec3){0.2f, 0, 0});
    assert_in_range(stage_tick_count(&s, TL_SCENE_DRAWN_PIXELS), 64, 400);
    stage_free(&s);
}

TEST(large_figures_keep_their_order_and_few_draw_calls) {
    stage s = stage_new(256);
    tl_scene_add(s.scene, tl_line, {-4, 1, 0}, {4, 1, 0}, {.color = RED, .width = 0.5f});
    tl_drawable sheet = tl_scene_add(s.scene, tl_rect, .width = 7, .height = 7, .fill = GREEN);
    tl_scene_add(s.scene, tl_ellipse, .width = 6, .height = 6, .fill = BLUE);
    tl_scene_add(s.scene, tl_line, {-4, 0, 0}, {4, 0, 0}, {.color = RED, .width = 0.5f});
    assert_int_equal(stage_tick_count(&s, TL_SCENE_DRAW_CALLS), tl_gpu_is_software(s.app.gpu) ? 4 : 1);
    test_image image = stage_draw(&s);
    assert_int_equal(stage_pixel(&s, image, 3.8f, 1, 0), 0xFF0000FF);
    assert_int_equal(stage_pixel(&s, image, 3.2f, 1, 0), 0x00FF00FF);
    assert_int_equal(stage_pixel(&s, image, 0, 1, 0), 0x0000FFFF);
    assert_int_equal(stage_pixel(&s, image, 0, 0, 0), 0xFF0000FF);
    tl_set_visible(s.scene, sheet, false);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 3.2f, 1, 0), 0xFF0000FF);
    stage_free(&s);
}

TEST(a_long_scribble_uploads_little_beyond_its_segments) {
    enum { POINTS = 300000 };
    static tl_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) points[i] = (tl_vec2){100 + (float)i / 1000, (float)(i % 2)};
    stage s = stage_new(16);
    tl_scene_add(s.scene, tl_polyline, .points = TL_SLICE(points));
    assert_in_range(stage_tick_count(&s, TL_SCENE_GEOMETRY_BYTES), 64 * (POINTS - 1), 96 * POINTS);
    stage_free(&s);
}

TEST(a_new_frame_size_draws_everything_again) {
    stage s = stage_new(16);
    tl_scene_add(s.scene, tl_rect, .width = 4, .height = 4);
    gpu_app_tick(&s.app);
    assert_true(tl_window_set_size(tl_get_resource(s.app.app, tl_window), 64, 32));
    assert_near(stage_ink(&s), 16, 1e-6);
    assert_int_equal(tl_frame_width(s.app.frame), 64);
    stage_free(&s);
}

TEST(memory_stays_level_while_drawables_come_and_go) {
    stage s = stage_new(16);
    tl_drawable ring[200] = {0};
    ptrdiff_t settled = 0;
    for (int i = 0; i < 60000; i++) {
        const tl_vec2 points[] = {{0, 0}, {1, 0}, {(float)i, 1}};
        if (i >= 200) tl_scene_remove(s.scene, ring[i % 200]);
        ring[i % 200] = tl_scene_add(s.scene, tl_polygon, .points = TL_SLICE(points));
        if (i % 200 == 0) gpu_app_tick(&s.app);
        if (i == 20000) settled = test_heap_now().bytes;
    }
    assert_in_range(test_heap_now().bytes, 0, settled + settled / 10);
    stage_free(&s);
}

// What a drawable of the random test is, so that it can be added to another scene too.
typedef struct {
    tl_drawable drawable;
    int kind, amount, parent, layer; // the parent is an earlier one's index, or -1
    tl_vec3 position, scale;
    float angle, opacity;
    tl_color color;
} Actor;

enum { ACTORS = 400 };

static void set_state(tl_scene *scene, Actor *actor, bool adding) {
    char text[16];
    snprintf(text, sizeof text, "%d", actor->amount * actor->amount * actor->amount);
    float size = (float)actor->amount / 20;
    const tl_vec2 spike[] = {{0, 0}, {size, 0.1f}, {0, 0.3f}};
    const void *states[] = {
        &(Comb){actor->amount},
        &(tl_text){.text = text, .color = actor->color},
        &(tl_rect){size, 0.5f, 0.1f, actor->color, {.color = GLASS}},
        &(tl_polygon){
            .points = TL_SLICE(spike), .fill = actor->color, .stroke = {.color = GLASS, .width = 0.2f}},
        &(tl_arc){.radius = 0.5f,
                  .sweep = 3 * size,
                  .stroke = {.color = actor->color, .width = 0.1f, .cap = TL_CAP_SQUARE}},
    };
    const tl_kind *kinds[] = {TL_KIND_OF(Comb), TL_KIND_OF(tl_text), TL_KIND_OF(tl_rect),
                              TL_KIND_OF(tl_polygon), TL_KIND_OF(tl_arc)};
    const tl_kind *kind = kinds[actor->kind];
    if (adding) actor->drawable = tl_scene_add_raw(scene, kind, states[actor->kind]);
    else assert_true(tl_scene_edit_raw(scene, actor->drawable, kind, 0, states[actor->kind], kind->size));
}

static void set_props(tl_scene *scene, const Actor *actors, const Actor *actor) {
    tl_set_parent(scene, actor->drawable,
                  actor->parent < 0 ? (tl_drawable){0} : actors[actor->parent].drawable);
    tl_set_position(scene, actor->drawable, actor->position);
    tl_set_scale(scene, actor->drawable, actor->scale);
    tl_set_angle(scene, actor->drawable, actor->angle);
    tl_set_opacity(scene, actor->drawable, actor->opacity);
    tl_set_layer(scene, actor->drawable, actor->layer);
}

static void change_at_random(tl_scene *scene, Actor *actors, int *count, uint64_t *seed) {
    uint32_t choice = test_random(seed) % 12, number = test_random(seed) % 1000;
    float amount = test_random_float(seed, 0, 1), other = test_random_float(seed, -3, 3);
    if (*count < ACTORS && (*count < 5 || choice < 3)) {
        Actor *added = &actors[(*count)++];
        *added = (Actor){{0},       (int)number % 5,
                         9,         -1,
                         0,         {6 * amount - 3, other, 0},
                         {1, 1, 1}, 0,
                         1,         {amount, 1 - amount, 1, 0.8f}};
        set_state(scene, added, true);
        set_props(scene, actors, added);
        return;
    }
    int index = (int)number % *count;
    Actor *actor = &actors[index];
    if (!tl_scene_has(scene, actor->drawable)) return;
    if (choice == 3) {
        tl_scene_remove(scene, actor->drawable);
        return;
    }
    if (choice == 4 || choice == 5) actor->amount = (int)(amount * 40);
    if (choice == 6) actor->position = (tl_vec3){4 * amount - 2, other, 0};
    if (choice == 7) actor->scale = (tl_vec3){0.2f + amount, other > 0 ? 0.2f + amount : other, 1};
    if (choice == 8) actor->angle = other;
    if (choice == 9) actor->opacity = other < -2 ? 0 : amount;
    if (choice == 10) actor->layer = (int)other;
    if (choice == 11) actor->parent = (int)(amount * (float)index) - 1;
    if (actor->parent >= 0 && !tl_scene_has(scene, actors[actor->parent].drawable)) actor->parent = -1;
    set_state(scene, actor, false);
    set_props(scene, actors, actor);
}

static test_image draw_afresh(stage *fresh, const tl_scene *original, const Actor *actors, int count) {
    static Actor twins[ACTORS];
    for (int i = 0; i < count; i++) {
        twins[i] = actors[i];
        twins[i].drawable = (tl_drawable){0};
        if (!tl_scene_has(original, actors[i].drawable)) continue;
        set_state(fresh->scene, &twins[i], true);
        set_props(fresh->scene, twins, &twins[i]);
    }
    test_image image = stage_draw(fresh);
    for (int i = 0; i < count; i++)
        if (tl_scene_has(fresh->scene, twins[i].drawable)) tl_scene_remove(fresh->scene, twins[i].drawable);
    gpu_app_tick(&fresh->app);
    return image;
}

TEST(any_history_gives_the_pixels_of_a_fresh_scene) {
    static Actor actors[ACTORS];
    stage s = stage_new(96), fresh = stage_new(96);
    uint64_t seed = 7;
    int count = 0;
    for (int tick = 1; tick <= 400; tick++) {
        for (uint32_t changes = 1 + test_random(&seed) % 4; changes > 0; changes--)
            change_at_random(s.scene, actors, &count, &seed);
        gpu_app_tick(&s.app);
        if (tick % 10 != 0) continue;
        test_image expected = draw_afresh(&fresh, s.scene, actors, count);
        assert_int_equal(count_differences(gpu_app_pixels(&s.app), expected, 0), 0);
    }
    assert_true(stage_ink(&s) > 5);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
    stage_free(&fresh);
}

TEST_MAIN(CASE(each_primitive_becomes_entities_that_go_with_their_drawable),
          CASE(moving_fading_and_hiding_project_nothing_and_upload_no_geometry),
          CASE(an_edit_to_equal_contents_projects_nothing),
          CASE(equal_outlines_and_glyphs_are_shared_and_counted),
          CASE(interleaved_kinds_take_one_draw_call_and_a_pan_uploads_only_the_camera),
          CASE(an_edit_that_grows_uploads_only_its_neighbourhood),
          CASE(a_stroke_grows_under_a_drawable_that_draws_nothing),
          CASE(a_still_frame_is_skipped_and_a_small_change_redraws_little),
          CASE(large_figures_keep_their_order_and_few_draw_calls),
          CASE(a_long_scribble_uploads_little_beyond_its_segments),
          CASE(a_new_frame_size_draws_everything_again), CASE(memory_stays_level_while_drawables_come_and_go),
          CASE(any_history_gives_the_pixels_of_a_fresh_scene))
