// The effects' share of a sync: what each drawable has from its ancestors, and which have sheets or
// triangles.
#include "scene/effects/state.h"

static const uint32_t SOLID_NOTE = UINT32_MAX;

static tli_effects_state *state_for(tli_sync *sync, const tl_scene *scene) {
    tli_places *places = &sync->picture.places;
    if (!places->effects) places->effects = tl_alloc_zeroed(1, sizeof *places->effects);
    tli_effects_state *state = places->effects;
    if (!state) return NULL;
    state->note_mirror.name = "notes";
    state->note_mirror.limit = places->anchor_mirror.limit;
    sync->picture.pinned_view = tli_pinned_view_of(scene);
    size_t count = scene->nodes.count;
    bool has_room = tli_mirror_cover(&state->note_mirror, count * sizeof(tli_note)) &&
                    tli_array_extend(&state->notes, count) && tli_array_extend(&state->standings, count);
    return has_room ? state : NULL;
}

void tli_set_note(tli_effects_state *state, uint32_t index, tli_note note) {
    if (memcmp(&state->notes.items[index], &note, sizeof note) == 0) return;
    state->notes.items[index] = note;
    tli_mirror_touch(&state->note_mirror, index * sizeof note, sizeof note);
}

tli_inner_sheet tli_read_inner_sheet(const tli_figures *figures, const tli_figure *figure, uint32_t number) {
    tli_inner_sheet sheet;
    memcpy(&sheet, tli_contents_of(figures, figure) + 1 + (size_t)(number - 1) * TLI_INNER_SHEET_TEXELS,
           sizeof sheet);
    return sheet;
}

// ---- Before placing ----

// A clip holds its descendants' outlines. What was removed or has left has no way back to it, so then all are
// built.
static void mark_group_clips(tli_sync *sync, const tl_scene *scene) {
    const tli_effects_state *state = sync->picture.places.effects;
    if (scene->all_changes & (TLI_REMOVED | TLI_RELAYERED)) {
        TLI_EACH(const uint32_t, index, &state->hosts)
            if (sync->picture.figures.all.items[*index].reads_others &&
                tli_node_is_clip(tli_node_at(scene, *index)))
                tli_sync_mark(sync, *index);
    }
    if (!state->has_group_clips && !(scene->all_changes & TLI_RELAYERED)) return;
    TLI_EACH(const uint32_t, index, &scene->changed) {
        const tli_node *node = tli_node_at(scene, *index);
        if (node->kind && node->follows.id) node = tli_node_find(scene, node->follows);
        for (node = node && node->kind ? tli_node_linked(scene, node->parent) : NULL; node;
             node = tli_node_linked(scene, node->parent))
            if (tli_node_is_clip(node)) tli_sync_mark(sync, tli_node_index(scene, node));
    }
}

// A view's background may be the scene's.
static void follow_background(tli_sync *sync, const tl_scene *scene) {
    tli_effects_state *state = sync->picture.places.effects;
    if (tli_color_pack(state->background) == tli_color_pack(scene->background)) return;
    TLI_EACH(const uint32_t, index, &state->hosts) {
        const tli_node *node = tli_node_at(scene, *index);
        if (node->kind && node->kind->project && state->standings.items[*index].first_sheet)
            tli_sync_mark(sync, *index);
    }
    state->background = scene->background;
    sync->picture.damage.all = true;
}

bool tli_effects_prepare(tli_sync *sync, const tl_scene *scene) {
    if (!state_for(sync, scene)) return false;
    mark_group_clips(sync, scene);
    follow_background(sync, scene);
    return true;
}

// ---- Placing ----

float tli_effects_inherit(tli_places *places, const tl_scene *scene, const tli_node *node, float opacity) {
    tli_effects_state *state = places->effects;
    uint32_t index = tli_node_index(scene, node);
    tli_note note = state->notes.items[index],
             outer = node->parent ? state->notes.items[node->parent - 1] : (tli_note){0};
    const uint32_t *clip = node->effects ? tli_index_find(scene, node->effects->clip) : NULL;
    note.clip = clip ? *clip + 1 : outer.clip;
    note.outer = !clip ? outer.outer : outer.clip ? node->parent : 0;
    tli_set_note(state, index, note);

    tli_standing *standing = &state->standings.items[index];
    const tli_standing *above = node->parent ? &state->standings.items[node->parent - 1] : &(tli_standing){0};
    standing->group = above->is_isolated ? node->parent : above->group;
    standing->is_isolated = tli_node_is_isolated(node);
    standing->opacity = opacity;
    if (tli_node_is_clip(node)) return 0;
    return standing->is_isolated && opacity > 0 ? 1 : opacity;
}

// ---- After building ----

