// Compute pipelines, and dispatching them.
#include "graphics/materials/compiler.h"

WGPUComputePipeline tli_compute_pipeline_new(const tli_program *program, tl_gpu *gpu, const char *entry) {
    if (!program->module) return NULL;
    WGPUConstantEntry constants[TL_MAX_CONSTANTS];
    tli_program_constants(program, constants);
    WGPUComputePipelineDescriptor desc = {
        .layout = program->layout,
        .compute = {.module = program->module,
                    .entryPoint = TLI_WGPU_TEXT(entry),
                    .constantCount = program->constant_count,
                    .constants = constants},
    };
    return tli_compile((tli_compile_job){.device = tli_gpu_device(gpu), .compute = &desc});
}

void tli_compute_pipeline_release(WGPUComputePipeline pipeline) {
    if (pipeline) wgpuComputePipelineRelease(pipeline);
}

bool tli_dispatch_encode(tl_gpu *gpu, const tli_dispatch *dispatch, const char *call) {
    WGPUCommandEncoder encoder = tli_gpu_encoder(gpu, call);
    if (!encoder) return false;
    const uint32_t *counts = dispatch->counts;
    if (!dispatch->indirect && !(counts[0] && counts[1] && counts[2])) return true;

    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, dispatch->pipeline);
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++)
        if (dispatch->groups[i]) wgpuComputePassEncoderSetBindGroup(pass, i, dispatch->groups[i], 0, NULL);
    if (dispatch->indirect)
        wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, dispatch->indirect, dispatch->offset);
    else wgpuComputePassEncoderDispatchWorkgroups(pass, counts[0], counts[1], counts[2]);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    tli_gpu_add_count(gpu, TL_GPU_DISPATCHES, 1);
    return true;
}
