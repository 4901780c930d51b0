// Blends two outlines. Contours are paired by size, holes with holes. Within a pair, points at the same
// share of the length go to each other, from the start and in the direction that move them least.
#include "scene/timeline/timeline.h"

#include <stdlib.h>

enum { SAMPLES = 64 };

typedef struct {
    const tli_flat_point *points;
    size_t count;
    float area; // signed
    bool closed, reversed;
    float start; // the share of its length at which a closed contour is taken to begin
} Contour;

typedef struct {
    tli_flat_path flat;
    TLI_ARRAY(Contour) contours; // outer ones by falling size, and then holes by rising size
    size_t outer;
    bool clockwise; // its greatest contour is
    tli_flat_point middle;
} Outline;

static tl_vec3 mix(tl_vec3 a, tl_vec3 b, float t) { return tli_add(a, tli_times(tli_sub(b, a), t)); }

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
    outline->middle.position = mix(min, max, 0.5f);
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

static float length_of(const Contour *contour) {
    return contour->points[contour->count - 1].distance - contour->points[0].distance;
}

static tl_vec3 point_at(const Contour *contour, float share) {
    if (contour->count == 1) return contour->points[0].position;
    share = contour->start + (contour->reversed ? 1 - share : share);
    float distance = contour->points[0].distance + (share > 1 ? share - 1 : share) * length_of(contour);
    size_t low = 0, high = contour->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (contour->points[middle].distance <= distance) low = middle;
        else high = middle;
    }
    const tli_flat_point *a = &contour->points[low], *b = a + 1;
    return mix(a->position, b->position,
               b->distance > a->distance ? (distance - a->distance) / (b->distance - a->distance) : 0);
}

// The inverse of point_at, for one of the contour's own points.
static float share_of(const Contour *contour, size_t point) {
    float length = length_of(contour);
    float share =
        (length > 0 ? (contour->points[point].distance - contour->points[0].distance) / length : 0) -
        contour->start;
    if (share < 0) share += 1;
    return contour->reversed ? 1 - share : share;
}

// How far points travel, beyond the move that all of them share.
static float travel(const tl_vec3 *from, const Contour *to) {
    tl_vec3 sum = {0};
    float squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        tl_vec3 way = tli_sub(point_at(to, ((float)i + 0.5f) / (float)SAMPLES), from[i]);
        sum = tli_add(sum, way);
        squares += tli_dot(way, way);
    }
    return squares - tli_dot(sum, sum) / (float)SAMPLES;
}

// Chooses where `loose` starts if it is closed and, unless both are, which way it runs.
static void align(Contour *fixed, Contour *loose) {
    tl_vec3 samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) samples[i] = point_at(fixed, ((float)i + 0.5f) / (float)SAMPLES);
    Contour trial = *loose;
    float least = INFINITY;
    bool was_reversed = loose->reversed;
    for (int way = fixed->closed && loose->closed; way < 2; way++, trial.reversed = !trial.reversed)
        for (int i = 0; i < (loose->closed ? SAMPLES : 1); i++) {
            trial.start = (float)i / (float)SAMPLES;
            float cost = travel(samples, &trial);
            if (cost >= least * 0.999f) continue; // a tie must fall the same way in every frame
            least = cost;
            *loose = trial;
        }
    // A closed contour keeps its direction, on which its holes depend, so the open one turns round instead.
    if (!loose->closed || loose->reversed == was_reversed) return;
    loose->reversed = was_reversed;
    fixed->reversed = !fixed->reversed;
}

static int by_rising_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// The blend has a point wherever either contour has one, so the corners of both stay sharp.
static bool blend_contours(tl_path *out, Contour from, Contour to, float amount) {
    static const float LEAST_STEP = 1e-5f;
    if (from.closed && !to.closed) align(&to, &from);
    else align(&from, &to);
    size_t count = from.count + to.count;
    float *shares = tl_alloc(count * sizeof *shares), last = 0;
    if (!shares) return false;
    for (size_t i = 0; i < count; i++)
        shares[i] = i < from.count ? share_of(&from, i) : share_of(&to, i - from.count);
    qsort(shares, count, sizeof *shares, by_rising_value);

    tli_path_move(out, mix(point_at(&from, 0), point_at(&to, 0), amount));
    for (size_t i = 0; i < count && shares[i] < 1 - LEAST_STEP; i++) {
        if (shares[i] - last < LEAST_STEP) continue;
        last = shares[i];
        tli_path_line(out, mix(point_at(&from, last), point_at(&to, last), amount));
    }
    if (from.closed && to.closed) tli_path_add(out, (tli_path_step){.verb = TLI_PATH_CLOSE});
    else tli_path_line(out, mix(point_at(&from, 1), point_at(&to, 1), amount));
    tl_free(shares);
    return true;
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
    bool sound = read_outline(&a, from) && read_outline(&b, to);
    TLI_EACH(Contour, contour, &b.contours) contour->reversed = a.clockwise != b.clockwise;
    for (int holes = 0; holes < 2; holes++)
        for (size_t i = 0; sound && (i < count_of(&a, holes) || i < count_of(&b, holes)); i++) {
            int part = i >= count_of(&b, holes)   ? TLI_LEAVING
                       : i >= count_of(&a, holes) ? TLI_ARRIVING
                                                  : TLI_PAIRED;
            sound = blend_contours(&out[part], contour_of(&a, holes, i), contour_of(&b, holes, i), amount);
        }
    tli_flat_release(&a.flat);
    tli_flat_release(&b.flat);
    tli_array_free(&a.contours);
    tli_array_free(&b.contours);
    return sound;
}
