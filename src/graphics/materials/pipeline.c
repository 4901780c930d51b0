// Render pipelines: a material's fixed state and a pass's formats, in WebGPU's terms.
#include "gpu/device/format.h"
#include "graphics/materials/compiler.h"

static WGPUBlendComponent blend_component(tl_blend_equation equation) {
    static const uint8_t FACTORS[] = {
        WGPUBlendFactor_Zero,
        WGPUBlendFactor_One,
        WGPUBlendFactor_Src,
        WGPUBlendFactor_OneMinusSrc,
        WGPUBlendFactor_SrcAlpha,
        WGPUBlendFactor_OneMinusSrcAlpha,
        WGPUBlendFactor_Dst,
        WGPUBlendFactor_OneMinusDst,
        WGPUBlendFactor_DstAlpha,
        WGPUBlendFactor_OneMinusDstAlpha,
        WGPUBlendFactor_SrcAlphaSaturated,
        WGPUBlendFactor_Constant,
        WGPUBlendFactor_OneMinusConstant,
        WGPUBlendFactor_Src1,
        WGPUBlendFactor_OneMinusSrc1,
        WGPUBlendFactor_Src1Alpha,
        WGPUBlendFactor_OneMinusSrc1Alpha,
    };
    static const uint8_t OPS[] = {WGPUBlendOperation_Add, WGPUBlendOperation_Subtract,
                                  WGPUBlendOperation_ReverseSubtract, WGPUBlendOperation_Min,
                                  WGPUBlendOperation_Max};
    if (equation.op >= TL_BLEND_OP_MIN) equation.source = equation.destination = TL_FACTOR_ONE;
    return (WGPUBlendComponent){.operation = OPS[equation.op],
                                .srcFactor = FACTORS[equation.source],
                                .dstFactor = FACTORS[equation.destination]};
}

