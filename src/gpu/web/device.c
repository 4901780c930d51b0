// webgpu.h in a browser: instance, adapter and device. Callbacks come between ticks, whatever their mode,
// and never once the instance is released.
#include "gpu/web/bridge.h"
#include "gpu/web/names.h"

#include <stddef.h>
#include <string.h>

WGPUInstance tli_js_open_instance(void);
void tli_js_close_instance(WGPUInstance instance);
// Arguments: options, and a listener whose value is a handle or 0.
void tli_js_request_adapter(void);
// Arguments: options, a listener as above, one for device loss and one for uncaptured errors.
void tli_js_request_device(WGPUAdapter adapter);
bool tli_js_has_feature(WGPUAdapter adapter, const char *name);
// Writes at most `size` bytes, and returns whether the adapter runs in software.
bool tli_js_describe_adapter(WGPUAdapter adapter, char *name, size_t size);
void tli_js_push_scope(WGPUDevice device, const char *filter);
// Argument: a listener whose value is a WGPUErrorType.
void tli_js_pop_scope(WGPUDevice device);

_Static_assert(WGPUErrorType_NoError == 1 && WGPUErrorType_Validation == 2 &&
                   WGPUErrorType_OutOfMemory == 3 && WGPUErrorType_Internal == 4,
               "device.js uses these values");

WGPUInstance wgpuCreateInstance(const WGPUInstanceDescriptor *descriptor) {
    (void)descriptor;
    return tli_js_open_instance();
}

void wgpuInstanceRelease(WGPUInstance instance) { tli_js_close_instance(instance); }

static void relay_adapter(tli_js_callback *callback, uintptr_t adapter, const char *message, void *userdata1,
                          void *userdata2) {
    WGPURequestAdapterStatus status =
        adapter ? WGPURequestAdapterStatus_Success : WGPURequestAdapterStatus_Unavailable;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number in JavaScript
    ((WGPURequestAdapterCallback)callback)(status, (WGPUAdapter)adapter, tli_js_view(message), userdata1,
                                           userdata2);
}

WGPUFuture wgpuInstanceRequestAdapter(WGPUInstance instance, const WGPURequestAdapterOptions *options,
                                      WGPURequestAdapterCallbackInfo callbackInfo) {
    (void)instance;
    tli_js_object(NULL);
    if (options) {
        tli_js_word("powerPreference", tli_js_power(options->powerPreference));
        tli_js_bool("forceFallbackAdapter", options->forceFallbackAdapter);
    }
    tli_js_end();
    TLI_JS_LISTENER(relay_adapter, callbackInfo);
    tli_js_request_adapter();
    return (WGPUFuture){0};
}

WGPUStatus wgpuAdapterGetInfo(WGPUAdapter adapter, WGPUAdapterInfo *info) {
    static char name[128]; // a page has one thread, and the caller copies it
    bool software = tli_js_describe_adapter(adapter, name, sizeof name);
    *info = (WGPUAdapterInfo){
        .device = {name, strlen(name)},
        .backendType = WGPUBackendType_WebGPU,
        .adapterType = software ? WGPUAdapterType_CPU : WGPUAdapterType_Unknown,
    };
    return WGPUStatus_Success;
}

void wgpuAdapterInfoFreeMembers(WGPUAdapterInfo adapterInfo) { (void)adapterInfo; }

WGPUBool wgpuAdapterHasFeature(WGPUAdapter adapter, WGPUFeatureName feature) {
    const char *name = tli_js_feature(feature);
    return name && tli_js_has_feature(adapter, name);
}

typedef struct {
    const char *name;
    uint8_t offset, size;
} limit_field;

