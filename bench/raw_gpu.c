#include "raw_gpu.h"

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/interop.h>
#include <wgpu.h>

enum { WARM_UP = 3, FRAMES = 15, OWN_SLOT = 256, MOST_IN_FLIGHT = 3 };

#define TEXT(text) ((WGPUStringView){.data = (text), .length = WGPU_STRLEN})

const char RAW_SQUARE_WGSL[] =
    "struct Square { centre: vec2f, half_size: vec2f, turn: vec4f, color: vec4f }\n"
    "struct Corner { @builtin(position) at: vec4f, @location(0) color: vec4f }\n"
    "fn corner(square: Square, vertex: u32) -> Corner {\n"
    "    let unit = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2 - 1;\n"
    "    let turned = unit * square.turn.x + vec2f(-unit.y, unit.x) * square.turn.y;\n"
    "    return Corner(vec4f(square.centre + turned * square.half_size, 0, 1), square.color);\n"
    "}\n"
    "@fragment fn fs_main(point: Corner) -> @location(0) vec4f { return point.color; }\n";

const char RAW_INSTANCED_WGSL[] =
    "@group(0) @binding(0) var<storage> squares: array<Square>;\n"
    "@vertex fn vs_main(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Corner {\n"
    "    return corner(squares[i], v);\n"
    "}\n";

struct raw_gpu {
    uint32_t width, height, samples;
    char name[256];
    bool software;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUTexture frame;
    WGPUTextureView view, samples_view;
    WGPUBindGroupLayout layout;
    WGPURenderPipeline pipeline;
};

static void *need(void *pointer, const char *what) {
    if (pointer) return pointer;
    fprintf(stderr, "bench: there is no %s\n", what);
    exit(1);
}

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                         void *raw, void *unused) {
    (void)status, (void)message, (void)unused;
    ((raw_gpu *)raw)->adapter = adapter;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void *raw,
                        void *unused) {
    (void)status, (void)message, (void)unused;
    ((raw_gpu *)raw)->device = device;
}

static void open_device(raw_gpu *raw) {
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
    raw->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    wgpuInstanceRequestAdapter(
        raw->instance, &(WGPURequestAdapterOptions){.powerPreference = WGPUPowerPreference_HighPerformance},
        (WGPURequestAdapterCallbackInfo){.callback = keep_adapter, .userdata1 = raw});
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(need(raw->adapter, "GPU adapter"), &info);
    snprintf(raw->name, sizeof raw->name, "%.*s", (int)info.device.length, info.device.data);
    raw->software = info.adapterType == WGPUAdapterType_CPU;
    wgpuAdapterInfoFreeMembers(info);
    wgpuAdapterRequestDevice(raw->adapter, NULL,
                             (WGPURequestDeviceCallbackInfo){.callback = keep_device, .userdata1 = raw});
    raw->queue = wgpuDeviceGetQueue(need(raw->device, "GPU device"));
}

static WGPUTexture new_target(const raw_gpu *raw, uint32_t samples, WGPUTextureUsage usage) {
    WGPUTextureDescriptor desc = {.usage = WGPUTextureUsage_RenderAttachment | usage,
                                  .dimension = WGPUTextureDimension_2D,
                                  .size = {raw->width, raw->height, 1},
                                  .format = WGPUTextureFormat_RGBA8Unorm,
                                  .mipLevelCount = 1,
                                  .sampleCount = samples};
    return wgpuDeviceCreateTexture(raw->device, &desc);
}

static void make_pipeline(raw_gpu *raw) {
    char text[sizeof RAW_SQUARE_WGSL + sizeof RAW_INSTANCED_WGSL];
    snprintf(text, sizeof text, "%s%s", RAW_SQUARE_WGSL, RAW_INSTANCED_WGSL);
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = TEXT(text)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        raw->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    WGPUBindGroupLayoutEntry entry = {
        .visibility = WGPUShaderStage_Vertex,
        .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage, .hasDynamicOffset = true}};
    raw->layout = wgpuDeviceCreateBindGroupLayout(
        raw->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &entry});
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        raw->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &raw->layout});

    WGPUBlendState over = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    WGPUColorTargetState target = {
        .format = WGPUTextureFormat_RGBA8Unorm, .blend = &over, .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {
        .module = module, .entryPoint = TEXT("fs_main"), .targetCount = 1, .targets = &target};
    WGPURenderPipelineDescriptor desc = {.layout = layout,
                                         .vertex = {.module = module, .entryPoint = TEXT("vs_main")},
                                         .primitive.topology = WGPUPrimitiveTopology_TriangleStrip,
                                         .multisample = {.count = raw->samples, .mask = UINT32_MAX},
                                         .fragment = &fragment};
    raw->pipeline = wgpuDeviceCreateRenderPipeline(raw->device, &desc);
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
}

