#include "assets/notes.h"

static bool upload_count(tl_upload *upload, const int *source, int *value) {
    (void)upload;
    *value = *source + 1;
    return true;
}
TL_ASSET(Count, int, int, .upload = upload_count);

TEST(an_asset_is_pending_until_the_next_sync) {
    notebook book = notebook_new(NULL);
    Note note = ADD_NOTE(book, "a", .text = "hello");
    assert_state(book, note, TL_ASSET_PENDING);
    assert_null(tl_asset_value(book.assets, Note, note));
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_PENDING), 1);
    tl_app_tick(book.app);
    assert_state(book, note, TL_ASSET_READY);
    assert_null(tl_asset_reason(book.assets, note.asset));
    assert_string_equal(note_text(book, note), "hello");
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_PENDING), 0);
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_READY), 1);
    notebook_free(book);
}

TEST(the_source_is_a_copy_found_by_handle_or_name) {
    notebook book = notebook_new(NULL);
    char name[] = "a", text[] = "hello";
    Note note = ADD_NOTE(book, name, .text = text);
    name[0] = text[0] = 'x';
    assert_int_equal(tl_asset_find(book.assets, Note, "a").asset.id, note.asset.id);
    assert_string_equal(tl_asset_source(book.assets, Note, tl_asset_find(book.assets, Note, "a"))->text,
                        "hello");
    assert_string_equal(tl_asset_name(book.assets, note.asset), "a");
    assert_int_equal(tl_asset_find(book.assets, Note, "x").asset.id, 0);
    assert_int_equal(test_log_problems(), 0);
    notebook_free(book);
}

TEST(a_name_is_unique_within_its_type) {
    notebook book = notebook_new(NULL);
    Note first = ADD_NOTE(book, "a", .text = "1");
    assert_int_equal(ADD_NOTE(book, "a", .text = "2").asset.id, 0);
    assert_error(TL_ERROR_CONFLICT, "already a Note named \"a\"");
    Count count = tl_asset_add(book.assets, Count, "a", &(int){4});
    assert_true(ADD_NOTE(book, NULL, .text = "3").asset.id && ADD_NOTE(book, NULL, .text = "4").asset.id);
    tl_app_tick(book.app);
    assert_int_equal(*tl_asset_value(book.assets, Count, count), 5);
    assert_null(tl_asset_value(book.assets, Note, (Note){count.asset}));
    assert_int_equal(tl_asset_find(book.assets, Note, "a").asset.id, first.asset.id);
    notebook_free(book);
}

TEST(an_edit_keeps_the_handle_and_the_old_value_until_it_uploads) {
    notebook book = notebook_new(NULL);
    Note note = ADD_NOTE(book, "a", .text = "old text");
    tl_app_tick(book.app);
    uint64_t version = tl_asset_version(book.assets, note.asset);
    NoteDesc desc = *tl_asset_source(book.assets, Note, note);
    desc.text += 4;
    assert_true(tl_asset_edit(book.assets, Note, note, &desc));
    assert_string_equal(note_text(book, note), "old text");
    tl_assets_upload(book.assets);
    assert_string_equal(note_text(book, note), "text");
    assert_true(tl_asset_version(book.assets, note.asset) > version);
    assert_int_equal(notes_alive, 1);
    notebook_free(book);
}

TEST(a_refused_source_changes_nothing) {
    notebook book = notebook_new(NULL);
    assert_int_equal(ADD_NOTE(book, "a", .delay = -1).asset.id, 0);
    assert_error(TL_ERROR_ARGUMENT, "Note \"a\": the delay is negative");
    Note note = ADD_NOTE(book, "a", .text = "good");
    tl_app_tick(book.app);
    assert_false(tl_asset_edit(book.assets, Note, note, &(NoteDesc){.delay = -1}));
    assert_state(book, note, TL_ASSET_READY);
    assert_string_equal(tl_asset_source(book.assets, Note, note)->text, "good");
    notebook_free(book);
}

TEST(release_cpu_data_frees_the_source_and_keeps_the_value) {
    static const char BULK[100000];
    notebook book = notebook_new(NULL);
    tl_app_tick(book.app);
    ptrdiff_t before = test_heap_now().bytes;
    Note note = ADD_NOTE(book, "a", .text = "kept", .data = TL_BYTES(BULK));
    assert_true(tl_asset_release_cpu_data(book.assets, note.asset));
    assert_non_null(tl_asset_source(book.assets, Note, note));
    tl_app_tick(book.app);
    assert_null(tl_asset_source(book.assets, Note, note));
    assert_true(test_heap_now().bytes - before < (ptrdiff_t)sizeof BULK / 10);
    assert_string_equal(note_text(book, note), "kept");
    assert_false(tl_asset_reload(book.assets, note.asset));
    assert_error(TL_ERROR_STATE, "tl_asset_edit");
    assert_true(tl_asset_edit(book.assets, Note, note, &(NoteDesc){.text = "new"}));
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, note), "new");
    notebook_free(book);
}

