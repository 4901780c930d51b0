#include "graphics/capture/native/command_line.h"

#include <stdarg.h>
#include <string.h>

void tli_add_word(tli_command_line *line, const char *format, ...) {
    char *word = line->text + line->used;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(word, sizeof line->text - line->used, format, values);
    va_end(values);
    line->words[line->count++] = word;
    line->used += strlen(word) + 1;
}

void tli_add_options(tli_command_line *line, const char *options) {
    while (*options) {
        size_t length = strcspn(options, " ");
        tli_add_word(line, "%.*s", (int)length, options);
        options += length + (options[length] == ' ');
    }
}
