// How the scene's core reaches src/scene/effects: gradients, clips, isolation, views, lit and translucent
// meshes and tile maps. A static link holds those only if the program can use one, and then they set
// `tli_effects` as it loads. The core calls them only on meeting something that they made.
#pragma once

#include <talus/frame.h>
#include <talus/gpu.h>

#include "scene/math/vec.h"

struct tli_build_job;
struct tli_node;
struct tli_picture;
struct tli_places;
struct tli_primitive;
struct tli_renderer;
struct tli_sketch;
struct tli_step;
struct tli_sync;

// Some neighbouring primitives of a sketch.
typedef struct {
    uint32_t first, end;
} tli_range;

// Some of the way between two of a drawable's gradients, by their places.
typedef struct {
    size_t from, to;
    float amount;
} tli_gradient_pose;

typedef struct {
    // ---- The model ----

    // For a node with effects that is being removed.
    void (*free_node)(tl_scene *scene, struct tli_node *node);
    void (*pose_gradient)(tl_scene *scene, tl_drawable drawable, int use, tli_gradient_pose pose);

    // ---- Projecting. Those that return false lacked memory. ----

    void (*pop)(tl_emitter *out);
    // Gives primitives the gradients of a node whose own origin lies at `origin`.
    void (*paint)(tl_emitter *out, const struct tli_node *node, tli_range range, tl_vec3 origin);
    // Gives arrows' heads the gradients of their shafts.
    void (*paint_heads)(tl_emitter *out, tli_range range);
    // These four are for a primitive with a finish. Its clips and groups are not its own to carry along.
    bool (*transform)(struct tli_primitive *primitive, const tli_affine *space);
    bool (*tint)(struct tli_primitive *primitive, tl_vec4 tint);
    bool (*leave_scopes)(struct tli_primitive *primitive);
    // Shrinks its bounds in a space to those of its clips.
    void (*clip_bounds)(const struct tli_primitive *primitive, const tli_affine *space, tl_bounds *bounds);
    // Carries the clips that lie within a range.
    void (*transform_scopes)(const struct tli_sketch *sketch, tli_range range, const tli_affine *space);
    // Takes the gradients of `a` some of the way to those of `b`. One of them has a finish.
    bool (*mix)(struct tli_primitive *a, const struct tli_primitive *b, float amount);

    // ---- Syncing ----

    // Before anything is placed.
    bool (*prepare)(struct tli_sync *sync, const tl_scene *scene);
    // Takes in a node's clip and isolation. Returns the opacity that its own quads are to have.
    float (*inherit)(struct tli_places *places, const tl_scene *scene, const struct tli_node *node,
                     float opacity);
    // In place of the builder's own loop.
    bool (*build)(struct tli_build_job *job, struct tli_sketch *sketch);
    // After the marked drawables were built.
    bool (*take_in)(struct tli_sync *sync, const tl_scene *scene);

    // ---- Rendering ----

    // The WGSL that stands in place of plain.wgsl, to be freed.
    char *(*shader)(void);
    // In place of the renderer's single step.
    bool (*plan)(struct tli_renderer *renderer, struct tli_picture *picture, tl_gpu *gpu, tl_assets *assets);
    // Paints a step's translucent quads in order of depth.
    bool (*draw_sorted)(struct tli_renderer *renderer, const struct tli_step *step, tl_frame *frame,
                        tl_gpu *gpu, tl_assets *assets);
    // With NULL for the last two, all is left to the device and the store.
    void (*release)(struct tli_picture *picture, tl_gpu *gpu, tl_assets *assets);
} tli_effect_hooks;

extern const tli_effect_hooks *tli_effects;
