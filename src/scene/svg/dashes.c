// Dashed strokes. One dash and one gap are the renderer's to draw; any other pattern is cut into the path.
#include "scene/svg/draw.h"

enum { MOST_LENGTHS = 64 };

typedef struct {
    double lengths[2 * MOST_LENGTHS]; // dashes and gaps by turns
    size_t count;
    double period, offset;
} Pattern;

static Pattern read_pattern(const tli_svg_painter *painter, const tli_svg_frame *frame, double unit) {
    tli_svg_units units = painter->units;
    units.em = frame->style.font_size;
    Pattern pattern = {0};
    tli_svg_length length;
    for (const char *at = frame->style.dashes;
         pattern.count < MOST_LENGTHS && tli_svg_take_length(&at, &units, &length);)
        pattern.period += pattern.lengths[pattern.count++] =
            unit * tli_svg_measure(frame, length, TLI_SVG_DIAGONAL);
    if (pattern.count % 2) {
        memcpy(pattern.lengths + pattern.count, pattern.lengths, pattern.count * sizeof(double));
        pattern.count *= 2;
        pattern.period *= 2;
    }
    double offset = unit * tli_svg_measure(frame, frame->style.dash_offset, TLI_SVG_DIAGONAL);
    if (pattern.period > 0) pattern.offset = offset - pattern.period * floor(offset / pattern.period);
    return pattern;
}

// Goes along one contour.
typedef struct {
    const tli_flat_point *point, *last; // the line in hand starts at `point`
} Walk;

static tl_vec3 point_at(const Walk *walk, double distance) {
    const tli_flat_point *a = walk->point, *b = a < walk->last ? a + 1 : a;
    return tli_mix_points(
        a->position, b->position,
        b->distance > a->distance ? (float)((distance - a->distance) / (b->distance - a->distance)) : 0);
}

static void add_dash(tl_path *dashes, Walk *walk, double from, double to) {
    while (walk->point < walk->last && walk->point[1].distance < from) walk->point++;
    tl_path_move_to_3d(dashes, point_at(walk, from));
    while (walk->point < walk->last && walk->point[1].distance < to)
        tl_path_line_to_3d(dashes, (++walk->point)->position);
    tl_path_line_to_3d(dashes, point_at(walk, to));
}

static void cut_contour(tli_svg_document *document, const Pattern *pattern, Walk walk, tl_path *dashes) {
    double start = walk.point->distance, end = walk.last->distance;
    // The whole cost is known before any is paid.
    if (!tli_svg_spend(document, TLI_SVG_SEGMENTS,
                       (size_t)fmin(((end - start) / pattern->period + 2) * (double)pattern->count, 1e9)))
        return;
    double done = -pattern->offset;
    for (size_t i = 0; done <= end - start; i = (i + 2) % pattern->count) {
        double from = start + done, to = from + pattern->lengths[i];
        if (to > start || from == start) add_dash(dashes, &walk, fmax(from, start), fmin(to, end));
        done += pattern->lengths[i] + pattern->lengths[i + 1];
    }
}

static void cut(tli_svg_document *document, const Pattern *pattern, tl_path *path) {
    static const float SHARE_OF_SIZE = 1e-4f;
    tl_bounds bounds = tli_svg_bounds_of(path);
    tli_flat_path flat = {0};
    bool has_memory =
        tli_bounds_empty(&bounds) ||
        tli_path_flatten(path, tli_max(SHARE_OF_SIZE * tli_length(tli_sub(bounds.max, bounds.min)), 1e-9f),
                         &flat);
    tl_path_clear(path);
    for (size_t i = 0; tli_svg_require_memory(document, has_memory) && i < flat.contour_count; i++) {
        const tli_flat_point *first = flat.points + flat.contours[i].first;
        cut_contour(document, pattern, (Walk){first, first + flat.contours[i].count - 1}, path);
    }
    tli_flat_release(&flat);
}

void tli_svg_dash(tli_svg_painter *painter, const tli_svg_frame *frame, double unit, double scale,
                  tl_stroke *stroke, tl_path *path) {
    Pattern pattern = read_pattern(painter, frame, unit);
    if (!(pattern.period > 0) || !tli_svg_is_modest(pattern.period * scale)) return;
    if (pattern.count > 2) {
        cut(painter->document, &pattern, path);
    } else if (pattern.lengths[1] > 0) {
        stroke->dash = (float)(pattern.lengths[0] * scale);
        stroke->gap = (float)(pattern.lengths[1] * scale);
        stroke->dash_offset = (float)(pattern.offset * scale);
    }
}
