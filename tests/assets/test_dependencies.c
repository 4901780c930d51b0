#include "assets/notes.h"

TEST(assets_upload_in_one_sync_whatever_order_they_were_added_in) {
    static const struct { const char *name, *after; } NOTES[] = {{"a", NULL}, {"b", "a"}, {"c", "b"}};
    static const int ORDERS[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (int order = 0; order < 6; order++) {
        notebook book = notebook_new(NULL);
        for (const int *i = ORDERS[order]; i < ORDERS[order] + 3; i++)
            ADD_NOTE(book, NOTES[*i].name, .text = NOTES[*i].name, .after_name = NOTES[*i].after);
        tl_app_tick(book.app);
        assert_string_equal(note_text(book, tl_asset_find(book.assets, Note, "c")), "cba");
        notebook_free(book);
    }
}

TEST(a_pending_asset_says_what_it_waits_for) {
    notebook book = notebook_new(NULL);
    Note top = ADD_NOTE(book, "top", .after_name = "base");
    tl_app_tick(book.app);
    assert_reason(book, top, "waiting for Note \"base\" to be added");
    Note base = ADD_NOTE(book, "base", .text = "b", .prefixed = true);
    tl_app_tick(book.app);
    assert_string_equal(tl_asset_reason(book.assets, top.asset), "waiting for Note \"base\"");
    assert_reason(book, base, "waiting for the resource Prefix");
    tl_insert_resource(book.app, Prefix, .text = ">");
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, top), ">b");
    assert_int_equal(test_log_problems(), 0);
    notebook_free(book);
}

TEST(refreshing_a_resource_uploads_only_those_that_use_it) {
    notebook book = notebook_new(NULL);
    tl_insert_resource(book.app, Prefix, .text = "1");
    Note user = ADD_NOTE(book, "user", .prefixed = true);
    ADD_NOTE(book, "other", .text = "x");
    tl_app_tick(book.app);
    tl_insert_resource(book.app, Prefix, .text = "2");
    tl_assets_refresh(book.assets, Prefix);
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, user), "2");
    assert_int_equal(note_uploads, 3);
    notebook_free(book);
}

TEST(a_failure_reaches_its_dependants_and_so_does_the_mend) {
    notebook book = notebook_new(NULL);
    Note top = ADD_NOTE(book, "top", .after_name = "middle");
    ADD_NOTE(book, "middle", .after_name = "base");
    Note base = ADD_NOTE(book, "base", .text = "!");
    tl_app_tick(book.app);
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_FAILED), 3);
    assert_string_equal(tl_asset_reason(book.assets, top.asset),
                        "Note \"top\": it needs Note \"middle\", which failed: Note \"base\": it shouts");
    assert_int_equal(test_log_problems(), 1);
    tl_asset_edit(book.assets, Note, base, &(NoteDesc){.text = "calm"});
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, top), "calm");
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_READY), 3);
    notebook_free(book);
}

TEST(a_broken_edit_leaves_dependants_on_the_last_good_value) {
    notebook book = notebook_new(NULL);
    Note base = ADD_NOTE(book, "base", .text = "good");
    Note top = ADD_NOTE(book, "top", .after = base.asset);
    tl_app_tick(book.app);
    tl_asset_edit(book.assets, Note, base, &(NoteDesc){.text = "!"});
    Note late = ADD_NOTE(book, "late", .after = base.asset);
    tl_app_tick(book.app);
    assert_state(book, base, TL_ASSET_FAILED);
    assert_state(book, top, TL_ASSET_READY);
    assert_string_equal(note_text(book, base), "good");
    assert_string_equal(note_text(book, late), "good");
    notebook_free(book);
}

