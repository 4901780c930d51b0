// What holds for the later draws of the open pass.
#include "graphics/pass/pass.h"

#include <math.h>

bool tl_pass_set_draw_data(tl_pass *pass, tl_bytes data) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if (!data.data || !data.size) return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "the draw data is empty");
    if (data.size > TL_MAX_DRAW_DATA)
        return tli_pass_fail(pass, TL_ERROR_LIMIT,
                             "%zu bytes of draw data are more than the limit of %d; use a storage buffer",
                             data.size, TL_MAX_DRAW_DATA);
    pass->sent.draw_data = false;
    return tli_draw_data_add(pass->gpu, data, &pass->draw_data);
}

bool tl_pass_set_vertex_buffer(tl_pass *pass, uint32_t slot, tl_buffer buffer, size_t offset) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    const tli_buffer *found = tli_buffer_need(pass->gpu, buffer, TL_BUFFER_VERTEX, __func__);
    if (!found) return false;
    if (slot >= TL_MAX_VERTEX_LAYOUTS)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "there is no vertex slot %u; they run from 0 to %d",
                             slot, TL_MAX_VERTEX_LAYOUTS - 1);
    if (offset >= found->size || offset % 4)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "offset %zu is not a multiple of 4 inside the %zu bytes of buffer \"%s\"",
                             offset, found->size, found->name);
    pass->vertex_buffers[slot] = (tli_buffer_at){buffer, offset};
    return true;
}

// Written so that NaN fails.
static bool spans(float from, float to, float limit) { return from >= 0 && to >= from && to <= limit; }

bool tl_pass_set_viewport(tl_pass *pass, float x, float y, float width, float height, float min_depth,
                          float max_depth) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if (!(width > 0 && height > 0 && spans(x, x + width, (float)pass->width) &&
          spans(y, y + height, (float)pass->height)))
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "a viewport of %gx%g at (%g, %g) is empty or leaves the %ux%u target",
                             (double)width, (double)height, (double)x, (double)y, pass->width, pass->height);
    if (!spans(min_depth, max_depth, 1))
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "the viewport's depths, %g to %g, must rise within 0 to 1", (double)min_depth,
                             (double)max_depth);
    wgpuRenderPassEncoderSetViewport(pass->raw, x, y, width, height, min_depth, max_depth);
    return true;
}

bool tl_pass_set_scissor(tl_pass *pass, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if ((uint64_t)x + width > pass->width || (uint64_t)y + height > pass->height)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "a scissor of %ux%u at (%u, %u) leaves the %ux%u target; clamp it", width,
                             height, x, y, pass->width, pass->height);
    pass->scissor = (tli_rect){x, y, x + width, y + height};
    wgpuRenderPassEncoderSetScissorRect(pass->raw, x, y, width, height);
    return true;
}

bool tl_pass_set_stencil_reference(tl_pass *pass, uint32_t reference) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    wgpuRenderPassEncoderSetStencilReference(pass->raw, reference);
    return true;
}

bool tl_pass_set_blend_constant(tl_pass *pass, tl_vec4 constant) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if (!isfinite(constant.x + constant.y + constant.z + constant.w))
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "the blend constant is not finite");
    wgpuRenderPassEncoderSetBlendConstant(pass->raw,
                                          &(WGPUColor){constant.x, constant.y, constant.z, constant.w});
    return true;
}
