#include "scene/sync/sync.h"

#include "base/invariant.h"

// A spike must be over for this long before its memory is given back.
enum { WASTEFUL_SYNCS = 16 };

bool tli_sync_init(tli_sync *sync, size_t limit) {
    *sync = (tli_sync){
        .picture.places = {.anchor_mirror = {.name = "positions", .limit = limit},
                           .basis_mirror = {.name = "transforms", .limit = limit}},
        .picture.order.mirror = {.name = "draw list", .limit = limit},
        .picture.damage.all = true,
    };
    return tli_figures_init(&sync->picture.figures, limit);
}

void tli_sync_release(tli_sync *sync, tl_gpu *gpu, tl_assets *assets) {
    if (sync->picture.places.effects) tli_effects->release(&sync->picture, gpu, assets);
    tli_places_release(&sync->picture.places, gpu);
    tli_figures_release(&sync->picture.figures, gpu);
    tli_order_release(&sync->picture.order, gpu);
    tli_rebuilder_release(&sync->rebuilder);
    tli_array_free(&sync->progress);
    tli_array_free(&sync->marked);
    tli_array_free(&sync->outdated.list);
    tli_array_free(&sync->outdated.is_listed);
}

static bool make_room(tli_sync *sync, size_t drawables) {
    tli_picture *picture = &sync->picture;
    if (drawables > tli_places_limit(&picture->places))
        return tl_fail(TL_ERROR_LIMIT, "the scene has %zu drawables, and this GPU can place %zu; remove some",
                       drawables, tli_places_limit(&picture->places));
    return tli_places_reserve(&picture->places, drawables) &&
           tli_figures_reserve(&picture->figures, drawables) &&
           tli_order_reserve(&picture->order, drawables) && tli_array_reserve(&sync->marked, drawables) &&
           tli_array_extend(&sync->progress, drawables) &&
           (!sync->outdated.is_kept || tli_outdated_reserve(&sync->outdated, drawables));
}

// Returns whether figures may need other detail.
static bool update_view(tli_sync *sync, tli_view view) {
    tli_picture *picture = &sync->picture;
    const tli_view *old = &picture->view;
    bool has_turned_or_zoomed =
        view.pixels != old->pixels || !tli_equal(view.back, old->back) || !tli_equal(view.right, old->right);
    bool has_shifted = !tli_equal(view.target, old->target) || view.nearness != old->nearness ||
                       view.size.x != old->size.x || view.size.y != old->size.y;
    picture->damage.all |= has_turned_or_zoomed || has_shifted || view.depth != old->depth;
    view.lenses = old->lenses;
    picture->view = view;
    return has_turned_or_zoomed || (has_shifted && sync->may_have_magnified);
}

// A drawable that has taken the index of a removed one writes over its entities.
static void forget_removed(tli_picture *picture, const tl_scene *scene) {
    TLI_EACH(const uint32_t, index, &scene->changed) {
        unsigned changes = scene->heads.items[*index].changes;
        if (!(changes & TLI_REMOVED)) continue;
        tli_picture_damage(picture, *index);
        tli_order_remove(&picture->order, &picture->figures, *index);
        if (!(changes & TLI_MARKED)) tli_figures_strip(&picture->figures, *index, 0, 0);
    }
}

// ---- Marking ----

// Returns the figure's detail, or NULL.
static const tli_detail *note_magnified(tli_sync *sync, uint32_t index, tli_sight *sight) {
    const tli_picture *picture = &sync->picture;
    if (!picture->figures.all.items[index].has_detail) return NULL;
    const tli_detail *detail = &picture->figures.details.items[index];
    *sight = tli_picture_sight(picture, index);
    sync->may_have_magnified = sync->may_have_magnified || tli_detail_is_magnified(detail, *sight);
    return detail;
}

void tli_sync_check_detail(tli_sync *sync, uint32_t index) {
    tli_sight sight;
    const tli_detail *detail = note_magnified(sync, index, &sight);
    if (detail && !tli_detail_holds(detail, sight)) tli_sync_mark(sync, index);
}

static void check_all_detail(tli_sync *sync) {
    const tli_figures *figures = &sync->picture.figures;
    sync->may_have_magnified = false;
    for (uint32_t index = 0; figures->with_detail && index < figures->all.count; index++)
        tli_sync_check_detail(sync, index);
}

// For after a first round of building, in which any of them may have been marked.
static void check_detail_again(tli_sync *sync) {
    TLI_EACH(tli_node_sync, progress, &sync->progress) progress->is_marked = false;
    TLI_EACH(const uint32_t, index, &sync->marked) tli_sync_progress(sync, *index)->is_marked = true;
    check_all_detail(sync);
}

static void mark_watchers(tli_sync *sync) {
    const tli_figures *figures = &sync->picture.figures;
    for (uint32_t index = 0; index < figures->all.count; index++)
        if (!tli_watches_have(&sync->rebuilder.watches, figures->all.items[index].watch_key))
            tli_sync_mark(sync, index);
}

static void mark_owners(tli_sync *sync, const tl_scene *scene) {
    TLI_EACH(const uint32_t, index, &scene->changed) {
        if (!scene->heads.items[*index].in_tree) continue;
        const tli_node *node = tli_node_at(scene, *index), *owner = tli_node_owner(scene, node);
        if (node->is_part && owner->kind->project) tli_sync_mark(sync, tli_node_index(scene, owner));
    }
}

