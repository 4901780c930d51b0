// The depth buffers and multisampled targets that passes borrow.
#include "gpu/device/format.h"
#include "graphics/pass/pass.h"

#include <string.h>

// Drawn ticks for which an idle one is kept.
enum { PATIENCE = 120 };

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
    tli_passes *passes = gpu->passes;
    TLI_EACH(tli_scratch, scratch, &passes->scratch) {
        if (memcmp(&scratch->key, &key, sizeof key) != 0) continue;
        scratch->last_used = passes->drawn_ticks;
        return scratch->view;
    }
    if (!tli_array_reserve(&passes->scratch, passes->scratch.count + 1)) {
        tli_gpu_failed(gpu);
        return NULL;
    }
    WGPUTextureView view = make_view(gpu, key);
    if (!tli_gpu_report(gpu)) {
        wgpuTextureViewRelease(view);
        return NULL;
    }
    passes->scratch.items[passes->scratch.count++] = (tli_scratch){key, view, passes->drawn_ticks};
    return view;
}

static void release_unused_since(tli_passes *passes, uint64_t tick) {
    for (size_t i = passes->scratch.count; i-- > 0;) {
        if (passes->scratch.items[i].last_used >= tick) continue;
        wgpuTextureViewRelease(passes->scratch.items[i].view);
        tli_array_swap_remove(&passes->scratch, i);
    }
}

void tli_scratch_age(tl_gpu *gpu) {
    tli_passes *passes = gpu->passes;
    if (++passes->drawn_ticks > PATIENCE) release_unused_since(passes, passes->drawn_ticks - PATIENCE);
}

void tli_scratch_release_all(tl_gpu *gpu) { release_unused_since(gpu->passes, UINT64_MAX); }
