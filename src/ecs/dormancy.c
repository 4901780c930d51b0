#include "ecs/dormancy.h"

#include "ecs/graph.h"
#include "ecs/rows.h"

tl_type tli_dormant = {.name = "tl_dormant", .align = 1};

bool tli_is_off(const tl_world *world, tl_entity entity) { return tli_world_table_of(world, entity)->is_off; }

bool tl_world_enabled(const tl_world *world, tl_entity entity) {
    return tl_world_alive(world, entity) && !tli_is_off(world, entity);
}

tli_table *tli_dormancy_twin(tl_world *world, tli_table *table, bool dormant) {
    uint32_t tag = tli_type_id(&tli_dormant);
    if (tli_table_has(table, tag) == dormant) return table;
    if (dormant) return tli_graph_add(world, table, &(tl_value){&tli_dormant, NULL}, 1);
    return tli_graph_remove(world, table, tag);
}

// What lies under a descendant that is disabled itself stays dormant either way.
static tli_member next_follower(const tl_world *world, tli_member root, tli_member at) {
    const tli_table *table = tli_world_table_of(world, tli_member_entity(&world->entities, at));
    if (at != root && tli_table_has(table, TLI_TYPE_ID(tl_disabled)))
        return tli_hierarchy_skip_children(&world->hierarchy, root, at);
    return tli_hierarchy_next(&world->hierarchy, root, at);
}

static tli_table *destination(tl_world *world, tli_member member, bool dormant) {
    tl_entity entity = tli_member_entity(&world->entities, member);
    return tli_dormancy_twin(world, tli_world_table_of(world, entity), dormant);
}

bool tli_dormancy_make_room(tl_world *world, tl_entity root, bool dormant, tl_value *values, size_t count) {
    tli_map arrivals = {0}; // by table
    tli_member top = tli_member_of(root), at = next_follower(world, top, top);
    for (; at; at = next_follower(world, top, at)) {
        tli_table *to = destination(world, at, dormant);
        if (!to) break;
        const uint64_t *earlier = tli_map_find(&arrivals, to->index);
        size_t rows = earlier ? (size_t)*earlier + 1 : 2;
        if (!tli_map_put(&arrivals, to->index, rows) || !tli_world_grow(world, to, rows, values, count))
            break;
    }
    tli_map_free(&arrivals);
    return !at;
}

void tli_dormancy_spread(tl_world *world, tl_entity root, bool dormant) {
    tli_member top = tli_member_of(root);
    for (tli_member at = next_follower(world, top, top); at; at = next_follower(world, top, at))
        tli_rows_move(world, tli_member_entity(&world->entities, at), destination(world, at, dormant));
}
