// What only the command needs of the system. A function that returns an int gives 0 or an errno value.
#pragma once

#include "command/command.h"

// What makes the compiler's output a module that takes Talus from this program.
void tli_add_module_options(tli_words *words);
// NULL, with an error, if it cannot be loaded.
void *tli_library_open(const char *path);
// NULL if there is none.
void (*tli_library_find(void *library, const char *name))(void);

int tli_folder_enter(const char *path);
const char *tli_temporary_folder(void);
// For what is slow to make again.
int tli_cache_folder(tli_path *path);
int tli_set_environment(const char *name, const char *value);
