// Which parameters get in each other's way, within a system and between two.
#include "app/system.h"

#define EACH_PARAM(param, system) \
    for (const tli_param *param = (system)->params; param < (system)->params + (system)->param_count; param++)

static bool is_query(const tli_param *param) {
    return param->kind == TL_PARAM_QUERY || param->kind == TL_PARAM_EACH;
}

static bool writes_resource(const tli_param *param) {
    return param->kind == TL_PARAM_WRITE || param->kind == TL_PARAM_MAYBE_WRITE;
}

static bool resources_collide(const tli_param *a, const tli_param *b) {
    return a->type == b->type && tli_param_is_resource(a) && tli_param_is_resource(b) &&
           (writes_resource(a) || writes_resource(b));
}

static bool check_pair(const tli_param *a, const tli_param *b) {
    uint32_t type;
    if (resources_collide(a, b))
        return tl_fail(TL_ERROR_CONFLICT, "it takes the resource %s twice and writes it; keep only the write",
                       tli_types[a->type]->name);
    if (a->kind == b->kind && (a->kind == TL_PARAM_EACH || a->kind == TL_PARAM_TRIGGER))
        return tl_fail(TL_ERROR_CONFLICT, "it can have only one `%s`",
                       a->kind == TL_PARAM_EACH ? "each" : "trigger");
    if (a->kind == TL_PARAM_EACH && tli_param_is_reader(b))
        return tl_fail(TL_ERROR_CONFLICT, "`each` cannot go with `receives`, as the first entity would use "
                                          "up the events; use `query` inside TL_FOR_EVENT");
    if (a->kind == TL_PARAM_EACH && is_query(b) && tli_queries_collide(a->query, b->query, &type))
        return tl_fail(
            TL_ERROR_CONFLICT,
            "its `each` and its `query` can reach the same %s, and one writes it; part them by `with` "
            "and `without`, or use two queries and TL_FOR",
            tli_types[type]->name);
    return true;
}

bool tli_system_check_aliasing(const tli_system *system) {
    if (system->each && system->has_world)
        return tl_fail(TL_ERROR_CONFLICT,
                       "`each` cannot go with `world` or the app; use `query` and TL_FOR, or `commands`");
    EACH_PARAM(a, system) {
        EACH_PARAM(b, system) {
            if (a != b && !check_pair(a, b)) return false;
        }
    }
    return true;
}

static bool feeds(const tli_param *writer, const tli_param *reader) {
    return writer->kind == TL_PARAM_SENDS && tli_param_is_reader(reader) && writer->type == reader->type;
}

// `a` comes first, so `b` must see the events that it sends.
bool tli_systems_conflict(const tli_system *a, const tli_system *b) {
    uint32_t type;
    EACH_PARAM(x, a) {
        EACH_PARAM(y, b) {
            if (resources_collide(x, y) || feeds(x, y)) return true;
            if (is_query(x) && is_query(y) && tli_queries_collide(x->query, y->query, &type)) return true;
        }
    }
    return false;
}

// An opaque resource, such as the GPU, may share its insides with another, or belong to the main thread.
bool tli_system_can_leave_main_thread(const tli_system *system) {
    EACH_PARAM(param, system) {
        if (writes_resource(param) && !tli_types[param->type]->align) return false;
    }
    return !system->has_world;
}

// Not if one entity's turn can change what another's sees.
bool tli_system_can_split(const tli_system *system) {
    EACH_PARAM(param, system) {
        if (writes_resource(param) || param->kind == TL_PARAM_LOCAL) return false;
        if (param->kind == TL_PARAM_QUERY && tli_query_writes(param->query)) return false;
    }
    return system->each != NULL;
}
