// What --record and --screenshot write.
#include "graphics/film.h"
#include "graphics/shaders.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void assert_frames(const char *path, uint32_t side, uint32_t first, uint32_t count, int tolerance) {
    test_image frames = film_decode(path, side);
    assert_int_equal(frames.height, count * side);
    for (uint32_t i = 0; i < count; i++)
        assert_pixel_near(frames, side - 1, i * side + side - 1, film_color(first + i) << 8 | 0xFF,
                          tolerance);
    test_image_free(frames);
}

TEST(mp4_is_h264_tagged_srgb_with_the_frames_colours) {
    const char *path = test_path("a.mp4");
    assert_int_equal(
        film_run((tl_app_desc){.record = path, .frames = 20, .fps = 25, .width = 50, .height = 50}), 0);
    const char *facts[] = {"codec_name=h264",
                           "pix_fmt=yuv420p",
                           "color_range=tv",
                           "color_space=bt709",
                           "color_transfer=iec61966-2-1",
                           "color_primaries=bt709",
                           "r_frame_rate=25/1",
                           "width=50",
                           "duration=0.8"};
    const char *probe = film_probe(path);
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) assert_contains(probe, facts[i]);
    assert_string_equal(film_files(), "a.mp4\n");
    assert_frames(path, 50, 0, 20, 4);
}

TEST(webm_takes_odd_sizes) {
    const char *path = test_path("a.WEBM");
    assert_int_equal(film_run((tl_app_desc){.record = path, .frames = 9, .width = 33, .height = 33}), 0);
    assert_contains(film_probe(path), "codec_name=vp9");
    assert_frames(path, 33, 0, 9, 6);
}

TEST(a_gif_has_the_frames_own_colours_and_a_rate_that_browsers_play) {
    const char *path = test_path("a.gif");
    assert_int_equal(
        film_run((tl_app_desc){.record = path, .frames = 9, .fps = 25, .width = 31, .height = 31}), 0);
    assert_frames(path, 31, 0, 9, 0);
    assert_int_equal(film_run((tl_app_desc){.record = path, .frames = 61}), 0);
    test_image frames = film_decode(path, 32);
    assert_int_equal(frames.height, 31 * 32);
    assert_pixel(frames, 0, frames.height - 1, film_color(60) << 8 | 0xFF);
    test_image_free(frames);
}

TEST(a_part_is_numbered_from_its_start_and_draws_nothing_before_it) {
    assert_int_equal(
        film_run((tl_app_desc){.record = test_path("100%_%03d.png"), .fps = 10, .from = 0.7, .to = 1}), 0);
    assert_int_equal(film_frames_drawn(), 3);
    assert_string_equal(film_files(), "100%_007.png\n100%_008.png\n100%_009.png\n");
    test_image image = test_image_load(test_path("100%_009.png"));
    assert_pixel(image, 31, 31, film_color(9) << 8 | 0xFF);
    test_image_free(image);
}

TEST(a_name_is_only_a_name) {
    char before[4096];
    assert_non_null(getcwd(before, sizeof before));
    assert_int_equal(chdir(test_path("")), 0);
    const char *names[] = {"-y.mp4", "a b 'c' \"d\" é;$(touch x).mp4", "pipe:1%d.gif"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(film_run((tl_app_desc){.record = names[i], .frames = 2, .fps = 10}), 0);
        assert_int_equal(rename(names[i], "renamed"), 0);
        assert_frames("renamed", 32, 0, 2, 4);
    }
    assert_int_equal(chdir(before), 0);
    assert_string_equal(film_files(), "decoded\nrenamed\n");
}

TEST(hevc_has_the_tag_that_apple_plays_and_webm_the_srgb_curve) {
    const char *hevc = test_path("a.mp4"), *webm = test_path("a.webm");
    assert_int_equal(
        film_run((tl_app_desc){.record = hevc, .frames = 2, .encoder = "libx265", .width = 64, .height = 64}),
        0);
    assert_contains(film_probe(hevc), "codec_tag_string=hvc1");
    assert_contains(film_probe(hevc), "color_transfer=iec61966-2-1");
    assert_frames(hevc, 64, 0, 2, 8);
    assert_int_equal(film_run((tl_app_desc){.record = webm, .frames = 2}), 0);
    assert_contains(film_probe(webm), "color_transfer=iec61966-2-1");
}

