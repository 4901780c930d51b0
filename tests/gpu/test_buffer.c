#include "draws.h"

#include <string.h>

static void assert_holds(gpu_app *t, tl_promise promise, tl_bytes expected) {
    tl_bytes found = gpu_app_await(t, promise);
    assert_int_equal(found.size, expected.size);
    assert_memory_equal(found.data, expected.data, expected.size);
}

TEST(data_is_followed_by_zeros) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer =
        tl_buffer_new(t.gpu, &(tl_buffer_desc){.size = 16, .data = TL_BYTES((uint32_t[]){1, 2})});
    assert_int_equal(tl_buffer_size(t.gpu, buffer), 16);
    assert_holds(&t, tl_buffer_read(t.gpu, buffer), TL_BYTES((uint32_t[]){1, 2, 0, 0}));
    gpu_app_free(&t);
}

TEST(a_range_may_end_where_a_ragged_buffer_does) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, (tl_bytes){"abcdefg", 7});
    assert_true(tl_buffer_write(t.gpu, buffer, 4, (tl_bytes){"xyz", 3}));
    assert_holds(&t, tl_buffer_read(t.gpu, buffer), (tl_bytes){"abcdxyz", 7});
    assert_holds(&t, tl_buffer_read_range(t.gpu, buffer, 4, 3), (tl_bytes){"xyz", 3});
    assert_int_equal(gpu_app_await(&t, tl_buffer_read_range(t.gpu, buffer, 7, 0)).size, 0);
    assert_false(tl_buffer_write(t.gpu, buffer, 0, (tl_bytes){"xyz", 3}));
    assert_error(TL_ERROR_ARGUMENT, "multiples of 4");
    gpu_app_free(&t);
}

// The oracle is the same calls on plain arrays.
TEST(writes_copies_clears_and_reads_take_effect_in_call_order) {
    enum { WORDS = 8, READS = 60 };
    gpu_app t = gpu_app_new(4, 4);
    uint32_t model[2][WORDS] = {0}, expected[READS][WORDS];
    tl_buffer buffers[] = {new_buffer(&t, 0, TL_BYTES(model[0])), new_buffer(&t, 0, TL_BYTES(model[1]))};
    tl_promise reads[READS];
    uint64_t seed = 7;
    for (int read = 0; read < READS;) {
        uint32_t value = test_random(&seed), i = test_random(&seed) % 2,
                 at = test_random(&seed) % (WORDS - 1);
        uint32_t choice = test_random(&seed) % 12;
        if (choice < 5) {
            assert_true(tl_buffer_write(t.gpu, buffers[i], at * 4, TL_BYTES(value)));
            model[i][at] = value;
        } else if (choice < 9) {
            assert_true(tl_buffer_copy(t.gpu, buffers[i], at * 4, buffers[!i], value % 7 * 4, 8));
            memcpy(&model[i][at], &model[!i][value % 7], 8);
        } else if (choice == 9) {
            assert_true(tl_buffer_clear(t.gpu, buffers[i]));
            memset(model[i], 0, sizeof model[i]);
        } else {
            memcpy(expected[read], model[i], sizeof model[i]);
            reads[read++] = tl_buffer_read(t.gpu, buffers[i]);
        }
    }
    for (int i = 0; i < READS; i++) assert_holds(&t, reads[i], TL_BYTES(expected[i]));
    gpu_app_free(&t);
}

TEST(a_headless_read_arrives_on_the_next_tick_and_no_sooner) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES((uint32_t){5}));
    tl_promise first = tl_buffer_read(t.gpu, buffer);
    for (int i = 0; i < 20; i++) tl_pass_end(tl_pass_begin(t.frame, NULL));
    assert_int_equal(tl_promise_poll(&first, NULL), TL_PROMISE_PENDING);
    assert_holds(&t, first, TL_BYTES((uint32_t){5}));
    gpu_app_free(&t);
}

