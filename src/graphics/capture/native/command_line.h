// The words of a command for ffmpeg.
#pragma once

#include "base/file.h"

// Holds the longest: six paths, and options that are ours but for the encoder's short name. All zero is
// empty.
typedef struct {
    const char *words[80];
    size_t count, used;
    char text[6 * sizeof(tli_path) + 2048];
} tli_command_line;

void tli_add_word(tli_command_line *line, const char *format, ...) TL__PRINTF(2, 3);

// For fixed options only: what a user gave always goes through tli_add_word, whole.
void tli_add_options(tli_command_line *line, const char *options);
