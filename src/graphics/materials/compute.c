// Computes, their instances, and dispatching them.
#include "graphics/materials/instance.h"

#include <string.h>

typedef struct {
    tli_shader shader;
    struct WGPUComputePipelineImpl *pipeline;
} Compute;

static const tli_instance_type INSTANCES = {"tl_compute_instance", "compute instance",
                                            sizeof(tl_compute_instance_desc)};

static bool keep_compute(tl_keeper *keeper, void *source) {
    tl_compute_desc *desc = source;
    desc->entry = tl_keep_text(keeper, desc->entry);
    return tli_shader_keep(keeper, &desc->wgsl, &desc->path, desc->constants, desc->layout);
}

static void drop_compute(tl_world *world, void *value) {
    (void)world;
    Compute *compute = value;
    tli_compute_pipeline_release(compute->pipeline);
    compute->pipeline = NULL;
    tli_shader_free(&compute->shader);
}

static bool fits_workgroup(const tli_shader *shader) {
    uint32_t most = (uint32_t)tl_gpu_limit(shader->gpu, TL_LIMIT_WORKGROUP_STORAGE);
    return shader->wgsl.workgroup_size <= most ||
           tli_wgsl_fail(&shader->wgsl, shader->wgsl.entries[TLI_COMPUTE].at,
                         "this uses more `var<workgroup>` than the GPU's limit of %u bytes", most);
}

static bool upload_compute(tl_upload *upload, const void *source, void *value) {
    const tl_compute_desc *desc = source;
    Compute *compute = value;
    tli_shader *shader = &compute->shader;
    tli_shader_desc parts = {
        desc->wgsl,   desc->path, TL_SHADER_COMPUTE, {[TLI_COMPUTE] = desc->entry}, desc->constants,
        desc->layout, NULL};
    bool read = tli_shader_read(shader, upload, &parts) && fits_workgroup(shader);
    if (read && !shader->check) {
        tli_shader_compile(shader);
        compute->pipeline =
            tli_compute_pipeline_new(&shader->program, shader->gpu, shader->wgsl.entries[TLI_COMPUTE].name);
    }
    bool made = read && tli_shader_finish(shader, upload, false) && compute->pipeline;
    if (!made && !shader->check) drop_compute(NULL, compute);
    return made;
}

