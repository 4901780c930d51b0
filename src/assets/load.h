// Reading files. Each platform has its own: native/ uses the file system and web/ fetches.
#pragma once

#include <talus/base.h>

typedef struct tli_load tli_load;

typedef enum { TLI_LOAD_PENDING, TLI_LOAD_DONE, TLI_LOAD_FAILED } tli_load_state;

// Starts to read a file, which fails if it is longer than `max_size` bytes. NULL if out of memory.
tli_load *tli_load_start(const char *path, size_t max_size);

// DONE sets `contents`, followed by a zero byte that its size leaves out. FAILED sets `why` to the cause,
// which the caller puts after "cannot read 'PATH': ". Both live until the load is freed. Never logs.
tli_load_state tli_load_poll(tli_load *load, tl_bytes *contents, const char **why);

// Also cancels a pending load. NULL is fine.
void tli_load_free(tli_load *load);

// A number that changes when the file does. Always zero where files cannot be watched.
uint64_t tli_file_stamp(const char *path);

// Writes the folder that the program is in, with a closing slash, or nothing where relative paths start there
// anyway. False, with an error, if it cannot be found.
bool tli_program_folder(char *folder, size_t size);

// On a desktop, the talus command sets this to the source that it runs, which then counts as the program.
extern const char *tli_hosted_program;
