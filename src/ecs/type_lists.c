// This runs before main, so it takes no memory.
#include "ecs/type_lists.h"

#include "base/spin.h"

static tl__type_list *first_list;
static tli_spin lock;

// The files of a program come one after another with the same section, and the first is kept.
void tl__add_type_list(tl__type_list *list) {
    tli_spin_lock(&lock);
    if (!first_list || first_list->start != list->start) {
        list->next = first_list;
        first_list = list;
    }
    tli_spin_unlock(&lock);
}

void tl__remove_type_list(tl__type_list *list) {
    tli_spin_lock(&lock);
    tl__type_list **link = &first_list;
    while (*link && *link != list) link = &(*link)->next;
    if (*link) *link = list->next;
    tli_spin_unlock(&lock);
}

static const tl__type_list *list_after(const tl__type_list *list) {
    tli_spin_lock(&lock);
    const tl__type_list *next = list ? list->next : first_list;
    tli_spin_unlock(&lock);
    return next;
}

bool tli_visit_listed_types(bool (*visit)(tl_type *type, void *user), void *user) {
    for (const tl__type_list *list = list_after(NULL); list; list = list_after(list)) {
        for (tl_type *const *type = list->start; type < list->end; type++)
            if (*type && !visit(*type, user)) return false;
    }
    return true;
}
