// A pass's life, from its beginning to its end.
#include "graphics/pass/pass.h"
#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

bool tli_pass_fail(tl_pass *pass, tl_error_code code, const char *format, ...) {
    char message[TLI_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return tli_gpu_fail(pass->gpu, code, "pass \"%s\": %s", pass->name, message);
}

bool tli_pass_is_open(tl_pass *pass, const char *call) {
    if (!pass) return false;
    TLI_ASSERT(!pass->raw == !pass->gpu->open_pass);
    return pass->raw ||
           tli_pass_fail(pass, TL_ERROR_STATE, "%s came after tl_pass_end; begin a new pass", call);
}

static bool find_target(tl_gpu *gpu, tl_texture texture, tl_texture_view view, tli_target *target) {
    return !texture.asset.id || tli_resolved(gpu, tli_texture_resolve(gpu->assets, texture, view, target));
}

static bool find_targets(tl_gpu *gpu, const tl_pass_desc *desc, tli_pass_targets *targets) {
    for (int i = 0; i < TL_MAX_COLOR_TARGETS; i++) {
        const tl_color_target *color = &desc->colors[i];
        if (!find_target(gpu, color->texture, color->view, &targets->colors[i]) ||
            !find_target(gpu, color->resolve, (tl_texture_view){0}, &targets->resolves[i]))
            return false;
    }
    return find_target(gpu, desc->depth.texture, desc->depth.view, &targets->depth);
}

static void mark(const tl_pass *pass, const tli_target *target) {
    if (target->view) tli_gpu_mark(pass->gpu, target->use);
}

static tli_target frame_target(tl_frame *frame) {
    const tli_frame_image *image = &frame->image;
    return (tli_target){image->view, image->raw_view, TL_FORMAT_RGBA8_SRGB, image->width, image->height,
                        1,           &frame->use};
}

static void mark_targets(const tl_pass *pass, const tli_pass_targets *targets) {
    for (uint32_t i = 0; i < pass->format.color_count; i++) {
        mark(pass, &targets->colors[i]);
        mark(pass, &targets->resolves[i]);
    }
    mark(pass, &targets->depth);
}

tl_pass *tl_pass_begin(tl_frame *frame, const tl_pass_desc *desc) {
    static const tl_pass_desc DEFAULTS;
    if (!desc) desc = &DEFAULTS;
    tl_gpu *gpu = tli_frame_gpu(frame, __func__);
    tli_pass_targets targets = {0};
    if (!gpu || !find_targets(gpu, desc, &targets) || !tli_gpu_between_passes(gpu, __func__)) return NULL;
    bool to_frame = !desc->depth_only && !targets.colors[0].view;
    if (to_frame && !frame->active) return NULL;
    if (to_frame) targets.colors[0] = frame_target(frame);

    tl_pass *pass = &gpu->passes->current;
    TLI_ASSERT(!pass->raw && !gpu->passes->draw_pages.page && !gpu->passes->draw_pages.used);
    *pass = (tl_pass){.gpu = gpu, .to_frame = to_frame, .raw_colors = desc->colors[0].raw};
    tli_name_copy(pass->name, sizeof pass->name, desc->name ? desc->name : "unnamed");
    if (!tli_pass_attach(pass, desc, &targets)) return NULL;
    tli_gpu_enter_pass(gpu, pass->name);
    mark_targets(pass, &targets);

    pass->scissor = (tli_rect){0, 0, pass->width, pass->height};
    if (desc->colors[0].start != TL_COLOR_LOAD) pass->damage = pass->scissor;
    return pass;
}

static void stop_encoding(tl_pass *pass) {
    wgpuRenderPassEncoderEnd(pass->raw);
    wgpuRenderPassEncoderRelease(pass->raw);
    pass->raw = NULL;
    tli_gpu_leave_pass(pass->gpu);
}

bool tl_pass_end(tl_pass *pass) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    tl_gpu *gpu = pass->gpu;
    stop_encoding(pass);
    tli_draw_data_send(gpu);
    TLI_ASSERT(!pass->to_frame ||
               (pass->width == gpu->frame.image.width && pass->height == gpu->frame.image.height));

    tli_subject outer = tl__set_subject((tli_subject){"pass", pass->name});
    bool sent = tli_gpu_flush(gpu);
    tl__set_subject(outer);
    if (!sent) return false;
    if (pass->to_frame) tli_frame_damage(&gpu->frame, pass->damage, pass->raw_colors);
    gpu->counts[TL_GPU_PASSES]++;
    return true;
}

void tli_passes_end_forgotten(tl_gpu *gpu) {
    tl_pass *pass = &gpu->passes->current;
    if (!pass->raw) return;
    tli_pass_fail(pass, TL_ERROR_STATE, "it was still open at the end of the tick; call tl_pass_end");
    tl_pass_end(pass);
}

bool tli_passes_new(tl_gpu *gpu) {
    gpu->passes = tl_alloc_zeroed(1, sizeof *gpu->passes);
    return gpu->passes != NULL;
}

void tli_passes_free(tl_gpu *gpu) {
    tli_passes *passes = gpu->passes;
    if (passes->current.raw) stop_encoding(&passes->current);
    tli_draw_data_free(&passes->draw_pages);
    tli_scratch_release_all(gpu);
    tli_array_free(&passes->scratch);
    tl_free(passes);
}