TEST(a_read_outlives_its_buffer_and_fails_if_the_app_ends_first) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer buffer = new_buffer(&t, 0, TL_BYTES((uint32_t){5}));
    tl_promise kept = tl_buffer_read(t.gpu, buffer), dropped = tl_buffer_read(t.gpu, buffer);
    tl_promise_release(&dropped);
    assert_true(tl_buffer_free(t.gpu, buffer));
    assert_holds(&t, kept, TL_BYTES((uint32_t){5}));

    tl_promise late = tl_frame_read(t.frame);
    gpu_app_free(&t);
    assert_contains(tl_promise_error(&late), "the app ended");
    tl_promise_release(&late);
}

TEST(a_freed_handle_stays_stale) {
    gpu_app t = gpu_app_new(4, 4);
    tl_buffer old = new_buffer(&t, 0, TL_BYTES((uint32_t){5}));
    tl_buffer_free(t.gpu, old);
    new_buffer(&t, 0, TL_BYTES((uint32_t){6}));
    assert_false(tl_buffer_free(t.gpu, old));
    assert_int_equal(tl_buffer_size(t.gpu, old), 0);
    assert_false(tl_buffer_write(t.gpu, old, 0, TL_BYTES((uint32_t){7})));
    assert_error(TL_ERROR_STALE, "has been freed");
    tl_promise read = tl_buffer_read(t.gpu, old);
    assert_contains(tl_promise_error(&read), "has been freed");
    tl_promise_release(&read);
    gpu_app_free(&t);
}

TEST(bad_descriptors_and_copies_name_their_cause) {
    gpu_app t = gpu_app_new(4, 4);
    assert_false(tl_buffer_new(t.gpu, NULL).id);
    assert_error(TL_ERROR_ARGUMENT, "it would be empty");
    assert_false(tl_buffer_new(t.gpu, &(tl_buffer_desc){.size = 4, .data = {"12345678", 8}}).id);
    assert_error(TL_ERROR_ARGUMENT, "larger than its size");
    assert_false(tl_buffer_new(t.gpu, &(tl_buffer_desc){.data.size = 8}).id);
    assert_error(TL_ERROR_ARGUMENT, "NULL pointer");
    assert_false(tl_buffer_new(t.gpu, &(tl_buffer_desc){.name = "vast", .size = SIZE_MAX}).id);
    assert_error(TL_ERROR_LIMIT, "buffer \"vast\"");
    assert_false(tl_buffer_new(NULL, NULL).id);
    assert_error(TL_ERROR_ARGUMENT, "tl_graphics_plugin");

    tl_buffer buffer = new_buffer(&t, 0, (tl_bytes){"12345678", 8});
    assert_false(tl_buffer_copy(t.gpu, buffer, 0, buffer, 4, 4));
    assert_error(TL_ERROR_ARGUMENT, "copied to itself");
    assert_int_equal(tl_gpu_count(t.gpu, TL_GPU_ERRORS), 5);
    gpu_app_free(&t);
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    gpu_app t = gpu_app_new(4, 4);
    bool finished = false;
    for (long allowed = 0; !finished; allowed++) {
        tl_clear_error();
        test_fail_allocation(allowed);
        tl_buffer buffer = tl_buffer_new(t.gpu, &(tl_buffer_desc){.data = TL_BYTES((uint32_t){5})});
        tl_promise read = buffer.id ? tl_buffer_read(t.gpu, buffer) : (tl_promise){0};
        gpu_app_tick(&t);
        test_fail_allocation(-1);
        finished = tl_promise_poll(&read, NULL) == TL_PROMISE_READY;
        assert_int_equal(tl_last_error().code, finished ? TL_OK : TL_ERROR_MEMORY);
        assert_int_not_equal(tl_promise_poll(&read, NULL), TL_PROMISE_PENDING);
        tl_promise_release(&read);
    }
    gpu_app_free(&t);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST_MAIN(CASE(data_is_followed_by_zeros), CASE(a_range_may_end_where_a_ragged_buffer_does),
          CASE(writes_copies_clears_and_reads_take_effect_in_call_order),
          CASE(a_headless_read_arrives_on_the_next_tick_and_no_sooner),
          CASE(a_read_outlives_its_buffer_and_fails_if_the_app_ends_first), CASE(a_freed_handle_stays_stale),
          CASE(bad_descriptors_and_copies_name_their_cause),
          CASE(each_failed_allocation_is_an_error_and_leaks_nothing))
