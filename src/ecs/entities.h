// Entity ids, and where each entity is stored.
//
// An id is a generation above a 32-bit slot. A slot's record packs, from the low bits up, its generation, its
// table and its row. Table 0 means not alive: the slot is reserved, or free with the next free one as its
// row.
#pragma once

#include "base/array.h"

#include <talus/world.h>

enum {
    TLI_GENERATION_MASK = 0xFFFF, // tl_chunk_entity relies on this
    TLI_TABLE_SHIFT = 16,
    TLI_ROW_SHIFT = 36,
    TLI_MAX_TABLES = 1 << (TLI_ROW_SHIFT - TLI_TABLE_SHIFT),
    TLI_MAX_SLOTS = (1 << (64 - TLI_ROW_SHIFT)) - 1,
};

typedef struct tli_entities {
    TLI_ARRAY(uint64_t) records;
    // Slots handed out. Commands take them past the last record, as a loop may be reading the records.
    uint32_t issued;
    uint32_t first_free; // a slot + 1, or 0
    size_t alive;
    // Reserved slots that were given up before they had a record. They are freed once they have one.
    TLI_ARRAY(uint32_t) cancelled;
} tli_entities;

static inline uint32_t tli_record_table(uint64_t record) {
    return (uint32_t)(record >> TLI_TABLE_SHIFT) & (TLI_MAX_TABLES - 1);
}

static inline uint32_t tli_record_row(uint64_t record) { return (uint32_t)(record >> TLI_ROW_SHIFT); }

static inline uint64_t tli_record(uint64_t generation, uint32_t table, uint32_t row) {
    return generation | (uint64_t)table << TLI_TABLE_SHIFT | (uint64_t)row << TLI_ROW_SHIFT;
}

// The entity's record, whose table is 0 unless it is alive.
static inline uint64_t tli_entities_find(const tli_entities *entities, tl_entity entity) {
    uint32_t slot = (uint32_t)entity.id;
    if (__builtin_expect(slot >= entities->records.count, 0)) return 0;
    uint64_t record = entities->records.items[slot];
    if (__builtin_expect((record & TLI_GENERATION_MASK) != entity.id >> 32, 0)) return 0;
    return record;
}

// How far ahead in a batch to start loading records.
enum { TLI_PREFETCH_AHEAD = 32 };

static inline void tli_entities_prefetch(const tli_entities *entities, tl_entity entity) {
    uint32_t slot = (uint32_t)entity.id;
    if (slot < entities->records.count) __builtin_prefetch(&entities->records.items[slot]);
}

bool tli_entities_full(void);

// An id that is not yet alive, or zero. It moves no memory.
static inline tl_entity tli_entities_reserve(tli_entities *entities) {
    if (entities->first_free) {
        uint32_t slot = entities->first_free - 1;
        uint64_t record = entities->records.items[slot];
        entities->first_free = tli_record_row(record);
        return (tl_entity){(record & TLI_GENERATION_MASK) << 32 | slot};
    }
    if (entities->issued == TLI_MAX_SLOTS) {
        tli_entities_full();
        return (tl_entity){0};
    }
    return (tl_entity){(uint64_t)1 << 32 | entities->issued++};
}

// Gives every reserved id a record, and makes room for `more`.
bool tli_entities_prepare(tli_entities *entities, size_t more);

// Makes a reserved id alive. Its record must exist, or be the next and have room.
static inline void tli_entities_place(tli_entities *entities, tl_entity entity, uint32_t table,
                                      uint32_t row) {
    uint32_t slot = (uint32_t)entity.id;
    entities->records.items[slot] = tli_record(entity.id >> 32, table, row);
    entities->records.count += slot == entities->records.count;
    entities->alive++;
}

// Ends an id. A slot that has used up its generations is never issued again, so stale ids stay stale.
static inline void tli_entities_release(tli_entities *entities, tl_entity entity) {
    uint32_t slot = (uint32_t)entity.id;
    uint64_t generation = ((entity.id >> 32) + 1) & TLI_GENERATION_MASK;
    entities->records.items[slot] = tli_record(generation, 0, entities->first_free);
    if (generation) entities->first_free = slot + 1;
}

// The same for an id that was alive.
static inline void tli_entities_end(tli_entities *entities, tl_entity entity) {
    tli_entities_release(entities, entity);
    entities->alive--;
}

// Whether commands hold this id for a spawn that they have yet to apply.
static inline bool tli_entities_is_reserved(const tli_entities *entities, tl_entity entity) {
    uint32_t slot = (uint32_t)entity.id;
    if (slot >= entities->records.count) return slot < entities->issued && entity.id >> 32 == 1;
    uint64_t record = tli_entities_find(entities, entity);
    return record && !tli_record_table(record);
}
