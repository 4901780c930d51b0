// Materials, and the pipelines that they keep for the passes they are drawn in.
#include "gpu/device/format.h"
#include "graphics/materials/instance.h"

#include <string.h>

typedef struct {
    tli_pass_format format;
    struct WGPURenderPipelineImpl *raw;
    tli_check *check; // NULL for the first, which the upload checked
} Pipeline;

typedef struct {
    tli_shader shader;
    tli_render_state state;
    TLI_ARRAY(Pipeline) pipelines;
} Material;

static const tli_instance_type INSTANCES = {"tl_material_instance", "material instance",
                                            sizeof(tl_material_instance_desc)};

static bool is_equation(tl_blend_equation equation) {
    return (uint32_t)equation.source <= TL_FACTOR_ONE_MINUS_SOURCE1_ALPHA &&
           (uint32_t)equation.destination <= TL_FACTOR_ONE_MINUS_SOURCE1_ALPHA &&
           (uint32_t)equation.op <= TL_BLEND_OP_MAX;
}

static bool is_target(const tl_material_target *target) {
    return (!target->format || tli_format_of(target->format)) && (uint32_t)target->blend <= TL_BLEND_CUSTOM &&
           is_equation(target->color) && is_equation(target->alpha);
}

static bool is_face(tl_stencil_face face) {
    return (uint32_t)face.compare <= TL_COMPARE_ALWAYS &&
           (uint32_t)(face.fail | face.depth_fail | face.pass) <= TL_STENCIL_DECREMENT_WRAP;
}

// The first field that holds none of its values, or NULL.
static const char *bad_field(const tl_material_desc *desc) {
    if ((uint32_t)desc->topology > TL_TOPOLOGY_POINTS) return "topology";
    if ((uint32_t)desc->cull > TL_CULL_BACK) return "cull";
    for (int i = 0; i < TL_MAX_COLOR_TARGETS; i++)
        if (!is_target(&desc->targets[i])) return "targets";
    if ((desc->depth.format && !tli_format_of(desc->depth.format)) ||
        (uint32_t)desc->depth.compare > TL_COMPARE_ALWAYS)
        return "depth";
    if (!is_face(desc->stencil.front) || !is_face(desc->stencil.back)) return "stencil";
    return desc->samples > 1 && desc->samples != 4 ? "samples" : NULL;
}

static bool keep_material(tl_keeper *keeper, void *source) {
    tl_material_desc *desc = source;
    if (bad_field(desc))
        return tl_fail(TL_ERROR_ARGUMENT, "its `%s` holds a value that is out of range", bad_field(desc));
    if (desc->depth_only && desc->fragment_entry)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "`depth_only` leaves out the fragment stage; drop it or `fragment_entry`");
    desc->vertex_entry = tl_keep_text(keeper, desc->vertex_entry);
    desc->fragment_entry = tl_keep_text(keeper, desc->fragment_entry);
    desc->draw_data = tl_keep_text(keeper, desc->draw_data);
    return tli_shader_keep(keeper, &desc->wgsl, &desc->path, desc->constants, desc->layout);
}

static void drop_material(tl_world *world, void *value) {
    (void)world;
    Material *material = value;
    TLI_EACH(Pipeline, pipeline, &material->pipelines) {
        tli_render_pipeline_release(pipeline->raw);
        tli_check_free(pipeline->check);
    }
    tli_array_free(&material->pipelines);
    tli_shader_free(&material->shader);
}

// The frame's format for a colour, and otherwise one that any output of the type can be written to.
static tl_format format_for(const tli_wgsl_field *output) {
    if (output->scalar == 'u') return TL_FORMAT_R8_UINT;
    if (output->scalar == 'i') return TL_FORMAT_R8_SINT;
    return output->components == 4 && !output->location ? TL_FORMAT_RGBA8_SRGB : TL_FORMAT_R8;
}

