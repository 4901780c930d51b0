// What can be asked of the device.
#include "gpu/state.h"

WGPUDevice tli_gpu_device(const tl_gpu *gpu) { return gpu->device; }

WGPUQueue tli_gpu_queue(const tl_gpu *gpu) { return gpu->queue; }

const WGPULimits *tli_gpu_limits(const tl_gpu *gpu) { return &gpu->limits; }

uint64_t tli_gpu_ticket(const tl_gpu *gpu) { return gpu->ticket; }

tl_assets *tli_gpu_assets(const tl_gpu *gpu) { return gpu->assets; }

tl_frame *tli_gpu_frame(const tl_gpu *gpu) { return (tl_frame *)&gpu->frame; }

void tli_gpu_add_count(tl_gpu *gpu, tl_gpu_counter counter, uint64_t amount) {
    gpu->counts[counter] += amount;
}

const char *tl_gpu_name(const tl_gpu *gpu) { return gpu && gpu->device ? gpu->name : ""; }

bool tl_gpu_is_software(const tl_gpu *gpu) { return gpu && gpu->software; }

bool tl_gpu_has(const tl_gpu *gpu, uint32_t features) { return gpu && !(features & ~gpu->features); }

uint64_t tl_gpu_count(const tl_gpu *gpu, tl_gpu_counter counter) {
    return gpu && (unsigned)counter < TLI_COUNT(gpu->counts) ? gpu->counts[counter] : 0;
}

uint64_t tl_gpu_limit(const tl_gpu *gpu, tl_limit limit) {
    if (!gpu || !gpu->device) return 0;
    const WGPULimits *limits = &gpu->limits;
    switch (limit) {
    case TL_LIMIT_TEXTURE_SIZE: return limits->maxTextureDimension2D;
    case TL_LIMIT_TEXTURE_LAYERS: return limits->maxTextureArrayLayers;
    case TL_LIMIT_BUFFER_SIZE: return limits->maxBufferSize;
    case TL_LIMIT_UNIFORM_SIZE: return limits->maxUniformBufferBindingSize;
    case TL_LIMIT_STORAGE_SIZE: return limits->maxStorageBufferBindingSize;
    case TL_LIMIT_UNIFORM_ALIGNMENT: return limits->minUniformBufferOffsetAlignment;
    case TL_LIMIT_STORAGE_ALIGNMENT: return limits->minStorageBufferOffsetAlignment;
    case TL_LIMIT_STAGE_TEXTURES: return limits->maxSampledTexturesPerShaderStage;
    case TL_LIMIT_STAGE_SAMPLERS: return limits->maxSamplersPerShaderStage;
    case TL_LIMIT_STAGE_UNIFORM_BUFFERS: return limits->maxUniformBuffersPerShaderStage;
    case TL_LIMIT_STAGE_STORAGE_BUFFERS: return limits->maxStorageBuffersPerShaderStage;
    case TL_LIMIT_STAGE_STORAGE_TEXTURES: return limits->maxStorageTexturesPerShaderStage;
    case TL_LIMIT_VERTEX_ATTRIBUTES: return limits->maxVertexAttributes;
    case TL_LIMIT_COLOR_BYTES: return limits->maxColorAttachmentBytesPerSample;
    case TL_LIMIT_WORKGROUP_INVOCATIONS: return limits->maxComputeInvocationsPerWorkgroup;
    case TL_LIMIT_WORKGROUP_STORAGE: return limits->maxComputeWorkgroupStorageSize;
    case TL_LIMIT_WORKGROUPS: return limits->maxComputeWorkgroupsPerDimension;
    }
    return 0;
}
