// Placing one drawable: now, at a time on the timeline, or all the while.
#include "scene/layout/layout.h"
#include "scene/model/view.h"
#include "scene/timeline/call.h"

typedef struct {
    tl_drawable drawable, beside;
    tli_placement placement;
    const char *call; // NULL during a pose, where nobody is there to be told
    tl_vec3 position;
    bool is_found;
} Placing;

// ---- Finding the position ----

static tl_metrics metrics_of_frame(const tl_scene *scene) {
    tli_view view = tli_pinned_view_of(scene);
    tl_vec3 half = {view.pixels > 0 ? view.size.x / view.pixels / 2 : 0, view.height / 2, 0};
    return (tl_metrics){.box = {tli_times(half, -1), half}, .baseline = 0};
}

// It is measured at a position of zero, so that the answer does not depend on where it is.
static bool measure_own(tl_scene *scene, const Placing *placing, const tli_affine *outer,
                        tl_metrics *metrics) {
    const tli_node *node = tli_node_find(scene, placing->drawable),
                   *by = tli_node_find(scene, placing->placement.by);
    tli_measuring survey = {by && tli_node_is_within(scene, by, node) ? by : node, TLI_IDENTITY,
                            .call = placing->call};
    for (const tli_node *at = survey.root; at != node; at = tli_node_linked(scene, at->parent)) {
        tli_affine local = tli_node_local(scene, at);
        survey.space = tli_affine_within(&local, &survey.space);
    }
    tli_affine stance = tli_node_stance(node);
    survey.space = tli_affine_within(&stance, &survey.space);
    survey.space = tli_affine_within(outer, &survey.space);
    return tli_survey_measure(scene, &survey, metrics);
}

static tl_vec3 shift_to_spot(const tli_placement *placement, const tl_metrics *own, const tl_metrics *other,
                             float unit) {
    float gap = placement->gap != 0 ? placement->gap * unit : TLI_DEFAULT_GAP;
    tl_vec3 shift = tli_shift_to_side(own->box, other->box, placement->side, gap, placement->inside);
    if (placement->align != TL_LINE_UP_CENTERS)
        *(tli_lines_up_x(placement->align) ? &shift.x : &shift.y) =
            tli_line_of(other, placement->align) - tli_line_of(own, placement->align);
    return tli_add(shift, tli_times(placement->offset, unit));
}

// All is measured in the frame if the drawable is pinned or goes to the frame's edge, and else in the scene.
static void find_position(tl_scene *scene, void *user) {
    Placing *placing = user;
    const tli_node *node = tli_node_find(scene, placing->drawable),
                   *beside = tli_node_find(scene, placing->beside);
    placing->is_found = false;
    if (!node || (placing->beside.id && !beside)) return;
    bool is_pinned = tli_node_is_pinned(scene, node);
    tli_affine outer = tli_node_outer(scene, node),
               to_frame = tli_scene_to_frame(scene, scene->camera.target), back;
    if (!beside && !is_pinned) outer = tli_affine_within(&to_frame, &outer);
    if (!tli_affine_invert(outer, &back)) {
        if (placing->call)
            tl_fail(TL_ERROR_STATE, "%s: an ancestor of %s has a scale of zero; place it before scaling",
                    placing->call, tli_name_node(node).text);
        return;
    }
    tl_metrics own, other = metrics_of_frame(scene);
    placing->is_found =
        measure_own(scene, placing, &outer, &own) &&
        (!beside || tli_survey_measure(scene,
                                       &(tli_measuring){beside, tli_node_world_for(scene, beside, is_pinned),
                                                        node, .call = placing->call},
                                       &other));
    if (placing->is_found)
        placing->position = tli_affine_vector(
            &back, shift_to_spot(&placing->placement, &own, &other, tli_node_unit(scene, node)));
}

static void aim_at_spot(tl_scene *scene, tl_drawable drawable, tli_clip *clip) {
    Placing placing = {drawable, clip->guide, .placement = clip->placement};
    find_position(scene, &placing);
    if (placing.is_found && tli_is_finite(placing.position)) clip->to = tli_value_of(placing.position);
}

// ---- Checking ----

static const char *fault_of(const tl_scene *scene, tl_drawable drawable, const tl_place_desc *place) {
    if (!place) return "was given NULL for its place";
    if (!tli_is_side(place->side) || !tli_is_line_up(place->align))
        return "needs a tl_side as .side, and a tl_line_up as .align";
    if (!isfinite(place->gap) || !tli_is_finite(place->offset)) return "needs a finite gap and offset";
    tl_vec2 way = tli_side_direction(place->side);
    if (place->align != TL_LINE_UP_CENTERS && (tli_lines_up_x(place->align) ? way.x : way.y) != 0)
        return "cannot be lined up across its gap; to the left or right, align tops, bottoms or baselines, "
               "and above or below, lefts or rights";
    if (tli_scene_is_within(scene, place->beside, drawable))
        return "cannot go beside itself or its own descendant, which would move with it";
    if (place->by.id && !tli_scene_is_within(scene, place->by, drawable))
        return "can be placed only `by` a descendant or a part of its own";
    return NULL;
}

static bool begin_placing(Placing *placing, tl_scene *scene, const tl_place_desc *place) {
    const tli_node *node = tli_node_to_change(scene, placing->drawable, placing->call);
    if (!node) return false;
    const char *fault = fault_of(scene, placing->drawable, place);
    if (fault) return tl_fail(TL_ERROR_ARGUMENT, "%s: %s %s", placing->call, tli_name_node(node).text, fault);
    if (place->beside.id && !tl_scene_has(scene, place->beside))
        return tli_fail_stale(scene, place->beside, placing->call);
    placing->beside = place->beside;
    placing->placement = (tli_placement){place->by,   place->offset, place->gap,
                                         place->side, place->align,  place->inside || !place->beside.id};
    return true;
}

