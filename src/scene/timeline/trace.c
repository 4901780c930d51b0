// Traced paths. The way is sampled at even moments, by glimpses, so it is the same however the time was
// reached.
#include <talus/diagrams.h>

#include "scene/kinds/kinds.h"
#include "scene/project/bounds.h"
#include "scene/project/emitter.h"
#include "scene/timeline/timeline.h"

enum { SAMPLES_PER_SECOND = 120, MOST_SECONDS = 3600 };

// Sample i is for the time i / SAMPLES_PER_SECOND.
typedef struct {
    tl_drawable trace, of;
    TLI_ARRAY(tl_vec3) samples;
    int64_t first;            // the number of the first that is kept
    int64_t shown, shown_end; // of those that are drawn
    bool is_live;             // the path runs on to where the drawable is now
} Way;

typedef struct {
    TLI_ARRAY(Way) ways;
    tli_map places; // by trace
} Ways;

static void drop_ways(void *state) {
    Ways *all = state;
    TLI_EACH(Way, way, &all->ways) tli_array_free(&way->samples);
    tli_array_free(&all->ways);
    tli_map_free(&all->places);
}

static const tli_extension WAYS = {sizeof(Ways), drop_ways, .clear = drop_ways};

// ---- Sampling ----

static tli_moment moment_of_sample(int64_t number) {
    return tli_moment_of((double)number / (double)SAMPLES_PER_SECOND);
}

static int64_t first_sample_from(double time) {
    return (int64_t)ceil(time * (double)SAMPLES_PER_SECOND - 1e-3);
}

static void measure(tl_scene *scene, void *user) {
    Way *way = user;
    const tli_node *node = tli_node_find(scene, way->of), *trace = tli_node_find(scene, way->trace);
    tli_measuring survey = {node, .reader = trace};
    tl_metrics metrics;
    bool is_seen = node && trace && tli_node_seen_by(scene, node, trace, &survey.space) &&
                   tli_survey_measure(scene, &survey, &metrics);
    way->samples.items[way->samples.count] = is_seen ? tli_bounds_center(&metrics.box) : (tl_vec3){NAN, 0, 0};
}

// Keeps what is still true and still near enough to be of use.
static void forget_samples(Way *way, tli_moment changed, int64_t first) {
    while (way->samples.count && moment_of_sample(way->first + (int64_t)way->samples.count - 1) >= changed)
        way->samples.count--;
    int64_t unused = first - way->first, count = (int64_t)way->samples.count;
    if (unused < 0 || unused >= count) way->samples.count = 0;
    else if (unused <= count / 2) return;
    else
        memmove(way->samples.items, way->samples.items + unused,
                (way->samples.count -= (size_t)unused) * sizeof(tl_vec3));
    way->first = first;
}

static bool has_valid_times(const tl_trace *trace) {
    return trace->from >= 0 && trace->from <= TL_MAX_TIME && trace->lasts >= 0 &&
           (trace->to == 0 || trace->to >= trace->from);
}

// The way is taken out of its list, which an updater that adds a trace would move.
static Way extend(tli_timeline *timeline, tl_scene *scene, Way way, tl_trace trace, double now) {
    double lasts = trace.lasts > 0 ? fmin(trace.lasts, MOST_SECONDS) : (double)MOST_SECONDS;
    double until = trace.to > 0 ? fmin(trace.to, now) : now;
    int64_t first = first_sample_from(fmax(trace.from, now - lasts)), end = first_sample_from(until + 2e-5);
    bool is_live = now >= trace.from && until == now,
         is_same = way.of.id == trace.of.id && timeline->changed == TLI_NEVER;
    forget_samples(&way, way.of.id == trace.of.id ? timeline->changed : 0, first);
    way.of = trace.of;
    while (way.first + (int64_t)way.samples.count < end &&
           tli_array_reserve(&way.samples, way.samples.count + 1)) {
        tli_take_glimpse(timeline, scene,
                         &(tli_glimpse){moment_of_sample(way.first + (int64_t)way.samples.count),
                                        {way.of, way.trace},
                                        .with_updaters = true,
                                        .measure = measure,
                                        .user = &way});
        way.samples.count++;
    }
    if ((!is_same || first != way.shown || end != way.shown_end || is_live != way.is_live) &&
        tl_scene_has(scene, way.trace))
        tl_scene_mark(scene, way.trace);
    way.shown = first;
    way.shown_end = end;
    way.is_live = is_live;
    return way;
}

