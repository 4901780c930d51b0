// All that the scene keeps in order to draw itself. A sync brings it up to date with the model, and the
// renderer reads it.
#pragma once

#include "scene/sync/damage.h"
#include "scene/sync/order.h"

typedef struct tli_picture {
    tli_view view, pinned_view;
    tli_places places;
    tli_figures figures;
    tli_order order;
    bool is_whole;     // the last sync had the memory to finish
    tli_damage damage; // since it was last drawn
} tli_picture;

static inline bool tli_picture_is_pinned(const tli_picture *picture, uint32_t index) {
    return picture->places.effects && tli_layer_is_pinned(picture->order.listings.items[index].key.layer);
}

static inline tli_sight tli_picture_sight(const tli_picture *picture, uint32_t index) {
    const tli_places *places = &picture->places;
    const tli_view *view = tli_picture_is_pinned(picture, index) ? &picture->pinned_view : &picture->view;
    return (tli_sight){view, &places->anchors.items[index], &places->bases.items[index]};
}

// Adds the pixels that a drawable covers as things now stand.
static inline void tli_picture_damage(tli_picture *picture, uint32_t index) {
    if (picture->damage.all) return;
    tli_damage_add(&picture->damage, &picture->figures.all.items[index], tli_picture_sight(picture, index));
}
