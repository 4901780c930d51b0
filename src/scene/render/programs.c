#include "scene/render/programs.h"

#include "base/text.h"

#include "box.wgsl.h"
#include "common.wgsl.h"
#include "eraser.wgsl.h"
#include "fill.wgsl.h"
#include "image.wgsl.h"
#include "line.wgsl.h"
#include "plain.wgsl.h"
#include "stages.wgsl.h"
#include "triangles.wgsl.h"

static const char *const BUFFER_NAMES[TLI_SCENE_BUFFERS] = {"items",  "meshes",  "lines",
                                                            "texels", "anchors", "bases"};

void tli_programs_release(tli_programs *programs) {
    tli_map_free(&programs->variants);
    tli_map_free(&programs->binding_of_set);
    tli_array_free(&programs->bindings);
}

tl_material_instance tli_programs_add_instance(tli_programs *programs, tl_assets *assets,
                                               const tl_material_instance_desc *desc) {
    if (!desc->material.asset.id) return (tl_material_instance){0};
    programs->added = true;
    return tl_material_instance_add(assets, NULL, desc);
}

static tl_material add_material(tl_assets *assets, uint32_t types, tli_shading shading) {
    static const char *const ENTRIES[] = {"fs_flat", "fs_occlude", "fs_paint", "fs_gather", "fs_resolve"};
    bool has_effects = types & TLI_EFFECT_TYPES || shading >= TLI_SHADING_GATHER;
    char *effects = has_effects ? tli_effects->shader() : NULL;
    char *wgsl =
        has_effects && !effects
            ? NULL
            : tli_text_format("%s%s%s%s%s%s%s%s", common_wgsl, effects ? effects : plain_wgsl, box_wgsl,
                              image_wgsl, fill_wgsl, line_wgsl, triangles_wgsl, stages_wgsl);
    tl_free(effects);
    if (!wgsl) return (tl_material){0};
    tl_material material = tl_material_add(
        assets, NULL,
        &(tl_material_desc){
            .wgsl = wgsl,
            .vertex_entry = shading == TLI_SHADING_RESOLVE ? "vs_whole" : "vs_main",
            .fragment_entry = ENTRIES[shading],
            .constants = {{"TYPES", types}, {"SHADING", shading}},
            .draw_data = "view",
            .targets[0].blend = TL_BLEND_PREMULTIPLIED,
            .depth = {.compare = TL_COMPARE_GREATER_EQUAL, .read_only = shading != TLI_SHADING_OCCLUDE},
            .trusted = true,
        });
    tl_free(wgsl);
    return material;
}

static uint64_t variant_key(uint32_t types, tli_shading shading) { return (uint64_t)types << 3 | shading; }

tl_material_instance tli_programs_variant(const tli_programs *programs, uint32_t types, tli_shading shading) {
    const uint64_t *known = tli_map_find(&programs->variants, variant_key(types, shading));
    return (tl_material_instance){{known ? *known : 0}};
}

tl_material tli_programs_binder(tli_programs *programs, tl_assets *assets) {
    if (!programs->binder.asset.id) programs->binder = add_material(assets, 0, TLI_SHADING_RESOLVE);
    return programs->binder;
}

void tli_programs_add_variant(tli_programs *programs, tl_assets *assets, uint32_t types,
                              tli_shading shading) {
    if (tli_programs_variant(programs, types, shading).asset.id) return;
    tl_material material = add_material(assets, types, shading);
    if (!programs->first.asset.id) programs->first = material;
    if (!programs->first_painter.asset.id && shading == TLI_SHADING_PAINT) programs->first_painter = material;
    tl_material_instance instance =
        tli_programs_add_instance(programs, assets, &(tl_material_instance_desc){.material = material});
    if (instance.asset.id) tli_map_put(&programs->variants, variant_key(types, shading), instance.asset.id);
}

void tli_programs_add_eraser(tli_programs *programs, tl_assets *assets) {
    if (programs->eraser.asset.id) return;
    tl_material material = tl_material_add(
        assets, NULL, &(tl_material_desc){.wgsl = eraser_wgsl, .draw_data = "color", .trusted = true});
    programs->eraser =
        tli_programs_add_instance(programs, assets, &(tl_material_instance_desc){.material = material});
}

void tli_programs_add_surface_depths(tli_programs *programs, tl_assets *assets) {
    if (!programs->surface_depths.asset.id)
        programs->surface_depths =
            tl_texture_add(assets, NULL, &(tl_texture_desc){.frame_scale = 1, .format = TL_FORMAT_R32F});
    if (!programs->surface_depths.asset.id || programs->surface_depths_instance.asset.id) return;
    const tl_material_instance_desc desc = {
        .material = programs->first_painter,
        .bindings = {{.name = "surface_depths", .texture = programs->surface_depths}}};
    programs->surface_depths_instance = tli_programs_add_instance(programs, assets, &desc);
}

tl_texture tli_programs_blank(tli_programs *programs, tl_assets *assets) {
    if (!programs->blank.asset.id)
        programs->blank = tl_texture_add(assets, NULL, &(tl_texture_desc){.width = 1, .height = 1});
    return programs->blank;
}

