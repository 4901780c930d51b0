// The textures, buffers and bindings that the effects' steps draw with.
#include "scene/effects/state.h"

// What is out of use is kept for this many plans, since a fade is likely to be followed by another.
enum { SPARED_PLANS = 120 };

static void remove_asset(tl_assets *assets, tl_asset asset) {
    if (asset.id) tl_asset_remove(assets, asset);
}

static void release_canvas(tl_assets *assets, const tli_canvas *canvas) {
    for (size_t level = 0; level < TLI_LAYERS; level++) remove_asset(assets, canvas->layers[level].asset);
    remove_asset(assets, canvas->surface_depths.asset);
}

tli_canvas *tli_find_canvas(const tli_plan_context *studio, tl_vec2 size) {
    tli_effects_state *state = studio->state;
    tli_canvas wanted = {(uint32_t)size.x, (uint32_t)size.y, .plan = state->plan};
    TLI_EACH(tli_canvas, canvas, &state->canvases) {
        if (canvas->width != wanted.width || canvas->height != wanted.height) continue;
        canvas->plan = state->plan;
        return canvas;
    }
    return tli_array_push(&state->canvases, wanted) ? &state->canvases.items[state->canvases.count - 1]
                                                    : NULL;
}

static tl_texture texture_for(const tli_plan_context *studio, const tli_canvas *canvas, tl_texture *texture,
                              tl_format format) {
    if (texture->asset.id) return *texture;
    studio->programs->added = true;
    return *texture = tl_texture_add(
               studio->assets, NULL,
               &(tl_texture_desc){.width = canvas->width, .height = canvas->height, .format = format});
}

tl_texture tli_canvas_layer(const tli_plan_context *studio, tli_canvas *canvas, size_t level) {
    return texture_for(studio, canvas, &canvas->layers[level], TL_FORMAT_RGBA8);
}

tl_texture tli_canvas_depths(const tli_plan_context *studio, tli_canvas *canvas) {
    return texture_for(studio, canvas, &canvas->surface_depths, TL_FORMAT_R32F);
}

// ---- Buffers ----

static void free_buffer(tl_gpu *gpu, tl_buffer *buffer) {
    if (gpu && buffer->id) tl_buffer_free(gpu, *buffer);
    *buffer = (tl_buffer){0};
}

static bool make_room(tl_gpu *gpu, tl_buffer *buffer, const char *name, size_t least, size_t size) {
    if (buffer->id && tl_buffer_size(gpu, *buffer) >= least) return true;
    free_buffer(gpu, buffer);
    *buffer = tl_buffer_new(gpu, &(tl_buffer_desc){.name = name, .usage = TL_BUFFER_STORAGE, .size = size});
    return buffer->id != 0;
}

static bool upload(const tli_plan_context *studio, tli_renderer *renderer) {
    tli_effects_state *state = studio->state;
    tl_bytes notes = {state->notes.items, state->notes.count * sizeof(tli_note)};
    tl_bytes placed = {state->placed.items, state->placed.count * sizeof(tli_placed_sheet)};
    renderer->other_bytes += placed.size;
    return tli_mirror_flush(&state->note_mirror, studio->gpu, notes, &renderer->other_bytes) &&
           make_room(studio->gpu, &state->placed_buffer, "sheets", placed.size, 2 * placed.size) &&
           tl_buffer_write(studio->gpu, state->placed_buffer, 0, placed);
}

static bool make_room_to_sort(const tli_plan_context *studio, const tli_renderer *renderer) {
    tli_effects_state *state = studio->state;
    size_t size = 0;
    TLI_EACH(const tli_step, step, &renderer->steps) {
        size_t own = step->is_sorted ? tli_sorting_size(step, state->note_mirror.limit) : 0;
        if (own > size) size = own;
    }
    if (size) state->sorting_plan = state->plan;
    else if (state->sorting_plan + SPARED_PLANS < state->plan) free_buffer(studio->gpu, &state->fragments);
    return !size || make_room(studio->gpu, &state->fragments, "translucent fragments", size, size);
}

