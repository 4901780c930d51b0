// Messages about WGSL: where a fault is, and how a type lies in memory.
#include "graphics/wgsl/wgsl.h"

#include "base/utf8.h"
#include "graphics/wgsl/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_REACH = 80, MAX_FIELDS_SHOWN = 40 };

static bool continues_character(char c) { return (c & 0xC0) == 0x80; }

static bool fail_at(const tli_wgsl *wgsl, uint32_t at, const char *message) {
    const char *place = wgsl->text + at, *start = wgsl->text;
    int line = 1, column = 1;
    for (const char *c = start; c < place; c++) {
        if (*c == '\n') line++, column = 1, start = c + 1;
        else column += !continues_character(*c);
    }
    if (place - start > EXCERPT_REACH) start = place - EXCERPT_REACH;
    while (start < place && continues_character(*start)) start++;
    size_t length = strcspn(start, "\r\n"), most = (size_t)(place - start) + EXCERPT_REACH;
    length = tli_utf8_valid_length(start, length < most ? length : most);
    if (!length) return tl_fail(TL_ERROR_SHADER, "%s:%d:%d: %s", wgsl->file, line, column, message);

    char indent[EXCERPT_REACH + 1] = "", *end = indent;
    for (const char *c = start; c < place; c++)
        if (!continues_character(*c)) *end++ = *c == '\t' ? '\t' : ' ';
    return tl_fail(TL_ERROR_SHADER, "%s:%d:%d: %.1200s\n    %.*s\n    %s^", wgsl->file, line, column, message,
                   (int)length, start, indent);
}

bool tli_wgsl_fail(const tli_wgsl *wgsl, uint32_t at, const char *format, ...) {
    char message[TLI_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return fail_at(wgsl, at, message);
}

static uint32_t read_count(const char **c) {
    uint32_t count = 0;
    for (; **c >= '0' && **c <= '9'; ++*c) count = count * 10 + (uint32_t)(**c - '0');
    return count;
}

// Leaves `at` as it is unless the report has a ":LINE:COLUMN".
static void find_place(const tli_wgsl *wgsl, const char *report, uint32_t *at) {
    uint32_t drawn = tli_report_drawn_line(report), line = 0, column = 0;
    while (!column && (report = strchr(report, ':'))) {
        report++;
        line = read_count(&report);
        const char *rest = report + 1;
        if (line && *report == ':') column = read_count(&rest);
    }
    if (!column) return;
    bool deeper = drawn > line;
    const char *c = wgsl->text;
    for (line = deeper ? drawn : line; *c && line > 1; c++) line -= *c == '\n';
    if (deeper) c += strspn(c, " \t");
    for (; *c && !deeper && column > 1; c++) column -= !continues_character(c[1]);
    *at = (uint32_t)(c - wgsl->text);
}

static bool has_part(const tli_text *text, const char *part, size_t length) {
    for (size_t i = 0; i < text->length; i++)
        if (!strncmp(text->chars + i, part, length)) return true;
    return false;
}

void tli_wgsl_summarize(const char *report, tli_text *text) {
    for (const char *line = report, *end; *line; line = end + (*end != 0)) {
        end = line + strcspn(line, "\n");
        const char *gist = tli_report_gist(line, end);
        size_t length = (size_t)(end - gist);
        if (length && !has_part(text, gist, length))
            tli_text_add(text, "%s%.*s", text->length ? "; " : "", (int)length, gist);
    }
}

bool tli_wgsl_fail_compile(const tli_wgsl *wgsl, uint32_t at, const char *report) {
    tli_text message = {0};
    tli_wgsl_summarize(report, &message);
    find_place(wgsl, report, &at);
    return fail_at(wgsl, at, message.chars);
}

void tli_wgsl_describe(const tli_wgsl *wgsl, const tli_wgsl_variable *variable, tli_text *text) {
    tli_text_add(text, "the WGSL takes ");
    if (!variable->stride) tli_text_add(text, "%u", variable->slot.size);
    else if (!variable->tail) tli_text_add(text, "a multiple of %u", variable->stride);
    else tli_text_add(text, "%u and then a multiple of %u", variable->tail, variable->stride);
    for (uint32_t i = 0; i < variable->field_count && i < MAX_FIELDS_SHOWN; i++) {
        const tli_wgsl_field *field = &wgsl->fields.items[variable->first_field + i];
        tli_text_add(text, "%s`%s` at %u", i ? ", " : ", with ", field->name, field->offset);
        if (field->size) tli_text_add(text, " (%u bytes)", field->size);
    }
}
