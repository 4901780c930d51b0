// Raw WebGPU objects, for other libraries.
#include "gpu/device/format.h"
#include "graphics/pass/pass.h"

#include <talus/interop.h>

WGPUDevice tl_interop_device(const tl_gpu *gpu) { return gpu ? gpu->device : NULL; }

WGPUQueue tl_interop_queue(tl_gpu *gpu) {
    if (!gpu || !gpu->device) return NULL;
    tli_gpu_flush(gpu);
    return gpu->queue;
}

WGPUBuffer tl_interop_buffer(const tl_gpu *gpu, tl_buffer buffer) {
    const tli_buffer *found = tli_buffer_find(gpu, buffer);
    return found ? found->raw : NULL;
}

uint32_t tl_interop_format(tl_format format) {
    const tli_format *found = tli_format_of(format);
    return found ? found->raw : WGPUTextureFormat_Undefined;
}

WGPURenderPassEncoder tl_interop_pass(tl_pass *pass) {
    if (!tli_pass_is_open(pass, __func__)) return NULL;
    tli_gpu_rebind(pass->gpu);
    memset(&pass->sent, 0, sizeof pass->sent);
    pass->damage = (tli_rect){0, 0, pass->width, pass->height};
    return pass->raw;
}
