// The memory of the nodes, and of the list of their changes.
#include "scene/model/model.h"

// Puts one more node on the free list.
static bool grow(tl_scene *scene) {
    size_t total = scene->nodes.count + 1;
    if (!tli_array_reserve(&scene->nodes, total) || !tli_array_reserve(&scene->heads, total) ||
        !tli_array_reserve(&scene->changed, total))
        return false;
    scene->nodes.items[scene->nodes.count++] = (tli_node){0};
    scene->heads.items[scene->heads.count++] = (tli_node_head){0};
    scene->first_free = (uint32_t)total;
    return true;
}

static void touch_as_new(tl_scene *scene, const tli_node *node) {
    tli_node_touch(scene, node, tli_node_has_figure(node) ? TLI_NEW_PLACE | TLI_MARKED : TLI_NEW_PLACE);
}

tli_node *tli_node_new(tl_scene *scene, const tl_kind *kind) {
    uint64_t id;
    uint32_t *index = scene->first_free || grow(scene) ? tli_slots_add(&scene->handles, &id) : NULL;
    if (!index) return NULL;
    *index = scene->first_free - 1;
    tli_node *node = tli_node_at(scene, *index);
    scene->first_free = node->next;
    *node = (tli_node){
        .kind = kind,
        .serial = ++scene->last_serial,
        .slot = tli_slots_index(id),
        .rotation.w = 1,
        .scale = {1, 1, 1},
        .opacity = 1,
        .presence = 1,
        .visible = true,
    };
    tli_node_head *head = tli_head_of(scene, node);
    *head = (tli_node_head){.changes = head->changes};
    touch_as_new(scene, node);
    return node;
}

void tli_node_free(tl_scene *scene, tli_node *node) {
    if (node->effects) tli_effects->free_node(scene, node);
    tli_slots_remove(&scene->handles, tli_node_handle(scene, node).id);
    tli_state_release(&node->state);
    tli_node_touch(scene, node, TLI_REMOVED);
    tli_head_of(scene, node)->changes = TLI_REMOVED;
    node->kind = NULL;
    node->is_part = false;
    node->next = scene->first_free;
    scene->first_free = tli_node_index(scene, node) + 1;
}

static void forget_removed_followers(tl_scene *scene) {
    for (size_t i = scene->followers.count; i-- > 0;)
        if (!tl_scene_has(scene, scene->followers.items[i])) tli_array_swap_remove(&scene->followers, i);
}

void tli_model_forget_changes(tl_scene *scene) {
    if (scene->all_changes & TLI_REMOVED) forget_removed_followers(scene);
    for (size_t i = 0; i < scene->changed.count; i++) scene->heads.items[scene->changed.items[i]].changes = 0;
    scene->changed.count = 0;
    scene->all_changes = 0;
}

void tli_scene_forget_writes(tl_scene *scene) {
    TLI_EACH(const uint32_t, index, &scene->changed) scene->heads.items[*index].writes = 0;
}

void tli_scene_visit_writes(const tl_scene *scene,
                            void (*visit)(tl_drawable drawable, unsigned writes, void *user), void *user) {
    TLI_EACH(const uint32_t, index, &scene->changed) {
        const tli_node *node = tli_node_at(scene, *index);
        unsigned writes = scene->heads.items[*index].writes;
        if (writes && node->kind) visit(tli_node_handle(scene, node), writes, user);
    }
}

uint64_t tli_scene_removals(const tl_scene *scene) { return scene->last_serial - scene->handles.live; }

static uint32_t *index_in_handle(const tl_scene *scene, const tli_node *node) {
    return tli_slots_get(&scene->handles, tli_node_handle(scene, node).id);
}

static void relink(const tl_scene *scene, tli_node *node) {
    uint32_t *links[] = {&node->parent, &node->first_child, &node->last_child, &node->previous, &node->next};
    for (size_t i = 0; i < TLI_COUNT(links); i++)
        if (*links[i]) *links[i] = *index_in_handle(scene, tli_node_linked(scene, *links[i])) + 1;
}

// The handles get the new indices first, and the links learn them from there.
static void move_together(tl_scene *scene) {
    uint32_t count = 0;
    TLI_EACH(const tli_node, node, &scene->nodes)
        if (node->kind) *index_in_handle(scene, node) = count++;
    TLI_EACH(tli_node, node, &scene->nodes)
        if (node->kind) relink(scene, node);
    TLI_EACH(const tli_node, node, &scene->nodes) {
        if (!node->kind) continue;
        uint32_t index = *index_in_handle(scene, node);
        scene->heads.items[index] = *tli_head_of(scene, node);
        scene->nodes.items[index] = *node;
    }
    scene->nodes.count = scene->heads.count = count;
    scene->first_free = 0;
}

void tli_model_start_afresh(tl_scene *scene) {
    tli_model_forget_changes(scene);
    move_together(scene);
    TLI_EACH(const tli_node, node, &scene->nodes) touch_as_new(scene, node);
    tli_array_trim(&scene->nodes);
    tli_array_trim(&scene->heads);
    tli_array_trim(&scene->changed);
    tli_array_trim(&scene->followers);
}

void tli_model_release(tl_scene *scene) {
    tli_extensions_release(&scene->extensions);
    tli_projector_release(&scene->projector);
    TLI_EACH(tli_node, node, &scene->nodes) {
        if (node->effects) tli_effects->free_node(scene, node);
        tli_state_release(&node->state);
    }
    tli_array_free(&scene->targets);
    tli_slots_free(&scene->handles);
    tli_array_free(&scene->nodes);
    tli_array_free(&scene->heads);
    tli_array_free(&scene->changed);
    tli_array_free(&scene->followers);
}
