// Mistakes that would make wgpu-native abort the process. Each gives an error, and the next frame is good.
#include "draws.h"

#include <math.h>
#include <string.h>
#include <talus/interop.h>
#include <webgpu.h>

static const tl_vec2 COVER[] = {{-1, -1}, {3, -1}, {-1, 3}};

static void survive(gpu_app *t, tl_pass *open) {
    if (open) assert_true(tl_pass_end(open));
    assert_good_frame(t);
    gpu_app_free(t);
}

TEST(a_draw_with_no_pipeline) {
    gpu_app t = gpu_app_new(4, 4);
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    assert_false(tl_pass_draw(pass, 3, 1));
    assert_error(TL_ERROR_STATE, "call tl_pass_use first");
    survive(&t, pass);
}

TEST(a_draw_with_a_missing_bind_group) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance painter = add_painter(&t, (tl_material_desc){0});
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    tl_pass_use(pass, painter);
    assert_false(tl_pass_draw(pass, 4, 1));
    assert_error(TL_ERROR_ARGUMENT, "takes 48 bytes of draw data and has 0");
    survive(&t, pass);
}

TEST(a_draw_past_its_indices_vertices_or_arguments_fails_alone) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance outliner = add_outliner(&t);
    tl_buffer numbers = new_buffer(&t, TL_BUFFER_INDEX | TL_BUFFER_INDIRECT, TL_BYTES((uint32_t[]){0, 1, 2}));
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    tl_pass_use(pass, outliner);
    assert_false(tl_pass_draw(pass, 3, 1));
    assert_error(TL_ERROR_STATE, "vertex slot 0");
    tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(COVER)), 0);
    assert_false(tl_pass_draw_range(pass, &(tl_draw_range){.indices = numbers, .count = 6, .instances = 1}));
    assert_error(TL_ERROR_ARGUMENT, "reads 6 indices");
    assert_false(tl_pass_draw(pass, 4, 1));
    assert_error(TL_ERROR_ARGUMENT, "reads 4 vertices");
    assert_false(
        tl_pass_draw_range(pass, &(tl_draw_range){.count = 3, .first_instance = UINT32_MAX, .instances = 2}));
    assert_error(TL_ERROR_ARGUMENT, "past 32 bits");
    assert_false(tl_pass_draw_indirect(pass, &(tl_draw_indirect){.arguments = numbers}));
    assert_error(TL_ERROR_ARGUMENT, "needs 16 bytes");
    assert_true(tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
    assert_pixel(gpu_app_pixels(&t), 1, 1, 0xFFFFFFFF);
    survive(&t, NULL);
}

// WebGPU leaves such a draw out, where a driver would read past the buffer.
TEST(indirect_counts_past_the_indices) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance outliner = add_outliner(&t);
    tl_draw_indirect draw = {
        .indices = new_buffer(&t, TL_BUFFER_INDEX, TL_BYTES((uint32_t[]){0, 1, 2})),
        .arguments = new_buffer(&t, TL_BUFFER_INDIRECT, TL_BYTES((uint32_t[]){3000000, 1, 0, 0, 0})),
    };
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    tl_pass_use(pass, outliner);
    tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(COVER)), 0);
    assert_true(tl_pass_draw_indirect(pass, &draw) && tl_pass_end(pass));
    assert_pixel(gpu_app_pixels(&t), 1, 1, 0x000000FF);
    survive(&t, NULL);
}

TEST(a_scissor_or_viewport_outside_the_target) {
    gpu_app t = gpu_app_new(4, 4);
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    assert_false(tl_pass_set_scissor(pass, 2, 0, UINT32_MAX, 4));
    assert_error(TL_ERROR_ARGUMENT, "leaves the 4x4 target");
    assert_false(tl_pass_set_viewport(pass, 0, 0, NAN, 4, 0, 1));
    assert_error(TL_ERROR_ARGUMENT, "a viewport");
    assert_false(tl_pass_set_viewport(pass, 0, 0, 4, 4, 0.5f, 2));
    assert_error(TL_ERROR_ARGUMENT, "depths");
    survive(&t, pass);
}

TEST(a_pass_left_open) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES(COVER));
    tl_pass_begin(t.frame, &(tl_pass_desc){.name = "forgotten"});
    assert_null(tl_pass_begin(t.frame, NULL));
    assert_error(TL_ERROR_STATE, "tl_pass_begin cannot run while this pass is open");
    assert_false(tl_buffer_clear(t.gpu, buffer));
    assert_error(TL_ERROR_STATE, "tl_buffer_clear cannot run");
    tl_promise read = tl_frame_read(t.frame);
    assert_contains(tl_promise_error(&read), "tl_frame_read cannot run");
    tl_promise_release(&read);
    gpu_app_tick(&t);
    assert_error(TL_ERROR_STATE, "pass \"forgotten\": it was still open");
    assert_good_frame(&t);
    assert_non_null(tl_pass_begin(t.frame, NULL));
    gpu_app_free(&t);
}

