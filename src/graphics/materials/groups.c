// Checks bindings against variables, in words that name the mend, and makes bind groups of them.
#include "gpu/device/format.h"
#include "graphics/materials/instance.h"
#include "graphics/texture/sampler.h"
#include "graphics/texture/texture.h"

static bool fail_size(const tli_shader *shader, const tli_wgsl_variable *variable, size_t size) {
    tli_text layout = {0};
    tli_wgsl_describe(&shader->wgsl, variable, &layout);
    return tl_fail(TL_ERROR_ARGUMENT, "`%s` was given %zu bytes, and %s", variable->name, size, layout.chars);
}

static bool misfit(const tli_wgsl_variable *variable, const char *need) {
    return tl_fail(TL_ERROR_ARGUMENT, "`%s` needs %s", variable->name, need);
}

bool tli_data_fits(const tli_shader *shader, const tli_wgsl_variable *variable, size_t size) {
    if (!tli_is_buffer(variable->slot.kind))
        return misfit(variable, "a `texture` or a `sampler`, not `data`");
    size_t least = variable->slot.size;
    bool whole_items = variable->stride && size > least && (size - variable->tail) % variable->stride == 0;
    return !least || size == least || whole_items || fail_size(shader, variable, size);
}

static bool fit_buffer(const tli_shader *shader, const tli_wgsl_variable *variable, const tl_binding *binding,
                       tli_group_entry *out) {
    const tli_buffer *buffer = tli_buffer_find(shader->gpu, binding->buffer);
    bool uniform = variable->slot.kind == TL_BINDING_UNIFORM;
    if (!binding->buffer.id) return misfit(variable, "a `buffer` or `data`");
    if (!buffer) return tl_fail(TL_ERROR_STALE, "the buffer of `%s` has been freed", variable->name);
    if (!(buffer->usage & (uniform ? TL_BUFFER_UNIFORM : TL_BUFFER_STORAGE)))
        return misfit(variable, uniform ? "a buffer made with TL_BUFFER_UNIFORM"
                                        : "a buffer made with TL_BUFFER_STORAGE");

    size_t alignment =
        (size_t)tl_gpu_limit(shader->gpu, uniform ? TL_LIMIT_UNIFORM_ALIGNMENT : TL_LIMIT_STORAGE_ALIGNMENT);
    size_t offset = binding->offset, size = binding->size ? binding->size : buffer->size - offset;
    if (offset >= buffer->size || size > buffer->size - offset || offset % alignment)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "the range of `%s` must lie in its buffer's %zu bytes and start at a multiple of %zu",
                       variable->name, buffer->size, alignment);
    if (size < variable->slot.size) return fail_size(shader, variable, size);
    if (uniform && variable->slot.size) size = variable->slot.size;
    size_t most = (size_t)tl_gpu_limit(shader->gpu, uniform ? TL_LIMIT_UNIFORM_SIZE : TL_LIMIT_STORAGE_SIZE);
    if (size > most)
        return tl_fail(TL_ERROR_LIMIT, "`%s` is %zu bytes, and this GPU binds at most %zu", variable->name,
                       size, most);
    *out = (tli_group_entry){.buffer = buffer->raw, .offset = offset, .size = (size + 3) & ~(size_t)3};
    return true;
}

static bool fit_sampler(const tli_wgsl_variable *variable, const tl_binding *binding, tli_group_entry *out) {
    tl_sampler_desc desc;
    tl_binding_kind kind = variable->slot.kind;
    if (!tli_sampler_unpack(binding->sampler, &desc)) return misfit(variable, "a `sampler`");
    if (!desc.compare == (kind == TL_BINDING_COMPARISON_SAMPLER))
        return misfit(variable, desc.compare ? "a sampler with no `compare`"
                                             : "a sampler that compares, such as TL_SAMPLER_SHADOW");
    if (kind == TL_BINDING_NEAREST_SAMPLER && !(desc.magnify && desc.minify && desc.between_mips))
        return misfit(variable, "a sampler that does not filter, such as TL_SAMPLER_NEAREST_CLAMP");
    *out = (tli_group_entry){.sampler = binding->sampler};
    return true;
}

