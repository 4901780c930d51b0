#include "app/trace.h"

#include <talus/error.h>

tli_trace *tli_trace_open(const char *path) {
    (void)path;
    tl_fail(TL_ERROR_USAGE, "a page has no --trace");
    return NULL;
}

void tli_trace_add(tli_trace *trace, const char *name, const char *category, uint32_t thread, double start,
                   double end) {
    (void)trace, (void)name, (void)category, (void)thread, (void)start, (void)end;
}

void tli_trace_flush(tli_trace *trace) { (void)trace; }

bool tli_trace_close(tli_trace *trace) { return !trace; }
