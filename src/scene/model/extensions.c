#include "scene/model/extensions.h"

#include "scene/model/model.h"

void *tli_extensions_find(const tli_extensions *extensions, const tli_extension *type) {
    TLI_EACH(const tli_extension_slot, slot, extensions)
        if (slot->type == type) return slot->state;
    return NULL;
}

void *tli_extensions_get(tli_extensions *extensions, const tli_extension *type) {
    void *state = tli_extensions_find(extensions, type);
    if (state || !tli_array_reserve(extensions, extensions->count + 1)) return state;
    state = tl_alloc_zeroed(1, type->size);
    if (state) extensions->items[extensions->count++] = (tli_extension_slot){type, state};
    return state;
}

void tli_extensions_release(tli_extensions *extensions) {
    TLI_EACH(const tli_extension_slot, slot, extensions) {
        if (slot->type->drop) slot->type->drop(slot->state);
        tl_free(slot->state);
    }
    tli_array_free(extensions);
}

void *tli_scene_find_extension(const tl_scene *scene, const tli_extension *extension) {
    return tli_extensions_find(&scene->extensions, extension);
}

void *tli_scene_extension(tl_scene *scene, const tli_extension *extension) {
    return tli_extensions_get(&scene->extensions, extension);
}

tl_world *tli_scene_world(const tl_scene *scene) { return scene->world; }
tl_app *tli_scene_app(const tl_scene *scene) { return scene->app; }
bool tli_scene_is_set_up(const tl_scene *scene) { return scene->is_set_up; }
