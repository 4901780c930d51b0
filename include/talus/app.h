/// Apps: a world, plugins, and systems that run in stages.
///
/// Set-up errors stick, so `main` needs no checks: every call accepts a failed or NULL app, and
/// tl_app_run then returns non-zero without starting. The app is also a resource of its own world, so a
/// system reaches the calls below through `write(tl_app, app)`.
#pragma once

#include <talus/settings.h>
#include <talus/state.h>
#include <talus/system.h>

TL_BEGIN_DECLS

TL_OPAQUE_TYPE(tl_app);

/// The stages, in the order that they run. Commands are applied at the end of each.
typedef enum tl_stage {
    /// Once, before there is a GPU.
    TL_STARTUP,
    /// For plugins that wait for a device: repeats, alone, until no system in it calls tl_app_hold.
    TL_GATE,
    /// Once, in the first tick.
    TL_READY,
    /// Starts each tick, and repeats while a system in it calls tl_app_hold.
    TL_ASSET_SYNC,
    TL_PRE_UPDATE,
    /// These three run once for each fixed step, so zero or more times a tick.
    TL_FIXED_PRE_UPDATE,
    TL_FIXED_UPDATE,
    TL_FIXED_POST_UPDATE,
    TL_UPDATE,
    TL_POST_UPDATE,
    /// The frame is acquired here.
    TL_PRE_RENDER,
    TL_RENDER,
    /// The frame is submitted and presented here.
    TL_POST_RENDER,
    /// Once, at the end of an app that started, even if it failed.
    TL_SHUTDOWN,
} tl_stage;

/// Where a system goes in its stage, as far as `.after` and `.before` allow.
typedef enum tl_order {
    TL_ORDER_ADDED,
    /// Ahead of the systems that do not ask for this.
    TL_ORDER_FIRST,
    /// Behind the systems that do not ask for this.
    TL_ORDER_LAST,
} tl_order;

/// The most names in one `.after` or `.before`.
#define TL_MAX_ORDERINGS 8

typedef struct tl_system_desc {
    /// Names of systems or labels in the same stage.
    const char *after[TL_MAX_ORDERINGS], *before[TL_MAX_ORDERINGS];
    /// The name of a group, for the `.after` and `.before` of others.
    const char *label;
    tl_order order;
    /// Run on the workers, beside other parallel systems and with an `each` loop split among them.
    bool parallel;
    /// TL_IN, TL_ENTERING, TL_LEAVING or TL_IF. While it is skipped, a system needs none of its resources.
    tl_condition when;
    /// First apply the commands of the systems before it, and run the observers, even if `.when` then skips
    /// it.
    bool flush;
} tl_system_desc;

/// A system that an app has.
typedef struct tl_system_info {
    const tl_system *system;
    /// Whether it is an observer, which has no stage.
    bool is_observer;
    tl_stage stage;
    /// Its `.label`, or NULL. Lives as long as the app.
    const char *label;
    /// How long it has run in all, while the app was timed. Parallel systems that overlap share their time
    /// equally.
    double seconds;
} tl_system_info;

/// Drives an app: it calls tl_app_tick until that gives false, which after a set-up error is at once.
typedef void tl_runner_fn(tl_app *app, void *user);

/// Makes an app, or gives NULL without memory. After `--help` or a usage error it will not start.
TL_API tl_app *tl_app_new(const tl_app_desc *desc);

/// Hands the app to its runner, frees it, and returns the exit code: 1 after an error, 2 after a usage
/// error. In a browser it does not return, so nothing may point into the caller's stack.
TL_API int tl_app_run(tl_app *app);

/// Runs one tick, or as much of it as a hold allows. False once no tick will follow.
TL_API bool tl_app_tick(tl_app *app);

/// Runs TL_SHUTDOWN, then drops the entities, the locals and the resources. Returns the exit code.
TL_API int tl_app_free(tl_app *app);

