// The device and the frame through the life of an app.
#include "draws.h"

#include <string.h>

static void clear(gpu_app *t, uint32_t rgb) {
    assert_true(tl_pass_end(tl_pass_begin(t->frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(rgb)})));
}

static tl_app *headless(tl_app_desc desc, const tl_graphics_desc *graphics) {
    desc.headless = true;
    if (!desc.width) desc.width = desc.height = 4;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_graphics_plugin, graphics);
    return app;
}

TEST(the_frame_starts_black_and_keeps_its_pixels) {
    gpu_app t = gpu_app_new(4, 4);
    assert_pixel(gpu_app_pixels(&t), 3, 3, 0x000000FF);
    uint64_t version = tl_frame_version(t.frame);
    clear(&t, 0x58C4DD);
    assert_true(tl_frame_drawn(t.frame));
    for (int i = 0; i < 5; i++) gpu_app_tick(&t);
    assert_false(tl_frame_drawn(t.frame));
    assert_int_equal(tl_frame_version(t.frame), version + 1);
    assert_pixel(gpu_app_pixels(&t), 3, 3, 0x58C4DDFF);
    gpu_app_free(&t);
}

TEST(readback_is_right_at_widths_that_need_row_padding) {
    static const char WGSL[] =
        "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
        "    return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1); }\n"
        "@fragment fn fs_main(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
        "    return vec4f(floor(at.xy) / 255, 0, 1); }\n";
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance ramp = add_look(&t, (tl_material_desc){.wgsl = WGSL}, NULL);
    const uint32_t widths[] = {1, 3, 63, 64, 65, 201};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        tl_window_set_size(tl_get_resource(t.app, tl_window), widths[i], 5);
        gpu_app_tick(&t);
        tl_pass *pass = tl_pass_begin(t.frame, &(tl_pass_desc){.colors[0].raw = true});
        tl_pass_use(pass, ramp);
        tl_pass_draw(pass, 3, 1);
        tl_pass_end(pass);
        test_image image = gpu_app_pixels(&t);
        assert_int_equal(image.width, widths[i]);
        for (uint32_t y = 0; y < 5; y++)
            for (uint32_t x = 0; x < widths[i]; x++) assert_pixel(image, x, y, x << 24 | y << 16 | 0xFF);
    }
    gpu_app_free(&t);
}

TEST(frames_before_from_are_skipped_without_an_error) {
    gpu_app t = gpu_app_start(headless((tl_app_desc){.fps = 10, .from = 0.2}, NULL));
    for (int tick = 0; tick < 2; tick++) {
        assert_false(tl_frame_active(t.frame));
        tl_pass *pass = tl_pass_begin(t.frame, NULL);
        assert_null(pass);
        assert_false(tl_pass_draw(pass, 3, 1) || tl_pass_set_scissor(pass, 0, 0, 9, 9) || tl_pass_end(pass));
        gpu_app_tick(&t);
    }
    clear(&t, 0xFF0000);
    assert_int_equal(test_log_problems(), 0);
    gpu_app_free(&t);
}

TEST(the_device_describes_itself) {
    tl_app *app = headless((tl_app_desc){0}, NULL);
    const tl_gpu *gpu = tl_get_resource(app, tl_gpu);
    assert_string_equal(tl_gpu_name(gpu), "");
    assert_int_equal(tl_gpu_limit(gpu, TL_LIMIT_TEXTURE_SIZE), 0);
    gpu_app t = gpu_app_start(app);
    assert_true(strlen(tl_gpu_name(gpu)) > 0);
    assert_true(tl_gpu_limit(gpu, TL_LIMIT_TEXTURE_SIZE) >= 8192);
    for (tl_limit limit = 0; limit <= TL_LIMIT_WORKGROUPS; limit++) assert_true(tl_gpu_limit(gpu, limit) > 0);
    assert_int_equal(tl_gpu_limit(gpu, (tl_limit)99), 0);
    assert_int_equal(tl_gpu_count(gpu, (tl_gpu_counter)99), 0);
    gpu_app_free(&t);
}

