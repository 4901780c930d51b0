/// The version, and views of memory that the rest of Talus takes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <talus/language_macros.h>

/// The version of these headers.
#define TL_VERSION_MAJOR 0
#define TL_VERSION_MINOR 2
#define TL_VERSION_PATCH 0

// Talus exports only functions, so on Windows the same declarations serve a static library and a DLL.
#if defined(__GNUC__)
#define TL_API __attribute__((visibility("default")))
#else
#define TL_API
#endif

// To MinGW's gcc, plain `printf` is Microsoft's old one, which has no %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define TL__PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#elif defined(__GNUC__)
#define TL__PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define TL__PRINTF(format_at, values_at)
#endif

#if defined(__cplusplus)
#define TL_BEGIN_DECLS extern "C" {
#define TL_END_DECLS }
#else
#define TL_BEGIN_DECLS
#define TL_END_DECLS
#endif

TL_BEGIN_DECLS

/// The version of the linked library, such as "0.2.0". Lives for ever.
TL_API const char *tl_version(void);

/// For bindings. Called first thing in a hook of a `tl_type`, a `tl_kind` or a `tl_asset_type`, it gives the
/// `user` of that descriptor, provided that it has one. For an easing, see `tl_timeline_set_user`.
TL_API void *tl_hook_user(void);

/// `TL_DESC(T, .field = ...)` is `&(T){.field = ...}` in a form that C++ has too. There it lives to the end
/// of the statement.
#define TL_DESC(T, ...) TL__NEW(T, __VA_ARGS__)

/// Borrowed bytes.
typedef struct tl_bytes {
    const void *data;
    size_t size;
} tl_bytes;

/// The bytes of a variable or an array.
#define TL_BYTES(...) (TL__MAKE(tl_bytes){&(__VA_ARGS__), TL__SIZE((__VA_ARGS__))})
/// The bytes of `count` items at a typed pointer.
#define TL_BYTES_OF(pointer, count) (TL__MAKE(tl_bytes){(pointer), sizeof *(pointer) * (size_t)(count)})

/// Borrowed items of `stride` bytes each.
typedef struct tl_slice {
    const void *data;
    size_t count, stride;
} tl_slice;

/// All the items of an array.
#define TL_SLICE(...) TL_SLICE_OF((__VA_ARGS__), TL__SIZE((__VA_ARGS__)) / sizeof *(__VA_ARGS__))
/// `count` items at a typed pointer.
#define TL_SLICE_OF(pointer, count) (TL__MAKE(tl_slice){(pointer), (size_t)(count), sizeof *(pointer)})

TL_END_DECLS
