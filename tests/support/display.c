#include "support/display.h"

#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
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

test_child test_spawn(const char *const *arguments) {
    if (TEST_RUN("sh", "-c", "command -v \"$0\"", arguments[0]).status != 0) {
        print_message("%s is not installed; run scripts/setup test\n", arguments[0]);
        skip();
    }
    pid_t id = fork();
    assert_true(id >= 0);
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        bool quiet = !getenv("TEST_LOG");
        if (quiet && !freopen("/dev/null", "w", stderr)) _exit(127);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return (test_child){id};
}

void test_stop(test_child child) {
    kill(child.id, SIGTERM);
    waitpid(child.id, NULL, 0);
}
