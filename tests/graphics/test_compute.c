// Computes and dispatches.
#include "graphics/shaders.h"

static tl_compute_instance counter_of(gpu_app *t, tl_buffer out) {
    return job_of(t,
                  &(tl_compute_desc){.wgsl = "@group(0) @binding(1) var<uniform> digit: u32;" COMPUTE(
                                         "out[id.x] = out[id.x] * 10u + digit;")},
                  BINDINGS({"out", .buffer = out}, {"digit", .data = TL_BYTES((uint32_t){1})}));
}

TEST(writes_dispatches_and_reads_keep_their_order) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer out = numbers_new(&t, 1);
    tl_compute_instance job = counter_of(&t, out);
    for (uint32_t digit = 1; digit <= 3; digit++)
        assert_true(tl_compute_instance_update(t.assets, job, "digit", TL_BYTES(digit)) &&
                    tl_dispatch(t.gpu, job, 1, 1, 1));
    tl_promise so_far = tl_buffer_read(t.gpu, out);
    assert_true(tl_dispatch(t.gpu, job, 1, 1, 1) && tl_dispatch(t.gpu, job, 0, 1, 1));
    assert_int_equal(*(const uint32_t *)gpu_app_await(&t, so_far).data, 123);
    assert_int_equal(number_at(&t, out, 0), 1233);
    assert_int_equal(tl_gpu_count(t.gpu, TL_GPU_DISPATCHES), 4);
    gpu_app_free(&t);
}

TEST(an_indirect_dispatch_takes_counts_that_the_gpu_made) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer counts = numbers_new(&t, 4), out = numbers_new(&t, 4);
    tl_compute_instance plan =
        job_of(&t, &(tl_compute_desc){.wgsl = COMPUTE("out[1] = 3u; out[2] = 1u; out[3] = 1u;")},
               BINDINGS({"out", .buffer = counts}));
    tl_compute_instance job = counter_of(&t, out);
    assert_true(tl_dispatch(t.gpu, plan, 1, 1, 1) && tl_dispatch_indirect(t.gpu, job, counts, 4));
    assert_false(tl_dispatch_indirect(t.gpu, job, counts, 8));
    assert_error(TL_ERROR_ARGUMENT, "needs 12 bytes");
    assert_false(tl_dispatch_indirect(t.gpu, plan, counts, 4));
    assert_error(TL_ERROR_CONFLICT, "its own counts");
    assert_int_equal(number_at(&t, out, 2), 1);
    assert_int_equal(number_at(&t, out, 3), 0);
    gpu_app_free(&t);
}

