#undef TL__UNLISTED
#include <talus/reflect.h>

#include "ecs/dormancy.h"
#include "ecs/type_lists.h"

#include <stdlib.h>

// ---- Types ----

// Those in use come first.
static bool visit_types(bool (*visit)(tl_type *type, void *user), void *user) {
    for (uint32_t id = 1, count = tli_type_count(); id <= count; id++)
        if (tli_types[id] != &tli_dormant && !visit(tli_types[id], user)) return false;
    return tli_visit_listed_types(visit, user);
}

// A public type wins over private ones, and one that is in use over other declarations of its name.
typedef struct search {
    const char *name;
    tl_type *public, *private;
    bool has_more_private;
} search;

static bool consider(tl_type *type, void *user) {
    search *found = user;
    if (strcmp(type->name, found->name) != 0) return true;
    if (!type->file) {
        found->has_more_private |= found->private && found->private != type;
        found->private = type;
    } else if (!found->public) found->public = type;
    else if (!tli_type_cached_id(found->public)) return tli_check_same_type(found->public, type);
    return true;
}

tl_type *tl_find_type(const char *name) {
    search found = {.name = name};
    if (!name || !visit_types(consider, &found)) return NULL;
    if (!found.public && found.has_more_private) {
        tl_fail(TL_ERROR_CONFLICT, "several private types are named %s; rename one, or use TL_TYPE", name);
        return NULL;
    }
    // The registry's own descriptor, so that the result can be compared with those of a world's lists.
    tl_type *type = found.public ? found.public : found.private;
    return type ? tli_types[tli_type_id(type)] : NULL;
}

bool tl_register_type(tl_type *type) { return tli_type_id(type) != 0; }

typedef TLI_ARRAY(tl_type *) type_array;

static bool gather(tl_type *type, void *user) {
    type_array *types = user;
    return tli_array_push(types, type);
}

// Of one name, the one in use comes first.
static int compare_types(const void *a, const void *b) {
    tl_type *first = *(tl_type *const *)a, *second = *(tl_type *const *)b;
    int by_name = strcmp(first->name, second->name);
    return by_name ? by_name : (tli_type_cached_id(second) != 0) - (tli_type_cached_id(first) != 0);
}

size_t tl_list_types(tl_type **types, size_t capacity) {
    type_array found = {0};
    size_t count = 0;
    if (visit_types(gather, &found) && found.count) {
        tl_type **all = found.items;
        qsort(all, found.count, sizeof(tl_type *), compare_types);
        for (size_t i = 0; i < found.count; i++) {
            if (i && strcmp(all[i]->name, all[i - 1]->name) == 0) continue;
            if (types && count < capacity) types[count] = all[i];
            count++;
        }
    }
    tli_array_free(&found);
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

tl_entity tl_world_next_entity(const tl_world *world, tl_entity entity) {
    for (size_t slot = entity.id ? (size_t)(uint32_t)entity.id + 1 : 0;
         world && slot < world->entities.records.count; slot++)
        if (tli_record_table(world->entities.records.items[slot]) != TLI_NOWHERE)
            return tli_member_entity(&world->entities, (uint32_t)slot + 1);
    return (tl_entity){0};
}

size_t tl_world_list_components(const tl_world *world, tl_entity entity, tl_value *components,
                                size_t capacity) {
    if (!world) return 0;
    uint64_t record = tli_entities_find(&world->entities, entity);
    const tli_table *table = tli_world_table(world, record);
    size_t count = 0;
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++) {
        tl_type *type = tli_types[column->type];
        if (type == &tli_dormant) continue;
        if (components && count < capacity)
            components[count] = (tl_value){type, tli_column_at(column, tli_record_row(record))};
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

static void describe_table(const tli_table *table, tl_archetype_info *info) {
    *info =
        (tl_archetype_info){table->count, table->capacity, .bytes = table->capacity * sizeof *table->slots};
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++) {
        info->bytes += table->capacity * column->size;
        if (tli_types[column->type] != &tli_dormant && info->type_count < TL_MAX_COMPONENTS)
            info->types[info->type_count++] = tli_types[column->type];
    }
}

size_t tl_world_list_archetypes(const tl_world *world, tl_archetype_info *tables, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->tables.count; i++) {
        if (!world->tables.items[i]->capacity) continue;
        if (tables && count < capacity) describe_table(world->tables.items[i], &tables[count]);
        count++;
    }
    return count;
}
