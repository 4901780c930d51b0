// The scene as its user sees it: a tree of drawables, a camera, and a list of what changed since the last
// sync. Nothing here knows of entities or the GPU, and nothing behind the sync boundary writes here.
#pragma once

#include <talus/effects.h>

#include "base/array.h"
#include "base/slots.h"
#include "scene/math/vec.h"
#include "scene/model/extensions.h"
#include "scene/model/state.h"
#include "scene/project/projector.h"
#include "scene/scene.h"

enum { TLI_MAX_DRAWABLES = 1 << 24, TLI_MOST_FOLLOWERS = 1 << 20 };

// What has happened to the node at an index since the last sync.
typedef enum {
    TLI_MOVED = 1 << 0,
    TLI_RESTYLED = 1 << 1,  // turned, scaled, faded, tinted or hidden
    TLI_RELAYERED = 1 << 2, // its place in painter's order may differ
    TLI_MARKED = 1 << 3,    // it must be projected again
    TLI_REMOVED = 1 << 4,   // another node may have taken the index since

    TLI_NEW_PLACE = TLI_MOVED | TLI_RESTYLED | TLI_RELAYERED,
} tli_change;

typedef TLI_ARRAY(uint32_t) tli_indices;

// All of a node that moving it touches. It is kept apart so that many fit in the cache.
typedef struct {
    tl_vec3 position;
    uint8_t changes; // tli_change values
    uint8_t writes;  // tli_write values; those from before tli_scene_forget_writes mean nothing
    bool in_tree;    // it has, or once had, a parent or a child
} tli_node_head;

// What few drawables have. It is made and changed by src/scene/effects.
typedef struct {
    struct tli_gradient_track *gradients[2]; // for fills, and for strokes
    tl_drawable clip;
    tl_drawable first_clipped;                  // of those whose clip it is
    tl_drawable previous_clipped, next_clipped; // with the same clip as it has
    tl_pin pin;
    bool is_pinned, is_isolated;
} tli_node_effects;

// A texture that the scene is drawn to.
typedef struct {
    tl_texture texture;
    tl_camera camera;
} tli_scene_target;

// A drawable. What an edit and a sync read comes first, to share a cache line.
// Links are an index plus one, so that zero is none.
typedef struct tli_node {
    const tl_kind *kind; // NULL while the index is free
    tli_state state;
    tli_node_effects *effects; // NULL for most
    float undrawn;             // how much of it the pen has yet to draw
    bool is_part;              // of its parent; see parts/parts.h
    bool has_parts;            // or once had
    bool is_warped;            // at some time
    uint64_t serial;           // the order added, from 1
    tl_drawable follows;       // see tli_scene_order_after
    int32_t layer;
    uint32_t parent, first_child, last_child, previous, next;
    tl_quat rotation;
    tl_vec3 scale;
    float opacity, presence;
    tl_vec4 tint;
    bool visible;
    uint32_t slot; // of its handle
    uint32_t follower_count,
        follower_number; // how many have followed it, and which of its leader's it is, from 1
} tli_node;

struct tl_scene {
    // A handle's slot holds the index of its node, so that nodes can be moved together when most have gone.
    tli_slots handles;
    TLI_ARRAY(tli_node) nodes;
    TLI_ARRAY(tli_node_head) heads; // one for each node
    uint32_t first_free;            // a link to a free node, whose `next` leads on
    uint64_t last_serial;

    // Each index that has changes, once. There is room for all, so that noting a change cannot fail.
    tli_indices changed;
    uint32_t all_changes; // theirs, together
    // How many callbacks of the program's are under way. They may read the scene, but not change it.
    uint32_t locks;

    TLI_ARRAY(tl_drawable) followers; // see tli_scene_order_after
    tl_camera camera;
    bool has_fixed_camera;
    tl_color background;
    tli_light light;
    TLI_ARRAY(tli_scene_target) targets;
    bool has_effects;  // on some node, or a target, ever
    bool is_set_up;    // TL_READY is over
    bool awaits_files; // a lesson has named one that is on its way, and will be run again
    uint64_t edits;    // of states, so far

    // Steps of a projection. Each is set when it is first needed, so that other programs do not link it.
    void (*project_with_parts)(tl_emitter *out);
    void (*leave_out_undrawn)(tl_emitter *out);
    void (*list_outdated_readers)(tl_scene *scene, void (*visit)(uint32_t index, void *user), void *user);
    void (*warp)(tl_emitter *out, const tli_node *node, tli_range range);

    // While there is one, it is told of each write beforehand.
    void (*before_write)(void *watcher, tl_scene *scene, tli_write_site target);
    void *watcher;

    tl_app *app;
    tl_world *world;         // the app's
    tli_projector projector; // the main thread's
    tli_extensions extensions;
    struct tli_scene_backend *backend; // all that lies behind the sync boundary
};

static inline tli_node *tli_node_at(const tl_scene *scene, uint32_t index) {
    return &scene->nodes.items[index];
}

static inline uint32_t tli_node_index(const tl_scene *scene, const tli_node *node) {
    return (uint32_t)(node - scene->nodes.items);
}

static inline tli_node *tli_node_linked(const tl_scene *scene, uint32_t link) {
    return link ? tli_node_at(scene, link - 1) : NULL;
}

static inline tli_node_head *tli_head_of(const tl_scene *scene, const tli_node *node) {
    return &scene->heads.items[tli_node_index(scene, node)];
}

// The index of a drawable's node, or NULL for a stale drawable or a NULL scene.
static inline const uint32_t *tli_index_find(const tl_scene *scene, tl_drawable drawable) {
    return scene ? tli_slots_get(&scene->handles, drawable.id) : NULL;
}

