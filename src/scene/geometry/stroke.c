#include "scene/geometry/stroke.h"

#include "scene/math/vec.h"

enum {
    // Where curves are refined, each is halved until a piece takes this few lines, and so can be left out
    // alone.
    LINES_IN_A_PIECE = 16,
    MOST_HALVINGS = 6,
};

typedef struct {
    const tl_stroke *stroke;
    const tli_tolerance *tolerance;
    tli_stroke_output *output;
    tli_stroke_result result;
    tli_segment next;     // all but its `to`
    size_t contour_start; // among the segments
    double length;        // of the contour so far, if it is dashed
    tl_bounds bounds;
} Stroker;

static float place_in_pattern(const tl_stroke *stroke, double distance) {
    double period = (double)stroke->dash + stroke->gap;
    if (period == 0) return 0;
    double place = fmod(distance + stroke->dash_offset, period);
    return (float)(place < 0 ? place + period : place);
}

// Whether the stroke runs unbroken through the point where a closed contour starts and ends.
static bool closes_up(const tl_stroke *stroke, double length) {
    if (stroke->gap == 0) return true;
    float at_end = place_in_pattern(stroke, length);
    return place_in_pattern(stroke, 0) < stroke->dash && at_end > 0 && at_end <= stroke->dash;
}

static inline uint32_t flags_with(const tl_stroke *stroke, tl_join join) {
    return (uint32_t)stroke->cap << TLI_SEGMENT_CAP_SHIFT | (uint32_t)join << TLI_SEGMENT_JOIN_SHIFT;
}

static inline bool make_room(Stroker *stroker, size_t more) {
    tli_segments *segments = stroker->output->segments;
    if (segments->count > stroker->output->most) stroker->result = TLI_STROKE_TOO_LONG;
    else if (!tli_array_reserve(segments, segments->count + more)) stroker->result = TLI_STROKE_NO_MEMORY;
    return stroker->result == TLI_STROKED;
}

// `join` is for the corner at `to`. There is room.
static inline void add_line(Stroker *stroker, tl_vec3 to, tl_join join) {
    tli_segments *segments = stroker->output->segments;
    tli_segment *next = &stroker->next;
    if (!tli_equal(to, next->from)) {
        tli_segment *added = &segments->items[segments->count++];
        *added = *next;
        added->to = to;
        if (next->gap > 0) {
            added->dash_offset = place_in_pattern(stroker->stroke, stroker->length);
            stroker->length += tli_length(tli_sub(to, next->from));
        }
        tli_bounds_add(&stroker->bounds, to);
        next->before = next->from;
        next->from = to;
    }
    next->flags = flags_with(stroker->stroke, join) | TLI_SEGMENT_AFTER_OTHER;
}

static void add_lines(Stroker *stroker, tl_vec3 from, const tli_path_step *curve, int count,
                      tl_join last_join) {
    if (!make_room(stroker, (size_t)count)) return;
    tli_cubic cubic = tli_cubic_of(from, curve);
    for (int i = 1; i < count; i++)
        add_line(stroker, tli_cubic_point(&cubic, (double)i / count), TL_JOIN_ROUND);
    add_line(stroker, curve->to, last_join);
}

// ---- Refining ----

static bool is_in_region(const tli_tolerance *tolerance, tl_vec3 from, const tli_path_step *curve) {
    tl_bounds hull = {from, from};
    tli_bounds_add(&hull, curve->first);
    tli_bounds_add(&hull, curve->second);
    tli_bounds_add(&hull, curve->to);
    return hull.max.x >= tolerance->low.x && hull.min.x <= tolerance->high.x &&
           hull.max.y >= tolerance->low.y && hull.min.y <= tolerance->high.y;
}

static int fine_lines(const Stroker *stroker, tl_vec3 from, const tli_path_step *piece, int halvings) {
    int lines = tli_step_lines(from, piece, stroker->tolerance->fine);
    return halvings == MOST_HALVINGS && lines > LINES_IN_A_PIECE ? LINES_IN_A_PIECE : lines;
}

// Adds up the lines that refining would give, in their order, so that dashes further on fall in the same
// places.
static void measure_finely(Stroker *stroker, tl_vec3 from, const tli_path_step *piece, int halvings) {
    int lines = fine_lines(stroker, from, piece, halvings);
    if (lines > LINES_IN_A_PIECE) {
        tli_path_step first = tli_step_part(from, piece, 0, 0.5f),
                      second = tli_step_part(from, piece, 0.5f, 1);
        measure_finely(stroker, from, &first, halvings + 1);
        measure_finely(stroker, first.to, &second, halvings + 1);
        return;
    }
    tli_cubic cubic = tli_cubic_of(from, piece);
    for (int i = 1; i <= lines; i++) {
        tl_vec3 to = i < lines ? tli_cubic_point(&cubic, (double)i / lines) : piece->to;
        stroker->length += tli_length(tli_sub(to, from));
        from = to;
    }
}

