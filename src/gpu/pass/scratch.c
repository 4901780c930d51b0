#include "gpu/device/format.h"
#include "gpu/state.h"

#include <string.h>

static WGPUTextureView make_view(tl_gpu *gpu, tli_scratch_key key) {
    WGPUTextureDescriptor desc = {
        .usage = WGPUTextureUsage_RenderAttachment,
        .dimension = WGPUTextureDimension_2D,
        .size = {key.width, key.height, 1},
        .format = tli_format_of(key.format)->raw,
        .mipLevelCount = 1,
        .sampleCount = key.samples,
    };
    WGPUTexture texture = wgpuDeviceCreateTexture(gpu->device, &desc);
    WGPUTextureView view = wgpuTextureCreateView(texture, NULL);
    wgpuTextureRelease(texture);
    return view;
}

WGPUTextureView tli_scratch_get(tl_gpu *gpu, tli_scratch_key key) {
    TLI_EACH(tli_scratch, scratch, &gpu->scratch) {
        if (memcmp(&scratch->key, &key, sizeof key) != 0) continue;
        scratch->last_used = gpu->drawn_ticks;
        return scratch->view;
    }
    if (!tli_array_reserve(&gpu->scratch, gpu->scratch.count + 1)) {
        tli_gpu_failed(gpu);
        return NULL;
    }
    WGPUTextureView view = make_view(gpu, key);
    if (!tli_gpu_report(gpu)) {
        wgpuTextureViewRelease(view);
        return NULL;
    }
    gpu->scratch.items[gpu->scratch.count++] = (tli_scratch){key, view, gpu->drawn_ticks};
    return view;
}

void tli_scratch_trim(tl_gpu *gpu, uint64_t before) {
    for (size_t i = gpu->scratch.count; i-- > 0;) {
        if (gpu->scratch.items[i].last_used >= before) continue;
        wgpuTextureViewRelease(gpu->scratch.items[i].view);
        tli_array_swap_remove(&gpu->scratch, i);
    }
}
