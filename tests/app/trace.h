// A record of what ran, in order, and apps to run it in.
#pragma once

#include "support/test.h"

void trace(const char *format, ...) TL__PRINTF(1, 2);
// Compares the words traced so far, and forgets them.
#define assert_trace(expected) assert_string_equal(trace_take(), expected)
const char *trace_take(void);

// A system that traces its name.
#define TRACER(name) \
    TL_SYSTEM(name) { trace(#name); }

// A headless app with the time plugin, and an empty trace.
tl_app *trace_app(tl_app_desc desc);
// The app does not start, with this error.
#define assert_refused(app, code, part)                                      \
    do {                                                                     \
        assert_int_equal(tl_app_run(app), (code) == TL_ERROR_USAGE ? 2 : 1); \
        assert_error(code, part);                                            \
    } while (0)

TL_DECLARE_SYSTEM(from_elsewhere);