// Those that a Talus app can run into.
#define LIMIT(field) \
    { #field, offsetof(WGPULimits, field), sizeof((WGPULimits *)0)->field }
static const limit_field LIMITS[] = {
    LIMIT(maxTextureDimension2D),
    LIMIT(maxTextureArrayLayers),
    LIMIT(maxBindingsPerBindGroup),
    LIMIT(maxSampledTexturesPerShaderStage),
    LIMIT(maxSamplersPerShaderStage),
    LIMIT(maxStorageBuffersPerShaderStage),
    LIMIT(maxStorageTexturesPerShaderStage),
    LIMIT(maxUniformBuffersPerShaderStage),
    LIMIT(maxUniformBufferBindingSize),
    LIMIT(maxStorageBufferBindingSize),
    LIMIT(minUniformBufferOffsetAlignment),
    LIMIT(minStorageBufferOffsetAlignment),
    LIMIT(maxBufferSize),
    LIMIT(maxVertexAttributes),
    LIMIT(maxVertexBufferArrayStride),
    LIMIT(maxInterStageShaderVariables),
    LIMIT(maxColorAttachmentBytesPerSample),
    LIMIT(maxComputeWorkgroupStorageSize),
    LIMIT(maxComputeInvocationsPerWorkgroup),
    LIMIT(maxComputeWorkgroupSizeX),
    LIMIT(maxComputeWorkgroupSizeY),
    LIMIT(maxComputeWorkgroupSizeZ),
    LIMIT(maxComputeWorkgroupsPerDimension),
};
enum { LIMIT_COUNT = sizeof LIMITS / sizeof *LIMITS };

WGPUStatus wgpuAdapterGetLimits(WGPUAdapter adapter, WGPULimits *limits) {
    void *source = tli_js_member(adapter, "limits");
    for (size_t i = 0; i < LIMIT_COUNT; i++) {
        uint64_t value = (uint64_t)tli_js_read_number(source, LIMITS[i].name);
        memcpy((char *)limits + LIMITS[i].offset, &value, LIMITS[i].size); // WebAssembly is little-endian
    }
    tli_js_release(source);
    return WGPUStatus_Success;
}

// A limit that this browser lacks was read as 0, and must not be asked for.
static void push_limits(const WGPULimits *limits) {
    tli_js_object("requiredLimits");
    for (size_t i = 0; i < LIMIT_COUNT; i++) {
        uint64_t value = 0;
        memcpy(&value, (const char *)limits + LIMITS[i].offset, LIMITS[i].size);
        bool undefined = LIMITS[i].size == sizeof(uint32_t) && value == WGPU_LIMIT_U32_UNDEFINED;
        if (value > 0 && !undefined) tli_js_u64(LIMITS[i].name, value);
    }
    tli_js_end();
}

static void relay_device(tli_js_callback *callback, uintptr_t device, const char *message, void *userdata1,
                         void *userdata2) {
    WGPURequestDeviceStatus status = device ? WGPURequestDeviceStatus_Success : WGPURequestDeviceStatus_Error;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number in JavaScript
    ((WGPURequestDeviceCallback)callback)(status, (WGPUDevice)device, tli_js_view(message), userdata1,
                                          userdata2);
}

// Talus never destroys a device, so any loss is one that it did not ask for.
static void relay_loss(tli_js_callback *callback, uintptr_t value, const char *message, void *userdata1,
                       void *userdata2) {
    (void)value;
    ((WGPUDeviceLostCallback)callback)(&(WGPUDevice){NULL}, WGPUDeviceLostReason_Unknown,
                                       tli_js_view(message), userdata1, userdata2);
}

static void relay_error(tli_js_callback *callback, uintptr_t type, const char *message, void *userdata1,
                        void *userdata2) {
    ((WGPUUncapturedErrorCallback)callback)(&(WGPUDevice){NULL}, (WGPUErrorType)type, tli_js_view(message),
                                            userdata1, userdata2);
}

WGPUFuture wgpuAdapterRequestDevice(WGPUAdapter adapter, const WGPUDeviceDescriptor *descriptor,
                                    WGPURequestDeviceCallbackInfo callbackInfo) {
    static const WGPUDeviceDescriptor defaults;
    if (!descriptor) descriptor = &defaults;
    tli_js_descriptor(descriptor->label);
    tli_js_array("requiredFeatures");
    for (size_t i = 0; i < descriptor->requiredFeatureCount; i++)
        tli_js_word(NULL, tli_js_feature(descriptor->requiredFeatures[i]));
    tli_js_end();
    if (descriptor->requiredLimits) push_limits(descriptor->requiredLimits);
    tli_js_end();
    TLI_JS_LISTENER(relay_device, callbackInfo);
    TLI_JS_LISTENER(relay_loss, descriptor->deviceLostCallbackInfo);
    TLI_JS_LISTENER(relay_error, descriptor->uncapturedErrorCallbackInfo);
    tli_js_request_device(adapter);
    return (WGPUFuture){0};
}

WGPUQueue wgpuDeviceGetQueue(WGPUDevice device) { return tli_js_member(device, "queue"); }

void wgpuDevicePushErrorScope(WGPUDevice device, WGPUErrorFilter filter) {
    tli_js_push_scope(device, tli_js_error_filter(filter));
}

static void relay_scope(tli_js_callback *callback, uintptr_t type, const char *message, void *userdata1,
                        void *userdata2) {
    ((WGPUPopErrorScopeCallback)callback)(WGPUPopErrorScopeStatus_Success, (WGPUErrorType)type,
                                          tli_js_view(message), userdata1, userdata2);
}

WGPUFuture wgpuDevicePopErrorScope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo callbackInfo) {
    TLI_JS_LISTENER(relay_scope, callbackInfo);
    tli_js_pop_scope(device);
    return (WGPUFuture){0};
}

#define COUNTED(Type, name)                                           \
    void wgpu##Type##AddRef(WGPU##Type name) { tli_js_retain(name); } \
    void wgpu##Type##Release(WGPU##Type name) { tli_js_release(name); }

COUNTED(Adapter, adapter)
COUNTED(BindGroup, bindGroup)
COUNTED(BindGroupLayout, bindGroupLayout)
COUNTED(CommandBuffer, commandBuffer)
COUNTED(CommandEncoder, commandEncoder)
COUNTED(ComputePassEncoder, computePassEncoder)
COUNTED(ComputePipeline, computePipeline)
COUNTED(Device, device)
COUNTED(PipelineLayout, pipelineLayout)
COUNTED(Queue, queue)
COUNTED(RenderPassEncoder, renderPassEncoder)
COUNTED(RenderPipeline, renderPipeline)
COUNTED(Sampler, sampler)
COUNTED(ShaderModule, shaderModule)
COUNTED(Surface, surface)
COUNTED(Texture, texture)
COUNTED(TextureView, textureView)
