// Paints translucency in order of depth, a band of the target at a time; see sorting.wgsl.
#include "scene/effects/state.h"

enum {
    FRAGMENT_WORDS = 5,
    // There is room for this many fragments at each pixel of a band, on average.
    MEAN_FRAGMENTS = 12,
    PIXEL_SIZE = 4 * (1 + FRAGMENT_WORDS * MEAN_FRAGMENTS),
    MOST_BYTES = 128 << 20,
};

bool tli_has_translucent_meshes(const tli_picture *picture) {
    TLI_EACH(const uint32_t, host, &picture->places.effects->hosts) {
        const tli_figure *figure = &picture->figures.all.items[*host];
        float opacity = picture->places.anchors.items[*host].opacity;
        if (figure->types & 1 << TLI_QUAD_TRIANGLES && opacity > 0 &&
            (opacity < 1 || figure->has_translucent_triangles))
            return true;
    }
    return false;
}

// A row has the heads of the pixels left of the region too, which is cheaper than to subtract.
static size_t row_size(const tli_step *step) {
    return (size_t)step->region.width * PIXEL_SIZE + (size_t)step->region.x * 4;
}

size_t tli_sorting_size(const tli_step *step, size_t limit) {
    uint64_t whole = 4 + (uint64_t)step->region.height * row_size(step);
    if (limit > MOST_BYTES) limit = MOST_BYTES;
    return whole < limit ? (size_t)whole : limit;
}

static bool resolve(tli_renderer *renderer, const tli_step *step, tli_shader_view view, tl_pass *pass) {
    renderer->draw_calls++;
    return tl_pass_use(pass, tli_programs_variant(&renderer->programs, 0, TLI_SHADING_RESOLVE)) &&
           tl_pass_bind(pass, step->bindings) && tl_pass_set_draw_data(pass, TL_BYTES(view)) &&
           tl_pass_draw(pass, 3, 1);
}

static bool draw_pass(tli_renderer *renderer, const tli_step *step, tli_shader_view view, uint32_t height,
                      tli_shading shading, tl_frame *frame, tl_assets *assets) {
    tl_pass *pass = tl_pass_begin(
        frame, &(tl_pass_desc){.name = "translucency",
                               .colors[0] = {step->target, .start = TL_COLOR_LOAD, .raw = true}});
    bool is_whole =
        tl_pass_set_scissor(pass, step->region.x, view.band_top, step->region.width, height) &&
        (shading == TLI_SHADING_GATHER ? tli_step_draw_items(renderer, step, view, shading, pass, assets)
                                       : resolve(renderer, step, view, pass));
    return tl_pass_end(pass) && is_whole;
}

// Resolving empties the heads, but a step of another shape may have left fragments where they lie.
bool tli_draw_sorted(tli_renderer *renderer, const tli_step *step, tl_frame *frame, tl_gpu *gpu,
                     tl_assets *assets) {
    uint32_t rows = (uint32_t)((tl_buffer_size(gpu, step->fragments) - 4) / row_size(step)),
             bottom = step->region.y + step->region.height;
    if (rows > step->region.height) rows = step->region.height;
    tli_shader_view view = step->view;
    view.band_width = step->region.x + step->region.width;
    view.first_fragment = 1 + rows * view.band_width;
    if (view.first_fragment > renderer->empty_heads && !tl_buffer_clear(gpu, step->fragments)) return false;
    renderer->empty_heads = view.first_fragment;
    for (view.band_top = step->region.y; view.band_top < bottom; view.band_top += rows) {
        static const uint32_t NONE_USED = 0;
        uint32_t height = bottom - view.band_top < rows ? bottom - view.band_top : rows;
        if (!tl_buffer_write(gpu, step->fragments, 0, TL_BYTES(NONE_USED)) ||
            !draw_pass(renderer, step, view, height, TLI_SHADING_GATHER, frame, assets) ||
            !draw_pass(renderer, step, view, height, TLI_SHADING_RESOLVE, frame, assets))
            return false;
    }
    return true;
}
