// From a draft to a world. Only a want of memory or a world that is in use can stop this, and then it is
// undone.
#include "save/draft.h"
#include "save/storage.h"

#include <talus/commands.h>
#include <talus/hierarchy.h>
#include <talus/reflect.h>

#include <stdlib.h>

static int by_slot(const void *a, const void *b) {
    uint32_t first = (uint32_t)((const tl_entity *)a)->id, second = (uint32_t)((const tl_entity *)b)->id;
    return (first > second) - (first < second);
}

// Commands give the ids ahead of the spawns, so each reference is right by the time that an observer sees it.
static bool reserve_ids(const tli_draft *draft, tl_commands *commands, tl_entity *ids) {
    for (size_t i = 0; i < draft->entities.count; i++) {
        ids[i] = tl_spawn(commands);
        if (!ids[i].id) return false;
    }
    qsort(ids, draft->entities.count, sizeof *ids, by_slot); // or the next save would have another order
    TLI_EACH(const tli_reference, reference, &draft->decoder.references)
        memcpy(reference->field, &ids[*tli_map_find(&draft->indices, reference->saved_id)],
               sizeof(tl_entity));
    return true;
}

static bool record_components(tli_draft *draft, tl_commands *commands, const tl_entity *ids,
                              tl_entity parent) {
    for (size_t i = 0; i < draft->entities.count; i++) {
        const tli_draft_entity *entity = &draft->entities.items[i];
        draft->components.given += entity->value_count;
        if (entity->value_count &&
            !tl_commands_insert(commands, ids[i], &draft->components.list.items[entity->first_value],
                                entity->value_count))
            return false;
        if (parent.id && !entity->parent && !tl_insert(commands, ids[i], TL_VALUE(tl_child_of, parent)))
            return false;
    }
    return true;
}

// Replacing a resource cannot be undone, but neither can it fail. So the new ones go first.
static bool insert_resources(tl_world *world, tli_draft_values *resources) {
    tl_value *values = resources->list.items;
    size_t new_count = 0;
    for (size_t i = 0; i < resources->list.count; i++) {
        tl_value value = values[i];
        if (tl_world_get_resource(world, value.type)) continue;
        values[i] = values[new_count];
        values[new_count++] = value;
    }
    while (resources->given < resources->list.count) {
        if (tl_world_insert_resource(world, values[resources->given++])) continue;
        for (size_t i = 0; i + 1 < resources->given && i < new_count; i++)
            tl_world_remove_resource(world, values[i].type);
        return false;
    }
    return true;
}

static bool add_to_world(tl_world *world, tli_draft *draft, tl_entity parent) {
    tl_entity *ids = tl_alloc_zeroed(draft->entities.count, sizeof *ids);
    tl_commands *commands = ids ? tl_commands_new(world) : NULL;
    bool added = commands && reserve_ids(draft, commands, ids) &&
                 record_components(draft, commands, ids, parent) && tl_commands_apply(commands) &&
                 insert_resources(world, &draft->resources);
    if (!added && tl_last_error().code == TL_ERROR_STATE)
        tl_fail(TL_ERROR_STATE,
                "cannot load during a loop; do it in a system that takes world(w), or by tl_commands_call");
    tl_commands_free(commands);
    for (size_t i = 0; ids && !added && i < draft->entities.count; i++)
        if (tl_alive(world, ids[i])) tl_despawn(world, ids[i]);
    tl_free(ids);
    return added;
}

typedef TLI_ARRAY(tl_entity) Entities;

static bool list_replaced(const tl_world *world, tl_entity parent, Entities *replaced) {
    if (parent.id) {
        TL_FOR_CHILD(child, world, parent)
            if (!tli_array_push(replaced, child)) return false;
        return true;
    }
    if (!tli_array_reserve(replaced, tl_world_count(world))) return false;
    replaced->count = tl_world_list_entities(world, replaced->items, tl_world_count(world));
    return true;
}

static bool load(tl_world *world, tli_input input, const tl_load_desc *given) {
    tl_load_desc desc = given ? *given : (tl_load_desc){0};
    if (!world) return tl_fail(TL_ERROR_ARGUMENT, "cannot load: the world is NULL");
    if (desc.parent.id && !tl_alive(world, desc.parent))
        return tl_fail(TL_ERROR_STALE, "cannot load under entity %#llx: it is not alive",
                       (unsigned long long)desc.parent.id);
    const tl_assets *assets = desc.assets ? desc.assets : tl_get_resource(world, tl_assets);
    tli_draft draft = {.decoder = {.world = world, .assets = assets, .input = input},
                       .skips_unknown = desc.skip_unknown};
    Entities replaced = {0};
    bool loaded = tli_draft_read(&draft) && (!desc.replace || list_replaced(world, desc.parent, &replaced)) &&
                  add_to_world(world, &draft, desc.parent);
    if (loaded && replaced.count) tl_despawn_batch(world, replaced.items, replaced.count);
    tli_array_free(&replaced);
    tli_draft_free(&draft);
    return loaded;
}

bool tl_world_load_text(tl_world *world, const char *text, size_t size, const tl_load_desc *desc) {
    if (!text) return tl_fail(TL_ERROR_ARGUMENT, "cannot load: the text is NULL");
    if (size > TL_MAX_SAVE_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "a save has at most %d bytes", TL_MAX_SAVE_SIZE);
    return load(world, (tli_input){"the save", text, text, text + size}, desc);
}

bool tl_world_load(tl_world *world, const char *path, const tl_load_desc *desc) {
    if (!path || !*path) return tl_fail(TL_ERROR_ARGUMENT, "cannot load: the path is NULL or empty");
    size_t size = 0;
    char *text = tli_storage_read(path, &size);
    bool loaded = text && load(world, (tli_input){path, text, text, text + size}, desc);
    tl_free(text);
    return loaded;
}
