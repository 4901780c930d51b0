// Typesets formulas with no scene, and looks at their marks.
#pragma once

#include "support/test.h"

#include "scene/formula/typesetter.h"

// The one typesetter, with the default font. It lives until `setting_close`.
tli_typesetter *setting(void);
void setting_close(void);

// The error's message, until the next call, or NULL if the formula lays out. `code` may be NULL.
const char *refusal_of(const char *tex, bool in_line, tl_error_code *code);

// These fail the test unless the formula lays out.
tli_tex_box box_of(const char *tex);
tli_tex_box in_line_box_of(const char *tex);
float width_of(const char *tex);

// Of the last formula: how many marks draw, one of those in reading order, and its ink.
size_t mark_count(void);
tli_tex_mark mark_at(size_t index);
tl_bounds ink_of(size_t index);

// The default font's glyph for a character.
uint32_t glyph_of(uint32_t code);

// `prefix` so many times, then `middle`, and then `suffix` as often; to `free`.
char *repeated(const char *prefix, size_t times, const char *middle, const char *suffix);

#define assert_close(value, expected) check_close(value, expected, 0.0015, __FILE__, __LINE__)
#define assert_within(value, expected, tolerance) check_close(value, expected, tolerance, __FILE__, __LINE__)
void check_close(double value, double expected, double tolerance, const char *file, int line);

// Two sources draw the same marks at the same places, in whatever order.
#define assert_same_picture(a, b) check_same_picture(a, b, __FILE__, __LINE__)
void check_same_picture(const char *a, const char *b, const char *file, int line);
