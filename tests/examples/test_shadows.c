#include "support/gpu_app.h"

#include <cglm/cglm.h>

// The pixel that shows a point of the example's scene.
static uint32_t seen_at(test_image image, float x, float y, float z) {
    mat4 lens, view;
    vec3 at;
    float width = (float)image.width, height = (float)image.height;
    glm_perspective(glm_rad(40), width / height, 1, 50, lens);
    glm_lookat((vec3){4, 7, 11}, (vec3){0, 0, 0}, (vec3){0, 1, 0}, view);
    glm_mat4_mul(lens, view, view);
    glm_project((vec3){x, y, z}, view, (vec4){0, 0, width, height}, at);
    return test_pixel(image, (uint32_t)at[0], (uint32_t)(height - at[1]));
}

static uint32_t red(uint32_t pixel) { return pixel >> 24; }

static uint32_t blue(uint32_t pixel) { return pixel >> 8 & 0xFF; }

TEST(the_pillar_shades_the_floor_and_the_lamp_glows) {
    test_image image = TEST_SCREENSHOT("shadows", "--size", "320x180", "--frames", "2");
    // The sun's rays run along (2, -2, -1), so this is the shadow of the pillar's middle at a height of 1.5.
    uint32_t shaded = seen_at(image, 1.5f, 0, -0.75f), sunlit = seen_at(image, -1.5f, 0, 0.75f);
    assert_true(red(sunlit) > 2 * red(shaded));
    assert_true(red(sunlit) > blue(sunlit) && blue(shaded) > red(shaded));
    for (int i = 0; i < 20; i++) // a floor that shaded itself would be striped
        assert_in_range(test_pixel_distance(seen_at(image, -1.5f, 0, 0.75f + (float)i / 50), sunlit), 0, 3);

    uint32_t pillar = seen_at(image, 0, 1, 0.5f), halo = seen_at(image, 0, 3.45f, 0),
             sky = seen_at(image, 0, 4.4f, 0);
    assert_true(red(pillar) > 2 * blue(pillar));
    assert_true(red(seen_at(image, 0, 3, 0)) > 240);
    assert_true(red(halo) > red(sky) + 40);
    test_image_free(image);
}

TEST_MAIN(CASE(the_pillar_shades_the_floor_and_the_lamp_glows))
