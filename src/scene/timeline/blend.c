// Blends two outlines. Contours are paired by size, and then the holes in each pair. Within a pair, points at
// the same share of the length go to each other, from the start and in the direction that move them least.
#include "scene/timeline/morph.h"

#include "scene/timeline/contours.h"

enum { SAMPLES = 64 };

static float length_of(const tli_contour *contour) {
    return contour->points[contour->count - 1].distance - contour->points[0].distance;
}

static tl_vec3 point_at(tli_contour *contour, float share) {
    const tli_flat_point *points = contour->points;
    if (contour->count == 1) return points[0].position;
    share = contour->start + (contour->reversed ? 1 - share : share);
    float distance = points[0].distance + (share > 1 ? share - 1 : share) * length_of(contour);
    size_t line = contour->line;
    while (line > 0 && points[line].distance > distance) line--;
    while (line + 2 < contour->count && points[line + 1].distance <= distance) line++;
    contour->line = line;
    const tli_flat_point *a = &points[line], *b = a + 1;
    return tli_mix_points(a->position, b->position,
                          b->distance > a->distance ? (distance - a->distance) / (b->distance - a->distance)
                                                    : 0);
}

// How far along the contour one of its points lies, whatever its start and direction.
static float plain_share(const tli_contour *contour, size_t point) {
    float length = length_of(contour);
    return length > 0 ? (contour->points[point].distance - contour->points[0].distance) / length : 0;
}

// The inverse of point_at, for one of the contour's own points.
static float share_of(const tli_contour *contour, size_t point) {
    float share = plain_share(contour, point) - contour->start;
    if (share < 0) share += 1;
    return contour->reversed ? 1 - share : share;
}

// Points at even shares of a contour, about their mean. They come twice, so that a run may start at any.
typedef struct {
    float x[2 * SAMPLES], y[2 * SAMPLES], z[2 * SAMPLES];
    float squares; // of their distances from the mean
} Samples;

static void sample(tli_contour *contour, Samples *samples) {
    tl_vec3 points[SAMPLES], sum = {0};
    for (int i = 0; i < SAMPLES; i++)
        sum = tli_add(sum, points[i] = point_at(contour, ((float)i + 0.5f) / (float)SAMPLES));
    samples->squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        tl_vec3 point = tli_sub(points[i], tli_times(sum, 1 / (float)SAMPLES));
        samples->x[i] = samples->x[i + SAMPLES] = point.x;
        samples->y[i] = samples->y[i + SAMPLES] = point.y;
        samples->z[i] = samples->z[i + SAMPLES] = point.z;
        samples->squares += tli_dot(point, point);
    }
}

// For each sample of `to` that the first of `from` might go to, how far all would travel beyond the move that
// they share.
static void find_travels(const Samples *from, const Samples *to, float travels[restrict SAMPLES]) {
    for (int shift = 0; shift < SAMPLES; shift++) travels[shift] = from->squares + to->squares;
    for (int i = 0; i < SAMPLES; i++) {
        float x = 2 * from->x[i], y = 2 * from->y[i], z = 2 * from->z[i];
        for (int shift = 0; shift < SAMPLES; shift++)
            travels[shift] -= x * to->x[i + shift] + y * to->y[i + shift] + z * to->z[i + shift];
    }
}

// Chooses where `loose` starts if it is closed and, where that is free, which way it runs.
static void align(tli_contour *fixed, tli_contour *loose) {
    Samples from, to;
    sample(fixed, &from);
    tli_contour trial = *loose;
    float least = INFINITY, travels[SAMPLES];
    bool was_reversed = loose->reversed;
    bool keeps_way = loose->is_directed || (loose->closed && (fixed->closed || fixed->is_directed));
    for (int way = keeps_way; way < 2; way++, trial.reversed = !trial.reversed) {
        sample(&trial, &to);
        find_travels(&from, &to, travels);
        float rounding = 1e-5f * (from.squares + to.squares);
        for (int i = 0; i < (loose->closed ? SAMPLES : 1); i++) {
            float travel = travels[trial.reversed ? (SAMPLES - i) % SAMPLES : i];
            if (travel >= least * 0.999f - rounding) continue; // a tie must fall the same way in every frame
            least = travel;
            loose->reversed = trial.reversed;
            loose->start = (float)i / (float)SAMPLES;
        }
    }
    // A closed contour keeps its direction, on which its holes depend, so the open one turns round instead.
    if (!loose->closed || loose->reversed == was_reversed) return;
    loose->reversed = was_reversed;
    fixed->reversed = !fixed->reversed;
}