tl_compute tl_compute_add(tl_assets *assets, const char *name, const tl_compute_desc *desc) {
    static const tl_asset_type TYPE = {"tl_compute", sizeof *desc,   sizeof(Compute),
                                       keep_compute, upload_compute, .drop = drop_compute};
    return (tl_compute){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

// ---- Instances ----

static bool upload_instance(tl_upload *upload, const void *source, void *value) {
    const tl_compute_instance_desc *desc = source;
    tli_instance *instance = value;
    const void *compute = tl_upload_asset(upload, tl_compute, desc->compute);
    for (int i = 0; i < TL_MAX_GROUPS; i++)
        if (desc->shared[i].asset.id && !tl_upload_asset(upload, tl_compute_instance, desc->shared[i]))
            compute = NULL;
    memcpy(instance->shared, desc->shared, sizeof instance->shared);
    return tli_instance_upload(instance, upload, &INSTANCES, compute, desc->bindings);
}

tl_compute_instance tl_compute_instance_add(tl_assets *assets, const char *name,
                                            const tl_compute_instance_desc *desc) {
    static const tl_asset_type TYPE = {"tl_compute_instance", sizeof *desc,    sizeof(tli_instance),
                                       tli_instance_keep,     upload_instance, .drop = tli_instance_drop};
    return (tl_compute_instance){tl_asset_add_raw(assets, &TYPE, name, desc)};
}

bool tl_compute_instance_set(tl_assets *assets, tl_compute_instance instance, const tl_binding *binding) {
    return tli_instance_set(assets, &INSTANCES, instance.asset, binding);
}

bool tl_compute_instance_update(tl_assets *assets, tl_compute_instance instance, const char *name,
                                tl_bytes data) {
    return tli_instance_update(assets, &INSTANCES, instance.asset, name, NULL, data);
}

bool tl_compute_instance_update_range(tl_assets *assets, tl_compute_instance instance, const char *name,
                                      size_t offset, tl_bytes data) {
    return tli_instance_update(assets, &INSTANCES, instance.asset, name, &offset, data);
}

// ---- Dispatch ----

// The instance's own groups come first, then those of each shared instance in turn.
static tli_resolution find_fillers(const tl_assets *assets, tli_instance *instance, tli_instance **fillers) {
    for (int i = TL_MAX_GROUPS; i >= 0; i--) {
        tli_instance *filler = instance;
        if (i && !instance->shared[i - 1].asset.id) continue;
        tli_resolution found =
            i ? tli_instance_find(assets, &INSTANCES, instance->shared[i - 1].asset, &filler) : TLI_RESOLVED;
        if (found) return found;
        for (int group = 0; group < TL_MAX_GROUPS; group++)
            if ((filler->groups & instance->shader->groups) >> group & 1) fillers[group] = filler;
    }
    return TLI_RESOLVED;
}

static uint64_t buffer_of(tli_instance *const *fillers, const tli_wgsl_variable *variable) {
    if (!variable->slot.stages || !tli_is_buffer(variable->slot.kind)) return 0;
    return tli_bound_at(fillers[variable->slot.group], variable)->binding.buffer.id;
}

// The device would find this only at submission, and drop the other dispatches there with it.
static bool check_aliases(const tli_shader *shader, tli_instance *const *fillers, tl_buffer counts) {
    TLI_EACH(const tli_wgsl_variable, written, &shader->wgsl.variables) {
        uint64_t buffer = written->slot.kind == TL_BINDING_STORAGE ? buffer_of(fillers, written) : 0;
        const char *reader = buffer && buffer == counts.id ? "its own counts" : NULL;
        TLI_EACH(const tli_wgsl_variable, other, &shader->wgsl.variables)
            if (buffer && other->slot.kind != TL_BINDING_STORAGE && buffer_of(fillers, other) == buffer)
                reader = other->name;
        if (reader)
            return tl_fail(TL_ERROR_CONFLICT,
                           "compute \"%s\" writes one buffer as `%s` and reads it as `%s`; use two",
                           shader->name, written->name, reader);
    }
    return true;
}

static bool dispatch(tl_gpu *gpu, tl_compute_instance handle, tli_dispatch *work, tl_buffer counts,
                     const char *call) {
    tli_instance *instance, *fillers[TL_MAX_GROUPS] = {0};
    // First, since gathering while a pass is open would count as that pass's use.
    if (!tli_gpu_between_passes(gpu, call)) return false;
    tli_resolution found = tli_instance_find(tli_gpu_assets(gpu), &INSTANCES, handle.asset, &instance);
    if (!found) found = find_fillers(tli_gpu_assets(gpu), instance, fillers);
    if (!found) found = tli_groups_gather(instance->shader, fillers, work->groups);
    if (!found && !check_aliases(instance->shader, fillers, counts)) found = TLI_REFUSED;
    if (found) return found == TLI_REFUSED && tli_gpu_failed(gpu);
    work->pipeline = ((const Compute *)instance->shader)->pipeline;
    return tli_dispatch_encode(gpu, work, call);
}

bool tl_dispatch(tl_gpu *gpu, tl_compute_instance instance, uint32_t x, uint32_t y, uint32_t z) {
    if (!tli_gpu_usable(gpu, __func__)) return false;
    uint32_t most = (uint32_t)tl_gpu_limit(gpu, TL_LIMIT_WORKGROUPS);
    if (x > most || y > most || z > most)
        return tli_gpu_fail(gpu, TL_ERROR_LIMIT,
                            "%s: %u by %u by %u workgroups is past this GPU's limit of %u along an axis",
                            __func__, x, y, z, most);
    return dispatch(gpu, instance, &(tli_dispatch){.counts = {x, y, z}}, (tl_buffer){0}, __func__);
}

bool tl_dispatch_indirect(tl_gpu *gpu, tl_compute_instance instance, tl_buffer counts, size_t offset) {
    const tli_buffer *buffer = tli_buffer_need(gpu, counts, TL_BUFFER_INDIRECT, __func__);
    if (!buffer) return false;
    if (offset % 4 || offset > buffer->size || buffer->size - offset < 3 * sizeof(uint32_t))
        return tli_gpu_fail(
            gpu, TL_ERROR_ARGUMENT,
            "%s needs 12 bytes at a multiple of 4; the offset is %zu and buffer \"%s\" has %zu", __func__,
            offset, buffer->name, buffer->size);
    return dispatch(gpu, instance, &(tli_dispatch){.indirect = buffer->raw, .offset = offset}, counts,
                    __func__);
}