// What the slot needs and the texture lacks, or NULL.
static const char *texture_lack(const tli_binding_slot *slot, const tli_texture *texture) {
    uint32_t traits = tli_format_of(texture->info.format)->traits;
    if (texture->info.format == TL_FORMAT_STENCIL8) traits |= TLI_FORMAT_UINT;
    if (slot->multisampled != (texture->info.samples > 1))
        return slot->multisampled ? "a multisampled texture" : "a texture with one sample";
    if (tli_is_storage_texture(slot->kind))
        return texture->storage && texture->info.format == slot->format
                   ? NULL
                   : "a `storage` texture of the format that the WGSL names";
    if (slot->kind == TL_BINDING_DEPTH_TEXTURE) return traits & TLI_FORMAT_DEPTH ? NULL : "a depth format";
    if (slot->kind == TL_BINDING_UINT_TEXTURE) return traits & TLI_FORMAT_UINT ? NULL : "a UINT format";
    if (slot->kind == TL_BINDING_SINT_TEXTURE) return traits & TLI_FORMAT_SINT ? NULL : "a SINT format";
    if (traits & (TLI_FORMAT_UINT | TLI_FORMAT_SINT)) return "a format that reads as floats";
    if (tl_gpu_has(texture->gpu, TL_FEATURE_FLOAT32_FILTERABLE)) traits &= ~(uint32_t)TLI_FORMAT_FLOAT32;
    if (slot->kind == TL_BINDING_TEXTURE && traits & (TLI_FORMAT_DEPTH | TLI_FORMAT_FLOAT32))
        return "a format that can be filtered, or TL_BINDING_UNFILTERABLE_TEXTURE in the layout";
    return NULL;
}

static bool fit_texture(const tli_shader *shader, const tli_wgsl_variable *variable,
                        const tl_binding *binding, tli_group_entry *out) {
    const tli_binding_slot *slot = &variable->slot;
    tli_texture *texture = tli_texture_find(tli_gpu_assets(shader->gpu), binding->texture);
    if (!texture) return misfit(variable, "a `texture`");
    const char *lack = texture_lack(slot, texture);
    if (lack)
        return tl_fail(TL_ERROR_ARGUMENT, "`%s` needs %s; texture \"%s\" is %s", variable->name, lack,
                       texture->name, tli_format_of(texture->info.format)->name);
    *out = (tli_group_entry){
        .view = tli_texture_binding(texture, binding->view, slot->shape, tli_is_storage_texture(slot->kind))};
    return out->view;
}

bool tli_binding_fit(const tli_shader *shader, const tli_wgsl_variable *variable, const tl_binding *binding,
                     tli_group_entry *out) {
    tl_binding_kind kind = variable->slot.kind;
    bool fits = tli_is_buffer(kind)    ? fit_buffer(shader, variable, binding, out)
                : tli_is_texture(kind) ? fit_texture(shader, variable, binding, out)
                                       : fit_sampler(variable, binding, out);
    out->binding = variable->slot.binding;
    return fits;
}

const tli_bound *tli_bound_at(const tli_instance *instance, const tli_wgsl_variable *variable) {
    const tli_bound *found = NULL;
    for (const tli_bound *bound = instance->bound; bound < instance->bound + instance->count; bound++) {
        const tli_binding_slot *slot = &bound->variable->slot;
        if (slot->group == variable->slot.group && slot->binding == variable->slot.binding &&
            (!found || slot->stages))
            found = bound;
    }
    return found;
}

