#include "scene/formula/problem.h"

#include <stdarg.h>
#include <stdio.h>

void tli_tex_refuse(tli_tex_problem *problem, tl_error_code code, uint32_t origin, const char *format, ...) {
    if (problem->found) return;
    *problem = (tli_tex_problem){.found = true, .code = code, .origin = origin};
    va_list values;
    va_start(values, format);
    vsnprintf(problem->cause, sizeof problem->cause, format, values);
    va_end(values);
}

bool tli_tex_allocated(tli_tex_problem *problem, bool succeeded) {
    if (!succeeded)
        tli_tex_refuse(problem, TL_ERROR_MEMORY, TLI_TEX_NOWHERE, "there is no memory to lay it out");
    return succeeded;
}
