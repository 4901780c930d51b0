// Listing an app's systems.
#include "app/app.h"

typedef struct listing {
    tl_system_info *systems;
    size_t count, capacity;
} listing;

static void list_system(listing *list, const tli_system *system, tl_stage stage) {
    if (list->count < list->capacity)
        list->systems[list->count] = (tl_system_info){system->declared, system->cause != NULL, stage,
                                                      system->desc.label, system->seconds};
    list->count++;
}

size_t tl_app_list_systems(const tl_app *app, tl_system_info *systems, size_t capacity) {
    if (!app) return 0;
    listing list = {systems, 0, systems ? capacity : 0};
    for (tl_stage which = TL_STARTUP; which <= TL_SHUTDOWN; which++) {
        const tli_stage *stage = &app->stages[which];
        for (size_t i = 0; i < stage->added.count; i++)
            list_system(&list, i < stage->steps.count ? stage->steps.items[i].system : stage->added.items[i],
                        which);
    }
    TLI_EACH(tli_system *const, observer, &app->observers.added) list_system(&list, *observer, TL_STARTUP);
    return list.count;
}
