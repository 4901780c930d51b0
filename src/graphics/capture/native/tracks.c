#include "graphics/capture/native/tracks.h"

#include "base/file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

int tli_write_samples(FILE *file, tl_slice samples, uint64_t count) {
    static const tl_stereo_sample SILENCE[1024];
    size_t given = samples.count < count ? samples.count : (size_t)count;
    if (given && fwrite(samples.data, sizeof(tl_stereo_sample), given, file) != given) return errno;
    for (uint64_t left = count - given; left > 0;) {
        size_t part = left < 1024 ? (size_t)left : 1024;
        if (fwrite(SILENCE, sizeof(tl_stereo_sample), part, file) != part) return errno;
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
    if (cues.stride != sizeof *cue || !cue->text || !isfinite(cue->end - cue->start) ||
        cue->start > window.last + 1e-6)
        return false;
    *seen = (Seen){llround(1000 * fmin(fmax(cue->start - window.start, 0), window.length)),
                   llround(1000 * fmin(fmax(cue->end - window.start, 0), window.length)), cue->text};
    return seen->end > seen->start && seen->text[strspn(seen->text, " \t\r\n")];
}

bool tli_has_cues(tl_slice cues, tli_cue_window window) {
    for (size_t i = 0; i < cues.count; i++)
        if (see(cues, i, window, &(Seen){0})) return true;
    return false;
}

static int write_cues(const char *path, tl_slice cues, tli_cue_window window,
                      void (*put)(FILE *file, tl_slice cues, tli_cue_window window)) {
    FILE *file;
    int cause = tli_file_open(path, TLI_FILE_WRITE, &file);
    if (cause) return cause;
    put(file, cues, window);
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

// A blank line would end the subtitle.
static void put_lines(FILE *file, const char *text) {
    for (const char *at = text; *(at += strspn(at, " \t\r\n"));) {
        for (; *at && *at != '\r' && *at != '\n'; at++) {
            (void)fputc(*at, file);
            if (needs_joiner(at)) (void)fputs("\xE2\x81\xA0", file);
        }
        (void)fputc('\n', file);
    }
}

// An MP4 track cannot hold cues that overlap, so each subtitle lasts while the same cues are due.
static void put_subtitles(FILE *file, tl_slice cues, tli_cue_window window) {
    Seen seen;
    long long now = 0;
    for (size_t first = 0, number = 1; first < cues.count;) {
        if (!see(cues, first, window, &seen) || seen.end <= now) {
            first++;
            continue;
        }
        if (seen.start > now) now = seen.start;
        long long until = seen.end;
        size_t end = first;
        for (; end < cues.count; end++) {
            if (!see(cues, end, window, &seen) || seen.end <= now) continue;
            long long change = seen.start > now ? seen.start : seen.end;
            if (change < until) until = change;
            if (seen.start > now) break;
        }
        (void)fprintf(file, "%zu\n", number++);
        put_time(file, now, " --> ");
        put_time(file, until, "\n");
        for (size_t i = first; i < end; i++)
            if (see(cues, i, window, &seen) && seen.end > now) put_lines(file, seen.text);
        (void)fputc('\n', file);
        now = until;
    }
}

int tli_write_subtitles(const char *path, tl_slice cues, tli_cue_window window) {
    return write_cues(path, cues, window, put_subtitles);
}

// ---- Chapters ----

static void put_chapter(FILE *file, Seen seen) {
    (void)fprintf(file, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%lld\nEND=%lld\ntitle=", seen.start, seen.end);
    for (const char *at = seen.text; *at; at++) {
        if (strchr("=;#\\", *at)) (void)fputc('\\', file);
        (void)fputc(*at == '\r' || *at == '\n' ? ' ' : *at, file);
    }
    // ffmpeg takes a backslash at the end of a line to continue it, even one that is escaped.
    (void)fputs(seen.text[strlen(seen.text) - 1] == '\\' ? " \n" : "\n", file);
}

static void put_chapters(FILE *file, tl_slice cues, tli_cue_window window) {
    (void)fputs(";FFMETADATA1\n", file);
    Seen seen;
    for (size_t i = 0, written = 0; i < cues.count; i++) {
        if (!see(cues, i, window, &seen)) continue;
        // In MP4 the first would be moved to the start.
        if (written++ == 0 && seen.start > 0) put_chapter(file, (Seen){0, seen.start, "Start"});
        put_chapter(file, seen);
    }
}

int tli_write_chapters(const char *path, tl_slice cues, tli_cue_window window) {
    return write_cues(path, cues, window, put_chapters);
}