TEST(an_app_starts_only_with_the_features_it_needs) {
    gpu_app t = gpu_app_new(4, 4);
    uint32_t offered = 0, all = TL_FEATURE_TIMESTAMP_QUERY * 2 - 1;
    for (uint32_t bit = 1; bit <= all; bit *= 2) offered |= tl_gpu_has(t.gpu, bit) ? bit : 0;
    gpu_app_free(&t);
    assert_int_equal(
        tl_app_run(headless((tl_app_desc){.frames = 1}, &(tl_graphics_desc){.features = offered})), 0);
    assert_int_equal(
        tl_app_run(headless((tl_app_desc){.frames = 1}, &(tl_graphics_desc){.features = all + 1})), 1);
    assert_error(TL_ERROR_ARGUMENT, "no tl_feature");
    if (offered == all) return;
    assert_int_equal(tl_app_run(headless((tl_app_desc){.frames = 1}, &(tl_graphics_desc){.features = all})),
                     1);
    assert_error(TL_ERROR_UNSUPPORTED, "lacks a feature that this app needs: TL_FEATURE_");
}

TL_SYSTEM(make_a_buffer, write(tl_gpu, gpu)) { tl_buffer_new(gpu, &(tl_buffer_desc){.size = 4}); }

TEST(there_is_no_gpu_in_startup) {
    tl_app *app = headless((tl_app_desc){.frames = 1, .handle_errors = true}, NULL);
    tl_add_system(app, TL_STARTUP, make_a_buffer);
    assert_int_equal(tl_app_run(app), 1);
    assert_error(TL_ERROR_STATE, "TL_READY");
}

TL_SYSTEM(draw_nothing, write(tl_frame, frame)) {
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.name = "careless"});
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

TEST(a_gpu_error_ends_a_headless_run_unless_it_is_handled) {
    for (int handled = 0; handled < 2; handled++) {
        tl_app *app = headless((tl_app_desc){.frames = 30, .handle_errors = handled}, NULL);
        tl_add_system(app, TL_RENDER, draw_nothing);
        while (tl_app_tick(app)) continue;
        assert_int_equal(tl_gpu_count(tl_get_resource(app, tl_gpu), TL_GPU_ERRORS), handled ? 30 : 1);
        assert_int_equal(tl_app_free(app), !handled);
        assert_error(TL_ERROR_STATE, "pass \"careless\": a draw has no material");
        assert_int_equal(test_log_problems(), handled + 1);
    }
}

TEST(two_apps_share_no_device) {
    gpu_app one = gpu_app_new(4, 4), two = gpu_app_new(2, 2);
    clear(&one, 0xFF0000);
    clear(&two, 0x0000FF);
    assert_pixel(gpu_app_pixels(&one), 0, 0, 0xFF0000FF);
    gpu_app_free(&one);
    assert_pixel(gpu_app_pixels(&two), 0, 0, 0x0000FFFF);
    gpu_app_free(&two);
}

TEST(a_steady_frame_allocates_nothing) {
    gpu_app t = gpu_app_new(8, 8);
    Patch patch = whole(RED, 0.5f);
    tl_buffer buffer = new_buffer(&t, TL_BUFFER_UNIFORM, TL_BYTES(patch));
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0}), viewer = add_viewer(&t, buffer);
    size_t calls = 0;
    for (int tick = 0; tick < 20; tick++) {
        if (tick == 2) calls = test_heap_now().calls;
        tl_buffer_write(t.gpu, buffer, 0, TL_BYTES(patch));
        tl_pass *pass =
            tl_pass_begin(t.frame, &(tl_pass_desc){.depth.format = TL_FORMAT_DEPTH24, .samples = 4});
        assert_true(tl_pass_use(pass, viewer) && tl_pass_draw(pass, 4, 1));
        assert_true(tl_pass_use(pass, painter) && paint(pass, patch));
        tl_pass_end(pass);
        gpu_app_tick(&t);
    }
    assert_int_equal(test_heap_now().calls, calls);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(the_frame_starts_black_and_keeps_its_pixels),
          CASE(readback_is_right_at_widths_that_need_row_padding),
          CASE(frames_before_from_are_skipped_without_an_error), CASE(the_device_describes_itself),
          CASE(an_app_starts_only_with_the_features_it_needs), CASE(there_is_no_gpu_in_startup),
          CASE(a_gpu_error_ends_a_headless_run_unless_it_is_handled), CASE(two_apps_share_no_device),
          CASE(a_steady_frame_allocates_nothing))