static bool is_host(const tli_figure *figure) {
    return figure->contents || figure->types & 1 << TLI_QUAD_TRIANGLES;
}

static bool note_figure(tli_picture *picture, uint32_t index) {
    tli_effects_state *state = picture->places.effects;
    const tli_figures *figures = &picture->figures;
    const tli_figure *figure = &figures->all.items[index];
    tli_note note = state->notes.items[index];
    note.outline = figure->has_solid && !figure->has_translucent_triangles ? SOLID_NOTE : 0;
    if (figure->is_clip)
        note.outline = tli_store_block(&figures->store, figure->overlaps)->address +
                       tli_contents_of(figures, figure)->u[0] - 1;
    tli_set_note(state, index, note);

    picture->damage.all |= figure->contents != 0;
    tli_standing *standing = &state->standings.items[index];
    if (standing->is_listed || !is_host(figure)) return true;
    standing->is_listed = true;
    return tli_array_push(&state->hosts, index);
}

static void prune_hosts(tli_picture *picture) {
    tli_effects_state *state = picture->places.effects;
    state->has_group_clips = false;
    for (size_t i = state->hosts.count; i-- > 0;) {
        uint32_t index = state->hosts.items[i];
        const tli_figure *figure = &picture->figures.all.items[index];
        state->has_group_clips |= figure->is_clip && figure->reads_others;
        if (is_host(figure)) continue;
        state->standings.items[index].is_listed = false;
        state->standings.items[index].first_sheet = 0;
        tli_array_swap_remove(&state->hosts, i);
    }
}

// Depth is then needed to hide its far side.
static bool has_pinned_solid(const tli_picture *picture) {
    TLI_EACH(const uint32_t, index, &picture->places.effects->hosts)
        if (picture->figures.all.items[*index].has_solid && tli_picture_is_pinned(picture, *index))
            return true;
    return false;
}

static void add_lens(tli_lenses *lenses, const tl_camera *camera, float pixels_high) {
    lenses->pixels = tli_max(lenses->pixels, pixels_high / camera->height);
    lenses->is_slanted |= camera->tilt != 0;
}

static tli_lenses find_lenses(const tli_picture *picture) {
    const tli_figures *figures = &picture->figures;
    tli_lenses lenses = {0};
    TLI_EACH(const uint32_t, index, &picture->places.effects->hosts) {
        const tli_figure *figure = &figures->all.items[*index];
        tli_sight sight = tli_picture_sight(picture, *index);
        for (uint32_t number = tli_count_inner_sheets(figures, figure); number > 0; number--) {
            tli_inner_sheet sheet = tli_read_inner_sheet(figures, figure, number);
            float pixels =
                (sheet.bounds.max.y - sheet.bounds.min.y) * sight.basis->widening * sight.view->pixels;
            if (sheet.type == TLI_SHEET_LENS) add_lens(&lenses, &sheet.camera, pixels);
        }
    }
    return lenses;
}

// Copies the light and the targets that are ready.
static bool take_in_setting(tli_picture *picture, const tl_scene *scene) {
    tli_effects_state *state = picture->places.effects;
    const tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    state->light = tli_scene_light(scene);
    uint64_t setting = tli_hash_bytes(&state->light, sizeof state->light);
    state->targets.count = 0;
    TLI_EACH(const tli_scene_target, target, &scene->targets) {
        const tl_texture_info *info = tl_asset_value(assets, tl_texture, target->texture);
        if (!info) continue;
        if (!tli_array_push(&state->targets, *target)) return false;
        setting = tli_hash_mix(setting + target->texture.asset.id) +
                  tl_asset_version(assets, target->texture.asset);
        setting = tli_hash_mix(setting + target->camera.depth) +
                  tli_hash_bytes(&target->camera, offsetof(tl_camera, depth));
        add_lens(&picture->view.lenses, &target->camera, (float)info->height);
    }
    picture->damage.all |= setting != state->setting;
    state->setting = setting;
    return true;
}

bool tli_effects_take_in(tli_sync *sync, const tl_scene *scene) {
    tli_picture *picture = &sync->picture;
    tli_effects_state *state = state_for(sync, scene);
    if (!state) return false;
    TLI_EACH(const uint32_t, index, &sync->marked)
        if (!note_figure(picture, *index)) return false;
    if (scene->changed.count || sync->marked.count) prune_hosts(picture);
    picture->pinned_view.depth = has_pinned_solid(picture);
    picture->view.lenses = find_lenses(picture);
    if (!take_in_setting(picture, scene)) return false;
    // Another camera may see a change that lies outside the frame.
    picture->damage.all |= picture->view.lenses.pixels > 0 && (scene->changed.count || sync->marked.count);
    return true;
}