static void mark_reader(uint32_t index, void *sync) { tli_sync_mark(sync, index); }

// A figure that is made from other drawables follows one of them, and any change may be one to those.
static void mark_changed(tli_sync *sync, const tl_scene *scene) {
    if (scene->all_changes & TLI_MARKED)
        TLI_EACH(const uint32_t, index, &scene->changed)
            if (scene->heads.items[*index].changes & TLI_MARKED) tli_sync_mark(sync, *index);
    if (!scene->all_changes) return;
    if (scene->project_with_parts) mark_owners(sync, scene);
    TLI_EACH(const tl_drawable, follower, &scene->followers) {
        const uint32_t *index = tli_index_find(scene, *follower);
        if (index && sync->picture.figures.all.items[*index].reads_others) tli_sync_mark(sync, *index);
    }
}

// ---- The sync ----

static void damage_marked(tli_sync *sync) {
    tli_picture *picture = &sync->picture;
    for (size_t i = 0; i < sync->marked.count && !picture->damage.all; i++)
        tli_picture_damage(picture, sync->marked.items[i]);
}

static bool uses_effects(const tli_sync *sync, const tl_scene *scene) {
    return scene->has_effects || sync->picture.places.effects ||
           (tli_effects &&
            tli_figures_types(&sync->picture.figures) & (TLI_EFFECT_TYPES | 1 << TLI_QUAD_TRIANGLES));
}

static bool rebuild_marked(tli_sync *sync, tl_scene *scene, const tl_assets *assets, const tli_crew *crew) {
    tli_picture *picture = &sync->picture;
    damage_marked(sync);
    if (sync->marked.count && !tli_rebuild(&sync->rebuilder, picture, scene, assets, crew, &sync->marked))
        return false;
    tli_store_sweep(&picture->figures.store);
    for (size_t i = 0; sync->outdated.is_kept && i < sync->marked.count; i++)
        tli_outdated_add(&sync->outdated, sync->marked.items[i]);
    damage_marked(sync);
    for (size_t i = 0; picture->figures.with_detail && !sync->may_have_magnified && i < sync->marked.count;
         i++)
        note_magnified(sync, sync->marked.items[i], &(tli_sight){0});
    return !uses_effects(sync, scene) || tli_effects->take_in(sync, scene);
}

static bool take_in_changes(tli_sync *sync, tl_scene *scene, const tl_assets *assets, const tli_crew *crew) {
    tli_picture *picture = &sync->picture;
    bool needs_check = update_view(sync, tli_view_of(scene));
    const tli_lenses before = picture->view.lenses, *lenses = &picture->view.lenses;
    if (uses_effects(sync, scene) && !tli_effects->prepare(sync, scene)) return false;
    picture->damage.all |= scene->changed.count > TLI_MOST_DAMAGE_ADDITIONS;
    if (scene->all_changes & TLI_REMOVED) forget_removed(picture, scene);
    mark_changed(sync, scene);
    if (scene->list_outdated_readers) scene->list_outdated_readers(scene, mark_reader, sync);
    tli_sync_place(sync, scene, crew);
    if (needs_check) check_all_detail(sync);
    if (tli_watches_poll(&sync->rebuilder.watches, assets)) mark_watchers(sync);

    tli_sync_forget_waiting(sync, scene);
    if (!rebuild_marked(sync, scene, assets, crew)) return false;
    tli_sync_mark_waiting(sync);
    if (lenses->pixels != before.pixels || lenses->is_slanted != before.is_slanted) check_detail_again(sync);
    return rebuild_marked(sync, scene, assets, crew) &&
           tli_order_settle(&picture->order, &picture->figures, crew);
}

tli_sync_result tli_sync_run(tli_sync *sync, tl_scene *scene, const tl_assets *assets, const tli_crew *crew) {
    tli_picture *picture = &sync->picture;
    bool has_history = sync->number > 0;
    sync->wasteful_syncs = tli_sync_is_wasteful(sync, scene) ? sync->wasteful_syncs + 1 : 0;
    if (!picture->figures.world) return TLI_NEEDS_FRESH_START;
    if (has_history &&
        (!picture->is_whole || sync->wasteful_syncs > WASTEFUL_SYNCS || sync->number == UINT32_MAX))
        return TLI_NEEDS_FRESH_START;
    if (scene->nodes.count > tli_places_limit(&picture->places) && scene->first_free)
        return TLI_NEEDS_FRESH_START;

    sync->number++;
    sync->marked.count = 0;
    sync->rebuilder.has_refused = false;
    tli_rebuilder_age(&sync->rebuilder);
    picture->is_whole = make_room(sync, scene->nodes.count) && take_in_changes(sync, scene, assets, crew);
    if (!picture->is_whole) return TLI_SYNCED_IN_PART;
    if (TLI_VALIDATING && scene->changed.count) tli_figures_validate(&picture->figures);
    if (has_history && tli_sync_is_fragmented(sync)) return TLI_NEEDS_FRESH_START;
    return tli_sync_report_waiting(sync, scene) || sync->rebuilder.has_refused ? TLI_SYNCED_IN_PART
                                                                               : TLI_SYNCED;
}