// Goes through a contour's own points by rising share.
typedef struct {
    const tli_contour *contour;
    size_t point, left;
    float share; // of `point`; infinite after the last
} Walk;

static void step(Walk *walk) {
    const tli_contour *contour = walk->contour;
    walk->point += contour->reversed ? contour->count - 1 : 1;
    if (walk->point >= contour->count) walk->point -= contour->count;
    walk->share = walk->left-- ? share_of(contour, walk->point) : INFINITY;
}

static Walk begin_walk(const tli_contour *contour) {
    size_t first = 0; // the first point from the start on
    while (first + 1 < contour->count && plain_share(contour, first) < contour->start) first++;
    Walk walk = {contour, contour->reversed ? first : (first ? first : contour->count) - 1, contour->count,
                 0};
    step(&walk);
    return walk;
}

// Draws lines through points, but for those that the next line would pass close enough to anyway.
typedef struct {
    tl_path *path;
    tl_vec3 last, waiting;
    float strayed, tolerance; // by the points left out since `last`
} Pen;

static void draw_to(Pen *pen, tl_vec3 point) {
    tl_vec3 way = tli_sub(point, pen->last), aside = tli_sub(pen->waiting, pen->last);
    float square = tli_dot(way, way), share = square > 0 ? tli_clamp(tli_dot(aside, way) / square, 0, 1) : 0;
    pen->strayed += tli_length(tli_sub(aside, tli_times(way, share)));
    if (!(pen->strayed <= pen->tolerance)) {
        tl_path_line_to_3d(pen->path, pen->last = pen->waiting);
        pen->strayed = 0;
    }
    pen->waiting = point;
}

// The blend has a point wherever either contour has one, so the corners of both stay sharp.
static void blend_contours(tl_path *out, tli_contour from, tli_contour to, float amount) {
    static const float LEAST_STEP = 1e-5f, STRAY_PER_LENGTH = 4e-4f;
    if ((from.closed && !to.closed) || (to.is_directed && !from.is_directed)) align(&to, &from);
    else align(&from, &to);
    if (!tli_path_reserve(out, out->count + from.count + to.count + 2)) return;
    tl_vec3 start = tli_mix_points(point_at(&from, 0), point_at(&to, 0), amount);
    float length = length_of(&from) + (length_of(&to) - length_of(&from)) * tli_fraction(amount);
    Pen pen = {out, start, start, .tolerance = tli_min(TLI_OUTLINE_TOLERANCE, length * STRAY_PER_LENGTH)};
    tl_path_move_to_3d(out, start);
    Walk walks[] = {begin_walk(&from), begin_walk(&to)};
    for (float last = 0;;) {
        Walk *next = &walks[walks[1].share < walks[0].share];
        if (!(next->share < 1 - LEAST_STEP)) break;
        if (next->share - last >= LEAST_STEP) {
            last = next->share;
            draw_to(&pen, tli_mix_points(point_at(&from, last), point_at(&to, last), amount));
        }
        step(next);
    }
    bool closed = from.closed && to.closed;
    draw_to(&pen, closed ? start : tli_mix_points(point_at(&from, 1), point_at(&to, 1), amount));
    if (closed) tl_path_close(out);
    else tl_path_line_to_3d(out, pen.waiting);
}

static tli_contour dot_at(const tli_flat_point *point) {
    return (tli_contour){.points = point, .count = 1, .closed = true};
}

static float carried(float at, float from_center, float from_half, float to_center, float to_half) {
    return to_center + (from_half > 0 ? (at - from_center) * to_half / from_half : 0);
}

