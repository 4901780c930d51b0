// Metal hangs on a submission of over 4,096 command buffers, and wgpu makes up to three for each dispatch or
// pass. No driver here has that limit, so these cases count submissions, whose tickets run in sequence.
#include "gpu/device/device.h"
#include "graphics/shaders.h"

#include <stdlib.h>

enum { MOST_PASSES = 4096 / 3 };

// Call after each dispatch or pass.
typedef struct {
    uint64_t ticket;
    int unsent;
} watcher;

static void watch(watcher *seen, const tl_gpu *gpu) {
    if (seen->ticket != tli_gpu_ticket(gpu)) *seen = (watcher){.ticket = tli_gpu_ticket(gpu)};
    assert_in_range(++seen->unsent, 1, MOST_PASSES);
}

TEST(thousands_of_dispatches_are_sent_in_parts_and_keep_their_order) {
    enum { STEPS = 5000 };
    gpu_app t = gpu_app_new(1, 1);
    tl_buffer out = numbers_new(&t, 1);
    tl_buffer counts =
        tl_buffer_new(t.gpu, &(tl_buffer_desc){.usage = TL_BUFFER_INDIRECT,
                                               .data = TL_BYTES_OF(((uint32_t[]){1, 1, 1}), 3)});
    const tl_binding *bindings = BINDINGS({"out", .buffer = out});
    tl_compute_instance add = job_of(&t, &(tl_compute_desc){.wgsl = COMPUTE("out[0] += 1;")}, bindings);
    tl_compute_instance triple = job_of(&t, &(tl_compute_desc){.wgsl = COMPUTE("out[0] *= 3;")}, bindings);

    uint32_t expected = 0;
    watcher seen = {0};
    for (int i = 0; i < STEPS; i++) {
        assert_true(i % 2 ? tl_dispatch_indirect(t.gpu, triple, counts, 0)
                          : tl_dispatch(t.gpu, add, 1, 1, 1));
        expected = i % 2 ? expected * 3 : expected + 1;
        watch(&seen, t.gpu);
    }
    assert_int_equal(number_at(&t, out, 0), expected);
    gpu_app_free(&t);
}

TEST(the_mips_of_many_layers_are_sent_in_parts) {
    enum { SIDE = 128, LEVELS = 8, LAYERS = 256, LAYER_SIZE = SIDE * SIDE };
    gpu_app t = gpu_app_new(1, 1);
    uint8_t *texels = malloc((size_t)LAYERS * LAYER_SIZE);
    assert_non_null(texels);
    for (size_t layer = 0; layer < LAYERS; layer++)
        memset(texels + layer * LAYER_SIZE, (int)layer, LAYER_SIZE);
    tl_texture_desc desc = {.width = SIDE,
                            .height = SIDE,
                            .layers = LAYERS,
                            .shape = TL_TEXTURE_ARRAY,
                            .mips = LEVELS,
                            .format = TL_FORMAT_R8,
                            .data = {texels, (size_t)LAYERS * LAYER_SIZE}};
    tl_texture tiles = tl_texture_add(t.assets, NULL, &desc);
    free(texels);

    uint64_t before = tli_gpu_ticket(t.gpu);
    gpu_app_tick(&t);
    assert_true((tli_gpu_ticket(t.gpu) - before) * MOST_PASSES >= (uint64_t)LAYERS * (LEVELS - 1));
    for (uint32_t layer = 0; layer < LAYERS; layer += 15) {
        tl_promise last =
            tl_texture_read(t.gpu, tiles, &(tl_texture_region){.mip = LEVELS - 1, .layer = layer});
        assert_int_equal(*(const uint8_t *)gpu_app_await(&t, last).data, layer);
    }
    gpu_app_free(&t);
}

TEST(the_mips_of_many_small_textures_are_sent_in_parts) {
    gpu_app t = gpu_app_new(1, 1);
    tl_texture small = tl_texture_add(t.assets, NULL, &(tl_texture_desc){.width = 2, .height = 2, .mips = 2});
    gpu_app_tick(&t);
    watcher seen = {0};
    for (int i = 0; i <= MOST_PASSES; i++) {
        assert_true(tl_texture_make_mips(t.gpu, small));
        watch(&seen, t.gpu);
    }
    gpu_app_free(&t);
}

TEST_MAIN(CASE(thousands_of_dispatches_are_sent_in_parts_and_keep_their_order),
          CASE(the_mips_of_many_layers_are_sent_in_parts),
          CASE(the_mips_of_many_small_textures_are_sent_in_parts))
