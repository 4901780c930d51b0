#include "scene/render/render.h"

#include "scene/math/color.h"

// An orthographic camera sees this many frame heights of depth, around its target.
static const float DEPTH_IN_HEIGHTS = 1000;
// The share of the way to the target at which a perspective camera starts to see. common.wgsl has it too.
static const float NEAREST_SHARE = 0.01f;

// The draw data, as common.wgsl declares it.
typedef struct {
    tl_mat4 to_pixels;
    tl_vec3 target;
    float pixels;
    tl_vec2 half_size, depth_per_pixel;
    uint32_t first, count, stride, round;
    uint16_t texture_keys[TLI_TEXTURE_SLOTS];
} View;

typedef struct {
    uint32_t x, y, width, height;
} Region;

// One render pass, which draws the whole list once in each round.
typedef struct {
    tli_shading shading;
    uint32_t rounds;
} Pass;

typedef struct {
    const Pass *passes;
    size_t count;
} Passes;

// A pass cannot read its own target, so painting against the depth takes a second one.
static Passes passes_for(const tli_renderer *renderer, const tli_view *view) {
    static const Pass FLAT[] = {{TLI_SHADING_FLAT, 1}};
    static const Pass DEEP[] = {{TLI_SHADING_OCCLUDE, 1}, {TLI_SHADING_PAINT, 2}};
    return view->depth && renderer->plan.calls.count > 0 ? (Passes){DEEP, TLI_COUNT(DEEP)}
                                                         : (Passes){FLAT, TLI_COUNT(FLAT)};
}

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
        if (owner && picture->figures.all.items[owner - 1].types >> TLI_USES_TEXTURES)
            tli_picture_damage(picture, owner - 1);
    }
}

static void add_programs(tli_renderer *renderer, const tli_view *view, tl_assets *assets) {
    tli_programs *programs = &renderer->programs;
    Passes passes = passes_for(renderer, view);
    tli_programs_begin_plan(programs);
    TLI_EACH(const tli_draw_call, call, &renderer->plan.calls) {
        for (size_t i = 0; i < passes.count; i++)
            tli_programs_add_variant(programs, assets, call->types, passes.passes[i].shading);
        tli_programs_textures(programs, assets, &call->textures);
    }
    if (passes.count > 1) tli_programs_add_surface_depths(programs, assets);
}

// What moves a drawable alone cannot change the plan.
static bool needs_new_plan(const tli_renderer *renderer, const tli_picture *picture) {
    return !renderer->is_ready || picture->damage.all || picture->order.mirror.is_dirty ||
           picture->figures.meshes.mirror.is_dirty || picture->places.basis_mirror.is_dirty ||
           renderer->plan.breaks_version != picture->order.breaks_version + 1;
}

void tli_renderer_upload(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_programs *programs = &renderer->programs;
    if (!picture->is_whole) {
        renderer->is_ready = false;
        return;
    }
    if (needs_new_plan(renderer, picture)) {
        renderer->is_ready = tli_plan_calls(&renderer->plan, picture, tl_gpu_is_software(gpu));
        add_programs(renderer, &picture->view, assets);
    }
    if (renderer->plan.calls.count > 0) renderer->is_ready &= flush_mirrors(renderer, picture, gpu, assets);
    damage_live_textures(&renderer->plan, picture, assets);
    if (!picture->damage.all && picture->damage.high.x > 0) tli_programs_add_eraser(programs, assets);
    if (!programs->added) return;
    programs->added = false;
    tli_programs_prune(programs, assets);
    tl_assets_upload(assets);
}

// ---- Drawing ----

// Depth is reversed, which suits floats: 1 is near.
static View view_for_shader(const tli_view *view) {
    bool perspective = view->nearness > 0;
    float depth_per_unit = view->depth && !perspective ? 1 / (DEPTH_IN_HEIGHTS * view->height) : 0;
    const tl_vec3 rows[] = {tli_times(view->right, view->pixels), tli_times(view->up, -view->pixels),
                            tli_times(view->back, depth_per_unit), tli_times(view->back, -view->nearness)};
    View shader = {
        .to_pixels.m[3] = {0, 0, perspective ? NEAREST_SHARE : 0.5f, 1},
        .target = view->target,
        .pixels = view->pixels,
        .half_size = {view->size.x / 2, view->size.y / 2},
        .depth_per_pixel = {view->nearness / view->pixels, depth_per_unit / view->pixels},
    };
    for (int row = 0; row < 4; row++) {
        shader.to_pixels.m[0][row] = rows[row].x;
        shader.to_pixels.m[1][row] = rows[row].y;
        shader.to_pixels.m[2][row] = rows[row].z;
    }
    return shader;
}

static bool draw_call(tli_renderer *renderer, tl_pass *pass, const tli_draw_call *call, View view) {
    view.first = call->first;
    view.count = call->count;
    view.stride = call->stride;
    for (int slot = 0; slot < TLI_TEXTURE_SLOTS; slot++)
        view.texture_keys[slot] = tli_texture_key(call->textures.slots[slot]);
    uint32_t per_instance = view.count < TLI_QUADS_PER_INSTANCE ? view.count : TLI_QUADS_PER_INSTANCE;
    renderer->draw_calls++;
    renderer->other_bytes += sizeof view;
    return tl_pass_set_draw_data(pass, TL_BYTES(view)) &&
           tl_pass_draw_range(pass, &(tl_draw_range){
                                        .indices = renderer->programs.indices,
                                        .short_indices = true,
                                        .count = 6 * per_instance,
                                        .instances = (view.count + per_instance - 1) / per_instance,
                                    });
}

