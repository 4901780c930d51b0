#include "graphics/texels.h"

#include <glob.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 48, HEIGHT = 32, CELL = 16 };

// Three cells by two, each a flat colour, so that even a JPEG keeps them.
static const uint32_t CELLS[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFF00FF, 0x00FFFFFF, 0x000000FF};

static const char *save_cells(const char *name, char format) {
    static uint8_t bytes[WIDTH * HEIGHT * 3];
    static float floats[WIDTH * HEIGHT * 3];
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        bytes[i] = (uint8_t)(CELLS[i / 3 / WIDTH / CELL * 3 + i / 3 % WIDTH / CELL] >> (24 - i % 3 * 8));
        floats[i] = bytes[i];
    }
    const char *path = test_path(name);
    stbi_write_tga_with_rle = format == 'r';
    if (format == 'p') stbi_write_png(path, WIDTH, HEIGHT, 3, bytes, 0);
    if (format == 'j') stbi_write_jpg(path, WIDTH, HEIGHT, 3, bytes, 100);
    if (format == 'b') stbi_write_bmp(path, WIDTH, HEIGHT, 3, bytes);
    if (format == 't' || format == 'r') stbi_write_tga(path, WIDTH, HEIGHT, 3, bytes);
    if (format == 'h') stbi_write_hdr(path, WIDTH, HEIGHT, 3, floats);
    return path;
}

// `cells` lists the cells as they should appear, row by row.
static void assert_cells(test_image image, uint32_t columns, const char *cells) {
    assert_int_equal(image.width, columns * CELL);
    for (uint32_t i = 0; i < 6; i++)
        assert_pixel_near(image, i % columns * CELL + CELL / 2, i / columns * CELL + CELL / 2,
                          CELLS[cells[i] - '0'], 3);
}

TEST(every_pngsuite_image_reads_back_as_its_expected_pixels) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*.png", test_data("pngsuite"));
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    gpu_app t = gpu_app_new(4, 4);
    for (char **path = found.gl_pathv; *path; path++) {
        snprintf(pattern, sizeof pattern, "%.*srgba", (int)strlen(*path) - 3, *path);
        size_t size;
        uint8_t *expected = (uint8_t *)test_read_file(pattern, &size);
        assert_non_null(expected);
        tl_bytes texels = texels_of(&t, READY_TEXTURE(&t, .path = *path), 0, 0);
        assert_int_equal(texels.size, size);
        int tolerance = strstr(*path, "16.png") ? 1 : 0;
        for (size_t i = 0; i < size; i++)
            if (abs(((const uint8_t *)texels.data)[i] - expected[i]) > tolerance)
                fail_msg("%s differs at byte %zu", *path, i);
        free(expected);
    }
    globfree(&found);
    gpu_app_free(&t);
}

TEST(each_format_loads_by_content_from_any_path) {
    gpu_app t = gpu_app_new(4, 4);
    const char *paths[] = {save_cells("my picture.PNG", 'p'), save_cells("\xC3\xA9t\xC3\xA9.JPG", 'j'),
                           save_cells("no extension", 'b'), save_cells("wrong.png", 't'),
                           save_cells("100%s.tga", 'r')};
    tl_texture array = READY_TEXTURE(&t, .paths = TL_SLICE(paths), .shape = TL_TEXTURE_ARRAY);
    for (uint32_t i = 0; i < 5; i++) assert_cells(image_of(&t, array, 0, i), 3, "012345");
    gpu_app_free(&t);
}

TEST(a_cube_takes_six_files_of_one_size) {
    gpu_app t = gpu_app_new(4, 4);
    const char *paths[6];
    for (int i = 0; i < 6; i++) {
        uint8_t grey[4];
        memset(grey, 40 * i, sizeof grey);
        paths[i] = test_path((char[]){(char)('a' + i), 0});
        stbi_write_png(paths[i], 2, 2, 1, grey, 0);
    }
    tl_texture cube =
        READY_TEXTURE(&t, .paths = TL_SLICE(paths), .shape = TL_TEXTURE_CUBE, .mips = TL_ALL_MIPS);
    for (uint32_t i = 0; i < 6; i++)
        assert_pixel_near(image_of(&t, cube, 1, i), 0, 0, 0x28282800 * i | 0xFF, 1);
    paths[4] = save_cells("large.png", 'p');
    assert_texture_refused(&t, TL_ERROR_ARGUMENT, "large.png' is 48x32", .paths = TL_SLICE(paths),
                           .shape = TL_TEXTURE_CUBE);
    gpu_app_free(&t);
}

