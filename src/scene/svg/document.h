// An SVG file as a tree of elements, and the account of reading it: its limits, its warnings and its error.
#pragma once

#include <talus/error.h>

#include "base/map.h"
#include "scene/svg/picture.h"

enum { TLI_SVG_MAX_DEPTH = 200, TLI_SVG_MAX_WARNINGS = 64 };

typedef enum {
    TLI_SVG_UNKNOWN,
    TLI_SVG_INERT,      // known, and of no effect where it stands, such as <defs> or <title>
    TLI_SVG_CHARACTERS, // no element, but what stands between tags
    TLI_SVG_STYLE,
    TLI_SVG_LINEAR_GRADIENT,
    TLI_SVG_RADIAL_GRADIENT,
    TLI_SVG_STOP,
    TLI_SVG_PATTERN,
    TLI_SVG_CLIP_PATH,
    TLI_SVG_MARKER,
    TLI_SVG_SYMBOL,
    TLI_SVG_TSPAN,
    // From here on they are drawn where they stand,
    TLI_SVG_SVG,
    TLI_SVG_GROUP,
    TLI_SVG_SWITCH,
    TLI_SVG_USE,
    TLI_SVG_TEXT,
    // and these are the shapes.
    TLI_SVG_PATH,
    TLI_SVG_RECT,
    TLI_SVG_CIRCLE,
    TLI_SVG_ELLIPSE,
    TLI_SVG_LINE,
    TLI_SVG_POLYLINE,
    TLI_SVG_POLYGON,
} tli_svg_tag;

typedef struct {
    const char *name, *value; // the value has no space around it
} tli_svg_attribute;

typedef struct {
    uint64_t rank; // in the cascade; the highest wins
    const struct tli_svg_property *property;
    const char *value;
} tli_svg_declaration;

typedef TLI_ARRAY(tli_svg_declaration) tli_svg_declarations;

typedef struct tli_svg_element {
    tli_svg_tag tag;
    const char *name; // or the characters
    size_t line;
    struct tli_svg_element *parent, *first_child, *next;
    struct tli_svg_element *previous;  // the sibling before it, not counting characters
    struct tli_svg_element *following; // the next in the file, at any depth
    tli_svg_attribute *attributes;
    tli_svg_declaration *declarations; // all that apply to it, by rising rank
    size_t attribute_count, declaration_count;
    size_t weight; // the bytes in both, which are read again for each copy of it

    bool is_being_drawn; // so a reference to it would never end
    bool has_read_stops; // into the picture, if it is a gradient
    size_t first_stop, stop_count;
} tli_svg_element;

// What a small file could ask for without end. Each has a limit.
typedef enum {
    TLI_SVG_ELEMENTS,
    TLI_SVG_BYTES,
    TLI_SVG_SEGMENTS,
    TLI_SVG_CSS_STEPS,
    TLI_SVG_BUDGETS,
} tli_svg_budget;

typedef struct {
    const char *name;
    tli_svg_element *root;
    tli_map elements_by_id;

    size_t line; // of what is being read
    bool failed;
    size_t spent[TLI_SVG_BUDGETS];
    uint64_t warnings[TLI_SVG_MAX_WARNINGS]; // hashes of those given
    size_t warning_count;

    TLI_ARRAY(void *) blocks; // hold the elements and their strings
    char *unused;
    size_t unused_size;
} tli_svg_document;

// xml.c and cascade.c: the two steps that make a document.
bool tli_svg_parse_xml(tli_svg_document *document, tl_bytes contents);
bool tli_svg_cascade(tli_svg_document *document);

void tli_svg_document_release(tli_svg_document *document);

// These give false once the document has failed, and only its first error is reported.
bool tli_svg_fail(tli_svg_document *document, tl_error_code code, const char *format, ...) TL__PRINTF(3, 4);
bool tli_svg_require_memory(tli_svg_document *document, bool enough);
bool tli_svg_spend(tli_svg_document *document, tli_svg_budget budget, size_t amount);
bool tli_svg_check_depth(tli_svg_document *document, size_t depth);

// Warns that the feature which the format names is not supported, once in a file.
void tli_svg_lack(tli_svg_document *document, const char *format, ...) TL__PRINTF(2, 3);

// Zeroed memory and a string, which live as long as the document. NULL fails it.
void *tli_svg_allocate(tli_svg_document *document, size_t size);
char *tli_svg_copy(tli_svg_document *document, const char *text, size_t size);

// An attribute's value, or NULL.
const char *tli_svg_get(const tli_svg_element *element, const char *name);

// What a reference such as "#wheel" names, or NULL. One to another file is a warning.
tli_svg_element *tli_svg_find(tli_svg_document *document, const char *reference, size_t size);

// The same for an element's href.
tli_svg_element *tli_svg_linked(tli_svg_document *document, const tli_svg_element *element);
