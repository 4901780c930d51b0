// Checks and encodes draws. The device would refuse a whole pass for one bad draw, and only at its end, so
// each draw is checked here, where it can fail alone and say why.
#include "graphics/pass/pass.h"

void tli_pass_apply(tl_pass *pass) {
    TLI_ASSERT(pass->raw && pass->state.pipeline && pass->state.slot_count <= TL_MAX_VERTEX_LAYOUTS);
    wgpuRenderPassEncoderSetPipeline(pass->raw, pass->state.pipeline);
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++)
        if (pass->state.groups[i])
            wgpuRenderPassEncoderSetBindGroup(pass->raw, i, pass->state.groups[i], 0, NULL);
    pass->sent.draw_data = false;
}

static bool bind_draw_data(tl_pass *pass) {
    const tli_draw_state *state = &pass->state;
    if (!state->draw_data_size || pass->sent.draw_data) return true;
    if (pass->draw_data.size != state->draw_data_size)
        return tli_pass_fail(
            pass, TL_ERROR_ARGUMENT,
            "material \"%s\" takes %u bytes of draw data and has %u; give them to tl_pass_set_draw_data",
            state->name, state->draw_data_size, pass->draw_data.size);
    wgpuRenderPassEncoderSetBindGroup(pass->raw, state->draw_data_group, pass->draw_data.group, 1,
                                      &pass->draw_data.offset);
    pass->sent.draw_data = true;
    return true;
}

// How many items of a slot the draw reads, as far as that is known before it runs.
static uint64_t items_read(const tli_draw_call *draw, const tli_vertex_slot *slot) {
    if (draw->arguments) return 0;
    if (slot->per_instance) return (uint64_t)draw->first_instance + draw->instances;
    return draw->index_size ? 0 : (uint64_t)draw->first + draw->count;
}

// Leaves in `used[slot]` the buffer that feeds the slot.
static bool bind_vertices(tl_pass *pass, const tli_draw_call *draw, uint32_t index, tli_buffer **used) {
    const tli_vertex_slot *slot = &pass->state.slots[index];
    const char *material = pass->state.name;
    bool from_mesh = index == 0 && draw->vertices.id;
    tli_buffer_at at = from_mesh ? (tli_buffer_at){.buffer = draw->vertices} : pass->vertex_buffers[index];
    tli_buffer *buffer = used[index] = tli_buffer_find(pass->gpu, at.buffer);
    if (!buffer)
        return tli_pass_fail(
            pass, at.buffer.id ? TL_ERROR_STALE : TL_ERROR_STATE,
            "material \"%s\" reads vertex slot %u, which %s; %scall tl_pass_set_vertex_buffer", material,
            index, at.buffer.id ? "has a freed buffer" : "is empty", index ? "" : "draw a mesh or ");
    if (from_mesh && draw->stride != slot->stride)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "the mesh's vertices are %u bytes each, and material \"%s\" expects %u",
                             draw->stride, material, slot->stride);
    uint64_t items = items_read(draw, slot), size = buffer->size - at.offset;
    if (items && (items - 1) * slot->stride + slot->extent > size)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "the draw reads %llu %s of %u bytes, and buffer \"%s\" has %llu bytes for them",
                             (unsigned long long)items, slot->per_instance ? "instances" : "vertices",
                             slot->stride, buffer->name, (unsigned long long)size);

    tli_buffer_at *sent = &pass->sent.vertex_buffers[index];
    if (sent->buffer.id != at.buffer.id || sent->offset != at.offset)
        wgpuRenderPassEncoderSetVertexBuffer(pass->raw, index, buffer->raw, at.offset, size);
    *sent = at;
    return true;
}

static tli_buffer *bind_indices(tl_pass *pass, const tli_draw_call *draw) {
    tli_buffer *buffer = tli_buffer_need(pass->gpu, draw->indices, TL_BUFFER_INDEX, "a draw's indices");
    if (!buffer) return NULL;
    size_t count = buffer->size / draw->index_size;
    if (!count || (uint64_t)draw->first + draw->count > count) {
        tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                      "the draw reads %u indices from number %u, and buffer \"%s\" has %zu", draw->count,
                      draw->first, buffer->name, count);
        return NULL;
    }
    if (pass->sent.indices.id != draw->indices.id || pass->sent.index_size != draw->index_size) {
        WGPUIndexFormat format = draw->index_size == 2 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32;
        wgpuRenderPassEncoderSetIndexBuffer(pass->raw, buffer->raw, format, 0, count * draw->index_size);
    }
    pass->sent.indices = draw->indices;
    pass->sent.index_size = draw->index_size;
    return buffer;
}

static bool encode_indirect(tl_pass *pass, const tli_draw_call *draw) {
    tli_buffer *buffer =
        tli_buffer_need(pass->gpu, draw->arguments->buffer, TL_BUFFER_INDIRECT, "tl_pass_draw_indirect");
    if (!buffer) return false;
    size_t offset = draw->arguments->offset, size = (draw->index_size ? 5 : 4) * sizeof(uint32_t);
    if (offset % 4 || offset > buffer->size || size > buffer->size - offset)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "an indirect draw needs %zu bytes at a multiple of 4; the offset is %zu and "
                             "buffer \"%s\" has %zu",
                             size, offset, buffer->name, buffer->size);
    if (draw->index_size) wgpuRenderPassEncoderDrawIndexedIndirect(pass->raw, buffer->raw, offset);
    else wgpuRenderPassEncoderDrawIndirect(pass->raw, buffer->raw, offset);
    buffer->use.pass = pass->gpu->pass_number;
    return true;
}

static bool encode_direct(tl_pass *pass, const tli_draw_call *draw) {
    if (draw->count > UINT32_MAX - draw->first || draw->instances > UINT32_MAX - draw->first_instance)
        return tli_pass_fail(pass, TL_ERROR_ARGUMENT,
                             "the draw's range of vertices or instances runs past 32 bits");
    if (draw->index_size)
        wgpuRenderPassEncoderDrawIndexed(pass->raw, draw->count, draw->instances, draw->first,
                                         draw->base_vertex, draw->first_instance);
    else
        wgpuRenderPassEncoderDraw(pass->raw, draw->count, draw->instances, draw->first, draw->first_instance);
    return true;
}

bool tli_pass_encode(tl_pass *pass, const tli_draw_call *draw) {
    TLI_ASSERT(pass->raw && pass->selection.state == TLI_LOOK_APPLIED && !pass->gpu->must_rebind);
    tli_buffer *used[TL_MAX_VERTEX_LAYOUTS + 1];
    uint32_t count = 0;
    for (; count < pass->state.slot_count; count++)
        if (!bind_vertices(pass, draw, count, used)) return false;
    if (draw->index_size) {
        used[count] = bind_indices(pass, draw);
        if (!used[count++]) return false;
    }
    if (!bind_draw_data(pass)) return false;
    if (!(draw->arguments ? encode_indirect(pass, draw) : encode_direct(pass, draw))) return false;

    for (uint32_t i = 0; i < count; i++) used[i]->use.pass = pass->gpu->pass_number;
    tli_rect_join(&pass->damage, pass->scissor);
    pass->gpu->counts[TL_GPU_DRAWS]++;
    return true;
}
