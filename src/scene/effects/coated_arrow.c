// A kind's arrow, whose shaft and heads share one coat. It stands apart from project/arrow.c, which every
// scene links, so that a program without arrows does not carry the effects.
#include "scene/project/arrow.h"
#include "scene/project/emitter.h"

static const float HEAD_WIDTHS = 6; // a head's default length, in stroke widths

static bool is_one_open_contour(const tl_path *path) {
    for (size_t i = 1; i < path->count; i++)
        if (path->steps[i].verb == TLI_PATH_MOVE || path->steps[i].verb == TLI_PATH_CLOSE) return false;
    return true;
}

void tl_emit_arrow(tl_emitter *out, const tl_path *spine, const tl_arrow_desc *desc) {
    tl_arrow_desc look = desc ? *desc : (tl_arrow_desc){0};
    if (!spine || !is_one_open_contour(spine))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tl_emit_arrow: the spine must be one open contour");
    if (!spine || tli_emitter_failed(out) || !tli_check_length(out, "head", look.head) ||
        !tli_check_length(out, "the stroke's width", look.stroke.width))
        return;
    if (look.stroke.width == 0) look.stroke.width = TLI_DEFAULT_STROKE_WIDTH;
    look.stroke.color = tli_color_or_white(look.stroke.color);
    float head = look.head > 0 ? look.head : HEAD_WIDTHS * look.stroke.width;
    tl_emit_push_coat(out);
    tli_emit_arrow(out, &(tli_arrow){*spine, {look.both_ends ? head : 0, head}},
                   &(tli_primitive){.style.stroke = look.stroke});
    tl_emit_pop(out);
}