static bool draw_rounds(tli_renderer *renderer, tl_assets *assets, tl_pass *pass, Pass plan, View view) {
    tli_programs *programs = &renderer->programs;
    if (plan.shading == TLI_SHADING_PAINT && !tl_pass_bind(pass, programs->surface_depths_instance))
        return false;
    for (view.round = 0; view.round < plan.rounds; view.round++)
        TLI_EACH(const tli_draw_call, call, &renderer->plan.calls) {
            if (!tl_pass_use(pass, tli_programs_ready_variant(programs, assets, call->types, plan.shading)) ||
                !tl_pass_bind(pass, programs->buffers) ||
                !tl_pass_bind(pass, tli_programs_textures(programs, assets, &call->textures)) ||
                !draw_call(renderer, pass, call, view))
                return false;
        }
    return true;
}

static bool erase(tli_renderer *renderer, tl_pass *pass, Region region, tl_color color) {
    renderer->draw_calls++;
    renderer->other_bytes += sizeof color;
    return tl_pass_set_scissor(pass, region.x, region.y, region.width, region.height) &&
           tl_pass_use(pass, renderer->programs.eraser) && tl_pass_set_draw_data(pass, TL_BYTES(color)) &&
           tl_pass_draw(pass, 3, 1);
}

static Region damaged_region(const tli_picture *picture) {
    const tli_damage *damage = &picture->damage;
    if (damage->all) return (Region){0, 0, (uint32_t)picture->view.size.x, (uint32_t)picture->view.size.y};
    uint32_t x = (uint32_t)damage->low.x, y = (uint32_t)damage->low.y;
    return (Region){x, y, (uint32_t)ceilf(damage->high.x) - x, (uint32_t)ceilf(damage->high.y) - y};
}

// Premultiplied, and in whole steps, so that clearing and erasing round alike.
static tl_color stored_color(tl_color color) {
    float alpha = tli_clamp(color.a, 0, 1);
    return (tl_color){(float)tli_quantize(color.r * alpha, 255) / 255,
                      (float)tli_quantize(color.g * alpha, 255) / 255,
                      (float)tli_quantize(color.b * alpha, 255) / 255, (float)tli_quantize(alpha, 255) / 255};
}

static tl_pass_desc describe_pass(const tli_renderer *renderer, tli_shading shading, tl_color background,
                                  bool keeps_frame) {
    tl_pass_desc desc = {.name = "scene", .colors[0] = {.clear = background, .raw = true}};
    if (keeps_frame) desc.colors[0].start = TL_COLOR_LOAD;
    else if (background.a == 0) desc.colors[0].start = TL_COLOR_TRANSPARENT;
    if (shading == TLI_SHADING_OCCLUDE) {
        desc.colors[1] =
            (tl_color_target){.texture = renderer->programs.surface_depths, .start = TL_COLOR_TRANSPARENT};
        desc.depth = (tl_depth_target){.format = TL_FORMAT_DEPTH32F, .start = TL_DEPTH_CLEAR_ZERO};
    }
    if (shading == TLI_SHADING_PAINT)
        desc.depth = (tl_depth_target){.format = TL_FORMAT_DEPTH32F, .start = TL_DEPTH_LOAD};
    return desc;
}

static bool draw_passes(tli_renderer *renderer, const tli_picture *picture, tl_color background,
                        tl_frame *frame, tl_assets *assets) {
    // With nothing fit to draw, a flat pass still clears the frame.
    Passes passes = passes_for(renderer, renderer->is_ready ? &picture->view : &(tli_view){0});
    for (size_t i = 0; i < passes.count; i++) {
        bool erases = !picture->damage.all && passes.count == 1;
        tl_pass_desc desc = describe_pass(renderer, passes.passes[i].shading, background,
                                          !picture->damage.all || tl_frame_drawn(frame));
        tl_pass *pass = tl_pass_begin(frame, &desc);
        bool is_whole =
            pass && renderer->is_ready &&
            (!erases || erase(renderer, pass, damaged_region(picture), background)) &&
            draw_rounds(renderer, assets, pass, passes.passes[i], view_for_shader(&picture->view));
        if (!tl_pass_end(pass) || !is_whole) return false;
    }
    return true;
}

void tli_renderer_draw(tli_renderer *renderer, tli_picture *picture, tl_color background, tl_frame *frame,
                       tl_assets *assets) {
    background = stored_color(background);
    uint32_t packed = tli_color_pack(background);
    uint32_t types = tli_figures_types(&picture->figures) | (uint32_t)renderer->plan.uses_all_slots
                                                                << TLI_USES_ALL_SLOTS;
    bool is_over_others = tl_frame_drawn(frame);
    // Another variant of the shader might round differently, and must not leave a patchwork.
    picture->damage.all |= is_over_others || renderer->frame_version == 0 ||
                           renderer->frame_version != tl_frame_version(frame) ||
                           packed != renderer->drawn_background || types != renderer->drawn_types;
    Region region = damaged_region(picture);
    if (region.width > 0 && region.height > 0) {
        bool is_whole = draw_passes(renderer, picture, background, frame, assets);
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
    tli_programs_release(&renderer->programs);
}