TEST(a_pass_ended_twice) {
    gpu_app t = gpu_app_new(4, 4);
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    tl_pass_end(pass);
    assert_false(tl_pass_end(pass));
    assert_error(TL_ERROR_STATE, "came after tl_pass_end");
    survive(&t, NULL);
}

TEST(commands_that_only_the_device_finds_invalid) {
    gpu_app t = gpu_app_new(4, 4);
    tl_pass *pass = tl_pass_begin(t.frame, &(tl_pass_desc){.name = "foreign"});
    wgpuRenderPassEncoderDraw(tl_interop_pass(pass), 3, 1, 0, 0);
    assert_false(tl_pass_end(pass));
    assert_null(strchr(tl_last_error().message, '\n'));
    assert_error(TL_ERROR_GPU, "pass \"foreign\": the GPU refused the commands");
    survive(&t, NULL);
}

TEST(an_error_that_no_scope_catches) {
    gpu_app t = gpu_app_new(4, 4);
    WGPUBufferDescriptor impossible = {.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_Vertex, .size = 4};
    wgpuBufferRelease(wgpuDeviceCreateBuffer(tl_interop_device(t.gpu), &impossible));
    gpu_app_tick(&t);
    assert_error(TL_ERROR_GPU, "the GPU reported an error");
    survive(&t, NULL);
}

TEST(a_lost_device_ends_the_run_with_a_message) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES(COVER));
    gpu_app_tick(&t);
    wgpuDeviceDestroy(tl_interop_device(t.gpu));
    tl_buffer_write(t.gpu, buffer, 0, TL_BYTES(COVER));
    assert_false(tl_pass_end(tl_pass_begin(t.frame, NULL)));
    assert_false(tl_app_tick(t.app));
    assert_int_equal(tl_app_free(t.app), 1);
    assert_contains(test_log(), "the GPU device was lost");
}

TEST(a_buffer_or_texture_removed_while_a_pass_uses_it) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance outliner = add_outliner(&t);
    tl_texture depth = add_target(&t, (tl_texture_desc){.format = TL_FORMAT_DEPTH24});
    tl_buffer vertices = new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(COVER));
    tl_pass *pass = tl_pass_begin(t.frame, &(tl_pass_desc){.depth.texture = depth});
    tl_pass_use(pass, outliner);
    tl_pass_set_vertex_buffer(pass, 0, vertices, 0);
    tl_pass_draw(pass, 3, 1);
    assert_true(tl_buffer_free(t.gpu, vertices) && tl_asset_remove(t.assets, depth.asset));
    assert_false(tl_pass_draw(pass, 3, 1));
    assert_error(TL_ERROR_STALE, "freed buffer");
    assert_true(tl_pass_end(pass));
    assert_pixel(gpu_app_pixels(&t), 1, 1, 0xFFFFFFFF);
    survive(&t, NULL);
}

TEST(a_buffer_used_while_it_is_being_read) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES(COVER));
    tl_promise before = tl_buffer_read(t.gpu, buffer);
    assert_true(tl_buffer_clear(t.gpu, buffer));
    assert_memory_equal(gpu_app_await(&t, before).data, COVER, sizeof COVER);
    survive(&t, NULL);
}

TEST(a_range_whose_end_wraps) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES(COVER)), other = new_buffer(&t, 0, TL_BYTES(COVER));
    assert_false(tl_buffer_write(t.gpu, buffer, SIZE_MAX - 3, TL_BYTES(COVER)));
    assert_error(TL_ERROR_ARGUMENT, "do not fit");
    assert_false(tl_buffer_copy(t.gpu, buffer, 4, other, 4, SIZE_MAX - 3));
    assert_error(TL_ERROR_ARGUMENT, "do not fit");
    tl_promise read = tl_buffer_read_range(t.gpu, buffer, SIZE_MAX - 3, 8);
    assert_contains(tl_promise_error(&read), "do not fit");
    tl_promise_release(&read);
    survive(&t, NULL);
}

TEST(a_vertex_buffer_with_no_bytes_left_or_the_wrong_usage) {
    gpu_app t = gpu_app_new(4, 4);
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    assert_false(
        tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(COVER)), sizeof COVER));
    assert_error(TL_ERROR_ARGUMENT, "offset 24");
    assert_false(tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_INDEX, TL_BYTES(COVER)), 0));
    assert_error(TL_ERROR_ARGUMENT, "add TL_BUFFER_VERTEX");
    survive(&t, pass);
}

