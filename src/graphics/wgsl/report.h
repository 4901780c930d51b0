// What a device writes around its words when it reports a fault in a shader.
#pragma once

#include <stdint.h>

// Where the words worth keeping start in one line of a report; `end` if there are none.
const char *tli_report_gist(const char *line, const char *end);

// The line of source that the report marks as the fault, if it does so only in a drawing; else 0.
uint32_t tli_report_drawn_line(const char *report);
