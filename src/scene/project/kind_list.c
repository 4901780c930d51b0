// The linked kinds, sorted by name. They arrive before main, so this takes no memory.
#include <talus/kind.h>

#include <string.h>

#include "base/spin.h"

static tl__kind_link *first;
static tli_spin lock;

// The link that leads to the first kind whose name is not below this one.
static tl__kind_link **place_of(const char *name) {
    tl__kind_link **place = &first;
    while (*place && strcmp((*place)->kind->name, name) < 0) place = &(*place)->next;
    return place;
}

void tl__list_kind(tl__kind_link *link) {
    tli_spin_lock(&lock);
    tl__kind_link **place = place_of(link->kind->name);
    link->next = *place;
    *place = link;
    tli_spin_unlock(&lock);
}

void tl__unlist_kind(tl__kind_link *link) {
    tli_spin_lock(&lock);
    tl__kind_link **place = &first;
    while (*place && *place != link) place = &(*place)->next;
    if (*place) *place = link->next;
    tli_spin_unlock(&lock);
}

const tl_kind *tl_find_kind(const char *name) {
    tli_spin_lock(&lock);
    const tl__kind_link *link = name ? *place_of(name) : NULL;
    const tl_kind *kind = link && strcmp(link->kind->name, name) == 0 ? link->kind : NULL;
    tli_spin_unlock(&lock);
    return kind;
}

size_t tl_list_kinds(const tl_kind **kinds, size_t capacity) {
    size_t count = 0;
    tli_spin_lock(&lock);
    for (const tl__kind_link *link = first; link; link = link->next, count++)
        if (kinds && count < capacity) kinds[count] = link->kind;
    tli_spin_unlock(&lock);
    return count;
}
