#include "scene/parts/search.h"

static void forget(void *state) {
    tli_owner_cache *cache = state;
    tli_sketch_release(&cache->sketch);
    tli_marks_release(&cache->marks);
    tli_map_free(&cache->parts);
    tli_array_free(&cache->starts);
    tli_array_free(&cache->first_starts);
    cache->owner = (tl_drawable){0};
}

static void forget_each_tick(void *state, tl_scene *scene, tl_world *world) {
    (void)scene, (void)world;
    forget(state);
}

uint64_t tli_part_key(const tli_node *parent, const tli_selector *selector) {
    const uint64_t facts[] = {parent->serial, selector->type,
                              selector->unit, selector->index,
                              selector->row,  selector->name ? tli_hash_text(selector->name) : 0};
    return tli_hash_bytes(facts, sizeof facts);
}

static bool is_current(const tli_owner_cache *cache, const tl_scene *scene, const tli_node *owner) {
    const tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    TLI_EACH(const tli_seen_asset, seen, &cache->sketch.watched)
        if (tl_asset_version(assets, seen->asset) != seen->version) return false;
    return cache->owner.id == tli_node_handle(scene, owner).id && cache->edits == scene->edits;
}

static bool fill(tli_owner_cache *cache, tl_scene *scene, const tli_node *owner) {
    forget(cache);
    tl_emitter out = {.projector = &scene->projector, .node = owner, .sketch = &cache->sketch};
    tli_projector_begin(&scene->projector);
    tli_emit_node(&out, owner, &cache->marks);
    tli_projector_end(&scene->projector);
    if (out.failed) return false;
    for (const tli_node *node = owner; (node = tli_next_part(scene, owner, node));) {
        const tli_part *part = node->state.value;
        uint64_t key = tli_part_key(tli_node_linked(scene, node->parent), &part->selector);
        if (!tli_map_put(&cache->parts, key, tli_node_handle(scene, node).id)) return false;
    }
    cache->owner = tli_node_handle(scene, owner);
    cache->edits = scene->edits;
    return true;
}

tli_owner_cache *tli_owner_cache_of(tl_scene *scene, const tli_node *owner) {
    static const tli_extension EXTENSION = {sizeof(tli_owner_cache), forget, forget_each_tick,
                                            .clear = forget};
    tli_owner_cache *cache = tli_scene_extension(scene, &EXTENSION);
    return cache && (is_current(cache, scene, owner) || fill(cache, scene, owner)) ? cache : NULL;
}

bool tli_note_part_start(tli_owner_cache *cache, tl_drawable part, const tli_ranges *ranges) {
    if (!ranges->count || ranges->items[0].first >= cache->first_starts.count) return true;
    uint32_t *first = &cache->first_starts.items[ranges->items[0].first];
    if (!tli_array_push(&cache->starts, (tli_part_start){part, *first})) return false;
    *first = (uint32_t)cache->starts.count;
    return true;
}
