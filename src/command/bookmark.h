// Where a preview is in its lesson. It is kept in a file, so that it outlives a crash.
#pragma once

#include "command/command.h"

typedef struct {
    double time;
    bool is_paused;
    bool is_chosen; // --section has had its say
} tli_playhead;

typedef struct {
    tli_playhead now;
    tli_path path;
    FILE *file; // from the first write on
} tli_bookmark;

void tli_bookmark_read(tli_bookmark *bookmark);
void tli_bookmark_write(tli_bookmark *bookmark);
// Follows the timeline, and writes any change.
void tli_bookmark_follow(tli_bookmark *bookmark, const tl_scene *scene);
// Removes the file, which tells `talus preview` that the window was closed in good order.
void tli_bookmark_close(tli_bookmark *bookmark);
