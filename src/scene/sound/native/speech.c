#include "scene/sound/speech.h"

#include "base/process.h"
#include "base/staging.h"

#include <errno.h>
#include <talus/error.h>

enum { WORDS, SPEECH };

// The words go by a file, where none of them can pass for an option.
static bool speak(tli_staging *staging, const char *path, const char *words) {
    tli_path text = tli_staging_file(staging, WORDS), speech = tli_staging_file(staging, SPEECH);
    int cause = tli_file_write(text.text, words, strlen(words));
    if (cause) return tli_fail_to_write(path, cause);
    tli_process *speaker;
    cause = tli_process_start(
        &speaker, (const char *[]){"espeak-ng", "-s", "150", "-f", text.text, "-w", speech.text, NULL},
        TLI_PROCESS_SHARED);
    if (cause)
        return tl_fail(TL_ERROR_UNSUPPORTED,
                       "tl_say: cannot run espeak-ng: %s; install it, or record '%s' yourself",
                       strerror(cause), path);
    while (!tli_process_wait(speaker, 0.01)) continue;
    bool has_spoken = tli_process_exit_of(speaker).code == 0;
    tli_process_free(speaker);
    return has_spoken ? tli_staging_put(staging, SPEECH, path)
                      : tl_fail(TL_ERROR_IO, "tl_say: espeak-ng could not make '%s'", path);
}

bool tli_provide_speech(const char *path, const char *words) {
    if (tli_file_inspect(path, &(tli_file_info){0}) != ENOENT) return true;
    tli_path folder;
    int cause = tli_path_format(&folder, "%.*s", (int)tli_path_folder_length(path) - 1, path);
    if (!cause) cause = tli_folder_make(folder.text);
    if (cause) return tli_fail_to_write(path, cause);
    tli_staging staging = {0};
    bool is_made = tli_staging_open(&staging, path) && speak(&staging, path, words);
    tli_staging_close(&staging);
    return is_made;
}
