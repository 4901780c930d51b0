// Pictures that are made from other drawables. What each has read is noted, so that it is projected again
// when that changes, and not whenever anything does.
#include "base/map.h"
#include "scene/project/arrow.h"
#include "scene/project/bounds.h"
#include "scene/project/emitter.h"

typedef enum { STATE, SPACE, PICTURE } Aspect;

// `shown` holds the picture of `reader`, or is that. A picture is read in a space.
typedef struct {
    tl_drawable shown, reader, source;
    Aspect aspect;
    tli_affine space; // of the source, as the reader saw it
} Reading;

typedef struct {
    TLI_ARRAY(Reading) all;
    tli_map keys;
    tl_camera camera; // at the last sync
} Readings;

static void drop_readings(void *state) {
    Readings *readings = state;
    tli_array_free(&readings->all);
    tli_map_free(&readings->keys);
}

static const tli_extension READINGS = {.size = sizeof(Readings), .drop = drop_readings};

static uint64_t key_of(const Reading *reading) {
    const uint64_t facts[] = {reading->shown.id, reading->reader.id, reading->source.id, reading->aspect};
    return tli_hash_bytes(facts, sizeof facts);
}

// ---- Finding what is out of date ----

// One that is taken from its parent leaves no mark there.
static bool has_picture_changed(const tl_scene *scene, const tli_node *source) {
    const tli_node *owner = tli_node_owner(scene, source);
    if (scene->all_changes & (TLI_REMOVED | TLI_RELAYERED) || tli_head_of(scene, owner)->changes & TLI_MARKED)
        return true;
    for (const tli_node *node = owner; (node = tli_node_walk(scene, owner, node));)
        if (tli_head_of(scene, node)->changes) return true;
    return false;
}

static bool same_space(const tli_affine *a, const tli_affine *b) {
    return tli_equal(a->x, b->x) && tli_equal(a->y, b->y) && tli_equal(a->z, b->z) &&
           tli_equal(a->origin, b->origin);
}

static bool is_outdated(const tl_scene *scene, const Reading *reading) {
    const tli_node *source = tli_node_find(scene, reading->source),
                   *reader = tli_node_find(scene, reading->reader);
    if (!source || !reader) return true;
    if (reading->aspect == STATE) return tli_head_of(scene, source)->changes & tli_change_of_edit(source);
    tli_affine space = {0};
    if (!tli_node_seen_by(scene, source, reader, &space)) space = (tli_affine){0};
    return !same_space(&space, &reading->space) ||
           (reading->aspect == PICTURE && has_picture_changed(scene, source));
}

// A reading that no longer holds is dropped, since the next projection makes it anew.
static void list_outdated(tl_scene *scene, void (*visit)(uint32_t index, void *user), void *user) {
    Readings *readings = tli_extensions_find(&scene->projector.scratch, &READINGS);
    if (!scene->all_changes && tli_same_camera(readings->camera, scene->camera)) return;
    readings->camera = scene->camera;
    for (size_t i = readings->all.count; i-- > 0;) {
        const Reading *reading = &readings->all.items[i];
        const tli_node *shown = tli_node_find(scene, reading->shown);
        if (shown && !(tli_head_of(scene, shown)->changes & TLI_MARKED) && !is_outdated(scene, reading))
            continue;
        if (shown && tli_node_has_figure(shown)) visit(tli_node_index(scene, shown), user);
        tli_map_remove(&readings->keys, key_of(reading));
        tli_array_swap_remove(&readings->all, i);
    }
}

// ---- Reading ----

// A reading that is known already stays as it was, for the picture on the screen may be from then.
static bool note(tl_emitter *out, Reading reading) {
    tl_scene *scene = tli_emitter_scene(out);
    const tli_underway *outermost = out->projector->underway;
    if (!outermost) return true;
    while (outermost->outer) outermost = outermost->outer;
    reading.shown = tli_node_handle(scene, tli_node_owner(scene, outermost->node));
    Readings *readings = tli_emitter_scratch(out, &READINGS);
    if (!readings) return false;
    scene->list_outdated_readers = list_outdated;
    if (tli_map_find(&readings->keys, key_of(&reading))) return true;
    return tli_array_reserve(&readings->all, readings->all.count + 1) &&
           tli_map_put(&readings->keys, key_of(&reading), 0) && tli_array_push(&readings->all, reading);
}

