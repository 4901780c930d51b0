// Sends what changed to the GPU, and draws the part of the frame that it reaches.
#include "scene/backend/backend.h"
#include "scene/color.h"

// An orthographic camera sees this many frame heights of depth, around its target.
static const float DEPTH_IN_HEIGHTS = 1000;
// The share of the way to the target at which a perspective camera starts to see. common.wgsl has it too.
static const float NEAR = 0.01f;

// The draw data, as common.wgsl declares it.
typedef struct {
    tl_mat4 to_pixels;
    tl_vec3 target;
    float pixels;
    tl_vec2 half_size, depth_per_pixel;
    uint32_t first, count, stride, in_front;
} View;

typedef struct {
    uint32_t x, y, width, height;
} Region;

static tli_phase first_phase(const tli_view *view) {
    return view->depth ? TLI_PHASE_OCCLUDE : TLI_PHASE_FLAT;
}
static tli_phase last_phase(const tli_view *view) { return view->depth ? TLI_PHASE_PAINT : TLI_PHASE_FLAT; }

static bool needs_depth(const tli_backend *backend) {
    return backend->view.depth && backend->draws.count > 0;
}

static bool flush_mirrors(tli_backend *backend, tl_gpu *gpu, tl_assets *assets) {
    tli_mirror *mirrors[TLI_SCENE_BUFFERS] = {&backend->stream.quads, &backend->store.texels, &backend->spots,
                                              &backend->bases};
    tl_buffer buffers[TLI_SCENE_BUFFERS];
    bool flushed = true;
    for (int i = 0; i < TLI_SCENE_BUFFERS; i++) {
        flushed &=
            tli_mirror_flush(mirrors[i], gpu, i < 2 ? &backend->geometry_bytes : &backend->other_bytes);
        buffers[i] = mirrors[i]->buffer;
    }
    return flushed && tli_programs_bind(&backend->programs, gpu, assets, buffers);
}

// A texture that did not come from a picture is likely to be drawn or written to, which nothing reports.
static bool may_change_unseen(const tl_assets *assets, tl_texture texture) {
    const tl_texture_desc *source = tl_asset_source(assets, tl_texture, texture);
    return texture.asset.id && !(source && (source->path || source->image.data));
}

static void damage_live_textures(tli_backend *backend, const tl_assets *assets) {
    bool any = false;
    TLI_EACH(const tli_batch, batch, &backend->stream.batches)
        any |= may_change_unseen(assets, batch->texture);
    if (!any || backend->damage.all) return;
    TLI_EACH(const tli_span, span, &backend->stream.spans)
        if (span->breaks && backend->caches.items[span->drawable - 1].types >> TLI_USES_TEXTURES)
            tli_damage_add(backend, span->drawable - 1);
}

static void add_programs(tli_backend *backend, tl_assets *assets) {
    TLI_EACH(const tli_draw, draw, &backend->draws) {
        for (tli_phase phase = first_phase(&backend->view); phase <= last_phase(&backend->view); phase++)
            tli_programs_add_variant(&backend->programs, assets, draw->types, phase);
        tli_programs_texture(&backend->programs, assets, draw->texture);
    }
    if (needs_depth(backend)) tli_programs_add_ceilings(&backend->programs, assets);
}

void tli_backend_upload(tli_backend *backend, tl_gpu *gpu, tl_assets *assets) {
    tli_programs *programs = &backend->programs;
    if (!backend->uploaded || backend->damage.all || backend->stream.quads.any_dirty ||
        backend->bases.any_dirty) {
        backend->uploaded = tli_plan_draws(backend, tl_gpu_is_software(gpu));
        add_programs(backend, assets);
    }
    if (backend->draws.count > 0) backend->uploaded &= flush_mirrors(backend, gpu, assets);
    damage_live_textures(backend, assets);
    if (!backend->damage.all && backend->damage.high.x > 0) tli_programs_add_eraser(programs, assets);
    if (!programs->added) return;
    programs->added = false;
    tli_programs_prune(programs, assets);
    tl_assets_upload(assets);
}

