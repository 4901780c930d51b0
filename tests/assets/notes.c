#include "assets/notes.h"

enum { MAX_FILE_SIZE = 32 };

int note_uploads, notes_alive;

bool keep_note(tl_keeper *keeper, NoteDesc *desc) {
    if (desc->delay < 0) return tl_fail(TL_ERROR_ARGUMENT, "the delay is negative");
    desc->text = tl_keep_text(keeper, desc->text);
    desc->path = tl_keep_text(keeper, desc->path);
    desc->after_name = tl_keep_text(keeper, desc->after_name);
    desc->data.data = tl_keep_data(keeper, desc->data.data, desc->data.size);
    return true;
}

bool upload_note(tl_upload *upload, const NoteDesc *desc, NoteValue *note) {
    static const Prefix NO_PREFIX;
    static const NoteValue NO_NOTE;
    note_uploads++;
    Note after = desc->after_name ? tl_upload_find(upload, Note, desc->after_name) : (Note){desc->after};
    const NoteValue *other =
        desc->after_name || after.asset.id ? tl_upload_asset(upload, Note, after) : &NO_NOTE;
    const Prefix *prefix = desc->prefixed ? tl_upload_resource(upload, Prefix) : &NO_PREFIX;
    tl_bytes file = {"", 0};
    if (!other || !prefix || (desc->path && !tl_upload_file(upload, desc->path, MAX_FILE_SIZE, &file)))
        return false;

    const char *text = desc->text ? desc->text : "";
    if (strchr(text, '!') || strchr(file.data, '!')) return tl_fail(TL_ERROR_FORMAT, "it shouts");
    if (strchr(text, '?')) return false;
    if (note->waited == 0) notes_alive++;
    if (note->waited++ < desc->delay) return tl_upload_later(upload, "the ink to dry");
    snprintf(note->text, sizeof note->text, "%.8s%.8s%.16s%.24s", prefix->text, text, (const char *)file.data,
             other->text);
    return true;
}

void drop_note(tl_world *world, NoteValue *note) {
    assert_non_null(world);
    assert_true(note->waited > 0);
    notes_alive--;
}

notebook notebook_new(const tl_app_desc *desc) {
    static const tl_app_desc TOLERANT = {.headless = true, .handle_errors = true, .threads = 1};
    tl_app *app = tl_app_new(desc ? desc : &TOLERANT);
    tl_add_plugin(app, tl_assets_plugin, NULL);
    note_uploads = notes_alive = 0;
    return (notebook){app, tl_get_resource(app, tl_assets)};
}

void notebook_free(notebook book) {
    assert_int_equal(tl_app_free(book.app), 0);
    assert_int_equal(notes_alive, 0);
    assert_int_equal(test_heap_now().blocks, 0);
}

const char *note_text(notebook book, Note note) {
    const NoteValue *value = tl_asset_value(book.assets, Note, note);
    return value ? value->text : "";
}
