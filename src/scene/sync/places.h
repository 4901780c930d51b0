// Each drawable's props through all its ancestors, as the shader reads them. They are in two buffers, so that
// a move sends only the small one.
#pragma once

#include "scene/model/model.h"
#include "scene/sync/mirror.h"

typedef struct {
    tl_vec3 origin;
    float opacity; // zero if hidden
} tli_anchor;

typedef struct {
    tl_vec3 x;
    float widening;
    tl_vec3 y;
    uint16_t tint_rg[2];
    tl_vec3 z;
    uint16_t tint_ba[2];
} tli_basis;

static inline tl_vec4 tli_basis_tint(const tli_basis *basis) {
    const float most = UINT16_MAX;
    return (tl_vec4){(float)basis->tint_rg[0] / most, (float)basis->tint_rg[1] / most,
                     (float)basis->tint_ba[0] / most, (float)basis->tint_ba[1] / most};
}

_Static_assert(sizeof(tli_anchor) == 16 && sizeof(tli_basis) == 48, "the shader expects these sizes");

// Give the mirrors; the rest starts as zero. Each array has an item for each of the model's nodes.
typedef struct tli_places {
    tli_mirror anchor_mirror, basis_mirror;
    TLI_ARRAY(tli_anchor) anchors;
    TLI_ARRAY(tli_basis) bases;
    TLI_ARRAY(int64_t) layers;
    struct tli_effects_state *effects; // NULL until the scene has one
} tli_places;

// What is pinned lies this many layers higher.
#define TLI_PINNED_LAYERS ((int64_t)1 << 60)

static inline bool tli_layer_is_pinned(int64_t layer) { return layer > TLI_PINNED_LAYERS / 2; }

static inline size_t tli_places_limit(const tli_places *places) {
    return places->basis_mirror.limit / sizeof(tli_basis);
}

// The count is within the limit.
bool tli_places_reserve(tli_places *places, size_t drawables);
void tli_places_release(tli_places *places, tl_gpu *gpu);

static inline tli_affine tli_places_affine(const tli_places *places, uint32_t index) {
    const tli_basis *basis = &places->bases.items[index];
    return (tli_affine){basis->x, basis->y, basis->z, places->anchors.items[index].origin};
}

static inline tli_anchor *tli_places_edit_anchor(tli_places *places, uint32_t index) {
    tli_mirror_touch(&places->anchor_mirror, index * sizeof(tli_anchor), sizeof(tli_anchor));
    return &places->anchors.items[index];
}

// Takes in some of a node's tli_change values. Its parent is up to date.
void tli_places_update(tli_places *places, const tl_scene *scene, uint32_t index, unsigned changes);
