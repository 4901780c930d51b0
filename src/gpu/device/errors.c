// Where GPU errors go: to the log and a counter, and in a strict run to the app, which ends.
#include "base/utf8.h"
#include "gpu/state.h"

#include <stdio.h>

void tli_name_copy(char *to, size_t size, const char *name) {
    size_t length = tli_utf8_valid_length(name, strnlen(name, size - 1));
    memcpy(to, name, length);
    to[length] = 0;
}

bool tli_gpu_failed(tl_gpu *gpu) {
    gpu->counts[TL_GPU_ERRORS]++;
    if (gpu->strict) tl_app_fail(gpu->app);
    return false;
}

bool tli_gpu_give_up(tl_gpu *gpu) {
    gpu->counts[TL_GPU_ERRORS]++;
    tl_app_fail(gpu->app);
    return false;
}

bool tli_gpu_usable(tl_gpu *gpu, const char *call) {
    if (!gpu) return tl_fail(TL_ERROR_ARGUMENT, "%s: the GPU or frame is NULL; add tl_graphics_plugin", call);
    if (gpu->device) return true;
    // It would be too early on every run, so it is a set-up error.
    tl_fail(TL_ERROR_STATE, "%s: there is no GPU yet; call it from TL_READY or later", call);
    return tli_gpu_give_up(gpu);
}

// wgpu starts each message with a heading that says nothing.
static size_t skip_heading(const char *text, size_t length) {
    static const char HEADING[] = "Validation Error\n\nCaused by:";
    size_t size = sizeof HEADING - 1;
    return length >= size && memcmp(text, HEADING, size) == 0 ? size : 0;
}

void tli_gpu_note(tl_gpu *gpu, const char *what, WGPUStringView message) {
    if (gpu->noted[0] || gpu->lost) return;
    char *out = gpu->noted + snprintf(gpu->noted, sizeof gpu->noted, "%s", what);
    const char *end = gpu->noted + sizeof gpu->noted - sizeof ": x";
    size_t length = tli_wgpu_text_length(message);
    bool new_line = true;
    for (size_t i = skip_heading(message.data, length); i < length && out < end; i++) {
        char next = message.data[i];
        if (next == '\n') new_line = true;
        if (new_line && (next == '\n' || next == ' ')) continue;
        if (new_line && (out == gpu->noted || !strchr(".:", out[-1]))) *out++ = ':';
        if (new_line) *out++ = ' ';
        *out++ = next;
        new_line = false;
    }
    *out = 0;
}

bool tli_gpu_report(tl_gpu *gpu) {
    if (!gpu->noted[0]) return !gpu->lost;
    tl_fail(TL_ERROR_GPU, "%s", gpu->noted);
    gpu->noted[0] = 0;
    return gpu->lost ? tli_gpu_give_up(gpu) : tli_gpu_failed(gpu);
}
