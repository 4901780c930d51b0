// Style sheets: their rules, and which elements those select.
#pragma once

#include "scene/svg/document.h"

typedef enum {
    TLI_CSS_ANY,
    TLI_CSS_TYPE,
    TLI_CSS_ID,
    TLI_CSS_CLASS,
    TLI_CSS_ATTRIBUTE,
    TLI_CSS_FIRST_CHILD,
    TLI_CSS_ROOT,
    // The combinators. Each leads from an element to the one that the tests before it are for.
    TLI_CSS_DESCENDANT,
    TLI_CSS_CHILD,
    TLI_CSS_NEXT_SIBLING,
} tli_css_test_type;

typedef struct {
    tli_css_test_type type;
    const char *name;
    const char *value; // of an attribute, or NULL if any will do
    char relation;     // to that value: one of = ~ | ^ $ *
} tli_css_test;

// One selector of a rule, with the rule's declarations.
typedef struct {
    size_t first_test, test_count;
    size_t first_declaration, declaration_count;
    uint32_t specificity;
    size_t next; // in the list for its key, counted from 1
} tli_css_rule;

// All zero but the document is empty.
typedef struct {
    tli_svg_document *document;
    TLI_ARRAY(tli_css_rule) rules;
    TLI_ARRAY(tli_css_test) tests;
    tli_svg_declarations declarations;
    // Rules are listed under an id, a class or a type that they ask for, so an element meets few others.
    tli_map rules_by_key;
} tli_css_sheet;

// A rank holds, from its top bit down: !important, where it was written, its specificity, and its order.
#define TLI_CSS_IMPORTANT ((uint64_t)1 << 63)
#define TLI_CSS_INLINE ((uint64_t)1 << 62)
#define TLI_CSS_IN_SHEET ((uint64_t)1 << 61)
enum { TLI_CSS_SPECIFICITY_SHIFT = 32 };

// css.c

void tli_css_add_rules(tli_css_sheet *sheet, const char *text);

// Adds those of a text such as "fill: red; opacity: 0.5" that name a known property.
void tli_css_add_declarations(tli_svg_document *document, const char *text, uint64_t rank,
                              tli_svg_declarations *list);

void tli_css_release(tli_css_sheet *sheet);

// selectors.c

// Adds a rule under one selector, unless that is not supported.
void tli_css_add_selector(tli_css_sheet *sheet, const char *selector, tli_css_rule rule);

// Adds the declarations of each rule that selects the element.
void tli_css_select(const tli_css_sheet *sheet, const tli_svg_element *element, tli_svg_declarations *list);
