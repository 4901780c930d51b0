// Checks a pass's targets against each other, and begins the pass on them.
#include "gpu/device/format.h"
#include "graphics/pass/pass.h"

static bool has(tl_format format, tli_format_trait trait) { return tli_format_of(format)->traits & trait; }

static bool is_depth(tl_format format) {
    return tli_format_of(format) && has(format, TLI_FORMAT_DEPTH | TLI_FORMAT_STENCIL);
}

static bool count_colors(tl_pass *pass, const tl_pass_desc *desc, const tli_pass_targets *targets) {
    uint32_t count = 0;
    while (count < TL_MAX_COLOR_TARGETS && targets->colors[count].view) count++;
    for (uint32_t i = count; i < TL_MAX_COLOR_TARGETS; i++)
        if (targets->colors[i].view || targets->resolves[i].view)
            return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                                 "colors[%u] is used and colors[%u] has no texture; leave no gaps", i, count);
    if (desc->depth_only && (count || !targets->depth.view))
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "depth_only needs depth.texture, and no colour textures");
    pass->format.color_count = count;
    return true;
}

static bool check_size(tl_pass *pass, const tli_target *target, const char *which) {
    if (target->width == pass->width && target->height == pass->height) return true;
    return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                         "%s is %ux%u and the first target is %ux%u; give them one size", which,
                         target->width, target->height, pass->width, pass->height);
}

// Turns an sRGB target into its plain twin.
static void make_raw(tli_target *target) {
    if (!target->view || !target->raw_view) return;
    target->view = target->raw_view;
    target->format = (tl_format)(target->format - 1);
}

static bool check_color(tl_pass *pass, uint32_t i, const tl_color_target *desc, const tli_target *target,
                        const tli_target *resolve) {
    if (!check_size(pass, target, "a colour target")) return false;
    if (resolve->view && !check_size(pass, resolve, "a resolve target")) return false;

    uint32_t samples = pass->format.samples;
    const char *problem = NULL;
    if ((unsigned)desc->start > TL_COLOR_LOAD) problem = "its start is no tl_color_start";
    else if (is_depth(target->format)) problem = "a depth format belongs in depth.texture";
    else if (target->samples > samples) problem = "it is multisampled and the pass is not; set samples to 4";
    else if ((target->samples < samples || resolve->view) && !has(target->format, TLI_FORMAT_RESOLVE))
        problem = "this format cannot be resolved from several samples; use another, or no MSAA";
    else if (resolve->view &&
             (target->samples == 1 || resolve->samples != 1 || resolve->format != target->format))
        problem = "resolve takes a multisampled texture to a plain one of the same format";
    if (problem)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "colors[%u] (%s): %s", i,
                             tli_format_of(target->format)->name, problem);
    pass->format.colors[i] = target->format;
    return true;
}

static bool check_depth(tl_pass *pass, const tl_depth_target *desc, const tli_target *target) {
    if (!target->view && !desc->format) return true;
    if (target->view && !check_size(pass, target, "the depth texture")) return false;

    tl_format format = target->view ? target->format : desc->format;
    const char *problem = NULL;
    if ((unsigned)desc->start > TL_DEPTH_LOAD) problem = "its start is no tl_depth_start";
    else if (!is_depth(format)) problem = "its format has neither depth nor stencil";
    else if (desc->format && desc->format != format)
        problem = "its format is not its texture's; leave it out";
    else if (target->view && target->samples != pass->format.samples)
        problem = "its texture needs as many samples as the pass has";
    else if (format == TL_FORMAT_DEPTH32F_STENCIL8 && !tl_gpu_has(pass->gpu, TL_FEATURE_DEPTH32_STENCIL8))
        problem = "this GPU lacks DEPTH32F_STENCIL8; use DEPTH24_STENCIL8";
    if (problem) return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "depth: %s", problem);
    pass->format.depth = format;
    return true;
}

static bool check_targets(tl_pass *pass, const tl_pass_desc *desc, tli_pass_targets *targets) {
    if (!count_colors(pass, desc, targets)) return false;
    if (desc->samples > 1 && desc->samples != 4)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "%u samples were asked for; use 1 or 4", desc->samples);

    const tli_target *first = desc->depth_only ? &targets->depth : &targets->colors[0];
    pass->width = first->width;
    pass->height = first->height;
    pass->format.samples = desc->samples ? desc->samples : first->samples;
    for (uint32_t i = 0; i < pass->format.color_count; i++) {
        if (desc->colors[i].raw) {
            make_raw(&targets->colors[i]);
            make_raw(&targets->resolves[i]);
        }
        if (!check_color(pass, i, &desc->colors[i], &targets->colors[i], &targets->resolves[i])) return false;
    }
    return check_depth(pass, &desc->depth, &targets->depth);
}

