// Reading JSON a piece at a time. This walks the outer objects and arrays, and jansson parses what is in
// them. So a save never lies in memory as a tree, which would take ten times its size, and each piece has a
// known line.
#pragma once

#include <talus/error.h>

#include <jansson.h>

typedef struct tli_input {
    const char *name; // for messages
    const char *start, *at, *end;
} tli_input;

// Fails with a message that names the line of `place`. Returns false.
bool tli_input_fail(const tli_input *input, const char *place, tl_error_code code, const char *format, ...)
    TL__PRINTF(4, 5);

// Passes over a byte order mark. False if the text is empty or not UTF-8.
bool tli_input_begin(tli_input *input);
// False unless only spaces are left.
bool tli_input_finish(tli_input *input);

// The next value, to json_decref, or NULL.
json_t *tli_input_value(tli_input *input);
bool tli_input_skip(tli_input *input);

// These call `read` with the input at the start of each value, and it must take that. An array's has no key.
// `what` names the object or the array in a message.
typedef bool tli_read_fn(void *user, const char *key);
bool tli_input_object(tli_input *input, const char *what, tli_read_fn *read, void *user);
bool tli_input_array(tli_input *input, const char *what, tli_read_fn *read, void *user);
