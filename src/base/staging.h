// Replaces files safely, on a desktop. New ones are made in a hidden folder beside their destination and
// renamed into place once they are whole. The earlier ones are kept until the end, so all can be undone.
//
//     tli_staging staging = {0};
//     if (tli_staging_open(&staging, "saves/game.sav")) {
//         tli_path staged = tli_staging_file(&staging, 0);
//         if (write_game(staged.text)) tli_staging_put(&staging, 0, "saves/game.sav");
//     }
//     tli_staging_close(&staging);
#pragma once

#include "base/array.h"
#include "base/file.h"

typedef struct tli_replacement {
    char *path;
    uint64_t number;
    bool had_earlier;
} tli_replacement;

// All zero is closed.
typedef struct tli_staging {
    tli_path home, hidden; // the destination's folder, and ours; absolute, since the current one may change
    TLI_ARRAY(tli_replacement) done;
    size_t undone;
    bool holds_earlier; // a file could not be put back, so the hidden folder must stay
} tli_staging;

// Makes the hidden folder. Fails, with the cause, if `destination` cannot be written.
bool tli_staging_open(tli_staging *staging, const char *destination);

// The path of a file in the hidden folder.
tli_path tli_staging_file(const tli_staging *staging, uint64_t number);

// Moves such a file to `destination`, which is in the same folder as the one that was opened. A link is
// followed, and an earlier file's permissions are kept.
bool tli_staging_put(tli_staging *staging, uint64_t number, const char *destination);

// Takes back every put. Only sweeping and closing may follow.
void tli_staging_undo(tli_staging *staging);

// Removes the hidden folder, even while other threads write into it, and frees nothing.
void tli_staging_sweep(const tli_staging *staging);

// Sweeps and frees. What was put is then final.
void tli_staging_close(tli_staging *staging);

// Reports that a file could not be written because of an errno value. Returns false.
bool tli_fail_to_write(const char *path, int cause);