raw_gpu *raw_gpu_new(const raw_gpu_desc *desc) {
    raw_gpu *raw = need(calloc(1, sizeof *raw), "memory");
    bool sized = desc && desc->width;
    raw->width = sized ? desc->width : 1920;
    raw->height = sized ? desc->height : 1080;
    raw->samples = desc && desc->no_msaa ? 1 : 4;
    open_device(raw);
    raw->frame = new_target(raw, 1, WGPUTextureUsage_CopySrc);
    raw->view = wgpuTextureCreateView(raw->frame, NULL);
    if (raw->samples > 1) {
        WGPUTexture samples = new_target(raw, raw->samples, WGPUTextureUsage_None);
        raw->samples_view = wgpuTextureCreateView(samples, NULL);
        wgpuTextureRelease(samples);
    }
    make_pipeline(raw);
    return raw;
}

void raw_gpu_free(raw_gpu *raw) {
    wgpuRenderPipelineRelease(raw->pipeline);
    wgpuBindGroupLayoutRelease(raw->layout);
    if (raw->samples_view) wgpuTextureViewRelease(raw->samples_view);
    wgpuTextureViewRelease(raw->view);
    wgpuTextureRelease(raw->frame);
    wgpuQueueRelease(raw->queue);
    wgpuDeviceRelease(raw->device);
    wgpuAdapterRelease(raw->adapter);
    wgpuInstanceRelease(raw->instance);
    free(raw);
}

const char *raw_gpu_name(const raw_gpu *raw) { return raw->name; }

bool raw_gpu_is_software(const raw_gpu *raw) { return raw->software; }
size_t raw_gpu_scale(const raw_gpu *raw, size_t count) { return raw->software ? count / 100 : count; }

static float random_unit(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 24);
}

raw_square *raw_gpu_squares(const raw_gpu *raw, size_t count) {
    raw_square *squares = need(malloc(count * sizeof *squares), "memory");
    uint32_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        float units[5];
        for (int u = 0; u < 5; u++) units[u] = random_unit(&seed);
        squares[i] = (raw_square){.centre = {units[0] * 2 - 1, units[1] * 2 - 1},
                                  .half_size = {4 / (float)raw->width, 4 / (float)raw->height},
                                  .turn = {.x = 0.8f, .y = 0.6f},
                                  .color = {units[2], units[3], units[4], 0.5f}};
    }
    return squares;
}

static WGPUBuffer new_buffer(const raw_gpu *raw, size_t size, WGPUBufferUsage usage) {
    return wgpuDeviceCreateBuffer(
        raw->device, &(WGPUBufferDescriptor){.size = size, .usage = usage | WGPUBufferUsage_CopyDst});
}

