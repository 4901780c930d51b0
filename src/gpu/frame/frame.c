// The frame is a texture of its own, also in a window, where it is copied to the surface. That one copy
// buys the same format everywhere, pixels that last between ticks, and a frame that can always be read.
#include "gpu/state.h"

static void release_image(const tli_frame_image *image) {
    if (!image->texture) return;
    wgpuTextureViewRelease(image->raw_view);
    wgpuTextureViewRelease(image->view);
    wgpuTextureRelease(image->texture);
}

static tli_frame_image make_image(tl_gpu *gpu, uint32_t width, uint32_t height) {
    WGPUTextureFormat plain = WGPUTextureFormat_RGBA8Unorm;
    WGPUTextureDescriptor desc = {
        .label = TLI_WGPU_TEXT("the frame"),
        .usage =
            WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc,
        .dimension = WGPUTextureDimension_2D,
        .size = {width, height, 1},
        .format = WGPUTextureFormat_RGBA8UnormSrgb,
        .mipLevelCount = 1,
        .sampleCount = 1,
        .viewFormatCount = 1,
        .viewFormats = &plain,
    };
    WGPUTextureViewDescriptor raw_view = {
        .format = plain,
        .dimension = WGPUTextureViewDimension_2D,
        .mipLevelCount = 1,
        .arrayLayerCount = 1,
        .aspect = WGPUTextureAspect_All,
    };
    tli_frame_image image = {.width = width, .height = height, .damage = {0, 0, width, height}};
    image.texture = wgpuDeviceCreateTexture(gpu->device, &desc);
    image.view = wgpuTextureCreateView(image.texture, NULL);
    image.raw_view = wgpuTextureCreateView(image.texture, &raw_view);
    return image;
}

bool tli_frame_resize(tl_frame *frame, uint32_t width, uint32_t height) {
    tl_gpu *gpu = frame->gpu;
    if (width == frame->image.width && height == frame->image.height) return true;
    uint32_t most = gpu->limits.maxTextureDimension2D;
    if (width > most || height > most)
        return tli_gpu_fail(gpu, TL_ERROR_LIMIT,
                            "a frame of %ux%u is past this GPU's limit of %u a side; make it smaller", width,
                            height, most);

    tli_frame_image image = make_image(gpu, width, height);
    WGPUCommandEncoder encoder = tli_gpu_report(gpu) ? tli_gpu_encoder(gpu, "resizing the frame") : NULL;
    if (!encoder) {
        release_image(&image);
        return false;
    }
    WGPURenderPassEncoder clear = tli_clearing_pass(encoder, image.view);
    wgpuRenderPassEncoderEnd(clear);
    wgpuRenderPassEncoderRelease(clear);

    release_image(&frame->image);
    frame->image = image;
    frame->version++;
    return true;
}

void tli_frame_free(tl_frame *frame) { release_image(&frame->image); }

void tli_frame_begin_tick(tl_frame *frame) {
    frame->image.damage = (tli_rect){0};
    frame->drawn = false;
}

void tli_frame_damage(tl_frame *frame, tli_rect area, bool raw) {
    TLI_ASSERT(area.left <= area.right && area.right <= frame->image.width);
    TLI_ASSERT(area.top <= area.bottom && area.bottom <= frame->image.height);
    if (area.left == area.right) return;
    tli_rect_join(&frame->image.damage, area);
    frame->image.raw = raw;
    frame->drawn = true;
    frame->version++;
}

tl_gpu *tli_frame_gpu(tl_frame *frame, const char *call) {
    tl_gpu *gpu = frame ? frame->gpu : NULL;
    return tli_gpu_usable(gpu, call) ? gpu : NULL;
}

const tli_frame_image *tli_frame_picture(const tl_frame *frame) { return &frame->image; }

uint32_t tl_frame_width(const tl_frame *frame) { return frame ? frame->image.width : 0; }

uint32_t tl_frame_height(const tl_frame *frame) { return frame ? frame->image.height : 0; }

bool tl_frame_active(const tl_frame *frame) { return frame && frame->active; }

bool tl_frame_drawn(const tl_frame *frame) { return frame && frame->drawn; }

uint64_t tl_frame_version(const tl_frame *frame) { return frame ? frame->version : 0; }

tl_promise tl_frame_read(tl_frame *frame) {
    tl_gpu *gpu = tli_frame_gpu(frame, __func__);
    if (!gpu) return tli_gpu_refusal();
    const tli_frame_image *image = &frame->image;
    tli_texel_region whole = {.texture = image->texture,
                              .width = image->width,
                              .height = image->height,
                              .row_size = image->width * 4,
                              .rows = image->height};
    return tli_gpu_read_texels(gpu, &whole, __func__);
}
