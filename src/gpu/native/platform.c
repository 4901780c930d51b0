#include "gpu/platform.h"

#include <talus/error.h>
#include <talus/log.h>

#include <stdatomic.h>
#include <wgpu.h>

// webgpu.h renumbers its enums and moves its fields from one major release to the next.
enum { WGPU_MAJOR = 27 };

// The driver is unloaded with the last instance, and NVIDIA's cannot be loaded again and again.
static void keep_driver_loaded(WGPUInstance instance) {
    static _Atomic(WGPUInstance) first;
    WGPUInstance none = NULL;
    if (atomic_compare_exchange_strong(&first, &none, instance)) wgpuInstanceAddRef(instance);
}

static bool check_version(void) {
    static const char MEND[] =
        "delete the build folder, run `scripts/setup wgpu` and build again. If this persists, "
        "another wgpu-native comes first on the library path";
    uint32_t version = wgpuGetVersion();
    if (version >> 24 == WGPU_MAJOR) return true;
    // A build from source states none, and on some systems there is no other.
    if (version == 0) {
        tl_log(TL_LOG_WARNING,
               "this wgpu-native does not state its version, and Talus needs %d.x. If drawing fails, %s",
               WGPU_MAJOR, MEND);
        return true;
    }
    return tl_fail(TL_ERROR_UNSUPPORTED, "wgpu-native is version %u.%u.%u, and Talus needs %d.x; %s",
                   version >> 24, version >> 16 & 0xFF, version >> 8 & 0xFF, WGPU_MAJOR, MEND);
}

WGPUInstance tli_platform_instance(void) {
    if (!check_version()) return NULL;
    // This leaves out OpenGL, which cannot view one texture as both sRGB and plain. Setting any flag
    // would turn off the default one that checks the counts of indirect draws.
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends = WGPUInstanceBackend_Primary,
    };
    WGPUInstance instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    if (instance) keep_driver_loaded(instance);
    return instance;
}

const char *tli_platform_no_adapter(WGPUStringView message) {
    (void)message;
    return "no GPU adapter was found; install your GPU's Vulkan driver, or Mesa's lavapipe, which needs no "
           "GPU";
}

WGPUSurface tli_platform_surface(WGPUInstance instance, tli_surface_source source) {
    WGPUSurfaceSourceXlibWindow x11 = {
        .chain.sType = WGPUSType_SurfaceSourceXlibWindow, .display = source.display, .window = source.id};
    WGPUSurfaceSourceWaylandSurface wayland = {.chain.sType = WGPUSType_SurfaceSourceWaylandSurface,
                                               .display = source.display,
                                               .surface = source.handle};
    WGPUSurfaceSourceMetalLayer metal = {.chain.sType = WGPUSType_SurfaceSourceMetalLayer,
                                         .layer = source.handle};
    WGPUSurfaceSourceWindowsHWND win32 = {.chain.sType = WGPUSType_SurfaceSourceWindowsHWND,
                                          .hinstance = source.display,
                                          .hwnd = source.handle};

    WGPUSurfaceDescriptor desc = {0};
    switch (source.kind) {
    case TLI_SURFACE_X11: desc.nextInChain = &x11.chain; break;
    case TLI_SURFACE_WAYLAND: desc.nextInChain = &wayland.chain; break;
    case TLI_SURFACE_METAL: desc.nextInChain = &metal.chain; break;
    case TLI_SURFACE_WIN32: desc.nextInChain = &win32.chain; break;
    default:
        tl_fail(TL_ERROR_UNSUPPORTED, "wgpu-native cannot draw to this kind of window; run with --headless");
        return NULL;
    }
    return wgpuInstanceCreateSurface(instance, &desc);
}

uint64_t tli_platform_submit(WGPUDevice device, WGPUQueue queue, WGPUCommandBuffer commands) {
    (void)device;
    return wgpuQueueSubmitForIndex(queue, 1, &commands);
}

void tli_platform_poll(WGPUDevice device) { wgpuDevicePoll(device, false, NULL); }

void tli_platform_wait(WGPUDevice device, uint64_t ticket) { wgpuDevicePoll(device, true, &ticket); }

void tli_platform_present(WGPUSurface surface) { wgpuSurfacePresent(surface); }