static inline tli_node *tli_node_find(const tl_scene *scene, tl_drawable drawable) {
    const uint32_t *index = tli_index_find(scene, drawable);
    return index ? tli_node_at(scene, *index) : NULL;
}

static inline tl_drawable tli_node_handle(const tl_scene *scene, const tli_node *node) {
    return (tl_drawable){node ? tli_slots_id_at(&scene->handles, node->slot) : 0};
}

// The drawable that a part is a piece of; any other is its own.
static inline const tli_node *tli_node_owner(const tl_scene *scene, const tli_node *node) {
    while (node->is_part) node = tli_node_at(scene, node->parent - 1);
    return node;
}

// Whether a sync builds anything for it.
static inline bool tli_node_has_figure(const tli_node *node) {
    return node->kind->project || (node->effects && !node->is_part);
}

// How an edit of its state is noted. A part's marks its owner, as its props do.
static inline tli_change tli_change_of_edit(const tli_node *node) {
    return tli_node_has_figure(node) ? TLI_MARKED : TLI_RESTYLED;
}

static inline bool tli_node_has_pin(const tli_node *node) {
    return node->effects && node->effects->is_pinned;
}

static inline bool tli_node_is_pinned(const tl_scene *scene, const tli_node *node) {
    for (; scene->has_effects && node; node = tli_node_linked(scene, node->parent))
        if (tli_node_has_pin(node)) return true;
    return false;
}

// Its own, without its ancestors'; zero if it is hidden.
static inline float tli_node_opacity(const tli_node *node) {
    return node->visible ? tli_clamp(node->opacity, 0, 1) * tli_clamp(node->presence, 0, 1) : 0;
}

// Notes changes for the next sync.
static inline void tli_touch(tl_scene *scene, uint32_t index, unsigned changes) {
    tli_node_head *head = &scene->heads.items[index];
    if (!head->changes) {
        scene->changed.items[scene->changed.count++] = index;
        head->writes = 0;
    }
    head->changes |= (uint8_t)changes;
    scene->all_changes |= changes;
}

static inline void tli_note_write(tl_scene *scene, uint32_t index, unsigned changes, tli_write write) {
    tli_touch(scene, index, changes);
    scene->heads.items[index].writes |= (uint8_t)write;
}

static inline void tli_node_touch(tl_scene *scene, const tli_node *node, unsigned changes) {
    tli_touch(scene, tli_node_index(scene, node), changes);
}

static inline void tli_announce_write(tl_scene *scene, tli_write_site target) {
    if (scene->before_write) scene->before_write(scene->watcher, scene, target);
}

// ---- errors.c ----

// What messages call a drawable, such as "drawable 3 (tl_circle)".
typedef struct {
    char text[96];
} tli_node_name;

tli_node_name tli_name_node(const tli_node *node);

// Reports that `call` was given a stale drawable, and returns false.
bool tli_fail_stale(const tl_scene *scene, tl_drawable drawable, const char *call);

// Reports why `call` may not change the drawable, and returns false.
bool tli_fail_change(const tl_scene *scene, tl_drawable drawable, const char *call);

// The node that `call` is to change, or NULL with the error set.
static inline tli_node *tli_node_to_change(const tl_scene *scene, tl_drawable drawable, const char *call) {
    tli_node *node = tli_node_find(scene, drawable);
    if (node && !scene->locks) return node;
    tli_fail_change(scene, drawable, call);
    return NULL;
}

// ---- nodes.c ----

// A node with the props that all start with, and its handle. NULL if memory runs out.
tli_node *tli_node_new(tl_scene *scene, const tl_kind *kind);
// For a node with no relatives.
void tli_node_free(tl_scene *scene, tli_node *node);

// After a sync has taken the changes in.
void tli_model_forget_changes(tl_scene *scene);

// For a sync that starts from nothing: moves the nodes together, and notes each as if it had just been added.
void tli_model_start_afresh(tl_scene *scene);

void tli_model_release(tl_scene *scene);

// ---- tree.c ----

// The node after `node` in a walk of the tree under `root`, parents first; NULL at the end.
tli_node *tli_node_walk(const tl_scene *scene, const tli_node *root, const tli_node *node);

// The same among the parts of `owner`.
const tli_node *tli_next_part(const tl_scene *scene, const tli_node *owner, const tli_node *part);

bool tli_node_is_within(const tl_scene *scene, const tli_node *node, const tli_node *root);

// Takes a node from its parent's children.
void tli_node_detach(tl_scene *scene, tli_node *node);

// What its rotation and its scale do.
tli_affine tli_node_stance(const tli_node *node);
// From the node's own space to its parent's, and to the scene's.
tli_affine tli_node_local(const tl_scene *scene, const tli_node *node);
tli_affine tli_node_world(const tl_scene *scene, const tli_node *node);
// From the space that its position is in to the scene's.
tli_affine tli_node_outer(const tl_scene *scene, const tli_node *node);
// The length of a pixel if it is pinned in pixels, and otherwise 1.
float tli_node_unit(const tl_scene *scene, const tli_node *node);

// From the scene to the pinned frame, for what lies near a point.
tli_affine tli_scene_to_frame(const tl_scene *scene, tl_vec3 near);
// From the node's own space to the scene's or, if `is_pinned`, to the frame's, whichever the node is in.
tli_affine tli_node_world_for(const tl_scene *scene, const tli_node *node, bool is_pinned);
// From the node's own space to the one that the position of `viewer` is in. False if that is squashed flat.
bool tli_node_seen_by(const tl_scene *scene, const tli_node *node, const tli_node *viewer, tli_affine *space);
