#include "graphics/capture/native/grab.h"

#include "gpu/device/device.h"
#include "gpu/platform.h"
#include "grab.wgsl.h"

#include <talus/memory.h>

enum { GROUP_SIDE = 8 }; // the shader's workgroups

static const struct {
    const char *entry;
    uint32_t block_width, block_height; // pixels that one invocation converts
    uint32_t bits;                      // for a pixel
} FORMATS[] = {
    [TLI_GRAB_STRAIGHT] = {"straight", 1, 1, 32},
    [TLI_GRAB_OPAQUE] = {"opaque", 1, 1, 32},
    [TLI_GRAB_YUV] = {"yuv", 8, 2, 12},
};

// The shader's Region.
typedef struct {
    uint32_t left, top, right, bottom, width, height, linear, premultiplied;
} region;

typedef struct {
    WGPUBuffer buffer;
    uint64_t submission;
    enum { SLOT_FREE, SLOT_FILLING, SLOT_FILLED, SLOT_FAILED } state;
} grab_slot;

struct tli_grab {
    tl_gpu *gpu;
    tli_grab_format format;
    tli_grab_layout layout;
    WGPUComputePipeline pipeline;
    WGPUBindGroup bindings;
    WGPUBuffer picture, region;
    grab_slot slots[TLI_GRAB_MAX_SLOTS];
};

static uint32_t divide_up(uint32_t value, uint32_t by) { return (value + by - 1) / by; }

tli_grab_layout tli_grab_layout_of(tli_grab_format format, uint32_t width, uint32_t height) {
    width = divide_up(width, FORMATS[format].block_width) * FORMATS[format].block_width;
    height = divide_up(height, FORMATS[format].block_height) * FORMATS[format].block_height;
    return (tli_grab_layout){width, height, (size_t)width * height * FORMATS[format].bits / 8};
}

static WGPUBuffer new_buffer(WGPUDevice device, WGPUBufferUsage usage, size_t size) {
    return wgpuDeviceCreateBuffer(device, &(WGPUBufferDescriptor){.usage = usage, .size = size});
}

static WGPUComputePipeline new_pipeline(WGPUDevice device, const char *entry) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = TLI_WGPU_TEXT(grab_wgsl)};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(
        device,
        &(WGPUComputePipelineDescriptor){.compute = {.module = module, .entryPoint = TLI_WGPU_TEXT(entry)}});
    wgpuShaderModuleRelease(module);
    return pipeline;
}

static void create_objects(tli_grab *grab, WGPUTextureView frame, size_t slots) {
    WGPUDevice device = tli_gpu_device(grab->gpu);
    size_t size = grab->layout.size;
    grab->pipeline = new_pipeline(device, FORMATS[grab->format].entry);
    grab->picture = new_buffer(device, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, size);
    grab->region = new_buffer(device, WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst, sizeof(region));
    for (size_t i = 0; i < slots; i++)
        grab->slots[i].buffer = new_buffer(device, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, size);
    const WGPUBindGroupEntry entries[] = {{.binding = 0, .textureView = frame},
                                          {.binding = 1, .buffer = grab->picture, .size = size},
                                          {.binding = 2, .buffer = grab->region, .size = sizeof(region)}};
    WGPUBindGroupLayout layout = wgpuComputePipelineGetBindGroupLayout(grab->pipeline, 0);
    grab->bindings = wgpuDeviceCreateBindGroup(
        device, &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 3, .entries = entries});
    wgpuBindGroupLayoutRelease(layout);
}

tli_grab *tli_grab_new(tl_gpu *gpu, tli_grab_format format, size_t slots) {
    const tli_frame_image *frame = tli_frame_picture(tli_gpu_frame(gpu));
    tli_grab *grab = tl_alloc(sizeof *grab);
    if (!grab) return NULL;
    *grab = (tli_grab){.gpu = gpu, .format = format};
    grab->layout = tli_grab_layout_of(format, frame->width, frame->height);

    tli_check_begin(gpu);
    create_objects(grab, frame->raw_view, slots);
    tli_check *check = tli_check_end(gpu);
    if (tli_check_poll(check) != TLI_CHECK_PASSED) {
        tl_fail(TL_ERROR_GPU, "cannot capture frames of %ux%u; try a smaller --size: %s", frame->width,
                frame->height, tli_check_message(check));
        tli_grab_free(grab);
        grab = NULL;
    }
    tli_check_free(check);
    return grab;
}

