#include "scene/render/render.h"

#include "scene/math/color.h"

// ---- Uploading ----

#define BYTES_OF(array) ((tl_bytes){(array).items, (array).count * sizeof *(array).items})

static bool flush_mirrors(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_figures *figures = &picture->figures;
    tli_places *places = &picture->places;
    const struct {
        tli_mirror *mirror;
        tl_bytes array;
        uint64_t *counter;
    } parts[TLI_SCENE_BUFFERS] = {
        {&picture->order.mirror, BYTES_OF(picture->order.items), &renderer->geometry_bytes},
        {&figures->meshes.mirror, tli_stock_bytes(&figures->meshes), &renderer->geometry_bytes},
        {&figures->lines.mirror, tli_stock_bytes(&figures->lines), &renderer->geometry_bytes},
        {&figures->store.mirror, BYTES_OF(figures->store.texels), &renderer->geometry_bytes},
        {&places->anchor_mirror, BYTES_OF(places->anchors), &renderer->other_bytes},
        {&places->basis_mirror, BYTES_OF(places->bases), &renderer->other_bytes},
    };
    tl_buffer buffers[TLI_SCENE_BUFFERS];
    bool flushed = true;
    for (int i = 0; i < TLI_SCENE_BUFFERS; i++) {
        flushed &= tli_mirror_flush(parts[i].mirror, gpu, parts[i].array, parts[i].counter);
        buffers[i] = parts[i].mirror->buffer;
    }
    return flushed && tli_programs_bind(&renderer->programs, gpu, assets, buffers);
}

// A texture that did not come from a picture is likely to be drawn or written to, which nothing reports.
static bool may_change_unseen(const tl_assets *assets, tl_texture texture) {
    const tl_texture_desc *source = texture.asset.id ? tl_asset_source(assets, tl_texture, texture) : NULL;
    return texture.asset.id && !(source && (source->path || source->image.data));
}

static void damage_live_textures(const tli_call_plan *plan, tli_picture *picture, const tl_assets *assets) {
    bool any = false;
    for (size_t i = 0; i < plan->batches.count && !any && !picture->damage.all; i++)
        for (int slot = 0; slot < TLI_TEXTURE_SLOTS; slot++)
            any |= may_change_unseen(assets, plan->batches.items[i].textures.slots[slot]);
    for (size_t i = 0; any && i < picture->order.spans.count && !picture->damage.all; i++) {
        uint32_t owner = picture->order.spans.items[i].owner;
        if (owner && picture->figures.all.items[owner - 1].types & 1 << TLI_USES_TEXTURES)
            tli_picture_damage(picture, owner - 1);
    }
}

static bool plan_single_step(tli_renderer *renderer, const tli_picture *picture) {
    tli_step step = {tli_shader_view_of(&picture->view), .end = tli_order_length(&picture->order),
                     .has_depth = picture->view.depth && renderer->plan.calls.count > 0};
    return tli_array_push(&renderer->steps, step);
}

static bool plan_steps(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_programs *programs = &renderer->programs;
    bool has_effects = picture->places.effects;
    renderer->steps.count = 0;
    if (!(has_effects ? tli_effects->plan(renderer, picture, gpu, assets)
                      : plan_single_step(renderer, picture)))
        return false;
    tli_programs_begin_plan(programs);
    TLI_EACH(const tli_step, step, &renderer->steps) tli_step_add_programs(renderer, step, assets);
    tli_step *only = renderer->steps.items;
    if (has_effects || !only->has_depth) return true;
    tli_programs_add_surface_depths(programs, assets);
    only->surface_depths = programs->surface_depths;
    only->bindings = programs->surface_depths_instance;
    return true;
}

// What moves a drawable alone cannot change the plan, unless it may be in a group that is drawn apart.
static bool needs_new_plan(const tli_renderer *renderer, const tli_picture *picture) {
    return !renderer->is_ready || picture->damage.all || picture->order.mirror.is_dirty ||
           picture->figures.meshes.mirror.is_dirty || picture->places.basis_mirror.is_dirty ||
           (picture->places.effects && picture->places.anchor_mirror.is_dirty) ||
           renderer->plan.breaks_version != picture->order.breaks_version + 1;
}

