// Where saves are kept: in files, or in a browser's localStorage. Reading and writing set the error when they
// fail.
#pragma once

#include <talus/base.h>

// Replaces what is there in one step, or not at all.
bool tli_storage_write(const char *path, const char *text, size_t size);

// The contents, to tl_free, or NULL.
char *tli_storage_read(const char *path, size_t *size);
