#include "graphics/materials/instance.h"

#include "base/map.h"

#include <string.h>

// Room for either descriptor.
typedef union {
    tl_material_instance_desc material;
    tl_compute_instance_desc compute;
} Source;

static tl_binding *bindings_of(const void *source) {
    _Static_assert(
        offsetof(tl_material_instance_desc, bindings) == offsetof(tl_compute_instance_desc, bindings), "");
    return (tl_binding *)((const char *)source + offsetof(tl_material_instance_desc, bindings));
}

static uint32_t count_of(const tl_binding *bindings) {
    uint32_t count = 0;
    while (count < TL_MAX_BINDINGS && bindings[count].name) count++;
    return count;
}

static int values_in(const tl_binding *binding) {
    return !!binding->texture.asset.id + !!binding->sampler.id + !!binding->buffer.id +
           (binding->data.data && binding->data.size);
}

static bool check_binding(const tl_binding *binding) {
    if (values_in(binding) != 1 || !binding->data.data != !binding->data.size)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "give `%s` exactly one of `texture`, `sampler`, `buffer` and `data`", binding->name);
    return true;
}

bool tli_instance_keep(tl_keeper *keeper, void *source) {
    tl_binding *bindings = bindings_of(source);
    uint32_t count = count_of(bindings);
    if (count < TL_MAX_BINDINGS && values_in(&bindings[count]))
        return tl_fail(TL_ERROR_ARGUMENT, "binding %u has no name", count);
    for (uint32_t i = 0; i < count; i++) {
        if (!check_binding(&bindings[i])) return false;
        for (uint32_t j = i + 1; j < count; j++)
            if (!strcmp(bindings[i].name, bindings[j].name))
                return tl_fail(TL_ERROR_CONFLICT, "`%s` is bound twice", bindings[i].name);
        bindings[i].name = tl_keep_text(keeper, bindings[i].name);
        bindings[i].data.data = tl_keep_data(keeper, bindings[i].data.data, bindings[i].data.size);
    }
    return true;
}

// ---- The value ----

static void unbind(tl_gpu *gpu, const tli_bound *bound) {
    if (bound->binding.data.size) tl_buffer_free(gpu, bound->binding.buffer);
}

static uint64_t data_stamp(const tli_wgsl_variable *variable, tl_bytes data) {
    return variable->slot.kind == TL_BINDING_STORAGE ? tli_hash_bytes(data.data, data.size) : 0;
}

static bool bind(const tli_shader *shader, const tl_binding *binding, tli_bound *out) {
    const tli_wgsl_variable *variable = tli_shader_variable(shader, binding->name);
    if (!variable) return false;
    if (variable == shader->draw_data)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "`%s` is the material's draw data; give it to tl_pass_set_draw_data", variable->name);
    *out = (tli_bound){variable, *binding,
                       tl_asset_version(tli_gpu_assets(shader->gpu), binding->texture.asset)};
    out->binding.name = variable->name;
    if (binding->data.size) {
        if (!tli_data_fits(shader, variable, binding->data.size)) return false;
        tl_buffer_desc own = {variable->name, TL_BUFFER_UNIFORM | TL_BUFFER_STORAGE, 0, binding->data};
        out->binding = (tl_binding){variable->name, .buffer = tl_buffer_new(shader->gpu, &own),
                                    .data.size = binding->data.size};
        out->stamp = data_stamp(variable, binding->data);
        if (!out->binding.buffer.id) return false;
    }
    tli_group_entry resource;
    if (tli_binding_fit(shader, variable, &out->binding, &resource)) return true;
    unbind(shader->gpu, out);
    return false;
}

static tli_bound *bound_named(const tli_instance *instance, const char *name) {
    for (uint32_t i = 0; instance && i < instance->count; i++)
        if (!strcmp(instance->bound[i].variable->name, name)) return &instance->bound[i];
    return NULL;
}

