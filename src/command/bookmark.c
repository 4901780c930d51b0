#include "command/bookmark.h"

#include <math.h>

void tli_bookmark_read(tli_bookmark *bookmark) {
    FILE *file;
    if (tli_file_open(bookmark->path.text, TLI_FILE_READ, &file)) return;
    if (fread(&bookmark->now, sizeof bookmark->now, 1, file) != 1) bookmark->now = (tli_playhead){0};
    (void)fclose(file);
}

void tli_bookmark_write(tli_bookmark *bookmark) {
    if (!bookmark->file && tli_file_open(bookmark->path.text, TLI_FILE_WRITE, &bookmark->file)) return;
    rewind(bookmark->file);
    (void)fwrite(&bookmark->now, sizeof bookmark->now, 1, bookmark->file);
    (void)fflush(bookmark->file);
}

// Past the lesson's end the place stands still: whoever adds to the lesson wants to see what they added, and
// whoever has cut it short by a typo wants to be back where they were.
void tli_bookmark_follow(tli_bookmark *bookmark, const tl_scene *scene) {
    tli_playhead *place = &bookmark->now;
    double time = fmin(tl_timeline_time(scene), fmax(tl_timeline_end(scene), place->time));
    if (time == place->time && tl_timeline_paused(scene) == place->is_paused) return;
    place->time = time;
    place->is_paused = tl_timeline_paused(scene);
    tli_bookmark_write(bookmark);
}

void tli_bookmark_close(tli_bookmark *bookmark) {
    if (bookmark->file) (void)fclose(bookmark->file);
    tli_file_remove(bookmark->path.text);
}