static bool make_group(const tli_instance *instance, const tli_shader *shader, uint32_t group,
                       tli_group *made) {
    tli_group_entry resources[TL_MAX_BINDINGS];
    uint32_t count = 0;
    TLI_EACH(const tli_wgsl_variable, variable, &shader->wgsl.variables) {
        if (!variable->slot.stages || variable->slot.group != group) continue;
        const tli_bound *bound = tli_bound_at(instance, variable);
        if (!bound)
            return tl_fail(TL_ERROR_NOT_FOUND,
                           "`%s` is not bound; the instance that fills @group(%u) must give all of it",
                           variable->name, group);
        if (!tli_binding_fit(shader, variable, &bound->binding, &resources[count++])) return false;
        made->members |= 1u << (bound - instance->bound);
    }
    made->raw = tli_bind_group_new(&shader->program, shader->gpu, group, resources, count);
    return true;
}

const tli_group *tli_group_for(tli_instance *instance, const tli_shader *shader, uint32_t group) {
    tli_group made = {.layout = shader->layouts[group]};
    TLI_EACH(const tli_group, known, &instance->made)
        if (known->layout == made.layout) return known;
    if (!tli_array_reserve(&instance->made, instance->made.count + 1) ||
        !make_group(instance, shader, group, &made))
        return NULL;
    instance->made.items[instance->made.count] = made;
    return &instance->made.items[instance->made.count++];
}

void tli_groups_forget(tli_instance *instance) {
    TLI_EACH(tli_group, group, &instance->made) tli_bind_group_release(group->raw);
    instance->made.count = 0;
    tli_gpu_rebind(instance->shader->gpu);
}

// Since the last sync a texture may have been made anew, or a buffer freed. Groups that held them are
// forgotten. False if a texture has no value now, which its own asset reports.
static bool refresh(tli_instance *instance) {
    const tl_gpu *gpu = instance->shader->gpu;
    for (tli_bound *bound = instance->bound; bound < instance->bound + instance->count; bound++) {
        const tl_binding *binding = &bound->binding;
        if (binding->buffer.id && !tli_buffer_find(gpu, binding->buffer)) tli_groups_forget(instance);
        if (!binding->texture.asset.id) continue;
        uint64_t version = tl_asset_version(tli_gpu_assets(gpu), binding->texture.asset);
        if (!version) return false;
        if (version != bound->stamp) tli_groups_forget(instance);
        bound->stamp = version;
    }
    return true;
}

static void mark_used(const tli_instance *instance, uint32_t members) {
    const tl_gpu *gpu = instance->shader->gpu;
    for (const tli_bound *bound = instance->bound; members; bound++, members >>= 1) {
        const tl_binding *binding = &bound->binding;
        if (members & 1 && binding->buffer.id) tli_gpu_mark(gpu, &tli_buffer_find(gpu, binding->buffer)->use);
        if (members & 1 && binding->texture.asset.id)
            tli_gpu_mark(gpu, &tli_texture_find(tli_gpu_assets(gpu), binding->texture)->use);
    }
}

static bool gather(const tli_shader *shader, tli_instance *const *fillers, struct WGPUBindGroupImpl **out) {
    uint32_t members[TL_MAX_GROUPS] = {0};
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++) {
        out[i] = shader->gaps[i];
        if (!(shader->groups >> i & 1)) continue;
        if (!fillers[i])
            return tl_fail(
                TL_ERROR_STATE,
                "no instance fills its @group(%u); add those bindings, or share an instance that has them",
                i);
        const tli_group *group = tli_group_for(fillers[i], shader, i);
        if (!group) return false;
        out[i] = group->raw;
        members[i] = group->members;
    }
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++)
        if (members[i]) mark_used(fillers[i], members[i]);
    return true;
}

tli_resolution tli_groups_gather(const tli_shader *shader, tli_instance *const fillers[TL_MAX_GROUPS],
                                 struct WGPUBindGroupImpl *out[TL_MAX_GROUPS]) {
    for (uint32_t i = 0; i < TL_MAX_GROUPS; i++)
        if (fillers[i] && !refresh(fillers[i])) return TLI_UNAVAILABLE;
    tli_subject outer = tl__set_subject((tli_subject){shader->kind, shader->name});
    bool gathered = gather(shader, fillers, out);
    tl__set_subject(outer);
    return gathered ? TLI_RESOLVED : TLI_REFUSED;
}
