#include "scene/kinds/kinds.h"

#include <math.h>

void tli_emit_stroked(tl_emitter *out, tl_path *path, tl_stroke stroke) {
    stroke.color = tli_color_or_white(stroke.color);
    tl_emit_path(out, path, &(tl_style){.stroke = stroke});
    tli_path_release(path);
}

bool tli_check_range(tl_emitter *out, const char *field, double from, double to) {
    if (isfinite(to - from)) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s runs from %g to %g; both must be finite", field, from, to);
    return false;
}
