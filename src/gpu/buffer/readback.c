// Reads go through a staging buffer of their own, which nothing else can submit while its map is pending.
// Promises are settled only as a tick begins, so that a headless run sees each on the same tick every time.
#include "gpu/state.h"

enum { ROW_ALIGNMENT = 256 };

struct tli_readback {
    tli_readback *next;
    tl_fulfiller fulfiller;
    WGPUBuffer staging;
    size_t row_size, row_stride, rows;
    enum { MAPPING, MAPPED, UNMAPPABLE } state;
};

tl_promise tli_gpu_refusal(void) {
    tl_fulfiller fulfiller;
    tl_promise promise = tl_promise_new(&fulfiller);
    tl_fulfiller_reject(&fulfiller, tl_last_error().message);
    return promise;
}

static void free_readback(tli_readback *readback) {
    tl_fulfiller_release(&readback->fulfiller);
    wgpuBufferRelease(readback->staging);
    tl_free(readback);
}

static tli_readback *new_readback(tl_gpu *gpu, size_t row_size, size_t row_stride, size_t rows,
                                  const char *call) {
    TLI_ASSERT(rows && row_size <= row_stride && row_stride % 4 == 0);
    if (!tli_gpu_between_passes(gpu, call)) return NULL;
    uint64_t size = (uint64_t)row_stride * rows;
    if (size > gpu->limits.maxBufferSize || size > SIZE_MAX) {
        tli_gpu_fail(gpu, TL_ERROR_LIMIT,
                     "%s: %llu bytes are more than this GPU reads at once; read in parts", call,
                     (unsigned long long)size);
        return NULL;
    }
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = size};
    WGPUBuffer staging = wgpuDeviceCreateBuffer(gpu->device, &desc);
    tli_readback *readback = tl_alloc(sizeof *readback);
    if (!readback) {
        wgpuBufferRelease(staging);
        tli_gpu_failed(gpu);
        return NULL;
    }
    *readback =
        (tli_readback){.staging = staging, .row_size = row_size, .row_stride = row_stride, .rows = rows};
    return readback;
}

static void receive_map(WGPUMapAsyncStatus status, WGPUStringView message, void *readback, void *unused) {
    (void)message, (void)unused;
    ((tli_readback *)readback)->state = status == WGPUMapAsyncStatus_Success ? MAPPED : UNMAPPABLE;
}

// Submits the copy that has been encoded, and asks for its result.
static tl_promise start(tl_gpu *gpu, tli_readback *readback) {
    if (!tli_gpu_flush(gpu)) {
        free_readback(readback);
        return tli_gpu_refusal();
    }
    readback->next = gpu->readbacks;
    gpu->readbacks = readback;
    WGPUBufferMapCallbackInfo answer = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = receive_map, .userdata1 = readback};
    wgpuBufferMapAsync(readback->staging, WGPUMapMode_Read, 0, readback->row_stride * readback->rows, answer);
    return tl_promise_new(&readback->fulfiller);
}

tl_promise tli_gpu_read_buffer(tl_gpu *gpu, WGPUBuffer buffer, size_t offset, size_t size, const char *call) {
    // A read of nothing still copies a word, and so arrives when any other would.
    size_t copied = tli_whole_words(size ? size : 1);
    tli_readback *readback = new_readback(gpu, size, copied, 1, call);
    if (!readback) return tli_gpu_refusal();
    wgpuCommandEncoderCopyBufferToBuffer(tli_gpu_encoder(gpu, call), buffer, offset, readback->staging, 0,
                                         copied);
    return start(gpu, readback);
}

tl_promise tli_gpu_read_texels(tl_gpu *gpu, const tli_texel_region *image, const char *call) {
    uint32_t stride = (image->row_size + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    tli_readback *readback = new_readback(gpu, image->row_size, stride, image->rows, call);
    if (!readback) return tli_gpu_refusal();
    WGPUTexelCopyTextureInfo from = {
        .texture = image->texture,
        .mipLevel = image->mip,
        .origin = {image->x, image->y, image->layer},
        .aspect = image->depth ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All,
    };
    WGPUTexelCopyBufferInfo to = {.buffer = readback->staging,
                                  .layout = {.bytesPerRow = stride, .rowsPerImage = image->rows}};
    wgpuCommandEncoderCopyTextureToBuffer(tli_gpu_encoder(gpu, call), &from, &to,
                                          &(WGPUExtent3D){image->width, image->height, 1});
    return start(gpu, readback);
}

static void deliver(tli_readback *readback) {
    TLI_ASSERT(readback->state == MAPPED);
    size_t size = readback->row_size * readback->rows;
    const unsigned char *mapped =
        wgpuBufferGetConstMappedRange(readback->staging, 0, readback->row_stride * readback->rows);
    unsigned char *packed = mapped ? tl_fulfiller_reserve(&readback->fulfiller, size) : NULL;
    if (packed) {
        for (size_t row = 0; row < readback->rows; row++)
            memcpy(packed + row * readback->row_size, mapped + row * readback->row_stride,
                   readback->row_size);
        tl_fulfiller_resolve(&readback->fulfiller, (tl_bytes){packed, size});
    } else {
        tl_fulfiller_reject(&readback->fulfiller, "there is no memory for the bytes that were read back");
    }
    wgpuBufferUnmap(readback->staging);
}

void tli_readbacks_settle(tl_gpu *gpu) {
    for (tli_readback **link = &gpu->readbacks; *link;) {
        tli_readback *readback = *link;
        if (readback->state == MAPPING) {
            link = &readback->next;
            continue;
        }
        if (readback->state == MAPPED) deliver(readback);
        else
            tl_fulfiller_reject(&readback->fulfiller,
                                "the GPU gave no bytes: it was lost or is out of memory");
        *link = readback->next;
        free_readback(readback);
    }
}

void tli_readbacks_free(tl_gpu *gpu) {
    while (gpu->readbacks) {
        tli_readback *readback = gpu->readbacks;
        gpu->readbacks = readback->next;
        tl_fulfiller_reject(&readback->fulfiller, "the app ended before the bytes were read back");
        free_readback(readback);
    }
}