TEST(a_bad_dispatch_fails_alone) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer out = numbers_new(&t, 1);
    tl_compute_instance job = counter_of(&t, out);
    tl_compute_instance aliased = job_of(
        &t, &(tl_compute_desc){.wgsl = "@group(0) @binding(1) var<storage> in: u32;" COMPUTE("out[0] = in;")},
        BINDINGS({"out", .buffer = out}, {"in", .buffer = out}));
    assert_true(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_false(tl_dispatch(t.gpu, aliased, 1, 1, 1));
    assert_error(TL_ERROR_CONFLICT, "writes one buffer as `out` and reads it as `in`");
    assert_false(tl_dispatch(t.gpu, job, UINT32_MAX, 1, 1));
    assert_error(TL_ERROR_LIMIT, "workgroups");
    assert_false(tl_dispatch(t.gpu, (tl_compute_instance){0}, 1, 1, 1));
    assert_error(TL_ERROR_STALE, "its handle is zero");
    tl_pass *pass = begin_raw(&t);
    assert_false(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_error(TL_ERROR_STATE, "while this pass is open");
    tl_pass_end(pass);
    assert_int_equal(number_at(&t, out, 0), 1);
    gpu_app_free(&t);
}

TEST(shared_instances_fill_the_other_groups) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer out = numbers_new(&t, 1);
    const uint32_t table[] = {5, 6, 7};
    tl_compute compute = tl_compute_add(
        t.assets, NULL,
        &(tl_compute_desc){.wgsl = "@group(3) @binding(0) var<storage> table: array<u32>;" COMPUTE(
                               "out[0] = table[arrayLength(&table) - 1u];")});
    tl_compute_instance shared = tl_compute_instance_add(
        t.assets, NULL,
        &(tl_compute_instance_desc){.compute = compute, .bindings = {{"table", .data = TL_BYTES(table)}}});
    tl_compute_instance job = tl_compute_instance_add(
        t.assets, NULL, &(tl_compute_instance_desc){compute, {{"out", .buffer = out}}, {shared}});
    assert_false(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_int_equal(tl_last_error().code, TL_OK);
    gpu_app_tick(&t);
    assert_true(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_int_equal(number_at(&t, out, 0), 7);
    assert_true(
        tl_compute_instance_set(t.assets, shared, &(tl_binding){"table", .data = TL_BYTES_OF(table, 2)}));
    assert_true(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_int_equal(number_at(&t, out, 0), 6);
    assert_false(tl_dispatch(t.gpu, shared, 1, 1, 1));
    assert_error(TL_ERROR_STATE, "no instance fills its @group(0)");
    gpu_app_free(&t);
}

TEST(what_a_shader_wrote_to_data_outlasts_a_reload) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer out = numbers_new(&t, 1);
    tl_compute_instance job =
        job_of(&t,
               &(tl_compute_desc){.wgsl = "@group(0) @binding(1) var<storage, read_write> runs: u32;" COMPUTE(
                                      "runs++; out[0] = runs;")},
               BINDINGS({"out", .buffer = out}, {"runs", .data = TL_BYTES((uint32_t){10})}));
    tl_dispatch(t.gpu, job, 1, 1, 1);
    tl_asset_reload(t.assets, tl_asset_source(t.assets, tl_compute_instance, job)->compute.asset);
    gpu_app_tick(&t);
    tl_dispatch(t.gpu, job, 1, 1, 1);
    assert_int_equal(number_at(&t, out, 0), 12);
    gpu_app_free(&t);
}

TEST(a_compute_reads_one_mip_of_floats_and_stores_the_next) {
    gpu_app t = gpu_app_new(4, 4);
    const float texels[] = {1, 2, 3, 4, 0};
    tl_texture texture = tl_texture_add(t.assets, NULL,
                                        &(tl_texture_desc){.data = TL_BYTES(texels),
                                                           .width = 2,
                                                           .height = 2,
                                                           .mips = 2,
                                                           .format = TL_FORMAT_R32F,
                                                           .storage = true});
    const tl_compute_desc desc = {.wgsl = "@group(0) @binding(0) var large: texture_2d<f32>; @group(0) "
                                          "@binding(1) var small: texture_storage_2d<r32float, write>;"
                                          "@compute @workgroup_size(1) fn halve() { textureStore(small, "
                                          "vec2u(), textureLoad(large, vec2u(1), 0) * 10); }"};
    tl_compute_instance job = job_of(&t, &desc,
                                     BINDINGS({"large", .texture = texture, .view.mips = 1},
                                              {"small", .texture = texture, .view.mip = 1}));
    assert_true(tl_dispatch(t.gpu, job, 1, 1, 1));
    assert_true(
        *(const float *)gpu_app_await(&t, tl_texture_read(t.gpu, texture, &(tl_texture_region){.mip = 1}))
             .data == 40);
    job = job_of(&t, &desc, BINDINGS({"large", .texture = texture}, {"small", .texture = texel_of(&t, 0)}));
    assert_failed(&t, job, "a `storage` texture of the format that the WGSL names");
    gpu_app_free(&t);
}

TEST_MAIN(CASE(writes_dispatches_and_reads_keep_their_order),
          CASE(an_indirect_dispatch_takes_counts_that_the_gpu_made), CASE(a_bad_dispatch_fails_alone),
          CASE(shared_instances_fill_the_other_groups), CASE(what_a_shader_wrote_to_data_outlasts_a_reload),
          CASE(a_compute_reads_one_mip_of_floats_and_stores_the_next))
