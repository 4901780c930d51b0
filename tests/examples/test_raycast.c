#include "support/gpu_app.h"

#include <math.h>

TEST(a_ray_holds_the_points_that_its_pixel_shows) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 64, .height = 36});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    gpu_app t = gpu_app_start(app);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    for (int i = 0; i < 2; i++) {
        tl_set_camera(scene, &(tl_camera){{1, 2, 3}, 5, 0.4f, 1.1f, .field_of_view = 0.8f * (float)i});
        tl_ray ray = tl_scene_ray(scene, (tl_vec2){10, 30});
        assert_true(ray.origin.z > 3 && ray.direction.z < 0);
        for (int far = 1; far < 100; far *= 3) {
            tl_vec3 o = ray.origin, d = ray.direction;
            tl_vec2 pixel = tl_scene_to_pixel(
                scene, (tl_vec3){o.x + d.x * (float)far, o.y + d.y * (float)far, o.z + d.z * (float)far});
            assert_true(hypotf(pixel.x - 10, pixel.y - 30) < 0.01f);
        }
    }
    gpu_app_free(&t);
}

// The pointer starts at the centre of the frame.
TEST(the_ball_under_the_pointer_is_lit_and_no_other) {
    test_image shot = TEST_SCREENSHOT("raycast", "--size", "320x180", "--frames", "2");
    uint32_t near = test_pixel(shot, 160, 75), left = test_pixel(shot, 116, 64);
    assert_true(near >> 24 > (near >> 8 & 0xFF) + 40 && (left >> 8 & 0xFF) > (left >> 24) + 40);
    test_image_free(shot);
}

TEST_MAIN(CASE(a_ray_holds_the_points_that_its_pixel_shows),
          CASE(the_ball_under_the_pointer_is_lit_and_no_other))
