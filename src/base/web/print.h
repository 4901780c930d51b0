// The build includes this ahead of each file of the core and graphics libraries. They format only messages,
// and libc's printf would be a tenth of a small program's download. A program's own printf is still libc's.
#pragma once

#include <stdarg.h>
#include <stdio.h>

// C's conversions but for %a, %n, wide characters and long double.
int tli_vsnprintf(char *out, size_t size, const char *format, va_list values);
int tli_snprintf(char *out, size_t size, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Prints whole lines, which is all that a page's console takes.
void tli_print(int is_error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define vsnprintf(...) tli_vsnprintf(__VA_ARGS__)
#define snprintf(...) tli_snprintf(__VA_ARGS__)
#define printf(...) tli_print(0, __VA_ARGS__)
#define fprintf(stream, ...) tli_print(1, __VA_ARGS__) // only the log, to stderr
