// Turns batches into draw calls. On a GPU each batch is one. A software adapter runs every branch of the
// shader for every pixel, so there a quad that covers many is drawn apart, with a variant for its type alone.
#include "scene/backend/backend.h"

// Shading this many pixels with the full shader costs far more than two draw calls do.
static const float MANY_PIXELS = 160 * 160;

uint32_t tli_types_in_use(const tli_backend *backend) {
    uint32_t types = 0;
    for (unsigned bit = 0; bit < TLI_COUNT(backend->type_users); bit++)
        types |= (uint32_t)(backend->type_users[bit] > 0) << bit;
    return types;
}

static uint32_t own_types(const tli_quad *quad) {
    uint32_t type = quad->head & TLI_QUAD_TYPE_MASK;
    bool textured = type == TLI_QUAD_IMAGE || (type == TLI_QUAD_MESH && quad->head & TLI_MESH_TEXTURED);
    return 1u << type | (uint32_t)textured << TLI_USES_TEXTURES;
}

static float own_area(const tli_quad *quad) {
    switch (quad->head & TLI_QUAD_TYPE_MASK) {
    case TLI_QUAD_BOX:
    case TLI_QUAD_IMAGE: return 4 * quad->extent.x * quad->extent.y;
    case TLI_QUAD_FILL: return tli_length(quad->extent) * tli_length(quad->fill.second_side);
    default: return 0;
    }
}

static bool covers_many_pixels(const tli_backend *backend, const tli_quad *quad) {
    uint32_t drawable = quad->head >> TLI_QUAD_DRAWABLE_SHIFT;
    float scale = tli_basis_of(backend, drawable)->widening * backend->view.pixels;
    return tli_spot_of(backend, drawable)->opacity > 0 && own_area(quad) * scale * scale >= MANY_PIXELS;
}

static bool add_split(tli_backend *backend, tli_draw batch) {
    const tli_quad *quads = (const tli_quad *)(const void *)backend->stream.quads.bytes;
    if (batch.stride == 0) {
        batch.types = own_types(&quads[batch.first]);
        return tli_array_push(&backend->draws, batch);
    }
    tli_draw run = batch;
    run.count = 0;
    for (uint32_t i = batch.first; i < batch.first + batch.count; i++, run.count++) {
        uint32_t types = covers_many_pixels(backend, &quads[i]) ? own_types(&quads[i]) : batch.types;
        if (types == run.types) continue;
        if (run.count > 0 && !tli_array_push(&backend->draws, run)) return false;
        run = (tli_draw){i, 0, 1, types, batch.texture};
    }
    return tli_array_push(&backend->draws, run);
}

bool tli_plan_draws(tli_backend *backend, bool software) {
    const tli_stream *stream = &backend->stream;
    uint32_t types = tli_types_in_use(backend);
    backend->draws.count = 0;
    for (size_t i = 0; types && i < stream->batches.count; i++) {
        const tli_batch *batch = &stream->batches.items[i];
        uint32_t end = i + 1 < stream->batches.count ? batch[1].first : tli_stream_length(stream);
        if (end <= batch->first) continue;
        tli_draw draw = {batch->first, batch->pieces ? batch->pieces : end - batch->first, !batch->pieces,
                         types, batch->texture};
        if (!(software ? add_split(backend, draw) : tli_array_push(&backend->draws, draw))) return false;
    }
    return !stream->batches_stale;
}
