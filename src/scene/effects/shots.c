// Plans the steps of a frame that has effects.
//
// A batch is some sheets that one pass draws. Before it, the sheets that its quads show are drawn to the next
// layer. If they do not fit there at once, they go page by page, and the batch is drawn in stretches between
// the pages.
#include "scene/effects/state.h"

#include <stdlib.h>

enum { MOST_VIEWS = 32 };

typedef struct {
    tli_plan_context studio;
    tli_renderer *renderer;
    tli_picture *picture;
    tli_canvas *canvas;
    tli_range unpinned; // items
    tl_texture left_out;
    bool has_translucent_meshes;
    uint32_t batches, views;
} Planner;

// Where some steps go. The first of them clears it.
typedef struct {
    tl_texture texture;
    tli_step_start start;
    size_t level; // the layer for the sheets that they show
} Target;

typedef struct {
    Planner *planner;
    tli_camera_shot shot;
    tli_reach *reaches; // for each sheet
    bool has_fading_unit;
} Take;

// A sheet that is to get a picture.
typedef struct {
    uint32_t sheet, item;
} Shown;

typedef TLI_ARRAY(Shown) Showns;

static bool plan_shot(Planner *planner, tli_camera_shot shot, tl_vec2 offset, Target *target);

static tli_placed_sheet *placed(const Take *take, uint32_t sheet) {
    return &take->planner->studio.state->placed.items[take->shot.view.first_sheet + sheet];
}

// ---- Which sheets get a picture ----

static bool is_seen(const Take *take, uint32_t number) {
    const tli_sheet *sheet = &take->planner->studio.state->sheets.items[number];
    if (sheet->inner.type != TLI_SHEET_GROUP && !take->shot.shows_views) return false;
    return sheet->inner.type == TLI_SHEET_RIM ||
           (sheet->inner.opacity > 0 && !tli_box_is_empty(take->reaches[number].box));
}

// With depth a group's members must hide and be hidden by the rest, so they fade as a unit instead.
static bool gets_picture(const Take *take, const tli_sheet *sheet, size_t level) {
    tli_range items = take->shot.items;
    if (sheet->is_stand_in || level == TLI_LAYERS || sheet->inner.item < items.first ||
        sheet->inner.item >= items.end)
        return false;
    return sheet->inner.type == TLI_SHEET_LENS ||
           (sheet->inner.type == TLI_SHEET_GROUP && !take->shot.has_depth);
}

// Its members are drawn with the sheet around it.
static void flatten(Take *take, uint32_t number) {
    const tli_sheet *sheet = &take->planner->studio.state->sheets.items[number];
    tli_placed_sheet *own = placed(take, number);
    *own = *placed(take, sheet->inner.outer);
    own->fade *= sheet->inner.opacity;
    own->opacity = 0;
    if (!take->shot.has_depth || own->unit || sheet->inner.opacity == 1) return;
    own->unit = number;
    take->has_fading_unit = true;
}

// Goes through the sheets within one, down to those that get a picture.
static bool find_shown(Take *take, uint32_t root, size_t level, Showns *shown) {
    const tli_sheet *sheets = take->planner->studio.state->sheets.items;
    for (uint32_t at = sheets[root].first_child; at;) {
        bool descends = false;
        if (is_seen(take, at) && gets_picture(take, &sheets[at], level)) {
            if (!tli_array_push(shown, (Shown){at, sheets[at].inner.item})) return false;
        } else if (is_seen(take, at)) {
            flatten(take, at);
            descends = sheets[at].first_child != 0;
        }
        while (!descends && !sheets[at].next_sibling && sheets[at].inner.outer != root)
            at = sheets[at].inner.outer;
        at = descends ? sheets[at].first_child : sheets[at].next_sibling;
    }
    return true;
}

static int by_item(const void *a, const void *b) {
    uint32_t first = ((const Shown *)a)->item, second = ((const Shown *)b)->item;
    return (first > second) - (first < second);
}

// ---- Pages ----