// A hole with no partner closes where it is: at the same place within the contour that is around it.
static tli_flat_point closing_point(const tli_contour *hole, const tli_contour *around,
                                    const tl_bounds *other) {
    tl_vec3 at = tli_bounds_center(&hole->bounds), from = tli_bounds_center(&around->bounds),
            to = tli_bounds_center(other);
    tl_vec3 from_half = tli_half_size(&around->bounds), to_half = tli_half_size(other);
    return (tli_flat_point){.position = {carried(at.x, from.x, from_half.x, to.x, to_half.x),
                                         carried(at.y, from.y, from_half.y, to.y, to_half.y),
                                         carried(at.z, from.z, from_half.z, to.z, to_half.z)}};
}

// One end's outer contour of some rank, with its holes. Where there is none, it is the middle of the outline.
typedef struct {
    tli_contour outer;
    const tli_contour *holes;
    bool exists;
} Island;

static Island island_of(const tli_contours *outline, size_t rank) {
    if (rank < outline->outer_count) {
        const tli_contour *outer = &outline->all.items[rank];
        return (Island){*outer, outline->all.items + outer->first_hole, true};
    }
    Island island = {.outer = dot_at(&outline->middle)};
    island.outer.bounds = (tl_bounds){outline->middle.position, outline->middle.position};
    return island;
}

static void blend_islands(tl_path out[TLI_BLEND_PARTS], const Island *a, const Island *b, float amount) {
    blend_contours(&out[!b->exists   ? TLI_LEAVING
                        : !a->exists ? TLI_ARRIVING
                                     : TLI_PAIRED],
                   a->outer, b->outer, amount);
    size_t in_a = a->outer.hole_count, in_b = b->outer.hole_count;
    for (size_t i = 0; i < in_a || i < in_b; i++) {
        if (i >= in_b) {
            tli_flat_point end = closing_point(&a->holes[i], &a->outer, &b->outer.bounds);
            blend_contours(&out[TLI_LEAVING], a->holes[i], dot_at(&end), amount);
        } else if (i >= in_a) {
            tli_flat_point start = closing_point(&b->holes[i], &b->outer, &a->outer.bounds);
            blend_contours(&out[TLI_ARRIVING], dot_at(&start), b->holes[i], amount);
        } else {
            blend_contours(&out[TLI_PAIRED], a->holes[i], b->holes[i], amount);
        }
    }
}

bool tli_path_blend(tl_path out[TLI_BLEND_PARTS], tli_blend_end from, tli_blend_end to, float amount) {
    tli_contours a = {0}, b = {0};
    bool has_memory = tli_contours_read(&a, from.path) && tli_contours_read(&b, to.path);
    TLI_EACH(tli_contour, contour, &a.all) contour->is_directed = from.is_directed;
    TLI_EACH(tli_contour, contour, &b.all) {
        contour->is_directed = to.is_directed;
        if (!to.is_directed && a.clockwise != b.clockwise) contour->reversed = !contour->reversed;
    }
    for (size_t i = 0; has_memory && (i < a.outer_count || i < b.outer_count); i++) {
        Island first = island_of(&a, i), second = island_of(&b, i);
        blend_islands(out, &first, &second, amount);
    }
    for (int i = 0; i < TLI_BLEND_PARTS; i++) has_memory = has_memory && out[i].fault != TLI_PATH_NO_MEMORY;
    tli_contours_release(&a);
    tli_contours_release(&b);
    return has_memory;
}

// The greatest contours are kept, each with its share of the points.
bool tli_path_coarsen(tl_path *out, const tl_path *path, size_t points) {
    enum { LEAST_POINTS = 4 };
    tli_contours outline = {0};
    bool has_memory = tli_contours_read(&outline, path);
    for (size_t i = 0; has_memory && i < outline.all.count && out->count < points; i++) {
        tli_contour *contour = &outline.all.items[i];
        uint64_t lines = (uint64_t)points * contour->count / outline.flat.point_count;
        if (lines < LEAST_POINTS) lines = LEAST_POINTS;
        tl_path_move_to_3d(out, point_at(contour, 0));
        for (uint64_t k = 1; k < lines + !contour->closed; k++)
            tl_path_line_to_3d(out, point_at(contour, (float)k / (float)lines));
        if (contour->closed) tl_path_close(out);
    }
    tli_contours_release(&outline);
    return has_memory && out->fault != TLI_PATH_NO_MEMORY;
}
