// Tile maps, and sprites laid edge to edge.
#include <stdlib.h>

#include "stage.h"

// Four tiles of 8 texels: red, green, blue and white.
static tl_texture add_atlas(stage *s, uint32_t mips) {
    static const uint8_t COLORS[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    uint8_t texels[16][16][4];
    for (int i = 0; i < 16 * 16 * 4; i++)
        texels[i / 64][i / 4 % 16][i % 4] = COLORS[i / 512 * 2 + i / 32 % 2][i % 4];
    return tl_texture_add(
        s->app.assets, NULL,
        &(tl_texture_desc){.width = 16, .height = 16, .mips = mips, .data = TL_BYTES(texels)});
}

static void assert_white_from_anywhere(stage *s, float most_height, float turn) {
    uint64_t seed = 1;
    for (int i = 0; i < 12; i++) {
        tl_set_camera(s->scene, &(tl_camera){.target = {test_random_float(&seed, -1, 1),
                                                        test_random_float(&seed, -1, 1), 0},
                                             .height = test_random_float(&seed, 0.02f, 1) * most_height,
                                             .turn = turn * (float)(i % 2)});
        test_image image = stage_draw(s);
        for (uint32_t at = 0; at < image.width * image.height; at++)
            assert_pixel_near(image, at % image.width, at / image.width, 0xFFFFFFFF, 1);
    }
}

TEST(sprites_edge_to_edge_show_no_seam_and_no_neighbour) {
    for (uint32_t mips = 1; mips <= 5; mips += 4) {
        stage s = stage_new(48);
        tl_texture atlas = add_atlas(&s, mips);
        for (int row = -20; row < 20; row++)
            for (int column = -20; column < 20; column++)
                tl_set_position(s.scene,
                                tl_scene_add(s.scene, tl_image, .texture = atlas, .width = 1,
                                             .pixelated = true, .crop = {8, 8, 8, 8}),
                                TL_XY((float)column, (float)row));
        assert_white_from_anywhere(&s, 24, PI / 2);
        stage_free(&s);
    }
}

TEST(a_smooth_crop_shows_no_neighbour) {
    stage s = stage_new(64);
    tl_scene_set_background(s.scene, WHITE);
    tl_scene_add(s.scene, tl_image, .texture = add_atlas(&s, 5), .width = 2, .crop = {8, 8, 8, 8});
    assert_white_from_anywhere(&s, 100, 1);
    stage_free(&s);
}

TEST(a_million_cells_are_one_entity_with_no_seam) {
    enum { SIDE = 1000, CELLS = SIDE * SIDE };
    uint16_t *cells = malloc(CELLS * sizeof *cells);
    assert_non_null(cells);
    for (int i = 0; i < CELLS; i++) cells[i] = 4;
    for (int variant = 0; variant < 4; variant++) {
        stage s = stage_new(48);
        tl_scene_add(s.scene, tl_tilemap, .atlas = add_atlas(&s, variant / 2 ? 5 : 1), .tile_width = 8,
                     .tiles = TL_SLICE_OF(cells, CELLS), .columns = SIDE, .pixelated = variant % 2);
        assert_white_from_anywhere(&s, 8, 1);
        assert_white_from_anywhere(&s, 600, 1);
        assert_int_equal(tl_scene_count(s.scene, TL_SCENE_ENTITIES), 1);
        tl_set_camera(s.scene, NULL);
        assert_int_equal(stage_tick_count(&s, TL_SCENE_GEOMETRY_BYTES), 0);
        stage_free(&s);
    }
    free(cells);
}

TEST(cells_show_their_tiles_and_can_be_changed) {
    stage s = stage_new(80);
    const uint16_t cells[] = {1, 2, 3, 4, 0, 1};
    const uint32_t shown[] = {0x000000FF, 0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};
    tl_drawable map = tl_scene_add(s.scene, tl_tilemap, .atlas = add_atlas(&s, 1), .tile_width = 8,
                                   .tiles = TL_SLICE(cells), .columns = 3, .cell_size = 1.5f);
    tl_set_position(s.scene, map, TL_XY(1, 0));
    tl_set_angle(s.scene, map, 0.4f);
    for (int i = 0; i < 6; i++) {
        tl_tile_cell cell = {i % 3, i / 3};
        tl_vec3 at = tl_tilemap_point(s.scene, map, cell);
        assert_int_equal(stage_pixel(&s, stage_draw(&s), at.x, at.y, 0), shown[cells[i]]);
        tl_tile_cell found = tl_tilemap_cell(s.scene, map, at);
        assert_memory_equal(&found, &cell, sizeof cell);
        assert_true(tl_set_tile(s.scene, map, cell, 2));
        assert_int_equal(stage_pixel(&s, stage_draw(&s), at.x, at.y, 0), shown[2]);
    }
    assert_false(tl_set_tile(s.scene, map, (tl_tile_cell){3, 0}, 1));
    assert_error(TL_ERROR_ARGUMENT, "a column 3 and a row 0");
    assert_false(tl_set_tile(s.scene, map, (tl_tile_cell){0, 0}, 5));
    assert_error(TL_ERROR_ARGUMENT, "the atlas has 4 tiles");
    assert_int_equal(tl_get_tile(s.scene, map, (tl_tile_cell){-1, 0}), 0);
    stage_free(&s);
}

TEST(a_ragged_map_or_an_unknown_tile_is_named) {
    stage s = stage_new(8);
    const uint16_t cells[] = {1, 2, 3, 5};
    tl_drawable map = tl_scene_add(s.scene, tl_tilemap, .atlas = add_atlas(&s, 1), .tile_width = 8,
                                   .tiles = TL_SLICE(cells), .columns = 3);
    gpu_app_tick(&s.app);
    assert_error(TL_ERROR_ARGUMENT, "4 cells do not fill rows of 3");
    tl_scene_edit(s.scene, map, tl_tilemap, columns, 2);
    gpu_app_tick(&s.app);
    assert_error(TL_ERROR_ARGUMENT, "column 1 of row 1 has tile 5, and the atlas has 4");
    stage_free(&s);
}

TEST(a_mesh_can_be_pixelated) {
    stage s = stage_new(160);
    const tl_scene_vertex corners[] = {
        {{-4, 4, 0}, .uv = {0, 0}}, {{12, 4, 0}, .uv = {2, 0}}, {{-4, -12, 0}, .uv = {0, 2}}};
    tl_drawable mesh =
        tl_scene_add(s.scene, tl_triangles, .vertices = TL_SLICE(corners), .texture = add_atlas(&s, 1));
    assert_int_not_equal(test_pixel(stage_draw(&s), 78, 40), 0xFF0000FF);
    tl_scene_edit(s.scene, mesh, tl_triangles, pixelated, true);
    assert_pixel(stage_draw(&s), 78, 40, 0xFF0000FF);
    stage_free(&s);
}

TEST_MAIN(CASE(sprites_edge_to_edge_show_no_seam_and_no_neighbour), CASE(a_smooth_crop_shows_no_neighbour),
          CASE(a_million_cells_are_one_entity_with_no_seam), CASE(cells_show_their_tiles_and_can_be_changed),
          CASE(a_ragged_map_or_an_unknown_tile_is_named), CASE(a_mesh_can_be_pixelated))
