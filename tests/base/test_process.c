// The child is this program again, with a role as its first argument.
#include "support/test.h"

#include "base/array.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "base/text.h"
#include "base/thread.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int play(const char *role, char **arguments) {
    if (strcmp(role, "echo") == 0)
        for (; *arguments; arguments++) printf("<%s>", *arguments);
    if (strcmp(role, "count") == 0) {
        size_t count = 0;
        while (getchar() == 'x') count++;
        (void)fprintf(stderr, "%zu", count);
    }
    if (strcmp(role, "sleep") == 0) tli_sleep(100);
    return strcmp(role, "fail") == 0 ? 42 : 0;
}

// Under qemu, a child is started through it too.
static tli_process *start(tli_process_mode mode, const char *const *arguments) {
    tli_path self;
    assert_int_equal(tli_path_of_program(&self), 0);
    const char *words[32] = {0};
    size_t count = 0;
    if (strstr(TEST_EMULATOR, "qemu")) words[count++] = TEST_EMULATOR;
    words[count++] = self.text;
    while (*arguments) words[count++] = *arguments++;
    tli_process *child;
    assert_int_equal(tli_process_start(&child, words, mode), 0);
    return child;
}

static tli_process_exit finish(tli_process *child, tli_text *output) {
    for (bool ended = false; !ended;) {
        ended = tli_process_wait(child, 0.02);
        char chunk[64];
        for (size_t got; (got = tli_process_read(child, chunk, sizeof chunk)) > 0;)
            tli_text_add(output, "%.*s", (int)got, chunk);
    }
    tli_process_exit exit = tli_process_exit_of(child);
    tli_process_free(child);
    return exit;
}

TEST(arguments_arrive_as_they_were_given) {
    const char *arguments[] = {
        "echo", "",      "two words", "\"",           "a\"b c", "C:\\folder\\",    "\\\"",
        "\\\\", "a\\ b", "a\tb",      "%PATH% $HOME", "*",      "& | < > ^ ; 'x'", NULL};
    tli_text expected = {0}, output = {0};
    for (const char **argument = arguments + 1; *argument; argument++)
        tli_text_add(&expected, "<%s>", *argument);
    assert_int_equal(finish(start(TLI_PROCESS_PIPED, arguments), &output).code, 0);
    assert_string_equal(output.chars, expected.chars);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(input_larger_than_any_buffer_arrives) {
    static char bytes[9000000];
    memset(bytes, 'x', sizeof bytes);
    tli_process *child = start(TLI_PROCESS_PIPED, (const char *[]){"count", NULL});
    assert_int_equal(tli_process_write(child, bytes, sizeof bytes), 0);
    tli_process_close_input(child);
    tli_text output = {0};
    assert_int_equal(finish(child, &output).code, 0);
    assert_string_equal(output.chars, "9000000");
}

TEST(the_exit_code_comes_back) {
    tli_text output = {0};
    assert_int_equal(finish(start(TLI_PROCESS_SHARED, (const char *[]){"fail", NULL}), &output).code, 42);
    assert_int_equal(finish(start(TLI_PROCESS_PIPED, (const char *[]){"fail", NULL}), &output).code, 42);
}

TEST(a_killed_child_has_failed_and_takes_no_input) {
    tli_process *child = start(TLI_PROCESS_PIPED, (const char *[]){"sleep", NULL});
    assert_false(tli_process_wait(child, 0.01));
    tli_process_kill(child);
    assert_true(tli_process_wait(child, 0));
    assert_int_not_equal(tli_process_exit_of(child).code, 0);
    assert_int_not_equal(tli_process_write(child, "x", 1), 0);
    tli_process_free(child);
}

TEST(a_missing_program_is_told_apart) {
    if (strstr(TEST_EMULATOR, "qemu")) skip(); // its posix_spawn cannot report a failed exec
    tli_process *child;
    const char *names[] = {"talus-no-such-program", test_path("missing")};
    for (size_t i = 0; i < TLI_COUNT(names); i++) {
        assert_int_equal(tli_process_start(&child, (const char *[]){names[i], NULL}, TLI_PROCESS_PIPED),
                         ENOENT);
        assert_null(child);
    }
    assert_int_equal(test_heap_now().blocks, 0);
}

// Windows has neither SIGCHLD nor a way to send one process a Ctrl-C.
#if defined(SIGCHLD)
TEST(the_exit_code_comes_back_where_sigchld_is_ignored) {
    (void)signal(SIGCHLD, SIG_IGN);
    tli_text output = {0};
    tli_process_exit exit = finish(start(TLI_PROCESS_PIPED, (const char *[]){"fail", NULL}), &output);
    assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
    assert_int_equal(exit.code, 42);
}

TEST(an_interrupt_is_a_flag_until_the_last_release) {
    tli_interrupt_catch();
    tli_interrupt_catch();
    tli_interrupt_release();
    assert_int_equal(tli_interrupt_signal(), 0);
    assert_int_equal(raise(SIGTERM), 0);
    assert_int_equal(tli_interrupt_signal(), SIGTERM);
    tli_interrupt_release();
    assert_true(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}
#endif

int main(int argc, char **argv) {
    if (argc > 1) return play(argv[1], argv + 2);
    const struct CMUnitTest tests[] = {
        CASE(arguments_arrive_as_they_were_given),
        CASE(input_larger_than_any_buffer_arrives),
        CASE(the_exit_code_comes_back),
        CASE(a_killed_child_has_failed_and_takes_no_input),
        CASE(a_missing_program_is_told_apart),
#if defined(SIGCHLD)
        CASE(the_exit_code_comes_back_where_sigchld_is_ignored),
        CASE(an_interrupt_is_a_flag_until_the_last_release),
#endif
    };
    test_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
