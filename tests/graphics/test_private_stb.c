// This program has its own stb, with the flips that OpenGL programs turn on.
#include "graphics/stb/stb.h"
#include "graphics/texels.h"

#include <stb_image.h>
#include <stb_image_write.h>

static const uint8_t RED_OVER_BLUE[] = {255, 0, 0, 255, 0, 0, 255, 255};

TEST(the_apps_flip_on_load_leaves_textures_upright) {
    const char *path = test_path("picture.png");
    test_image_save((test_image){1, 2, RED_OVER_BLUE}, path);
    gpu_app t = gpu_app_new(4, 4);
    stbi_set_flip_vertically_on_load(true);
    test_image talus = image_of(&t, READY_TEXTURE(&t, .path = path), 0, 0);
    test_image own = test_image_load(path);
    stbi_set_flip_vertically_on_load(false);

    assert_pixel(talus, 0, 0, 0xFF0000FF);
    assert_pixel(own, 0, 0, 0x0000FFFF);
    test_image_free(own);
    gpu_app_free(&t);
}

static void save(void *path, void *bytes, int size) {
    *(const char **)path = test_write_file("saved.png", bytes, (size_t)size);
}

TEST(the_apps_flip_on_write_leaves_saved_frames_upright) {
    const char *path = NULL;
    stbi_flip_vertically_on_write(true);
    bool saved = tli_stb_encode_png(save, &path, 1, 2, RED_OVER_BLUE);
    stbi_flip_vertically_on_write(false);

    assert_true(saved);
    test_image image = test_image_load(path);
    assert_pixel(image, 0, 0, 0xFF0000FF);
    test_image_free(image);
}

TEST_MAIN(CASE(the_apps_flip_on_load_leaves_textures_upright),
          CASE(the_apps_flip_on_write_leaves_saved_frames_upright))
