// Asks for an adapter and then a device. Natively both answers come before the request returns; in a browser
// they come between ticks.
#include "gpu/adapters.h"
#include "gpu/platform.h"
#include "gpu/state.h"

#include <stdio.h>

// In the order of tl_feature's bits.
static const struct {
    WGPUFeatureName raw;
    const char *name;
} FEATURES[] = {
    {WGPUFeatureName_TextureCompressionBC, "TEXTURE_BC"},
    {WGPUFeatureName_Float32Filterable, "FLOAT32_FILTERABLE"},
    {WGPUFeatureName_RG11B10UfloatRenderable, "RG11B10_RENDERABLE"},
    {WGPUFeatureName_Depth32FloatStencil8, "DEPTH32_STENCIL8"},
    {WGPUFeatureName_DepthClipControl, "DEPTH_CLIP_CONTROL"},
    {WGPUFeatureName_IndirectFirstInstance, "INDIRECT_FIRST_INSTANCE"},
    {WGPUFeatureName_ShaderF16, "SHADER_F16"},
    {WGPUFeatureName_DualSourceBlending, "DUAL_SOURCE_BLENDING"},
    {WGPUFeatureName_TimestampQuery, "TIMESTAMP_QUERY"},
};

static void refuse(tl_gpu *gpu, const char *problem, const char *detail) {
    char reason[TLI_DEVICE_MESSAGE_SIZE];
    snprintf(reason, sizeof reason, "%s %s%.600s", gpu->name, problem, detail);
    tl_fulfiller_reject(&gpu->delivery, reason);
}

// Calling WebGPU from these two can deadlock, so they only keep the message.
static void note_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *gpu,
                       void *unused) {
    (void)device, (void)type, (void)unused;
    tli_gpu_note(gpu, "the GPU reported an error", message);
}

static void note_loss(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                      void *user, void *unused) {
    (void)device, (void)reason, (void)unused;
    tl_gpu *gpu = user;
    gpu->noted[0] = 0;
    tli_gpu_note(gpu, "the GPU device was lost, so start the app again", message);
    gpu->lost = true;
}

static void receive_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                           void *user, void *unused) {
    (void)unused;
    tl_gpu *gpu = user;
    if (status != WGPURequestDeviceStatus_Success) {
        tli_gpu_note(gpu, "", message);
        refuse(gpu, "gave no device", gpu->noted);
        return;
    }
    gpu->device = device;
    gpu->queue = wgpuDeviceGetQueue(device);
    tl_fulfiller_resolve(&gpu->delivery, (tl_bytes){0});
}

static void take_adapter(tl_gpu *gpu, WGPUAdapter adapter) {
    gpu->adapter = adapter;
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(gpu->adapter, &info);
    tli_wgpu_text_copy(gpu->name, sizeof gpu->name, info.device);
    gpu->software = info.adapterType == WGPUAdapterType_CPU;
    wgpuAdapterInfoFreeMembers(info);
    wgpuAdapterGetLimits(gpu->adapter, &gpu->limits);
}

static void request_device(tl_gpu *gpu) {
    WGPUFeatureName features[TLI_COUNT(FEATURES)];
    size_t count = 0;
    for (size_t i = 0; i < TLI_COUNT(FEATURES); i++) {
        if (wgpuAdapterHasFeature(gpu->adapter, FEATURES[i].raw)) {
            features[count++] = FEATURES[i].raw;
            gpu->features |= 1u << i;
        } else if (gpu->needed_features >> i & 1) {
            refuse(gpu, "lacks a feature that this app needs: TL_FEATURE_", FEATURES[i].name);
            return;
        }
    }
    WGPUDeviceDescriptor desc = {
        .requiredFeatureCount = count,
        .requiredFeatures = features,
        .requiredLimits = &gpu->limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = note_loss,
                                   .userdata1 = gpu},
        .uncapturedErrorCallbackInfo = {.callback = note_error, .userdata1 = gpu},
    };
    WGPURequestDeviceCallbackInfo answer = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = receive_device, .userdata1 = gpu};
    wgpuAdapterRequestDevice(gpu->adapter, &desc, answer);
}

static void receive_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                            void *user, void *unused) {
    (void)unused;
    tl_gpu *gpu = user;
    if (status != WGPURequestAdapterStatus_Success) {
        tl_fulfiller_reject(&gpu->delivery, tli_platform_no_adapter(message));
        return;
    }
    take_adapter(gpu, adapter);
    if (gpu->surface.raw) tli_adapters_mention(gpu->instance, gpu->name);
    request_device(gpu);
}

static void request_best_adapter(tl_gpu *gpu) {
    WGPURequestAdapterOptions options = {
        .powerPreference =
            gpu->low_power ? WGPUPowerPreference_LowPower : WGPUPowerPreference_HighPerformance,
        .compatibleSurface = gpu->surface.raw,
    };
    WGPURequestAdapterCallbackInfo answer = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = receive_adapter, .userdata1 = gpu};
    wgpuInstanceRequestAdapter(gpu->instance, &options, answer);
}

bool tli_device_request(tl_gpu *gpu, const char *which) {
    if (gpu->needed_features >> TLI_COUNT(FEATURES))
        return tl_fail(TL_ERROR_ARGUMENT, "the graphics plugin's features have bits that are no tl_feature");
    gpu->instance = tli_platform_instance();
    if (!gpu->instance || !tli_surface_create(gpu)) return false;
    WGPUAdapter chosen = NULL;
    if (which && *which && !tli_adapter_choose(gpu->instance, which, &chosen)) return false;

    gpu->arrival = tl_promise_new(&gpu->delivery);
    if (chosen) {
        take_adapter(gpu, chosen);
        request_device(gpu);
    } else {
        request_best_adapter(gpu);
    }
    return true;
}

void tli_device_free(tl_gpu *gpu) {
    if (gpu->encoder) wgpuCommandEncoderRelease(gpu->encoder);
    if (gpu->ticket && !gpu->lost) tli_platform_wait(gpu->device, gpu->ticket);
    tli_readbacks_free(gpu);
    tli_buffers_free(gpu);
    tli_blitters_free(gpu);
    tli_frame_free(&gpu->frame);
    tli_surface_free(&gpu->surface);

    if (gpu->queue) wgpuQueueRelease(gpu->queue);
    if (gpu->device) wgpuDeviceRelease(gpu->device);
    if (gpu->adapter) wgpuAdapterRelease(gpu->adapter);
    if (gpu->instance) wgpuInstanceRelease(gpu->instance);
    tl_fulfiller_release(&gpu->delivery);
    tl_promise_release(&gpu->arrival);
}
