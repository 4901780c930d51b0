#include "gpu/state.h"

#include "blit.wgsl.h"

typedef struct {
    WGPUTextureFormat format;
    uint32_t samples;
    WGPURenderPipeline pipeline;
} tli_blit_pipeline;

struct tli_blitter {
    tli_blitter *next;
    const tli_blit_shader *source;
    WGPUShaderModule shader;
    WGPUBindGroupLayout group_layout;
    WGPUPipelineLayout layout;
    TLI_ARRAY(tli_blit_pipeline) pipelines;
};

static void make_shared_parts(WGPUDevice device, tli_blitter *blitter) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = TLI_WGPU_TEXT(blitter->source->wgsl)};
    blitter->shader =
        wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    WGPUBindGroupLayoutEntry entry = {
        .visibility = WGPUShaderStage_Fragment,
        .texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                    .viewDimension = WGPUTextureViewDimension_2D},
    };
    blitter->group_layout = wgpuDeviceCreateBindGroupLayout(
        device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &entry});
    WGPUPipelineLayoutDescriptor layout = {.bindGroupLayoutCount = 1,
                                           .bindGroupLayouts = &blitter->group_layout};
    blitter->layout = wgpuDeviceCreatePipelineLayout(device, &layout);
}

static tli_blitter *blitter_for(tl_gpu *gpu, const tli_blit_shader *shader) {
    for (tli_blitter *known = gpu->blitters; known; known = known->next)
        if (known->source == shader) return known;
    tli_blitter *blitter = tl_alloc(sizeof *blitter);
    if (!blitter) return NULL;
    *blitter = (tli_blitter){.next = gpu->blitters, .source = shader};
    make_shared_parts(gpu->device, blitter);
    gpu->blitters = blitter;
    return blitter;
}

static WGPURenderPipeline pipeline_for(tl_gpu *gpu, tli_blitter *blitter, WGPUTextureFormat format,
                                       uint32_t samples) {
    TLI_EACH(tli_blit_pipeline, known, &blitter->pipelines)
        if (known->format == format && known->samples == samples) return known->pipeline;
    if (!tli_array_reserve(&blitter->pipelines, blitter->pipelines.count + 1)) return NULL;

    WGPUColorTargetState target = {.format = format, .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {.module = blitter->shader,
                                  .entryPoint = TLI_WGPU_TEXT(blitter->source->entry),
                                  .targetCount = 1,
                                  .targets = &target};
    WGPURenderPipelineDescriptor desc = {
        .layout = blitter->layout,
        .vertex = {.module = blitter->shader, .entryPoint = TLI_WGPU_TEXT("vs_main")},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .multisample = {.count = samples, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(gpu->device, &desc);
    blitter->pipelines.items[blitter->pipelines.count++] = (tli_blit_pipeline){format, samples, pipeline};
    return pipeline;
}

bool tli_blit_with(tl_gpu *gpu, const tli_blit_shader *shader, WGPUTextureView from, WGPUTextureView to,
                   WGPUTextureFormat format, uint32_t samples) {
    tli_blitter *blitter = blitter_for(gpu, shader);
    WGPURenderPipeline pipeline = blitter ? pipeline_for(gpu, blitter, format, samples) : NULL;
    if (!pipeline) return tli_gpu_failed(gpu);
    WGPUCommandEncoder encoder = tli_gpu_encoder(gpu, "a copy between textures");
    if (!encoder) return false;

    WGPUBindGroupEntry entry = {.textureView = from};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        gpu->device,
        &(WGPUBindGroupDescriptor){.layout = blitter->group_layout, .entryCount = 1, .entries = &entry});
    WGPURenderPassEncoder pass = tli_clearing_pass(encoder, to);
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    wgpuBindGroupRelease(group);
    return true;
}

bool tli_blit(tl_gpu *gpu, WGPUTextureView from, WGPUTextureView to, WGPUTextureFormat format,
              uint32_t samples) {
    static const tli_blit_shader COPY = {blit_wgsl, "fs_main"};
    return tli_blit_with(gpu, &COPY, from, to, format, samples);
}

WGPURenderPassEncoder tli_clearing_pass(WGPUCommandEncoder encoder, WGPUTextureView view) {
    WGPURenderPassColorAttachment color = {
        .view = view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue.a = 1,
    };
    WGPURenderPassDescriptor desc = {.colorAttachmentCount = 1, .colorAttachments = &color};
    return wgpuCommandEncoderBeginRenderPass(encoder, &desc);
}

void tli_blitters_free(tl_gpu *gpu) {
    while (gpu->blitters) {
        tli_blitter *blitter = gpu->blitters;
        gpu->blitters = blitter->next;
        TLI_EACH(tli_blit_pipeline, known, &blitter->pipelines) wgpuRenderPipelineRelease(known->pipeline);
        tli_array_free(&blitter->pipelines);
        wgpuPipelineLayoutRelease(blitter->layout);
        wgpuBindGroupLayoutRelease(blitter->group_layout);
        wgpuShaderModuleRelease(blitter->shader);
        tl_free(blitter);
    }
}
