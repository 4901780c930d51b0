// Output is made in a hidden folder beside its destination and renamed into place once it is whole,
// so a failure leaves no partial file and harms no earlier one.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[PATH_MAX];
} tli_file_name;

// All zero is closed.
typedef struct {
    tli_file_name folder;
} tli_staging;

// Makes the folder. Fails, with the cause, if `destination` cannot be written.
bool tli_staging_open(tli_staging *staging, const char *destination);

// Removes the folder and whatever is still in it.
void tli_staging_close(tli_staging *staging);

// The path of a file in the folder.
tli_file_name tli_staging_file(const tli_staging *staging, uint64_t number);

// Moves a file of the folder into place.
bool tli_staging_commit(const tli_staging *staging, uint64_t number, const char *destination);

// Reports that a file could not be written because of an errno value. Returns false.
bool tli_fail_to_write(const char *path, int cause);

// Whether the path ends in an extension such as ".png", in either case.
bool tli_has_extension(const char *path, const char *extension);
