// What a system with `changed` or `added` sees when it runs. A resource is compared with the system's own
// copy.
#include "app/app.h"

// Each resource that is added gets a rank of its own, so that tells one from its successor.
static bool is_news(const tl_world *world, const tli_param *param) {
    const tli_resource *resource = tli_world_resource(world, param->type);
    if (!resource || resource->rank != param->seen.rank) return resource != NULL;
    return param->kind == TL_PARAM_CHANGED &&
           memcmp(resource->memory.data, param->seen.copy.data, tli_types[param->type]->size) != 0;
}

static void remember(const tl_world *world, tli_param *param) {
    const tli_resource *resource = tli_world_resource(world, param->type);
    param->seen.rank = resource->rank;
    if (param->kind == TL_PARAM_CHANGED)
        memcpy(param->seen.copy.data, resource->memory.data, tli_types[param->type]->size);
}

// Such a system would wait in silence for a resource that never comes.
static void refuse_component(tl_app *app, const tli_system *system, const tli_param *watcher) {
    TLI_EACH_PARAM(const tli_param, param, system) {
        if (!tli_param_is_query(param) || !tli_query_names(param->query, watcher->type)) continue;
        const char *name = tli_types[watcher->type]->name;
        tl_fail(
            TL_ERROR_NOT_FOUND,
            "system \"%s\" watches the resource %s, and there is none; to watch the component, put %s(%s) "
            "in its TL_QUERY",
            system->name, name, watcher->kind == TL_PARAM_ADDED ? "added" : "changed", name);
        tl_app_fail(app);
        return;
    }
}

bool tli_system_has_news(tl_app *app, const tli_system *system) {
    TLI_EACH_PARAM(const tli_param, param, system) {
        if (!tli_param_watches_resource(param) || is_news(app->world, param)) continue;
        if (!tli_world_resource(app->world, param->type)) refuse_component(app, system, param);
        return false;
    }
    return true;
}

bool tli_system_take_changes(tl_app *app, tli_system *system) {
    TLI_EACH_PARAM(tli_param, param, system) {
        if (tli_param_watches_resource(param)) remember(app->world, param);
        if (!tli_param_is_query(param) || !param->query->watch) continue;
        param->query->watch->after = param->query->watch->until;
        tli_watch_extend(param->query);
        if (tli_query_refresh(param->query)) continue;
        tl_app_fail(app);
        return false;
    }
    return true;
}
