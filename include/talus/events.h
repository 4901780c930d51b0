/// Events: values that systems send and others read in the same tick or the next.
///
/// An event sent in one tick is visible for the rest of it and all of the next, and is then dropped.
/// Each reader sees it once, whether it runs before or after the sender. For a reader in a fixed
/// stage it waits until a step runs. A system's events become visible when that system returns.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

typedef struct tl_reader tl_reader;
typedef struct tl_writer tl_writer;

/// What `receives(T, x)` points to: `void tally(TL_READER_OF(Damage) *hits)`.
#define TL_READER_OF(T) struct tl__reader_##T

/// What `sends(T, x)` points to.
#define TL_WRITER_OF(T) struct tl__writer_##T

/// Lets systems send and receive T. Adding a type again does nothing.
#define tl_add_event(app, T) tl_app_add_event(app, TL_TYPE_OF(T))

/// `tl_send(target, T, .field = ...)` sends through a writer of T, an app or an app's world.
#define tl_send(target, ...) TL__SENDER(target, __VA_ARGS__, ~)(target, TL_VALUE(__VA_ARGS__))

/// `tl_send_of(target, T, pointer)` does the same with an existing value.
#define tl_send_of(target, T, ...) TL__SENDER(target, T, ~)(target, TL_VALUE_OF(T, __VA_ARGS__))

/// Runs the next statement with `const T *event` for each unread event, oldest first. The pointer is
/// valid until the system returns. After a `break` the rest stay unread. A NULL reader has none.
#define TL_FOR_EVENT(T, event, reader) \
    for (TL__UNUSED const T *event; (event = (const T *)tl_reader_next(TL__READER(T, reader))) != NULL;)

/// The plain functions behind the macros.
TL_API bool tl_app_add_event(tl_app *app, tl_type *type);
TL_API bool tl_app_send(tl_app *app, tl_value event);
TL_API bool tl_world_send(tl_world *world, tl_value event);
TL_API bool tl_writer_send(tl_writer *writer, tl_value event);
TL_API const void *tl_reader_next(tl_reader *reader);

static inline bool tl__send(void *writer, tl_value event) {
    return tl_writer_send((tl_writer *)writer, event);
}

#define TL__READER(T, reader) ((tl_reader *)TL__EXACTLY(TL_READER_OF(T) *, reader))
#define TL__SENDER(target, T, ...) \
    TL__CHOOSE_3(target, TL_WRITER_OF(T) *, tl__send, tl_app *, tl_app_send, tl_world *, tl_world_send)

TL_END_DECLS
