/// A lesson: a whole program that is one function, which fills a scene and its timeline.
///
///     TL_SCENE_MAIN(scene) {
///         tl_drawable dot = tl_scene_add(scene, tl_circle, .radius = 1, .fill = TL_BLUE);
///         double t = tl_draw_on(scene, dot, TL_AT(0));
///         tl_move_to(scene, dot, TL_XY(3, 0), TL_AT(t, .duration = 2));
///     }
///
/// The function sees the files that it names as loaded. To that end it is run again, on a fresh scene at the
/// same time, whenever one of them arrives or changes. So it should do nothing but build the scene, and what
/// it lends to the scene, such as an updater's `user`, must outlive it.
#pragma once

#include <talus/text.h>
#include <talus/timeline.h>

TL_BEGIN_DECLS

/// Defines `main`, which takes Talus's flags; the body follows, with `tl_scene *` under the name given.
#define TL_SCENE_MAIN(scene)                                                          \
    static void tl__lesson(tl_scene *scene);                                          \
    static void tl__build(tl_scene *tl__scene, void *tl__user) {                      \
        (void)tl__user;                                                               \
        tl__lesson(tl__scene);                                                        \
    }                                                                                 \
    TL_API tl_lesson_fn *tl__find_lesson(void);                                       \
    tl_lesson_fn *tl__find_lesson(void) { return tl__build; }                         \
    int main(int argc, char **argv) { return tl__run_lesson(argc, argv, tl__build); } \
    static void tl__lesson(tl_scene *scene)

/// Fills an empty scene.
typedef void tl_lesson_fn(tl_scene *scene, void *user);

/// The lesson plugin's options.
typedef struct {
    tl_lesson_fn *build;
    void *user; ///< Borrowed.
} tl_lesson_desc;

/// What `TL_SCENE_MAIN` adds to its app: the scene plugin, and a first run of `build` in `TL_READY`. For
/// scene options, add that plugin first.
TL_API void tl_lesson_plugin(tl_app *app, const tl_lesson_desc *desc);

/// The font in a file. It is added as an asset, named by its path, unless there is one of that name.
TL_API tl_font tl_scene_font(tl_scene *scene, const char *path);

/// The same for a picture, as a texture with mips.
TL_API tl_texture tl_scene_texture(tl_scene *scene, const char *path);

TL_API int tl__run_lesson(int argc, char **argv, tl_lesson_fn *build);

TL_END_DECLS
