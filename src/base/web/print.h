// printf with the browser's digits: C's conversions but for %a, %n, wide characters and long double.
#pragma once

#include <talus/base.h>

#include <stdarg.h>

int tli_vsnprintf(char *out, size_t size, const char *format, va_list values);
int tli_snprintf(char *out, size_t size, const char *format, ...) TL__PRINTF(3, 4);
// Prints whole lines, which is all that a page's console takes.
void tli_print(bool is_error, const char *format, ...) TL__PRINTF(2, 3);