static void add_refined(Stroker *stroker, tl_vec3 from, const tli_path_step *piece, int halvings,
                        tl_join last_join) {
    if (!is_in_region(stroker->tolerance, from, piece)) {
        double length = stroker->length;
        add_lines(stroker, from, piece, tli_step_lines(from, piece, stroker->tolerance->coarse), last_join);
        stroker->length = length;
        if (stroker->stroke->gap > 0) measure_finely(stroker, from, piece, halvings);
        return;
    }
    int lines = fine_lines(stroker, from, piece, halvings);
    if (lines <= LINES_IN_A_PIECE) {
        add_lines(stroker, from, piece, lines, last_join);
        return;
    }
    tli_path_step first = tli_step_part(from, piece, 0, 0.5f), second = tli_step_part(from, piece, 0.5f, 1);
    add_refined(stroker, from, &first, halvings + 1, TL_JOIN_ROUND);
    add_refined(stroker, first.to, &second, halvings + 1, last_join);
}

// ---- Contours ----

static void begin_contour(Stroker *stroker, tl_vec3 at) {
    stroker->next.from = stroker->next.before = at;
    stroker->contour_start = stroker->output->segments->count;
    stroker->length = 0;
    tli_bounds_add(&stroker->bounds, at);
}

static void end_contour(Stroker *stroker, bool is_closed) {
    const tl_stroke *stroke = stroker->stroke;
    tli_segments *segments = stroker->output->segments;
    if (segments->count == stroker->contour_start) { // a point gets its caps
        if (!make_room(stroker, 1)) return;
        tli_segment *point = &segments->items[segments->count++];
        *point = stroker->next;
        point->to = point->from;
        point->dash_offset = place_in_pattern(stroke, 0);
    }
    tli_segment *first = &segments->items[stroker->contour_start],
                *last = &segments->items[segments->count - 1];
    first->flags = flags_with(stroke, stroke->join);
    if (is_closed && first != last && closes_up(stroke, stroker->length)) {
        first->before = last->from;
    } else {
        first->flags |= TLI_SEGMENT_CAPPED_START;
        last->flags |= TLI_SEGMENT_CAPPED_END;
        if (first != last) first[1].flags |= TLI_SEGMENT_OTHER_CAPPED;
    }
    stroker->output->has_miters |= first != last && stroke->join == TL_JOIN_MITER;
}

static inline void add_step(Stroker *stroker, const tli_path_step *step) {
    const tli_tolerance *tolerance = stroker->tolerance;
    tl_vec3 from = step[-1].to;
    tl_join join = stroker->stroke->join;
    if (step->verb != TLI_PATH_CUBIC) {
        if (make_room(stroker, 1)) add_line(stroker, step->to, join);
    } else if (tolerance->fine > 0) add_refined(stroker, from, step, 0, join);
    else add_lines(stroker, from, step, tli_step_lines(from, step, tolerance->coarse), join);
}

// Whether even the coarse lines would be too many. Most paths are too short to need counting.
static bool is_too_long(const tl_path *path, float tolerance, size_t room) {
    if (path->count * (path->has_curves ? TLI_MAX_CURVE_LINES : 1) <= room) return false;
    size_t lines = 0;
    for (const tli_path_step *step = path->steps + 1; step < path->steps + path->count && lines <= room;
         step++)
        if (step->verb != TLI_PATH_MOVE && !tli_equal(step->to, step[-1].to))
            lines += (size_t)tli_step_lines(step[-1].to, step, tolerance);
    return lines > room;
}

tli_stroke_result tli_stroke(const tl_path *path, const tl_stroke *stroke, const tli_tolerance *tolerance,
                             tli_stroke_output *output) {
    if (is_too_long(path, tolerance->coarse, output->most - output->segments->count))
        return TLI_STROKE_TOO_LONG;
    Stroker stroker = {
        .stroke = stroke,
        .tolerance = tolerance,
        .output = output,
        .next = {.half_width = stroke->width / 2,
                 .miter_limit = stroke->miter_limit,
                 .dash = stroke->dash,
                 .gap = stroke->gap},
        .bounds = *output->bounds,
    };
    for (size_t i = 1; i < path->count && stroker.result == TLI_STROKED; i++) {
        const tli_path_step *step = &path->steps[i];
        if (step->verb == TLI_PATH_MOVE) continue;
        if (step[-1].verb == TLI_PATH_MOVE) begin_contour(&stroker, step[-1].to);
        add_step(&stroker, step);
        if (i + 1 == path->count || step[1].verb == TLI_PATH_MOVE)
            end_contour(&stroker, step->verb == TLI_PATH_CLOSE);
    }
    *output->bounds = stroker.bounds;
    return output->segments->count > output->most ? TLI_STROKE_TOO_LONG : stroker.result;
}
