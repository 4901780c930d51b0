// Walks a whole world to check that its parts agree.
#include "base/invariant.h"
#include "ecs/dormancy.h"
#include "ecs/query.h"

// The indices say what the components say.
static void validate_links(const tl_world *world, const tli_table *table, tli_member member) {
    tl_entity entity = tli_member_entity(&world->entities, member), parent = tl_world_parent(world, entity);
    const tl_child_of *child_of = tli_world_read(world, entity, TLI_TYPE_ID(tl_child_of));
    TLI_ASSERT((child_of != NULL) == tl_world_alive(world, parent));
    TLI_ASSERT(tli_table_has(table, tli_type_id(&tli_dormant)) == tli_is_off(world, parent));
    TL_FOR_CHILD(child, world, entity) TLI_ASSERT(tl_world_parent(world, child).id == entity.id);

    bool is_named = member < world->names.links.count && world->names.links.items[member].next;
    TLI_ASSERT(is_named == tli_table_has(table, TLI_TYPE_ID(tl_name)));
}

static void validate_history(const tl_world *world, const tli_table *table, uint32_t type) {
    const tli_history *history = tli_history_of(table, type);
    TLI_ASSERT((history != NULL) == tli_world_interest(world, type).is_tracked);
    for (uint32_t row = 0; history && row < table->count; row++) {
        tli_eras eras = history->rows[row];
        TLI_ASSERT(eras.added && eras.added <= eras.changed && eras.changed <= world->era);
        TLI_ASSERT(eras.added <= history->latest.added && eras.changed <= history->latest.changed);
        TLI_ASSERT(eras.changed <= history->block_eras[row / TLI_HISTORY_BLOCK]);
    }
}

static size_t validate_rows(const tl_world *world, const tli_table *table) {
    TLI_ASSERT(table->count <= table->capacity);
    for (uint32_t row = 0; row < table->count; row++) {
        TLI_ASSERT(table->slots[row] < world->entities.records.count);
        uint64_t record = world->entities.records.items[table->slots[row]];
        TLI_ASSERT(tli_record_table(record) == table->index && tli_record_row(record) == row);
        validate_links(world, table, table->slots[row] + 1);
    }
    for (size_t i = 0; i < table->type_count; i++) validate_history(world, table, table->columns[i].type);
    return table->count;
}

static void validate_slots(const tli_entities *entities) {
    TLI_ASSERT(entities->records.count <= entities->issued);
    size_t alive = 0, free_count = 0;
    TLI_EACH(const uint64_t, record, &entities->records) alive += tli_record_table(*record) != TLI_NOWHERE;
    TLI_ASSERT(alive == entities->alive);

    for (uint32_t next = entities->first_free; next; free_count++) {
        TLI_ASSERT(next <= entities->records.count && alive + free_count < entities->records.count);
        uint64_t record = entities->records.items[next - 1];
        TLI_ASSERT(tli_record_table(record) == TLI_NOWHERE);
        next = tli_record_row(record);
    }
}

static void validate_query(const tl_world *world, const tli_query *query) {
    size_t matches = 0;
    TLI_EACH(tli_table *const, table, &world->tables) {
        if (!tli_query_matches(query, *table)) continue;
        TLI_ASSERT(matches < query->matches.count && query->matches.items[matches].table == *table);
        matches++;
    }
    TLI_ASSERT(matches == query->matches.count && query->chunks.capacity >= matches);
}

void tli_world_validate(const tl_world *world) {
    if (!TLI_VALIDATING) return;
    size_t rows = 0;
    TLI_EACH(tli_table *const, table, &world->tables) rows += validate_rows(world, *table);
    TLI_ASSERT(rows == world->entities.alive);
    validate_slots(&world->entities);
    TLI_EACH(tli_query *const, query, &world->queries) validate_query(world, *query);
}
