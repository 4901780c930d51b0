// Items behind generational ids: an id is never 0, and never valid again once its item is removed.
// Start from `(tli_slots){.item_size = sizeof(T)}`. Pointers to items live until the next add.
#pragma once

#include <talus/base.h>

typedef struct tli_slot {
    uint32_t generation; // odd while the slot is in use
    uint32_t next_free;  // index + 1, or 0
} tli_slot;

typedef struct tli_slots {
    size_t item_size;
    unsigned char *items;
    tli_slot *slots;
    uint32_t count; // slots ever used, so the bound for a loop over tli_slots_id_at
    uint32_t capacity, first_free, live;
} tli_slots;

// A zeroed item and its id, or NULL with the error set.
void *tli_slots_add(tli_slots *slots, uint64_t *id);
// False for a stale id.
bool tli_slots_remove(tli_slots *slots, uint64_t id);
void tli_slots_free(tli_slots *slots);

static inline uint32_t tli_slots_index(uint64_t id) { return (uint32_t)id; }

// The id of the item in a slot, or 0 if it is free.
static inline uint64_t tli_slots_id_at(const tli_slots *slots, uint32_t index) {
    uint64_t generation = index < slots->count ? slots->slots[index].generation : 0;
    return generation & 1 ? generation << 32 | index : 0;
}

// NULL for a stale id.
static inline void *tli_slots_get(const tli_slots *slots, uint64_t id) {
    uint32_t index = tli_slots_index(id);
    return id && tli_slots_id_at(slots, index) == id ? slots->items + index * slots->item_size : NULL;
}