// Depth is reversed, which suits floats: 1 is near.
static View view_for_shader(const tli_view *view) {
    bool perspective = view->nearness > 0;
    float depth_per_unit = view->depth && !perspective ? 1 / (DEPTH_IN_HEIGHTS * view->height) : 0;
    const tl_vec3 rows[] = {tli_times(view->right, view->pixels), tli_times(view->up, -view->pixels),
                            tli_times(view->back, depth_per_unit), tli_times(view->back, -view->nearness)};
    View shader = {
        .to_pixels.m[3] = {0, 0, perspective ? NEAR : 0.5f, 1},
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

static bool draw_quads(tli_backend *backend, tl_pass *pass, const View *view) {
    uint32_t per_instance = view->count < TLI_QUADS_PER_INSTANCE ? view->count : TLI_QUADS_PER_INSTANCE;
    backend->draw_calls++;
    backend->other_bytes += sizeof *view;
    return tl_pass_set_draw_data(pass, TL_BYTES_OF(view, 1)) &&
           tl_pass_draw_range(pass, &(tl_draw_range){
                                        .indices = backend->programs.indices,
                                        .short_indices = true,
                                        .count = 6 * per_instance,
                                        .instances = (view->count + per_instance - 1) / per_instance,
                                    });
}

static bool draw_phase(tli_backend *backend, tl_assets *assets, tl_pass *pass, tli_phase phase,
                       bool in_front) {
    tli_programs *programs = &backend->programs;
    View view = view_for_shader(&backend->view);
    view.in_front = in_front;
    TLI_EACH(const tli_draw, draw, &backend->draws) {
        view.first = draw->first;
        view.count = draw->count;
        view.stride = draw->stride;
        if (!tl_pass_use(pass, tli_programs_ready_variant(programs, assets, draw->types, phase)) ||
            !tl_pass_bind(pass, programs->buffers) ||
            !tl_pass_bind(pass, tli_programs_texture(programs, assets, draw->texture)) ||
            !draw_quads(backend, pass, &view))
            return false;
    }
    return true;
}

static bool erase(tli_backend *backend, tl_pass *pass, Region region, tl_color color) {
    backend->draw_calls++;
    backend->other_bytes += sizeof color;
    return tl_pass_set_scissor(pass, region.x, region.y, region.width, region.height) &&
           tl_pass_use(pass, backend->programs.eraser) && tl_pass_set_draw_data(pass, TL_BYTES(color)) &&
           tl_pass_draw(pass, 3, 1);
}

static Region damaged_region(const tli_backend *backend) {
    const tli_damage *damage = &backend->damage;
    if (damage->all) return (Region){0, 0, (uint32_t)backend->view.size.x, (uint32_t)backend->view.size.y};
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

// A pass cannot read its own target, so painting takes a second one.
static bool draw_with_depth(tli_backend *backend, tl_frame *frame, tl_assets *assets, tl_pass_desc desc) {
    desc.colors[1] = (tl_color_target){.texture = backend->programs.ceilings, .start = TL_COLOR_TRANSPARENT};
    desc.depth = (tl_depth_target){.format = TL_FORMAT_DEPTH32F, .start = TL_DEPTH_CLEAR_ZERO};
    tl_pass *pass = tl_pass_begin(frame, &desc);
    bool whole = pass && draw_phase(backend, assets, pass, TLI_PHASE_OCCLUDE, false);
    if (!tl_pass_end(pass) || !whole) return false;

    desc.colors[0].start = TL_COLOR_LOAD;
    desc.colors[1] = (tl_color_target){0};
    desc.depth.start = TL_DEPTH_LOAD;
    pass = tl_pass_begin(frame, &desc);
    whole = tl_pass_bind(pass, backend->programs.ceilings_instance) &&
            draw_phase(backend, assets, pass, TLI_PHASE_PAINT, false) &&
            draw_phase(backend, assets, pass, TLI_PHASE_PAINT, true);
    return tl_pass_end(pass) && whole;
}

static bool draw_region(tl_scene *scene, tl_frame *frame, tl_assets *assets, Region region,
                        bool over_others) {
    tli_backend *backend = scene->backend;
    tl_color background = stored_color(scene->background);
    tl_pass_desc desc = {.name = "scene", .colors[0] = {.clear = background, .raw = true}};
    if (over_others || !backend->damage.all) desc.colors[0].start = TL_COLOR_LOAD;
    else if (background.a == 0) desc.colors[0].start = TL_COLOR_TRANSPARENT;
    if (backend->uploaded && needs_depth(backend)) return draw_with_depth(backend, frame, assets, desc);

    tl_pass *pass = tl_pass_begin(frame, &desc);
    bool whole = pass && backend->uploaded &&
                 (backend->damage.all || erase(backend, pass, region, background)) &&
                 draw_phase(backend, assets, pass, TLI_PHASE_FLAT, false);
    return tl_pass_end(pass) && whole;
}

void tli_backend_draw(tl_scene *scene, tl_frame *frame, tl_assets *assets) {
    tli_backend *backend = scene->backend;
    if (!backend || !tl_frame_active(frame)) return;
    uint32_t background = tli_color_pack(stored_color(scene->background)), types = tli_types_in_use(backend);
    bool over_others = tl_frame_drawn(frame);
    // Another variant of the shader might round differently, and must not leave a patchwork.
    backend->damage.all |= over_others || backend->frame_version == 0 ||
                           backend->frame_version != tl_frame_version(frame) ||
                           background != backend->drawn_background || types != backend->drawn_types;
    Region region = damaged_region(backend);
    if (region.width > 0 && region.height > 0) {
        bool whole = draw_region(scene, frame, assets, region, over_others);
        backend->frame_version = whole && !over_others ? tl_frame_version(frame) : 0;
        backend->drawn_background = background;
        backend->drawn_types = types;
        backend->drawn_pixels += (uint64_t)region.width * region.height;
    }
    backend->damage = (tli_damage){0};
}