TEST(hdr_keeps_its_range_as_half_or_full_floats) {
    gpu_app t = gpu_app_new(4, 4);
    const float pixels[] = {0.25f, 1, 2, 0x1p20f, 0, 0, 0x1p-20f, 0, 0};
    const char *path = test_path("sky.hdr");
    stbi_write_hdr(path, 3, 1, 3, pixels);
    const uint16_t halves[] = {0x3400, 0x3C00, 0x4000, 0x3C00, 0x7BFF, 0, 0, 0x3C00, 0x0010, 0, 0, 0x3C00};
    assert_memory_equal(texels_of(&t, READY_TEXTURE(&t, .path = path), 0, 0).data, halves, sizeof halves);
    const float reds[] = {0.25f, 0x1p20f, 0x1p-20f};
    assert_memory_equal(texels_of(&t, READY_TEXTURE(&t, .path = path, .format = TL_FORMAT_R32F), 0, 0).data,
                        reds, sizeof reds);
    assert_texture_refused(&t, TL_ERROR_FORMAT, "needs a float format", .path = path,
                           .format = TL_FORMAT_RGBA8);
    gpu_app_free(&t);
}

TEST(a_float_format_decodes_srgb_unless_told_the_image_is_linear) {
    gpu_app t = gpu_app_new(4, 4);
    const char *path = test_path("grey.png");
    stbi_write_png(path, 1, 1, 1, (uint8_t[]){188}, 0);
    const float *light = texels_of(&t, READY_TEXTURE(&t, .path = path, .format = TL_FORMAT_R32F), 0, 0).data;
    assert_true(fabsf(*light - 0.5029f) < 1e-3f);
    const float *number =
        texels_of(&t, READY_TEXTURE(&t, .path = path, .format = TL_FORMAT_R32F, .linear = true), 0, 0).data;
    assert_true(fabsf(*number - 188.0f / 255) < 1e-6f);
    assert_memory_equal(texels_of(&t, READY_TEXTURE(&t, .path = path, .format = TL_FORMAT_RG8), 0, 0).data,
                        "\xBC\xBC", 2);
    gpu_app_free(&t);
}

// The file with `extra` put in at an offset, to `free`.
static tl_bytes spliced(const char *path, size_t at, tl_bytes extra) {
    size_t size;
    char *file = test_read_file(path, &size), *out = malloc(size + extra.size);
    assert_non_null(out);
    memcpy(out, file, at);
    memcpy(out + at, extra.data, extra.size);
    memcpy(out + at + extra.size, file + at, size - at);
    free(file);
    return (tl_bytes){out, size + extra.size};
}

TEST(photos_are_turned_as_their_exif_orientation_says) {
    static const char *const UPRIGHT[] = {"012345", "210543", "543210", "345012", "031425",
                                          "304152", "524130", "251403", "012345"};
    gpu_app t = gpu_app_new(4, 4);
    const char *jpeg = save_cells("photo.jpg", 'j'), *png = save_cells("photo.png", 'p');
    for (uint8_t turn = 1; turn <= 9; turn++) {
        const uint8_t segment[] = {0xFF, 0xE1, 0, 30, 'E',  'x',  'i', 'f', 0, 0, 'M', 'M', 0, 42,   0, 0,
                                   0,    8,    0, 1,  0x01, 0x12, 0,   3,   0, 0, 0,   1,   0, turn, 0, 0};
        const uint8_t chunk[] = {0, 0,    0,    22, 'e', 'X', 'I', 'f', 'I', 'I',  42, 0, 8, 0, 0, 0, 1,
                                 0, 0x12, 0x01, 3,  0,   1,   0,   0,   0,   turn, 0,  0, 0, 0, 0, 0, 0};
        const tl_bytes files[] = {spliced(jpeg, 2, TL_BYTES(segment)), spliced(png, 33, TL_BYTES(chunk))};
        for (int i = 0; i < 2; i++) {
            assert_cells(image_of(&t, READY_TEXTURE(&t, .image = files[i]), 0, 0),
                         turn > 4 && turn < 9 ? 2 : 3, UPRIGHT[turn - 1]);
            free((void *)files[i].data);
        }
    }
    gpu_app_free(&t);
}

