#include "base/slots.h"

#include "base/array.h"

#include <talus/error.h>

#include <string.h>

static bool grow(tli_slots *slots) {
    if (slots->capacity > UINT32_MAX / 2)
        return tl_fail(TL_ERROR_LIMIT, "over 2^31 handles of one kind; remove some");
    size_t for_items = slots->capacity, for_slots = slots->capacity, total = (size_t)slots->count + 1;
    if (!tli_array_grow(&slots->items, &for_items, total, slots->item_size)) return false;
    if (!tli_array_grow(&slots->slots, &for_slots, total, sizeof(tli_slot))) return false;
    slots->capacity = (uint32_t)for_slots;
    return true;
}

void *tli_slots_add(tli_slots *slots, uint64_t *id) {
    if (!slots->first_free) {
        if (slots->count == slots->capacity && !grow(slots)) return NULL;
        slots->slots[slots->count] = (tli_slot){0};
        slots->first_free = ++slots->count;
    }
    uint32_t index = slots->first_free - 1;
    slots->first_free = slots->slots[index].next_free;
    slots->slots[index].generation++;
    slots->live++;
    *id = tli_slots_id_at(slots, index);
    return memset(slots->items + index * slots->item_size, 0, slots->item_size);
}

bool tli_slots_remove(tli_slots *slots, uint64_t id) {
    if (!tli_slots_get(slots, id)) return false;
    tli_slot *slot = &slots->slots[tli_slots_index(id)];
    slots->live--;
    // A slot whose generation wraps is retired, or its first ids would come back.
    if (++slot->generation == 0) return true;
    slot->next_free = slots->first_free;
    slots->first_free = tli_slots_index(id) + 1;
    return true;
}

void tli_slots_free(tli_slots *slots) {
    tl_free(slots->items);
    tl_free(slots->slots);
    *slots = (tli_slots){.item_size = slots->item_size};
}