// ---- Bindings ----

// What the step does not use gets a stand-in.
static tl_material_instance add_instance(const tli_plan_context *studio, const tli_step *step) {
    const tli_effects_state *state = studio->state;
    tl_texture blank = tli_programs_blank(studio->programs, studio->assets);
    tl_material_instance_desc desc = {
        .material = tli_programs_binder(studio->programs, studio->assets),
        .bindings = {{"notes", .buffer = state->note_mirror.buffer},
                     {"sheets", .buffer = state->placed_buffer},
                     {"layer", .texture = step->layer.asset.id ? step->layer : blank},
                     {"surface_depths", .texture = step->has_depth ? step->surface_depths : blank},
                     {"fragments", .buffer = step->is_sorted ? step->fragments : state->placed_buffer}},
    };
    tl_material_instance instance = tli_programs_add_instance(studio->programs, studio->assets, &desc);
    if (instance.asset.id) tl_asset_set_expendable(studio->assets, instance.asset);
    return instance;
}

static bool bind_step(const tli_plan_context *studio, tli_step *step) {
    tli_effects_state *state = studio->state;
    if (step->is_sorted) step->fragments = state->fragments;
    const uint64_t ids[] = {state->note_mirror.buffer.id, state->placed_buffer.id, step->layer.asset.id,
                            step->surface_depths.asset.id, step->fragments.id};
    tli_effect_binding wanted = {tli_hash_bytes(ids, sizeof ids), state->plan, {{0}}};
    TLI_EACH(tli_effect_binding, binding, &state->bindings) {
        if (binding->key != wanted.key) continue;
        binding->plan = state->plan;
        step->bindings = binding->instance;
        return true;
    }
    if (!tli_array_reserve(&state->bindings, state->bindings.count + 1)) return false;
    step->bindings = wanted.instance = add_instance(studio, step);
    return wanted.instance.asset.id && tli_array_push(&state->bindings, wanted);
}

static void prune(const tli_plan_context *studio) {
    tli_effects_state *state = studio->state;
    for (size_t i = state->bindings.count; i-- > 0;) {
        if (state->bindings.items[i].plan == state->plan) continue;
        remove_asset(studio->assets, state->bindings.items[i].instance.asset);
        tli_array_swap_remove(&state->bindings, i);
    }
    for (size_t i = state->canvases.count; i-- > 0;) {
        if (state->canvases.items[i].plan == state->plan) continue;
        release_canvas(studio->assets, &state->canvases.items[i]);
        tli_array_swap_remove(&state->canvases, i);
    }
}

// Where the plain shader will do for a step, it needs none of this.
static bool needs_bindings(const tli_renderer *renderer, const tli_step *step) {
    return step->has_depth || (renderer->plan.types & TLI_EFFECT_TYPES && step->first < step->end);
}

bool tli_bind_steps(const tli_plan_context *studio, tli_renderer *renderer) {
    bool is_bound = upload(studio, renderer) && make_room_to_sort(studio, renderer);
    TLI_EACH(tli_step, step, &renderer->steps)
        is_bound = is_bound && (!needs_bindings(renderer, step) || bind_step(studio, step));
    prune(studio);
    return is_bound;
}

void tli_effects_release(tli_picture *picture, tl_gpu *gpu, tl_assets *assets) {
    tli_effects_state *state = picture->places.effects;
    state->plan++;
    if (assets) prune(&(tli_plan_context){.state = state, .assets = assets});
    tli_mirror_release(&state->note_mirror, gpu);
    free_buffer(gpu, &state->placed_buffer);
    free_buffer(gpu, &state->fragments);
    tli_array_free(&state->notes);
    tli_array_free(&state->standings);
    tli_array_free(&state->hosts);
    tli_array_free(&state->targets);
    tli_array_free(&state->sheets);
    tli_array_free(&state->sheet_order);
    tli_array_free(&state->placed);
    tli_array_free(&state->canvases);
    tli_array_free(&state->bindings);
    tl_free(state);
    picture->places.effects = NULL;
}
