#include "support/test.h"

#include "base/file.h"
#include "base/map.h"
#include "base/process.h"
#include "base/spin.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__APPLE__)
#include <malloc/malloc.h>
#define block_size malloc_size
#elif defined(_WIN32)
#include <malloc.h>
#define block_size _msize
#else
#include <malloc.h>
#define block_size malloc_usable_size
#endif

#if defined(_WIN32)
#define TEMPORARY_FOLDER getenv("TEMP")
#else
#define TEMPORARY_FOLDER "/tmp"
#endif

// A block may be larger than was asked for, by a few bytes that vary from run to run, so its last byte says
// by how many. AddressSanitizer's are exact, and must end where their users' data does.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAIL 0
#endif
#endif
#ifndef TAIL
#define TAIL 1
#endif

enum { MAX_ARGUMENTS = 128 };

static tli_spin log_lock;
static char log_text[1 << 16];
static int log_problems;

static atomic_size_t heap_calls, heap_largest;
static atomic_ptrdiff_t heap_blocks, heap_bytes;
static atomic_long successes_left;

static tli_path folder;
static char paths[1 << 18];
static size_t paths_used;
static char *run_output;
static size_t run_output_size;

static void capture_log(tl_log_level level, const char *message, void *user) {
    (void)user;
    tli_spin_lock(&log_lock);
    size_t length = strlen(log_text);
    snprintf(log_text + length, sizeof log_text - length, "%s\n", message);
    log_problems += level != TL_LOG_INFO;
    if (getenv("TEST_LOG")) fprintf(stderr, "log: %s\n", message);
    tli_spin_unlock(&log_lock);
}

static ptrdiff_t size_asked_for(unsigned char *block) {
    size_t size = block_size(block);
    return (ptrdiff_t)size - (TAIL ? block[size - 1] : 0);
}

static void *count_allocation(void *block, size_t size, void *user) {
    (void)user;
    ptrdiff_t old_size = block ? size_asked_for(block) : 0;
    if (size == 0) {
        heap_blocks--;
        heap_bytes -= old_size;
        free(block);
        return NULL;
    }
    heap_calls++;
    if (size > heap_largest) heap_largest = size;
    if (successes_left-- == 0) return NULL;
    unsigned char *resized = realloc(block, size < SIZE_MAX ? size + TAIL : size);
    if (!resized) return NULL;
    size_t spare = block_size(resized) - size;
    if (TAIL) resized[size + spare - 1] = spare < UINT8_MAX ? (unsigned char)spare : UINT8_MAX;
    heap_blocks += !block;
    heap_bytes += size_asked_for(resized) - old_size;
    return resized;
}

void test_start(void) {
#if defined(__linux__)
    // Mesa complains on stderr without it.
    setenv("XDG_RUNTIME_DIR", "/tmp", 0);
#endif
    cmocka_set_test_filter(getenv("TEST_FILTER"));
}

int test_setup(void **state) {
    (void)state;
    log_text[0] = '\0';
    log_problems = 0;
    heap_calls = heap_largest = 0;
    heap_blocks = heap_bytes = 0;
    successes_left = -1;
    tl_set_log(capture_log, NULL);
    tl_set_allocator(count_allocation, NULL);
    tl_clear_error();
    return 0;
}

// Removing comes first, so that a link to a folder is not followed.
static void remove_entry(const char *name, void *parent) {
    tli_path path;
    if (tli_path_format(&path, "%s/%s", (const char *)parent, name) != 0) return;
    if (tli_file_remove(path.text) == 0) return;
    tli_folder_list(path.text, remove_entry, path.text);
    tli_folder_remove(path.text);
}

int test_teardown(void **state) {
    (void)state;
    if (folder.text[0]) {
        tli_folder_list(folder.text, remove_entry, folder.text);
        tli_folder_remove(folder.text);
    }
    folder.text[0] = '\0';
    paths_used = 0;
    free(run_output);
    run_output = NULL;
    return 0;
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("expected \"%s\" in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

void test_check_error(tl_error_code code, const char *part, const char *file, int line) {
    tl_error error = tl_last_error();
    if (error.code != code) {
        print_error("expected error %d, got %d: %s\n", (int)code, (int)error.code, error.message);
        _fail(file, line);
    }
    test_check_contains(error.message, part, file, line);
    tl_clear_error();
}

const char *test_log(void) { return log_text; }
int test_log_problems(void) { return log_problems; }

test_heap test_heap_now(void) { return (test_heap){heap_calls, heap_largest, heap_blocks, heap_bytes}; }
void test_fail_allocation(long successes) { successes_left = successes; }

static const char *join(const char *parent, const char *name) {
    char *path = paths + paths_used;
    paths_used += (size_t)snprintf(path, sizeof paths - paths_used, "%s/%s", parent, name) + 1;
    assert_true(paths_used < sizeof paths);
    return path;
}

const char *test_path(const char *name) {
    if (!folder.text[0]) {
        assert_int_equal(tli_path_format(&folder, "%s/talus-test-", TEMPORARY_FOLDER), 0);
        assert_int_equal(tli_folder_make_unique(&folder), 0);
    }
    return join(folder.text, name);
}

const char *test_write_file(const char *name, const void *data, size_t size) {
    const char *path = test_path(name);
    assert_int_equal(tli_file_write(path, data, size), 0);
    return path;
}

char *test_read_file(const char *path, size_t *size) {
    FILE *file;
    if (tli_file_open(path, TLI_FILE_READ, &file) != 0) return NULL;
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

const char *test_data(const char *name) {
    const char *root = getenv("TALUS_TEST_DATA");
    const char *path = join(root ? root : "", name);
    if (!root || tli_file_inspect(path, &(tli_file_info){0}) != 0) skip();
    return path;
}

// Windows ends each line of output with "\r\n".
static void use_plain_newlines(char *text) {
    char *kept = text;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n') *kept++ = *text;
    *kept = '\0';
}

static tli_process *start(const char *const *arguments) {
    const char *command[MAX_ARGUMENTS + 1] = {0};
    size_t count = 0;
#if defined(TEST_EMULATOR)
    if (strstr(arguments[0], TEST_EXAMPLES_DIR) == arguments[0]) command[count++] = TEST_EMULATOR;
#endif
    for (; *arguments; arguments++) {
        assert_true(count < MAX_ARGUMENTS);
        command[count++] = *arguments;
    }
    tli_process *child;
    int cause = tli_process_start(&child, command, TLI_PROCESS_PIPED);
    if (cause) fail_msg("could not run %s: %s", command[0], strerror(cause));
    tli_process_close_input(child);
    return child;
}

static void collect_output(tli_process *child) {
    enum { PIECE = 1 << 16 };
    for (size_t count = 1; count > 0; run_output_size += count) {
        char *grown = realloc(run_output, run_output_size + PIECE + 1);
        assert_non_null(grown);
        run_output = grown;
        count = tli_process_read(child, run_output + run_output_size, PIECE);
    }
    run_output[run_output_size] = '\0';
}

test_result test_run(const char *const *arguments) {
    tli_process *child = start(arguments);
    run_output_size = 0;
    for (bool ended = false; !ended; collect_output(child)) ended = tli_process_wait(child, 0.01);
    tli_process_exit end = tli_process_exit_of(child);
    tli_process_free(child);
    use_plain_newlines(run_output);
    return (test_result){end.signal ? 128 + end.signal : end.code, run_output};
}

uint32_t test_random(uint64_t *seed) { return (uint32_t)tli_hash_mix(*seed += 0x9E3779B97F4A7C15u); }

float test_random_float(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(test_random(seed) >> 8) / (float)(1 << 24);
}
