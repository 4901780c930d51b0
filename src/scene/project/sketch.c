#include "scene/project/sketch.h"

#include <talus/memory.h>

void tli_sketch_release(tli_sketch *sketch) {
    for (size_t i = 0; i < sketch->capacity; i++) {
        tli_path_release(&sketch->primitives[i].path);
        tl_free(sketch->primitives[i].vertices);
        tl_free(sketch->primitives[i].indices);
    }
    tl_free(sketch->primitives);
    tli_array_free(&sketch->watched);
    tli_array_free(&sketch->parts);
    *sketch = (tli_sketch){0};
}

// Counter-clockwise from the top of the right side, so a circle starts at its rightmost point.
static void add_box(tl_path *path, tl_vec3 center, tl_vec2 half, float radius) {
    static const tl_vec2 CORNERS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const tl_vec2 SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    size_t first = path->count;
    tl_vec2 pen = {0, 0};
    for (int i = 0; i < 4; i++) {
        tl_vec2 pivot = {center.x + CORNERS[i].x * (half.x - radius),
                         center.y + CORNERS[i].y * (half.y - radius)};
        tl_vec2 u = {SIDES[i].x * radius, SIDES[i].y * radius};
        tl_vec2 v = {SIDES[i + 1].x * radius, SIDES[i + 1].y * radius};
        tl_vec2 start = {pivot.x + u.x, pivot.y + u.y};
        if (i == 0) tl_path_move_to(path, start);
        else if (start.x != pen.x || start.y != pen.y) tl_path_line_to(path, start);
        pen = (tl_vec2){pivot.x + v.x, pivot.y + v.y};
        if (radius == 0) continue;
        tli_path_sweep(path, pivot, u, v, 0, TLI_TURN / 4);
        tli_path_land(path, pen);
    }
    tl_path_close(path);
    path->contour_start.z = center.z;
    for (size_t i = first; i < path->count; i++)
        path->steps[i].first.z = path->steps[i].second.z = path->steps[i].to.z = center.z;
}

void tli_primitive_outline(const tli_primitive *primitive, tl_path *path) {
    if (primitive->type == TLI_BOX || primitive->type == TLI_IMAGE)
        add_box(path, primitive->offset, primitive->half_size, primitive->radius);
    else tli_path_append(path, &primitive->path, primitive->scale, primitive->offset);
}
