// Adding, editing and removing drawables.
#include <stdio.h>

#include "scene/model.h"

static const tl_kind GROUP = {.name = "group"};

tli_node_name tli_name_node(const tl_scene *scene, const tli_node *node) {
    tli_node_name name;
    snprintf(name.text, sizeof name.text, "drawable %u (%s)", tli_node_index(scene, node), node->kind->name);
    return name;
}

bool tli_fail_stale(const tl_scene *scene, tl_drawable drawable, const char *call) {
    if (!scene) return tl_fail(TL_ERROR_ARGUMENT, "%s: the scene is NULL", call);
    if (drawable.id == 0)
        return tl_fail(TL_ERROR_STALE, "%s: the drawable is zero; pass what tl_scene_add returned", call);
    return tl_fail(TL_ERROR_STALE, "%s: drawable %u was removed; ask tl_scene_has first", call,
                   tli_slots_index(drawable.id));
}

static bool may_change(const tl_scene *scene, const char *call) {
    if (!scene->projecting) return true;
    return tl_fail(TL_ERROR_STATE, "%s: a kind's project must not change the scene; use tl_emit", call);
}

// A node is listed at most once, and may be so after its removal, until the next sync.
static bool reserve_lists(tl_scene *scene) {
    size_t most = scene->nodes.live + scene->removed.count + 1;
    return tli_array_reserve(&scene->placed, most) && tli_array_reserve(&scene->marked, most) &&
           tli_array_reserve(&scene->removed, most) &&
           tli_array_reserve(&scene->motions, (size_t)scene->nodes.count + 1);
}

static bool can_add(const tl_scene *scene, const tl_kind *kind) {
    if (!scene || !kind || !kind->name)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_add: the scene, the kind or its name is NULL");
    if (scene->nodes.count == TLI_MAX_DRAWABLES && !scene->nodes.first_free)
        return tl_fail(TL_ERROR_LIMIT, "tl_scene_add: a scene holds at most %d drawables; remove some",
                       TLI_MAX_DRAWABLES);
    return may_change(scene, "tl_scene_add");
}

tl_drawable tl_scene_add_raw(tl_scene *scene, const tl_kind *kind, const void *state) {
    if (!can_add(scene, kind) || !reserve_lists(scene)) return (tl_drawable){0};
    tli_node fresh = {
        .kind = kind,
        .serial = scene->added++,
        .rotation.w = 1,
        .scale = {1, 1, 1},
        .opacity = 1,
        .presence = 1,
        .visible = true,
    };
    if (!tli_state_init(&fresh.state, kind, state)) return (tl_drawable){0};
    tli_node *node = tli_slots_add(&scene->nodes, &(uint64_t){0});
    if (!node) {
        tli_state_release(&fresh.state);
        return (tl_drawable){0};
    }
    *node = fresh;
    *tli_motion_of(scene, node) = (tli_motion){0};
    tli_node_touch(scene, node, TLI_RESTYLED);
    if (kind->project) tli_node_touch(scene, node, TLI_MARKED);
    return tli_node_handle(scene, node);
}

tl_drawable tl_scene_add_group(tl_scene *scene) { return tl_scene_add_raw(scene, &GROUP, NULL); }

static void remove_leaf(tl_scene *scene, tli_node *node) {
    uint32_t index = tli_node_index(scene, node);
    tli_node_detach(scene, node);
    tli_state_release(&node->state);
    scene->motions.items[index].changes = 0;
    scene->removed.items[scene->removed.count++] = index;
    tli_slots_remove(&scene->nodes, tli_slots_id_at(&scene->nodes, index));
}

bool tl_scene_remove(tl_scene *scene, tl_drawable drawable) {
    tli_node *root = tli_node_find(scene, drawable);
    if (!root) return tli_fail_stale(scene, drawable, __func__);
    if (!may_change(scene, __func__)) return false;
    for (tli_node *node = root; node;) {
        while (node->first_child) node = tli_node_linked(scene, node->first_child);
        tli_node *parent = node == root ? NULL : tli_node_linked(scene, node->parent);
        remove_leaf(scene, node);
        node = parent;
    }
    return true;
}

bool tl_scene_has(const tl_scene *scene, tl_drawable drawable) { return tli_node_find(scene, drawable); }

const void *tl_scene_get_raw(const tl_scene *scene, tl_drawable drawable, const tl_kind *kind) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && node->kind == kind ? node->state.value : NULL;
}

static bool can_edit(const tl_scene *scene, const tli_node *node, const tl_kind *kind, size_t offset,
                     const void *value, size_t size) {
    if (node->kind != kind)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_edit: %s is no %s; name its own kind",
                       tli_name_node(scene, node).text, kind ? kind->name : "NULL");
    if (!value || size == 0 || offset > kind->size || size > kind->size - offset)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_edit: the value is NULL, or no part of the state of %s",
                       tli_name_node(scene, node).text);
    return may_change(scene, "tl_scene_edit");
}

bool tl_scene_edit_raw(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                       const void *value, size_t size) {
    tli_node *node = tli_node_find(scene, drawable);
    if (!node) return tli_fail_stale(scene, drawable, "tl_scene_edit");
    if (!can_edit(scene, node, kind, offset, value, size)) return false;
    bool changed;
    if (!tli_state_edit(&node->state, kind, offset, (tl_bytes){value, size}, &changed)) return false;
    if (changed) tli_node_touch(scene, node, TLI_MARKED);
    return true;
}

bool tl_scene_mark(tl_scene *scene, tl_drawable drawable) {
    tli_node *node = tli_node_find(scene, drawable);
    if (!node) return tli_fail_stale(scene, drawable, __func__);
    if (!may_change(scene, __func__)) return false;
    tli_node_touch(scene, node, TLI_MARKED);
    return true;
}

const tl_kind *tli_scene_kind(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node ? node->kind : NULL;
}

void tli_scene_set_filter(tl_scene *scene, tl_drawable drawable, tli_filter *filter, void *user) {
    tli_node *node = tli_node_find(scene, drawable);
    if (!node || (!filter && !node->filter)) return;
    node->filter = filter;
    node->filter_user = user;
    tli_node_touch(scene, node, TLI_MARKED);
}

tl_world *tli_scene_world(const tl_scene *scene) { return scene->world; }

void *tli_scene_find_extension(const tl_scene *scene, const tli_extension *extension) {
    TLI_EACH(const tli_extension_slot, slot, &scene->extensions)
        if (slot->type == extension) return slot->state;
    return NULL;
}

void *tli_scene_extension(tl_scene *scene, const tli_extension *extension) {
    void *state = tli_scene_find_extension(scene, extension);
    if (state || !tli_array_reserve(&scene->extensions, scene->extensions.count + 1)) return state;
    state = tl_alloc_zeroed(1, extension->size);
    if (state) scene->extensions.items[scene->extensions.count++] = (tli_extension_slot){extension, state};
    return state;
}

void tli_model_release(tl_scene *scene) {
    TLI_EACH(const tli_extension_slot, slot, &scene->extensions) {
        if (slot->type->drop) slot->type->drop(slot->state);
        tl_free(slot->state);
    }
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        if (tli_node_if_live(scene, i)) tli_state_release(&tli_node_at(scene, i)->state);
    tli_slots_free(&scene->nodes);
    tli_array_free(&scene->extensions);
    tli_array_free(&scene->motions);
    tli_array_free(&scene->placed);
    tli_array_free(&scene->marked);
    tli_array_free(&scene->removed);
}
