#include "save/input.h"

#include "base/log.h"

#include <stdarg.h>
#include <string.h>

bool tli_input_fail(const tli_input *input, const char *place, tl_error_code code, const char *format, ...) {
    size_t line = 1;
    for (const char *at = input->start; at < place; at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == input->end || at[1] != '\n'));
    char message[TLI_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return tl_fail(code, "%s, line %zu: %s", input->name, line, message);
}

// The next byte that is not a space, or zero at the end.
static char peek(tli_input *input) {
    for (; input->at < input->end; input->at++) {
        char next = *input->at;
        if (next != ' ' && next != '\n' && next != '\r' && next != '\t') return next;
    }
    return '\0';
}

static bool take(tli_input *input, char wanted) {
    if (peek(input) != wanted) return false;
    input->at++;
    return true;
}

static bool fail_for_want_of(const tli_input *input, const char *wanted, const char *what) {
    if (input->at == input->end)
        return tli_input_fail(input, input->at, TL_ERROR_FORMAT, "the text ends in the middle of %s", what);
    const char *hint = *input->at == '/' ? "; JSON has no comments" : "";
    return tli_input_fail(input, input->at, TL_ERROR_FORMAT, "expected %s in %s%s", wanted, what, hint);
}

bool tli_input_begin(tli_input *input) {
    size_t size = (size_t)(input->end - input->start);
    if (size >= 3 && memcmp(input->start, "\xEF\xBB\xBF", 3) == 0) input->at += 3;
    if (memchr(input->start, 0, size < 4 ? size : 4))
        return tli_input_fail(input, input->at, TL_ERROR_FORMAT,
                              "this is UTF-16 or not text; save it as UTF-8");
    return peek(input) || tli_input_fail(input, input->at, TL_ERROR_FORMAT, "it is empty");
}

bool tli_input_finish(tli_input *input) {
    peek(input);
    return input->at == input->end ||
           tli_input_fail(input, input->at, TL_ERROR_FORMAT, "there is more after the closing }");
}

json_t *tli_input_value(tli_input *input) {
    json_error_t error;
    json_t *value = json_loadb(input->at, (size_t)(input->end - input->at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    input->at += error.position;
    if (value) return value;
    enum json_error_code cause = json_error_code(&error);
    const char *hint = "";
    if (cause == json_error_numeric_overflow) hint = "; put a large whole number in quotes";
    if (cause == json_error_invalid_utf8) hint = "; save the file as UTF-8";
    if (cause == json_error_null_character) hint = "; a string ends at its first zero, so take that out";
    if (strstr(error.text, "'NaN'") || strstr(error.text, "'Infinity'"))
        hint = "; write \"nan\" or \"inf\", in quotes";
    // jansson gives no text where an allocation fails.
    if (!*error.text) tl_fail(TL_ERROR_MEMORY, "there is no memory to read %s", input->name);
    else tli_input_fail(input, input->at, TL_ERROR_FORMAT, "%s%s", error.text, hint);
    return NULL;
}

static bool skip_whole(void *input, const char *key) {
    (void)key;
    json_t *value = tli_input_value(input);
    bool is_whole = value != NULL;
    json_decref(value);
    return is_whole;
}

bool tli_input_skip(tli_input *input) {
    return peek(input) == '[' ? tli_input_array(input, "a list", skip_whole, input) : skip_whole(input, NULL);
}

static bool read_member(tli_input *input, const char *what, tli_read_fn *read, void *user) {
    if (peek(input) != '"') return fail_for_want_of(input, "a name in double quotes", what);
    json_t *key = tli_input_value(input);
    if (!key) return false;
    bool was_read = take(input, ':') || fail_for_want_of(input, "a colon", what);
    peek(input);
    was_read = was_read && read(user, json_string_value(key));
    json_decref(key);
    return was_read;
}

static bool read_items(tli_input *input, const char *brackets, const char *what, tli_read_fn *read,
                       void *user) {
    bool is_object = brackets[0] == '{';
    if (!take(input, brackets[0]))
        return tli_input_fail(input, input->at, TL_ERROR_FORMAT, "%s must start with %c", what, brackets[0]);
    if (take(input, brackets[1])) return true;
    do {
        if (peek(input) == brackets[1])
            return tli_input_fail(input, input->at, TL_ERROR_FORMAT, "JSON allows no comma before %c",
                                  brackets[1]);
        if (!(is_object ? read_member(input, what, read, user) : read(user, NULL))) return false;
    } while (take(input, ','));
    return take(input, brackets[1]) ||
           fail_for_want_of(input, is_object ? "a comma or }" : "a comma or ]", what);
}

bool tli_input_object(tli_input *input, const char *what, tli_read_fn *read, void *user) {
    return read_items(input, "{}", what, read, user);
}

bool tli_input_array(tli_input *input, const char *what, tli_read_fn *read, void *user) {
    return read_items(input, "[]", what, read, user);
}
