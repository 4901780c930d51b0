// The window of a preview. It swaps each new build of the lesson into one scene, whose time goes on.
#include "base/thread.h"
#include "command/compiler.h"
#include "command/notice.h"
#include "scene/lesson/lesson.h"

#include <math.h>
#include <talus/graphics.h>
#include <talus/narration.h>

typedef struct {
    double time;
    bool is_paused;
} Place;

typedef struct {
    const tli_request *request;
    tli_compiler compiler;
    tl_lesson_fn *lesson; // NULL until one has been built
    Place place;
    tli_path place_path;
    FILE *place_file; // from the first lesson on
    bool is_placed;   // the timeline has been put at `place`
    bool is_fresh;    // the lesson has yet to be seen
    bool is_outdated; // the source has changed since, and does not compile
} Window;

typedef struct {
    Window *window;
} Preview;
TL_PRIVATE_TYPE(Preview);

// ---- The place, which outlives a crash ----

static void write_place(Window *window) {
    if (!window->place_file && tli_file_open(window->place_path.text, TLI_FILE_WRITE, &window->place_file))
        return;
    rewind(window->place_file);
    (void)fwrite(&window->place, sizeof window->place, 1, window->place_file);
    (void)fflush(window->place_file);
}

static void read_place(Window *window) {
    FILE *file;
    if (tli_file_open(window->place_path.text, TLI_FILE_READ, &file)) return;
    if (fread(&window->place, sizeof window->place, 1, file) != 1) window->place = (Place){0};
    (void)fclose(file);
}

// Play runs on past the end, but whoever then adds to the lesson wants to see what they added.
static void note_place(Window *window, const tl_scene *scene) {
    Place now = {fmin(tl_timeline_time(scene), tl_timeline_end(scene)), tl_timeline_paused(scene)};
    if (now.time == window->place.time && now.is_paused == window->place.is_paused) return;
    window->place = now;
    write_place(window);
}

// ---- Builds ----

// Paths are shorter from the source's folder.
static void show_messages(char *said, const char *folder) {
    size_t length = strlen(folder);
    for (char *path; length > 1 && (path = strstr(said, folder)); said = path + length) {
        *path = '\0';
        tli_notice_add(said);
    }
    tli_notice_add(said);
}

// False, with the notice saying why, if there is nothing new to run.
static bool take_build(Window *window, tli_compile_news news, tli_module *module) {
    char *said = window->compiler.said.count ? window->compiler.said.items : (char[]){""};
    (void)fputs(said, stderr);
    tli_notice_clear();
    window->is_outdated = news != TLI_COMPILE_DONE;
    if (news == TLI_COMPILE_DONE) return tli_module_load(module, window->compiler.module.text);
    show_messages(said, window->request->folder.text);
    return false;
}

static void show_lesson(Window *window, tl_scene *scene, tl_lesson_fn *lesson) {
    write_place(window);
    window->lesson = lesson;
    tli_lesson_run_afresh(scene);
    if (!window->is_placed || tl_timeline_time(scene) != window->place.time)
        tl_timeline_seek(scene, window->place.time);
    tl_timeline_set_paused(scene, window->place.is_paused);
    window->is_placed = window->is_fresh = true;
}

TL_SYSTEM(follow_source, write(tl_scene, scene), read(Preview, preview)) {
    Window *window = preview->window;
    if (window->lesson && window->is_placed) note_place(window, scene);
    else if (!window->lesson) tl_timeline_set_paused(scene, true);
    window->is_placed = window->lesson;
    tli_compile_news news = tli_compiler_poll(&window->compiler);
    tli_module module;
    if (news == TLI_COMPILE_NONE || !take_build(window, news, &module)) return;
    if (module.lesson) show_lesson(window, scene, module.lesson);
    else
        tl_fail(TL_ERROR_STATE, "%s has no TL_SCENE_MAIN; close this window and start it again",
                window->request->name);
}

TL_SYSTEM(announce, read(tl_scene, scene), read(Preview, preview)) {
    Window *window = preview->window;
    if (window->is_fresh)
        tl_log(TL_LOG_INFO, "showing %s at %.2f s", window->request->name, tl_timeline_time(scene));
    window->is_fresh = false;
}

TL_SYSTEM(show_notice, write(tl_scene, scene)) { tli_notice_show(scene); }

// Each run, also one for a file that has changed, answers for its own errors.
static void run_lesson(tl_scene *scene, void *user) {
    const Window *window = user;
    if (!window->lesson) return;
    if (!window->is_outdated) tli_notice_clear();
    window->lesson(scene, NULL);
}

static int run(Window *window) {
    const tli_words *words = &window->request->for_app;
    tl_app *app = tl_app_new(
        &(tl_app_desc){.argc = (int)words->all.count, .argv = words->all.items, .handle_errors = true});
    tl_settings *settings = app ? tl_get_resource(app, tl_settings) : NULL;
    if (settings && !window->lesson) { // there is nothing to look for these in
        if (window->place.time == 0) window->place.time = settings->from;
        settings->section = NULL;
        settings->first_frame = 0;
    }
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = window->request->name});
    tl_add_plugin(app, tl_lesson_plugin, &(tl_lesson_desc){.build = run_lesson, .user = window});
    tl_insert_resource(app, Preview, .window = window);
    tl_add_system(app, TL_PRE_UPDATE, follow_source, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_UPDATE, show_notice);
    tl_add_system(app, TL_POST_RENDER, announce, .order = TL_ORDER_LAST, .after = {"tl_gpu_submit"});
    tl_scene *scene = app ? tl_get_resource(app, tl_scene) : NULL;
    if (scene) {
        tl_timeline_set_bar(scene, true);
        tl_timeline_set_keys(scene, true);
    }
    if (settings && window->lesson) {
        window->place.time = settings->from;
        write_place(window);
    }
    return tl_app_run(app);
}

// The first build comes before the window, since a program with a main of its own makes that itself. False if
// there is no compiler.
static bool build_first(Window *window, tli_module *module) {
    tli_compile_news news = TLI_COMPILE_NONE;
    for (; window->compiler.process && news == TLI_COMPILE_NONE; news = tli_compiler_poll(&window->compiler))
        tli_sleep(0.005);
    if (news != TLI_COMPILE_NONE && !take_build(window, news, module)) *module = (tli_module){0};
    return news != TLI_COMPILE_NONE;
}

int tli_show_window(tli_request *request, const char *scratch, const char *crash) {
    Window window = {request, .compiler = {request, .scratch = scratch}};
    tli_module module = {0};
    if (!tli_request_enter(request) || !tli_join_path(&window.place_path, scratch, TLI_PLACE_FILE))
        return TLI_EXIT_FAILED;
    tli_compiler_begin(&window.compiler, !*crash);
    tli_notice_take_errors();
    if (*crash) {
        read_place(&window);
        tl_log(TL_LOG_ERROR, "%s %s at %.2f s; save it to go on from there", request->name, crash,
               window.place.time);
    }
    int code = TLI_EXIT_FAILED;
    if (*crash || build_first(&window, &module)) {
        window.lesson = module.lesson;
        window.is_fresh = module.lesson;
        code = module.main && !module.lesson
                   ? module.main((int)request->for_app.all.count, request->for_app.all.items)
                   : run(&window);
    }
    if (window.place_file) (void)fclose(window.place_file);
    tli_file_remove(window.place_path.text);
    tli_compiler_release(&window.compiler);
    return code;
}
