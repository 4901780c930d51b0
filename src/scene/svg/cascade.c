// Gives each element its declarations: from its attributes, the style sheets and its `style`.
#include <stdlib.h>

#include "scene/svg/css.h"
#include "scene/svg/style.h"

static void add_style_element(tli_css_sheet *sheet, const tli_svg_element *element) {
    const char *type = tli_svg_get(element, "type");
    if (type && *type && !tli_svg_is(type, "text/css")) return;
    sheet->document->line = element->line;
    for (const tli_svg_element *child = element->first_child; child; child = child->next)
        if (child->tag == TLI_SVG_CHARACTERS) tli_css_add_rules(sheet, child->name);
}

static void add_attributes(tli_svg_document *document, const tli_svg_element *element,
                           tli_svg_declarations *list) {
    for (size_t i = 0; i < element->attribute_count; i++) {
        tli_svg_attribute attribute = element->attributes[i];
        tli_svg_declaration declaration = {i, tli_svg_find_property(attribute.name, false), attribute.value};
        if (declaration.property) tli_svg_require_memory(document, tli_array_push(list, declaration));
    }
}

static int compare_ranks(const void *left, const void *right) {
    const tli_svg_declaration *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

// Those that lose are kept too, since one stands in for a winner whose value is not understood.
static void keep_declarations(tli_svg_document *document, tli_svg_element *element,
                              tli_svg_declarations *list) {
    if (!list->count) return;
    qsort(list->items, list->count, sizeof *list->items, compare_ranks);
    element->declarations = tli_svg_allocate(document, list->count * sizeof *list->items);
    for (size_t i = 0; element->declarations && i < list->count; i++) {
        size_t size = strlen(list->items[i].value) + 1;
        if (!tli_svg_spend(document, TLI_SVG_CSS_STEPS, size / 64)) return;
        element->declarations[element->declaration_count++] = list->items[i];
        element->weight += size;
    }
}

bool tli_svg_cascade(tli_svg_document *document) {
    tli_css_sheet sheet = {.document = document};
    for (const tli_svg_element *element = document->root; element; element = element->following)
        if (element->tag == TLI_SVG_STYLE) add_style_element(&sheet, element);

    tli_svg_declarations list = {0};
    for (tli_svg_element *element = document->root; element && !document->failed;
         element = element->following) {
        if (element->tag == TLI_SVG_CHARACTERS) continue;
        document->line = element->line;
        list.count = 0;
        add_attributes(document, element, &list);
        if (sheet.rules.count) tli_css_select(&sheet, element, &list);
        const char *style = tli_svg_get(element, "style");
        if (style) tli_css_add_declarations(document, style, TLI_CSS_INLINE, &list);
        keep_declarations(document, element, &list);
    }
    tli_array_free(&list);
    tli_css_release(&sheet);
    return !document->failed;
}
