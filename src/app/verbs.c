// The everyday verbs on an app, and the one verb that ends it.
#include "app/app.h"

#include <talus/clone.h>

typedef int exit_code;
TL_PRIVATE_TYPE(exit_code);

tl_entity tl_app_spawn(tl_app *app, const tl_value *values, size_t count) {
    tl_entity entity = tl_world_spawn(tl_app_world(app), values, count);
    tli_app_settle(app, entity.id != 0);
    return entity;
}

tl_entity tl_app_clone(tl_app *app, tl_entity entity) {
    tl_entity copy = tl_world_clone(tl_app_world(app), entity);
    tli_app_settle(app, copy.id != 0);
    return copy;
}

bool tl_app_insert(tl_app *app, tl_entity entity, const tl_value *values, size_t count) {
    return tli_app_settle(app, tl_world_insert(tl_app_world(app), entity, values, count));
}

bool tl_app_insert_resource(tl_app *app, tl_value value) {
    return tli_app_settle(app, tl_world_insert_resource(tl_app_world(app), value));
}

bool tl_app_spawn_batch(tl_app *app, tl_entity *entities, size_t count, const tl_column *columns,
                        size_t column_count) {
    return tli_app_settle(app,
                          tl_world_spawn_batch(tl_app_world(app), entities, count, columns, column_count));
}

bool tl_app_adopt_resource(tl_app *app, tl_type *type, void *resource, const tl_adopt_desc *desc) {
    return tli_app_settle(app, tl_world_adopt_resource(tl_app_world(app), type, resource, desc));
}

// A removal also gives false when there was nothing to remove, which is no error.
static bool settle_removal(tl_app *app, bool removed, uint64_t failures_before) {
    tli_app_settle(app, removed || tli_failure_count() == failures_before);
    return removed;
}

bool tl_app_despawn(tl_app *app, tl_entity entity) {
    uint64_t failures = tli_failure_count();
    return settle_removal(app, tl_world_despawn(tl_app_world(app), entity), failures);
}

size_t tl_app_despawn_batch(tl_app *app, const tl_entity *entities, size_t count) {
    uint64_t failures = tli_failure_count();
    size_t despawned = tl_world_despawn_batch(tl_app_world(app), entities, count);
    settle_removal(app, despawned > 0, failures);
    return despawned;
}

bool tl_app_remove(tl_app *app, tl_entity entity, tl_type *type) {
    uint64_t failures = tli_failure_count();
    return settle_removal(app, tl_world_remove(tl_app_world(app), entity, type), failures);
}

bool tl_app_remove_resource(tl_app *app, tl_type *type) {
    uint64_t failures = tli_failure_count();
    return settle_removal(app, tl_world_remove_resource(tl_app_world(app), type), failures);
}

bool tl_app_exit(tl_app *app, int code) {
    if (!tli_app_check(app)) return false;
    app->exit_requested = true;
    if (!app->exit_code) app->exit_code = code;
    return true;
}

bool tl_world_exit(tl_world *world, int code) {
    tl_app *app = tli_app_of(world, "exit");
    return app && tl_app_exit(app, code);
}

static bool apply_exit(tl_world *world, tl_value code) {
    return tl_world_exit(world, *(const int *)code.data);
}

bool tl_commands_exit(tl_commands *commands, int code) {
    return tli_commands_give(commands, apply_exit, TL_VALUE_OF(exit_code, &code));
}
