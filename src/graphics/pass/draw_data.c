// A queue write costs microseconds, so the data of many draws is gathered into a page, sent in one write,
// and reached through a dynamic offset. Each pass is submitted before the next begins, and the queue keeps
// its order, so every pass can start again at the first page.
#include "graphics/pass/pass.h"

#include <string.h>

enum { PAGE_SIZE = 256 * 1024 };

WGPUBindGroupLayout tli_draw_data_layout(tl_gpu *gpu) {
    if (gpu->passes->draw_pages.layout) return gpu->passes->draw_pages.layout;
    WGPUBindGroupLayoutEntry entry = {
        .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
        .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true},
    };
    WGPUBindGroupLayoutDescriptor desc = {.entryCount = 1, .entries = &entry};
    return gpu->passes->draw_pages.layout = wgpuDeviceCreateBindGroupLayout(gpu->device, &desc);
}

static bool add_page(tl_gpu *gpu) {
    tli_draw_pages *pages = &gpu->passes->draw_pages;
    if (!pages->gathered) pages->gathered = tl_alloc_zeroed(PAGE_SIZE, 1);
    if (!pages->gathered || !tli_array_reserve(&pages->pages, pages->pages.count + 1)) return false;

    // The binding has one size wherever it starts, so the buffer runs on past the page.
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                 .size = PAGE_SIZE + TL_MAX_DRAW_DATA};
    WGPUBindGroupEntry entry = {.buffer = wgpuDeviceCreateBuffer(gpu->device, &desc),
                                .size = TL_MAX_DRAW_DATA};
    WGPUBindGroupDescriptor group = {.layout = tli_draw_data_layout(gpu), .entryCount = 1, .entries = &entry};
    pages->pages.items[pages->pages.count++] =
        (tli_draw_page){entry.buffer, wgpuDeviceCreateBindGroup(gpu->device, &group)};
    return true;
}

static void send_page(tl_gpu *gpu) {
    tli_draw_pages *pages = &gpu->passes->draw_pages;
    if (!pages->used) return;
    wgpuQueueWriteBuffer(gpu->queue, pages->pages.items[pages->page].buffer, 0, pages->gathered, pages->used);
    gpu->counts[TL_GPU_UPLOADED_BYTES] += pages->used;
    pages->used = 0;
}

bool tli_draw_data_add(tl_gpu *gpu, tl_bytes data, tli_draw_data *out) {
    tli_draw_pages *pages = &gpu->passes->draw_pages;
    uint32_t size = (uint32_t)data.size, alignment = gpu->limits.minUniformBufferOffsetAlignment;
    if (pages->used + size > PAGE_SIZE) {
        send_page(gpu);
        pages->page++;
    }
    if (pages->page == pages->pages.count && !add_page(gpu)) return tli_gpu_failed(gpu);

    TLI_ASSERT(pages->used % alignment == 0 && pages->used + size <= PAGE_SIZE);
    memcpy(pages->gathered + pages->used, data.data, size);
    *out = (tli_draw_data){pages->pages.items[pages->page].group, pages->used, size};
    pages->used += (size + alignment - 1) & ~(alignment - 1);
    return true;
}

void tli_draw_data_send(tl_gpu *gpu) {
    send_page(gpu);
    gpu->passes->draw_pages.page = 0;
}

void tli_draw_data_free(tli_draw_pages *pages) {
    TLI_EACH(tli_draw_page, page, &pages->pages) {
        wgpuBindGroupRelease(page->group);
        wgpuBufferRelease(page->buffer);
    }
    tli_array_free(&pages->pages);
    tl_free(pages->gathered);
    if (pages->layout) wgpuBindGroupLayoutRelease(pages->layout);
}
