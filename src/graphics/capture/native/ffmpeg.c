#include "graphics/capture/native/ffmpeg.h"

#include "base/file.h"
#include "base/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <talus/error.h>

bool tli_ffmpeg_start(tli_ffmpeg *ffmpeg, const char *const *arguments) {
    int cause = tli_process_start(&ffmpeg->process, arguments, TLI_PROCESS_PIPED);
    if (!cause) return true;
    if (cause != ENOENT) return tl_fail(TL_ERROR_IO, "cannot start ffmpeg: %s", strerror(cause));
    return tl_fail(
        TL_ERROR_UNSUPPORTED,
        "video needs ffmpeg, which is not on PATH; install it (sudo apt install ffmpeg, brew install "
        "ffmpeg, or winget install ffmpeg), or record PNGs with --record %%05d.png");
}

// Reads all there is, or a talkative ffmpeg would block. Keeps what fits, as one line.
static void collect_complaints(tli_ffmpeg *ffmpeg) {
    char chunk[4096];
    for (size_t got; (got = tli_process_read(ffmpeg->process, chunk, sizeof chunk)) > 0;)
        for (size_t i = 0; i < got && ffmpeg->said_length + 1 < sizeof ffmpeg->said; i++)
            ffmpeg->said[ffmpeg->said_length++] = (char)((unsigned char)chunk[i] < ' ' ? ' ' : chunk[i]);
}

bool tli_ffmpeg_ended(tli_ffmpeg *ffmpeg, double seconds) {
    bool ended = tli_process_wait(ffmpeg->process, seconds);
    collect_complaints(ffmpeg);
    return ended;
}

// A report is lines of key=value, written afresh twice a second.
static bool report_shows(const char *report, uint64_t frames) {
    FILE *file;
    if (tli_file_open(report, TLI_FILE_READ, &file) != 0) return false;
    uint64_t encoded = 0;
    bool finished = false;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "frame=", strlen("frame=")) == 0)
            encoded = strtoull(line + strlen("frame="), NULL, 10);
        finished = strcmp(line, "progress=end\n") == 0;
    }
    (void)fclose(file);
    return finished && encoded == frames;
}

bool tli_ffmpeg_succeeded(const tli_ffmpeg *ffmpeg, const char *report, uint64_t frames) {
    tli_process_exit exit = tli_process_exit_of(ffmpeg->process);
    return exit.lost ? !ffmpeg->said_length && report_shows(report, frames) : exit.code == 0;
}

bool tli_ffmpeg_fail(const tli_ffmpeg *ffmpeg, const char *path) {
    tli_process_exit exit = tli_process_exit_of(ffmpeg->process);
    const char *reason = ffmpeg->said_length ? ffmpeg->said : "it gave no reason";
    if (exit.signal)
        return tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg was ended by signal %d (%s)", path,
                       exit.signal, tli_signal_name(exit.signal));
    if (exit.lost)
        return tl_fail(TL_ERROR_IO,
                       "cannot record '%s': ffmpeg stopped, and the app's own wait() took its status: %s",
                       path, reason);
    return tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg stopped with status %d: %s", path, exit.code,
                   reason);
}

void tli_ffmpeg_release(tli_ffmpeg *ffmpeg) {
    tli_process_free(ffmpeg->process);
    *ffmpeg = (tli_ffmpeg){0};
}
