// What placing and arranging share.
#pragma once

#include <talus/layout.h>

#include "scene/project/bounds.h"

#define TLI_DEFAULT_GAP 0.25f

static inline bool tli_is_line_up(tl_line_up align) { return (unsigned)align <= TL_LINE_UP_BASELINES; }

// Whether it lines things up along x, as a column's are.
static inline bool tli_lines_up_x(tl_line_up align) {
    return align == TL_LINE_UP_LEFTS || align == TL_LINE_UP_RIGHTS;
}

// The x or the y that is lined up.
static inline float tli_line_of(const tl_metrics *metrics, tl_line_up align) {
    switch (align) {
    case TL_LINE_UP_LEFTS: return metrics->box.min.x;
    case TL_LINE_UP_RIGHTS: return metrics->box.max.x;
    case TL_LINE_UP_TOPS: return metrics->box.max.y;
    case TL_LINE_UP_BOTTOMS: return metrics->box.min.y;
    case TL_LINE_UP_BASELINES: return metrics->baseline;
    default: return tli_bounds_center(&metrics->box).y;
    }
}
