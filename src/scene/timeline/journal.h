// Notes what is written to a scene, so that it can be taken back.
#pragma once

#include "scene/model/state.h"
#include "scene/scene.h"

// What a write replaced.
typedef struct {
    tli_write_site target;
    union {
        tli_props props;
        tli_state state;
        struct {
            tl_camera camera;
            tli_light light;
        };
    };
} tli_journal_entry;

// All zero is empty.
typedef struct {
    TLI_ARRAY(tli_journal_entry) entries;
    int watches; // under way
} tli_journal;

// Writes are noted between these two, which nest.
void tli_journal_watch(tli_journal *journal, tl_scene *scene);
void tli_journal_unwatch(tli_journal *journal, tl_scene *scene);

// Takes back the writes after the first `count`, and forgets them.
void tli_journal_roll_back(tli_journal *journal, tl_scene *scene, size_t count);

// Takes back the first `count` writes, with writes of its own.
void tli_journal_revert(tli_journal *journal, tl_scene *scene, size_t count);

void tli_journal_release(tli_journal *journal);
