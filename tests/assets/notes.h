// An asset type for the tests. A note's value is its own text, then its file's, then that of the notes it
// needs.
#pragma once

#include "support/test.h"

#include <talus/asset_type.h>

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[16];
} Prefix;
TL_TYPE(Prefix);

typedef struct {
    const char *text, *path, *after_name;
    tl_asset after;
    tl_bytes data;
    bool prefixed;
    int delay; // in syncs
} NoteDesc;

typedef struct {
    char text[64];
    int waited;
} NoteValue;

extern int note_uploads, notes_alive;

bool keep_note(tl_keeper *keeper, NoteDesc *desc);
bool upload_note(tl_upload *upload, const NoteDesc *desc, NoteValue *note);
void drop_note(tl_world *world, NoteValue *note);
TL_ASSET(Note, NoteDesc, NoteValue, .keep = keep_note, .upload = upload_note, .drop = drop_note);

typedef struct {
    tl_app *app;
    tl_assets *assets;
} notebook;

// NULL is a headless app that outlives failed assets.
notebook notebook_new(const tl_app_desc *desc);
// Checks that every value was dropped, and nothing leaked.
void notebook_free(notebook book);

#define ADD_NOTE(book, name, ...) tl_asset_add((book).assets, Note, name, &(NoteDesc){__VA_ARGS__})

// "" while the note has no value.
const char *note_text(notebook book, Note note);

#define assert_state(book, note, state) \
    assert_int_equal(tl_asset_state_of((book).assets, (note).asset), state)
#define assert_reason(book, note, part) assert_contains(tl_asset_reason((book).assets, (note).asset), part)
