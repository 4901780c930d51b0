// What came and went leaves no mark on what a scene can hold, or on its memory.
#include <stdlib.h>

#include "stage.h"

// Each mesh is a little too big for the holes that the earlier ones left, and together they are over the
// limit.
TEST(geometry_of_removed_drawables_is_used_again) {
    enum { PACKED_VERTEX = 32 };
    stage s = stage_new(16);
    size_t most = (size_t)tl_gpu_limit(s.app.gpu, TL_LIMIT_STORAGE_SIZE) / PACKED_VERTEX / 3;
    tl_scene_vertex *vertices = calloc(most, sizeof *vertices);
    assert_non_null(vertices);
    vertices[0].position = (tl_vec3){-4, -4, 0};
    vertices[1].position = (tl_vec3){4, -4, 0};
    vertices[2].position = (tl_vec3){0, 4, 0};
    const uint16_t corners[] = {0, 1, 2};
    for (size_t count = most / 5; count <= most; count += count / 5) {
        tl_drawable mesh = tl_scene_add(s.scene, tl_triangles, .vertices = TL_SLICE_OF(vertices, count),
                                        .indices = TL_SLICE(corners));
        assert_int_equal(stage_pixel(&s, stage_draw(&s), 0, 0, 0), 0xFFFFFFFF);
        tl_scene_remove(s.scene, mesh);
        gpu_app_tick(&s.app);
    }
    assert_int_equal(test_log_problems(), 0);
    free(vertices);
    stage_free(&s);
}

// The lines of one stroke fill most of the room. A second waits for it, and is drawn once the first has gone.
TEST(a_drawable_that_had_no_room_is_drawn_when_there_is) {
    enum { QUAD = 64 };
    stage s = stage_new(16);
    size_t count = (size_t)tl_gpu_limit(s.app.gpu, TL_LIMIT_STORAGE_SIZE) / QUAD * 3 / 5;
    tl_vec2 *points = calloc(count, sizeof *points);
    assert_non_null(points);
    for (size_t i = 1; i < count; i++) points[i] = (tl_vec2){(float)(100 + i), 0};
    tl_drawable first = tl_scene_add(s.scene, tl_polyline, TL_SLICE_OF(points, count), {BLUE, .width = 2});
    tl_scene_add(s.scene, tl_polyline, TL_SLICE_OF(points, count), {RED, .width = 2});
    free(points);
    tl_set_visible(s.scene, first, false);
    assert_true(tl_app_tick(s.app.app));
    assert_error(TL_ERROR_LIMIT, "draw less");
    tl_scene_remove(s.scene, first);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), 2, 0, 0), 0xFF0000FF);
    stage_free(&s);
}

TEST(zooming_refines_only_what_is_in_view) {
    stage s = stage_new(64);
    for (int row = -10; row < 10; row++)
        for (int column = -10; column < 10; column++)
            tl_set_position(
                s.scene,
                tl_scene_add(s.scene, tl_ellipse, .width = 0.4f, .height = 0.2f, .stroke.width = 0.0005f),
                (tl_vec3){(float)column / 2 - 0.2f, (float)row * 0.3f, 0});
    gpu_app_tick(&s.app);
    uint64_t entities = tl_scene_count(s.scene, TL_SCENE_ENTITIES);
    for (int step = 1; step <= 11; step++) {
        tl_set_camera(s.scene, &(tl_camera){.height = 8.0f / (float)(1 << step)});
        gpu_app_tick(&s.app);
        assert_in_range(tl_scene_count(s.scene, TL_SCENE_ENTITIES), 1, 2 * entities);
    }
    // The tip of one ellipse, whose radius of curvature is 0.05, passes through the middle.
    test_image image = stage_draw(&s);
    assert_int_equal(stage_pixel(&s, image, 0, 0, 0), 0xFFFFFFFF);
    assert_int_equal(stage_pixel(&s, image, -0.0004f, 0, 0), 0x000000FF);
    assert_int_equal(stage_pixel(&s, image, 0.0004f, 0, 0), 0x000000FF);
    stage_free(&s);
}

