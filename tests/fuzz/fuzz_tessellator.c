// Any path through the tessellator, the stroker and the mesh packer: nothing that the shader will follow
// leads outside the texels, and a polygon's coverage agrees with counting crossings.
#include <stdlib.h>
#include <string.h>

#include "scene/geometry/fill.h"
#include "scene/geometry/stroke.h"
#include "scene/geometry/triangles.h"
#include "scene/math/vec.h"

enum { MAX_POINTS = 60, WILD = 1, CURVED = 2, SPATIAL = 4 };

static void require(bool promise) {
    if (!promise) abort();
}

// Small whole numbers make the coincidences that break tessellators; any bits make the extremes.
static float read_number(const uint8_t **at, const uint8_t *end, unsigned mode) {
    float number = 0;
    if (mode & WILD && end - *at >= 4) memcpy(&number, (*at += 4) - 4, 4);
    else if (*at < end) number = (float)(*(*at)++ % 33);
    return number;
}

static tl_vec3 read_point(const uint8_t **at, const uint8_t *end, unsigned mode) {
    tl_vec3 point = {0, 0, 0};
    point.x = read_number(at, end, mode);
    point.y = read_number(at, end, mode);
    if (mode & SPATIAL) point.z = read_number(at, end, mode);
    return point;
}

// The winding number, or false if the point is too near an edge to tell.
static bool count_crossings(const tl_path *path, tl_vec3 point, int *winding) {
    tl_vec3 start = path->steps[0].to;
    for (size_t i = 1; i <= path->count; i++) {
        bool closing = i == path->count || path->steps[i].verb == TLI_PATH_MOVE;
        tl_vec3 a = path->steps[i - 1].to, b = closing ? start : path->steps[i].to;
        if (closing && i < path->count) start = path->steps[i].to;
        float side = tli_cross(tli_sub(b, a), tli_sub(point, a)).z;
        if (fabsf(side) < 0.1f * tli_length(tli_sub(b, a))) return false;
        if ((a.y <= point.y) != (b.y <= point.y) && (side > 0) == (b.y > a.y)) *winding += side > 0 ? 1 : -1;
    }
    return true;
}

static void check_fill(const tl_path *path, bool is_polygon) {
    tli_tessellator work = {0};
    tli_texels texels = {0};
    tli_fill fill;
    require(tli_tessellate(&work, path, &fill, &texels));
    for (uint32_t i = 0; i < fill.side * fill.side; i++)
        require(texels.items[i].u[0] + 2 * (size_t)texels.items[i].u[1] <= texels.count);
    for (int i = 0; fill.side && i < 49; i++) {
        int row = i / 7, winding = 0;
        tl_vec2 low = {(float)(i % 7) / 6.01f, (float)row / 6.01f}, high = {low.x + 1e-3f, low.y + 1e-3f};
        float nonzero = tli_fill_coverage(&fill, texels.items, low, high, false);
        float even_odd = tli_fill_coverage(&fill, texels.items, low, high, true);
        require(nonzero >= 0 && nonzero < 1.01f && even_odd >= 0 && even_odd < 1.01f);
        tl_vec3 point = tli_add(fill.origin, tli_add(tli_times(fill.u, low.x), tli_times(fill.v, low.y)));
        if (!is_polygon || !count_crossings(path, point, &winding)) continue;
        require(fabsf(nonzero - (float)(winding != 0)) < 0.01f &&
                fabsf(even_odd - (float)(winding & 1)) < 0.01f);
    }
    tli_array_free(&texels);
    tli_tessellator_release(&work);
}

static void check_stroke(const tl_path *path, unsigned mode) {
    tl_stroke stroke = {.width = 2, .miter_limit = 4, .dash = 1, .gap = (float)(mode >> 7)};
    stroke.cap = (tl_cap)((mode >> 3) % 3);
    stroke.join = (tl_join)((mode >> 5) % 3);
    tli_segments segments = {0};
    tli_texels lists = {0};
    tli_box_tree boxes = {0};
    tl_bounds bounds = TLI_NO_BOUNDS;
    float coarse = tli_path_length(path) / 1000 + 0.01f;
    const tli_tolerance tolerance = {coarse, mode & CURVED ? coarse / 16 : 0, {4, 4}, {12, 12}};
    require(tli_stroke(path, &stroke, &tolerance,
                       &(tli_stroke_output){&segments, SIZE_MAX, &bounds, false}) == TLI_STROKED);
    require(segments.count < 2 || tli_find_overlaps(segments.items, segments.count, &boxes, &lists));
    for (size_t i = 0; i < segments.count; i++) {
        const tli_segment *segment = &segments.items[i];
        require(i > 0 || !(segment->flags & TLI_SEGMENT_AFTER_OTHER));
        if (!segment->overlaps) continue;
        require(lists.items && segment->overlaps <= lists.count);
        const tli_texel *list = &lists.items[segment->overlaps - 1];
        require(segment->overlaps + list->u[0] / 4 <= lists.count);
        for (uint32_t j = 1; j <= list->u[0]; j++) require(list[j / 4].u[j % 4] - 1 < i);
    }
    tli_array_free(&segments);
    tli_array_free(&lists);
    tli_array_free(&boxes);
}

static void check_mesh(const tl_path *path) {
    tl_scene_vertex vertices[2 * MAX_POINTS] = {0};
    uint32_t indices[2 * MAX_POINTS];
    for (uint32_t i = 0; i < path->count; i++) vertices[indices[i] = i].position = path->steps[i].to;
    tli_primitive mesh = {.vertices = vertices,
                          .vertex_count = path->count,
                          .indices = indices,
                          .index_count = path->count / 3 * 3};
    tli_texels texels = {0};
    tli_packed_triangles packed;
    require(tli_pack_triangles(&mesh, NULL, &packed, &texels));
    for (size_t i = packed.first_piece; i < texels.count; i++)
        for (int corner = 0; corner < 3; corner++) require(texels.items[i].u[corner] < packed.first_piece);
    tli_array_free(&texels);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) return 0;
    const uint8_t *at = bytes + 1, *end = bytes + size;
    unsigned mode = bytes[0];
    tl_path path = {0};
    for (int i = 0; i < MAX_POINTS && at < end; i++) {
        tli_path_step step = {.verb = (tli_path_verb)(*at++ % 4)};
        if (step.verb == TLI_PATH_CUBIC && !(mode & CURVED)) step.verb = TLI_PATH_LINE;
        step.to = read_point(&at, end, mode);
        if (step.verb == TLI_PATH_CUBIC) step.first = read_point(&at, end, mode);
        if (step.verb == TLI_PATH_CUBIC) step.second = read_point(&at, end, mode);
        tli_path_add(&path, step);
    }
    if (!path.fault) {
        check_fill(&path, !(mode & (WILD | CURVED | SPATIAL)));
        check_stroke(&path, mode);
        if (path.count >= 3) check_mesh(&path);
    }
    tli_path_release(&path);
    return 0;
}
