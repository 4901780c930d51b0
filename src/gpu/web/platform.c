#include "gpu/platform.h"

#include "gpu/web/bridge.h"
#include "gpu/web/names.h"

#include <talus/error.h>

// A surface is the handle of a canvas's context; 0 if the canvas already has one of another kind.
WGPUSurface tli_js_canvas_context(uint32_t canvas);
bool tli_js_prefers_bgra(void);
void tli_js_size_canvas(WGPUSurface surface, uint32_t width, uint32_t height);

WGPUInstance tli_platform_instance(void) { return wgpuCreateInstance(NULL); }

const char *tli_platform_no_adapter(WGPUStringView message) { return message.data; }

WGPUSurface tli_platform_surface(WGPUInstance instance, tli_surface_source source) {
    (void)instance;
    WGPUSurface surface = tli_js_canvas_context((uint32_t)source.id);
    if (!surface)
        tl_fail(TL_ERROR_UNSUPPORTED,
                "the canvas already has a 2D or WebGL context; give Talus one of its own");
    return surface;
}

// Invalid commands were reported when they were finished, so the error that they give here is dropped.
uint64_t tli_platform_submit(WGPUDevice device, WGPUQueue queue, WGPUCommandBuffer commands) {
    wgpuDevicePushErrorScope(device, WGPUErrorFilter_Validation);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuDevicePopErrorScope(device, (WGPUPopErrorScopeCallbackInfo){0});
    return 0;
}

void tli_platform_poll(WGPUDevice device) { (void)device; }

void tli_platform_wait(WGPUDevice device, uint64_t ticket) { (void)device, (void)ticket; }

void tli_platform_present(WGPUSurface surface) { (void)surface; }

WGPUStatus wgpuSurfaceGetCapabilities(WGPUSurface surface, WGPUAdapter adapter,
                                      WGPUSurfaceCapabilities *capabilities) {
    static const WGPUTextureFormat BGRA = WGPUTextureFormat_BGRA8Unorm, RGBA = WGPUTextureFormat_RGBA8Unorm;
    static const WGPUPresentMode FIFO = WGPUPresentMode_Fifo;
    static const WGPUCompositeAlphaMode OPAQUE = WGPUCompositeAlphaMode_Opaque;
    (void)surface, (void)adapter;
    *capabilities = (WGPUSurfaceCapabilities){
        .usages = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
        .formatCount = 1,
        .formats = tli_js_prefers_bgra() ? &BGRA : &RGBA,
        .presentModeCount = 1,
        .presentModes = &FIFO,
        .alphaModeCount = 1,
        .alphaModes = &OPAQUE,
    };
    return WGPUStatus_Success;
}

void wgpuSurfaceCapabilitiesFreeMembers(WGPUSurfaceCapabilities surfaceCapabilities) {
    (void)surfaceCapabilities;
}

void wgpuSurfaceConfigure(WGPUSurface surface, const WGPUSurfaceConfiguration *config) {
    tli_js_size_canvas(surface, config->width, config->height);
    tli_js_object(NULL);
    tli_js_handle("device", config->device);
    tli_js_word("format", tli_js_texture_format(config->format));
    tli_js_u64("usage", config->usage);
    tli_js_end();
    tli_js_call(surface, "configure");
}

void wgpuSurfaceGetCurrentTexture(WGPUSurface surface, WGPUSurfaceTexture *surfaceTexture) {
    *surfaceTexture = (WGPUSurfaceTexture){.texture = tli_js_create(surface, "getCurrentTexture"),
                                           .status = WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal};
}
