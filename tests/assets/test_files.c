#include "assets/notes.h"

#include "base/file.h"
#include "base/thread.h"

#if defined(_WIN32)
#define SELF "test_assets_files.exe"

static bool is_absolute(const char *path) { return path[0] && path[1] == ':'; }
static const char *special_file(void) { return "NUL"; }
#else
#include <sys/stat.h>

#define SELF "test_assets_files"

static bool is_absolute(const char *path) { return path[0] == '/'; }

static const char *special_file(void) {
    const char *path = test_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    return path;
}
#endif

static const tl_app_desc WATCHING = {.threads = 1};

static const char *save(const char *name, const char *text) {
    return test_write_file(name, text, strlen(text));
}

static void tick_until_upload(notebook book) {
    int uploads = note_uploads;
    for (int i = 0; i < 2000 && note_uploads == uploads; i++) {
        tli_sleep(0.01);
        tl_app_tick(book.app);
    }
    assert_true(note_uploads > uploads);
}

TEST(paths_may_have_spaces_and_accents) {
    notebook book = notebook_new(NULL);
    Note note = ADD_NOTE(book, "a", .path = save("my r\xC3\xA9sum\xC3\xA9 (1) %s.TXT", "text"));
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, note), "text");
    notebook_free(book);
}

TEST(a_program_file_is_beside_the_program_from_any_directory) {
    notebook book = notebook_new(NULL);
    const char *self = tl_program_file(book.assets, SELF);
    assert_true(is_absolute(self) && tli_file_inspect(self, &(tli_file_info){0}) == 0);
    assert_ptr_equal(tl_program_file(book.assets, SELF), self);
    assert_null(tl_program_file(book.assets, NULL));
    assert_error(TL_ERROR_ARGUMENT, "tl_program_file");
    notebook_free(book);
}

TEST(an_unreadable_file_fails_with_its_cause) {
    notebook book = notebook_new(NULL);
    Note missing = ADD_NOTE(book, "missing", .path = test_path("missing.txt"));
    Note folder = ADD_NOTE(book, "folder", .path = test_path(""));
    Note pipe = ADD_NOTE(book, "pipe", .path = special_file());
    Note large =
        ADD_NOTE(book, "large", .path = save("large.txt", "0123456789012345678901234567890123456789"));
    tl_app_tick(book.app);
    assert_reason(book, missing, "missing.txt': No such file");
    assert_reason(book, folder, "it is a folder");
    assert_reason(book, pipe, "not a plain file");
    assert_reason(book, large, "it has 40 bytes, and the limit is 32");
    notebook_free(book);
}

TEST(saving_a_file_reloads_it_and_its_dependants) {
    notebook book = notebook_new(&WATCHING);
    const char *path = save("a.txt", "one");
    Note top = ADD_NOTE(book, "top", .after = ADD_NOTE(book, "a", .path = path).asset);
    tl_app_tick(book.app);
    save("a.txt", "three");
    tick_until_upload(book);
    assert_string_equal(note_text(book, top), "three");
    assert_int_equal(tli_file_move(save("a.tmp", "moved"), path), 0);
    tick_until_upload(book);
    assert_string_equal(note_text(book, top), "moved");
    assert_int_equal(test_log_problems(), 0);
    notebook_free(book);
}

TEST(a_broken_save_keeps_the_last_good_version_and_logs_why) {
    notebook book = notebook_new(&WATCHING);
    Note note = ADD_NOTE(book, "a", .path = save("a.txt", "good"));
    tl_app_tick(book.app);
    save("a.txt", "!");
    tick_until_upload(book);
    assert_state(book, note, TL_ASSET_FAILED);
    assert_string_equal(note_text(book, note), "good");
    assert_string_equal(test_log(), "Note \"a\": it shouts\n");
    save("a.txt", "mended");
    tick_until_upload(book);
    assert_string_equal(note_text(book, note), "mended");
    notebook_free(book);
}

TEST(a_missing_file_loads_once_it_appears) {
    notebook book = notebook_new(&WATCHING);
    Note note = ADD_NOTE(book, "a", .path = test_path("late.txt"));
    assert_true(tl_app_tick(book.app));
    save("late.txt", "here");
    tick_until_upload(book);
    assert_string_equal(note_text(book, note), "here");
    notebook_free(book);
}

TEST(a_headless_run_reloads_only_when_told_to) {
    notebook book = notebook_new(NULL);
    Note note = ADD_NOTE(book, "a", .path = save("a.txt", "one"));
    tl_app_tick(book.app);
    save("a.txt", "three");
    for (int i = 0; i < 4; i++) {
        tli_sleep(0.11);
        tl_app_tick(book.app);
    }
    assert_string_equal(note_text(book, note), "one");
    tl_asset_reload(book.assets, note.asset);
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, note), "three");
    notebook_free(book);
}

TEST_MAIN(CASE(paths_may_have_spaces_and_accents),
          CASE(a_program_file_is_beside_the_program_from_any_directory),
          CASE(an_unreadable_file_fails_with_its_cause), CASE(saving_a_file_reloads_it_and_its_dependants),
          CASE(a_broken_save_keeps_the_last_good_version_and_logs_why),
          CASE(a_missing_file_loads_once_it_appears), CASE(a_headless_run_reloads_only_when_told_to))