void tli_grab_free(tli_grab *grab) {
    if (!grab) return;
    // Pending maps point into the slots.
    tli_platform_wait(tli_gpu_device(grab->gpu), tli_gpu_ticket(grab->gpu));
    for (size_t i = 0; i < TLI_GRAB_MAX_SLOTS && grab->slots[i].buffer; i++) {
        tli_grab_release(grab, i);
        wgpuBufferRelease(grab->slots[i].buffer);
    }
    wgpuBindGroupRelease(grab->bindings);
    wgpuBufferRelease(grab->region);
    wgpuBufferRelease(grab->picture);
    wgpuComputePipelineRelease(grab->pipeline);
    tl_free(grab);
}

bool tli_grab_sees_change(const tl_frame *frame) { return tli_frame_picture(frame)->damage.right != 0; }

static region region_to_convert(const tli_grab *grab, const tli_frame_image *frame, bool whole) {
    uint32_t across = FORMATS[grab->format].block_width, down = FORMATS[grab->format].block_height;
    return (region){.left = whole ? 0 : frame->damage.left / across,
                    .top = whole ? 0 : frame->damage.top / down,
                    .right = divide_up(whole ? frame->width : frame->damage.right, across),
                    .bottom = divide_up(whole ? frame->height : frame->damage.bottom, down),
                    .width = grab->layout.width,
                    .height = grab->layout.height,
                    .linear = !frame->raw,
                    .premultiplied = frame->premultiplied};
}

static void convert(tli_grab *grab, WGPUCommandEncoder encoder, const region *part) {
    wgpuQueueWriteBuffer(tli_gpu_queue(grab->gpu), grab->region, 0, part, sizeof *part);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, grab->pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, grab->bindings, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, divide_up(part->right - part->left, GROUP_SIDE),
                                             divide_up(part->bottom - part->top, GROUP_SIDE), 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *slot, void *unused) {
    (void)message, (void)unused;
    ((grab_slot *)slot)->state = status == WGPUMapAsyncStatus_Success ? SLOT_FILLED : SLOT_FAILED;
}

bool tli_grab_start(tli_grab *grab, size_t slot, bool whole) {
    const tli_frame_image *frame = tli_frame_picture(tli_gpu_frame(grab->gpu));
    WGPUCommandEncoder encoder = tli_gpu_encoder(grab->gpu, "capturing the frame");
    if (!encoder) return false;
    grab_slot *target = &grab->slots[slot];
    region part = region_to_convert(grab, frame, whole);
    if (part.right) convert(grab, encoder, &part);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, grab->picture, 0, target->buffer, 0, grab->layout.size);
    if (!tli_gpu_flush(grab->gpu)) return false;

    target->submission = tli_gpu_ticket(grab->gpu);
    target->state = SLOT_FILLING;
    wgpuBufferMapAsync(target->buffer, WGPUMapMode_Read, 0, grab->layout.size,
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowProcessEvents,
                                                   .callback = on_mapped,
                                                   .userdata1 = target});
    return true;
}

bool tli_grab_done(tli_grab *grab, size_t slot) {
    if (grab->slots[slot].state == SLOT_FILLING) tli_platform_poll(tli_gpu_device(grab->gpu));
    return grab->slots[slot].state != SLOT_FILLING;
}

const uint8_t *tli_grab_take(tli_grab *grab, size_t slot) {
    grab_slot *source = &grab->slots[slot];
    while (source->state == SLOT_FILLING) tli_platform_wait(tli_gpu_device(grab->gpu), source->submission);
    if (source->state == SLOT_FILLED)
        return wgpuBufferGetConstMappedRange(source->buffer, 0, grab->layout.size);
    tl_fail(TL_ERROR_GPU, "cannot read the frame back from the GPU: the device was lost or is out of memory");
    return NULL;
}

void tli_grab_release(tli_grab *grab, size_t slot) {
    if (grab->slots[slot].state == SLOT_FILLED) wgpuBufferUnmap(grab->slots[slot].buffer);
    grab->slots[slot].state = SLOT_FREE;
}
