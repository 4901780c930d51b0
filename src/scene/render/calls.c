// On a GPU each batch is one call. A software adapter runs every branch of the shader for every pixel, so
// there a quad that covers many is drawn apart, with a variant for its type alone.
#include "scene/render/calls.h"

// Shading this many pixels with the full shader costs far more than two draw calls do.
static const float MANY_PIXELS = 160 * 160;
// Sampling every slot for this many costs as much as one.
static const float FEW_PIXELS = 20;

// The shader for all slots is slower, so it is used only to save more calls than this.
enum { FEW_BATCHES = 32 };

// ---- Batches ----

static bool add_texture(tli_texture_set *set, size_t slots, tl_texture texture) {
    for (tl_texture *slot = set->slots; slot < set->slots + slots; slot++) {
        if (!slot->asset.id) *slot = texture;
        if (tli_texture_key(*slot) == tli_texture_key(texture)) return slot->asset.id == texture.asset.id;
    }
    return false;
}

// Quads with no texture join any batch.
static bool break_for(tli_draw_calls *batches, size_t slots, const tli_mesh_source *source, uint32_t at) {
    if (source->pieces > TLI_MOST_LISTED_PIECES)
        return tli_array_push(batches,
                              (tli_quad_call){at, source->pieces, 0, .textures = {{source->texture}}}) &&
               tli_array_push(batches, (tli_quad_call){.first = at + 1, .stride = 1});
    if (!source->texture.asset.id ||
        add_texture(&batches->items[batches->count - 1].textures, slots, source->texture))
        return true;
    return tli_array_push(batches,
                          (tli_quad_call){.first = at, .stride = 1, .textures = {{source->texture}}});
}

// It stops once there are more than `most`.
static bool find_batches(tli_draw_calls *batches, const tli_picture *picture, size_t slots, size_t most) {
    const tli_figures *figures = &picture->figures;
    const tli_order *order = &picture->order;
    batches->count = 0;
    if (!tli_array_push(batches, (tli_quad_call){.stride = 1})) return false;
    if (!figures->with_type[TLI_USES_TEXTURES] && !figures->with_type[TLI_QUAD_TRIANGLES]) return true;
    TLI_EACH(const tli_span, span, &order->spans) {
        if (!span->owner || !figures->all.items[span->owner - 1].breaks) continue;
        for (uint32_t at = span->first; at < span->first + span->count; at++) {
            tli_item item = order->items.items[at];
            if (tli_item_is_mesh(item) &&
                !break_for(batches, slots, &figures->meshes.sources[tli_item_row(item)], at))
                return false;
        }
        if (batches->count > most) break;
    }
    return true;
}

// ---- Calls ----

static const tli_quad_entity *mesh_at(const tli_picture *picture, uint32_t at) {
    tli_item item = picture->order.items.items[at];
    return tli_item_is_mesh(item) ? &picture->figures.meshes.meshes[tli_item_row(item)] : NULL;
}

static uint32_t own_types(const tli_quad_entity *mesh, uint32_t shared_types) {
    uint32_t type = mesh->flags & TLI_QUAD_TYPE_MASK;
    bool is_textured =
        type == TLI_QUAD_IMAGE || (type == TLI_QUAD_TRIANGLES && mesh->flags & TLI_TRIANGLES_TEXTURED);
    uint32_t of_textures = 1 << TLI_USES_TEXTURES | 1 << TLI_USES_ALL_SLOTS | 1 << TLI_USES_CROPS;
    uint32_t of_records = mesh->flags & TLI_FINISHED ? 0 : 1 << TLI_USES_GRADIENTS | 1 << TLI_USES_TILES;
    return 1u << type | (shared_types & ((is_textured ? of_textures : 0) | (TLI_EFFECT_TYPES & ~of_records)));
}

static float own_area(const tli_quad_entity *mesh) {
    switch (mesh->flags & TLI_QUAD_TYPE_MASK) {
    case TLI_QUAD_BOX:
    case TLI_QUAD_IMAGE: return 4 * mesh->extent.x * mesh->extent.y;
    case TLI_QUAD_FILL: return tli_length(mesh->extent) * tli_length(mesh->fill.second_side);
    default: return 0;
    }
}

static float pixels_at(const tli_picture *picture, uint32_t at) {
    const tli_quad_entity *mesh = mesh_at(picture, at);
    if (!mesh) return 0;
    uint32_t drawable = picture->order.items.items[at].drawable;
    float scale = picture->places.bases.items[drawable].widening * picture->view.pixels;
    return picture->places.anchors.items[drawable].opacity > 0 ? own_area(mesh) * scale * scale : 0;
}

// Judges by the quads that start the batches.
static bool are_tiny(const tli_draw_calls *batches, const tli_picture *picture) {
    float pixels = 0;
    TLI_EACH(const tli_quad_call, batch, batches)
        if (batch->first < tli_order_length(&picture->order)) pixels += pixels_at(picture, batch->first);
    return pixels < FEW_PIXELS * (float)batches->count;
}

static bool update_batches(tli_call_plan *plan, const tli_picture *picture, bool is_software) {
    if (plan->breaks_version == picture->order.breaks_version + 1) return true;
    plan->breaks_version = 0;
    if (!find_batches(&plan->batches, picture, 1, FEW_BATCHES)) return false;
    bool are_many = plan->batches.count > FEW_BATCHES;
    plan->uses_all_slots = are_many && (!is_software || are_tiny(&plan->batches, picture));
    if (are_many &&
        !find_batches(&plan->batches, picture, plan->uses_all_slots ? TLI_TEXTURE_SLOTS : 1, SIZE_MAX))
        return false;
    plan->breaks_version = picture->order.breaks_version + 1;
    return true;
}

static bool add_split(tli_draw_calls *calls, const tli_picture *picture, tli_quad_call batch) {
    if (batch.stride == 0) {
        batch.types = own_types(mesh_at(picture, batch.first), batch.types);
        return tli_array_push(calls, batch);
    }
    tli_quad_call run = batch;
    run.count = 0;
    for (uint32_t at = batch.first; at < batch.first + batch.count; at++, run.count++) {
        uint32_t types = pixels_at(picture, at) >= MANY_PIXELS ? own_types(mesh_at(picture, at), batch.types)
                                                               : batch.types;
        if (types == run.types) continue;
        if (run.count > 0 && !tli_array_push(calls, run)) return false;
        run = (tli_quad_call){at, 0, 1, types, batch.textures};
    }
    return tli_array_push(calls, run);
}

bool tli_plan_calls(tli_call_plan *plan, const tli_picture *picture, bool is_software) {
    plan->calls.count = 0;
    if (!update_batches(plan, picture, is_software)) return false;
    uint32_t types = plan->types = tli_figures_types(&picture->figures);
    for (size_t i = 0; types && i < plan->batches.count; i++) {
        tli_quad_call call = plan->batches.items[i];
        uint32_t end = i + 1 < plan->batches.count ? plan->batches.items[i + 1].first
                                                   : tli_order_length(&picture->order);
        if (end <= call.first) continue;
        if (call.stride) call.count = end - call.first;
        call.types = types | (uint32_t)(call.textures.slots[1].asset.id != 0) << TLI_USES_ALL_SLOTS;
        if (!(is_software ? add_split(&plan->calls, picture, call) : tli_array_push(&plan->calls, call)))
            return false;
    }
    return true;
}

void tli_call_plan_release(tli_call_plan *plan) {
    tli_array_free(&plan->batches);
    tli_array_free(&plan->calls);
    *plan = (tli_call_plan){0};
}
