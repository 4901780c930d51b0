// Files and folders, on a desktop. Paths are UTF-8 on every system.
// A function that returns an int gives 0 or an errno value, and leaves the message to its caller.
#pragma once

#include <talus/base.h>

#include <stdio.h>

// ---- Paths ----

typedef struct tli_path {
    char text[4096];
} tli_path;

// ENAMETOOLONG if it does not fit. The values may point into `path`.
int tli_path_format(tli_path *path, const char *format, ...) TL__PRINTF(2, 3);
// How many bytes come before the file's own name, the last separator included.
size_t tli_path_folder_length(const char *path);
// Whether the path ends in a lower-case extension such as ".png", in either case.
bool tli_path_has_extension(const char *path, const char *extension);
// The absolute path of the file that a write to `path` would reach, through any links. It need not exist.
int tli_path_resolve(const char *path, tli_path *real);
// The running program.
int tli_path_of_program(tli_path *path);

// ---- Files ----

typedef enum { TLI_FILE_PLAIN, TLI_FILE_FOLDER, TLI_FILE_SPECIAL } tli_file_kind;

typedef struct tli_file_info {
    tli_file_kind kind;
    bool writable;
    uint64_t size;
    uint64_t stamp; // changes when the file does, or when another takes its place
} tli_file_info;

// Follows links.
int tli_file_inspect(const char *path, tli_file_info *info);

typedef enum { TLI_FILE_READ, TLI_FILE_WRITE } tli_file_access;

// A binary stream to fclose, which no child inherits. Writing makes the file, or empties it.
int tli_file_open(const char *path, tli_file_access access, FILE **file);
// Writes a whole file in place. To replace one safely, see staging.h.
int tli_file_write(const char *path, const void *bytes, size_t size);
// Waits until the file is on the disk.
int tli_file_sync(const char *path);
// Renames a file within one file system. A file at `to` is replaced in one step.
int tli_file_move(const char *from, const char *to);
// Gives a file a second name, where the file system can.
int tli_file_link(const char *from, const char *to);
int tli_file_remove(const char *path);
// Lets those use `to` who may use `from`.
int tli_file_copy_permissions(const char *from, const char *to);

// ---- Folders ----

// One that is there already is no failure.
int tli_folder_make(const char *path);
// Makes a new folder, whose name is `path` and six more characters, and adds those to `path`.
int tli_folder_make_unique(tli_path *path);
// Visits each name but "." and "..", in no order. `visit` may remove the file.
int tli_folder_list(const char *path, void (*visit)(const char *name, void *user), void *user);
// It must be empty.
int tli_folder_remove(const char *path);

// ---- The standard streams ----

// Opens each closed one on the null device. Otherwise the next file would take its number, and printf would
// write into that. Opening a file and starting a child do this themselves.
void tli_reserve_standard_streams(void);
// Whether stderr is a terminal that takes escape codes.
bool tli_stderr_is_terminal(void);
