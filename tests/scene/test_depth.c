// Translucency in depth, the light, solids and arrows in space.
#include <math.h>

#include "stage.h"

static int red_at(stage *s, float x, float y, float z) {
    return (int)(stage_pixel(s, stage_draw(s), x, y, z) >> 24);
}

TEST(the_panes_of_one_mesh_blend_in_order_of_depth) {
    stage s = stage_new(64);
    const tl_color red = {1, 0, 0, 0.5f}, blue = {0, 0, 1, 0.5f};
    // They cross at x = 0, so no order of the two is right.
    const tl_scene_vertex panes[] = {{{-4, -2, -1}, red, {0, 0}}, {{4, -2, 1}, red, {0, 0}},
                                     {{0, 9, 0}, red, {0, 0}},    {{-4, -2, 1}, blue, {0, 0}},
                                     {{4, -2, -1}, blue, {0, 0}}, {{0, 9, 0}, blue, {0, 0}}};
    tl_scene_add(s.scene, tl_triangles, .vertices = TL_SLICE(panes));
    tl_set_camera(s.scene, &(tl_camera){.depth = true});
    test_image image = stage_draw(&s);
    assert_pixel_near(image, 48, 32, 0x800040FF, 2);
    assert_pixel_near(image, 16, 32, 0x400080FF, 2);
    tl_set_position(s.scene, tl_scene_add(s.scene, tl_circle, .radius = 9, .fill = {0, 1, 0, 0.5f}),
                    (tl_vec3){0, 0, -3});
    assert_pixel_near(stage_draw(&s), 48, 32, 0x802040FF, 2);
    stage_free(&s);
}

static tl_vec3 hill(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(2.5 * exp(-u * u - v * v))};
}

TEST(an_opaque_surface_fades_as_its_picture_would) {
    stage s = stage_new(120);
    tl_drawable surface =
        tl_scene_add(s.scene, tl_surface, .function = hill, .u = {-2, 2, 12}, .v = {-2, 2, 12}, .fill = BLUE,
                     .top_fill = RED, .stroke.width = 0.04f);
    for (int side = 0; side < 4; side++) {
        tl_set_camera(s.scene, &(tl_camera){.target.z = 1,
                                            .height = 5,
                                            .tilt = 1.1f,
                                            .turn = 0.3f + 1.57f * (float)side,
                                            .field_of_view = 0.4f});
        tl_set_opacity(s.scene, surface, 1);
        test_image half = copy_image(stage_draw(&s));
        for (size_t i = 0; i < (size_t)120 * 120 * 4; i++)
            if (i % 4 != 3) ((uint8_t *)half.pixels)[i] /= 2;
        tl_set_opacity(s.scene, surface, 0.5f);
        // Edges are smoothed a little otherwise. The far wireframe would change a thousand pixels by 64 or
        // more.
        assert_in_range(count_differences(half, stage_draw(&s), 32), 0, 30);
        free_copy(half);
    }
    stage_free(&s);
}

TEST(each_solid_has_its_outline_from_above_and_from_the_side) {
    stage s = stage_new(200);
    tl_set_light(s.scene, &(tl_light){.color = {0, 0, 0, 1}, .ambient = WHITE});
    const struct {
        const tl_kind *kind;
        double above, side;
    } solids[] = {{TL_KIND_OF(tl_sphere), PI, PI},
                  {TL_KIND_OF(tl_box), 4, 4},
                  {TL_KIND_OF(tl_cylinder), PI, 4},
                  {TL_KIND_OF(tl_cone), PI, 2}};
    const double fringe = 8 * 0.01; // a silhouette is smoothed outwards, by up to half a pixel
    for (int i = 0; i < 4; i++) {
        tl_drawable solid = tl_scene_add_raw(s.scene, solids[i].kind, NULL);
        tl_set_camera(s.scene, &(tl_camera){.height = 4, .depth = true});
        assert_near(stage_ink(&s), solids[i].above + fringe / 2, fringe / 2 + 0.005);
        tl_set_camera(s.scene, &(tl_camera){.height = 4, .tilt = PI / 2});
        assert_near(stage_ink(&s), solids[i].side + fringe / 2, fringe / 2 + 0.005);
        tl_scene_remove(s.scene, solid);
    }
    stage_free(&s);
}

TEST(the_light_stays_where_it_is_as_a_sphere_turns_and_can_be_animated) {
    stage s = stage_new(80);
    tl_drawable ball = tl_scene_add(s.scene, tl_sphere, .radius = 3);
    tl_set_camera(s.scene, &(tl_camera){.depth = true});
    tl_set_light(s.scene, &(tl_light){.direction = {1, 0, 0}});
    int lit = red_at(&s, 2.5f, 0, 0), shaded = red_at(&s, -2.5f, 0, 0);
    assert_true(lit > shaded + 100);
    tl_set_angle(s.scene, ball, 2);
    assert_near(red_at(&s, 2.5f, 0, 0), lit, 3);
    tl_light_to(s.scene, &(tl_light){.direction = {-1, 0, 0}}, TL_AT(0));
    tl_timeline_seek(s.scene, 1);
    assert_near(red_at(&s, -2.5f, 0, 0), lit, 6);
    assert_int_equal(red_at(&s, 2.5f, 0, 0), shaded);
    assert_false(tl_set_light(s.scene, &(tl_light){.direction.x = NAN}));
    assert_error(TL_ERROR_ARGUMENT, "tl_set_light");
    stage_free(&s);
}

TEST(every_other_cell_is_checkered) {
    stage s = stage_new(80);
    tl_set_light(s.scene, &(tl_light){.color = {0, 0, 0, 1}, .ambient = WHITE});
    tl_scene_add(s.scene, tl_surface, .function = hill, .u = {-2, 2, 4}, .v = {-2, 2, 4}, .fill = RED,
                 .checker = BLUE, .lit = true);
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            assert_int_equal(red_at(&s, (float)column - 1.5f, (float)row - 1.5f, 0),
                             (column + row) % 2 ? 0 : 255);
    stage_free(&s);
}

TEST(a_flat_arrow_has_a_head_from_every_side) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_arrow, .to = {3, 0, 0}, .stroke.width = 0.15f);
    double face_on = stage_ink(&s);
    for (int i = 1; i <= 4; i++) {
        tl_set_camera(s.scene, &(tl_camera){.tilt = PI / 8 * (float)i});
        assert_near(stage_ink(&s), face_on, 0.08 * face_on);
    }
    stage_free(&s);
}

TEST_MAIN(CASE(the_panes_of_one_mesh_blend_in_order_of_depth),
          CASE(an_opaque_surface_fades_as_its_picture_would),
          CASE(each_solid_has_its_outline_from_above_and_from_the_side),
          CASE(the_light_stays_where_it_is_as_a_sphere_turns_and_can_be_animated),
          CASE(every_other_cell_is_checkered), CASE(a_flat_arrow_has_a_head_from_every_side))
