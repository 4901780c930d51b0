#include "graphics/materials/shader.h"

#include "base/map.h"
#include "graphics/upload.h"

#include <math.h>
#include <string.h>

void tli_list_name(tli_text *list, const char *name) {
    tli_text_add(list, "%s`%s`", list->length ? ", " : "", name);
}

bool tli_shader_keep(tl_keeper *keeper, const char **wgsl, const char **path, tl_constant *constants,
                     tl_binding_layout *layout) {
    if (!*wgsl == !*path) return tl_fail(TL_ERROR_ARGUMENT, "give it one of `wgsl` and `path`");
    if (*wgsl && strnlen(*wgsl, TL_MAX_SHADER_SIZE + 1) > TL_MAX_SHADER_SIZE)
        return tl_fail(TL_ERROR_LIMIT, "its WGSL is longer than the limit of %d bytes", TL_MAX_SHADER_SIZE);
    *wgsl = tl_keep_text(keeper, *wgsl);
    *path = tl_keep_text(keeper, *path);
    for (int i = 0; i < TL_MAX_CONSTANTS; i++) {
        if (!isfinite(constants[i].value))
            return tl_fail(TL_ERROR_ARGUMENT, "constant %d is not a finite number", i);
        constants[i].name = tl_keep_text(keeper, constants[i].name);
    }
    for (int i = 0; i < TL_MAX_BINDINGS; i++) {
        if ((uint32_t)layout[i].kind > TL_BINDING_READ_WRITE_TEXTURE || layout[i].stages >> TLI_STAGES)
            return tl_fail(TL_ERROR_ARGUMENT, "layout entry %d has an unknown kind or stage", i);
        layout[i].name = tl_keep_text(keeper, layout[i].name);
    }
    return true;
}

static bool fail_unknown(const tli_shader *shader, const char *what, const char *name,
                         const tli_text *names) {
    return tl_fail(TL_ERROR_NOT_FOUND, "the shader \"%s\" has no %s `%s`; it has %s",
                   *shader->name ? shader->name : shader->wgsl.file, what, name,
                   names->length ? names->chars : "none");
}

const tli_wgsl_variable *tli_shader_variable(const tli_shader *shader, const char *name) {
    TLI_EACH(const tli_wgsl_variable, variable, &shader->wgsl.variables)
        if (!strcmp(variable->name, name)) return variable;
    tli_text names = {0};
    TLI_EACH(const tli_wgsl_variable, variable, &shader->wgsl.variables)
        tli_list_name(&names, variable->name);
    fail_unknown(shader, "binding", name, &names);
    return NULL;
}

static bool take_constant(tli_shader *shader, tl_constant constant) {
    tli_text names = {0};
    TLI_EACH(tli_wgsl_override, override, &shader->wgsl.overrides) {
        tli_list_name(&names, override->name);
        if (strcmp(override->name, constant.name) != 0) continue;
        override->required = false;
        constant.name = *override->id ? override->id : override->name;
        shader->program.constants[shader->program.constant_count++] = constant;
        return true;
    }
    return fail_unknown(shader, "override", constant.name, &names);
}

static bool take_constants(tli_shader *shader, const tl_constant *constants) {
    for (int i = 0; i < TL_MAX_CONSTANTS && constants[i].name; i++)
        if (!take_constant(shader, constants[i])) return false;
    TLI_EACH(tli_wgsl_override, override, &shader->wgsl.overrides)
        if (override->required)
            return tli_wgsl_fail(&shader->wgsl, override->at, "`%s` has no default; give it in `constants`",
                                 override->name);
    return true;
}

// Kinds that one declaration can stand for have the same family.
static tl_binding_kind family_of(tl_binding_kind kind) {
    return kind == TL_BINDING_NEAREST_SAMPLER || kind == TL_BINDING_UNFILTERABLE_TEXTURE ? kind - 1 : kind;
}

static bool take_layout_entry(tli_shader *shader, const tl_binding_layout *entry, char **alias) {
    tli_wgsl_variable *found = NULL;
    TLI_EACH(tli_wgsl_variable, variable, &shader->wgsl.variables)
        if (variable->slot.group == entry->group && variable->slot.binding == entry->binding &&
            (!found || variable->slot.stages))
            found = variable;
    if (!found)
        return tl_fail(TL_ERROR_SHADER,
                       "its layout has @group(%u) @binding(%u), which the WGSL does not declare",
                       entry->group, entry->binding);
    tli_binding_slot *slot = &found->slot;
    if (entry->kind && family_of(entry->kind) != family_of(slot->kind))
        return tli_wgsl_fail(&shader->wgsl, found->at, "the layout gives `%s` another kind than it has here",
                             found->name);
    if (entry->stages && slot->stages & ~entry->stages)
        return tli_wgsl_fail(&shader->wgsl, found->at, "the layout hides `%s` from a stage that uses it",
                             found->name);
    if (entry->kind) slot->kind = entry->kind;
    if (entry->stages) slot->stages = entry->stages;
    if (entry->name) found->name = *alias = tli_text_copy(entry->name);
    return found->name;
}

static bool take_layout(tli_shader *shader, const tl_binding_layout *layout) {
    for (int i = 0; i < TL_MAX_BINDINGS; i++) {
        const tl_binding_layout *entry = &layout[i];
        bool empty = !entry->group && !entry->binding && !entry->kind && !entry->stages && !entry->name;
        if (!empty && !take_layout_entry(shader, entry, &shader->aliases[i])) return false;
    }
    return true;
}

