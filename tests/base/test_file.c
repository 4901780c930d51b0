#include "support/test.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static void write_text(const char *path, const char *text) {
    assert_int_equal(tli_file_write(path, text, strlen(text)), 0);
}

static tli_file_info inspect(const char *path) {
    tli_file_info info;
    assert_int_equal(tli_file_inspect(path, &info), 0);
    return info;
}

static void add_name(const char *name, void *names) { tli_text_add(names, "%s\n", name); }

TEST(names_are_utf8_and_bytes_stay_bytes) {
    const char *path = test_path("Łódź 雪 🎬.bin"), bytes[] = "a\r\nb\n\x1A\0c";
    assert_int_equal(tli_file_write(path, bytes, sizeof bytes), 0);
    assert_int_equal(inspect(path).size, sizeof bytes);

    FILE *file;
    char read[32];
    assert_int_equal(tli_file_open(path, TLI_FILE_READ, &file), 0);
    assert_int_equal(fread(read, 1, sizeof read, file), sizeof bytes);
    assert_memory_equal(read, bytes, sizeof bytes);
    assert_int_equal(fclose(file), 0);

    tli_text names = {0};
    assert_int_equal(tli_folder_list(test_path(""), add_name, &names), 0);
    assert_string_equal(names.chars, "Łódź 雪 🎬.bin\n");
    assert_int_equal(tli_file_remove(path), 0);
    assert_int_equal(tli_file_remove(path), ENOENT);
}

TEST(a_move_replaces_and_changes_the_stamp) {
    const char *old = test_path("old"), *new = test_path("new");
    write_text(old, "1");
    write_text(new, "22");
    uint64_t stamp = inspect(old).stamp;
    assert_int_equal(inspect(old).stamp, stamp);
    assert_int_equal(tli_file_sync(new), 0);
    assert_int_equal(tli_file_move(new, old), 0);
    assert_int_equal(inspect(old).size, 2);
    assert_int_not_equal(inspect(old).stamp, stamp);
    assert_int_equal(tli_file_inspect(new, &(tli_file_info){0}), ENOENT);
    assert_int_equal(tli_file_write(test_path("none/file"), "", 0), ENOENT);
}

TEST(unique_folders_differ_and_go_only_when_empty) {
    tli_path first, second, file;
    assert_int_equal(tli_path_format(&first, "%s", test_path("part-")), 0);
    second = first;
    assert_int_equal(tli_folder_make_unique(&first), 0);
    assert_int_equal(tli_folder_make_unique(&second), 0);
    assert_string_not_equal(first.text, second.text);
    assert_int_equal(inspect(first.text).kind, TLI_FILE_FOLDER);

    assert_int_equal(tli_path_format(&file, "%s/file", first.text), 0);
    write_text(file.text, "");
    assert_int_equal(inspect(file.text).kind, TLI_FILE_PLAIN);
    assert_int_equal(tli_folder_remove(first.text), ENOTEMPTY);
    assert_int_equal(tli_file_remove(file.text), 0);
    assert_int_equal(tli_folder_remove(first.text), 0);
}

TEST(a_path_may_be_longer_than_260_bytes) {
    tli_path folder, file, real;
    assert_int_equal(tli_path_format(&folder, "%s%0200d", test_path(""), 0), 0);
    assert_int_equal(tli_folder_make_unique(&folder), 0);
    assert_int_equal(tli_path_format(&file, "%s/%0200d", folder.text, 0), 0);
    write_text(file.text, "long");
    assert_int_equal(tli_path_resolve(file.text, &real), 0);
    assert_int_equal(inspect(real.text).size, 4);
    assert_int_equal(tli_file_remove(real.text), 0);
    assert_int_equal(tli_folder_remove(folder.text), 0);
    assert_int_equal(tli_path_format(&file, "%05000d", 0), ENAMETOOLONG);
}

TEST(paths_are_taken_apart) {
    assert_int_equal(tli_path_folder_length("a/b/c.png"), 4);
    assert_int_equal(tli_path_folder_length("c.png"), 0);
    assert_true(tli_path_has_extension("a.b.PnG", ".png"));
    assert_false(tli_path_has_extension("a.png/b", ".png"));
    assert_false(tli_path_has_extension("png", ".png"));

    tli_path path;
    assert_int_equal(tli_path_resolve("not there", &path), 0);
    assert_true(tli_path_folder_length(path.text) > 0);
    assert_string_equal(path.text + tli_path_folder_length(path.text), "not there");
    assert_int_equal(tli_path_of_program(&path), 0);
    assert_contains(path.text + tli_path_folder_length(path.text), "test_base_file");
    assert_int_equal(inspect(path.text).kind, TLI_FILE_PLAIN);
}

TEST_MAIN(CASE(names_are_utf8_and_bytes_stay_bytes), CASE(a_move_replaces_and_changes_the_stamp),
          CASE(unique_folders_differ_and_go_only_when_empty), CASE(a_path_may_be_longer_than_260_bytes),
          CASE(paths_are_taken_apart))
