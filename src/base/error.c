#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local tl_error_code last_code;
static _Thread_local char last_message[TLI_MESSAGE_SIZE];
static _Thread_local tli_subject current_subject;
static _Thread_local uint64_t failure_count;

uint64_t tli_failure_count(void) { return failure_count; }

tl_error tl_last_error(void) { return (tl_error){last_code, last_message}; }

void tl_clear_error(void) {
    last_code = TL_OK;
    last_message[0] = '\0';
}

void tli_adopt_error(tl_error error) {
    failure_count++;
    last_code = error.code;
    snprintf(last_message, sizeof last_message, "%s", error.message);
}

tli_subject tl__set_subject(tli_subject subject) {
    tli_subject previous = current_subject;
    current_subject = subject;
    return previous;
}

bool(tl_fail)(tl_error_code code, const char *format, ...) {
    // Built aside, since the values may quote the previous message.
    char message[TLI_MESSAGE_SIZE] = "";
    tli_subject subject = current_subject;
    if (subject.kind && subject.name)
        snprintf(message, sizeof message, "%s \"%.200s\": ", subject.kind, subject.name);
    else if (subject.kind) snprintf(message, sizeof message, "%s: ", subject.kind);

    size_t length = strlen(message);
    va_list values;
    va_start(values, format);
    if (format) vsnprintf(message + length, sizeof message - length, format, values);
    va_end(values);

    tli_adopt_error((tl_error){code, message});
    tl_log(TL_LOG_ERROR, "%s", message);
    return false;
}
