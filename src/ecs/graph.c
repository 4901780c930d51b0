#include "ecs/graph.h"

#include "ecs/dormancy.h"
#include "ecs/query.h"

// Distinct ids, ascending. The hidden tag does not count against an entity's limit.
typedef struct type_set {
    size_t count;
    bool is_dormant;
    uint16_t ids[TL_MAX_COMPONENTS + 1];
} type_set;

static bool set_add(type_set *set, uint32_t id) {
    if (id == tli_type_id(&tli_dormant)) set->is_dormant = true;
    else if (set->count - set->is_dormant == TL_MAX_COMPONENTS)
        return tl_fail(TL_ERROR_LIMIT, "cannot add %s: an entity has at most %d components",
                       tli_types[id]->name, TL_MAX_COMPONENTS);
    size_t at = set->count++;
    for (; at > 0 && set->ids[at - 1] > id; at--) set->ids[at] = set->ids[at - 1];
    set->ids[at] = (uint16_t)id;
    return true;
}

static type_set set_of(const tli_table *table, uint32_t left_out) {
    type_set set = {0};
    for (size_t i = 0; i < table->type_count; i++)
        if (table->columns[i].type != left_out) set_add(&set, table->columns[i].type);
    return set;
}

static bool has_exactly(const tli_table *table, const type_set *set) {
    for (size_t i = 0; i < set->count; i++)
        if (!tli_table_column(table, set->ids[i])) return false;
    return table->type_count == set->count;
}

static tli_table *add_table(tl_world *world, const type_set *set, uint64_t hash, uint32_t same_hash) {
    if (world->tables.count == TLI_MAX_TABLES) {
        tl_fail(TL_ERROR_LIMIT, "a world has at most %d combinations of components", TLI_MAX_TABLES - 1);
        return NULL;
    }
    tli_table *table = tli_table_new(set->ids, set->count);
    if (!table) return NULL;
    table->index = (uint32_t)world->tables.count;
    table->same_hash = same_hash;
    for (size_t i = 0; i < set->count; i++)
        if (tli_world_interest(world, set->ids[i]).is_observed) table->care |= TLI_CARE_OBSERVED;

    if (!tli_array_reserve(&world->tables, world->tables.count + 1) || !tli_queries_make_room(world, table) ||
        !tli_history_make_room(world, table) || !tli_map_put(&world->tables_by_hash, hash, table->index)) {
        tli_table_free(table);
        return NULL;
    }
    world->tables.items[world->tables.count++] = table;
    tli_history_add_table(world, table);
    tli_queries_add_table(world, table);
    return table;
}

static tli_table *table_of(tl_world *world, const type_set *set) {
    uint64_t hash = tli_hash_bytes(set->ids, set->count * sizeof *set->ids);
    const uint64_t *found = tli_map_find(&world->tables_by_hash, hash);
    uint32_t first = found ? (uint32_t)*found : TLI_NOWHERE;
    for (uint32_t index = first; index != TLI_NOWHERE; index = world->tables.items[index]->same_hash)
        if (has_exactly(world->tables.items[index], set)) return world->tables.items[index];
    return add_table(world, set, hash, first);
}

bool tli_graph_start(tl_world *world) {
    type_set none = {0};
    return add_table(world, &none, 0, TLI_NOWHERE) && table_of(world, &none);
}

static tli_table *remember(tl_world *world, const tli_table *from, uint64_t key, tli_table *to) {
    if (key && to) *tli_edge_place(world, from, key) = (tli_table_edge){key, from, to};
    return to;
}

static bool add_values(type_set *set, const tli_table *from, const tl_value *values, size_t count) {
    if (count && !values) return tl_fail(TL_ERROR_ARGUMENT, "the list of components is NULL");
    for (size_t i = 0; i < count; i++) {
        uint32_t id = tli_value_type_id(values[i].type);
        if (!id) return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (tli_type_cached_id(values[earlier].type) == id)
                return tl_fail(TL_ERROR_ARGUMENT, "%s is given twice for one entity", values[i].type->name);
        if (!tli_table_column(from, id) && !set_add(set, id)) return false;
    }
    return true;
}

tli_table *tli_graph_find_adding(tl_world *world, const tli_table *from, const tl_value *values,
                                 size_t count) {
    type_set set = set_of(from, 0);
    if (!add_values(&set, from, values, count)) return NULL;
    return remember(world, from, tli_edge_key(values, count), table_of(world, &set));
}

tli_table *tli_graph_find_removing(tl_world *world, const tli_table *from, uint32_t type) {
    type_set set = set_of(from, type);
    return remember(world, from, TLI_EDGE_REMOVAL | type, table_of(world, &set));
}
