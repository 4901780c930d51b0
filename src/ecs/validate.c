// Walks a whole world to check that its parts agree.
#include "base/invariant.h"
#include "ecs/query.h"

static size_t validate_rows(const tl_world *world, const tli_table *table) {
    TLI_ASSERT(table->count <= table->capacity);
    for (uint32_t row = 0; row < table->count; row++) {
        TLI_ASSERT(table->slots[row] < world->entities.records.count);
        uint64_t record = world->entities.records.items[table->slots[row]];
        TLI_ASSERT(tli_record_table(record) == table->index && tli_record_row(record) == row);
    }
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
        TLI_ASSERT(matches < query->tables.count && query->tables.items[matches] == *table);
        matches++;
    }
    TLI_ASSERT(matches == query->tables.count && query->chunks.capacity >= matches);
}

void tli_world_validate(const tl_world *world) {
    if (!TLI_VALIDATING) return;
    size_t rows = 0;
    TLI_EACH(tli_table *const, table, &world->tables) rows += validate_rows(world, *table);
    TLI_ASSERT(rows == world->entities.alive);
    validate_slots(&world->entities);
    TLI_EACH(tli_query *const, query, &world->queries) validate_query(world, *query);
}
