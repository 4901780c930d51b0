// How the scene's calls say no.
#include <stdio.h>

#include "scene/model/model.h"

tli_node_name tli_name_node(const tli_node *node) {
    tli_node_name name;
    snprintf(name.text, sizeof name.text, "drawable %u (%s)", node->slot, node->kind->name);
    return name;
}

bool tli_fail_stale(const tl_scene *scene, tl_drawable drawable, const char *call) {
    if (!scene) return tl_fail(TL_ERROR_ARGUMENT, "%s: the scene is NULL", call);
    if (drawable.id == 0)
        return tl_fail(TL_ERROR_STALE, "%s: the drawable is zero; pass what tl_scene_add returned", call);
    return tl_fail(TL_ERROR_STALE, "%s: drawable %u was removed; ask tl_scene_has first", call,
                   tli_slots_index(drawable.id));
}

void tli_scene_lock(tl_scene *scene) {
    if (scene->locks++ == 0) tl_app_begin_callback(scene->app);
}

void tli_scene_unlock(tl_scene *scene) {
    if (--scene->locks == 0) tl_app_end_callback(scene->app);
}

bool tli_scene_may_change(const tl_scene *scene, const char *call) {
    if (!scene) return tl_fail(TL_ERROR_ARGUMENT, "%s: the scene is NULL", call);
    if (!scene->locks) return true;
    return tl_fail(TL_ERROR_STATE,
                   "%s: a kind's project must not change the scene, nor may its keep; use tl_emit", call);
}

bool tli_fail_change(const tl_scene *scene, tl_drawable drawable, const char *call) {
    if (!tl_scene_has(scene, drawable)) return tli_fail_stale(scene, drawable, call);
    return tli_scene_may_change(scene, call);
}