// Notes the fragment outputs, and gives a pass that suits them. The upload makes a pipeline for it, so that
// a fault fails the asset and not a draw. It is often the very pipeline that draws then need.
static tli_pass_format likely_pass(tli_render_state *state, const tli_wgsl *wgsl) {
    tli_pass_format pass = {.depth = state->depth.format, .samples = state->samples ? state->samples : 1};
    const tli_wgsl_entry *entry = &wgsl->entries[TLI_FRAGMENT];
    for (uint32_t i = 0; i < entry->field_count; i++) {
        const tli_wgsl_field *output = &wgsl->fields.items[entry->first_field + i];
        uint32_t location = (uint32_t)output->location;
        if (location >= TL_MAX_COLOR_TARGETS) continue;
        state->outputs |= 1u << location;
        while (pass.color_count <= location) pass.colors[pass.color_count++] = TL_FORMAT_R8;
        pass.colors[location] =
            state->targets[location].format ? state->targets[location].format : format_for(output);
    }
    if (!pass.depth && (wgsl->writes_depth || !pass.color_count)) pass.depth = TL_FORMAT_DEPTH32F;
    return pass;
}

static Pipeline *add_pipeline(Material *material, const tli_pass_format *format) {
    Pipeline *pipeline = &material->pipelines.items[material->pipelines.count++];
    const tli_shader *shader = &material->shader;
    *pipeline = (Pipeline){
        *format, tli_render_pipeline_new(&shader->program, shader->gpu, &material->state, format), NULL};
    return pipeline;
}

static bool start_material(Material *material, const tl_material_desc *desc) {
    const tli_wgsl *wgsl = &material->shader.wgsl;
    tli_render_state *state = &material->state;
    *state = (tli_render_state){
        .vertex_entry = wgsl->entries[TLI_VERTEX].name,
        .fragment_entry = wgsl->entries[TLI_FRAGMENT].name,
        .topology = desc->topology,
        .cull = desc->cull,
        .depth = desc->depth,
        .stencil = desc->stencil,
        .samples = desc->samples,
        .alpha_to_coverage = desc->alpha_to_coverage,
    };
    memcpy(state->targets, desc->targets, sizeof state->targets);
    if (!tli_vertex_inputs(state, wgsl, desc->vertex_layouts) || !tli_array_reserve(&material->pipelines, 1))
        return false;
    tli_pass_format format = likely_pass(state, wgsl);
    tli_shader_compile(&material->shader);
    add_pipeline(material, &format);
    return true;
}

static bool upload_material(tl_upload *upload, const void *source, void *value) {
    const tl_material_desc *desc = source;
    Material *material = value;
    tli_shader *shader = &material->shader;
    tli_shader_desc parts = {desc->wgsl,
                             desc->path,
                             TL_SHADER_VERTEX | (desc->depth_only ? 0 : TL_SHADER_FRAGMENT),
                             {desc->vertex_entry, desc->fragment_entry},
                             desc->constants,
                             desc->layout,
                             desc->draw_data};
    bool made = tli_shader_read(shader, upload, &parts) &&
                (shader->check || start_material(material, desc)) &&
                tli_shader_finish(shader, upload, desc->trusted) && material->pipelines.items[0].raw;
    if (!made && !shader->check) drop_material(NULL, material);
    return made;
}