static void drop_way(Ways *all, size_t place) {
    tli_array_free(&all->ways.items[place].samples);
    *tli_map_find(&all->places, all->ways.items[all->ways.count - 1].trace.id) = place;
    tli_map_remove(&all->places, all->ways.items[place].trace.id);
    tli_array_swap_remove(&all->ways, place);
}

static void extend_traces(tli_timeline *timeline, tl_scene *scene, tli_moment moment) {
    Ways *all = tli_scene_find_extension(scene, &WAYS);
    timeline->settling = true;
    for (size_t i = all->ways.count; i-- > 0;) {
        Way way = all->ways.items[i];
        const tl_trace *trace = tl_scene_get(scene, way.trace, tl_trace);
        if (!trace) {
            drop_way(all, i);
        } else if (has_valid_times(trace) && tl_scene_has(scene, trace->of)) {
            all->ways.items[i] = (Way){.trace = way.trace};
            way = extend(timeline, scene, way, *trace, (double)moment / 1e6);
            all->ways.items[i] = way;
        }
    }
    timeline->settling = false;
}

// ---- The kind ----

static void attach_trace(tl_scene *scene, tl_drawable trace, const void *state) {
    (void)state;
    tli_timeline *timeline = tli_timeline_of(scene, "tl_trace");
    Ways *all = timeline ? tli_scene_extension(scene, &WAYS) : NULL;
    if (!all || tli_map_find(&all->places, trace.id) || !tli_array_reserve(&all->ways, all->ways.count + 1) ||
        !tli_map_put(&all->places, trace.id, all->ways.count))
        return;
    all->ways.items[all->ways.count++] = (Way){.trace = trace};
    timeline->extend_traces = extend_traces;
}

static void add_point(tl_path *path, tl_vec3 point) {
    // Closer points would give a join no direction to go by.
    if (!isnan(point.x) &&
        (!path->count || tli_length(tli_sub(point, path->steps[path->count - 1].to)) > 1e-4f))
        tl_path_line_to_3d(path, point);
}

TLI_FILL_STROKED(tl_trace)
TL_DRAWABLE_WITH(tl_trace, trace, out, .resolve_colors = fill_tl_trace, .attach = attach_trace,
                 TL_FIELDS(tl_trace, opaque(of), typed(tl_stroke, stroke), from, zero_is(to, TL_DEPENDS),
                           zero_is(lasts, TL_DEPENDS))) {
    if (!tli_check_named(out, "of", trace->of)) return;
    if (!has_valid_times(trace))
        tl_emit_fail(out, TL_ERROR_ARGUMENT,
                     "it runs from %g s to %g s and lasts %g s; give times of 0 or more, in order",
                     trace->from, trace->to, trace->lasts);
    const tl_scene *scene = tli_emitter_scene(out);
    const Ways *all = tli_scene_find_extension(scene, &WAYS);
    const uint64_t *place =
        all && out->node
            ? tli_map_find(&all->places, tli_node_handle(scene, tli_node_owner(scene, out->node)).id)
            : NULL;
    if (!place) return;
    const Way *way = &all->ways.items[*place];
    tl_path path = {0};
    for (int64_t i = way->shown - way->first;
         i < way->shown_end - way->first && i < (int64_t)way->samples.count; i++)
        add_point(&path, way->samples.items[i]);
    tl_metrics now;
    if (way->is_live && tl_emitter_read_metrics(out, trace->of, &now))
        add_point(&path, tli_bounds_center(&now.box));
    tli_emit_stroked(out, &path, trace->stroke);
}
