#include "base/invariant.h"
#include "ecs/world.h"

bool tli_names_admit(tl_world *world, const tl_name *names, size_t count) {
    for (size_t i = 0; names && i < count; i++)
        if (!memchr(names[i].text, 0, sizeof names[i].text))
            return tl_fail(TL_ERROR_LIMIT, "the name \"%.20s...\" is too long; a name has at most %d bytes",
                           names[i].text, TL_MAX_ENTITY_NAME);
    tli_names *index = &world->names;
    size_t members = 1 + world->entities.issued + count;
    return tli_map_reserve(&index->rings, index->rings.count + count) &&
           tli_array_extend(&index->hashes, members) && tli_array_extend(&index->links, members);
}

static bool is_named(const tli_names *names, tli_member member) {
    return member < names->links.count && names->links.items[member].next;
}

void tli_names_forget(tli_names *names, tli_member member) {
    if (!is_named(names, member)) return;
    uint64_t hash = names->hashes.items[member];
    uint64_t *first = tli_map_find(&names->rings, hash);
    *first = tli_ring_remove(names->links.items, (tli_member)*first, member);
    if (!*first) tli_map_remove(&names->rings, hash);
}

void tli_names_set(tli_names *names, tli_member member, const tl_name *name) {
    uint64_t hash = tli_hash_text(name->text);
    if (is_named(names, member) && names->hashes.items[member] == hash) return;
    tli_names_forget(names, member);
    names->hashes.items[member] = hash;
    const uint64_t *found = tli_map_find(&names->rings, hash);
    tli_member first = tli_ring_append(names->links.items, found ? (tli_member)*found : 0, member);
    bool had_room = tli_map_put(&names->rings, hash, first);
    TLI_ASSERT(had_room);
}

static bool has_name(const tl_world *world, tl_entity entity, const char *text) {
    const tl_name *name = tli_world_read(world, entity, TLI_TYPE_ID(tl_name));
    return name && strncmp(name->text, text, sizeof name->text) == 0;
}

tl_entity tl_world_find(const tl_world *world, const char *name) {
    const uint64_t *found = world && name ? tli_map_find(&world->names.rings, tli_hash_text(name)) : NULL;
    tli_member first = found ? (tli_member)*found : 0;
    for (tli_member at = first; at; at = tli_ring_next(world->names.links.items, first, at)) {
        tl_entity entity = tli_member_entity(&world->entities, at);
        if (has_name(world, entity, name)) return entity;
    }
    return (tl_entity){0};
}

tl_entity tl_world_find_child(const tl_world *world, tl_entity parent, const char *name) {
    TL_FOR_CHILD(child, world, parent)
        if (name && has_name(world, child, name)) return child;
    return (tl_entity){0};
}