static bool is_underway(const tl_emitter *out, const tli_node *source) {
    const tl_scene *scene = out->projector->scene;
    for (const tli_underway *at = out->projector->underway; at; at = at->outer)
        if (tli_node_owner(scene, at->node) == tli_node_owner(scene, source)) return true;
    return false;
}

// The source, or NULL if there is nothing to read. A state that is only being measured sees the scene's
// space.
static const tli_node *begin_reading(tl_emitter *out, tl_drawable drawable, Aspect aspect,
                                     tli_affine *space) {
    if (tli_emitter_failed(out) || tli_emitter_needs_main_thread(out)) return NULL;
    const tl_scene *scene = tli_emitter_scene(out);
    const tli_node *source = tli_node_find(scene, drawable);
    if (!source) return NULL;
    if (aspect == PICTURE && is_underway(out, source)) {
        tl_emit_fail(out, TL_ERROR_CONFLICT,
                     "it is made from %s, which is made from it; let one of them stand alone",
                     tli_name_node(source).text);
        return NULL;
    }
    if (!out->node) {
        *space = tli_node_world(scene, source);
        return source;
    }
    const tli_node *reader = tli_node_owner(scene, out->node);
    bool is_seen = aspect == STATE || tli_node_seen_by(scene, source, reader, space);
    if (aspect == STATE || !is_seen) *space = (tli_affine){0};
    if (aspect == PICTURE || source != tli_node_linked(scene, reader->parent))
        tli_note_far_reading(out->projector, drawable);
    if (aspect == PICTURE && tli_node_owner(scene, source)->is_warped) out->read_warped = true;
    Reading reading = {.reader = tli_node_handle(scene, reader), drawable, aspect, *space};
    return tli_require_memory(out, note(out, reading)) && is_seen ? source : NULL;
}

const void *tl_emitter_read_raw(tl_emitter *out, tl_drawable drawable, const tl_kind *kind) {
    const tli_node *source = begin_reading(out, drawable, STATE, &(tli_affine){0});
    return source && source->kind == kind ? source->state.value : NULL;
}

bool tl_emitter_read_space(tl_emitter *out, tl_drawable drawable, tl_mat4 *matrix) {
    tli_affine space;
    if (!matrix || !begin_reading(out, drawable, SPACE, &space)) return false;
    *matrix = tli_affine_to_matrix(&space);
    return true;
}

bool tli_emitter_metrics_along(tl_emitter *out, tl_drawable drawable, tl_vec2 way, tl_metrics *metrics) {
    tli_measuring survey = {.out = out};
    survey.root = metrics ? begin_reading(out, drawable, PICTURE, &survey.space) : NULL;
    if (!survey.root) return false;
    const tli_affine turn = {{way.x, -way.y, 0}, {way.y, way.x, 0}, .z = {0, 0, 1}};
    survey.space = tli_affine_within(&turn, &survey.space);
    survey.reader = out->node ? tli_node_owner(tli_emitter_scene(out), out->node) : NULL;
    out->failed |= !tli_survey_measure(tli_emitter_scene(out), &survey, metrics);
    return !out->failed;
}

bool tl_emitter_read_metrics(tl_emitter *out, tl_drawable drawable, tl_metrics *metrics) {
    return tli_emitter_metrics_along(out, drawable, (tl_vec2){1, 0}, metrics);
}

bool tl_emitter_read_ends(tl_emitter *out, tl_drawable drawable, tl_vec3 ends[2]) {
    tli_affine space;
    if (!ends || !begin_reading(out, drawable, PICTURE, &space)) return false;
    tli_sketch sketch = {0};
    tl_path outline = {0};
    out->failed |= !tli_emitter_sketch(out, drawable, &sketch);
    tli_sketch_spine(&sketch, &outline);
    bool has_ends = tli_require_memory(out, outline.fault != TLI_PATH_NO_MEMORY) && outline.count > 0;
    if (has_ends) {
        ends[0] = tli_affine_point(&space, outline.steps[0].to);
        ends[1] = tli_affine_point(&space, outline.steps[outline.count - 1].to);
    }
    tli_path_release(&outline);
    tli_sketch_release(&sketch);
    return has_ends;
}
