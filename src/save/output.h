// JSON text as it is written. A failure sticks and later calls do nothing, so it is checked once, at the end.
#pragma once

#include "base/array.h"

typedef struct tli_output {
    TLI_ARRAY(char) text;
    bool failed;
} tli_output;

void tli_put_bytes(tli_output *output, const char *bytes, size_t size);
static inline void tli_put(tli_output *output, const char *text) {
    tli_put_bytes(output, text, strlen(text));
}

// A JSON string, from UTF-8.
void tli_put_string(tli_output *output, const char *text, size_t size);
void tli_put_key(tli_output *output, const char *key);

// Numbers that read back exactly. Each that a JSON number cannot carry through other tools becomes a string.
void tli_put_integer(tli_output *output, uint64_t magnitude, bool is_negative);
void tli_put_float(tli_output *output, float value);
void tli_put_double(tli_output *output, double value);
void tli_put_long_double(tli_output *output, long double value);
