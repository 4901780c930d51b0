#include "scene/render/render.h"

// An orthographic camera sees this many frame heights of depth, around its target.
static const float DEPTH_IN_HEIGHTS = 1000;
// The share of the way to the target at which a perspective camera starts to see. common.wgsl has it too.
static const float NEAREST_SHARE = 0.01f;

// Depth is reversed, which suits floats: 1 is near.
tli_shader_view tli_shader_view_of(const tli_view *view) {
    bool perspective = view->nearness > 0;
    float depth_per_unit = view->depth && !perspective ? 1 / (DEPTH_IN_HEIGHTS * view->height) : 0;
    const tl_vec3 rows[] = {tli_times(view->right, view->pixels), tli_times(view->up, -view->pixels),
                            tli_times(view->back, depth_per_unit), tli_times(view->back, -view->nearness)};
    tli_shader_view shader = {
        .to_pixels.m[3] = {0, 0, perspective ? NEAREST_SHARE : 0.5f, 1},
        .target = view->target,
        .pixels = view->pixels,
        .half_size = {view->size.x / 2, view->size.y / 2},
        .depth_per_pixel = {view->nearness / view->pixels, depth_per_unit / view->pixels},
        .eye = {view->back.x, view->back.y, view->back.z, view->nearness},
    };
    for (int row = 0; row < 4; row++) {
        shader.to_pixels.m[0][row] = rows[row].x;
        shader.to_pixels.m[1][row] = rows[row].y;
        shader.to_pixels.m[2][row] = rows[row].z;
    }
    return shader;
}

// ---- A step's calls ----

static uint32_t end_of(const tli_quad_call *call) { return call->first + (call->stride ? call->count : 1); }

// The first call that reaches into the step.
static size_t first_call(const tli_draw_calls *calls, const tli_step *step) {
    size_t low = 0, high = calls->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (end_of(&calls->items[middle]) <= step->first) low = middle + 1;
        else high = middle;
    }
    return low;
}

// Loops over the step's calls.
#define EACH_CALL(call, renderer, step)                                                                   \
    for (const tli_quad_call *call =                                                                      \
             (renderer)->plan.calls.items + first_call(&(renderer)->plan.calls, step);                    \
         call < (renderer)->plan.calls.items + (renderer)->plan.calls.count && call->first < (step)->end; \
         call++)

// Only the effects' shader knows what to leave to sorting.
static uint32_t types_in(const tli_step *step, const tli_quad_call *call) {
    return call->types | (step->is_sorted ? 1 << TLI_USES_LIGHT : 0);
}

static tl_material_instance textures_in(tli_renderer *renderer, const tli_step *step,
                                        const tli_quad_call *call, tl_assets *assets) {
    tli_texture_set set = call->textures;
    for (int slot = 0; step->left_out.asset.id && slot < TLI_TEXTURE_SLOTS; slot++)
        if (set.slots[slot].asset.id == step->left_out.asset.id)
            set.slots[slot] = tli_programs_blank(&renderer->programs, assets);
    return tli_programs_textures(&renderer->programs, assets, &set);
}

void tli_step_add_programs(tli_renderer *renderer, const tli_step *step, tl_assets *assets) {
    tli_shading first = step->has_depth ? TLI_SHADING_OCCLUDE : TLI_SHADING_FLAT;
    tli_shading last = step->is_sorted ? TLI_SHADING_GATHER : step->has_depth ? TLI_SHADING_PAINT : first;
    if (!renderer->plan.calls.count || step->first >= step->end) return;
    EACH_CALL(call, renderer, step) {
        for (tli_shading shading = first; shading <= last; shading++)
            tli_programs_add_variant(&renderer->programs, assets, types_in(step, call), shading);
        textures_in(renderer, step, call, assets);
    }
    if (step->is_sorted) tli_programs_add_variant(&renderer->programs, assets, 0, TLI_SHADING_RESOLVE);
}

static bool draw_call(tli_renderer *renderer, tl_pass *pass, const tli_step *step, const tli_quad_call *call,
                      tli_shader_view view) {
    view.first = call->first > step->first ? call->first : step->first;
    view.count =
        !call->stride ? call->count : (end_of(call) < step->end ? end_of(call) : step->end) - view.first;
    view.stride = call->stride;
    for (int slot = 0; slot < TLI_TEXTURE_SLOTS; slot++)
        view.texture_keys[slot] = tli_texture_key(call->textures.slots[slot]);
    uint32_t per_instance = view.count < TLI_QUADS_PER_INSTANCE ? view.count : TLI_QUADS_PER_INSTANCE;
    renderer->draw_calls++;
    tl_bytes data = {&view,
                     types_in(step, call) & TLI_EFFECT_TYPES ? sizeof view : offsetof(tli_shader_view, eye)};
    renderer->other_bytes += data.size;
    return tl_pass_set_draw_data(pass, data) &&
           tl_pass_draw_range(pass, &(tl_draw_range){
                                        .indices = renderer->programs.indices,
                                        .short_indices = true,
                                        .count = 6 * per_instance,
                                        .instances = (view.count + per_instance - 1) / per_instance,
                                    });
}

