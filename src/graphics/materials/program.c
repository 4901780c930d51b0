// Shader modules, their layouts and their bind groups.
#include "gpu/device/format.h"
#include "graphics/materials/compiler.h"
#include "graphics/texture/sampler.h"

void tli_compile_here(void *user) {
    tli_compile_job *job = user;
    if (job->module) job->made = wgpuDeviceCreateShaderModule(job->device, job->module);
    else if (job->render) job->made = wgpuDeviceCreateRenderPipeline(job->device, job->render);
    else job->made = wgpuDeviceCreateComputePipeline(job->device, job->compute);
}

void tli_program_compile(tli_program *program, tl_gpu *gpu, const char *wgsl) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = TLI_WGPU_TEXT(wgsl)};
    WGPUShaderModuleDescriptor desc = {.nextInChain = &source.chain};
    program->module = tli_compile((tli_compile_job){.device = tli_gpu_device(gpu), .module = &desc});
}

void tli_program_constants(const tli_program *program, WGPUConstantEntry entries[TL_MAX_CONSTANTS]) {
    for (uint32_t i = 0; i < program->constant_count; i++) {
        tl_constant constant = program->constants[i];
        entries[i] = (WGPUConstantEntry){.key = TLI_WGPU_TEXT(constant.name), .value = constant.value};
    }
}

static WGPUBindGroupLayoutEntry layout_entry(const tli_binding_slot *slot) {
    static const uint8_t TYPES[] = {
        [TL_BINDING_UNIFORM] = WGPUBufferBindingType_Uniform,
        [TL_BINDING_READ_ONLY_STORAGE] = WGPUBufferBindingType_ReadOnlyStorage,
        [TL_BINDING_STORAGE] = WGPUBufferBindingType_Storage,
        [TL_BINDING_SAMPLER] = WGPUSamplerBindingType_Filtering,
        [TL_BINDING_NEAREST_SAMPLER] = WGPUSamplerBindingType_NonFiltering,
        [TL_BINDING_COMPARISON_SAMPLER] = WGPUSamplerBindingType_Comparison,
        [TL_BINDING_TEXTURE] = WGPUTextureSampleType_Float,
        [TL_BINDING_UNFILTERABLE_TEXTURE] = WGPUTextureSampleType_UnfilterableFloat,
        [TL_BINDING_DEPTH_TEXTURE] = WGPUTextureSampleType_Depth,
        [TL_BINDING_SINT_TEXTURE] = WGPUTextureSampleType_Sint,
        [TL_BINDING_UINT_TEXTURE] = WGPUTextureSampleType_Uint,
        [TL_BINDING_WRITE_ONLY_TEXTURE] = WGPUStorageTextureAccess_WriteOnly,
        [TL_BINDING_READ_ONLY_TEXTURE] = WGPUStorageTextureAccess_ReadOnly,
        [TL_BINDING_READ_WRITE_TEXTURE] = WGPUStorageTextureAccess_ReadWrite,
    };
    static const uint8_t DIMENSIONS[] = {
        [TL_TEXTURE_2D] = WGPUTextureViewDimension_2D,
        [TL_TEXTURE_ARRAY] = WGPUTextureViewDimension_2DArray,
        [TL_TEXTURE_CUBE] = WGPUTextureViewDimension_Cube,
        [TL_TEXTURE_CUBE_ARRAY] = WGPUTextureViewDimension_CubeArray,
    };
    WGPUBindGroupLayoutEntry entry = {.binding = slot->binding};
    if (slot->stages & TL_SHADER_VERTEX) entry.visibility |= WGPUShaderStage_Vertex;
    if (slot->stages & TL_SHADER_FRAGMENT) entry.visibility |= WGPUShaderStage_Fragment;
    if (slot->stages & TL_SHADER_COMPUTE) entry.visibility |= WGPUShaderStage_Compute;

    if (tli_is_buffer(slot->kind)) {
        entry.buffer.type = TYPES[slot->kind];
        entry.buffer.minBindingSize = slot->size;
    } else if (tli_is_storage_texture(slot->kind)) {
        entry.storageTexture.access = TYPES[slot->kind];
        entry.storageTexture.format = tli_format_of(slot->format)->raw;
        entry.storageTexture.viewDimension = DIMENSIONS[slot->shape];
    } else if (tli_is_texture(slot->kind)) {
        entry.texture.sampleType = TYPES[slot->kind];
        entry.texture.viewDimension = DIMENSIONS[slot->shape];
        entry.texture.multisampled = slot->multisampled;
    } else {
        entry.sampler.type = TYPES[slot->kind];
    }
    return entry;
}

void tli_program_set_group(tli_program *program, tl_gpu *gpu, uint32_t group, const tli_binding_slot *slots,
                           uint32_t count) {
    WGPUBindGroupLayoutEntry entries[TL_MAX_BINDINGS];
    for (uint32_t i = 0; i < count; i++) entries[i] = layout_entry(&slots[i]);
    WGPUBindGroupLayoutDescriptor desc = {.entryCount = count, .entries = entries};
    program->groups[group] = wgpuDeviceCreateBindGroupLayout(tli_gpu_device(gpu), &desc);
}

void tli_program_link(tli_program *program, tl_gpu *gpu) {
    WGPUBindGroupLayout groups[TL_MAX_GROUPS];
    for (uint32_t i = 0; i < program->group_count; i++)
        groups[i] = program->groups[i] ? program->groups[i] : tli_draw_data_layout(gpu);
    WGPUPipelineLayoutDescriptor desc = {.bindGroupLayoutCount = program->group_count,
                                         .bindGroupLayouts = groups};
    program->layout = wgpuDeviceCreatePipelineLayout(tli_gpu_device(gpu), &desc);
}

void tli_program_release(tli_program *program) {
    if (program->layout) wgpuPipelineLayoutRelease(program->layout);
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++)
        if (program->groups[i]) wgpuBindGroupLayoutRelease(program->groups[i]);
    if (program->module) wgpuShaderModuleRelease(program->module);
}

WGPUBindGroup tli_bind_group_new(const tli_program *program, tl_gpu *gpu, uint32_t group,
                                 const tli_group_entry *resources, uint32_t count) {
    WGPUBindGroupEntry entries[TL_MAX_BINDINGS];
    for (uint32_t i = 0; i < count; i++) {
        const tli_group_entry *resource = &resources[i];
        entries[i] = (WGPUBindGroupEntry){
            .binding = resource->binding,
            .buffer = resource->buffer,
            .offset = resource->offset,
            .size = resource->size,
            .sampler = resource->sampler.id ? tli_sampler_new(gpu, resource->sampler) : NULL,
            .textureView = resource->view,
        };
    }
    WGPUBindGroupDescriptor desc = {
        .layout = program->groups[group], .entryCount = count, .entries = entries};
    WGPUBindGroup made = wgpuDeviceCreateBindGroup(tli_gpu_device(gpu), &desc);
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].sampler) wgpuSamplerRelease(entries[i].sampler);
    return made;
}

void tli_bind_group_release(WGPUBindGroup group) {
    if (group) wgpuBindGroupRelease(group);
}
