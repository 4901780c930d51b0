// The scene as its user sees it: a tree of drawables, a camera, and lists of what changed since the last
// sync. Nothing here knows of entities or the GPU.
#pragma once

#include "base/array.h"
#include "base/log.h"
#include "base/slots.h"
#include "scene/scene.h"
#include "scene/state.h"
#include "scene/vec.h"

// The shader finds a drawable's props by a 24-bit index.
enum { TLI_MAX_DRAWABLES = 1 << 24 };

typedef enum {
    TLI_MOVED = 1 << 0,    // its position changed
    TLI_RESTYLED = 1 << 1, // another prop did, or its parent
    TLI_MARKED = 1 << 2,   // it must be projected again
    TLI_IN_TREE = 1 << 3,  // no change: it has, or once had, a parent or a child
} tli_change;

typedef TLI_ARRAY(uint32_t) tli_indices;
typedef TLI_ARRAY(tl_asset) tli_asset_list;

// All that moving a drawable touches. It is apart from the node so that many stay in the cache.
typedef struct {
    tl_vec3 position;
    uint32_t changes; // tli_change values
} tli_motion;

// Links are an index plus one, so that zero is none.
typedef struct {
    uint32_t parent, first_child, last_child, previous, next;
    tl_quat rotation;
    tl_vec3 scale;
    float opacity, presence;
    tl_vec4 tint;
    bool visible;
    int32_t layer;
    uint64_t serial;     // the order added
    tl_drawable follows; // see tli_scene_order_after
    const tl_kind *kind;
    tli_state state;
    tli_filter *filter;
    void *filter_user;
} tli_node;

typedef struct {
    const tli_extension *type;
    void *state;
} tli_extension_slot;

typedef struct tli_backend tli_backend;

struct tl_scene {
    tl_world *world; // the app's
    tli_slots nodes;
    TLI_ARRAY(tli_motion) motions; // by the node's index; only the capacity is kept
    uint64_t added;
    tl_camera camera;
    tl_color background;

    // Indices of nodes, for sync to empty. One may be stale or repeated: its `changes` decide. Each
    // list has room for every node, so that changing a drawable cannot fail.
    tli_indices placed, marked, removed;
    bool followers_changed;

    int projecting; // how many `project` calls are under way
    uint64_t projections;
    bool faced_camera; // one of them did, since sync last cleared this
    TLI_ARRAY(tli_extension_slot) extensions;
    tli_backend *backend;
};

static inline tli_node *tli_node_at(const tl_scene *scene, uint32_t index) {
    return (tli_node *)(void *)scene->nodes.items + index;
}

static inline uint32_t tli_node_index(const tl_scene *scene, const tli_node *node) {
    return (uint32_t)(node - tli_node_at(scene, 0));
}

static inline tli_node *tli_node_linked(const tl_scene *scene, uint32_t link) {
    return link ? tli_node_at(scene, link - 1) : NULL;
}

static inline tli_motion *tli_motion_of(const tl_scene *scene, const tli_node *node) {
    return &scene->motions.items[tli_node_index(scene, node)];
}

// NULL for a slot that is free.
static inline tli_node *tli_node_if_live(const tl_scene *scene, uint32_t index) {
    return tli_slots_id_at(&scene->nodes, index) ? tli_node_at(scene, index) : NULL;
}

// NULL for a stale drawable or a NULL scene.
static inline tli_node *tli_node_find(const tl_scene *scene, tl_drawable drawable) {
    return scene ? tli_slots_get(&scene->nodes, drawable.id) : NULL;
}

static inline tl_drawable tli_node_handle(const tl_scene *scene, const tli_node *node) {
    return (tl_drawable){node ? tli_slots_id_at(&scene->nodes, tli_node_index(scene, node)) : 0};
}

// Reports that `call` was given a stale drawable, and returns false.
bool tli_fail_stale(const tl_scene *scene, tl_drawable drawable, const char *call);

// Notes a change for the next sync.
static inline void tli_touch(tl_scene *scene, uint32_t index, tli_change change) {
    uint32_t listed_by = change == TLI_MARKED ? TLI_MARKED : TLI_MOVED | TLI_RESTYLED;
    uint32_t *changes = &scene->motions.items[index].changes;
    tli_indices *list = change == TLI_MARKED ? &scene->marked : &scene->placed;
    if (!(*changes & listed_by)) list->items[list->count++] = index;
    *changes |= change;
}

static inline void tli_node_touch(tl_scene *scene, const tli_node *node, tli_change change) {
    tli_touch(scene, tli_node_index(scene, node), change);
}

// The node after `node` in a walk of the tree under `root`, parents first; NULL at the end.
tli_node *tli_node_walk(const tl_scene *scene, const tli_node *root, const tli_node *node);

// Takes a node from its parent's children.
void tli_node_detach(tl_scene *scene, tli_node *node);

// From the node's own space to its parent's, and to the scene's.
tli_affine tli_node_local(const tl_scene *scene, const tli_node *node);
tli_affine tli_node_world(const tl_scene *scene, const tli_node *node);

// What messages call a drawable, such as "drawable 3 (tl_circle)".
typedef struct {
    char text[96];
} tli_node_name;

tli_node_name tli_name_node(const tl_scene *scene, const tli_node *node);

// Replaces `sketch` with what the node's kind emits or, if `filtered`, its filter. The assets that it read
// are added to `watched` unless that is NULL. On failure the sketch is empty, and the error names the node.
bool tli_node_project(tl_scene *scene, const tli_node *node, bool filtered, tli_sketch *sketch,
                      tli_asset_list *watched);

// Frees the drawables and the extensions.
void tli_model_release(tl_scene *scene);
