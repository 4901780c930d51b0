#include "ecs/entities.h"

#include "ecs/bytes.h"

#include <talus/error.h>

bool tli_entities_full(void) {
    return tl_fail(TL_ERROR_LIMIT, "a world holds at most %d entities", TLI_MAX_SLOTS);
}

bool tli_entities_prepare(tli_entities *entities, size_t more) {
    if (more > TLI_MAX_SLOTS - entities->issued) return tli_entities_full();
    if (entities->issued + more > entities->records.capacity) {
        if (!tli_array_reserve(&entities->records, entities->issued + more)) return false;
        tli_prefer_huge_pages(entities->records.items, entities->records.capacity * sizeof(uint64_t));
    }
    while (entities->records.count < entities->issued)
        entities->records.items[entities->records.count++] = tli_record(1, 0, 0);
    while (entities->cancelled.count) {
        uint32_t slot = entities->cancelled.items[--entities->cancelled.count];
        tli_entities_release(entities, (tl_entity){(uint64_t)1 << 32 | slot});
    }
    return true;
}
