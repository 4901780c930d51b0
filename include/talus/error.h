/// Why a call failed.
///
/// A failed call returns false, NULL or a zero handle, changes nothing, and leaves its reason here and in the
/// log. A normal absence, such as a missing component, is an answer and sets no error.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// The kind of a failure. Values are stable; later releases may add more.
typedef enum tl_error_code {
    TL_OK,
    TL_ERROR_ARGUMENT,    ///< A value that the call cannot take: NULL, out of range, the wrong size.
    TL_ERROR_STATE,       ///< The call is not allowed now, such as a spawn during a loop.
    TL_ERROR_STALE,       ///< A handle or an entity that no longer exists.
    TL_ERROR_NOT_FOUND,   ///< No resource, system, binding or asset has that type or name.
    TL_ERROR_CONFLICT,    ///< Two things that cannot both hold: a name used twice, aliasing, a cycle.
    TL_ERROR_MEMORY,      ///< An allocation failed.
    TL_ERROR_LIMIT,       ///< Past a limit of Talus or of the device.
    TL_ERROR_USAGE,       ///< A bad command line.
    TL_ERROR_IO,          ///< A file could not be read or written, or a child process failed.
    TL_ERROR_FORMAT,      ///< Data that cannot be decoded: an image, a font, path data.
    TL_ERROR_SHADER,      ///< WGSL that does not compile, or does not fit how it is used.
    TL_ERROR_GPU,         ///< The GPU refused the work, or was lost.
    TL_ERROR_UNSUPPORTED, ///< This machine lacks it: a display, an adapter, a feature, ffmpeg.
} tl_error_code;

typedef struct tl_error {
    tl_error_code code;
    const char *message; ///< Never NULL. Lives until this thread's next failure.
} tl_error;

/// This thread's latest failure. A call that succeeds does not reset it.
TL_API tl_error tl_last_error(void);
/// Resets this thread's error to `TL_OK`.
TL_API void tl_clear_error(void);
/// Records and logs a failure of your own, as Talus does. Returns false, so `return tl_fail(...)` works.
TL_API bool tl_fail(tl_error_code code, const char *format, ...) TL__PRINTF(2, 3);

// The static analyser cannot see that it always gives false.
#if defined(__clang_analyzer__)
static inline bool tl__false(bool result) { return (void)result, false; }
#define tl_fail(...) tl__false(tl_fail(__VA_ARGS__))
#endif

TL_END_DECLS
