// Making a system from its declaration, and freeing it.
#include "app/app.h"

#include "base/hook.h"
#include "base/text.h"

#if defined(__x86_64__) || defined(__i386__)
static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#else
static bool has_avx2(void) { return false; }
#endif

static bool make_local(tli_param *param, const tl_param *declared) {
    if (!declared->align || declared->align & (declared->align - 1))
        return tl_fail(TL_ERROR_ARGUMENT, "a local has the alignment %zu", declared->align);
    if (!tli_aligned_resize(&param->local.memory, 0, 1, declared->size, declared->align)) return false;
    memset(param->local.memory.data, 0, declared->size);
    param->local.type = declared->type;
    return true;
}

static bool watch_resource(tli_param *param, tl_type *type) {
    param->type = tli_type_id(type);
    if (!param->type || param->kind == TL_PARAM_ADDED) return param->type != 0;
    if (!type->align)
        return tl_fail(TL_ERROR_ARGUMENT, "%s is opaque, so `changed` cannot compare it", type->name);
    return tli_aligned_resize(&param->seen.copy, 0, 1, type->size, sizeof(void *));
}

static bool read_param(tl_app *app, tli_system *system, const tl_param *declared) {
    tli_param *param = &system->params[system->param_count++];
    param->kind = declared->kind;
    switch (declared->kind) {
    case TL_PARAM_LOCAL: return make_local(param, declared);
    case TL_PARAM_COMMANDS: return system->records = true;
    case TL_PARAM_WORLD: return system->has_world = true;
    case TL_PARAM_ENTITY:
    case TL_PARAM_USER: return true;
    case TL_PARAM_CHANGED:
    case TL_PARAM_ADDED: system->watches = true; return watch_resource(param, declared->type);
    case TL_PARAM_QUERY:
    case TL_PARAM_EACH:
        param->query = tli_query_for_system(app->world, declared->terms);
        system->watches |= param->query && param->query->watch;
        if (declared->kind == TL_PARAM_EACH) system->each = param->query;
        return param->query != NULL;
    case TL_PARAM_READ:
    case TL_PARAM_WRITE:
    case TL_PARAM_MAYBE_READ:
    case TL_PARAM_MAYBE_WRITE:
        param->type = tli_type_id(declared->type);
        system->has_world |= param->type == tli_type_id(TL_TYPE_OF(tl_app));
        return param->type != 0;
    case TL_PARAM_SENDS:
    case TL_PARAM_RECEIVES:
    case TL_PARAM_MAYBE_RECEIVES:
    case TL_PARAM_TRIGGER:
    case TL_PARAM_ON_ADD:
    case TL_PARAM_ON_REMOVE:
        param->type = tli_value_type_id(declared->type);
        if (tli_param_is_cause(param)) system->cause = param;
        system->sends |= declared->kind == TL_PARAM_SENDS;
        if (!param->type || declared->kind != TL_PARAM_ON_ADD) return param->type != 0;
        return tli_aligned_resize(&param->arrival, 0, 1, declared->type->size, declared->type->align);
    }
    return tl_fail(TL_ERROR_ARGUMENT, "%d is not a kind of parameter", (int)declared->kind);
}

static bool copy_name(const char **copy, const char *name) {
    if (name) *copy = tli_text_copy(name);
    return !name || *copy;
}

static bool copy_desc(tl_system_desc *copy, const tl_system_desc *desc) {
    if ((unsigned)desc->order > TL_ORDER_LAST)
        return tl_fail(TL_ERROR_ARGUMENT, "its .order is not a tl_order");
    copy->order = desc->order;
    copy->flush = desc->flush;
    for (size_t i = 0; i < TL_MAX_ORDERINGS; i++)
        if (!copy_name(&copy->after[i], desc->after[i]) || !copy_name(&copy->before[i], desc->before[i]))
            return false;
    return copy_name(&copy->label, desc->label);
}

static tli_lane *lane_new(const tli_system *system, tl_world *world) {
    tli_lane *lane =
        tl_alloc_zeroed(1, sizeof *lane + (system->sends ? system->param_count : 0) * sizeof(tl_writer));
    if (lane) lane->commands.world = world;
    return lane;
}