// Rings around the view, whose boxes hold it, and a long wave that passes through it.
TEST(nor_does_it_refine_more_in_perspective_or_off_the_plane) {
    for (int perspective = 0; perspective < 2; perspective++) {
        stage s = stage_new(64);
        for (int i = 0; i < 20; i++)
            tl_scene_add(s.scene, tl_ellipse, .width = 1 + (float)i, .height = 1, .stroke.width = 1e-4f);
        tl_path *wave = tl_path_new();
        tl_path_move_to_3d(wave, (tl_vec3){0, 0, 0});
        for (int i = 0; i < 200; i++) {
            float x = (float)i / 10;
            tl_path_cubic_to_3d(wave, (tl_vec3){x, 0.1f, 1e-5f}, (tl_vec3){x, -0.1f, 1e-5f},
                                (tl_vec3){x + 0.1f, 0, 0});
        }
        tl_scene_add(s.scene, tl_shape, .path = wave, .stroke.width = 1e-4f);
        tl_path_free(wave);
        gpu_app_tick(&s.app);
        uint64_t entities = tl_scene_count(s.scene, TL_SCENE_ENTITIES);
        tl_set_camera(s.scene,
                      &(tl_camera){.height = 1e-3f, .tilt = 0.5f, .field_of_view = perspective ? 0.8f : 0});
        assert_int_equal(stage_pixel(&s, stage_draw(&s), 0, 2e-4f, 0), 0xFFFFFFFF);
        assert_in_range(tl_scene_count(s.scene, TL_SCENE_ENTITIES), entities, 2 * entities);
        stage_free(&s);
    }
}

TEST(memory_comes_back_down_after_a_spike) {
    stage s = stage_new(32);
    tl_drawable lasting = tl_scene_add(s.scene, tl_ellipse, 4, 2, .stroke.width = 0.3f);
    test_image before = copy_image(stage_draw(&s));
    ptrdiff_t calm = test_heap_now().bytes;
    tl_drawable crowd = tl_scene_add_group(s.scene);
    for (int i = 0; i < 50000; i++)
        tl_set_parent(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 0.001f), crowd);
    tl_drawable latecomer = tl_scene_add_group(s.scene);
    tl_set_parent(s.scene, lasting, latecomer);
    gpu_app_tick(&s.app);
    ptrdiff_t spike = test_heap_now().bytes - calm;
    tl_scene_remove(s.scene, crowd);
    for (int i = 0; i < 20; i++) gpu_app_tick(&s.app);
    assert_true(test_heap_now().bytes - calm < spike / 10);
    assert_int_equal(tl_get_parent(s.scene, lasting).id, latecomer.id);
    assert_int_equal(count_differences(before, stage_draw(&s), 0), 0);
    free_copy(before);
    stage_free(&s);
}

// Returns the draw calls.
static uint64_t draw_sprites_of_eight_textures(float height) {
    stage s = stage_new(80);
    tl_texture textures[8];
    for (int i = 0; i < 8; i++) {
        const uint8_t texel[] = {(uint8_t)(30 * i), 255, 0, 255};
        textures[i] = tl_texture_add(
            s.app.assets, NULL, &(tl_texture_desc){.width = 1, .height = 1, .data = {texel, sizeof texel}});
    }
    for (int i = 0; i < 800; i++)
        tl_set_position(s.scene,
                        tl_scene_add(s.scene, tl_image, .texture = textures[i % 8], .height = height),
                        (tl_vec3){(float)(i % 8) - 3.5f, 0, 0});
    gpu_app_tick(&s.app);
    tl_set_camera(s.scene, &(tl_camera){.target.y = 0.1f});
    uint64_t calls = stage_tick_count(&s, TL_SCENE_DRAW_CALLS);
    test_image image = gpu_app_pixels(&s.app);
    for (uint32_t i = 0; i < 8; i++)
        assert_in_range(
            test_pixel_distance(stage_pixel(&s, image, (float)i - 3.5f, 0, 0), 30 * i << 24 | 0xFF00FF), 0,
            1);
    stage_free(&s);
    return calls;
}

TEST(interleaved_sprites_of_eight_textures_take_one_draw_call) {
    assert_int_equal(draw_sprites_of_eight_textures(0.4f), 1);
    draw_sprites_of_eight_textures(1); // a software adapter is quicker with a call for each
}

TEST_MAIN(CASE(nor_does_it_refine_more_in_perspective_or_off_the_plane),
          CASE(a_drawable_that_had_no_room_is_drawn_when_there_is),
          CASE(geometry_of_removed_drawables_is_used_again), CASE(zooming_refines_only_what_is_in_view),
          CASE(memory_comes_back_down_after_a_spike),
          CASE(interleaved_sprites_of_eight_textures_take_one_draw_call))
