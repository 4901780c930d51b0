// Passes changed props down the tree, to the places and to painter's order.
#include "scene/sync/sync.h"

enum { CHANGES_PER_TASK = 4096, MOVES_WORTH_A_CREW = 1 << 18 };

// A drawable that follows another comes after that one, and before the next that was added.
static tli_order_key key_of(const tli_places *places, const tl_scene *scene, const tli_node *node) {
    const tli_node *leader = node->follows.id ? tli_node_find(scene, node->follows) : NULL,
                   *first = leader ? leader : node;
    return (tli_order_key){places->layers.items[tli_node_index(scene, first)],
                           first->serial * TLI_MOST_FOLLOWERS + (leader ? node->follower_number : 0)};
}

static void put_in_order(tli_picture *picture, const tl_scene *scene, uint32_t index) {
    const tli_node *node = tli_node_at(scene, index);
    if (!tli_node_has_figure(node)) return;
    bool was_pinned = tli_picture_is_pinned(picture, index);
    if (tli_order_put(&picture->order, &picture->figures, index, key_of(&picture->places, scene, node)))
        tli_picture_damage(picture, index);
    picture->damage.all |= was_pinned != tli_picture_is_pinned(picture, index);
}

// What a new place may bring with it.
static inline void follow_up(tli_sync *sync, const tl_scene *scene, uint32_t index, unsigned changes) {
    tli_outdated_add(&sync->outdated, index);
    if (changes & TLI_RELAYERED) put_in_order(&sync->picture, scene, index);
    if (sync->picture.figures.with_detail && (changes & TLI_RESTYLED || sync->may_have_magnified))
        tli_sync_check_detail(sync, index);
}

// The parent is up to date.
static void place(tli_sync *sync, const tl_scene *scene, uint32_t index, unsigned changes) {
    tli_picture *picture = &sync->picture;
    bool looks_different = changes & (TLI_MOVED | TLI_RESTYLED);
    if (looks_different) tli_picture_damage(picture, index);
    tli_places_update(&picture->places, scene, index, changes);
    if (looks_different) tli_picture_damage(picture, index);
    follow_up(sync, scene, index, changes);
}

static void place_tree(tli_sync *sync, const tl_scene *scene, const tli_node *root) {
    for (const tli_node *node = root; node; node = tli_node_walk(scene, root, node)) {
        uint32_t index = tli_node_index(scene, node);
        unsigned changes = scene->heads.items[index].changes & TLI_NEW_PLACE;
        if (node != root) changes |= sync->progress.items[node->parent - 1].placed;
        tli_sync_progress(sync, index)->placed = (uint8_t)changes;
        place(sync, scene, index, changes);
    }
}

// What lies above it is noted as settled, so that no later search goes that way again.
static const tli_node *topmost_changed(tli_sync *sync, const tl_scene *scene, const tli_node *node) {
    const tli_node *topmost = node;
    while (node->parent && !tli_sync_progress(sync, node->parent - 1)->is_settled) {
        node = tli_node_linked(scene, node->parent);
        if (tli_head_of(scene, node)->changes & TLI_NEW_PLACE) topmost = node;
    }
    for (const tli_node *above = topmost; above != node; above = tli_node_linked(scene, above->parent))
        tli_sync_progress(sync, above->parent - 1)->is_settled = true;
    return topmost;
}

typedef struct {
    tli_places *places;
    const tl_scene *scene;
} Job;

static bool place_loners(size_t task, uint32_t worker, void *user) {
    (void)worker;
    const Job *job = user;
    const tli_indices *changed = &job->scene->changed;
    for (size_t i = task * CHANGES_PER_TASK; i < (task + 1) * CHANGES_PER_TASK && i < changed->count; i++) {
        uint32_t index = changed->items[i];
        const tli_node_head *head = &job->scene->heads.items[index];
        unsigned changes = head->in_tree ? 0 : head->changes & TLI_NEW_PLACE;
        // A plain move needs nothing from the node, and so spares a cache miss.
        if (changes == TLI_MOVED) tli_places_edit_anchor(job->places, index)->origin = head->position;
        else if (changes) tli_places_update(job->places, job->scene, index, changes);
    }
    return true;
}

// Where the whole frame is to be drawn again, a drawable with no relatives needs no damage, and can go to a
// worker.
static void place_changed(tli_sync *sync, const tl_scene *scene, const tli_crew *crew) {
    bool loners_first = sync->picture.damage.all;
    if (loners_first) {
        bool only_moves = (scene->all_changes & TLI_NEW_PLACE) == TLI_MOVED;
        size_t tasks = (scene->changed.count + CHANGES_PER_TASK - 1) / CHANGES_PER_TASK;
        tli_crew_run(only_moves && tasks < MOVES_WORTH_A_CREW / CHANGES_PER_TASK ? &(tli_crew){0} : crew,
                     tasks, place_loners, &(Job){&sync->picture.places, scene});
    }
    TLI_EACH(const uint32_t, index, &scene->changed) {
        const tli_node_head *head = &scene->heads.items[*index];
        unsigned changes = head->changes & TLI_NEW_PLACE;
        if (!changes) continue;
        if (head->in_tree) {
            if (!tli_sync_progress(sync, *index)->placed)
                place_tree(sync, scene, topmost_changed(sync, scene, tli_node_at(scene, *index)));
        } else if (loners_first) follow_up(sync, scene, *index, changes);
        else place(sync, scene, *index, changes);
    }
}

void tli_sync_place(tli_sync *sync, const tl_scene *scene, const tli_crew *crew) {
    if (scene->all_changes & TLI_NEW_PLACE) place_changed(sync, scene, crew);
    if (!(scene->all_changes & (TLI_RELAYERED | TLI_REMOVED))) return;
    TLI_EACH(const tl_drawable, follower, &scene->followers) {
        const uint32_t *index = tli_index_find(scene, *follower);
        if (index) put_in_order(&sync->picture, scene, *index);
    }
}
