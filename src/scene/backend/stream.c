// Keeps every drawable's quads in one buffer, in painter's order, so that one call draws them all. There are
// gaps between them, so a drawable that grows or enters pushes only its nearest neighbours along.
#include <stdlib.h>
#include <string.h>

#include "base/invariant.h"
#include "scene/backend/backend.h"

enum {
    GAP = 4,             // quads left free
    SPANS_PER_GAP = 64,  // after each run of this many
    LONGEST_PUSH = 1024, // spans, after which the gaps nearby count as used up and new ones are left
    TOLERATED_WASTE = 4096,
};

static int compare_keys(const tli_order_key *a, const tli_order_key *b) {
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    if (a->serial != b->serial) return a->serial < b->serial ? -1 : 1;
    if (a->steps_behind != b->steps_behind) return a->steps_behind < b->steps_behind ? -1 : 1;
    return (a->own_serial > b->own_serial) - (a->own_serial < b->own_serial);
}

static int by_key(const void *a, const void *b) {
    return compare_keys(&((const tli_span *)a)->key, &((const tli_span *)b)->key);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static tli_cache *cache_of(const tli_backend *backend, const tli_span *span) {
    return span->drawable ? &backend->caches.items[span->drawable - 1] : NULL;
}

static tli_quad *edit_quads(tli_stream *stream, size_t first, size_t count) {
    return tli_mirror_edit(&stream->quads, first * sizeof(tli_quad), count * sizeof(tli_quad));
}

static void clear_quads(tli_stream *stream, size_t from, size_t to) {
    size_t size = stream->quads.size / sizeof(tli_quad);
    if (to > size) to = size;
    if (from < to) memset(edit_quads(stream, from, to - from), 0, (to - from) * sizeof(tli_quad));
}

static void erase(tli_stream *stream, tli_span *span) {
    clear_quads(stream, span->first, span->first + span->count);
    stream->live_quads -= span->count;
    span->count = 0;
}

bool tli_stream_reserve(tli_stream *stream, size_t drawables) {
    return tli_array_reserve(&stream->spans, stream->spans.count + 2 * drawables) &&
           tli_array_reserve(&stream->entering, drawables) && tli_array_reserve(&stream->stale, drawables);
}

void tli_stream_remove(tli_backend *backend, uint32_t index) {
    tli_stream *stream = &backend->stream;
    tli_cache *cache = &backend->caches.items[index];
    if (!cache->rank) return;
    tli_span *span = &stream->spans.items[cache->rank - 1];
    erase(stream, span);
    stream->batches_stale |= span->breaks != 0;
    span->drawable = cache->rank = 0;
    span->breaks = 0;
    stream->vacant_spans++;
}

void tli_stream_repack(tli_backend *backend, uint32_t index) {
    tli_cache *cache = &backend->caches.items[index];
    if (!cache->stale) backend->stream.stale.items[backend->stream.stale.count++] = index;
    cache->stale = true;
}

void tli_stream_set_key(tli_backend *backend, uint32_t index, tli_order_key key) {
    tli_cache *cache = &backend->caches.items[index];
    if (cache->rank && compare_keys(&key, &cache->key) == 0) return;
    tli_damage_add(backend, index);
    tli_stream_remove(backend, index);
    tli_stream_repack(backend, index);
    if (!cache->entering) backend->stream.entering.items[backend->stream.entering.count++] = index;
    cache->entering = true;
    cache->key = key;
}

static void put_span(tli_backend *backend, size_t rank, tli_span span) {
    backend->stream.spans.items[rank] = span;
    if (span.drawable) cache_of(backend, &span)->rank = (uint32_t)rank + 1;
}

// Merges from the back, so that adding on top touches nothing else. New spans start out empty.
static void merge_entering(tli_backend *backend) {
    tli_stream *stream = &backend->stream;
    size_t old = stream->spans.count, fresh = stream->entering.count;
    if (fresh == 0) return;
    tli_span *spans = stream->spans.items, *sorted = spans + old + fresh;
    for (size_t i = 0; i < fresh; i++) {
        uint32_t index = stream->entering.items[i];
        backend->caches.items[index].entering = false;
        sorted[i] = (tli_span){.key = backend->caches.items[index].key, .drawable = index + 1};
    }
    qsort(sorted, fresh, sizeof *sorted, by_key);
    stream->spans.count += fresh;
    stream->entering.count = 0;
    for (; fresh > 0; fresh--) {
        tli_span span = sorted[fresh - 1];
        for (; old > 0 && by_key(&spans[old - 1], &span) > 0; old--)
            put_span(backend, old + fresh - 1, spans[old - 1]);
        span.first = old > 0 ? spans[old - 1].first + spans[old - 1].count : 0;
        put_span(backend, old + fresh - 1, span);
    }
}

static bool is_wasteful(const tli_stream *stream) {
    return stream->vacant_spans > stream->spans.count / 2 + TOLERATED_WASTE ||
           tli_stream_length(stream) > 2 * stream->live_quads + TOLERATED_WASTE;
}

static void start_afresh(tli_backend *backend) {
    tli_stream *stream = &backend->stream;
    size_t kept = 0;
    TLI_EACH(tli_span, span, &stream->spans) {
        erase(stream, span);
        if (!span->drawable) continue;
        span->first = 0;
        tli_stream_repack(backend, span->drawable - 1);
        put_span(backend, kept++, *span);
    }
    stream->spans.count = kept;
    stream->vacant_spans = 0;
}

static bool grow_for(tl_scene *scene, const tli_span *span, uint64_t end) {
    tli_mirror *quads = &scene->backend->stream.quads;
    uint64_t size = end * sizeof(tli_quad);
    if (size <= quads->capacity) return tli_mirror_grow(quads, (size_t)size);
    tli_node_name name = tli_name_node(scene, tli_node_at(scene, span->drawable - 1));
    tli_subject outer = tl__set_subject((tli_subject){.kind = name.text});
    bool grown = tli_mirror_grow(quads, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
    tl__set_subject(outer);
    scene->backend->left_out |= !grown;
    return grown;
}

// Finds new places for a span and for each that is then in its way, and returns the rank after the last.
static size_t plan_push(tl_scene *scene, size_t rank) {
    tli_stream *stream = &scene->backend->stream;
    tli_span *spans = stream->spans.items;
    uint32_t next = spans[rank].first;
    size_t i = rank;
    for (; i < stream->spans.count && (i == rank || spans[i].first < next); i++) {
        tli_span *span = &spans[i];
        uint32_t count = span->stale ? cache_of(scene->backend, span)->quads : span->count;
        if (count > 0 && !grow_for(scene, span, (uint64_t)next + count)) count = 0;
        span->planned_first = next;
        span->planned_count = count;
        next += count;
        // One that has outgrown its room is likely to go on growing, as a stroke being drawn does.
        if (i == rank && span->count > 0 && i + 1 < stream->spans.count && span[1].first < next)
            next += count / 2;
        if (i - rank >= LONGEST_PUSH && i % SPANS_PER_GAP == 0) next += GAP;
    }
    return i;
}

static void carry_out_plan(tli_backend *backend, tli_span *span) {
    tli_stream *stream = &backend->stream;
    uint32_t first = span->planned_first, count = span->planned_count;
    uint64_t breaks = count > 0 ? span->breaks : 0;
    if (count > 0 && span->stale)
        breaks = tli_pack_quads(backend, cache_of(backend, span), edit_quads(stream, first, count));
    else if (count > 0)
        memmove(edit_quads(stream, first, count), stream->quads.bytes + span->first * sizeof(tli_quad),
                count * sizeof(tli_quad));
    stream->batches_stale |= breaks != span->breaks || (breaks && first != span->first);
    stream->live_quads += (size_t)count - span->count;
    *span = (tli_span){
        .key = span->key, .drawable = span->drawable, .first = first, .count = count, .breaks = breaks};
}

// Spans only ever move up, so the last goes first.
static void settle_from(tl_scene *scene, size_t rank) {
    tli_stream *stream = &scene->backend->stream;
    size_t end = plan_push(scene, rank);
    uint32_t free_until = stream->spans.items[end - 1].first + stream->spans.items[end - 1].count;
    for (size_t i = end; i-- > rank;) {
        tli_span *span = &stream->spans.items[i];
        carry_out_plan(scene->backend, span);
        clear_quads(stream, span->first + span->count, free_until);
        free_until = span->first;
    }
}

// Spans lie in painter's order and do not overlap, and each drawable knows its own.
static void validate(const tli_backend *backend) {
    const tli_stream *stream = &backend->stream;
    size_t quads = 0, vacant = 0;
    for (size_t rank = 0; rank < stream->spans.count; rank++) {
        const tli_span *span = &stream->spans.items[rank];
        TLI_ASSERT(rank == 0 || by_key(span - 1, span) <= 0);
        TLI_ASSERT(rank == 0 || span[-1].first + span[-1].count <= span->first);
        TLI_ASSERT(span->drawable ? cache_of(backend, span)->rank == rank + 1 : span->count == 0);
        TLI_ASSERT(!span->stale);
        quads += span->count;
        vacant += !span->drawable;
    }
    TLI_ASSERT(quads == stream->live_quads && vacant == stream->vacant_spans);
}

void tli_stream_settle(tl_scene *scene) {
    tli_backend *backend = scene->backend;
    tli_stream *stream = &backend->stream;
    merge_entering(backend);
    if (is_wasteful(stream)) start_afresh(backend);

    // In order of rank, so that no span is pushed twice.
    TLI_EACH(uint32_t, entry, &stream->stale) {
        tli_cache *cache = &backend->caches.items[*entry];
        cache->stale = false;
        if (cache->rank) stream->spans.items[cache->rank - 1].stale = true;
        *entry = cache->rank;
    }
    if (stream->stale.count > 1) qsort(stream->stale.items, stream->stale.count, sizeof(uint32_t), ascending);
    TLI_EACH(const uint32_t, rank, &stream->stale)
        if (*rank && stream->spans.items[*rank - 1].stale) settle_from(scene, *rank - 1);
    stream->stale.count = 0;
    if (stream->batches_stale || stream->batches.count == 0) tli_find_batches(backend);
    if (TLI_VALIDATING) validate(backend);
}
