/// States, and the conditions under which a system runs.
///
///     typedef enum { MENU, PLAYING } Phase;
///     TL_TYPE(Phase, TL_ENUM(Phase, MENU, PLAYING));
///
///     tl_add_state(app, Phase, MENU);
///     tl_add_system(app, TL_PRE_UPDATE, build_level, .when = TL_ENTERING(Phase, PLAYING));
///     tl_add_system(app, TL_UPDATE, move, .when = TL_IN(Phase, PLAYING));
///     tl_set_state(cmd, Phase, PLAYING); // in a system
///
/// A state is a resource, so `read(Phase, phase)` gives it. Changing that resource, as loading a save does,
/// counts as tl_set_state. Its type is an enum, a bool or an integer, or a struct of one.
#pragma once

#include <talus/commands.h>

TL_BEGIN_DECLS

/// `tl_add_state(app, T, initial)` adds a state, which the next tick enters. Adding it again does nothing,
/// and is an error if the initial value differs.
#define tl_add_state(app, T, ...) tl_app_add_state(app, TL_VALUE(T, __VA_ARGS__))

/// `tl_set_state(target, T, value)` has the next tick start in that state. The last call before then counts,
/// and if it names the present state, nothing is left or entered.
#define tl_set_state(target, T, ...) TL__VERB(target, set_state)(target, TL_VALUE(T, __VA_ARGS__))

/// For `.when`: the system runs while the state T has this value.
#define TL_IN(T, ...) (TL__MAKE(tl_condition){TL_WHEN_IN, TL_VALUE(T, __VA_ARGS__), NULL, NULL})

/// For `.when`: the system runs once, in the first tick of this state. In a fixed stage it waits for a step.
#define TL_ENTERING(T, ...) (TL__MAKE(tl_condition){TL_WHEN_ENTERING, TL_VALUE(T, __VA_ARGS__), NULL, NULL})

/// For `.when`: the same, in the first tick of the state that follows this one.
#define TL_LEAVING(T, ...) (TL__MAKE(tl_condition){TL_WHEN_LEAVING, TL_VALUE(T, __VA_ARGS__), NULL, NULL})

/// For `.when`: the system runs if a tl_condition_fn gives true. `pointer` is borrowed, and may be NULL.
#define TL_IF(test, pointer) (TL__MAKE(tl_condition){TL_WHEN_TRUE, {NULL, NULL}, (test), (pointer)})

/// Called on the main thread each time that the system's turn comes, after the systems before it have run.
typedef bool tl_condition_fn(tl_world *world, void *user);

typedef enum tl_condition_kind {
    TL_WHEN_ALWAYS,
    TL_WHEN_IN,
    TL_WHEN_ENTERING,
    TL_WHEN_LEAVING,
    TL_WHEN_TRUE,
} tl_condition_kind;

/// What the macros above build. Like a TL_VALUE, one on a state lasts to the end of the enclosing block.
typedef struct tl_condition {
    tl_condition_kind kind;
    /// For in, entering and leaving.
    tl_value state;
    /// For TL_WHEN_TRUE.
    tl_condition_fn *function;
    void *user;
} tl_condition;

/// The plain functions behind the macros.
TL_API bool tl_app_add_state(tl_app *app, tl_value initial);
TL_API bool tl_app_set_state(tl_app *app, tl_value value);
TL_API bool tl_world_set_state(tl_world *world, tl_value value);
TL_API bool tl_commands_set_state(tl_commands *commands, tl_value value);

TL_END_DECLS
