// Blends two outlines. Contours are paired by size, holes with holes. Within a pair, points at the same
// share of the length go to each other, from the start and in the direction that move them least.
#include "scene/timeline/morph.h"

#include <stdlib.h>

enum { SAMPLES = 64 };

typedef struct {
    const tli_flat_point *points;
    size_t count;
    float area; // signed
    bool closed, reversed;
    float start; // the share of its length at which a closed contour is taken to begin
    size_t line; // the one that was last asked for a point, since the next is usually near
} Contour;

typedef struct {
    tli_flat_path flat;
    TLI_ARRAY(Contour) contours; // outer ones by falling size, and then holes by rising size
    size_t outer;
    bool clockwise; // its greatest contour is
    tli_flat_point middle;
} Outline;

static float area_of(const Contour *contour) {
    float twice = 0;
    tl_vec3 origin = contour->points[0].position;
    for (size_t i = 1; i + 1 < contour->count; i++) {
        tl_vec3 a = contour->points[i].position, b = contour->points[i + 1].position;
        twice += (a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y);
    }
    return twice / 2;
}

static int by_falling_area(const void *first, const void *second) {
    const Contour *a = first, *b = second;
    if (a->area != b->area) return a->area > b->area ? -1 : 1;
    return (a->points > b->points) - (a->points < b->points);
}

static bool read_outline(Outline *outline, const tl_path *path) {
    if (!tli_path_flatten(path, TLI_OUTLINE_TOLERANCE, &outline->flat)) return false;
    tl_vec3 min = {0}, max = {0};
    tli_path_bounds(path, &min, &max);
    outline->middle.position = tli_mix_points(min, max, 0.5f);
    float greatest = 0;
    for (size_t i = 0; i < outline->flat.contour_count; i++) {
        const tli_flat_contour *flat = &outline->flat.contours[i];
        Contour contour = {
            .points = outline->flat.points + flat->first, .count = flat->count, .closed = flat->closed};
        contour.area = area_of(&contour);
        if (fabsf(contour.area) > fabsf(greatest)) greatest = contour.area;
        if (!tli_array_push(&outline->contours, contour)) return false;
    }
    outline->clockwise = greatest < 0;
    TLI_EACH(Contour, contour, &outline->contours) {
        if (outline->clockwise) contour->area = -contour->area;
        if (!contour->closed) contour->area = fabsf(contour->area);
        outline->outer += contour->area >= 0;
    }
    if (outline->contours.count)
        qsort(outline->contours.items, outline->contours.count, sizeof(Contour), by_falling_area);
    return true;
}

static void release_outline(Outline *outline) {
    tli_flat_release(&outline->flat);
    tli_array_free(&outline->contours);
}

static float length_of(const Contour *contour) {
    return contour->points[contour->count - 1].distance - contour->points[0].distance;
}

static tl_vec3 point_at(Contour *contour, float share) {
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
static float plain_share(const Contour *contour, size_t point) {
    float length = length_of(contour);
    return length > 0 ? (contour->points[point].distance - contour->points[0].distance) / length : 0;
}

// The inverse of point_at, for one of the contour's own points.
static float share_of(const Contour *contour, size_t point) {
    float share = plain_share(contour, point) - contour->start;
    if (share < 0) share += 1;
    return contour->reversed ? 1 - share : share;
}

// Points at even shares of a contour, about their mean. They come twice, so that a run may start at any.
typedef struct {
    float x[2 * SAMPLES], y[2 * SAMPLES], z[2 * SAMPLES];
    float squares; // of their distances from the mean
} Samples;

static void sample(Contour *contour, Samples *samples) {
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

// Chooses where `loose` starts if it is closed and, unless both are, which way it runs.
static void align(Contour *fixed, Contour *loose) {
    Samples from, to;
    sample(fixed, &from);
    Contour trial = *loose;
    float least = INFINITY, travels[SAMPLES];
    bool was_reversed = loose->reversed;
    for (int way = fixed->closed && loose->closed; way < 2; way++, trial.reversed = !trial.reversed) {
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
    const Contour *contour;
    size_t point, left;
    float share; // of `point`; infinite after the last
} Walk;

static void step(Walk *walk) {
    const Contour *contour = walk->contour;
    walk->point += contour->reversed ? contour->count - 1 : 1;
    if (walk->point >= contour->count) walk->point -= contour->count;
    walk->share = walk->left-- ? share_of(contour, walk->point) : INFINITY;
}

static Walk begin_walk(const Contour *contour) {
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
static void blend_contours(tl_path *out, Contour from, Contour to, float amount) {
    static const float LEAST_STEP = 1e-5f, STRAY_PER_LENGTH = 4e-4f;
    if (from.closed && !to.closed) align(&to, &from);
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

static size_t count_of(const Outline *outline, bool holes) {
    return holes ? outline->contours.count - outline->outer : outline->outer;
}

// A contour with no partner shrinks into the middle of the other outline.
static Contour contour_of(const Outline *outline, bool holes, size_t rank) {
    if (rank >= count_of(outline, holes))
        return (Contour){.points = &outline->middle, .count = 1, .closed = true};
    return outline->contours.items[holes ? outline->contours.count - 1 - rank : rank];
}

bool tli_path_blend(tl_path out[TLI_BLEND_PARTS], const tl_path *from, const tl_path *to, float amount) {
    Outline a = {0}, b = {0};
    bool has_memory = read_outline(&a, from) && read_outline(&b, to);
    TLI_EACH(Contour, contour, &b.contours) contour->reversed = a.clockwise != b.clockwise;
    for (int holes = 0; holes < 2; holes++)
        for (size_t i = 0; has_memory && (i < count_of(&a, holes) || i < count_of(&b, holes)); i++) {
            int part = i >= count_of(&b, holes)   ? TLI_LEAVING
                       : i >= count_of(&a, holes) ? TLI_ARRIVING
                                                  : TLI_PAIRED;
            blend_contours(&out[part], contour_of(&a, holes, i), contour_of(&b, holes, i), amount);
            has_memory = out[part].fault != TLI_PATH_NO_MEMORY;
        }
    release_outline(&a);
    release_outline(&b);
    return has_memory;
}

// The greatest contours are kept, each with its share of the points.
bool tli_path_coarsen(tl_path *out, const tl_path *path, size_t points) {
    enum { LEAST_POINTS = 4 };
    Outline outline = {0};
    bool has_memory = read_outline(&outline, path);
    for (size_t i = 0; has_memory && i < outline.contours.count && out->count < points; i++) {
        Contour *contour = &outline.contours.items[i];
        uint64_t lines = (uint64_t)points * contour->count / outline.flat.point_count;
        if (lines < LEAST_POINTS) lines = LEAST_POINTS;
        tl_path_move_to_3d(out, point_at(contour, 0));
        for (uint64_t k = 1; k < lines + !contour->closed; k++)
            tl_path_line_to_3d(out, point_at(contour, (float)k / (float)lines));
        if (contour->closed) tl_path_close(out);
    }
    release_outline(&outline);
    return has_memory && out->fault != TLI_PATH_NO_MEMORY;
}
