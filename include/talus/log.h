/// The log: stderr, or a function of yours.
///
/// While an app runs, a warning or an error that repeats from tick to tick is logged once.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

typedef enum tl_log_level { TL_LOG_INFO, TL_LOG_WARNING, TL_LOG_ERROR } tl_log_level;

/// Receives each message, on the thread that made it. `message` lives for the call.
typedef void tl_log_fn(tl_log_level level, const char *message, void *user);

/// Sends the process's log to `sink`, or to stderr if NULL. Call it while no other thread is in Talus.
TL_API void tl_set_log(tl_log_fn *sink, void *user);
/// Logs a message, cut to 2 KiB.
TL_API void tl_log(tl_log_level level, const char *format, ...) TL__PRINTF(2, 3);

TL_END_DECLS