TEST(unknown_usage_bits_and_a_name_that_is_not_utf8) {
    gpu_app t = gpu_app_new(4, 4);
    assert_false(tl_buffer_new(t.gpu, &(tl_buffer_desc){.usage = 1u << 20, .size = 4}).id);
    assert_error(TL_ERROR_ARGUMENT, "no tl_buffer_usage");
    assert_true(tl_buffer_new(t.gpu, &(tl_buffer_desc){.name = "caf\xE9", .size = 4}).id);
    survive(&t, tl_pass_begin(t.frame, &(tl_pass_desc){.name = "caf\xE9"}));
}

TEST(targets_that_do_not_go_together) {
    gpu_app t = gpu_app_new(4, 4);
    tl_texture small = add_target(&t, (tl_texture_desc){.width = 2, .height = 2});
    tl_texture depth = add_target(&t, (tl_texture_desc){.format = TL_FORMAT_DEPTH24});
    const struct {
        tl_pass_desc desc;
        const char *cause;
    } cases[] = {
        {{.colors[0].start = (tl_color_start)9}, "no tl_color_start"},
        {{.depth.format = (tl_format)999}, "neither depth nor stencil"},
        {{.depth = {.texture = depth, .start = (tl_depth_start)9}}, "no tl_depth_start"},
        {{.samples = 3}, "use 1 or 4"},
        {{.depth_only = true}, "needs depth.texture"},
        {{.colors[1].texture = small}, "give them one size"},
        {{.colors[2].texture = small}, "leave no gaps"},
        {{.colors[0].texture = depth}, "belongs in depth.texture"},
        {{.depth.texture = depth, .samples = 4}, "as many samples"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(tl_pass_begin(t.frame, &cases[i].desc));
        assert_error(TL_ERROR_ARGUMENT, cases[i].cause);
    }
    assert_false(tl_pass_end(
        tl_pass_begin(t.frame, &(tl_pass_desc){.colors = {{.texture = small}, {.texture = small}}})));
    assert_error(TL_ERROR_GPU, "refused");
    survive(&t, NULL);
}

TEST(a_frame_past_the_device_limit) {
    gpu_app t = gpu_app_new(4, 4);
    uint32_t too_wide = (uint32_t)tl_gpu_limit(t.gpu, TL_LIMIT_TEXTURE_SIZE) + 1;
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .frames = 1, .handle_errors = true});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_get_resource(app, tl_settings)->width = too_wide;
    assert_int_equal(tl_app_run(app), 1);
    assert_error(TL_ERROR_LIMIT, "make it smaller");
    survive(&t, NULL);
}

TEST(talus_binds_afresh_after_another_library_has_drawn) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance outliner = add_outliner(&t);
    tl_buffer nothing = new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES((float[6]){0}));
    tl_pass *pass = tl_pass_begin(t.frame, NULL);
    tl_pass_use(pass, outliner);
    tl_pass_set_vertex_buffer(pass, 0, new_buffer(&t, TL_BUFFER_VERTEX, TL_BYTES(COVER)), 0);
    tl_pass_draw(pass, 1, 1);
    wgpuRenderPassEncoderSetVertexBuffer(tl_interop_pass(pass), 0, tl_interop_buffer(t.gpu, nothing), 0,
                                         sizeof COVER);
    assert_true(tl_pass_draw(pass, 3, 1) && tl_pass_end(pass));
    assert_pixel(gpu_app_pixels(&t), 1, 1, 0xFFFFFFFF);

    tl_buffer_clear(t.gpu, nothing);
    wgpuQueueWriteBuffer(tl_interop_queue(t.gpu), tl_interop_buffer(t.gpu, nothing), 0, COVER, sizeof COVER);
    assert_memory_equal(gpu_app_await(&t, tl_buffer_read(t.gpu, nothing)).data, COVER, sizeof COVER);
    assert_int_equal(tl_interop_format(TL_FORMAT_RGBA8_SRGB), WGPUTextureFormat_RGBA8UnormSrgb);
    survive(&t, NULL);
}

TEST_MAIN(CASE(a_draw_with_no_pipeline), CASE(a_draw_with_a_missing_bind_group),
          CASE(a_draw_past_its_indices_vertices_or_arguments_fails_alone),
          CASE(a_scissor_or_viewport_outside_the_target), CASE(indirect_counts_past_the_indices),
          CASE(a_pass_left_open), CASE(a_pass_ended_twice), CASE(commands_that_only_the_device_finds_invalid),
          CASE(an_error_that_no_scope_catches), CASE(a_lost_device_ends_the_run_with_a_message),
          CASE(a_buffer_or_texture_removed_while_a_pass_uses_it), CASE(a_buffer_used_while_it_is_being_read),
          CASE(a_range_whose_end_wraps), CASE(a_vertex_buffer_with_no_bytes_left_or_the_wrong_usage),
          CASE(unknown_usage_bits_and_a_name_that_is_not_utf8), CASE(targets_that_do_not_go_together),
          CASE(a_frame_past_the_device_limit), CASE(talus_binds_afresh_after_another_library_has_drawn))