tl_material tl_material_add(tl_assets *assets, const char *name, const tl_material_desc *desc) {
    static const tl_asset_type TYPE = {"tl_material", sizeof *desc,    sizeof(Material),
                                       keep_material, upload_material, .drop = drop_material};
    return (tl_material){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

// ---- Drawing ----

static bool check_format(const Material *material, const char *target, tl_format wanted, tl_format given) {
    return !wanted || wanted == given ||
           tl_fail(TL_ERROR_ARGUMENT, "material \"%s\" is for a %s target of %s, and the pass has %s",
                   material->shader.name, target, tli_format_of(wanted)->name,
                   given ? tli_format_of(given)->name : "none");
}

static bool suits(const Material *material, const tli_pass_format *format) {
    const tli_render_state *state = &material->state;
    if (!state->fragment_entry && format->color_count)
        return tl_fail(
            TL_ERROR_SHADER,
            "material \"%s\" has no fragment stage for this pass's colours; draw it in a `depth_only` pass",
            material->shader.name);
    for (int i = 0; i < TL_MAX_COLOR_TARGETS; i++)
        if (!check_format(material, "colour", state->targets[i].format, format->colors[i])) return false;
    if (state->samples && state->samples != format->samples)
        return tl_fail(TL_ERROR_ARGUMENT, "material \"%s\" is for %u samples, and the pass has %u",
                       material->shader.name, state->samples, format->samples);
    return check_format(material, "depth", state->depth.format, format->depth);
}

// A refusal is kept too, so that a draw which cannot work does not compile at every frame.
static struct WGPURenderPipelineImpl *pipeline_for(Material *material, const tli_pass_format *format) {
    Pipeline *found = NULL;
    TLI_EACH(Pipeline, pipeline, &material->pipelines)
        if (!memcmp(&pipeline->format, format, sizeof *format)) found = pipeline;
    if (!found) {
        if (!suits(material, format) ||
            !tli_array_reserve(&material->pipelines, material->pipelines.count + 1))
            return NULL;
        tli_check_begin(material->shader.gpu);
        found = add_pipeline(material, format);
        found->check = tli_check_end(material->shader.gpu);
    }
    if (found->raw && (!found->check || tli_check_poll(found->check) != TLI_CHECK_FAILED)) return found->raw;
    tli_text why = {0};
    tli_wgsl_summarize(tli_check_message(found->raw ? found->check : NULL), &why);
    tl_fail(TL_ERROR_SHADER, "material \"%s\" does not suit this pass's targets: %s", material->shader.name,
            why.chars);
    return NULL;
}

tli_resolution tli_instance_resolve(tl_assets *assets, tl_material_instance instance, uint32_t *groups) {
    tli_instance *found;
    tli_resolution resolution = tli_instance_find(assets, &INSTANCES, instance.asset, &found);
    if (found) *groups = found->groups;
    return resolution;
}

tli_resolution tli_material_resolve(tl_gpu *gpu, tl_material_instance look,
                                    const tl_material_instance bound[TLI_MAX_GROUPS],
                                    const tli_pass_format *format, tli_draw_state *out) {
    tli_instance *instance, *fillers[TL_MAX_GROUPS] = {0};
    tl_assets *assets = tli_gpu_assets(gpu);
    tli_resolution resolution = tli_instance_find(assets, &INSTANCES, look.asset, &instance);
    if (resolution) return resolution;
    Material *material = (Material *)instance->shader;
    const tli_shader *shader = &material->shader;
    for (int i = 0; i < TL_MAX_GROUPS && !resolution; i++)
        if (shader->groups >> i & 1 && bound[i].asset.id)
            resolution = tli_instance_find(assets, &INSTANCES, bound[i].asset, &fillers[i]);
    if (resolution) return resolution;

    const tli_render_state *state = &material->state;
    tli_pass_format key = *format;
    out->strip = state->topology == TL_TOPOLOGY_TRIANGLE_STRIP || state->topology == TL_TOPOLOGY_LINE_STRIP;
    if (!out->strip) key.index_size = 0;
    out->name = shader->name;
    out->draw_data_group = shader->draw_data ? shader->draw_data->slot.group : 0;
    out->draw_data_size = shader->draw_data ? shader->draw_data->slot.size : 0;
    out->slot_count = state->slot_count;
    memcpy(out->slots, state->slots, sizeof out->slots);
    out->pipeline = pipeline_for(material, &key);
    return out->pipeline ? tli_groups_gather(shader, fillers, out->groups) : TLI_REFUSED;
}

// ---- Instances ----

static bool upload_instance(tl_upload *upload, const void *source, void *value) {
    const tl_material_instance_desc *desc = source;
    const void *material = tl_upload_asset(upload, tl_material, desc->material);
    return tli_instance_upload(value, upload, &INSTANCES, material, desc->bindings);
}

tl_material_instance tl_material_instance_add(tl_assets *assets, const char *name,
                                              const tl_material_instance_desc *desc) {
    static const tl_asset_type TYPE = {"tl_material_instance", sizeof *desc,    sizeof(tli_instance),
                                       tli_instance_keep,      upload_instance, .drop = tli_instance_drop};
    return (tl_material_instance){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

bool tl_material_instance_set(tl_assets *assets, tl_material_instance instance, const tl_binding *binding) {
    return tli_instance_set(assets, &INSTANCES, instance.asset, binding);
}

bool tl_material_instance_update(tl_assets *assets, tl_material_instance instance, const char *name,
                                 tl_bytes data) {
    return tli_instance_update(assets, &INSTANCES, instance.asset, name, NULL, data);
}

bool tl_material_instance_update_range(tl_assets *assets, tl_material_instance instance, const char *name,
                                       size_t offset, tl_bytes data) {
    return tli_instance_update(assets, &INSTANCES, instance.asset, name, &offset, data);
}
