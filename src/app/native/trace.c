#include "app/trace.h"

#include "app/flags.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/staging.h"

#include <errno.h>
#include <math.h>
#include <talus/memory.h>

struct tli_trace {
    FILE *file;
    const char *path;
    double origin;
    bool is_named[TLI_MAX_THREADS];
    char buffer[1 << 18]; // holds a tick
};

// The format lets the closing bracket be missing, so what a crash leaves can be read.
tli_trace *tli_trace_open(const char *path) {
    tli_trace *trace = tl_alloc_zeroed(1, sizeof *trace);
    if (!trace) return NULL;
    trace->path = path;
    trace->origin = tli_clock_now();
    int cause = tli_file_open(path, TLI_FILE_WRITE, &trace->file);
    if (cause) {
        tli_fail_to_write(path, cause);
        tl_free(trace);
        return NULL;
    }
    (void)setvbuf(trace->file, trace->buffer, _IOFBF, sizeof trace->buffer);
    (void)fputs("[{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Talus\"}}",
                trace->file);
    return trace;
}

static void put_name(FILE *file, const char *name) {
    for (; *name; name++) {
        if ((unsigned char)*name < ' ' || *name == '"' || *name == '\\')
            (void)fprintf(file, "\\u%04x", *name);
        else (void)fputc(*name, file);
    }
}

static void name_thread(tli_trace *trace, uint32_t thread) {
    trace->is_named[thread] = true;
    (void)fprintf(
        trace->file,
        ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",\"args\":{\"name\":", thread + 1);
    if (thread) (void)fprintf(trace->file, "\"worker %u\"}}", thread);
    else (void)fputs("\"main\"}}", trace->file);
}

// Microseconds are written from whole nanoseconds, which no locale changes.
void tli_trace_add(tli_trace *trace, const char *name, const char *category, uint32_t thread, double start,
                   double end) {
    long long from = llround((start - trace->origin) * 1e9),
              length = llround((end - trace->origin) * 1e9) - from;
    if (!trace->is_named[thread]) name_thread(trace, thread);
    (void)fprintf(trace->file,
                  ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"ts\":%lld.%03lld,\"dur\":%lld.%03lld,\"cat\":\"%"
                  "s\",\"name\":\"",
                  thread + 1, from / 1000, from % 1000, length / 1000, length % 1000, category);
    put_name(trace->file, name);
    (void)fputs("\"}", trace->file);
}

void tli_trace_flush(tli_trace *trace) { (void)fflush(trace->file); }

bool tli_trace_close(tli_trace *trace) {
    if (!trace) return true;
    (void)fputs("]\n", trace->file);
    bool has_failed = ferror(trace->file);
    bool is_written = (fclose(trace->file) == 0 && !has_failed) || tli_fail_to_write(trace->path, errno);
    tl_free(trace);
    return is_written;
}
