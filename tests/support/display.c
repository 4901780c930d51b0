#include "support/display.h"

#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static void start_server(char *number, size_t size) {
    char screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", TEST_DISPLAY_WIDTH, TEST_DISPLAY_HEIGHT);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset",
               (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    assert_non_null(answer);
    bool started = fgets(number, (int)size, answer);
    fclose(answer);
    if (!started) fail_msg("Xvfb did not start; run scripts/setup");
    number[strcspn(number, "\n")] = '\0';
}

const char *test_display(void) {
    static char name[16] = ":";
    if (!name[1]) start_server(name + 1, sizeof name - 1);
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    return name;
}