static bool take_draw_data(tli_shader *shader, const char *name) {
    const tli_wgsl_variable *variable = shader->draw_data = tli_shader_variable(shader, name);
    if (!variable) return false;
    const tli_binding_slot *slot = &variable->slot;
    bool fits =
        slot->kind == TL_BINDING_UNIFORM && !slot->binding && slot->size && slot->size <= TL_MAX_DRAW_DATA;
    TLI_EACH(const tli_wgsl_variable, other, &shader->wgsl.variables)
        if (other != variable && other->slot.stages && other->slot.group == slot->group) fits = false;
    shader->program.group_count = slot->group + 1;
    return fits ||
           tli_wgsl_fail(
               &shader->wgsl, variable->at,
               "draw data is a `var<uniform>` of up to %d bytes, alone in its `@group` at `@binding(0)`",
               TL_MAX_DRAW_DATA);
}

static bool find_groups(tli_shader *shader) {
    const tli_wgsl *wgsl = &shader->wgsl;
    uint32_t counts[TL_MAX_GROUPS] = {0};
    TLI_EACH(const tli_wgsl_variable, variable, &wgsl->variables) {
        const tli_binding_slot *slot = &variable->slot;
        if (!slot->stages || variable == shader->draw_data) continue;
        if (++counts[slot->group] > TL_MAX_BINDINGS)
            return tli_wgsl_fail(wgsl, variable->at, "more than %d bindings in one `@group`",
                                 TL_MAX_BINDINGS);
        for (const tli_wgsl_variable *other = wgsl->variables.items; other < variable; other++)
            if (other->slot.stages && other->slot.group == slot->group &&
                other->slot.binding == slot->binding)
                return tli_wgsl_fail(wgsl, variable->at, "`%s` has this `@group` and `@binding` too",
                                     other->name);
        shader->groups |= 1u << slot->group;
        if (shader->program.group_count <= slot->group) shader->program.group_count = slot->group + 1;
    }
    return true;
}

bool tli_shader_read(tli_shader *shader, tl_upload *upload, const tli_shader_desc *desc) {
    tl_bytes text = {desc->wgsl, desc->wgsl ? strlen(desc->wgsl) : 0};
    shader->gpu = tli_upload_gpu(upload);
    if ((desc->path && !tl_upload_file(upload, desc->path, TL_MAX_SHADER_SIZE, &text)) || !shader->gpu)
        return false;
    if (shader->check) return true;
    shader->kind = desc->stages & TL_SHADER_COMPUTE ? "compute" : "material";
    tli_name_copy(shader->name, sizeof shader->name, upload->name);
    shader->wgsl.given = desc->constants;
    return tli_wgsl_read(&shader->wgsl, desc->path ? desc->path : "wgsl", text, desc->stages,
                         desc->entries) &&
           take_constants(shader, desc->constants) && take_layout(shader, desc->layout) &&
           (!desc->draw_data || take_draw_data(shader, desc->draw_data)) && find_groups(shader);
}

static void lay_out_group(tli_shader *shader, uint32_t group) {
    tli_binding_slot slots[TL_MAX_BINDINGS] = {0};
    uint32_t count = 0;
    TLI_EACH(const tli_wgsl_variable, variable, &shader->wgsl.variables)
        if (variable->slot.stages && variable->slot.group == group) slots[count++] = variable->slot;
    tli_program_set_group(&shader->program, shader->gpu, group, slots, count);
    if (count) shader->layouts[group] = tli_hash_bytes(slots, count * sizeof *slots);
    else shader->gaps[group] = tli_bind_group_new(&shader->program, shader->gpu, group, NULL, 0);
}

void tli_shader_compile(tli_shader *shader) {
    tli_check_begin(shader->gpu);
    tli_program_compile(&shader->program, shader->gpu, shader->wgsl.text);
    for (uint32_t group = 0; group < shader->program.group_count; group++)
        if (!shader->draw_data || group != shader->draw_data->slot.group) lay_out_group(shader, group);
    tli_program_link(&shader->program, shader->gpu);
}

bool tli_shader_finish(tli_shader *shader, tl_upload *upload, bool is_trusted) {
    if (!shader->check) shader->check = tli_check_end(shader->gpu);
    tli_check_state state = tli_check_poll(shader->check);
    if (state == TLI_CHECK_PENDING && !is_trusted) return tl_upload_later(upload, "the shader compiler");
    const tli_wgsl_entry *entries = shader->wgsl.entries;
    if (state == TLI_CHECK_FAILED)
        tli_wgsl_fail_compile(&shader->wgsl, entries[TLI_VERTEX].at + entries[TLI_COMPUTE].at,
                              tli_check_message(shader->check));
    tli_check_free(shader->check);
    shader->check = NULL;
    return state != TLI_CHECK_FAILED;
}

void tli_shader_free(tli_shader *shader) {
    for (int i = 0; i < TL_MAX_BINDINGS; i++) tl_free(shader->aliases[i]);
    for (int i = 0; i < TL_MAX_GROUPS; i++) tli_bind_group_release(shader->gaps[i]);
    tli_check_free(shader->check);
    tli_program_release(&shader->program);
    tli_wgsl_free(&shader->wgsl);
    *shader = (tli_shader){0};
}
