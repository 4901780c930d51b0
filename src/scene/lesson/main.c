// The app of TL_SCENE_MAIN. It is apart so that other lessons do not link the bar.
#include <talus/lesson.h>
#include <talus/narration.h>

int tl__run_lesson(int argc, char **argv, tl_lesson_fn *build) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_lesson_plugin, &(tl_lesson_desc){.build = build});
    tl_scene *scene = app ? tl_get_resource(app, tl_scene) : NULL;
    if (scene) tl_timeline_set_bar(scene, true);
    return tl_app_run(app);
}
