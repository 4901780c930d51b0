// The flags that a program adds to Talus's.
#pragma once

#include <talus/settings.h>

// Whether a word is `name` or starts with `name=`.
bool tli_word_names_flag(const char *word, const char *name);

// False, with the error set, for a list that is malformed. It may be NULL, here and below.
bool tli_own_flags_check(const tl_flag *flags);
const tl_flag *tli_own_flag_find(const tl_flag *flags, const char *word);

// What stands for its value in the help, or "" if it takes none.
const char *tli_own_flag_value(const tl_flag *flag);
void tli_own_flag_print_default(const tl_flag *flag);

// False, with a usage error, for a value of the wrong kind.
bool tli_own_flag_set(const tl_flag *flag, const char *value);
