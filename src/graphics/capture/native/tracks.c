#include "graphics/capture/native/tracks.h"

#include "base/file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

int tli_write_samples(FILE *file, tl_slice samples, uint64_t count) {
    static const tl_sample SILENCE[1024];
    size_t given = samples.count < count ? samples.count : (size_t)count;
    if (given && fwrite(samples.data, sizeof(tl_sample), given, file) != given) return errno;
    for (uint64_t left = count - given; left > 0;) {
        size_t part = left < 1024 ? (size_t)left : 1024;
        if (fwrite(SILENCE, sizeof(tl_sample), part, file) != part) return errno;
        left -= part;
    }
    return 0;
}

// A cue as it lies in the window, in milliseconds.
typedef struct {
    long long start, end;
    const char *text;
} Seen;

static bool see(tl_slice cues, size_t i, tli_cue_window window, Seen *seen) {
    const tl_cue *cue = (const tl_cue *)cues.data + i;
    if (cues.stride != sizeof *cue || !cue->text || !isfinite(cue->end - cue->start)) return false;
    *seen = (Seen){llround(1000 * fmin(fmax(cue->start - window.start, 0), window.length)),
                   llround(1000 * fmin(fmax(cue->end - window.start, 0), window.length)), cue->text};
    return seen->end > seen->start && seen->text[strspn(seen->text, " \t\r\n")];
}

bool tli_has_cues(tl_slice cues, tli_cue_window window) {
    for (size_t i = 0; i < cues.count; i++)
        if (see(cues, i, window, &(Seen){0})) return true;
    return false;
}

static int write_cues(const char *path, const char *heading, tl_slice cues, tli_cue_window window,
                      void (*put)(FILE *file, size_t number, Seen seen)) {
    FILE *file;
    int cause = tli_file_open(path, TLI_FILE_WRITE, &file);
    if (cause) return cause;
    (void)fputs(heading, file);
    Seen seen;
    for (size_t i = 0, number = 1; i < cues.count; i++)
        if (see(cues, i, window, &seen)) put(file, number++, seen);
    bool has_failed = ferror(file);
    return fclose(file) != 0 || has_failed ? errno : 0;
}

// ---- Subtitles ----

static void put_time(FILE *file, long long time, const char *after) {
    (void)fprintf(file, "%02lld:%02lld:%02lld,%03lld%s", time / 3600000, time / 60000 % 60, time / 1000 % 60,
                  time % 1000, after);
}

// SRT has no escapes. An invisible word joiner keeps "<i>", "{\an8}" and "-->" from being read as anything
// but text.
static bool needs_joiner(const char *at) {
    return (at[0] == '<' && at[1] != ' ') || at[0] == '\\' || (at[0] == '{' && at[1] == '\\') ||
           strncmp(at, "->", 2) == 0;
}

// A blank line would end it.
static void put_subtitle(FILE *file, size_t number, Seen seen) {
    (void)fprintf(file, "%zu\n", number);
    put_time(file, seen.start, " --> ");
    put_time(file, seen.end, "\n");
    for (const char *at = seen.text; *(at += strspn(at, " \t\r\n"));) {
        for (; *at && *at != '\r' && *at != '\n'; at++) {
            (void)fputc(*at, file);
            if (needs_joiner(at)) (void)fputs("\xE2\x81\xA0", file);
        }
        (void)fputc('\n', file);
    }
    (void)fputc('\n', file);
}

int tli_write_subtitles(const char *path, tl_slice cues, tli_cue_window window) {
    return write_cues(path, "", cues, window, put_subtitle);
}

// ---- Chapters ----

static void put_chapter(FILE *file, size_t number, Seen seen) {
    // In MP4 the first would be moved to the start.
    if (number == 1 && seen.start > 0) put_chapter(file, 0, (Seen){0, seen.start, "Start"});
    (void)fprintf(file, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%lld\nEND=%lld\ntitle=", seen.start, seen.end);
    for (const char *at = seen.text; *at; at++) {
        if (strchr("=;#\\", *at)) (void)fputc('\\', file);
        (void)fputc(*at == '\r' || *at == '\n' ? ' ' : *at, file);
    }
    // ffmpeg takes a backslash at the end of a line to continue it, even one that is escaped.
    (void)fputs(seen.text[strlen(seen.text) - 1] == '\\' ? " \n" : "\n", file);
}

int tli_write_chapters(const char *path, tl_slice cues, tli_cue_window window) {
    return write_cues(path, ";FFMETADATA1\n", cues, window, put_chapter);
}
