// What the test support needs of an operating system and Talus itself does not.
#pragma once

#include <stddef.h>

void test_host_start(void);
// The usable bytes of a block from malloc.
size_t test_host_block_size(void *block);
// Makes a new, empty folder among the system's temporary files.
void test_host_make_folder(char *path, size_t size);
void test_host_remove_folder(const char *path);
// Runs a program with its stdout and stderr in a file, and gives the status that test_result describes.
int test_host_run(const char *const *arguments, const char *output_path);
