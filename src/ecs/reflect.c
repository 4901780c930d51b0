#undef TL__UNLISTED
#include <talus/reflect.h>

#include "ecs/dormancy.h"
#include "ecs/type_lists.h"

#include <stdlib.h>

// ---- Types ----

// Descriptors with one name, or with any if that is NULL. Those in use come first.
typedef struct gathering {
    const char *name;
    TLI_ARRAY(tl_type *) types;
} gathering;

static bool gather_one(tl_type *type, void *user) {
    gathering *found = user;
    if (type == &tli_dormant || (found->name && strcmp(type->name, found->name) != 0)) return true;
    return tli_array_push(&found->types, type);
}

static bool gather(gathering *found) {
    for (uint32_t id = 1, count = tli_type_count(); id <= count; id++)
        if (!gather_one(tli_types[id], found)) return false;
    return tli_visit_listed_types(gather_one, found);
}

// A public type wins over private ones, and one that is in use over other declarations of its name.
static tl_type *choose(const gathering *found) {
    tl_type *chosen = NULL;
    TLI_EACH(tl_type *const, type, &found->types) {
        if (!(*type)->file) continue;
        if (tli_type_cached_id(*type)) return *type;
        if (chosen && !tli_check_same_type(chosen, *type)) return NULL;
        if (!chosen) chosen = *type;
    }
    if (chosen) return chosen;
    TLI_EACH(tl_type *const, type, &found->types) {
        if (*type == found->types.items[0]) continue;
        tl_fail(TL_ERROR_CONFLICT, "several private types are named %s; rename one, or use TL_TYPE", found->name);
        return NULL;
    }
    return found->types.count ? found->types.items[0] : NULL;
}

tl_type *tl_find_type(const char *name) {
    gathering found = {.name = name};
    tl_type *type = name && gather(&found) ? choose(&found) : NULL;
    tli_array_free(&found.types);
    // The registry's own descriptor, so that the result can be compared with those of the lists below.
    return type && tli_type_id(type) ? tli_types[tli_type_cached_id(type)] : NULL;
}

bool tl_register_type(tl_type *type) { return tli_type_id(type) != 0; }

// Of one name, the one in use comes first.
static int compare_types(const void *a, const void *b) {
    tl_type *first = *(tl_type *const *)a, *second = *(tl_type *const *)b;
    int by_name = strcmp(first->name, second->name);
    return by_name ? by_name : (tli_type_cached_id(second) != 0) - (tli_type_cached_id(first) != 0);
}

size_t tl_list_types(tl_type **types, size_t capacity) {
    gathering found = {0};
    size_t count = 0;
    if (gather(&found) && found.types.count) {
        tl_type **all = found.types.items;
        qsort(all, found.types.count, sizeof(tl_type *), compare_types);
        for (size_t i = 0; i < found.types.count; i++) {
            if (i && strcmp(all[i]->name, all[i - 1]->name) == 0) continue;
            if (types && count < capacity) types[count] = all[i];
            count++;
        }
    }
    tli_array_free(&found.types);
    return count;
}

// ---- A world ----

size_t tl_world_list_entities(const tl_world *world, tl_entity *entities, size_t capacity) {
    if (!world || !entities) return tl_world_count(world);
    size_t count = 0;
    for (uint32_t slot = 0; slot < world->entities.records.count && count < capacity; slot++)
        if (tli_record_table(world->entities.records.items[slot]) != TLI_NOWHERE)
            entities[count++] = tli_member_entity(&world->entities, slot + 1);
    return tl_world_count(world);
}

size_t tl_world_list_components(const tl_world *world, tl_entity entity, tl_value *components, size_t capacity) {
    if (!world) return 0;
    uint64_t record = tli_entities_find(&world->entities, entity);
    const tli_table *table = tli_world_table(world, record);
    size_t count = 0;
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++) {
        tl_type *type = tli_types[column->type];
        if (type == &tli_dormant) continue;
        if (components && count < capacity) components[count] = (tl_value){type, tli_column_at(column, tli_record_row(record))};
        count++;
    }
    return count;
}

size_t tl_world_list_resources(const tl_world *world, tl_type **types, size_t capacity) {
    size_t count = 0;
    for (uint32_t id = 0; world && id < world->resources.count; id++) {
        if (!tli_world_resource(world, id)) continue;
        if (types && count < capacity) types[count] = tli_types[id];
        count++;
    }
    return count;
}
