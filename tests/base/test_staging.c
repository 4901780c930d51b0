#include "support/test.h"

#include "base/staging.h"

#include <stdlib.h>
#include <string.h>

static bool put(tli_staging *staging, uint64_t number, const char *path, const char *text) {
    tli_path staged = tli_staging_file(staging, number);
    assert_int_equal(tli_file_write(staged.text, text, strlen(text)), 0);
    return tli_staging_put(staging, number, path);
}

static void assert_holds(const char *path, const char *text) {
    char *contents = test_read_file(path, NULL);
    assert_non_null(contents);
    assert_string_equal(contents, text);
    free(contents);
}

static void count_name(const char *name, void *count) { (void)name, ++*(int *)count; }

static int count_files(void) {
    int count = 0;
    assert_int_equal(tli_folder_list(test_path(""), count_name, &count), 0);
    return count;
}

TEST(a_put_replaces_and_leaves_nothing_else) {
    const char *path = test_write_file("save", "earlier", 7);
    tli_staging staging = {0};
    assert_true(tli_staging_open(&staging, path));
    assert_true(put(&staging, 0, path, "new"));
    tli_staging_close(&staging);
    assert_holds(path, "new");
    assert_int_equal(count_files(), 1);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(an_undo_brings_earlier_files_back_and_takes_new_ones_away) {
    const char *path = test_write_file("0", "earlier", 7);
    tli_staging staging = {0};
    assert_true(tli_staging_open(&staging, path));
    assert_true(put(&staging, 0, path, "first"));
    assert_true(put(&staging, 1, test_path("1"), "second"));
    assert_true(put(&staging, 2, path, "third"));
    assert_holds(path, "third");
    tli_staging_undo(&staging);
    tli_staging_undo(&staging);
    tli_staging_close(&staging);
    assert_holds(path, "earlier");
    assert_int_equal(count_files(), 1);
}

TEST(a_put_that_fails_harms_nothing) {
    const char *path = test_write_file("save", "earlier", 7);
    tli_staging staging = {0};
    assert_true(tli_staging_open(&staging, path));
    for (long successes = 0; successes < 2; successes++) {
        test_fail_allocation(successes);
        assert_false(put(&staging, 0, path, "new"));
        assert_error(TL_ERROR_MEMORY, "");
    }
    assert_false(tli_staging_put(&staging, 1, path));
    assert_error(TL_ERROR_IO, "save");
    tli_staging_close(&staging);
    assert_holds(path, "earlier");
    assert_int_equal(count_files(), 1);
}

TEST(a_missing_folder_is_named) {
    tli_staging staging = {0};
    assert_false(tli_staging_open(&staging, test_path("none/save")));
    assert_error(TL_ERROR_IO, "create its folder first");
    tli_staging_close(&staging);
}

TEST_MAIN(CASE(a_put_replaces_and_leaves_nothing_else),
          CASE(an_undo_brings_earlier_files_back_and_takes_new_ones_away),
          CASE(a_put_that_fails_harms_nothing), CASE(a_missing_folder_is_named))
