// Linear probing, at most half full. A removal closes its gap, so there are no tombstones.
#include "base/map.h"

#include <talus/memory.h>

#include <string.h>

// The name of every entry that is keyed by a number.
static const char NUMBERED[] = "";

static inline uint64_t word_at(const unsigned char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Long data goes through four chains side by side, since each step must wait for the one before.
uint64_t tli_hash_bytes(const void *data, size_t size) {
    enum { WORD = sizeof(uint64_t), STEP = 4 * WORD };
    const unsigned char *bytes = data;
    uint64_t hash = size;
    size_t at = 0;
    if (size >= 2 * STEP) {
        uint64_t a = 1, b = 2, c = 3, d = 4;
        for (; size - at >= STEP; at += STEP) {
            a = tli_hash_mix(a) + word_at(bytes + at);
            b = tli_hash_mix(b) + word_at(bytes + at + WORD);
            c = tli_hash_mix(c) + word_at(bytes + at + 2 * WORD);
            d = tli_hash_mix(d) + word_at(bytes + at + 3 * WORD);
        }
        hash = tli_hash_mix(tli_hash_mix(tli_hash_mix(tli_hash_mix(hash) + a) + b) + c) + d;
    }
    for (; size - at >= WORD; at += WORD) hash = tli_hash_mix(hash) + word_at(bytes + at);
    if (at < size) {
        uint64_t rest = 0;
        memcpy(&rest, bytes + at, size - at);
        hash = tli_hash_mix(hash) + rest;
    }
    return tli_hash_mix(hash);
}

uint64_t tli_hash_text(const char *text) { return tli_hash_bytes(text, strlen(text)); }

static size_t home_of(const tli_map *map, uint64_t key) {
    return (size_t)tli_hash_mix(key) & (map->capacity - 1);
}

// The entry for the key, or the free one where it belongs.
static tli_map_entry *probe(const tli_map *map, uint64_t key, const char *name) {
    for (size_t at = home_of(map, key);; at = (at + 1) & (map->capacity - 1)) {
        tli_map_entry *entry = &map->entries[at];
        if (!entry->name) return entry;
        if (entry->key == key && (entry->name == name || strcmp(entry->name, name) == 0)) return entry;
    }
}

static uint64_t *find(const tli_map *map, uint64_t key, const char *name) {
    if (!map->count) return NULL;
    tli_map_entry *entry = probe(map, key, name);
    return entry->name ? &entry->value : NULL;
}

static bool resize(tli_map *map, size_t total) {
    tli_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity / 2 < total && grown.capacity <= SIZE_MAX / 2) grown.capacity *= 2;
    grown.entries = tl_alloc_zeroed(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        tli_map_entry entry = map->entries[i];
        if (entry.name) *probe(&grown, entry.key, entry.name) = entry;
    }
    tl_free(map->entries);
    *map = grown;
    return true;
}

bool tli_map_reserve(tli_map *map, size_t total) { return total <= map->capacity / 2 || resize(map, total); }

void tli_map_trim(tli_map *map) {
    if (map->count < map->capacity / 8) (void)resize(map, map->count);
}

static bool put(tli_map *map, uint64_t key, const char *name, uint64_t value) {
    if (map->count >= map->capacity / 2 && !find(map, key, name) && !tli_map_reserve(map, map->count + 1))
        return false;
    tli_map_entry *entry = probe(map, key, name);
    map->count += !entry->name;
    *entry = (tli_map_entry){name, key, value};
    return true;
}

static void erase(tli_map *map, uint64_t key, const char *name) {
    if (!find(map, key, name)) return;
    size_t mask = map->capacity - 1, gap = (size_t)(probe(map, key, name) - map->entries);
    for (size_t at = (gap + 1) & mask; map->entries[at].name; at = (at + 1) & mask) {
        size_t from_home = (at - home_of(map, map->entries[at].key)) & mask;
        if (from_home < ((at - gap) & mask)) continue;
        map->entries[gap] = map->entries[at];
        gap = at;
    }
    map->entries[gap].name = NULL;
    map->count--;
}

uint64_t *tli_map_find(const tli_map *map, uint64_t key) { return find(map, key, NUMBERED); }
bool tli_map_put(tli_map *map, uint64_t key, uint64_t value) { return put(map, key, NUMBERED, value); }
void tli_map_remove(tli_map *map, uint64_t key) { erase(map, key, NUMBERED); }

uint64_t *tli_map_find_name(const tli_map *map, const char *name) {
    return find(map, tli_hash_text(name), name);
}
bool tli_map_put_name(tli_map *map, const char *name, uint64_t value) {
    return put(map, tli_hash_text(name), name, value);
}
void tli_map_remove_name(tli_map *map, const char *name) { erase(map, tli_hash_text(name), name); }

void tli_map_clear(tli_map *map) {
    if (map->count) memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void tli_map_free(tli_map *map) {
    tl_free(map->entries);
    *map = (tli_map){0};
}
