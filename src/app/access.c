// Which parameters get in each other's way, within a system and between two.
#include "app/system.h"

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
    if (a->kind == TL_PARAM_EACH && b->kind == TL_PARAM_EACH)
        return tl_fail(TL_ERROR_CONFLICT, "it can have only one `each`");
    if (tli_param_is_cause(a) && tli_param_is_cause(b))
        return tl_fail(TL_ERROR_CONFLICT, "it can have only one `trigger`, `on_add` or `on_remove`");
    if (a->kind == TL_PARAM_EACH && tli_param_is_reader(b))
        return tl_fail(TL_ERROR_CONFLICT, "`each` cannot go with `receives`, as the first entity would use "
                                          "up the events; use `query` inside TL_FOR_EVENT");
    if (a->kind == TL_PARAM_EACH && tli_param_is_query(b) && tli_queries_collide(a->query, b->query, &type))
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
    TLI_EACH_PARAM(const tli_param, a, system) {
        if (a->kind == TL_PARAM_ENTITY && (!system->cause || system->cause->kind == TL_PARAM_TRIGGER))
            return tl_fail(TL_ERROR_ARGUMENT,
                           "`entity` goes with `on_add` or `on_remove`; for the entity of an "
                           "`each`, put it in the TL_QUERY");
        TLI_EACH_PARAM(const tli_param, b, system) {
            if (a != b && !check_pair(a, b)) return false;
        }
    }
    return true;
}

static bool feeds(const tli_param *writer, const tli_param *reader) {
    return writer->kind == TL_PARAM_SENDS && tli_param_is_reader(reader) && writer->type == reader->type;
}

// Whatever the entity, or the time at which a change is seen would depend on the threads.
static bool is_watched_by(const tli_param *writer, const tli_param *watcher) {
    if (watcher->kind == TL_PARAM_CHANGED) return writes_resource(writer) && writer->type == watcher->type;
    return tli_param_is_query(writer) && tli_param_is_query(watcher) &&
           tli_query_feeds(writer->query, watcher->query);
}

// `a` comes first, so `b` must see the events that it sends.
bool tli_systems_conflict(const tli_system *a, const tli_system *b) {
    uint32_t type;
    TLI_EACH_PARAM(const tli_param, x, a) {
        TLI_EACH_PARAM(const tli_param, y, b) {
            if (resources_collide(x, y) || feeds(x, y) || is_watched_by(x, y) || is_watched_by(y, x))
                return true;
            if (tli_param_is_query(x) && tli_param_is_query(y) &&
                tli_queries_collide(x->query, y->query, &type))
                return true;
        }
    }
    return false;
}

// An opaque resource, such as the GPU, may share its insides with another, or belong to the main thread.
bool tli_system_can_leave_main_thread(const tli_system *system) {
    TLI_EACH_PARAM(const tli_param, param, system) {
        if (writes_resource(param) && !tli_types[param->type]->align) return false;
    }
    return !system->has_world;
}

// Not if one entity's turn can change what another's sees.
bool tli_system_can_split(const tli_system *system) {
    TLI_EACH_PARAM(const tli_param, param, system) {
        if (writes_resource(param) || param->kind == TL_PARAM_LOCAL) return false;
        if (param->kind == TL_PARAM_QUERY && tli_query_writes(param->query)) return false;
    }
    return system->each != NULL;
}
