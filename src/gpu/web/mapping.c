// webgpu.h in a browser: mapping buffers to read them. WebAssembly cannot address a mapped range, so
// each one is copied to the heap, where it stays until the buffer is unmapped.
#include "gpu/web/bridge.h"

#include <stddef.h>
#include <talus/memory.h>

// Arguments: mode, offset, size, and a listener whose value is 1 on success.
void tli_js_map(WGPUBuffer buffer);
bool tli_js_copy_mapped(WGPUBuffer buffer, size_t offset, size_t size, void *to);

typedef struct mapped_range {
    struct mapped_range *next;
    WGPUBuffer buffer;
    max_align_t data[];
} mapped_range;

static mapped_range *ranges;

static void free_ranges(WGPUBuffer buffer) {
    for (mapped_range **link = &ranges; *link;) {
        mapped_range *range = *link;
        if (range->buffer != buffer) {
            link = &range->next;
            continue;
        }
        *link = range->next;
        tl_free(range);
    }
}

static void relay_map(tli_js_callback *callback, uintptr_t mapped, const char *message, void *userdata1,
                      void *userdata2) {
    ((WGPUBufferMapCallback)callback)(mapped ? WGPUMapAsyncStatus_Success : WGPUMapAsyncStatus_Error,
                                      tli_js_view(message), userdata1, userdata2);
}

WGPUFuture wgpuBufferMapAsync(WGPUBuffer buffer, WGPUMapMode mode, size_t offset, size_t size,
                              WGPUBufferMapCallbackInfo callbackInfo) {
    tli_js_u64(NULL, mode);
    tli_js_number(NULL, (double)offset);
    tli_js_number(NULL, (double)size);
    TLI_JS_LISTENER(relay_map, callbackInfo);
    tli_js_map(buffer);
    return (WGPUFuture){0};
}

const void *wgpuBufferGetConstMappedRange(WGPUBuffer buffer, size_t offset, size_t size) {
    mapped_range *range = size < SIZE_MAX - sizeof *range ? tl_alloc(sizeof *range + size) : NULL;
    if (!range) return NULL;
    range->next = ranges;
    range->buffer = buffer;
    ranges = range;
    return tli_js_copy_mapped(buffer, offset, size, range->data) ? range->data : NULL;
}

void wgpuBufferUnmap(WGPUBuffer buffer) {
    free_ranges(buffer);
    tli_js_call(buffer, "unmap");
}

void wgpuBufferAddRef(WGPUBuffer buffer) { tli_js_retain(buffer); }

void wgpuBufferRelease(WGPUBuffer buffer) {
    if (tli_js_release(buffer)) free_ranges(buffer);
}
