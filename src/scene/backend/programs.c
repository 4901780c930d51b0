#include "scene/backend/programs.h"

#include "base/text.h"

#include "box.wgsl.h"
#include "common.wgsl.h"
#include "eraser.wgsl.h"
#include "fill.wgsl.h"
#include "image.wgsl.h"
#include "line.wgsl.h"
#include "mesh.wgsl.h"
#include "stages.wgsl.h"

enum { ALL_TYPES = (2 << TLI_USES_TEXTURES) - 2 };

static const char *const BUFFER_NAMES[TLI_SCENE_BUFFERS] = {"quads", "texels", "spots", "bases"};

void tli_programs_release(tli_programs *programs) {
    tli_map_free(&programs->variants);
    tli_map_free(&programs->texture_instances);
    tli_array_free(&programs->textures);
}

static tl_material_instance add_instance(tli_programs *programs, tl_assets *assets,
                                         const tl_material_instance_desc *desc) {
    if (!desc->material.asset.id) return (tl_material_instance){0};
    programs->added = true;
    return tl_material_instance_add(assets, NULL, desc);
}

static tl_material add_material(tl_assets *assets, uint32_t types, tli_phase phase) {
    static const char *const ENTRIES[] = {"fs_flat", "fs_occlude", "fs_paint"};
    char *wgsl = tli_text_format("%s%s%s%s%s%s%s", common_wgsl, box_wgsl, image_wgsl, fill_wgsl, line_wgsl,
                                 mesh_wgsl, stages_wgsl);
    if (!wgsl) return (tl_material){0};
    tl_material material = tl_material_add(
        assets, NULL,
        &(tl_material_desc){
            .wgsl = wgsl,
            .fragment_entry = ENTRIES[phase],
            .constants = {{"TYPES", types}, {"PHASE", phase}},
            .draw_data = "view",
            .targets[0].blend = TL_BLEND_PREMULTIPLIED,
            .depth = {.compare = TL_COMPARE_GREATER_EQUAL, .read_only = phase != TLI_PHASE_OCCLUDE},
        });
    tl_free(wgsl);
    return material;
}

static uint64_t variant_key(uint32_t types, tli_phase phase) { return (uint64_t)types << 2 | phase; }

static tl_material_instance find_variant(const tli_programs *programs, uint32_t types, tli_phase phase) {
    const uint64_t *known = tli_map_find(&programs->variants, variant_key(types, phase));
    return (tl_material_instance){{known ? *known : 0}};
}

tl_material_instance tli_programs_ready_variant(const tli_programs *programs, const tl_assets *assets,
                                                uint32_t types, tli_phase phase) {
    tl_material_instance exact = find_variant(programs, types, phase);
    bool late = tli_materials_take_ticks && tl_asset_state_of(assets, exact.asset) != TL_ASSET_READY;
    return late ? find_variant(programs, ALL_TYPES, phase) : exact;
}

void tli_programs_add_variant(tli_programs *programs, tl_assets *assets, uint32_t types, tli_phase phase) {
    if (find_variant(programs, types, phase).asset.id) return;
    tl_material material = add_material(assets, types, phase);
    if (!programs->first.asset.id) programs->first = material;
    if (!programs->first_painter.asset.id && phase == TLI_PHASE_PAINT) programs->first_painter = material;
    tl_material_instance instance =
        add_instance(programs, assets, &(tl_material_instance_desc){.material = material});
    if (instance.asset.id) tli_map_put(&programs->variants, variant_key(types, phase), instance.asset.id);
}

void tli_programs_add_eraser(tli_programs *programs, tl_assets *assets) {
    if (programs->eraser.asset.id) return;
    tl_material material =
        tl_material_add(assets, NULL, &(tl_material_desc){.wgsl = eraser_wgsl, .draw_data = "color"});
    programs->eraser = add_instance(programs, assets, &(tl_material_instance_desc){.material = material});
}

void tli_programs_add_ceilings(tli_programs *programs, tl_assets *assets) {
    if (!programs->ceilings.asset.id)
        programs->ceilings =
            tl_texture_add(assets, NULL, &(tl_texture_desc){.frame_scale = 1, .format = TL_FORMAT_R32F});
    if (!programs->ceilings.asset.id || programs->ceilings_instance.asset.id) return;
    const tl_material_instance_desc desc = {
        .material = programs->first_painter,
        .bindings = {{.name = "ceilings", .texture = programs->ceilings}}};
    programs->ceilings_instance = add_instance(programs, assets, &desc);
}

static tl_texture blank_texture(tli_programs *programs, tl_assets *assets) {
    static const uint32_t WHITE = UINT32_MAX;
    if (!programs->blank.asset.id)
        programs->blank = tl_texture_add(
            assets, NULL, &(tl_texture_desc){.data = TL_BYTES(WHITE), .width = 1, .height = 1});
    return programs->blank;
}

tl_material_instance tli_programs_texture(tli_programs *programs, tl_assets *assets, tl_texture texture) {
    if (!texture.asset.id) texture = blank_texture(programs, assets);
    const uint64_t *known = tli_map_find(&programs->texture_instances, texture.asset.id);
    if (known) return (tl_material_instance){{*known}};
    if (!texture.asset.id || !tli_array_reserve(&programs->textures, programs->textures.count + 1))
        return (tl_material_instance){0};
    tl_material_instance instance =
        add_instance(programs, assets,
                     &(tl_material_instance_desc){
                         .material = programs->first,
                         .bindings = {{.name = "picture", .texture = texture},
                                      {.name = "smoothly", .sampler = TL_SAMPLER_LINEAR_CLAMP}},
                     });
    if (!instance.asset.id) return instance;
    programs->textures.items[programs->textures.count++] = (tli_texture_binding){texture, instance};
    tli_map_put(&programs->texture_instances, texture.asset.id, instance.asset.id);
    return instance;
}

void tli_programs_prune(tli_programs *programs, tl_assets *assets) {
    for (size_t i = programs->textures.count; i-- > 0;) {
        tli_texture_binding binding = programs->textures.items[i];
        if (tl_asset_state_of(assets, binding.texture.asset) != TL_ASSET_NONE) continue;
        tl_asset_remove(assets, binding.instance.asset);
        tli_map_remove(&programs->texture_instances, binding.texture.asset.id);
        tli_array_swap_remove(&programs->textures, i);
    }
}

void tli_programs_prepare(tli_programs *programs, tl_assets *assets) {
    tli_programs_prune(programs, assets);
    if (!tli_materials_take_ticks) return;
    for (tli_phase phase = TLI_PHASE_FLAT; phase <= TLI_PHASE_PAINT; phase++)
        tli_programs_add_variant(programs, assets, ALL_TYPES, phase);
    tli_programs_add_eraser(programs, assets);
}

// Many quads make one instance, since GPUs and software adapters alike are slow with tiny instances.
static tl_buffer new_indices(tl_gpu *gpu) {
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * TLI_QUADS_PER_INSTANCE];
    for (int i = 0; i < 6 * TLI_QUADS_PER_INSTANCE; i++) indices[i] = (uint16_t)(i / 6 * 4 + CORNERS[i % 6]);
    return tl_buffer_new(
        gpu, &(tl_buffer_desc){.name = "corners", .usage = TL_BUFFER_INDEX, .data = TL_BYTES(indices)});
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
    tl_asset_remove(assets, programs->buffers.asset);
    programs->buffers = add_instance(programs, assets, &desc);
    return programs->indices.id && programs->buffers.asset.id;
}
