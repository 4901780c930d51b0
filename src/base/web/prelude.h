// The build includes this ahead of each file of the core and graphics libraries. It swaps the parts of libc
// that are large to download, and that those use only for messages and single colours, for the browser's own.
// A program's calls still go to libc.
#pragma once

#include "base/web/print.h"

#include <emscripten/em_math.h>
#include <math.h>
#include <stdio.h>

#define vsnprintf(...) tli_vsnprintf(__VA_ARGS__)
#define snprintf(...) tli_snprintf(__VA_ARGS__)
#define printf(...) tli_print(false, __VA_ARGS__)
#define fprintf(stream, ...) tli_print(true, __VA_ARGS__) // only the log, to stderr
#define powf(base, exponent) ((float)emscripten_math_pow(base, exponent))
