// webgpu.h in a browser: shaders and pipelines.
#include "gpu/web/bridge.h"
#include "gpu/web/names.h"

// In device.js: lets the open error scope ask the module what is wrong with it.
void tli_js_note_module(WGPUShaderModule module);

WGPUShaderModule wgpuDeviceCreateShaderModule(WGPUDevice device,
                                              const WGPUShaderModuleDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_word("code", "");
    for (const WGPUChainedStruct *link = descriptor->nextInChain; link; link = link->next)
        if (link->sType == WGPUSType_ShaderSourceWGSL)
            tli_js_string("code", ((const WGPUShaderSourceWGSL *)link)->code);
    tli_js_end();
    WGPUShaderModule module = tli_js_create(device, "createShaderModule");
    tli_js_note_module(module);
    return module;
}

WGPUPipelineLayout wgpuDeviceCreatePipelineLayout(WGPUDevice device,
                                                  const WGPUPipelineLayoutDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_array("bindGroupLayouts");
    for (size_t i = 0; i < descriptor->bindGroupLayoutCount; i++)
        tli_js_handle(NULL, descriptor->bindGroupLayouts[i]);
    tli_js_end();
    tli_js_end();
    return tli_js_create(device, "createPipelineLayout");
}

static void open_pipeline(WGPUStringView label, WGPUPipelineLayout layout) {
    tli_js_descriptor(label);
    if (layout) tli_js_handle("layout", layout);
    else tli_js_word("layout", "auto");
}

static void open_stage(const char *key, WGPUShaderModule module, WGPUStringView entry_point,
                       const WGPUConstantEntry *constants, size_t constant_count) {
    tli_js_object(key);
    tli_js_handle("module", module);
    tli_js_string("entryPoint", entry_point);
    tli_js_array("constants");
    for (size_t i = 0; i < constant_count; i++) {
        tli_js_array(NULL);
        tli_js_string(NULL, constants[i].key);
        tli_js_number(NULL, constants[i].value);
        tli_js_end();
    }
    tli_js_end_entries("constants");
}

WGPUComputePipeline wgpuDeviceCreateComputePipeline(WGPUDevice device,
                                                    const WGPUComputePipelineDescriptor *descriptor) {
    const WGPUProgrammableStageDescriptor *stage = &descriptor->compute;
    open_pipeline(descriptor->label, descriptor->layout);
    open_stage("compute", stage->module, stage->entryPoint, stage->constants, stage->constantCount);
    tli_js_end();
    tli_js_end();
    return tli_js_create(device, "createComputePipeline");
}

static void push_vertex_buffer(const WGPUVertexBufferLayout *layout) {
    if (layout->stepMode == WGPUVertexStepMode_VertexBufferNotUsed) {
        tli_js_handle(NULL, NULL);
        return;
    }
    tli_js_object(NULL);
    tli_js_u64("arrayStride", layout->arrayStride);
    tli_js_word("stepMode", tli_js_step_mode(layout->stepMode));
    tli_js_array("attributes");
    for (size_t i = 0; i < layout->attributeCount; i++) {
        tli_js_object(NULL);
        tli_js_word("format", tli_js_vertex_format(layout->attributes[i].format));
        tli_js_u64("offset", layout->attributes[i].offset);
        tli_js_number("shaderLocation", layout->attributes[i].shaderLocation);
        tli_js_end();
    }
    tli_js_end();
    tli_js_end();
}

static void push_vertex(const WGPUVertexState *state) {
    open_stage("vertex", state->module, state->entryPoint, state->constants, state->constantCount);
    tli_js_array("buffers");
    for (size_t i = 0; i < state->bufferCount; i++) push_vertex_buffer(&state->buffers[i]);
    tli_js_end();
    tli_js_end();
}