static bool fill(tl_app *app, tli_system *system, const tl_param *params, size_t count,
                 const tl_system_desc *desc) {
    if (count > TL_MAX_PARAMS)
        return tl_fail(TL_ERROR_LIMIT, "it has more than %d parameters", TL_MAX_PARAMS);
    for (size_t i = 0; i < count; i++)
        if (!read_param(app, system, &params[i])) return false;
    if (!tli_system_check_aliasing(system) || (desc && !copy_desc(&system->desc, desc))) return false;
    if (desc && !tli_condition_read(&system->when, &desc->when)) return false;
    system->is_parallel = desc && desc->parallel && tli_system_can_leave_main_thread(system);
    system->lane = lane_new(system, app->world);
    return system->lane != NULL;
}

tli_system *tli_system_new(tl_app *app, const tl_system *declared, const tl_system_desc *desc) {
    if (!declared || !declared->name || !declared->run)
        return tl_fail(TL_ERROR_ARGUMENT, "a system needs a name and a function"), NULL;
    size_t count = 0;
    while (declared->params && count <= TL_MAX_PARAMS && declared->params[count].kind) count++;
    tli_system *system = tl_alloc_zeroed(1, sizeof *system + count * sizeof(tli_param));
    if (!system) return NULL;
    system->declared = declared;
    system->name = declared->name;
    system->run = declared->run_avx2 && has_avx2() ? declared->run_avx2 : declared->run;

    tli_subject outer = tl__set_subject((tli_subject){"system", system->name});
    bool complete = fill(app, system, declared->params, count, desc);
    tl__set_subject(outer);
    if (complete) return system;
    tli_system_free(system);
    return NULL;
}

bool tli_system_open_lanes(tli_system *system, size_t count) {
    const tli_lane *first = system->lane;
    if (count > 1 && !tli_array_reserve(&system->more_lanes, count - 1)) return false;
    for (size_t index = 1; index < count; index++) {
        if (index > system->more_lanes.count) {
            tli_lane *added = lane_new(system, first->commands.world);
            if (!added) return false;
            system->more_lanes.items[system->more_lanes.count++] = added;
        }
        tli_lane *lane = tli_system_lane(system, index);
        for (size_t i = 0; i < system->param_count; i++) {
            lane->args[i] = system->params[i].kind == TL_PARAM_COMMANDS ? &lane->commands : first->args[i];
            if (system->params[i].kind != TL_PARAM_SENDS) continue;
            lane->writers[i].queue = first->writers[i].queue;
            lane->args[i] = &lane->writers[i];
        }
    }
    return true;
}

void tli_system_discard_output(tli_system *system) {
    for (size_t index = 0; index <= system->more_lanes.count; index++) {
        tli_lane *lane = tli_system_lane(system, index);
        tli_commands_release(&lane->commands);
        for (size_t i = 0; system->sends && i < system->param_count; i++)
            tli_writer_release(&lane->writers[i]);
    }
}

void tli_system_free(tli_system *system) {
    for (tli_param *param = system->params; param < system->params + system->param_count; param++) {
        if (tli_param_watches_resource(param)) tli_aligned_free(&param->seen.copy);
        if (param->kind == TL_PARAM_ON_ADD) tli_aligned_free(&param->arrival);
        if (param->kind != TL_PARAM_LOCAL) continue;
        if (param->local.type && param->local.type->drop)
            TLI_HOOK(param->local.type, drop)(param->local.memory.data);
        tli_aligned_free(&param->local.memory);
    }
    for (size_t i = 0; i < TL_MAX_ORDERINGS; i++) {
        tl_free((char *)system->desc.after[i]);
        tl_free((char *)system->desc.before[i]);
    }
    tl_free((char *)system->desc.label);
    for (size_t index = 0; index <= system->more_lanes.count; index++)
        tl_free(tli_system_lane(system, index));
    tli_array_free(&system->more_lanes);
    tl_free(system);
}