TEST(a_tga_stored_right_to_left_is_mirrored_and_a_compressed_bmp_is_named) {
    gpu_app t = gpu_app_new(4, 4);
    size_t size;
    char *file = test_read_file(save_cells("a.tga", 't'), &size);
    file[17] |= 0x10;
    assert_cells(image_of(&t, READY_TEXTURE(&t, .image = {file, size}), 0, 0), 3, "210543");
    free(file);
    file = test_read_file(save_cells("a.bmp", 'b'), &size);
    file[30] = 1;
    assert_texture_refused(&t, TL_ERROR_FORMAT, "run-length encoded BMP", .image = {file, size});
    free(file);
    gpu_app_free(&t);
}

TEST(a_file_cut_short_is_refused_in_every_format) {
    gpu_app t = gpu_app_new(4, 4);
    for (const char *format = "pjbtrh"; *format; format++) {
        size_t size;
        char *file = test_read_file(save_cells("whole", *format), &size);
        for (size_t kept = 1; kept < size - 4; kept += 1 + size / 97) // a PNG's last checksum holds no pixels
            assert_texture_refused(&t, TL_ERROR_FORMAT, "cannot decode", .image = {file, kept});
        READY_TEXTURE(&t, .image = {file, size});
        free(file);
    }
    assert_good_frame(&t);
    gpu_app_free(&t);
}

TEST(other_kinds_of_file_are_named) {
    static const char *const FILES[][2] = {{"", "it is empty"},
                                           {"GIF89a", "a GIF"},
                                           {"RIFF1234WEBPVP8", "a WebP"},
                                           {"1234ftypheic", "a HEIC"},
                                           {"<!DOCTYPE html>", "a web page"},
                                           {"version https://git-lfs", "git lfs pull"},
                                           {"plain words", "save it as PNG"}};
    gpu_app t = gpu_app_new(4, 4);
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        assert_texture_refused(&t, TL_ERROR_FORMAT, FILES[i][1],
                               .path = test_write_file("a.png", FILES[i][0], strlen(FILES[i][0])));
    gpu_app_free(&t);
}

TEST(an_image_past_the_limits_is_refused_from_its_header) {
    gpu_app t = gpu_app_new(4, 4);
    size_t size;
    char *file = test_read_file(save_cells("a.png", 'p'), &size);
    const uint8_t wide[] = {0, 0, 0x40, 1, 0, 0, 0, 1}, vast[] = {0, 0, 0x40, 0, 0, 0, 0x40, 0};
    memcpy(file + 16, wide, sizeof wide);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "is 16385x1", .image = {file, size});
    memcpy(file + 16, vast, sizeof vast);
    assert_texture_refused(&t, TL_ERROR_LIMIT, "is 16384x16384", .image = {file, size});
    assert_int_equal(truncate(test_path("a.png"), TL_MAX_IMAGE_FILE_SIZE + 1), 0);
    assert_texture_refused(&t, TL_ERROR_IO, "the limit is", .path = test_path("a.png"));
    assert_true(test_heap_now().largest < 1 << 20);
    free(file);
    gpu_app_free(&t);
}

TEST(a_broken_file_leaves_the_last_good_texture) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture texture = READY_TEXTURE(&t, .path = save_cells("a.png", 'p'));
    test_write_file("a.png", "oops", 4);
    tl_asset_reload(t.assets, texture.asset);
    gpu_app_tick(&t);
    assert_contains(tl_asset_reason(t.assets, texture.asset), "cannot decode");
    assert_cells(image_of(&t, texture, 0, 0), 3, "012345");
    gpu_app_free(&t);
}

TEST_MAIN(CASE(every_pngsuite_image_reads_back_as_its_expected_pixels),
          CASE(each_format_loads_by_content_from_any_path), CASE(a_cube_takes_six_files_of_one_size),
          CASE(hdr_keeps_its_range_as_half_or_full_floats),
          CASE(a_float_format_decodes_srgb_unless_told_the_image_is_linear),
          CASE(photos_are_turned_as_their_exif_orientation_says),
          CASE(a_tga_stored_right_to_left_is_mirrored_and_a_compressed_bmp_is_named),
          CASE(a_file_cut_short_is_refused_in_every_format), CASE(other_kinds_of_file_are_named),
          CASE(an_image_past_the_limits_is_refused_from_its_header),
          CASE(a_broken_file_leaves_the_last_good_texture))
