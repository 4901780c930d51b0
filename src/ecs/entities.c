#include "ecs/entities.h"

#include "ecs/bytes.h"

#include <talus/error.h>

enum { FIRST_CAPACITY = 8 };

bool tli_entities_full(void) {
    return tl_fail(TL_ERROR_LIMIT, "a world holds at most %d entities", TLI_MAX_SLOTS);
}

bool tli_entities_prepare(tli_entities *entities, size_t more) {
    if (more > TLI_MAX_SLOTS - entities->issued) return tli_entities_full();
    if (entities->issued + more > entities->records.capacity) {
        size_t capacity = entities->records.capacity * 2 + FIRST_CAPACITY;
        if (capacity < entities->issued + more) capacity = entities->issued + more;
        uint64_t *records = tli_resize_large(entities->records.items, capacity * sizeof *records);
        if (!records) return false;
        entities->records.items = records;
        entities->records.capacity = capacity;
    }
    while (entities->records.count < entities->issued)
        entities->records.items[entities->records.count++] = tli_record(1, 0, 0);
    while (entities->cancelled.count) {
        uint32_t slot = entities->cancelled.items[--entities->cancelled.count];
        tli_entities_release(entities, (tl_entity){(uint64_t)1 << 32 | slot});
    }
    return true;
}