TEST(removing_an_asset_fails_those_that_hold_its_handle) {
    notebook book = notebook_new(NULL);
    Note base = ADD_NOTE(book, "base", .text = "old");
    Note by_handle = ADD_NOTE(book, "by handle", .after = base.asset);
    Note by_name = ADD_NOTE(book, "by name", .after_name = "base");
    tl_app_tick(book.app);
    tl_asset_remove(book.assets, base.asset);
    assert_int_equal(notes_alive, 3);
    tl_app_tick(book.app);
    assert_int_equal(notes_alive, 0);
    assert_reason(book, by_handle, "needs a Note that was removed");
    assert_state(book, by_name, TL_ASSET_PENDING);
    ADD_NOTE(book, "base", .text = "new");
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, by_name), "new");
    notebook_free(book);
}

TEST(an_asset_can_be_failed_after_its_upload) {
    notebook book = notebook_new(NULL);
    Note base = ADD_NOTE(book, "base", .text = "a");
    Note top = ADD_NOTE(book, "top", .after = base.asset);
    tl_app_tick(book.app);
    assert_true(tl_asset_fail(book.assets, base.asset, "it faded"));
    tl_app_tick(book.app);
    assert_reason(book, top, "Note \"base\": it faded");
    assert_int_equal(notes_alive, 0);
    tl_asset_reload(book.assets, base.asset);
    tl_app_tick(book.app);
    assert_string_equal(note_text(book, top), "a");
    notebook_free(book);
}

TEST(a_cycle_fails_with_its_cause) {
    notebook book = notebook_new(NULL);
    Note a = ADD_NOTE(book, "a", .after_name = "b");
    ADD_NOTE(book, "b", .after_name = "c");
    ADD_NOTE(book, "c", .after_name = "a");
    Note self = ADD_NOTE(book, "self", .after_name = "self");
    tl_app_tick(book.app);
    assert_int_equal(tl_assets_count(book.assets, TL_ASSET_FAILED), 4);
    assert_reason(book, a, "need each other");
    assert_reason(book, self, "need each other");
    notebook_free(book);
}

TEST(an_upload_that_gives_no_reason_fails) {
    notebook book = notebook_new(NULL);
    Note note = ADD_NOTE(book, "a", .text = "?");
    tl_app_tick(book.app);
    assert_reason(book, note, "gave no reason");
    notebook_free(book);
}

TEST(waiting_and_ready_assets_are_left_alone) {
    notebook book = notebook_new(NULL);
    for (int i = 0; i < 1000; i++) {
        ADD_NOTE(book, NULL, .text = "ready");
        ADD_NOTE(book, NULL, .after_name = "never");
        ADD_NOTE(book, NULL, .prefixed = true);
    }
    tl_app_tick(book.app);
    size_t allocations = test_heap_now().calls;
    for (int i = 0; i < 100; i++) tl_app_tick(book.app);
    assert_int_equal(note_uploads, 3000);
    assert_int_equal(test_heap_now().calls, allocations);
    notebook_free(book);
}

TEST(a_long_chain_takes_linear_work_and_no_stack) {
    enum { LENGTH = 50000 };
    for (int backwards = 0; backwards < 2; backwards++) {
        notebook book = notebook_new(NULL);
        for (int i = 0; i < LENGTH; i++) {
            int number = backwards ? LENGTH - 1 - i : i;
            char name[16], after[16];
            snprintf(name, sizeof name, "%d", number);
            snprintf(after, sizeof after, "%d", number - 1);
            ADD_NOTE(book, name, .after_name = number ? after : NULL);
        }
        tl_app_tick(book.app);
        assert_int_equal(tl_assets_count(book.assets, TL_ASSET_READY), LENGTH);
        tl_asset_reload(book.assets, tl_asset_find(book.assets, Note, "0").asset);
        tl_app_tick(book.app);
        assert_true(note_uploads <= 3 * LENGTH);
        notebook_free(book);
    }
}

TEST(a_headless_tick_waits_for_work_under_way) {
    notebook book = notebook_new(NULL);
    Note slow = ADD_NOTE(book, "slow", .text = "done", .delay = 3);
    Note top = ADD_NOTE(book, "top", .after = slow.asset);
    tl_app_tick(book.app);
    assert_reason(book, slow, "waiting for the ink to dry");
    while (tl_app_tick_count(book.app) == 0) assert_true(tl_app_tick(book.app));
    assert_string_equal(note_text(book, top), "done");
    notebook_free(book);
}

