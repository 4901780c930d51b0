// The kind for a rectangle around another drawable.
#include <talus/layout.h>

#include "scene/kinds/kinds.h"

static const float DEFAULT_GAP = 0.1f;

static void fill_surround(void *state) {
    tl_surround *surround = state;
    if (!tli_color_is_given(surround->stroke.color) &&
        (!tli_color_is_given(surround->fill) || surround->stroke.width != 0))
        surround->stroke.color = TL_YELLOW;
}

TL_DRAWABLE_WITH(tl_surround, given, out, .resolve_colors = fill_surround,
                 TL_FIELDS(tl_surround, opaque(around), zero_is(gap, DEFAULT_GAP), radius, fill,
                           typed(tl_stroke, stroke))) {
    tl_surround surround = *given;
    tl_metrics metrics;
    fill_surround(&surround);
    if (!tli_check_named(out, "around", surround.around) ||
        !tl_emitter_read_metrics(out, surround.around, &metrics))
        return;
    tl_vec3 center = tli_bounds_center(&metrics.ink), half = tli_half_size(&metrics.ink);
    float gap = tli_or(surround.gap, DEFAULT_GAP);
    tl_emit_rect(out, (tl_vec2){center.x, center.y}, (tl_vec2){2 * (half.x + gap), 2 * (half.y + gap)},
                 surround.radius, &(tl_style){surround.fill, .stroke = surround.stroke});
}
