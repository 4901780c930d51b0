#include "support/gpu_app.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char SKINNING[] = TEST_EXAMPLES_DIR "/skinning";
static const uint32_t BACKGROUND = 0x1C2433FF;

static void need_the_example(void) {
    if (access(SKINNING, X_OK) != 0) skip(); // built only with assimp
}

TEST(the_fox_is_orange_and_its_legs_move) {
    need_the_example();
    const char *fox = test_data("Fox.glb");
    test_image first = TEST_SCREENSHOT("skinning", fox, "Run", "--size", "160x90", "--frames", "1");
    test_image later =
        TEST_SCREENSHOT("skinning", fox, "Run", "--size", "160x90", "--fps", "4", "--frames", "2");
    int covered = 0, orange = 0, moved = 0;
    for (uint32_t i = 0; i < 160 * 90; i++) {
        uint32_t pixel = test_pixel(first, i % 160, i / 160);
        bool shown = test_pixel_distance(pixel, BACKGROUND) > 8;
        covered += shown;
        orange += (pixel >> 24) > (pixel >> 8 & 0xFF) + 80;
        moved += i / 160 > 50 &&
                 shown != (test_pixel_distance(test_pixel(later, i % 160, i / 160), BACKGROUND) > 8);
    }
    assert_in_range(covered, 800, 2000);
    assert_true(orange > covered / 2);
    assert_in_range(moved, 50, 600);
    test_image_free(first);
    test_image_free(later);
}

TEST(a_model_with_no_bones_or_clips_stands_still) {
    static const char SQUARE[] = "v 0 -1 1\nv 0 -1 -1\nv 0 1 -1\nv 0 1 1\nf 1 2 3 4\n";
    need_the_example();
    test_image shot = TEST_SCREENSHOT("skinning", test_write_file("a.obj", SQUARE, sizeof SQUARE - 1),
                                      "--size", "64x32", "--frames", "1");
    assert_pixel_near(shot, 0, 0, BACKGROUND, 1);
    assert_true(test_pixel_distance(test_pixel(shot, 32, 16), BACKGROUND) > 64);
    test_image_free(shot);
}

TEST(a_wrong_clip_lists_the_real_ones) {
    need_the_example();
    test_result result = TEST_RUN(SKINNING, test_data("Fox.glb"), "Fly", "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "\"Survey\" \"Walk\" \"Run\"");
}

// A triangle, named STEP, that rises by 1 in a second. `sampler` ends the JSON of its one sampler.
static const char *write_model(const char *sampler, bool cubic, bool binary) {
    static const float DATA[] = {0, -1, 1, 0, -1, -1, 0, 1, 0, // corners
                                 0, 1,                         // times
                                 0, 0,  0, 0, 1,  0,  0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0};
    char json[1024];
    int length = snprintf(
        json, sizeof json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'name':'STEP','mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'buffers':[{%s'byteLength':116}],'bufferViews':[{'buffer':0,'byteLength':116}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':44,'componentType':5126,'count':%d,'type':'VEC3'}],"
        "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],"
        "'samplers':[{'input':1,'output':2%s}]}]}   ",
        binary ? "" : "'uri':'keys.bin',", cubic ? 6 : 2, sampler);
    for (char *quote; (quote = strchr(json, '\''));) *quote = '"';
    uint32_t size = (uint32_t)length / 4 * 4;
    if (!binary) {
        test_write_file("keys.bin", DATA, sizeof DATA);
        return test_write_file("keys.gltf", json, size);
    }
    const uint32_t total = size + 28 + (uint32_t)sizeof DATA;
    const uint32_t head[] = {0x46546C67, 2, total, size, 0x4E4F534A}, middle[] = {sizeof DATA, 0x004E4942};
    char glb[2048];
    memcpy(glb, head, sizeof head);
    memcpy(glb + 20, json, size);
    memcpy(glb + 20 + size, middle, sizeof middle);
    memcpy(glb + 28 + size, DATA, sizeof DATA);
    return test_write_file("keys.glb", glb, total);
}

static uint32_t top_row(const char *model, const char *frames) {
    test_image shot = TEST_SCREENSHOT("skinning", model, "--size", "64x64", "--fps", "4", "--frames", frames);
    uint32_t i = 0;
    while (i < 64 * 64 && test_pixel_distance(test_pixel(shot, i % 64, i / 64), BACKGROUND) < 8) i++;
    test_image_free(shot);
    return i / 64;
}

TEST(linear_keys_play) {
    need_the_example();
    for (int binary = 0; binary < 2; binary++) {
        const char *model = write_model(binary ? ",'interpolation':'LINEAR'" : "", false, binary);
        assert_in_range(top_row(model, "1") - top_row(model, "2"), 4, 8);
    }
}

TEST(step_and_cubic_spline_keys_are_refused) {
    need_the_example();
    for (int i = 0; i < 4; i++) {
        bool cubic = i & 1, binary = i & 2;
        const char *sampler =
            cubic ? ",'interpolation':'CUBICSPLINE'" : ",\r\n\t'interpolation' :\r\n 'STEP'";
        test_result result =
            TEST_RUN(SKINNING, write_model(sampler, cubic, binary), "--headless", "--frames", "1");
        assert_int_equal(result.status, 1);
        assert_contains(result.output, cubic ? "has CUBICSPLINE keys" : "has STEP keys");
    }
}

TEST_MAIN(CASE(linear_keys_play), CASE(step_and_cubic_spline_keys_are_refused),
          CASE(the_fox_is_orange_and_its_legs_move), CASE(a_model_with_no_bones_or_clips_stands_still),
          CASE(a_wrong_clip_lists_the_real_ones))