TEST(other_ticks_do_not_wait_and_unfinished_work_is_dropped) {
    notebook book = notebook_new(&(tl_app_desc){.threads = 1});
    Note slow = ADD_NOTE(book, "slow", .delay = 100);
    tl_app_tick(book.app);
    assert_int_equal(tl_app_tick_count(book.app), 1);
    assert_int_equal(notes_alive, 1);
    tl_asset_edit(book.assets, Note, slow, &(NoteDesc){.delay = 50});
    tl_app_tick(book.app);
    assert_int_equal(notes_alive, 1);
    notebook_free(book);
}

TEST(a_failed_asset_ends_a_headless_run_at_once) {
    notebook book = notebook_new(&(tl_app_desc){.headless = true, .threads = 1});
    ADD_NOTE(book, "a", .text = "!");
    assert_false(tl_app_tick(book.app));
    assert_int_equal(tl_app_tick_count(book.app), 0);
    assert_int_equal(tl_app_free(book.app), 1);
    assert_int_equal(test_log_problems(), 1);
}

// The value that a note should have, from the sources alone; false if it should have none.
static bool expect(notebook book, Note note, char text[64]) {
    const NoteDesc *desc = tl_asset_source(book.assets, Note, note);
    char other[64] = "";
    if (!desc ||
        (desc->after_name && !expect(book, tl_asset_find(book.assets, Note, desc->after_name), other)))
        return false;
    snprintf(text, 64, "%.8s%.24s", desc->text, other);
    return true;
}

TEST(random_changes_settle_to_what_the_sources_say) {
    static const char *const NAMES[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    notebook book = notebook_new(NULL);
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        uint32_t index = test_random(&seed) % 8;
        Note note = tl_asset_find(book.assets, Note, NAMES[index]);
        NoteDesc desc = {.text = NAMES[test_random(&seed) % 8], .delay = (int)(test_random(&seed) % 3)};
        if (index && test_random(&seed) % 4) desc.after_name = NAMES[test_random(&seed) % index];
        if (!note.asset.id) tl_asset_add(book.assets, Note, NAMES[index], &desc);
        else if (test_random(&seed) % 4) tl_asset_edit(book.assets, Note, note, &desc);
        else tl_asset_remove(book.assets, note.asset);
        if (test_random(&seed) % 2) tl_assets_upload(book.assets);
        if (test_random(&seed) % 4) continue;

        for (uint64_t tick = tl_app_tick_count(book.app); tl_app_tick_count(book.app) == tick;)
            tl_app_tick(book.app);
        TL_FOR_ASSET(Note, each, book.assets) {
            char text[64];
            bool ready = expect(book, each, text);
            if (ready) assert_state(book, each, TL_ASSET_READY);
            if (ready) assert_string_equal(note_text(book, each), text);
        }
        assert_int_equal(tl_assets_count(book.assets, TL_ASSET_FAILED), 0);
    }
    notebook_free(book);
}

TEST_MAIN(CASE(assets_upload_in_one_sync_whatever_order_they_were_added_in),
          CASE(a_pending_asset_says_what_it_waits_for),
          CASE(refreshing_a_resource_uploads_only_those_that_use_it),
          CASE(a_failure_reaches_its_dependants_and_so_does_the_mend),
          CASE(a_broken_edit_leaves_dependants_on_the_last_good_value),
          CASE(removing_an_asset_fails_those_that_hold_its_handle),
          CASE(an_asset_can_be_failed_after_its_upload), CASE(a_cycle_fails_with_its_cause),
          CASE(an_upload_that_gives_no_reason_fails), CASE(waiting_and_ready_assets_are_left_alone),
          CASE(a_long_chain_takes_linear_work_and_no_stack), CASE(a_headless_tick_waits_for_work_under_way),
          CASE(other_ticks_do_not_wait_and_unfinished_work_is_dropped),
          CASE(a_failed_asset_ends_a_headless_run_at_once),
          CASE(random_changes_settle_to_what_the_sources_say))
