// Lists a picture's sheets, and finds where each lies for a camera.
#include "scene/effects/state.h"

// ---- Listing ----

// The sheet that a drawable's quads lie in, but for its own.
static uint32_t sheet_around(const tli_effects_state *state, uint32_t drawable) {
    uint32_t group = state->standings.items[drawable].group;
    uint32_t first = group ? state->standings.items[group - 1].first_sheet : 0;
    return first ? first + 1 : 0;
}

static void list_own_sheets(tli_picture *picture, uint32_t drawable) {
    tli_effects_state *state = picture->places.effects;
    const tli_figure *figure = &picture->figures.all.items[drawable];
    const tli_standing *standing = &state->standings.items[drawable];
    tli_sheet *sheets = state->sheets.items + standing->first_sheet;
    sheets[0] =
        (tli_sheet){{.outer = sheet_around(state, drawable), .opacity = 1}, drawable, .is_stand_in = true};
    for (uint32_t number = tli_count_inner_sheets(&picture->figures, figure); number > 0; number--) {
        tli_inner_sheet inner = tli_read_inner_sheet(&picture->figures, figure, number);
        inner.outer += standing->first_sheet;
        inner.item += picture->order.listings.items[drawable].first;
        if (number == 1 && standing->is_isolated) inner.opacity = standing->opacity;
        sheets[number] = (tli_sheet){.inner = inner, .drawable = drawable};
    }
}

static void order_sheets(tli_effects_state *state) {
    tli_sheet *sheets = state->sheets.items;
    for (uint32_t i = (uint32_t)state->sheets.count - 1; i > 0; i--) {
        sheets[i].next_sibling = sheets[sheets[i].inner.outer].first_child;
        sheets[sheets[i].inner.outer].first_child = i;
    }
    tli_indices *order = &state->sheet_order;
    order->items[0] = 0;
    order->count = 1;
    for (size_t i = 0; i < order->count; i++)
        for (uint32_t child = sheets[order->items[i]].first_child; child; child = sheets[child].next_sibling)
            order->items[order->count++] = child;
}

static void note_sheets(tli_effects_state *state) {
    if (state->sheets.count == 1 && !state->has_sheet_notes) return;
    for (uint32_t i = 0; i < state->notes.count; i++) {
        tli_note note = state->notes.items[i];
        uint32_t own = state->standings.items[i].first_sheet;
        note.sheet = own ? own : sheet_around(state, i);
        tli_set_note(state, i, note);
    }
    state->has_sheet_notes = state->sheets.count > 1;
}

bool tli_list_sheets(tli_picture *picture) {
    tli_effects_state *state = picture->places.effects;
    uint32_t total = 1;
    TLI_EACH(const uint32_t, host, &state->hosts) {
        uint32_t count = tli_count_inner_sheets(&picture->figures, &picture->figures.all.items[*host]);
        state->standings.items[*host].first_sheet = count ? total : 0;
        total += count ? count + 1 : 0;
    }
    if (!tli_array_reserve(&state->sheets, total) || !tli_array_reserve(&state->sheet_order, total))
        return false;
    state->sheets.count = total;
    state->sheets.items[0] = (tli_sheet){.inner.opacity = 1};
    TLI_EACH(const uint32_t, host, &state->hosts)
        if (state->standings.items[*host].first_sheet) list_own_sheets(picture, *host);
    order_sheets(state);
    note_sheets(state);
    return true;
}

// ---- Measuring ----

static const tli_box NO_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static tl_vec4 to_pixels(const tli_shader_view *view, tl_vec3 point) {
    const float(*m)[4] = view->to_pixels.m;
    tl_vec3 p = tli_sub(point, view->target);
    float rows[4];
    for (int i = 0; i < 4; i++) rows[i] = m[0][i] * p.x + m[1][i] * p.y + m[2][i] * p.z + m[3][i];
    return (tl_vec4){rows[0], rows[1], rows[2], rows[3]};
}

static void join_boxes(tli_box *box, tli_box more) {
    *box = (tli_box){{tli_min(box->low.x, more.low.x), tli_min(box->low.y, more.low.y)},
                     {tli_max(box->high.x, more.high.x), tli_max(box->high.y, more.high.y)}};
}

// The whole pixels of a shot that some of a figure may reach.
static tli_box box_of(const tli_picture *picture, const tli_camera_shot *shot, uint32_t drawable,
                      const tl_bounds *bounds) {
    const tli_figure *figure = &picture->figures.all.items[drawable];
    if (tli_bounds_empty(bounds) || picture->places.anchors.items[drawable].opacity == 0) return NO_BOX;
    if (figure->is_oblique) return shot->box;
    tli_affine space = tli_places_affine(&picture->places, drawable);
    float stroke = figure->half_width * picture->places.bases.items[drawable].widening * shot->view.pixels;
    bool is_flat = bounds->min.z == bounds->max.z;
    tli_box box = NO_BOX;
    for (int i = 0; i < (is_flat ? 4 : 8); i++) {
        tl_vec3 corner = {i & 1 ? bounds->max.x : bounds->min.x, i & 2 ? bounds->max.y : bounds->min.y,
                          i & 4 ? bounds->max.z : bounds->min.z};
        tl_vec4 point = to_pixels(&shot->view, tli_affine_point(&space, corner));
        float margin = 2 + figure->spike * (stroke / point.w + 1);
        tl_vec2 at = {point.x / point.w + shot->view.half_size.x, point.y / point.w + shot->view.half_size.y};
        if (!(point.w > 0) || !isfinite(at.x + at.y + margin)) return shot->box;
        join_boxes(&box, (tli_box){{at.x - margin, at.y - margin}, {at.x + margin, at.y + margin}});
    }
    box = (tli_box){
        {tli_max(floorf(box.low.x), shot->box.low.x), tli_max(floorf(box.low.y), shot->box.low.y)},
        {tli_min(ceilf(box.high.x), shot->box.high.x), tli_min(ceilf(box.high.y), shot->box.high.y)}};
    return tli_box_is_empty(box) ? NO_BOX : box;
}

