// A hash map to 64-bit values, keyed either by numbers or by names. Zero is empty.
#pragma once

#include <talus/base.h>

typedef struct tli_map_entry {
    const char *name; // NULL in a free entry
    uint64_t key, value;
} tli_map_entry;

typedef struct tli_map {
    tli_map_entry *entries;
    size_t count, capacity;
} tli_map;

// The value, or NULL. The pointer lives until the map next changes.
uint64_t *tli_map_find(const tli_map *map, uint64_t key);
// Adds or replaces. Fails only for want of memory.
bool tli_map_put(tli_map *map, uint64_t key, uint64_t value);
void tli_map_remove(tli_map *map, uint64_t key);

// For a map whose values are addresses: the address, or NULL.
static inline void *tli_map_find_pointer(const tli_map *map, uint64_t key) {
    const uint64_t *found = tli_map_find(map, key);
    return found ? (void *)(uintptr_t)*found : NULL; // NOLINT(performance-no-int-to-ptr)
}

// The same by name. The map borrows a name for as long as it holds it.
uint64_t *tli_map_find_name(const tli_map *map, const char *name);
bool tli_map_put_name(tli_map *map, const char *name, uint64_t value);
void tli_map_remove_name(tli_map *map, const char *name);

// Makes room for `total` entries in all, so that adding them cannot fail.
bool tli_map_reserve(tli_map *map, size_t total);

// Gives back the memory that its entries do not need, if it can.
void tli_map_trim(tli_map *map);

// Empties the map and keeps its memory.
void tli_map_clear(tli_map *map);
void tli_map_free(tli_map *map);

uint64_t tli_hash_bytes(const void *data, size_t size);
uint64_t tli_hash_text(const char *text);

// Spreads every bit of `value` over the result, one to one.
static inline uint64_t tli_hash_mix(uint64_t value) {
    value = (value ^ value >> 32) * 0xD6E8FEB86659FD93u;
    value = (value ^ value >> 32) * 0xD6E8FEB86659FD93u;
    return value ^ value >> 32;
}