void tli_renderer_upload(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_programs *programs = &renderer->programs;
    if (!picture->is_whole) {
        renderer->is_ready = false;
        return;
    }
    if (needs_new_plan(renderer, picture))
        renderer->is_ready = tli_plan_calls(&renderer->plan, picture, tl_gpu_is_software(gpu)) &&
                             plan_steps(renderer, picture, gpu, assets);
    if (renderer->plan.calls.count > 0) renderer->is_ready &= flush_mirrors(renderer, picture, gpu, assets);
    damage_live_textures(&renderer->plan, picture, assets);
    if (!picture->damage.all && picture->damage.high.x > 0) tli_programs_add_eraser(programs, assets);
    if (!programs->added) return;
    programs->added = false;
    tli_programs_prune(programs, assets);
    tl_assets_upload(assets);
}

// ---- Drawing ----

static tli_region damaged_region(const tli_picture *picture) {
    const tli_damage *damage = &picture->damage;
    if (damage->all)
        return (tli_region){0, 0, (uint32_t)picture->view.size.x, (uint32_t)picture->view.size.y};
    uint32_t x = (uint32_t)damage->low.x, y = (uint32_t)damage->low.y;
    return (tli_region){x, y, (uint32_t)ceilf(damage->high.x) - x, (uint32_t)ceilf(damage->high.y) - y};
}

// Premultiplied, and in whole steps, so that clearing and erasing round alike.
static tl_color stored_color(tl_color color) {
    float alpha = tli_clamp(color.a, 0, 1);
    return (tl_color){(float)tli_quantize(color.r * alpha, 255) / 255,
                      (float)tli_quantize(color.g * alpha, 255) / 255,
                      (float)tli_quantize(color.b * alpha, 255) / 255, (float)tli_quantize(alpha, 255) / 255};
}

// Depth and pictures drawn apart cover the whole frame.
static bool can_redraw_a_part(const tli_renderer *renderer) {
    TLI_EACH(const tli_step, step, &renderer->steps)
        if (step->has_depth || step->target.asset.id) return false;
    return renderer->is_ready;
}

static bool draw_steps(tli_renderer *renderer, const tli_region *damage, tl_color background, tl_frame *frame,
                       tl_gpu *gpu, tl_assets *assets) {
    if (!renderer->is_ready) { // with nothing fit to draw, the frame is still cleared
        tli_step_draw(renderer, &(tli_step){.start = TLI_START_BACKGROUND}, background, NULL, frame, gpu,
                      assets);
        return false;
    }
    TLI_EACH(const tli_step, step, &renderer->steps)
        if (!tli_step_draw(renderer, step, background, damage, frame, gpu, assets)) return false;
    return true;
}

void tli_renderer_draw(tli_renderer *renderer, tli_picture *picture, tl_color background, tl_frame *frame,
                       tl_gpu *gpu, tl_assets *assets) {
    background = stored_color(background);
    uint32_t packed = tli_color_pack(background);
    uint32_t types = tli_figures_types(&picture->figures) | (uint32_t)renderer->plan.uses_all_slots
                                                                << TLI_USES_ALL_SLOTS;
    bool is_over_others = tl_frame_drawn(frame);
    // Another variant of the shader might round differently, and must not leave a patchwork.
    picture->damage.all |= is_over_others || renderer->frame_version == 0 ||
                           renderer->frame_version != tl_frame_version(frame) ||
                           packed != renderer->drawn_background || types != renderer->drawn_types;
    picture->damage.all |= picture->damage.high.x > 0 && !can_redraw_a_part(renderer);
    tli_region region = damaged_region(picture);
    if (region.width > 0 && region.height > 0) {
        bool is_whole =
            draw_steps(renderer, picture->damage.all ? NULL : &region, background, frame, gpu, assets);
        renderer->frame_version = is_whole && !is_over_others ? tl_frame_version(frame) : 0;
        renderer->drawn_background = packed;
        renderer->drawn_types = types;
        renderer->drawn_pixels += (uint64_t)region.width * region.height;
    }
    picture->damage = (tli_damage){0};
}

void tli_renderer_forget_picture(tli_renderer *renderer, tl_assets *assets) {
    tli_call_plan_release(&renderer->plan);
    tli_programs_unbind(&renderer->programs, assets);
    renderer->is_ready = false;
}

void tli_renderer_release(tli_renderer *renderer) {
    tli_call_plan_release(&renderer->plan);
    tli_array_free(&renderer->steps);
    tli_programs_release(&renderer->programs);
}