static WGPURenderPassEncoder begin_pass(const raw_gpu *raw, WGPUCommandEncoder encoder) {
    WGPURenderPassColorAttachment color = {
        .view = raw->samples_view ? raw->samples_view : raw->view,
        .resolveTarget = raw->samples_view ? raw->view : NULL,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = raw->samples_view ? WGPUStoreOp_Discard : WGPUStoreOp_Store,
        .clearValue.a = 1,
    };
    return wgpuCommandEncoderBeginRenderPass(
        encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
}

static void end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

static WGPUSubmissionIndex submit(const raw_gpu *raw, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUSubmissionIndex index = wgpuQueueSubmitForIndex(raw->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    return index;
}

static double median_ms(void (*frame)(void *user), void *user) {
    double ms[FRAMES];
    for (int i = -WARM_UP; i < FRAMES; i++) {
        double start = bench_now();
        frame(user);
        if (i >= 0) ms[i] = (bench_now() - start) * 1000;
    }
    return bench_median(ms, FRAMES);
}

typedef struct {
    const raw_gpu *raw;
    raw_workload workload;
    raw_square *squares;
    size_t count;
    WGPUBuffer buffer;
    WGPUBindGroup group;
} draw_job;

static void draw_frame(void *user) {
    const draw_job *job = user;
    const raw_gpu *raw = job->raw;
    size_t draws = job->workload == RAW_ONE_BY_ONE ? job->count : 1, each = job->count / draws;
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(raw->device, NULL);
    WGPURenderPassEncoder pass = begin_pass(raw, encoder);
    wgpuRenderPassEncoderSetPipeline(pass, raw->pipeline);
    for (size_t i = 0; i < draws; i++) {
        uint32_t offset = (uint32_t)i * OWN_SLOT;
        if (job->workload != RAW_STILL)
            wgpuQueueWriteBuffer(raw->queue, job->buffer, offset, &job->squares[i],
                                 each * sizeof(raw_square));
        wgpuRenderPassEncoderSetBindGroup(pass, 0, job->group, 1, &offset);
        wgpuRenderPassEncoderDraw(pass, 4, (uint32_t)each, 0, 0);
    }
    end_pass(pass);
    submit(raw, encoder);
    wgpuDevicePoll(raw->device, true, NULL);
}

double raw_gpu_draw_ms(raw_gpu *raw, raw_workload workload, size_t count) {
    bool apart = workload == RAW_ONE_BY_ONE;
    draw_job job = {.raw = raw, .workload = workload, .squares = raw_gpu_squares(raw, count), .count = count};
    job.buffer = new_buffer(raw, count * (apart ? OWN_SLOT : sizeof(raw_square)), WGPUBufferUsage_Storage);
    WGPUBindGroupEntry entry = {.buffer = job.buffer, .size = (apart ? 1 : count) * sizeof(raw_square)};
    job.group = wgpuDeviceCreateBindGroup(
        raw->device, &(WGPUBindGroupDescriptor){.layout = raw->layout, .entryCount = 1, .entries = &entry});
    wgpuQueueWriteBuffer(raw->queue, job.buffer, 0, job.squares, entry.size);
    double ms = median_ms(draw_frame, &job);
    wgpuBindGroupRelease(job.group);
    wgpuBufferRelease(job.buffer);
    free(job.squares);
    return ms;
}

typedef struct {
    WGPUBuffer buffer;
    WGPUSubmissionIndex submission;
    bool mapped;
} read_slot;

static void note_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *slot, void *unused) {
    (void)status, (void)message, (void)unused;
    ((read_slot *)slot)->mapped = true;
}

static void start_read(const raw_gpu *raw, read_slot *slot, uint32_t stride) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(raw->device, NULL);
    end_pass(begin_pass(raw, encoder));
    WGPUTexelCopyTextureInfo from = {.texture = raw->frame, .aspect = WGPUTextureAspect_All};
    WGPUTexelCopyBufferInfo to = {.buffer = slot->buffer,
                                  .layout = {.bytesPerRow = stride, .rowsPerImage = raw->height}};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &(WGPUExtent3D){raw->width, raw->height, 1});
    slot->submission = submit(raw, encoder);
    slot->mapped = false;
    wgpuBufferMapAsync(slot->buffer, WGPUMapMode_Read, 0, (size_t)stride * raw->height,
                       (WGPUBufferMapCallbackInfo){.callback = note_mapped, .userdata1 = slot});
}

double raw_gpu_readback_ms(raw_gpu *raw, int in_flight, int frames) {
    uint32_t stride = (raw->width * 4 + 255) / 256 * 256;
    size_t size = (size_t)stride * raw->height;
    unsigned char *pixels = need(malloc(size), "memory");
    read_slot slots[MOST_IN_FLIGHT] = {0};
    for (int i = 0; i < in_flight; i++) slots[i].buffer = new_buffer(raw, size, WGPUBufferUsage_MapRead);

    double start = bench_now();
    for (int frame = 0; frame < frames + in_flight; frame++) {
        read_slot *slot = &slots[frame % in_flight];
        if (frame >= in_flight) {
            while (!slot->mapped) wgpuDevicePoll(raw->device, true, &slot->submission);
            memcpy(pixels, wgpuBufferGetConstMappedRange(slot->buffer, 0, size), size);
            wgpuBufferUnmap(slot->buffer);
            need(memchr(pixels + size - stride, 255, 4), "opaque pixel in the frame that was read back");
        }
        if (frame < frames) start_read(raw, slot, stride);
    }
    double ms = (bench_now() - start) * 1000 / frames;
    for (int i = 0; i < in_flight; i++) wgpuBufferRelease(slots[i].buffer);
    free(pixels);
    return ms;
}

static void tick(void *app) {
    need(tl_app_tick(app) ? app : NULL, "app left to time");
    WGPUDevice device = tl_interop_device(tl_get_resource((tl_app *)app, tl_gpu));
    if (device) wgpuDevicePoll(device, true, NULL);
}

double raw_gpu_tick_ms(tl_app *app) { return median_ms(tick, app); }