// What shaders wrote to `data` outlasts an upload that has not changed it.
static void inherit(tl_gpu *gpu, const tli_bound *bound, const tli_instance *previous) {
    const tli_bound *old = bound_named(previous, bound->variable->name);
    size_t size = bound->binding.data.size;
    if (old && size && bound->stamp && old->stamp == bound->stamp && old->binding.data.size == size)
        tl_buffer_copy(gpu, bound->binding.buffer, 0, old->binding.buffer, 0, size);
}

static bool fill(tli_instance *instance, const tl_binding *bindings, const tli_instance *previous) {
    const tli_shader *shader = instance->shader;
    for (uint32_t count = count_of(bindings); instance->count < count; instance->count++) {
        tli_bound *bound = &instance->bound[instance->count];
        if (!bind(shader, &bindings[instance->count], bound)) return false;
        inherit(shader->gpu, bound, previous);
        instance->groups |= 1u << bound->variable->slot.group;
    }
    for (uint32_t group = 0; group < TL_MAX_GROUPS; group++)
        if ((instance->groups & shader->groups) >> group & 1 && !tli_group_for(instance, shader, group))
            return false;
    return true;
}

bool tli_instance_upload(tli_instance *instance, tl_upload *upload, const tli_instance_type *type,
                         const tli_shader *shader, const tl_binding *bindings) {
    bool ready = shader;
    uint32_t count = count_of(bindings);
    for (uint32_t i = 0; i < count; i++)
        if (bindings[i].texture.asset.id && !tl_upload_asset(upload, tl_texture, bindings[i].texture))
            ready = false;
    if (!ready) return false;
    instance->shader = shader;
    instance->bound = tl_alloc_zeroed(count, sizeof *instance->bound);
    if (!instance->bound) return false;
    if (fill(instance, bindings, tl_asset_value_raw(upload->assets, type->name, upload->asset))) return true;
    tli_instance_drop(NULL, instance);
    return false;
}

void tli_instance_drop(tl_world *world, void *value) {
    (void)world;
    tli_instance *instance = value;
    tli_groups_forget(instance);
    tli_array_free(&instance->made);
    for (uint32_t i = 0; i < instance->count; i++) unbind(instance->shader->gpu, &instance->bound[i]);
    tl_free(instance->bound);
}

static bool fail_stale(const tli_instance_type *type) {
    return tl_fail(TL_ERROR_STALE, "the %s was removed, or its handle is zero", type->label);
}

tli_resolution tli_instance_find(const tl_assets *assets, const tli_instance_type *type, tl_asset asset,
                                 tli_instance **out) {
    *out = (tli_instance *)tl_asset_value_raw(assets, type->name, asset);
    if (*out) return TLI_RESOLVED;
    if (tl_asset_state_of(assets, asset)) return TLI_UNAVAILABLE;
    fail_stale(type);
    return TLI_REFUSED;
}

// ---- Changes ----

// One binding of an instance that is to be changed.
typedef struct {
    tl_assets *assets;
    const tli_instance_type *type;
    tl_asset asset;
    const void *source;
    tl_binding *binding;    // in the source
    tli_instance *instance; // NULL while it has no value
    tli_bound *bound;       // likewise
    tli_subject outer;
} Change;

static tl_binding *binding_named(tl_binding *bindings, const char *name) {
    uint32_t count = count_of(bindings);
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(bindings[i].name, name)) return &bindings[i];
    tli_text names = {0};
    for (uint32_t i = 0; i < count; i++) tli_list_name(&names, bindings[i].name);
    tl_fail(TL_ERROR_NOT_FOUND, "it has no binding `%s`; it has %s", name, count ? names.chars : "none");
    return NULL;
}

// Makes the instance the subject of errors; the caller puts `outer` back, whatever the result.
static bool begin_change(Change *change, const char *name) {
    const char *label = tl_asset_name(change->assets, change->asset);
    change->source = tl_asset_source_raw(change->assets, change->type->name, change->asset);
    change->outer = tl__set_subject((tli_subject){change->source ? change->type->name + strlen("tl_") : NULL,
                                                  label && *label ? label : NULL});
    if (!change->source) return fail_stale(change->type);
    if (!name) return tl_fail(TL_ERROR_ARGUMENT, "the binding to change has no name");
    change->binding = binding_named(bindings_of(change->source), name);
    change->instance = (tli_instance *)tl_asset_value_raw(change->assets, change->type->name, change->asset);
    change->bound = bound_named(change->instance, name);
    return change->binding;
}