void tli_programs_begin_plan(tli_programs *programs) { programs->plan++; }

static uint64_t hash_of(const tli_texture_set *set) { return tli_hash_bytes(set, sizeof *set); }

static tl_material_instance add_texture_instance(tli_programs *programs, tl_assets *assets,
                                                 const tli_texture_set *set) {
    static const char *const NAMES[TLI_TEXTURE_SLOTS] = {"picture0", "picture1", "picture2", "picture3",
                                                         "picture4", "picture5", "picture6", "picture7"};
    tl_material_instance_desc desc = {.material = programs->first};
    for (int slot = 0; slot < TLI_TEXTURE_SLOTS; slot++) {
        tl_texture texture =
            set->slots[slot].asset.id ? set->slots[slot] : tli_programs_blank(programs, assets);
        if (!texture.asset.id) return (tl_material_instance){0};
        desc.bindings[slot] = (tl_binding){.name = NAMES[slot], .texture = texture};
    }
    desc.bindings[TLI_TEXTURE_SLOTS] = (tl_binding){.name = "smoothly", .sampler = TL_SAMPLER_LINEAR_CLAMP};
    tl_material_instance instance = tli_programs_add_instance(programs, assets, &desc);
    if (instance.asset.id) tl_asset_set_expendable(assets, instance.asset);
    return instance;
}

tl_material_instance tli_programs_textures(tli_programs *programs, tl_assets *assets,
                                           const tli_texture_set *set) {
    const uint64_t *known = tli_map_find(&programs->binding_of_set, hash_of(set));
    if (known) {
        programs->bindings.items[*known].plan = programs->plan;
        return programs->bindings.items[*known].instance;
    }
    size_t index = programs->bindings.count;
    if (!tli_array_reserve(&programs->bindings, index + 1) ||
        !tli_map_reserve(&programs->binding_of_set, index + 1))
        return (tl_material_instance){0};
    tl_material_instance instance = add_texture_instance(programs, assets, set);
    if (!instance.asset.id) return instance;
    programs->bindings.items[programs->bindings.count++] =
        (tli_texture_binding){*set, instance, programs->plan};
    tli_map_put(&programs->binding_of_set, hash_of(set), index);
    return instance;
}

static bool is_spent(const tli_programs *programs, const tl_assets *assets,
                     const tli_texture_binding *binding) {
    for (const tl_texture *slot = binding->set.slots;
         slot < binding->set.slots + TLI_TEXTURE_SLOTS && slot->asset.id; slot++)
        if (tl_asset_state_of(assets, slot->asset) == TL_ASSET_NONE) return true;
    // One texture is likely to come back, as a frame of an animation does, and a mixture is not.
    return binding->set.slots[1].asset.id && binding->plan + 1 < programs->plan;
}

void tli_programs_prune(tli_programs *programs, tl_assets *assets) {
    for (size_t i = programs->bindings.count; i-- > 0;) {
        tli_texture_binding *binding = &programs->bindings.items[i];
        if (!is_spent(programs, assets, binding)) continue;
        tl_asset_remove(assets, binding->instance.asset);
        tli_map_remove(&programs->binding_of_set, hash_of(&binding->set));
        tli_array_swap_remove(&programs->bindings, i);
        if (i < programs->bindings.count) tli_map_put(&programs->binding_of_set, hash_of(&binding->set), i);
    }
}

// Many quads make one instance, since GPUs and software adapters alike are slow with tiny instances.
static tl_buffer new_indices(tl_gpu *gpu) {
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * TLI_QUADS_PER_INSTANCE];
    for (int i = 0; i < 6 * TLI_QUADS_PER_INSTANCE; i++) indices[i] = (uint16_t)(i / 6 * 4 + CORNERS[i % 6]);
    return tl_buffer_new(
        gpu, &(tl_buffer_desc){.name = "corners", .usage = TL_BUFFER_INDEX, .data = TL_BYTES(indices)});
}

void tli_programs_unbind(tli_programs *programs, tl_assets *assets) {
    tl_asset_remove(assets, programs->buffers.asset);
    programs->buffers = (tl_material_instance){0};
}

bool tli_programs_bind(tli_programs *programs, tl_gpu *gpu, tl_assets *assets,
                       const tl_buffer buffers[TLI_SCENE_BUFFERS]) {
    if (!programs->indices.id) programs->indices = new_indices(gpu);
    bool same = programs->buffers.asset.id != 0;
    for (int i = 0; i < TLI_SCENE_BUFFERS; i++) same &= buffers[i].id == programs->bound[i].id;
    if (same) return programs->indices.id != 0;

    tl_material_instance_desc desc = {.material = programs->first};
    for (int i = 0; i < TLI_SCENE_BUFFERS; i++) {
        desc.bindings[i] = (tl_binding){.name = BUFFER_NAMES[i], .buffer = buffers[i]};
        programs->bound[i] = buffers[i];
    }
    tli_programs_unbind(programs, assets);
    programs->buffers = tli_programs_add_instance(programs, assets, &desc);
    return programs->indices.id && programs->buffers.asset.id;
}
