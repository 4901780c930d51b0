// The first thing that went wrong with a formula. Once there is one the input ends, so that the parser
// unwinds with no checks of its own.
#pragma once

#include <talus/error.h>

typedef struct {
    bool found;
    tl_error_code code;
    uint32_t origin; // the source token at fault
    char cause[320];
} tli_tex_problem;

#define TLI_TEX_NOWHERE UINT32_MAX

void tli_tex_refuse(tli_tex_problem *problem, tl_error_code code, uint32_t origin, const char *format, ...)
    TL__PRINTF(4, 5);

// Passes on whether an allocation succeeded, and makes it the problem if not.
bool tli_tex_allocated(tli_tex_problem *problem, bool succeeded);
