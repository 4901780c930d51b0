// Adding, editing and removing drawables.
#include "scene/model/model.h"

#include "base/hook.h"

static const tl_kind GROUP = {.name = "group"};

static bool can_add(const tl_scene *scene, const tl_kind *kind) {
    if (!scene || !kind || !kind->name)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_add: the scene, the kind or its name is NULL");
    if (scene->handles.live == TLI_MAX_DRAWABLES)
        return tl_fail(TL_ERROR_LIMIT, "tl_scene_add: a scene holds at most %d drawables; remove some",
                       TLI_MAX_DRAWABLES);
    return tli_scene_may_change(scene, "tl_scene_add");
}

// For a state that is new, or has changed.
static void introduce(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, const void *state) {
    if (kind->load_files) TLI_HOOK(kind, load_files)(scene, state);
    if (kind->attach) TLI_HOOK(kind, attach)(scene, drawable, state);
}

tl_drawable tl_scene_add_raw(tl_scene *scene, const tl_kind *kind, const void *state) {
    if (!can_add(scene, kind)) return (tl_drawable){0};
    tli_state copy;
    if (kind->keep) tli_scene_lock(scene);
    bool is_copied = tli_state_init(&copy, kind, state);
    if (kind->keep) tli_scene_unlock(scene);
    tli_node *node = is_copied ? tli_node_new(scene, kind) : NULL;
    if (node) node->state = copy;
    else tli_state_release(&copy);
    tl_drawable drawable = tli_node_handle(scene, node);
    if (node) introduce(scene, drawable, kind, copy.value);
    return drawable;
}

tl_drawable tl_scene_add_group(tl_scene *scene) { return tl_scene_add_raw(scene, &GROUP, NULL); }

tl_drawable tl_group_of(tl_scene *scene, tl_slice children) {
    const tl_drawable *given = children.data;
    bool is_valid = !children.count || (given && children.stride == sizeof *given) ||
                    tl_fail(TL_ERROR_ARGUMENT, "tl_group: give a slice of tl_drawable");
    for (size_t i = 0; is_valid && i < children.count; i++) {
        const tli_node *child = tli_node_to_change(scene, given[i], "tl_group");
        is_valid =
            child && (!child->is_part ||
                      tl_fail(TL_ERROR_CONFLICT, "tl_group: %s stays with its owner; give a copy of it",
                              tli_name_node(child).text));
    }
    tl_drawable group = is_valid ? tl_scene_add_group(scene) : (tl_drawable){0};
    for (size_t i = 0; group.id && i < children.count; i++) tl_set_parent(scene, given[i], group);
    return group;
}

// Goes down to a leaf, frees it and steps back up, so that any depth takes no stack.
bool tl_scene_remove(tl_scene *scene, tl_drawable drawable) {
    tli_node *root = tli_node_to_change(scene, drawable, __func__);
    if (!root) return false;
    if (root->is_part) tli_node_touch(scene, tli_node_owner(scene, root), TLI_MARKED);
    for (tli_node *node = root; node;) {
        while (node->first_child) node = tli_node_linked(scene, node->first_child);
        tli_node *parent = node == root ? NULL : tli_node_linked(scene, node->parent);
        tli_node_detach(scene, node);
        tli_node_free(scene, node);
        node = parent;
    }
    return true;
}

void tli_scene_clear(tl_scene *scene) {
    TLI_EACH(const tli_node, node, &scene->nodes)
        if (node->kind && !node->parent) tl_scene_remove(scene, tli_node_handle(scene, node));
    TLI_EACH(const tli_extension_slot, slot, &scene->extensions)
        if (slot->type->clear) slot->type->clear(slot->state);
    tl_set_camera(scene, NULL);
    scene->light = (tli_light){0};
    scene->targets.count = 0;
}

bool tl_scene_has(const tl_scene *scene, tl_drawable drawable) { return tli_index_find(scene, drawable); }

tl_drawable tl_scene_next(const tl_scene *scene, tl_drawable drawable) {
    for (uint64_t slot = drawable.id ? (uint64_t)tli_slots_index(drawable.id) + 1 : 0;
         scene && slot < scene->handles.count; slot++) {
        tl_drawable next = {tli_slots_id_at(&scene->handles, (uint32_t)slot)};
        const tli_node *node = tli_node_find(scene, next);
        if (node && !node->is_part && node->layer < TLI_OVERLAY_LAYER) return next;
    }
    return (tl_drawable){0};
}

const tl_kind *tl_get_kind(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && !node->is_part && node->kind != &GROUP ? node->kind : NULL;
}

const void *tl_scene_get_raw(const tl_scene *scene, tl_drawable drawable, const tl_kind *kind) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node && node->kind == kind ? node->state.value : NULL;
}

static bool can_edit(const tli_node *node, const tl_kind *kind, size_t offset, const void *value,
                     size_t size) {
    if (node->kind != kind)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_edit: %s is no %s; name its own kind",
                       tli_name_node(node).text, kind ? kind->name : "NULL");
    if (!value || size == 0 || offset > kind->size || size > kind->size - offset)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_scene_edit: the value is NULL, or no part of the state of %s",
                       tli_name_node(node).text);
    return true;
}

bool tl_scene_edit_raw(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                       const void *value, size_t size) {
    tli_node *node = tli_node_to_change(scene, drawable, "tl_scene_edit");
    if (!node || !can_edit(node, kind, offset, value, size)) return false;
    bool differs;
    tli_announce_write(scene, (tli_write_site){drawable, TLI_WROTE_STATE, offset, size});
    if (kind->keep) tli_scene_lock(scene);
    bool is_edited = tli_state_edit(&node->state, kind, offset, (tl_bytes){value, size}, &differs);
    if (kind->keep) tli_scene_unlock(scene);
    if (!is_edited || !differs) return is_edited;
    tli_note_write(scene, tli_node_index(scene, node), tli_change_of_edit(node), TLI_WROTE_STATE);
    scene->edits++;
    introduce(scene, drawable, kind, node->state.value);
    return true;
}

bool tl_scene_mark(tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    node = tli_node_owner(scene, node);
    if (node->kind->project) tli_node_touch(scene, node, TLI_MARKED);
    scene->edits++;
    return true;
}

const tl_kind *tli_scene_kind(const tl_scene *scene, tl_drawable drawable) {
    const tli_node *node = tli_node_find(scene, drawable);
    return node ? node->kind : NULL;
}
