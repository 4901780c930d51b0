/// Promises: a result that arrives later, once.
///
/// A promise is a plain value: keep it in a local, a component or a resource, and poll it. Its
/// fulfiller settles it from any thread. Either side may be released first. Each side has one owner:
/// copying it moves it.
#pragma once

#include <talus/type.h>

TL_BEGIN_DECLS

typedef enum tl_promise_state {
    /// Zeroed, or released.
    TL_PROMISE_EMPTY,
    TL_PROMISE_PENDING,
    TL_PROMISE_READY,
    TL_PROMISE_FAILED,
} tl_promise_state;

/// The waiting side. Zero is an empty promise.
typedef struct tl_promise {
    struct tl__promise *tl__shared;
} tl_promise;

/// The side that delivers. Zero is a spent fulfiller, on which calls do nothing.
typedef struct tl_fulfiller {
    struct tl__promise *tl__shared;
} tl_fulfiller;

/// Makes a pending promise and its fulfiller. Without memory, the promise has already failed.
TL_API tl_promise tl_promise_new(tl_fulfiller *fulfiller);

/// Gives the state, without waiting. Sets `*result`, unless that is NULL, to the bytes of a ready
/// promise and to none otherwise. They are aligned for any standard type and last until the release.
TL_API tl_promise_state tl_promise_poll(const tl_promise *promise, tl_bytes *result);

/// Why the promise failed, or NULL if it has not. Valid until the release.
TL_API const char *tl_promise_error(const tl_promise *promise);

/// Gives up the result and leaves the promise empty.
TL_API void tl_promise_release(tl_promise *promise);

/// Makes the promise ready with a copy of `result`, and spends the fulfiller. False if the fulfiller
/// was spent, or if memory ran out, which fails the promise.
TL_API bool tl_fulfiller_resolve(tl_fulfiller *fulfiller, tl_bytes result);

/// Room for a result of `size` bytes, or NULL. Fill it and pass it to tl_fulfiller_resolve, which then
/// makes no copy. Valid until the fulfiller is spent or reserves again.
TL_API void *tl_fulfiller_reserve(tl_fulfiller *fulfiller, size_t size);

/// Fails the promise with a copy of `reason`, and spends the fulfiller.
TL_API void tl_fulfiller_reject(tl_fulfiller *fulfiller, const char *reason);

/// Spends the fulfiller, which fails a promise that is still pending.
TL_API void tl_fulfiller_release(tl_fulfiller *fulfiller);

static inline void tl__drop_promise(void *value) { tl_promise_release((tl_promise *)value); }
static inline void tl__drop_fulfiller(void *value) { tl_fulfiller_release((tl_fulfiller *)value); }

TL_TYPE(tl_promise, .drop = tl__drop_promise);
TL_TYPE(tl_fulfiller, .drop = tl__drop_fulfiller);

TL_END_DECLS