/// `tl_add_plugin(app, plugin, options)` calls `plugin(app, options)`, once for each app. Adding it
/// again does nothing, and is an error if it brings options. `app` is evaluated more than once.
/// Any error inside a plugin is a set-up error.
/// A plugin is called after `--help` too, so it leaves opening windows and files to its systems.
#define tl_add_plugin(app, plugin, ...)                                                    \
    (0 ? plugin(app, __VA_ARGS__)                                                          \
     : tl_app_begin_plugin(app, (void (*)(void))(plugin), #plugin, __VA_ARGS__)            \
         ? (plugin(app, TL__ANY_POINTER(tl__plugin_options(app))), tl_app_end_plugin(app)) \
         : (void)0)

/// `tl_add_system(app, stage, system, .after = {"other"})` takes the fields of tl_system_desc, if any.
#define tl_add_system(app, stage, ...) \
    tl_app_add_system(app, stage, TL__OVERLOAD(TL__SYSTEM_AND_DESC_, ~, __VA_ARGS__))

/// Adds a system that has a `trigger`, `on_add` or `on_remove`. The observers of one thing run in the order
/// added, and hear of what happens from now on.
#define tl_add_observer(app, system) tl_app_add_observer(app, TL_SYSTEM_OF(system))

/// Replaces the default runner, which ticks at `fps`, or flat out when headless. `user` is borrowed.
TL_API void tl_app_set_runner(tl_app *app, tl_runner_fn *runner, void *user);

/// Makes the app fail with this thread's last error: it does not start, or stops when the current
/// system returns, and its exit code is 1, or 2 for TL_ERROR_USAGE. It works in TL_SHUTDOWN too.
TL_API void tl_app_fail(tl_app *app);

/// Whether an error has ended the app, or will keep it from starting.
TL_API bool tl_app_failed(const tl_app *app);

/// What tl_app_free would return now: 0, unless the app has failed or was told to exit with another code.
TL_API int tl_app_exit_code(const tl_app *app);

/// From TL_GATE or TL_ASSET_SYNC: no tick advances, and the next tl_app_tick runs that stage again.
TL_API void tl_app_hold(tl_app *app);

/// How many ticks are complete, which during a tick is its number. A held tick does not count.
TL_API uint64_t tl_app_tick_count(const tl_app *app);

/// Whether no tick will follow this one, by the frame limit or a tl_exit that has been applied.
TL_API bool tl_app_is_last_tick(const tl_app *app);

/// A headless `--screenshot` with no limit ends at its first frame, unless the program has a system that runs
/// each tick, an observer or a loop of its own. A plugin that changes the picture in another way, as by a
/// callback, calls this in an update stage. The run then waits for tl_exit, and logs `cause` once.
/// Systems whose names start with `tl_` are taken for Talus's own, and keep no run going.
TL_API void tl_app_expect_change(tl_app *app, const char *cause);

/// From TL_PRE_RENDER on: false if nothing can see this tick's picture, since the run only saves its last
/// frame and no system of the program's can reach the frame. A renderer may then leave it undrawn.
TL_API bool tl_app_needs_picture(const tl_app *app);

/// A plugin that calls the program's code outside a tick does so between these two. Meanwhile tl_app_tick and
/// tl_app_free are refused, as they are in a system. Calls may nest.
TL_API void tl_app_begin_callback(tl_app *app);
TL_API void tl_app_end_callback(tl_app *app);

/// Adds a line to what `--stats` prints at exit. Call it from a TL_SHUTDOWN system.
TL_API void tl_app_add_stat(tl_app *app, const char *name, double value);

/// Lists the systems by stage, and then the observers, as the lists of reflect.h do. A stage's systems are in
/// running order once it has run, and before that in the order added.
TL_API size_t tl_app_list_systems(const tl_app *app, tl_system_info *systems, size_t capacity);

/// Has each system timed, or no longer. `--stats` and `--trace` keep this on.
TL_API void tl_app_set_timed(tl_app *app, bool timed);

/// Such as "TL_UPDATE", or NULL for what is no stage. Lives for ever.
TL_API const char *tl_stage_name(tl_stage stage);

/// The plain functions behind the macros. Call a plugin, and then `end`, only if `begin` gives true.
TL_API bool tl_app_add_system(tl_app *app, tl_stage stage, const tl_system *system,
                              const tl_system_desc *desc);
TL_API bool tl_app_add_observer(tl_app *app, const tl_system *system);
TL_API bool tl_app_begin_plugin(tl_app *app, void (*plugin)(void), const char *name, const void *options);
TL_API void tl_app_end_plugin(tl_app *app);

TL_API void *tl__plugin_options(const tl_app *app);

#define TL__SYSTEM_AND_DESC_1(unused, name) TL_SYSTEM_OF(name), NULL
#define TL__SYSTEM_AND_DESC_N(unused, name, ...) TL_SYSTEM_OF(name), TL__NEW(tl_system_desc, __VA_ARGS__)

TL_END_DECLS
