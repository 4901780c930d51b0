// The device as the files that call WebGPU see it.
#pragma once

#include "gpu/gpu.h"

#include <stdio.h>
#include <string.h>
#include <webgpu.h>

enum { TLI_GPU_NAME_SIZE = 256 };

#define TLI_WGPU_TEXT(text) ((WGPUStringView){.data = (text), .length = WGPU_STRLEN})

static inline size_t tli_wgpu_text_length(WGPUStringView text) {
    return !text.data ? 0 : text.length == WGPU_STRLEN ? strlen(text.data) : text.length;
}

static inline void tli_wgpu_text_copy(char *to, size_t size, WGPUStringView text) {
    (void)snprintf(to, size, "%.*s", (int)tli_wgpu_text_length(text), text.data ? text.data : "");
}

// These three are valid once the device has arrived.
WGPUDevice tli_gpu_device(const tl_gpu *gpu);
WGPUQueue tli_gpu_queue(const tl_gpu *gpu);
const WGPULimits *tli_gpu_limits(const tl_gpu *gpu);

// The latest submission, for tli_platform_wait.
uint64_t tli_gpu_ticket(const tl_gpu *gpu);

// The frame's texture: RGBA8UnormSrgb, which can be sampled and copied from. The handles are borrowed,
// and hold until the size changes. They are still valid in TL_SHUTDOWN; NULL if no device arrived.
typedef struct {
    WGPUTexture texture;
    WGPUTextureView view, raw_view; // sRGB, and the stored bytes
    uint32_t width, height;
    tli_rect damage;    // what changed since this tick began; all zero if nothing did
    bool raw;           // the last pass blended on sRGB values, not in linear light
    bool premultiplied; // it was last cleared to a translucent colour, so blending multiplies by alpha
} tli_frame_image;

const tli_frame_image *tli_frame_picture(const tl_frame *frame);
