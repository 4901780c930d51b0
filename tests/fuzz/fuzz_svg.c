// Any bytes as SVG path data: they are refused with an offset inside them, or give a path that
// keeps its promises and can be measured, trimmed and flattened.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scene/path/path.h"

static void require(bool promise) {
    if (!promise) abort();
}

static bool is_finite(tl_vec3 point) { return isfinite(point.x) && isfinite(point.y) && isfinite(point.z); }

static void check(const tl_path *path) {
    require(path->fault == TLI_PATH_SOUND);
    require(path->count == 0 || path->steps[0].verb == TLI_PATH_MOVE);
    tl_vec3 min, max;
    if (tli_path_bounds(path, &min, &max)) require(is_finite(min) && is_finite(max) && min.x <= max.x);
    tli_flat_path flat = {0};
    require(tli_path_flatten(path, tli_path_length(path) / 1000, &flat));
    for (size_t i = 0; i < flat.point_count; i++) {
        require(is_finite(flat.points[i].position));
        require(i == 0 || flat.points[i].distance >= flat.points[i - 1].distance);
    }
    require(is_finite(tli_flat_point_at(&flat, tli_flat_length(&flat) / 3)));
    tli_flat_release(&flat);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *data = calloc(size + 1, 1);
    memcpy(data, bytes, size);
    tl_path path = {0}, part = {0};
    tli_svg_error error;
    if (tli_path_add_svg(&path, data, &error)) {
        check(&path);
        float length = tli_path_length(&path);
        tli_path_trim(&part, &path, length / 4, length / 2);
        check(&part);
    } else {
        require(error.offset <= size && error.cause && path.count == 0);
    }
    tli_path_release(&part);
    tli_path_release(&path);
    free(data);
    return 0;
}
