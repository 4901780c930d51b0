// --trace, in Chrome's trace event format, which Perfetto reads. A browser refuses the flag.
#pragma once

#include <talus/app.h>

typedef struct tli_trace tli_trace;

// NULL, with the error set, if the file cannot be made.
tli_trace *tli_trace_open(const char *path);
// On the main thread alone. Times are tli_clock_now's, and thread 0 is the main one.
void tli_trace_add(tli_trace *trace, const char *name, const char *category, uint32_t thread, double start,
                   double end);
// At the end of a tick, so that a crash leaves whole events.
void tli_trace_flush(tli_trace *trace);
// Takes NULL. False, with the error set, if any of it was not written.
bool tli_trace_close(tli_trace *trace);