TEST(quality_and_encoder_are_options) {
    const char *path = test_path("a.mp4");
    const struct {
        uint32_t quality;
        const char *setting;
    } CASES[] = {{0, "crf=23.0"}, {100, "crf=14.0"}, {1, "crf=47.0"}};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(film_run((tl_app_desc){.record = path, .frames = 2, .quality = CASES[i].quality}),
                         0);
        assert_int_equal(TEST_RUN("grep", "-qa", CASES[i].setting, path).status,
                         0); // x264 notes its settings
    }
    assert_int_equal(film_run((tl_app_desc){.record = path, .frames = 2, .encoder = "mpeg4"}), 0);
    assert_contains(film_probe(path), "codec_name=mpeg4");
}

static gpu_app start(tl_app_desc desc) {
    desc.width = desc.height = 32;
    desc.headless = true;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    return gpu_app_start(app);
}

TEST(a_transparent_png_has_straight_alpha_and_no_dark_fringe) {
    for (int raw = 0; raw < 2; raw++) {
        gpu_app t = start((tl_app_desc){.screenshot = test_path("a.png")});
        tl_material_instance look =
            look_of(&t,
                    &(tl_material_desc){.wgsl = PAINT("vec4f(1, 1, 0, floor(at.x) / 31)"),
                                        .targets[0].blend = TL_BLEND_ALPHA},
                    NULL);
        tl_pass *pass =
            tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0] = {.start = TL_COLOR_TRANSPARENT, .raw = raw}});
        assert_true(tl_pass_use(pass, look) && tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
        gpu_app_free(&t);
        test_image image = test_image_load(test_path("a.png"));
        assert_pixel(image, 0, 0, 0);
        for (uint32_t x = 1; x < 32; x++) assert_pixel_near(image, x, 0, 0xFFFF0000 | (x * 255 / 31), 4);
        test_image_free(image);
    }
}

static tl_material_instance white;

// Every 50 ticks, whitens one more pixel of the diagonal.
TL_SYSTEM(dot, write(tl_frame, frame), read(tl_time, time)) {
    if (time->tick % 50 != 49) return;
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].start = TL_COLOR_LOAD});
    uint32_t at = (uint32_t)time->tick / 50 * 9;
    assert_true(tl_pass_use(pass, white) && tl_pass_set_scissor(pass, at, at, 1, 1) &&
                tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
}

TEST(frames_that_change_in_part_or_not_at_all_are_whole) {
    const char *path = test_path("a.mp4");
    tl_app *app = tl_app_new(&(tl_app_desc){.record = path, .width = 32, .height = 32, .quality = 100});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_RENDER, dot);
    gpu_app t = gpu_app_start(app);
    white = look_of(&t, &(tl_material_desc){.wgsl = PAINT("vec4f(1)")}, NULL);
    while (tl_app_tick_count(app) < 160) gpu_app_tick(&t);
    tl_pass_end(
        tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0xFFFFFF)})); // between ticks
    gpu_app_tick(&t);
    gpu_app_free(&t);

    test_image frames = film_decode(path, 32);
    assert_int_equal(frames.height, 161 * 32);
    for (uint32_t frame = 0; frame <= 160; frame++)
        for (uint32_t i = 0; i < 4; i++)
            assert_pixel_near(frames, 9 * i, frame * 32 + 9 * i,
                              frame >= 50 * i + 49 || frame == 160 ? 0xFFFFFFFF : 0xFF, 60);
    test_image_free(frames);
}

TEST_MAIN(CASE(mp4_is_h264_tagged_srgb_with_the_frames_colours), CASE(webm_takes_odd_sizes),
          CASE(a_gif_has_the_frames_own_colours_and_a_rate_that_browsers_play),
          CASE(a_part_is_numbered_from_its_start_and_draws_nothing_before_it), CASE(a_name_is_only_a_name),
          CASE(hevc_has_the_tag_that_apple_plays_and_webm_the_srgb_curve),
          CASE(quality_and_encoder_are_options),
          CASE(a_transparent_png_has_straight_alpha_and_no_dark_fringe),
          CASE(frames_that_change_in_part_or_not_at_all_are_whole))