static void push_primitive(const WGPUPrimitiveState *state) {
    tli_js_object("primitive");
    tli_js_word("topology", tli_js_topology(state->topology));
    tli_js_word("stripIndexFormat", tli_js_index_format(state->stripIndexFormat));
    tli_js_word("frontFace", tli_js_front_face(state->frontFace));
    tli_js_word("cullMode", tli_js_cull_mode(state->cullMode));
    tli_js_bool("unclippedDepth", state->unclippedDepth);
    tli_js_end();
}

static void push_stencil_face(const char *key, const WGPUStencilFaceState *state) {
    tli_js_object(key);
    tli_js_word("compare", tli_js_compare(state->compare));
    tli_js_word("failOp", tli_js_stencil_operation(state->failOp));
    tli_js_word("depthFailOp", tli_js_stencil_operation(state->depthFailOp));
    tli_js_word("passOp", tli_js_stencil_operation(state->passOp));
    tli_js_end();
}

static void push_depth_stencil(const WGPUDepthStencilState *state) {
    tli_js_object("depthStencil");
    tli_js_word("format", tli_js_texture_format(state->format));
    if (state->depthWriteEnabled != WGPUOptionalBool_Undefined)
        tli_js_bool("depthWriteEnabled", state->depthWriteEnabled == WGPUOptionalBool_True);
    tli_js_word("depthCompare", tli_js_compare(state->depthCompare));
    push_stencil_face("stencilFront", &state->stencilFront);
    push_stencil_face("stencilBack", &state->stencilBack);
    tli_js_number("stencilReadMask", state->stencilReadMask);
    tli_js_number("stencilWriteMask", state->stencilWriteMask);
    tli_js_number("depthBias", state->depthBias);
    tli_js_number("depthBiasSlopeScale", state->depthBiasSlopeScale);
    tli_js_number("depthBiasClamp", state->depthBiasClamp);
    tli_js_end();
}

static void push_multisample(const WGPUMultisampleState *state) {
    tli_js_object("multisample");
    tli_js_number("count", state->count);
    tli_js_number("mask", state->mask);
    tli_js_bool("alphaToCoverageEnabled", state->alphaToCoverageEnabled);
    tli_js_end();
}

static void push_blend(const char *key, const WGPUBlendComponent *blend) {
    tli_js_object(key);
    tli_js_word("operation", tli_js_blend_operation(blend->operation));
    tli_js_word("srcFactor", tli_js_blend_factor(blend->srcFactor));
    tli_js_word("dstFactor", tli_js_blend_factor(blend->dstFactor));
    tli_js_end();
}

static void push_target(const WGPUColorTargetState *target) {
    if (target->format == WGPUTextureFormat_Undefined) {
        tli_js_handle(NULL, NULL);
        return;
    }
    tli_js_object(NULL);
    tli_js_word("format", tli_js_texture_format(target->format));
    tli_js_u64("writeMask", target->writeMask);
    if (target->blend) {
        tli_js_object("blend");
        push_blend("color", &target->blend->color);
        push_blend("alpha", &target->blend->alpha);
        tli_js_end();
    }
    tli_js_end();
}

static void push_fragment(const WGPUFragmentState *state) {
    open_stage("fragment", state->module, state->entryPoint, state->constants, state->constantCount);
    tli_js_array("targets");
    for (size_t i = 0; i < state->targetCount; i++) push_target(&state->targets[i]);
    tli_js_end();
    tli_js_end();
}

WGPURenderPipeline wgpuDeviceCreateRenderPipeline(WGPUDevice device,
                                                  const WGPURenderPipelineDescriptor *descriptor) {
    open_pipeline(descriptor->label, descriptor->layout);
    push_vertex(&descriptor->vertex);
    push_primitive(&descriptor->primitive);
    if (descriptor->depthStencil) push_depth_stencil(descriptor->depthStencil);
    push_multisample(&descriptor->multisample);
    if (descriptor->fragment) push_fragment(descriptor->fragment);
    tli_js_end();
    return tli_js_create(device, "createRenderPipeline");
}
