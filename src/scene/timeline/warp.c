// Warps on the timeline. Each is a drawable that draws nothing, and bends the pictures that it was made for.
#include "scene/parts/parts.h"
#include "scene/timeline/bend.h"
#include "scene/timeline/call.h"
#include "scene/timeline/morph.h"

typedef struct {
    tli_morph progress; // both of its ends are the root of what is warped
    tl_warp_fn *function;
    void *user;
    tli_affine matrix;
} Warp;

// One warp of one drawable.
typedef struct {
    tl_drawable drawable, warp;
    tli_moment start;
    tli_affine
        space;   // from the picture's to the function's, at the start; so later moves carry the picture whole
    size_t next; // the place, plus one, of the drawable's next to start
} Step;

typedef struct {
    TLI_ARRAY(Step) steps;
    tli_map first_steps; // by drawable: a place plus one
    size_t after_sweep;  // how many there were
} Steps;

static void drop_steps(void *state) {
    Steps *all = state;
    tli_array_free(&all->steps);
    tli_map_free(&all->first_steps);
    all->after_sweep = 0;
}

static const tli_extension STEPS = {sizeof(Steps), drop_steps, .clear = drop_steps};

static Step *step_at(const Steps *all, size_t link) { return link ? &all->steps.items[link - 1] : NULL; }

static Step *first_step(const Steps *all, tl_drawable drawable) {
    const uint64_t *link = tli_map_find(&all->first_steps, drawable.id);
    return step_at(all, link ? (size_t)*link : 0);
}

static bool add_step(Steps *all, Step step) {
    if (!tli_array_push(&all->steps, step)) return false;
    Step *added = &all->steps.items[all->steps.count - 1];
    Step *before = NULL, *after = first_step(all, step.drawable);
    for (; after && after->start <= step.start; after = step_at(all, after->next)) before = after;
    added->next = after ? (size_t)(after - all->steps.items) + 1 : 0;
    if (before) before->next = all->steps.count;
    if (before || tli_map_put(&all->first_steps, step.drawable.id, all->steps.count)) return true;
    all->steps.count--;
    return false;
}

// Forgets those of removed drawables, once there may be as many of them as of others. It needs no memory.
static void sweep(Steps *all, const tl_scene *scene) {
    size_t count = all->steps.count;
    if (count <= 2 * all->after_sweep) return;
    all->steps.count = 0;
    tli_map_clear(&all->first_steps);
    for (size_t i = 0; i < count; i++)
        if (tl_scene_has(scene, all->steps.items[i].drawable) &&
            tl_scene_has(scene, all->steps.items[i].warp))
            add_step(all, all->steps.items[i]);
    all->after_sweep = all->steps.count;
}

// ---- Posing ----

static void mark_warped(tl_scene *scene, tl_drawable warp, const void *state) {
    (void)warp;
    tl_drawable root = ((const Warp *)state)->progress.source;
    for (tl_drawable at = root; tl_scene_has(scene, at); at = tli_next_within(scene, root, at))
        if (tli_node_find(scene, at)->is_warped) tl_scene_mark(scene, at);
}

static const tl_kind WARP = {.name = "warp", .size = sizeof(Warp), .attach = mark_warped};

// A part's pieces lie where its owner emits them.
static tli_affine space_of_picture(const tl_scene *scene, const tli_node *node, const tli_node *root) {
    tli_affine space = {0};
    if (!tli_node_seen_by(scene, node, root, &space)) return (tli_affine){0};
    for (; node->is_part; node = tli_node_linked(scene, node->parent))
        space.origin =
            tli_sub(space.origin, tli_affine_vector(&space, ((const tli_part *)node->state.value)->home));
    return space;
}

static void note_spaces(tl_scene *scene, tl_drawable warp, tli_clip *clip) {
    const Steps *all = tli_scene_find_extension(scene, &STEPS);
    for (tl_drawable at = clip->guide; tl_scene_has(scene, at); at = tli_next_within(scene, clip->guide, at))
        for (Step *step = first_step(all, at); step; step = step_at(all, step->next))
            if (step->warp.id == warp.id)
                step->space =
                    space_of_picture(scene, tli_node_find(scene, at), tli_node_find(scene, clip->guide));
}

static void apply_warps(tl_emitter *out, const tli_node *node, tli_range range) {
    if (out->read_warped || tli_emitter_needs_main_thread(out)) return;
    const tl_scene *scene = tli_emitter_scene(out);
    const Steps *all = tli_scene_find_extension(scene, &STEPS);
    for (const Step *step = first_step(all, tli_node_handle(scene, node)); step;
         step = step_at(all, step->next)) {
        const Warp *warp = tl_scene_get_raw(scene, step->warp, &WARP);
        tli_note_far_reading(out->projector, step->warp);
        if (!warp || warp->progress.amount == 0) continue;
        tli_bending bending = {warp->function, warp->user, warp->matrix, (float)warp->progress.amount,
                               .into = step->space};
        if (tli_affine_invert(step->space, &bending.back)) tli_bend(out, &bending, range);
        out->sketch->named.box = TLI_NO_BOUNDS;
    }
}

// ---- Adding ----

static bool add_steps(tl_scene *scene, tl_drawable root, tl_drawable warp, tli_moment start) {
    Steps *all = tli_scene_extension(scene, &STEPS);
    if (!all) return false;
    sweep(all, scene);
    scene->warp = apply_warps;
    for (tl_drawable at = root; at.id; at = tli_next_within(scene, root, at)) {
        tli_node *node = tli_node_find(scene, at);
        if (!node->kind->project && at.id != root.id) continue;
        if (!add_step(all, (Step){at, warp, .start = start})) return false;
        node->is_warped = true;
    }
    return true;
}

static double add_warp(tli_call *call, tl_drawable root, Warp state) {
    state.progress = (tli_morph){root, root, .fraction = 1};
    tl_drawable warp = tli_call_add_follower(call, &WARP, &state, root);
    tli_clip clip = tli_call_lasting(call, TLI_FROM_ZERO, (tli_value){{1}});
    clip.aim = note_spaces;
    clip.guide = root;
    call->is_valid = call->is_valid && add_steps(call->scene, root, warp, clip.start);
    tli_call_add(call, (tli_property){warp, TLI_DOUBLE_FIELD, offsetof(Warp, progress.amount)}, clip);
    return tli_call_finish_follower(call, warp);
}

double tl_warp(tl_scene *scene, tl_drawable drawable, tl_warp_fn *function, void *user, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    if (!function) tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it was given NULL for its function");
    return add_warp(&call, drawable, (Warp){.function = function, .user = user});
}

double tl_warp_by_matrix(tl_scene *scene, tl_drawable drawable, tl_mat4 matrix, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_affine affine = tli_affine_from(matrix);
    if (!tli_is_finite(affine.x) || !tli_is_finite(affine.y) || !tli_is_finite(affine.z) ||
        !tli_is_finite(affine.origin))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it was given a number that is not finite");
    return add_warp(&call, drawable, (Warp){.matrix = affine});
}
