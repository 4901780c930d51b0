// cmocka, and what every Talus test needs beside it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <talus/talus.h>

// cmocka leaves a failed case by longjmp, which the static analyser cannot see.
#if defined(__clang_analyzer__)
#undef assert_true
#undef assert_non_null
#undef fail
#undef skip
#define assert_true(value) ((value) ? (void)0 : __builtin_trap())
#define assert_non_null(value) assert_true(value)
#define fail() __builtin_trap()
#define skip() __builtin_trap()
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

// Lists a test, to be run with the log captured, the error clear and allocations counted.
#define CASE(name) cmocka_unit_test_setup_teardown(name, test_setup, test_teardown)

// TEST_FILTER in the environment picks cases by a pattern, and TEST_LOG=1 shows the log.
#define TEST_MAIN(...)                                    \
    int main(void) {                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        test_start();                                     \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

void test_start(void);
int test_setup(void **state);
int test_teardown(void **state);

#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
// The last error has this code and holds `part`. Clears it.
#define assert_error(code, part) test_check_error(code, part, __FILE__, __LINE__)
void test_check_contains(const char *text, const char *part, const char *file, int line);
void test_check_error(tl_error_code code, const char *part, const char *file, int line);

// What this case logged, a message a line, and how many of them were warnings or errors.
const char *test_log(void);
int test_log_problems(void);

typedef struct test_heap {
    size_t calls;            // allocations and resizes since the case began
    size_t largest;          // the biggest of those
    ptrdiff_t blocks, bytes; // live now, less those live when the case began
} test_heap;

test_heap test_heap_now(void);
// Makes one allocation fail, after `successes` more have not. A negative number cancels.
void test_fail_allocation(long successes);

// A path in this case's own folder, which is removed afterwards. Lives until the case ends.
const char *test_path(const char *name);
// Writes a file there and returns its path.
const char *test_write_file(const char *name, const void *data, size_t size);
// A file's bytes and a closing zero, to `free`; NULL if it cannot be read. `size` may be NULL.
char *test_read_file(const char *path, size_t *size);
// A path under TALUS_TEST_DATA. Skips the case if there is no such file.
const char *test_data(const char *name);

// Runs a program, found on PATH, with no shell. `output` is its stdout and stderr, until the next run.
typedef struct test_result {
    int status; // the exit code, or 128 + the signal
    const char *output;
} test_result;
#define TEST_RUN(...) test_run((const char *[]){__VA_ARGS__, NULL})
test_result test_run(const char *const *arguments);

// The next of a seeded series, and one scaled to [low, high).
uint32_t test_random(uint64_t *seed);
float test_random_float(uint64_t *seed, float low, float high);