static void join_reaches(tli_reach *reach, tli_reach more) {
    if (tli_box_is_empty(more.box)) return;
    join_boxes(&reach->box, more.box);
    if (more.items.first < reach->items.first) reach->items.first = more.items.first;
    if (more.items.end > reach->items.end) reach->items.end = more.items.end;
}

static void measure_figure(const tli_picture *picture, const tli_camera_shot *shot, const tli_span *span,
                           tli_reach *reaches) {
    const tli_effects_state *state = picture->places.effects;
    uint32_t drawable = span->owner - 1, sheet = state->notes.items[drawable].sheet;
    if (!sheet) return;
    const tli_figure *figure = &picture->figures.all.items[drawable];
    tli_range items = {span->first, span->first + span->count};
    join_reaches(&reaches[sheet], (tli_reach){box_of(picture, shot, drawable, &figure->bounds), items});
    for (uint32_t number = tli_count_inner_sheets(&picture->figures, figure); number > 0; number--) {
        const tli_inner_sheet *inner = &state->sheets.items[sheet + number].inner;
        if (inner->type != TLI_SHEET_RIM)
            join_reaches(&reaches[sheet + number],
                         (tli_reach){box_of(picture, shot, drawable, &inner->bounds), items});
    }
}

void tli_measure_sheets(const tli_picture *picture, const tli_camera_shot *shot, tli_reach *reaches) {
    const tli_effects_state *state = picture->places.effects;
    for (size_t i = 0; i < state->sheets.count; i++) reaches[i] = (tli_reach){NO_BOX, {UINT32_MAX, 0}};
    for (size_t i = 0; state->sheets.count > 1 && i < picture->order.spans.count; i++) {
        const tli_span *span = &picture->order.spans.items[i];
        if (span->count && span->first >= shot->items.first && span->first < shot->items.end)
            measure_figure(picture, shot, span, reaches);
    }
    // A group's quad is drawn with the sheet around it, and need not lie among its members' quads.
    for (size_t i = state->sheet_order.count - 1; i > 0; i--) {
        uint32_t number = state->sheet_order.items[i];
        const tli_sheet *sheet = &state->sheets.items[number];
        join_reaches(&reaches[sheet->inner.outer], reaches[number]);
        bool is_in_shot = !sheet->is_stand_in && sheet->inner.item >= shot->items.first &&
                          sheet->inner.item < shot->items.end;
        if (is_in_shot)
            join_reaches(&reaches[sheet->inner.outer],
                         (tli_reach){reaches[number].box, {sheet->inner.item, sheet->inner.item + 1}});
    }
    reaches[0] = (tli_reach){shot->box, shot->items};
}

// ---- Views ----

static tl_vec2 pixel_of(const tli_camera_shot *shot, const tli_affine *space, tl_vec3 point) {
    tl_vec4 seen = to_pixels(&shot->view, tli_affine_point(space, point));
    return (tl_vec2){seen.x / seen.w, seen.y / seen.w};
}

// The scene is drawn straight to where the lens lies in the frame, however that is turned, so it stays sharp.
tli_camera_shot tli_shot_through(const tli_picture *picture, const tli_camera_shot *outer,
                                 const tli_sheet *lens) {
    tli_affine space = tli_places_affine(&picture->places, lens->drawable);
    tl_bounds bounds = lens->inner.bounds;
    tl_vec3 middle = tli_bounds_center(&bounds);
    tl_vec2 center = pixel_of(outer, &space, middle),
            right = pixel_of(outer, &space, (tl_vec3){bounds.max.x, middle.y, middle.z}),
            bottom = pixel_of(outer, &space, (tl_vec3){middle.x, bounds.min.y, middle.z});
    float half_height = tli_max(hypotf(bottom.x - center.x, bottom.y - center.y), 1e-3f);
    float half_width =
        tli_max(half_height * (bounds.max.x - bounds.min.x) / (bounds.max.y - bounds.min.y), 1e-3f);
    tl_vec2 x = {(right.x - center.x) / half_width, (right.y - center.y) / half_width};
    tl_vec2 y = {(bottom.x - center.x) / half_height, (bottom.y - center.y) / half_height};

    tli_view view = tli_view_through(&lens->inner.camera, (tl_vec2){2 * half_width, 2 * half_height});
    tli_camera_shot shot = {
        .view = tli_shader_view_of(&view), .right = view.right, .up = view.up, .has_depth = view.depth};
    shot.view.half_size = outer->view.half_size;
    for (int i = 0; i < 4; i++) {
        float *column = shot.view.to_pixels.m[i], across = column[0], down = column[1];
        column[0] = x.x * across + y.x * down + center.x * column[3];
        column[1] = x.y * across + y.y * down + center.y * column[3];
    }
    return shot;
}