// Lays sheets in rows, as far as they fit, and returns how many do. Each alone would.
static size_t pack_page(const Take *take, const Shown *shown, size_t count, uint32_t batch) {
    const tli_canvas *canvas = take->planner->canvas;
    tl_vec2 at = {0, 0};
    float row_height = 0;
    for (size_t i = 0; i < count; i++) {
        tli_box box = take->reaches[shown[i].sheet].box;
        tl_vec2 size = {box.high.x - box.low.x, box.high.y - box.low.y};
        if (at.x + size.x > (float)canvas->width) {
            at = (tl_vec2){0, at.y + row_height};
            row_height = 0;
        }
        if (at.y + size.y > (float)canvas->height) return i;
        float opacity = take->planner->studio.state->sheets.items[shown[i].sheet].inner.opacity;
        *placed(take, shown[i].sheet) =
            (tli_placed_sheet){box, {at.x - box.low.x, at.y - box.low.y}, batch, 1, opacity, 0};
        at.x += size.x;
        row_height = tli_max(row_height, size.y);
    }
    return count;
}

static bool plan_view(const Take *take, uint32_t number, Target *target) {
    Planner *planner = take->planner;
    if (planner->views == MOST_VIEWS) return true;
    planner->views++;
    tli_camera_shot shot =
        tli_shot_through(planner->picture, &take->shot, &planner->studio.state->sheets.items[number]);
    shot.items = planner->unpinned;
    shot.box = placed(take, number)->box;
    return plan_shot(planner, shot, placed(take, number)->offset, target);
}

static bool plan_batch(Take *take, const Shown *members, size_t count, uint32_t batch, Target *target);

static bool plan_page(Take *take, const Shown *shown, size_t count, uint32_t batch, size_t level) {
    Planner *planner = take->planner;
    Target layer = {tli_canvas_layer(&planner->studio, planner->canvas, level), TLI_START_TRANSPARENT,
                    level + 1};
    if (!layer.texture.asset.id || !plan_batch(take, shown, count, batch, &layer)) return false;
    for (size_t i = 0; i < count; i++)
        if (planner->studio.state->sheets.items[shown[i].sheet].inner.type == TLI_SHEET_LENS &&
            !plan_view(take, shown[i].sheet, &layer))
            return false;
    return true;
}

// ---- Steps ----

static bool add_step(const Take *take, uint32_t batch, tli_range items, bool shows_sheets, Target *target) {
    Planner *planner = take->planner;
    const tli_placed_sheet *whole = placed(take, 0);
    tli_step step = {
        .view = take->shot.view,
        .first = items.first,
        .end = items.end,
        .target = target->texture,
        .start = target->start,
        .has_depth = take->shot.has_depth && items.first < items.end,
        .left_out = planner->left_out,
        .region = {(uint32_t)(whole->box.low.x + whole->offset.x),
                   (uint32_t)(whole->box.low.y + whole->offset.y),
                   (uint32_t)(whole->box.high.x - whole->box.low.x),
                   (uint32_t)(whole->box.high.y - whole->box.low.y)},
    };
    step.view.batch = batch;
    if (shows_sheets) step.layer = planner->canvas->layers[target->level];
    step.is_sorted = step.has_depth && (planner->has_translucent_meshes || take->has_fading_unit);
    if (step.has_depth) step.surface_depths = tli_canvas_depths(&planner->studio, planner->canvas);
    target->start = TLI_START_LOAD;
    return (!step.has_depth || step.surface_depths.asset.id) &&
           tli_array_push(&planner->renderer->steps, step);
}

static bool plan_stretches(Take *take, const Showns *shown, uint32_t batch, tli_range items, Target *target) {
    size_t done = 0;
    do {
        uint32_t page = ++take->planner->batches;
        size_t count = shown->count ? pack_page(take, shown->items + done, shown->count - done, page) : 0;
        if (count && !plan_page(take, shown->items + done, count, page, target->level)) return false;
        // Depth does not last from one step to the next, so views that cover over a frame together are left
        // out.
        done = take->shot.has_depth ? shown->count : done + count;
        uint32_t end = done < shown->count ? shown->items[done].item : items.end;
        if (!add_step(take, batch, (tli_range){items.first, end}, count > 0, target)) return false;
        items.first = end;
    } while (done < shown->count);
    return true;
}

