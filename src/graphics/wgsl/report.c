// wgpu, natively and in Firefox, wraps its words in headings, and draws the source in a frame with remarks
// beside the marks. Chromium marks the source on a line of its own.
#include "graphics/wgsl/report.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

const char *tli_report_gist(const char *line, const char *end) {
    static const char *const HEADINGS[] = {"Validation Error", "Caused by:", "In wgpu", "naga::"};
    line += strspn(line, " ");
    if (*line == '^') return end;
    bool numbered = *line >= '0' && *line <= '9';
    line += strspn(line, " 0123456789");
    const char *error = strncmp(line, "Shader ", 7) ? NULL : strstr(line, "error:");
    if (error && error < end) line = error + 6;
    if (*line == '\xE2') {
        if (numbered) return end;
        while (*line & 0x80 || *line == ' ' || *line == '^' || *line == '-') line++;
        if (!strncmp(line, "wgsl:", 5) || *line == ':') return end;
    }
    line += strspn(line, "= ");
    for (size_t i = 0; i < TLI_COUNT(HEADINGS); i++)
        if (!strncmp(line, HEADINGS[i], strlen(HEADINGS[i]))) return end;
    return line;
}

// For a fault in an expression, the place in the text is that of the whole function.
uint32_t tli_report_drawn_line(const char *report) {
    for (const char *c = strstr(report, "naga::ir::Expression"); c && c > report; c--) {
        const char *row = c + strspn(c, " ");
        if (c[-1] == '\n' && *row >= '1' && *row <= '9') return (uint32_t)strtoul(row, NULL, 10);
    }
    return 0;
}
