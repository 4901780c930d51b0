// Linear probing, at most half full. A removal closes its gap, so there are no tombstones.
#include "base/map.h"

#include <talus/memory.h>

#include <string.h>

// The name of every entry that is keyed by a number.
static const char NUMBERED[] = "";

uint64_t tli_hash_bytes(const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word) memcpy(&word, bytes + at, sizeof word);
        else memcpy(&word, bytes + at, size - at);
        hash = tli_hash_mix(hash) + word;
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

bool tli_map_reserve(tli_map *map, size_t total) {
    if (total <= map->capacity / 2) return true;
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
