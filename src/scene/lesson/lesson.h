#pragma once

#include <talus/lesson.h>

// The scene's assets for `call` to add a file to, or NULL with an error.
tl_assets *tli_assets_for_file(tl_scene *scene, const char *path, const char *call);

// Loads the file now, if it can be. A lesson is run again when it arrives or changes.
void tli_lesson_use_file(tl_scene *scene, tl_asset file);

// Empties the scene of a lesson, and has its function fill it again. The time stays.
void tli_lesson_run_afresh(tl_scene *scene);
