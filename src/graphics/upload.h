// What the uploads of meshes and textures share.
#pragma once

#include <talus/asset_type.h>
#include <talus/gpu.h>

// The GPU, or NULL until its device has arrived: the upload then returns false and waits.
static inline tl_gpu *tli_upload_gpu(tl_upload *upload) {
    tl_gpu *gpu = tl_upload_resource(upload, tl_gpu);
    if (!gpu || tl_gpu_limit(gpu, TL_LIMIT_TEXTURE_SIZE)) return gpu;
    tl_upload_later(upload, "the GPU");
    return NULL;
}
