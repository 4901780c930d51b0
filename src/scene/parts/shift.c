// Tells a kind where its parts have been moved to.
#include "scene/parts/parts.h"

// A kind may ask for each of thousands, so they are listed once for each projection.
typedef struct {
    const tli_node *owner;
    uint64_t projection;
    tli_map parts; // from the hash of a name to the index of a node
} Listing;

static void drop_listing(void *state) { tli_map_free(&((Listing *)state)->parts); }

static bool list_parts(Listing *listing, const tl_scene *scene, const tli_node *owner) {
    tli_map_clear(&listing->parts);
    for (const tli_node *node = tli_node_linked(scene, owner->first_child); node;
         node = tli_node_linked(scene, node->next)) {
        const char *name = node->is_part ? ((const tli_part *)node->state.value)->selector.name : NULL;
        if (name && !tli_map_put(&listing->parts, tli_hash_text(name), tli_node_index(scene, node)))
            return false;
    }
    return true;
}

tl_vec3 tl_emitter_part_shift(tl_emitter *out, const char *name) {
    static const tli_extension LISTING = {sizeof(Listing), .drop = drop_listing};
    const tl_vec3 none = {0, 0, 0};
    if (tli_emitter_failed(out) || !out->node || !name) return none;
    const tl_scene *scene = tli_emitter_scene(out);
    const tli_node *owner = tli_node_owner(scene, out->node);
    if (!owner->has_parts) return none;
    Listing *listing = tli_emitter_scratch(out, &LISTING);
    bool is_current =
        listing && listing->owner == owner && listing->projection == out->projector->projections;
    if (!is_current && !tli_require_memory(out, listing && list_parts(listing, scene, owner))) return none;
    listing->owner = owner;
    listing->projection = out->projector->projections;
    const uint64_t *index = tli_map_find(&listing->parts, tli_hash_text(name));
    const tli_node *part = index ? tli_node_at(scene, (uint32_t)*index) : NULL;
    return part ? tli_sub(tli_head_of(scene, part)->position, ((const tli_part *)part->state.value)->home)
                : none;
}