static WGPUTextureView borrow(tl_pass *pass, tl_format format, uint32_t slot) {
    return tli_scratch_get(pass->gpu,
                           (tli_scratch_key){format, pass->width, pass->height, pass->format.samples, slot});
}

static WGPUColor clear_value(const tl_color_target *desc, bool to_frame) {
    tl_color color = desc->clear;
    if (desc->start == TL_COLOR_TRANSPARENT) return (WGPUColor){0};
    if (to_frame && color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0) color.a = 1;
    tl_vec4 value = desc->raw ? (tl_vec4){color.r, color.g, color.b, color.a} : tl_color_linear(color);
    return (WGPUColor){value.x, value.y, value.z, value.w};
}

static bool attach_color(tl_pass *pass, uint32_t i, const tl_color_target *desc,
                         const tli_pass_targets *targets, WGPURenderPassColorAttachment *out) {
    const tli_target *target = &targets->colors[i];
    *out = (WGPURenderPassColorAttachment){
        .view = target->view,
        .resolveTarget = targets->resolves[i].view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = desc->start == TL_COLOR_LOAD ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = clear_value(desc, pass->to_frame && i == 0),
    };
    if (pass->to_frame && i == 0 && desc->start != TL_COLOR_LOAD)
        pass->gpu->frame.image.premultiplied = out->clearValue.a < 1;
    if (target->samples == pass->format.samples) return true;

    // The samples live only for the pass, so loading means drawing the target into them first.
    out->view = borrow(pass, target->format, i);
    out->resolveTarget = target->view;
    out->storeOp = WGPUStoreOp_Discard;
    if (!out->view || desc->start != TL_COLOR_LOAD) return out->view;
    return tli_blit(pass->gpu, target->view, out->view, tli_format_of(target->format)->raw,
                    pass->format.samples);
}

static bool attach_depth(tl_pass *pass, const tl_depth_target *desc, const tli_target *target,
                         WGPURenderPassDepthStencilAttachment *out) {
    tl_format format = pass->format.depth;
    bool load = desc->start == TL_DEPTH_LOAD;
    *out =
        (WGPURenderPassDepthStencilAttachment){.view = target->view ? target->view : borrow(pass, format, 0)};
    if (has(format, TLI_FORMAT_DEPTH)) {
        out->depthLoadOp = load ? WGPULoadOp_Load : WGPULoadOp_Clear;
        out->depthStoreOp = WGPUStoreOp_Store;
        out->depthClearValue = desc->start == TL_DEPTH_CLEAR ? 1 : 0;
    }
    if (has(format, TLI_FORMAT_STENCIL)) {
        out->stencilLoadOp = load || desc->keep_stencil ? WGPULoadOp_Load : WGPULoadOp_Clear;
        out->stencilStoreOp = WGPUStoreOp_Store;
    }
    return out->view;
}

static bool begin(tl_pass *pass, const tl_pass_desc *desc, const tli_pass_targets *targets) {
    // The pass goes alone in its encoder, so that writes made while it is open can still go before it.
    tli_gpu_flush(pass->gpu);

    WGPURenderPassColorAttachment colors[TL_MAX_COLOR_TARGETS];
    WGPURenderPassDepthStencilAttachment depth;
    for (uint32_t i = 0; i < pass->format.color_count; i++)
        if (!attach_color(pass, i, &desc->colors[i], targets, &colors[i])) return false;
    if (pass->format.depth && !attach_depth(pass, &desc->depth, &targets->depth, &depth)) return false;

    WGPURenderPassDescriptor raw = {
        .label = TLI_WGPU_TEXT(pass->name),
        .colorAttachmentCount = pass->format.color_count,
        .colorAttachments = colors,
        .depthStencilAttachment = pass->format.depth ? &depth : NULL,
    };
    pass->raw = wgpuCommandEncoderBeginRenderPass(tli_gpu_encoder(pass->gpu, "tl_pass_begin"), &raw);
    return true;
}

bool tli_pass_attach(tl_pass *pass, const tl_pass_desc *desc, tli_pass_targets *targets) {
    return check_targets(pass, desc, targets) && begin(pass, desc, targets);
}
