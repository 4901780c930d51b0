// The window's surface. wgpu-native aborts on any misstep here, so the order is fixed: configure only while
// no picture is held, with a listed format and the frame's size, which is neither 0 nor past the limit;
// acquire once; always present what was acquired; never touch a lost surface again.
#include "gpu/platform.h"
#include "gpu/state.h"

bool tli_surface_create(tl_gpu *gpu) {
    tli_surface *surface = &gpu->surface;
    *surface = (tli_surface){.source = surface->source};
    if (surface->source.kind == TLI_SURFACE_NONE) return true;
    surface->raw = tli_platform_surface(gpu->instance, surface->source);
    return surface->raw;
}

void tli_surface_free(tli_surface *surface) {
    if (surface->acquired) {
        tli_platform_present(surface->raw);
        wgpuTextureRelease(surface->acquired);
    }
    if (surface->raw) wgpuSurfaceRelease(surface->raw);
}

static bool is_srgb(WGPUTextureFormat format) {
    return format == WGPUTextureFormat_BGRA8UnormSrgb || format == WGPUTextureFormat_RGBA8UnormSrgb;
}

// The first 8-bit format, but a plain one over an sRGB one, since bytes then pass through unchanged.
static WGPUTextureFormat pick_format(const WGPUSurfaceCapabilities *offered) {
    WGPUTextureFormat srgb = WGPUTextureFormat_Undefined;
    for (size_t i = 0; i < offered->formatCount; i++) {
        WGPUTextureFormat format = offered->formats[i];
        if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) return format;
        if (!srgb && is_srgb(format)) srgb = format;
    }
    return srgb;
}

static WGPUPresentMode pick_unsynced(const WGPUSurfaceCapabilities *offered) {
    WGPUPresentMode best = WGPUPresentMode_Fifo;
    for (size_t i = 0; i < offered->presentModeCount; i++) {
        if (offered->presentModes[i] == WGPUPresentMode_Immediate) return WGPUPresentMode_Immediate;
        if (offered->presentModes[i] == WGPUPresentMode_Mailbox) best = WGPUPresentMode_Mailbox;
    }
    return best;
}

static bool learn_capabilities(tl_gpu *gpu) {
    tli_surface *surface = &gpu->surface;
    WGPUSurfaceCapabilities offered = {0};
    if (wgpuSurfaceGetCapabilities(surface->raw, gpu->adapter, &offered) == WGPUStatus_Success) {
        surface->wanted = (WGPUSurfaceConfiguration){.device = gpu->device,
                                                     .format = pick_format(&offered),
                                                     .usage = WGPUTextureUsage_RenderAttachment};
        surface->unsynced = pick_unsynced(&offered);
        wgpuSurfaceCapabilitiesFreeMembers(offered);
    }
    if (surface->wanted.format) return true;
    tl_fail(
        TL_ERROR_UNSUPPORTED,
        "%s cannot show 8-bit colour in this window; choose another GPU with --gpu, or run with --headless",
        gpu->name);
    return tli_gpu_give_up(gpu);
}

static bool configure(tl_gpu *gpu, bool vsync) {
    tli_surface *surface = &gpu->surface;
    WGPUSurfaceConfiguration *wanted = &surface->wanted;
    if (!wanted->format && !learn_capabilities(gpu)) return false;

    const tli_frame_image *image = &gpu->frame.image;
    WGPUPresentMode mode = vsync ? WGPUPresentMode_Fifo : surface->unsynced;
    if (surface->configured && wanted->width == image->width && wanted->height == image->height &&
        wanted->presentMode == mode)
        return true;
    wanted->width = image->width;
    wanted->height = image->height;
    wanted->presentMode = mode;
    wgpuSurfaceConfigure(surface->raw, wanted);
    surface->configured = true;
    surface->was_optimal = false;
    return true;
}

// A surface that stops suiting its window, as on a move to another monitor, is configured again for the next
// picture. One that does not suit it from the start is left alone: the driver has nothing better.
static void hold(tli_surface *surface, WGPUTexture picture, bool optimal) {
    surface->acquired = picture;
    if (surface->was_optimal && !optimal) surface->configured = false;
    surface->was_optimal = optimal;
    tli_window_expect_refresh(surface->source);
}

void tli_surface_acquire(tl_gpu *gpu, bool vsync) {
    tli_surface *surface = &gpu->surface;
    if (!surface->raw || surface->acquired || gpu->lost || !configure(gpu, vsync)) return;
    if (surface->wanted.presentMode == WGPUPresentMode_Fifo && !tli_window_await_refresh(surface->source))
        return;

    WGPUSurfaceTexture next = {0};
    wgpuSurfaceGetCurrentTexture(surface->raw, &next);
    switch (next.status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal: hold(surface, next.texture, true); break;
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal: hold(surface, next.texture, false); break;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout: break;
    case WGPUSurfaceGetCurrentTextureStatus_Outdated: surface->configured = false; break;
    case WGPUSurfaceGetCurrentTextureStatus_Lost:
        tli_surface_free(surface);
        if (!tli_surface_create(gpu)) tli_gpu_give_up(gpu);
        break;
    default:
        tl_fail(TL_ERROR_GPU, "the window gave no picture to draw to (status %d); start the app again",
                (int)next.status);
        tli_gpu_give_up(gpu);
    }
}

void tli_surface_present(tl_gpu *gpu) {
    tli_surface *surface = &gpu->surface;
    if (!surface->acquired) return;
    const tli_frame_image *image = &gpu->frame.image;
    WGPUTextureFormat format = surface->wanted.format;
    WGPUTextureView view = wgpuTextureCreateView(surface->acquired, NULL);
    tli_blit(gpu, is_srgb(format) ? image->view : image->raw_view, view, format, 1);
    tli_gpu_flush(gpu);
    tli_platform_present(surface->raw);
    wgpuTextureViewRelease(view);
    wgpuTextureRelease(surface->acquired);
    surface->acquired = NULL;
}
