// A browser gives the place of a fault as text, and marks the source on a line of its own.
#include "graphics/wgsl/report.h"

const char *tli_report_gist(const char *line, const char *end) {
    while (*line == ' ') line++;
    return *line == '^' ? end : line;
}

uint32_t tli_report_drawn_line(const char *report) {
    (void)report;
    return 0;
}
