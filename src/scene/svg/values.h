// The small languages of attributes and properties. None of them follows the locale.
//
// A `take` function reads from the start of a text. On success it moves `at` past what it read and any space,
// and those for numbers also past a comma. A `parse` function reads a whole text, which may be NULL.
#pragma once

#include "scene/svg/document.h"
#include "scene/svg/plane.h"

#define TLI_SVG_SPACE " \t\r\n\f"

static inline const char *tli_svg_skip_space(const char *text) { return text + strspn(text, TLI_SVG_SPACE); }

// The size without any space at the end.
size_t tli_svg_trimmed_size(const char *text, size_t size);

// Whether a list of words with space between them holds this one.
bool tli_svg_has_word(const char *list, const char *word);

// These ignore the case of ASCII letters.
bool tli_svg_take(const char **at, const char *start);
bool tli_svg_is(const char *text, const char *keyword);

bool tli_svg_take_number(const char **at, double *number);

// A number, or a percentage as a share of 1.
bool tli_svg_take_share(const char **at, double *share);

// In radians. With no unit it is read as degrees.
bool tli_svg_take_angle(const char **at, double *angle);

// What relative units stand for.
typedef struct {
    tli_svg_document *document; // for warnings
    double em, root_em;
    tli_svg_point page; // the outermost viewport
} tli_svg_units;

typedef struct {
    double value;
    bool is_share; // it was a percentage, of something that depends on where it is used
} tli_svg_length;

bool tli_svg_take_length(const char **at, const tli_svg_units *units, tli_svg_length *length);
bool tli_svg_parse_length(const char *text, const tli_svg_units *units, tli_svg_length *length);

static inline double tli_svg_resolve(tli_svg_length length, double whole) {
    return length.is_share ? length.value * whole : length.value;
}

// "url(#id)". The element is NULL if there is none of that id.
bool tli_svg_take_url(const char **at, tli_svg_document *document, tli_svg_element **element);

// color.c
bool tli_svg_take_color(const char **at, tl_color *color);

// transform.c
bool tli_svg_parse_transform(const char *text, const tli_svg_units *units, tli_svg_matrix *matrix);
bool tli_svg_parse_origin(const char *text, const tli_svg_units *units, tli_svg_length origin[2]);

// False unless the element has a viewBox with an area.
bool tli_svg_view_box(const tli_svg_element *element, tli_svg_box *box);

// Carries a viewBox into a viewport at the origin, by the element's preserveAspectRatio.
tli_svg_matrix tli_svg_fit(const tli_svg_element *element, tli_svg_box view_box, tli_svg_point size);
