// The effects that are set on a drawable.
#pragma once

#include "scene/effects/finish.h"

// ---- props.c ----

// Made on first use. NULL without memory.
tli_node_effects *tli_effects_of(tl_scene *scene, tli_node *node);
void tli_free_node_effects(tl_scene *scene, tli_node *node);

static inline bool tli_node_is_clip(const tli_node *node) {
    return node->effects && node->effects->first_clipped.id;
}
// The nearest clip that it is or descends from, or NULL.
static inline const tli_node *tli_clip_around(const tl_scene *scene, const tli_node *node) {
    while (scene->has_effects && node && !tli_node_is_clip(node)) node = tli_node_linked(scene, node->parent);
    return scene->has_effects ? node : NULL;
}
// Whether a descendant of a clip adds to its outline.
static inline bool tli_is_shown_within(const tl_scene *scene, const tli_node *node, const tli_node *clip) {
    while (node != clip && node->visible && node->presence > 0) node = tli_node_linked(scene, node->parent);
    return node == clip;
}
// Whether it is a morph between two descendants of a clip.
static inline bool tli_morphs_within(const tl_scene *scene, const tli_node *node, const tli_node *clip) {
    return node && clip->first_child && tli_node_is_within(scene, tli_node_find(scene, node->follows), clip);
}
static inline bool tli_node_is_isolated(const tli_node *node) {
    return node->effects && node->effects->is_isolated;
}

// ---- paint.c ----

// The gradients that a drawable has, or that the timeline will give it. One with no stops is none.
typedef struct tli_gradient_track {
    TLI_ARRAY(tl_gradient) steps; // the first is the one that was set
    tli_gradient_pose pose;
} tli_gradient_track;

// Adds one that the timeline can go to, and gives its place. NULL is none. Zero, with an error, on failure.
size_t tli_add_gradient_step(const char *call, tl_scene *scene, tl_drawable drawable, int use,
                             const tl_gradient *gradient);
void tli_pose_gradient(tl_scene *scene, tl_drawable drawable, int use, tli_gradient_pose pose);
void tli_free_gradient_track(tli_gradient_track *track);
void tli_paint_node(tl_emitter *out, const tli_node *node, tli_range range, tl_vec3 origin);
void tli_paint_heads(tl_emitter *out, tli_range range);
