#include "support/test.h"

#include "base/thread.h"

#include <string.h>

TEST(a_promise_is_ready_once_with_a_copy) {
    tl_fulfiller fulfiller;
    tl_promise promise = {0};
    tl_bytes result;
    assert_int_equal(tl_promise_poll(&promise, &result), TL_PROMISE_EMPTY);
    promise = tl_promise_new(&fulfiller);
    assert_int_equal(tl_promise_poll(&promise, &result), TL_PROMISE_PENDING);
    assert_true(tl_fulfiller_resolve(&fulfiller, TL_BYTES("first")));
    assert_false(tl_fulfiller_resolve(&fulfiller, TL_BYTES("second")));
    assert_int_equal(tl_promise_poll(&promise, &result), TL_PROMISE_READY);
    assert_string_equal(result.data, "first");
    tl_promise_release(&promise);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(a_reserved_result_is_not_copied) {
    tl_fulfiller fulfiller;
    tl_promise promise = tl_promise_new(&fulfiller);
    void *room = memset(tl_fulfiller_reserve(&fulfiller, 100), 1, 100);
    tl_fulfiller_resolve(&fulfiller, (tl_bytes){room, 60});
    tl_bytes result;
    tl_promise_poll(&promise, &result);
    assert_true(result.data == room && result.size == 60);
    tl_promise_release(&promise);
}

TEST(a_promise_fails_when_rejected_dropped_or_out_of_memory) {
    tl_fulfiller fulfiller;
    tl_promise rejected = tl_promise_new(&fulfiller);
    tl_fulfiller_reject(&fulfiller, "no luck");
    assert_string_equal(tl_promise_error(&rejected), "no luck");

    tl_promise dropped = tl_promise_new(&fulfiller);
    tl_world *world = tl_world_new();
    tl_spawn(world, TL_VALUE_OF(tl_fulfiller, &fulfiller), TL_VALUE_OF(tl_promise, &rejected));
    tl_world_free(world);
    assert_contains(tl_promise_error(&dropped), "dropped");
    tl_promise_release(&dropped);

    for (long successes = 0; successes < 2; successes++) {
        test_fail_allocation(successes);
        tl_promise starved = tl_promise_new(&fulfiller);
        assert_false(tl_fulfiller_resolve(&fulfiller, TL_BYTES("x")));
        assert_string_equal(tl_promise_error(&starved), "out of memory");
        tl_promise_release(&starved);
    }
    assert_int_equal(test_heap_now().blocks, 0);
}

enum { COUNT = 20000 };

static void resolve_all(void *fulfillers) {
    for (int i = 0; i < COUNT; i++) tl_fulfiller_resolve((tl_fulfiller *)fulfillers + i, TL_BYTES(i));
}

TEST(another_thread_may_fulfil_while_either_side_goes_first) {
    static tl_fulfiller fulfillers[COUNT];
    static tl_promise promises[COUNT];
    for (int i = 0; i < COUNT; i++) promises[i] = tl_promise_new(&fulfillers[i]);
    tli_thread *thread = tli_thread_start(resolve_all, fulfillers, 0);
    for (int i = 0; i < COUNT; i++) {
        tl_bytes result = {0};
        while (i % 100 == 0 && tl_promise_poll(&promises[i], &result) == TL_PROMISE_PENDING) tli_sleep(1e-6);
        if (result.data) assert_int_equal(*(const int *)result.data, i);
        tl_promise_release(&promises[i]);
    }
    tli_thread_join(thread);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST_MAIN(CASE(a_promise_is_ready_once_with_a_copy), CASE(a_reserved_result_is_not_copied),
          CASE(a_promise_fails_when_rejected_dropped_or_out_of_memory),
          CASE(another_thread_may_fulfil_while_either_side_goes_first))