static WGPUBlendState blend_state(const tl_material_target *target) {
    // The source and destination factors for colour, then those for alpha.
    static const uint8_t PRESETS[][4] = {
        [TL_BLEND_ALPHA] = {TL_FACTOR_SOURCE_ALPHA, TL_FACTOR_ONE_MINUS_SOURCE_ALPHA, TL_FACTOR_ONE,
                            TL_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [TL_BLEND_PREMULTIPLIED] = {TL_FACTOR_ONE, TL_FACTOR_ONE_MINUS_SOURCE_ALPHA, TL_FACTOR_ONE,
                                    TL_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [TL_BLEND_ADD] = {TL_FACTOR_ONE, TL_FACTOR_ONE, TL_FACTOR_ZERO, TL_FACTOR_ONE},
        [TL_BLEND_MULTIPLY] = {TL_FACTOR_DESTINATION, TL_FACTOR_ZERO, TL_FACTOR_ZERO, TL_FACTOR_ONE},
    };
    tl_blend_equation color = target->color, alpha = target->alpha;
    if (target->blend != TL_BLEND_CUSTOM) {
        const uint8_t *factors = PRESETS[target->blend];
        color = (tl_blend_equation){.source = factors[0], .destination = factors[1]};
        alpha = (tl_blend_equation){.source = factors[2], .destination = factors[3]};
    }
    return (WGPUBlendState){.color = blend_component(color), .alpha = blend_component(alpha)};
}

static void color_targets(const tli_render_state *state, const tli_pass_format *format,
                          WGPUColorTargetState *targets, WGPUBlendState *blends) {
    for (uint32_t i = 0; i < format->color_count; i++) {
        const tl_material_target *target = &state->targets[i];
        targets[i] = (WGPUColorTargetState){.format = tli_format_of(format->colors[i])->raw};
        if (!(state->outputs >> i & 1)) continue; // a target that the shader leaves out stays as it is
        targets[i].writeMask = ~target->keep & TL_CHANNEL_ALL; // the standard fixes these four bits
        blends[i] = blend_state(target);
        if (target->blend) targets[i].blend = &blends[i];
    }
}

static WGPUStencilFaceState stencil_face(tl_stencil_face face) {
    static const uint8_t OPS[] = {
        WGPUStencilOperation_Keep,           WGPUStencilOperation_Zero,
        WGPUStencilOperation_Replace,        WGPUStencilOperation_Invert,
        WGPUStencilOperation_IncrementClamp, WGPUStencilOperation_DecrementClamp,
        WGPUStencilOperation_IncrementWrap,  WGPUStencilOperation_DecrementWrap,
    };
    return (WGPUStencilFaceState){.compare = tli_compare_raw(face.compare ? face.compare : TL_COMPARE_ALWAYS),
                                  .failOp = OPS[face.fail],
                                  .depthFailOp = OPS[face.depth_fail],
                                  .passOp = OPS[face.pass]};
}

// WebGPU refuses state for an aspect that the format lacks, so that is left at its default.
static WGPUDepthStencilState depth_state(const tli_render_state *state, const tli_format *format) {
    tl_material_depth depth = {.compare = TL_COMPARE_ALWAYS, .read_only = true};
    tl_material_stencil stencil = {0};
    if (format->traits & TLI_FORMAT_DEPTH) depth = state->depth;
    if (format->traits & TLI_FORMAT_STENCIL) stencil = state->stencil;
    tl_stencil_face back = stencil.back;
    if (!back.compare && !back.fail && !back.depth_fail && !back.pass) back = stencil.front;
    return (WGPUDepthStencilState){
        .format = format->raw,
        .depthWriteEnabled = depth.read_only ? WGPUOptionalBool_False : WGPUOptionalBool_True,
        .depthCompare = tli_compare_raw(depth.compare ? depth.compare : TL_COMPARE_LESS),
        .stencilFront = stencil_face(stencil.front),
        .stencilBack = stencil_face(back),
        .stencilReadMask = stencil.ignore ^ 0xFFu,
        .stencilWriteMask = stencil.keep ^ 0xFFu,
        .depthBias = depth.bias,
        .depthBiasSlopeScale = depth.slope_bias,
        .depthBiasClamp = depth.max_bias,
    };
}

static WGPUPrimitiveState primitive_state(const tli_render_state *state, uint32_t index_size) {
    static const uint8_t TOPOLOGIES[] = {WGPUPrimitiveTopology_TriangleList,
                                         WGPUPrimitiveTopology_TriangleStrip, WGPUPrimitiveTopology_LineList,
                                         WGPUPrimitiveTopology_LineStrip, WGPUPrimitiveTopology_PointList};
    static const uint8_t CULLS[] = {WGPUCullMode_None, WGPUCullMode_Front, WGPUCullMode_Back};
    static const uint8_t INDICES[] = {WGPUIndexFormat_Undefined, WGPUIndexFormat_Uint16,
                                      WGPUIndexFormat_Uint32};
    return (WGPUPrimitiveState){.topology = TOPOLOGIES[state->topology],
                                .stripIndexFormat = INDICES[index_size / 2],
                                .frontFace = WGPUFrontFace_CCW,
                                .cullMode = CULLS[state->cull],
                                .unclippedDepth = state->depth.clamp};
}

static void vertex_buffers(const tli_render_state *state, WGPUVertexBufferLayout *buffers,
                           WGPUVertexAttribute *attributes) {
    for (uint32_t i = 0; i < state->slot_count; i++)
        buffers[i] = (WGPUVertexBufferLayout){
            .stepMode =
                state->slots[i].per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
            .arrayStride = state->slots[i].stride,
        };
    for (uint32_t i = 0; i < state->attribute_count; i++) {
        const tli_attribute *input = &state->attributes[i];
        attributes[i] = (WGPUVertexAttribute){.format = tli_vertex_format_of(input->attribute.format)->raw,
                                              .offset = input->attribute.offset,
                                              .shaderLocation = input->location};
        if (!buffers[input->slot].attributeCount++) buffers[input->slot].attributes = &attributes[i];
    }
}

WGPURenderPipeline tli_render_pipeline_new(const tli_program *program, tl_gpu *gpu,
                                           const tli_render_state *state, const tli_pass_format *format) {
    if (!program->module) return NULL;
    WGPUConstantEntry constants[TL_MAX_CONSTANTS];
    WGPUVertexBufferLayout buffers[TLI_MAX_VERTEX_BUFFERS];
    WGPUVertexAttribute attributes[TLI_MAX_ATTRIBUTES];
    WGPUColorTargetState targets[TL_MAX_COLOR_TARGETS];
    WGPUBlendState blends[TL_MAX_COLOR_TARGETS];
    tli_program_constants(program, constants);
    vertex_buffers(state, buffers, attributes);
    color_targets(state, format, targets, blends);

    WGPUDepthStencilState depth;
    if (format->depth) depth = depth_state(state, tli_format_of(format->depth));
    WGPUFragmentState fragment = {.module = program->module,
                                  .entryPoint = TLI_WGPU_TEXT(state->fragment_entry),
                                  .constantCount = program->constant_count,
                                  .constants = constants,
                                  .targetCount = format->color_count,
                                  .targets = targets};
    WGPURenderPipelineDescriptor desc = {
        .layout = program->layout,
        .vertex = {.module = program->module,
                   .entryPoint = TLI_WGPU_TEXT(state->vertex_entry),
                   .constantCount = program->constant_count,
                   .constants = constants,
                   .bufferCount = state->slot_count,
                   .buffers = buffers},
        .primitive = primitive_state(state, format->index_size),
        .depthStencil = format->depth ? &depth : NULL,
        .multisample = {.count = format->samples,
                        .mask = UINT32_MAX,
                        .alphaToCoverageEnabled =
                            state->alpha_to_coverage && format->samples > 1 && format->color_count},
        .fragment = state->fragment_entry ? &fragment : NULL,
    };
    return tli_compile((tli_compile_job){.device = tli_gpu_device(gpu), .render = &desc});
}

void tli_render_pipeline_release(WGPURenderPipeline pipeline) {
    if (pipeline) wgpuRenderPipelineRelease(pipeline);
}