TEST(a_loop_visits_its_type_and_may_remove) {
    notebook book = notebook_new(NULL);
    for (int i = 0; i < 10; i++) {
        ADD_NOTE(book, NULL, .text = "x");
        tl_asset_add(book.assets, Count, NULL, &i);
    }
    int sum = 0;
    TL_FOR_ASSET(Count, count, book.assets) {
        sum += *tl_asset_source(book.assets, Count, count);
        assert_true(tl_asset_remove(book.assets, count.asset));
    }
    assert_int_equal(sum, 45);
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_PENDING), 10);
    notebook_free(book);
}

TEST(a_stale_handle_stays_stale) {
    notebook book = notebook_new(NULL);
    Note old = ADD_NOTE(book, "a", .text = "old");
    tl_app_tick(book.app);
    assert_true(tl_asset_remove(book.assets, old.asset));
    assert_int_equal(notes_alive, 0);
    ADD_NOTE(book, "a", .text = "new");
    tl_app_tick(book.app);
    assert_state(book, old, TL_ASSET_NONE);
    assert_null(tl_asset_value(book.assets, Note, old));
    assert_null(tl_asset_name(book.assets, old.asset));
    assert_false(tl_asset_remove(book.assets, old.asset));
    assert_int_equal(test_log_problems(), 0);
    assert_false(tl_asset_edit(book.assets, Note, old, &(NoteDesc){0}));
    assert_error(TL_ERROR_STALE, "removed");
    notebook_free(book);
}

TEST(null_stores_and_types_are_refused) {
    assert_int_equal(tl_asset_add(NULL, Count, "a", &(int){1}).asset.id, 0);
    assert_error(TL_ERROR_ARGUMENT, "needs the store");
    tl_assets_upload(NULL);
    assert_int_equal(tl_assets_count(NULL, TL_ASSET_READY), 0);
    assert_int_equal(tl_asset_next(NULL, "Count", (tl_asset){0}).id, 0);

    notebook book = notebook_new(NULL);
    assert_int_equal(tl_asset_add_raw(book.assets, NULL, "a", NULL).id, 0);
    tl_asset_add(book.assets, Count, "a", &(int){1});
    tl_asset_type rival = *tl__asset_type_Count();
    rival.value_size++;
    assert_int_equal(tl_asset_add_raw(book.assets, &rival, "b", NULL).id, 0);
    assert_error(TL_ERROR_CONFLICT, "two different asset types are named Count");
    notebook_free(book);
}

TEST(any_allocation_may_fail) {
    const char *path = test_write_file("note.txt", "file", 4);
    bool all_ready = false;
    for (long successes = 0; !all_ready; successes++) {
        notebook book = notebook_new(NULL);
        tl_insert_resource(book.app, Prefix, .text = ">");
        test_fail_allocation(successes);
        Note user = ADD_NOTE(book, "user", .after_name = "base", .prefixed = true);
        tl_assets_upload(book.assets);
        ADD_NOTE(book, "base", .text = "a ", .path = path, .delay = 1);
        tl_assets_upload(book.assets);
        tl_assets_upload(book.assets);
        test_fail_allocation(-1);
        all_ready = tl_last_error().code == TL_OK;
        if (all_ready) assert_string_equal(note_text(book, user), ">a file");
        else assert_error(TL_ERROR_MEMORY, "out of memory");
        notebook_free(book);
    }
}

TEST_MAIN(CASE(an_asset_is_pending_until_the_next_sync), CASE(the_source_is_a_copy_found_by_handle_or_name),
          CASE(a_name_is_unique_within_its_type),
          CASE(an_edit_keeps_the_handle_and_the_old_value_until_it_uploads),
          CASE(a_refused_source_changes_nothing), CASE(release_cpu_data_frees_the_source_and_keeps_the_value),
          CASE(a_loop_visits_its_type_and_may_remove), CASE(a_stale_handle_stays_stale),
          CASE(null_stores_and_types_are_refused), CASE(any_allocation_may_fail))