static bool check_update(const Change *change, const size_t *offset, tl_bytes data) {
    const char *name = change->binding->name;
    size_t size = change->binding->data.size;
    if (!size)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "`%s` was not bound as `data`; write its buffer, or set the binding", name);
    if (data.size && !data.data) return tl_fail(TL_ERROR_ARGUMENT, "the data for `%s` is NULL", name);
    if (offset)
        return (*offset <= size && data.size <= size - *offset && (*offset | data.size) % 4 == 0) ||
               tl_fail(TL_ERROR_ARGUMENT,
                       "%zu bytes at offset %zu must be multiples of 4 within the %zu of `%s`", data.size,
                       *offset, size, name);
    if (data.size == size) return true;
    if (change->bound && !tli_data_fits(change->instance->shader, change->bound->variable, data.size))
        return false;
    return tl_fail(TL_ERROR_ARGUMENT,
                   "`%s` was given %zu bytes, and holds %zu; update a range, or set the binding", name,
                   data.size, size);
}

static bool update(const Change *change, size_t offset, tl_bytes data) {
    tl_bytes kept = change->binding->data;
    tli_bound *bound = change->bound && change->bound->binding.data.size == kept.size ? change->bound : NULL;
    if (bound && !tl_buffer_write(change->instance->shader->gpu, bound->binding.buffer, offset, data))
        return false;
    if (data.size) memmove((char *)kept.data + offset, data.data, data.size);
    if (bound) bound->stamp = data_stamp(bound->variable, kept);
    return true;
}

bool tli_instance_update(tl_assets *assets, const tli_instance_type *type, tl_asset asset, const char *name,
                         const size_t *offset, tl_bytes data) {
    Change change = {.assets = assets, .type = type, .asset = asset};
    bool done = begin_change(&change, name) && check_update(&change, offset, data) &&
                update(&change, offset ? *offset : 0, data);
    tl__set_subject(change.outer);
    return done;
}

// Only a change to what the asset needs or keeps is worth an upload.
static bool set_in_source(const Change *change, tl_binding binding) {
    tl_binding *old = change->binding;
    binding.name = old->name;
    if (!binding.data.size && binding.texture.asset.id == old->texture.asset.id &&
        tl_asset_state_of(change->assets, change->asset) == TL_ASSET_READY) {
        *old = binding;
        return true;
    }
    Source edited;
    memcpy(&edited, change->source, change->type->source_size);
    bindings_of(&edited)[old - bindings_of(change->source)] = binding;
    return tl_asset_edit_raw(change->assets, change->type->name, change->asset, &edited);
}

static bool set(const Change *change, const tl_binding *binding) {
    tl_asset texture = binding->texture.asset;
    if (texture.id && !tl_asset_state_of(change->assets, texture))
        return tl_fail(TL_ERROR_STALE, "the texture for `%s` was removed", binding->name);
    // The value keeps what it has until a new texture is ready, and a failed one is not judged by.
    if (!change->bound || (texture.id && !tl_asset_version(change->assets, texture)) ||
        tl_asset_state_of(change->assets, change->asset) == TL_ASSET_FAILED)
        return set_in_source(change, *binding);

    const tli_shader *shader = change->instance->shader;
    tli_bound bound;
    if (!bind(shader, binding, &bound)) return false;
    bool done = set_in_source(change, *binding);
    unbind(shader->gpu, done ? change->bound : &bound);
    if (done) *change->bound = bound;
    tli_groups_forget(change->instance);
    return done;
}

bool tli_instance_set(tl_assets *assets, const tli_instance_type *type, tl_asset asset,
                      const tl_binding *binding) {
    Change change = {.assets = assets, .type = type, .asset = asset};
    bool done = begin_change(&change, binding ? binding->name : NULL) && check_binding(binding) &&
                set(&change, binding);
    tl__set_subject(change.outer);
    return done;
}
