/// The everyday verbs, and commands, which defer them.
///
/// Each verb's `target` is an app or a world, which it changes at once, or commands, which record the
/// change. A system's commands are applied at the end of its stage, in the order recorded. A command
/// on an entity that is gone by then is skipped, and its values are dropped.
#pragma once

#include <talus/world.h>

TL_BEGIN_DECLS

typedef struct tl_commands tl_commands;

/// `tl_spawn(target, TL_VALUE(...), TL_TAGGED(...), ...)` gives the new entity, or a zero id. An id
/// from commands can be stored and used in later commands at once; it is alive once they are applied.
#define tl_spawn(...) TL__OVERLOAD(TL__SPAWN_, ~, __VA_ARGS__)

/// Drops the entity's components and ends it. False, but no error, if it was not alive.
#define tl_despawn(target, entity) TL__VERB(target, despawn)(target, entity)

/// `tl_insert(target, entity, TL_VALUE(...), ...)` adds components, or replaces those already there.
#define tl_insert(target, entity, ...) \
    TL__VERB(target, insert)(target, entity, TL__LIST(tl_value, __VA_ARGS__))

/// Drops the entity's component or tag T. False, but no error, if it had none.
#define tl_remove(target, entity, T) TL__VERB(target, remove)(target, entity, TL_TYPE_OF(T))

/// `tl_insert_resource(target, T, .field = ...)` adds the resource, or replaces the one there.
#define tl_insert_resource(target, ...) TL__VERB(target, insert_resource)(target, TL_VALUE(__VA_ARGS__))

/// `tl_insert_resource_of(target, T, pointer)` does the same with an existing value.
#define tl_insert_resource_of(target, T, ...) \
    TL__VERB(target, insert_resource)(target, TL_VALUE_OF(T, __VA_ARGS__))

/// Drops the resource T. False, but no error, if there was none.
#define tl_remove_resource(target, T) TL__VERB(target, remove_resource)(target, TL_TYPE_OF(T))

/// `tl_trigger(target, T, .field = ...)` runs the observers of T at the end of the stage. From
/// outside a tick, they run at the end of the next stage.
#define tl_trigger(target, ...) TL__VERB(target, trigger)(target, TL_VALUE(__VA_ARGS__))

/// `tl_trigger_of(target, T, pointer)` does the same with an existing value.
#define tl_trigger_of(target, T, ...) TL__VERB(target, trigger)(target, TL_VALUE_OF(T, __VA_ARGS__))

/// Ends the app once this tick is complete. The first code that is not zero is the one returned.
#define tl_exit(target, code) TL__VERB(target, exit)(target, code)

/// A custom command. `value` is the copy that was recorded, or NULL; it is dropped afterwards.
typedef void tl_command_fn(tl_world *world, void *value);

/// Records a call of `function`. `value` is a TL_VALUE for it, or `(tl_value){0}`.
TL_API bool tl_commands_call(tl_commands *commands, tl_command_fn *function, tl_value value);

/// Makes a command buffer of your own, or gives NULL. Free it before its world.
TL_API tl_commands *tl_commands_new(tl_world *world);

/// Applies and empties a buffer of your own. False if any command failed; the others still apply.
TL_API bool tl_commands_apply(tl_commands *commands);

/// Frees a buffer of your own, and drops the values of commands that were never applied.
TL_API void tl_commands_free(tl_commands *commands);

/// The plain functions behind the verbs.
TL_API tl_entity tl_commands_spawn(tl_commands *commands, const tl_value *values, size_t count);
TL_API bool tl_commands_despawn(tl_commands *commands, tl_entity entity);
TL_API bool tl_commands_insert(tl_commands *commands, tl_entity entity, const tl_value *values, size_t count);
TL_API bool tl_commands_remove(tl_commands *commands, tl_entity entity, tl_type *type);
TL_API bool tl_commands_insert_resource(tl_commands *commands, tl_value value);
TL_API bool tl_commands_remove_resource(tl_commands *commands, tl_type *type);
TL_API bool tl_commands_trigger(tl_commands *commands, tl_value value);
TL_API bool tl_commands_exit(tl_commands *commands, int code);
TL_API bool tl_world_trigger(tl_world *world, tl_value value);
TL_API bool tl_world_exit(tl_world *world, int code);

/// These do as their tl_world twins do, and before the app starts their errors are set-up errors.
TL_API tl_entity tl_app_spawn(tl_app *app, const tl_value *values, size_t count);
TL_API bool tl_app_despawn(tl_app *app, tl_entity entity);
TL_API bool tl_app_insert(tl_app *app, tl_entity entity, const tl_value *values, size_t count);
TL_API bool tl_app_remove(tl_app *app, tl_entity entity, tl_type *type);
TL_API bool tl_app_insert_resource(tl_app *app, tl_value value);
TL_API bool tl_app_remove_resource(tl_app *app, tl_type *type);
TL_API bool tl_app_trigger(tl_app *app, tl_value value);
TL_API bool tl_app_exit(tl_app *app, int code);

#define TL__VERB(target, verb)                                                                \
    TL__CHOOSE_3(target, tl_app *, tl_app_##verb, tl_world *, tl_world_##verb, tl_commands *, \
                 tl_commands_##verb)
#define TL__SPAWN_1(unused, target) TL__VERB(target, spawn)(target, NULL, 0)
#define TL__SPAWN_N(unused, target, ...) TL__VERB(target, spawn)(target, TL__LIST(tl_value, __VA_ARGS__))

TL_END_DECLS
