// talus preview. The lesson runs in a child, with the window, so that this process outlives its crashes.
#include "base/interrupt.h"
#include "command/command.h"

static tli_process_exit run_window(const tli_words *command) {
    tli_process *window = tli_words_start(command, TLI_PROCESS_SHARED);
    if (!window) return (tli_process_exit){.code = TLI_EXIT_FAILED};
    while (!tli_process_wait(window, 0.05))
        if (tli_interrupt_signal()) tli_process_kill(window);
    tli_process_exit exit = tli_process_exit_of(window);
    tli_process_free(window);
    return exit;
}

// A window keeps its place in a file from when it loads a lesson until it is closed.
static int keep_window_open(const char *program, const char *scratch, int count, char **words) {
    char crash[128] = "";
    tli_path place;
    tli_file_info before = {0}, after;
    for (tli_join_path(&place, scratch, TLI_PLACE_FILE);; before = after) {
        tli_words command = {0};
        tli_words_add(&command, "%s", program);
        tli_words_add(&command, "window");
        tli_words_add(&command, "%s", scratch);
        tli_words_add(&command, "%s", crash);
        for (int i = 0; i < count; i++) tli_words_add(&command, "%s", words[i]);
        tli_process_exit exit = run_window(&command);
        tli_words_free(&command);
        if (tli_interrupt_signal()) return 0;
        if (exit.signal) (void)snprintf(crash, sizeof crash, "crashed (%s)", tli_signal_name(exit.signal));
        else (void)snprintf(crash, sizeof crash, "ended with code %d", exit.code);
        if (tli_file_inspect(place.text, &after) == 0 && after.stamp != before.stamp) continue;
        if (exit.signal) tl_fail(TL_ERROR_STATE, "the program %s", crash);
        return exit.signal ? TLI_EXIT_FAILED : exit.code;
    }
}

int tli_preview(int count, char **words) {
    tli_path program, scratch;
    int cause = tli_path_of_program(&program);
    if (cause) tl_fail(TL_ERROR_IO, "cannot tell where this program is: %s", strerror(cause));
    if (cause || !tli_make_scratch_folder(&scratch)) return TLI_EXIT_FAILED;
    tli_interrupt_catch();
    int code = keep_window_open(program.text, scratch.text, count, words);
    tli_interrupt_release();
    tli_remove_folder(scratch.text);
    return code;
}