// The members have been placed.
static bool plan_batch(Take *take, const Shown *members, size_t count, uint32_t batch, Target *target) {
    Showns shown = {0};
    tli_range items = {UINT32_MAX, 0};
    bool is_planned = true;
    for (size_t i = 0; i < count && is_planned; i++) {
        if (take->planner->studio.state->sheets.items[members[i].sheet].inner.type == TLI_SHEET_LENS)
            continue;
        tli_range own = take->reaches[members[i].sheet].items;
        items = (tli_range){own.first < items.first ? own.first : items.first,
                            own.end > items.end ? own.end : items.end};
        is_planned = find_shown(take, members[i].sheet, target->level, &shown);
    }
    if (items.first > items.end) items.first = items.end;
    if (shown.count) qsort(shown.items, shown.count, sizeof(Shown), by_item);
    is_planned = is_planned && plan_stretches(take, &shown, batch, items, target);
    tli_array_free(&shown);
    return is_planned;
}

// ---- Shots ----

// The light that moves with the camera comes from behind the viewer's left shoulder.
static void light_up(tli_camera_shot *shot, tli_light light) {
    tli_shader_view *view = &shot->view;
    tl_vec3 back = {view->eye.x, view->eye.y, view->eye.z};
    tl_vec3 shoulder = tli_unit(
        tli_add(tli_add(tli_times(shot->right, -0.45f), tli_times(shot->up, 0.6f)), tli_times(back, 0.66f)));
    view->light = tli_unit(tli_mix_points(shoulder, tli_unit(light.direction), light.fixedness));
    view->light_color = tli_color_pack(light.color);
    view->ambient = tli_color_pack(light.ambient);
}

static bool plan_shot(Planner *planner, tli_camera_shot shot, tl_vec2 offset, Target *target) {
    tli_effects_state *state = planner->studio.state;
    light_up(&shot, state->light);
    shot.view.first_sheet = (uint32_t)state->placed.count;
    Take take = {planner, shot, tl_alloc(state->sheets.count * sizeof(tli_reach)), false};
    bool is_planned =
        take.reaches && tli_array_extend(&state->placed, state->placed.count + state->sheets.count);
    if (is_planned) {
        uint32_t batch = ++planner->batches;
        tli_measure_sheets(planner->picture, &shot, take.reaches);
        *placed(&take, 0) = (tli_placed_sheet){shot.box, offset, batch, .fade = 1};
        is_planned = plan_batch(&take, &(Shown){0}, 1, batch, target);
    }
    tl_free(take.reaches);
    return is_planned;
}

static bool plan_whole(Planner *planner, const tli_view *view, tli_range items, Target *target) {
    tli_camera_shot shot = {tli_shader_view_of(view),
                            view->right,
                            view->up,
                            items,
                            {{0, 0}, view->size},
                            view->depth,
                            .shows_views = !target->texture.asset.id};
    planner->canvas = tli_find_canvas(&planner->studio, view->size);
    return planner->canvas && plan_shot(planner, shot, (tl_vec2){0, 0}, target);
}

static uint32_t first_pinned_item(const tli_order *order) {
    size_t place = order->spans.count;
    while (place > 0 && tli_layer_is_pinned(order->spans.items[place - 1].key.layer)) place--;
    return place < order->spans.count ? order->spans.items[place].first : tli_order_length(order);
}

static bool plan_targets(Planner *planner) {
    TLI_EACH(const tli_scene_target, target, &planner->studio.state->targets) {
        const tl_texture_info *info = tl_asset_value(planner->studio.assets, tl_texture, target->texture);
        tli_view view = tli_view_through(&target->camera, (tl_vec2){(float)info->width, (float)info->height});
        planner->left_out = target->texture;
        if (!plan_whole(planner, &view, planner->unpinned,
                        &(Target){.texture = target->texture, .start = TLI_START_BACKGROUND}))
            return false;
    }
    planner->left_out = (tl_texture){0};
    return true;
}

bool tli_effects_plan(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_effects_state *state = picture->places.effects;
    tli_range pinned = {first_pinned_item(&picture->order), tli_order_length(&picture->order)};
    Planner planner = {{state, &renderer->programs, gpu, assets},
                       renderer,
                       picture,
                       .unpinned = {0, pinned.first},
                       .has_translucent_meshes = tli_has_translucent_meshes(picture)};
    Target frame = {.start = TLI_START_BACKGROUND};
    state->plan++;
    state->placed.count = 0;
    return tli_list_sheets(picture) && plan_targets(&planner) &&
           plan_whole(&planner, &picture->view, planner.unpinned, &frame) &&
           (pinned.first == pinned.end || plan_whole(&planner, &picture->pinned_view, pinned, &frame)) &&
           tli_bind_steps(&planner.studio, renderer);
}