bool tli_step_draw_items(tli_renderer *renderer, const tli_step *step, tli_shader_view view,
                         tli_shading shading, tl_pass *pass, tl_assets *assets) {
    tli_programs *programs = &renderer->programs;
    if (!renderer->plan.calls.count || step->first >= step->end) return true;
    if (step->bindings.asset.id && !tl_pass_bind(pass, step->bindings)) return false;
    EACH_CALL(call, renderer, step)
    if (!tl_pass_use(pass, tli_programs_variant(programs, types_in(step, call), shading)) ||
        !tl_pass_bind(pass, programs->buffers) ||
        !tl_pass_bind(pass, textures_in(renderer, step, call, assets)) ||
        !draw_call(renderer, pass, step, call, view))
        return false;
    return true;
}

// ---- Passes ----

static bool erase(tli_renderer *renderer, tl_pass *pass, tl_color color) {
    renderer->draw_calls++;
    renderer->other_bytes += sizeof color;
    return tl_pass_use(pass, renderer->programs.eraser) && tl_pass_set_draw_data(pass, TL_BYTES(color)) &&
           tl_pass_draw(pass, 3, 1);
}

static tl_pass_desc describe_pass(const tli_step *step, tli_shading shading, tl_color background,
                                  bool loads) {
    tl_pass_desc desc = {.name = "scene", .colors[0] = {step->target, .clear = background, .raw = true}};
    if (loads || step->start == TLI_START_LOAD || shading == TLI_SHADING_PAINT)
        desc.colors[0].start = TL_COLOR_LOAD;
    else if (background.a == 0 || step->start == TLI_START_TRANSPARENT)
        desc.colors[0].start = TL_COLOR_TRANSPARENT;
    if (shading == TLI_SHADING_OCCLUDE) {
        desc.colors[1] = (tl_color_target){.texture = step->surface_depths, .start = TL_COLOR_TRANSPARENT};
        desc.depth = (tl_depth_target){.format = TL_FORMAT_DEPTH32F, .start = TL_DEPTH_CLEAR_ZERO};
    }
    if (shading == TLI_SHADING_PAINT)
        desc.depth = (tl_depth_target){.format = TL_FORMAT_DEPTH32F, .start = TL_DEPTH_LOAD};
    return desc;
}

static bool draw_pass(tli_renderer *renderer, const tli_step *step, tli_shading shading, tl_color background,
                      const tli_region *damage, tl_frame *frame, tl_assets *assets) {
    bool loads = damage || (!step->target.asset.id && tl_frame_drawn(frame));
    tl_pass_desc desc = describe_pass(step, shading, background, loads);
    tl_pass *pass = tl_pass_begin(frame, &desc);
    bool is_whole =
        pass && (!damage || tl_pass_set_scissor(pass, damage->x, damage->y, damage->width, damage->height));
    if (damage && step->start == TLI_START_BACKGROUND)
        is_whole = is_whole && erase(renderer, pass, background);
    tli_shader_view view = step->view;
    uint32_t rounds = shading == TLI_SHADING_PAINT && !step->is_sorted ? 2 : 1;
    for (; is_whole && view.round < rounds; view.round++)
        is_whole = tli_step_draw_items(renderer, step, view, shading, pass, assets);
    return tl_pass_end(pass) && is_whole;
}

// A pass cannot read its own target, so painting against the depth takes a second one.
bool tli_step_draw(tli_renderer *renderer, const tli_step *step, tl_color background,
                   const tli_region *damage, tl_frame *frame, tl_gpu *gpu, tl_assets *assets) {
    if (!step->has_depth)
        return draw_pass(renderer, step, TLI_SHADING_FLAT, background, damage, frame, assets);
    return draw_pass(renderer, step, TLI_SHADING_OCCLUDE, background, NULL, frame, assets) &&
           draw_pass(renderer, step, TLI_SHADING_PAINT, background, NULL, frame, assets) &&
           (!step->is_sorted || tli_effects->draw_sorted(renderer, step, frame, gpu, assets));
}
