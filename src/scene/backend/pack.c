// Reads entities, to write their quads and to find where draw calls must break.
#include "scene/backend/backend.h"

static tli_quad line_quad(const tli_line *line, uint32_t color) {
    const tli_segment *segment = &line->segment;
    return (tli_quad){
        .origin = segment->from,
        .head = TLI_QUAD_LINE | (uint32_t)line->cap << TLI_LINE_CAP_SHIFT |
                (uint32_t)segment->join << TLI_LINE_JOIN_SHIFT |
                (segment->capped_end ? TLI_LINE_CAPPED_END : 0),
        .extent = segment->to,
        .color = color,
        .line = {line->thickness / 2, line->miter_limit, segment->before, segment->overlaps, line->dash,
                 line->gap, segment->dash_offset},
    };
}

static bool is_large(const tli_mesh *mesh) { return mesh->pieces > TLI_MOST_INLINE_PIECES; }

uint64_t tli_pack_quads(const tli_backend *backend, const tli_cache *cache, tli_quad *quads) {
    uint64_t breaks = 0;
    uint32_t count = 0;
    TLI_EACH(const tl_entity, entity, &cache->entities) {
        tli_part part;
        if (!tl_query_get(backend->parts, tli_part, *entity, &part)) continue;
        const tli_mesh *mesh = part.mesh;
        tli_quad quad = mesh ? mesh->quad : line_quad(part.line, part.color->packed);
        quad.head |= part.transform->drawable << TLI_QUAD_DRAWABLE_SHIFT;
        if (mesh && (mesh->texture.asset.id || is_large(mesh))) {
            const uint64_t facts[] = {breaks, count, mesh->pieces, mesh->texture.asset.id};
            breaks = tli_hash_bytes(facts, sizeof facts) | 1;
        }
        quads[count++] = quad;
        for (uint32_t more = mesh ? tli_mesh_quads(mesh) - 1 : 0; more > 0; more--) {
            quad.mesh.piece++;
            quads[count++] = quad;
        }
    }
    return breaks;
}

// Quads with no texture join any batch.
static bool break_for(tli_stream *stream, const tli_mesh *mesh, uint32_t at) {
    tli_batch *last = &stream->batches.items[stream->batches.count - 1];
    if (is_large(mesh))
        return tli_array_push(&stream->batches, (tli_batch){at, mesh->pieces, mesh->texture}) &&
               tli_array_push(&stream->batches, (tli_batch){.first = at + 1});
    if (!last->texture.asset.id) last->texture = mesh->texture;
    if (!mesh->texture.asset.id || mesh->texture.asset.id == last->texture.asset.id) return true;
    return tli_array_push(&stream->batches, (tli_batch){at, 0, mesh->texture});
}

static bool break_for_span(tli_backend *backend, const tli_span *span) {
    uint32_t at = span->first;
    TLI_EACH(const tl_entity, entity, &backend->caches.items[span->drawable - 1].entities) {
        const tli_mesh *mesh = tl_get(backend->world, *entity, tli_mesh);
        if (mesh && !break_for(&backend->stream, mesh, at)) return false;
        at += mesh ? tli_mesh_quads(mesh) : 1;
    }
    return true;
}

void tli_find_batches(tli_backend *backend) {
    tli_stream *stream = &backend->stream;
    stream->batches.count = 0;
    if (!tli_array_push(&stream->batches, (tli_batch){0})) return;
    TLI_EACH(const tli_span, span, &stream->spans)
        if (span->breaks && !break_for_span(backend, span)) return;
    stream->batches_stale = false;
}
