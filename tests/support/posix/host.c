#include "support/host.h"

#include "support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
extern char **environ;
#else
#include <malloc.h>
#endif

enum { MAX_ARGUMENTS = 128 };

// Mesa complains on stderr without it.
void test_host_start(void) { setenv("XDG_RUNTIME_DIR", "/tmp", 0); }

size_t test_host_block_size(void *block) { return malloc_usable_size(block); }

void test_host_make_folder(char *path, size_t size) {
    snprintf(path, size, "/tmp/talus-test-XXXXXX");
    assert_non_null(mkdtemp(path));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void test_host_remove_folder(const char *path) { nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

static pid_t spawn(const char *const *arguments, const char *output_path) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output_path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure) fail_msg("could not run %s: %s", arguments[0], strerror(failure));
    return child;
}

int test_host_run(const char *const *arguments, const char *output_path) {
    const char *command[MAX_ARGUMENTS + 1] = {0};
    size_t count = 0;
    // In a cross build, the examples need the emulator that runs the test.
    bool is_example = strstr(arguments[0], TEST_EXAMPLES_DIR) == arguments[0];
    if (is_example && TEST_EMULATOR[0]) command[count++] = TEST_EMULATOR;
    for (; *arguments; arguments++) {
        assert_true(count < MAX_ARGUMENTS);
        command[count++] = *arguments;
    }
    pid_t child = spawn(command, output_path);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
