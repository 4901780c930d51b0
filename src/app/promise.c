#include <talus/promise.h>

#include "base/text.h"

#include <talus/memory.h>

#include <stdatomic.h>
#include <string.h>

// The fulfiller writes the rest and then the state; the promise reads the state and then the rest.
typedef struct tl__promise {
    atomic_int owners, state;
    void *result;
    size_t size;
    const char *reason; // a constant, or `result`
} shared;

static shared without_memory = {.state = TL_PROMISE_FAILED, .reason = "out of memory"};

static void leave(shared *promise) {
    if (!promise || promise == &without_memory || atomic_fetch_sub(&promise->owners, 1) > 1) return;
    tl_free(promise->result);
    tl_free(promise);
}

tl_promise tl_promise_new(tl_fulfiller *fulfiller) {
    shared *promise = tl_alloc_zeroed(1, sizeof *promise);
    tl_fulfiller made = {promise};
    if (promise) {
        atomic_init(&promise->owners, 2);
        atomic_init(&promise->state, TL_PROMISE_PENDING);
    }
    if (fulfiller) *fulfiller = made;
    else tl_fulfiller_release(&made);
    return (tl_promise){promise ? promise : &without_memory};
}

tl_promise_state tl_promise_poll(const tl_promise *promise, tl_bytes *result) {
    shared *inside = promise ? promise->tl__shared : NULL;
    tl_promise_state state = inside ? (tl_promise_state)atomic_load(&inside->state) : TL_PROMISE_EMPTY;
    if (result)
        *result = state == TL_PROMISE_READY ? (tl_bytes){inside->result, inside->size} : (tl_bytes){0};
    return state;
}

const char *tl_promise_error(const tl_promise *promise) {
    return tl_promise_poll(promise, NULL) == TL_PROMISE_FAILED ? promise->tl__shared->reason : NULL;
}

void tl_promise_release(tl_promise *promise) {
    if (!promise) return;
    leave(promise->tl__shared);
    promise->tl__shared = NULL;
}

static bool is_spent(const tl_fulfiller *fulfiller) { return !fulfiller || !fulfiller->tl__shared; }

// With no reason, the promise is ready.
static void settle(tl_fulfiller *fulfiller, const char *reason) {
    shared *promise = fulfiller->tl__shared;
    fulfiller->tl__shared = NULL;
    promise->reason = reason;
    atomic_store(&promise->state, reason ? TL_PROMISE_FAILED : TL_PROMISE_READY);
    leave(promise);
}

// Makes the result a copy of `data`, which may lie in the old result, or uninitialised if that is NULL.
static void *replace_result(shared *promise, const void *data, size_t size) {
    void *result = tl_alloc(size);
    if (!result) return NULL;
    if (data) memcpy(result, data, size);
    tl_free(promise->result);
    promise->size = size;
    return promise->result = result;
}

void *tl_fulfiller_reserve(tl_fulfiller *fulfiller, size_t size) {
    return is_spent(fulfiller) ? NULL : replace_result(fulfiller->tl__shared, NULL, size);
}

bool tl_fulfiller_resolve(tl_fulfiller *fulfiller, tl_bytes result) {
    if (is_spent(fulfiller)) return false;
    if (!result.data && result.size) {
        settle(fulfiller, "the result was NULL");
        return tl_fail(TL_ERROR_ARGUMENT, "a promise's result of %zu bytes is NULL", result.size);
    }
    shared *promise = fulfiller->tl__shared;
    bool is_reserved = result.data == promise->result && result.size <= promise->size;
    bool stored = is_reserved || replace_result(promise, result.data, result.size);
    promise->size = result.size;
    settle(fulfiller, stored ? NULL : without_memory.reason);
    return stored;
}

void tl_fulfiller_reject(tl_fulfiller *fulfiller, const char *reason) {
    if (is_spent(fulfiller)) return;
    if (!reason) reason = "it was rejected";
    const char *copy = replace_result(fulfiller->tl__shared, reason, strlen(reason) + 1);
    settle(fulfiller, copy ? copy : without_memory.reason);
}

void tl_fulfiller_release(tl_fulfiller *fulfiller) {
    if (!is_spent(fulfiller)) settle(fulfiller, "its fulfiller was dropped");
}
