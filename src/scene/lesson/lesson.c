// Runs a lesson's function, and runs it again when a file that it named is not as it was.
#include "scene/lesson/lesson.h"

#include "scene/model/model.h"

#include <talus/plugins.h>

typedef struct {
    tl_lesson_desc desc;
    TLI_ARRAY(tli_seen_asset) files;
    tl_color background; // before the first run
    bool is_running;
} Lesson;

static void drop_lesson(void *state) { tli_array_free(&((Lesson *)state)->files); }

static const tli_extension EXTENSION = {.size = sizeof(Lesson), .drop = drop_lesson};

tl_assets *tli_assets_for_file(tl_scene *scene, const char *path, const char *call) {
    if (!tli_scene_may_change(scene, call)) return NULL;
    if (path && *path) return tl_get_resource(scene->world, tl_assets);
    tl_fail(TL_ERROR_ARGUMENT, "%s: the path is NULL or empty", call);
    return NULL;
}

void tli_lesson_use_file(tl_scene *scene, tl_asset file) {
    tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    if (tl_asset_state_of(assets, file) == TL_ASSET_PENDING) tl_assets_upload(assets);
    Lesson *lesson = tli_scene_find_extension(scene, &EXTENSION);
    if (!lesson || !lesson->is_running || !file.id) return;
    TLI_EACH(const tli_seen_asset, known, &lesson->files)
        if (known->asset.id == file.id) return;
    tli_seen_asset seen = {file, tl_asset_version(assets, file), tl_asset_state_of(assets, file)};
    if (tli_array_push(&lesson->files, seen) && seen.state == TL_ASSET_PENDING && !seen.version)
        scene->awaits_files = true;
}

static void run(Lesson *lesson, tl_scene *scene) {
    lesson->files.count = 0;
    scene->awaits_files = false;
    lesson->is_running = true;
    lesson->desc.build(scene, lesson->desc.user);
    lesson->is_running = false;
}

void tli_lesson_run_afresh(tl_scene *scene) {
    Lesson *lesson = tli_scene_find_extension(scene, &EXTENSION);
    tli_scene_clear(scene);
    scene->background = lesson->background;
    run(lesson, scene);
}

// A file that has become unreadable keeps its last good value, and the scene stays too.
static bool is_outdated(const Lesson *lesson, const tl_assets *assets) {
    TLI_EACH(const tli_seen_asset, seen, &lesson->files)
        if (tl_asset_version(assets, seen->asset) != seen->version ||
            (!seen->version && tl_asset_state_of(assets, seen->asset) != seen->state))
            return true;
    return false;
}

TL_SYSTEM(tl_lesson_build, write(tl_scene, scene)) {
    Lesson *lesson = tli_scene_find_extension(scene, &EXTENSION);
    lesson->background = scene->background;
    run(lesson, scene);
}

TL_SYSTEM(tl_lesson_follow_files, write(tl_scene, scene), write(tl_assets, assets), write(tl_app, app)) {
    Lesson *lesson = tli_scene_find_extension(scene, &EXTENSION);
    if (is_outdated(lesson, assets)) tli_lesson_run_afresh(scene);
    if (scene->awaits_files) tl_app_hold(app);
}

void tl_lesson_plugin(tl_app *app, const tl_lesson_desc *desc) {
    if (!desc || !desc->build) {
        tl_fail(TL_ERROR_ARGUMENT, "tl_lesson_plugin needs a function, as .build");
        return;
    }
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    Lesson *lesson = scene ? tli_scene_extension(scene, &EXTENSION) : NULL;
    if (!lesson) return;
    lesson->desc = *desc;
    tl_add_system(app, TL_READY, tl_lesson_build);
    tl_add_system(app, TL_ASSET_SYNC, tl_lesson_follow_files, .after = {"tl_assets_sync"});
}
TL_PLUGIN(tl_lesson_plugin);
