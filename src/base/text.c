#include "base/text.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tli_text_add(tli_text *text, const char *format, ...) {
    char *end = text->chars + text->length;
    va_list values;
    va_start(values, format);
    vsnprintf(end, sizeof text->chars - text->length, format, values);
    va_end(values);
    text->length += strlen(end);
}

char *tli_text_copy(const char *text) { return tli_copy(text, strlen(text) + 1); }

char *tli_text_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);

    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    char *text = tl_alloc(size);
    if (!text) return NULL;
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}
