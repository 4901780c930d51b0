// The linked plugins, sorted by name. They arrive before main, so this takes no memory.
#include "app/app.h"

#include "base/spin.h"

#include <talus/plugins.h>

static tl__plugin_link *first;
static tli_spin lock;

// The link that leads to the first plugin whose name is not below this one.
static tl__plugin_link **place_of(const char *name) {
    tl__plugin_link **place = &first;
    while (*place && strcmp((*place)->name, name) < 0) place = &(*place)->next;
    return place;
}

void tl__list_plugin(tl__plugin_link *link) {
    tli_spin_lock(&lock);
    tl__plugin_link **place = place_of(link->name);
    link->next = *place;
    *place = link;
    tli_spin_unlock(&lock);
}

void tl__unlist_plugin(tl__plugin_link *link) {
    tli_spin_lock(&lock);
    tl__plugin_link **place = &first;
    while (*place && *place != link) place = &(*place)->next;
    if (*place) *place = link->next;
    tli_spin_unlock(&lock);
}

size_t tl_list_plugins(const char **names, size_t capacity) {
    size_t count = 0;
    tli_spin_lock(&lock);
    for (const tl__plugin_link *link = first; link; link = link->next, count++)
        if (names && count < capacity) names[count] = link->name;
    tli_spin_unlock(&lock);
    return count;
}

bool tl_app_add_plugin(tl_app *app, const char *name, const void *options) {
    if (!tli_app_check(app)) return false;
    tli_spin_lock(&lock);
    const tl__plugin_link *link = name ? *place_of(name) : NULL;
    tli_spin_unlock(&lock);
    if (!link || strcmp(link->name, name) != 0)
        return tli_app_settle(app, tl_fail(TL_ERROR_NOT_FOUND,
                                           "no plugin \"%s\" is linked; tl_list_plugins has those that are",
                                           name ? name : ""));
    uint64_t failures = tli_failure_count();
    link->add(app, options);
    return tli_failure_count() == failures;
}