// NULL, with an error, if `call` cannot look at that time.
static tli_timeline *timeline_for(tl_scene *scene, double time, const char *call) {
    tli_timeline *timeline = tli_timeline_of(scene, call);
    if (timeline && !(time >= 0 && time <= TL_MAX_TIME))
        tl_fail(TL_ERROR_ARGUMENT, "%s: cannot look at %g s; times run from 0 to %.0f s", call, time,
                TL_MAX_TIME);
    else if (timeline && timeline->posing)
        tl_fail(TL_ERROR_STATE, "%s: an updater cannot look at another time; things stand as at its own",
                call);
    else return timeline;
    return NULL;
}

// ---- The calls ----

static tli_clip kept_clip(const tli_call *call, const Placing *placing) {
    tli_clip clip = tli_call_lasting(call, TLI_TO, tli_value_of(placing->position));
    clip.aim = aim_at_spot;
    clip.follows = true;
    clip.guide = placing->beside;
    clip.placement = placing->placement;
    return clip;
}

// Whether the timeline decides its position by then.
static bool has_moved(const tl_scene *scene, tl_drawable drawable, double time) {
    const tli_timeline *timeline = tli_find_timeline(scene);
    const tli_track *track = timeline ? tli_find_track(timeline, tli_prop(drawable, TLI_POSITION)) : NULL;
    if (!track || (track->has_base && time > 0)) return track;
    TLI_EACH(const tli_clip, clip, &track->clips)
        if (clip->start < tli_moment_of(time) || (clip->follows && clip->end <= tli_moment_of(time)))
            return true;
    return false;
}

// What is kept from now on is kept from the start, unless that would put it under moves that have been shown.
static double time_of_present(const tl_scene *scene, tl_drawable drawable) {
    const tli_timeline *timeline = tli_find_timeline(scene);
    const tli_track *track = timeline ? tli_find_track(timeline, tli_prop(drawable, TLI_POSITION)) : NULL;
    return track && track->has_base ? timeline->time : 0;
}

static bool find_at(tl_scene *scene, Placing *placing, double time) {
    tli_timeline *timeline = time != 0 ? timeline_for(scene, time, placing->call) : NULL;
    if (time == 0) find_position(scene, placing);
    else if (timeline)
        tli_take_glimpse(timeline, scene,
                         &(tli_glimpse){tli_moment_of(time),
                                        {placing->drawable, placing->beside},
                                        .with_updaters = true,
                                        .measure = find_position,
                                        .user = placing});
    return placing->is_found;
}

// A jump is ranked so that it makes way for a move which starts at the same time.
bool tl_place_of(tl_scene *scene, tl_drawable drawable, const tl_place_desc *place) {
    Placing placing = {drawable, .call = "tl_place"};
    if (!begin_placing(&placing, scene, place) || !find_at(scene, &placing, place->at)) return false;
    bool jumps = has_moved(scene, drawable, place->at);
    if (jumps || place->keep) {
        double at = place->at != 0 ? place->at : time_of_present(scene, drawable);
        tli_call call = tli_call_begin(placing.call, scene, tl_between(at, at));
        tli_clip clip = place->keep ? kept_clip(&call, &placing)
                                    : tli_call_lasting(&call, TLI_TO, tli_value_of(placing.position));
        clip.rank = TLI_CLOSING;
        tli_call_add(&call, tli_prop(drawable, TLI_POSITION), clip);
        if (!tli_call_commit(&call)) return false;
    }
    return (jumps && place->at != 0) || tl_set_position(scene, drawable, placing.position);
}

double tl_move_beside(tl_scene *scene, tl_drawable drawable, const tl_place_desc *place, tl_when when) {
    Placing placing = {drawable, .call = __func__};
    tli_call call = tli_call_begin(__func__, scene, when);
    call.is_valid = call.is_valid && begin_placing(&placing, scene, place);
    if (!call.is_valid) return tli_call_finish(&call);
    placing.position = tl_get_position(scene, drawable);
    tli_call_add(&call, tli_prop(drawable, TLI_POSITION), kept_clip(&call, &placing));
    tli_clip stop = tli_call_jump(&call, TLI_CLOSING, 0, false);
    stop.course = TLI_BY;
    stop.needs_opener = true;
    if (!place->keep) tli_call_add(&call, tli_prop(drawable, TLI_POSITION), stop);
    return tli_call_finish(&call);
}

typedef struct {
    tl_drawable drawable;
    tl_bounds bounds;
} Bounding;

static void find_bounds(tl_scene *scene, void *user) {
    Bounding *bounding = user;
    bounding->bounds = tl_get_bounds(scene, bounding->drawable);
}

tl_bounds tl_get_bounds_at(tl_scene *scene, tl_drawable drawable, double time) {
    Bounding bounding = {.drawable = drawable};
    tli_timeline *timeline = tl_scene_has(scene, drawable) ? timeline_for(scene, time, __func__) : NULL;
    if (timeline)
        tli_take_glimpse(timeline, scene,
                         &(tli_glimpse){tli_moment_of(time),
                                        {drawable},
                                        .with_updaters = true,
                                        .measure = find_bounds,
                                        .user = &bounding});
    return bounding.bounds;
}
