#include "scene/svg/document.h"

#include <stdarg.h>
#include <stdio.h>

#include <talus/log.h>

enum { BLOCK_SIZE = 32 << 10, ALIGNMENT = 8, CAUSE_SIZE = 256 };

static const struct {
    size_t most;
    const char *what;
} LIMITS[TLI_SVG_BUDGETS] = {
    [TLI_SVG_ELEMENTS] = {500000, "500,000 elements, counting each copy that a <use> or a marker makes"},
    [TLI_SVG_BYTES] = {128 << 20, "128 MiB of attributes, styles and text, counting each copy"},
    [TLI_SVG_SEGMENTS] = {4000000, "4,000,000 path segments, counting each copy and dash"},
    [TLI_SVG_CSS_STEPS] = {20000000, "20,000,000 steps of matching CSS rules to elements"},
};

bool tli_svg_fail(tli_svg_document *document, tl_error_code code, const char *format, ...) {
    if (document->failed) return false;
    document->failed = true;
    char cause[CAUSE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return tl_fail(code, "%s, line %zu: %s", document->name, document->line, cause);
}

bool tli_svg_require_memory(tli_svg_document *document, bool enough) {
    if (!enough) tli_svg_fail(document, TL_ERROR_MEMORY, "there is no memory to read it");
    return enough && !document->failed;
}

bool tli_svg_spend(tli_svg_document *document, tli_svg_budget budget, size_t amount) {
    if (amount > LIMITS[budget].most - document->spent[budget])
        return tli_svg_fail(document, TL_ERROR_LIMIT, "it takes over %s; simplify it", LIMITS[budget].what);
    document->spent[budget] += amount;
    return !document->failed;
}

bool tli_svg_check_depth(tli_svg_document *document, size_t depth) {
    return depth <= TLI_SVG_MAX_DEPTH ||
           tli_svg_fail(document, TL_ERROR_LIMIT,
                        "elements and their references nest over %d deep; flatten them", TLI_SVG_MAX_DEPTH);
}

void tli_svg_lack(tli_svg_document *document, const char *format, ...) {
    if (document->failed || document->warning_count == TLI_SVG_MAX_WARNINGS) return;
    char feature[CAUSE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(feature, sizeof feature, format, values);
    va_end(values);

    uint64_t hash = tli_hash_text(feature);
    for (size_t i = 0; i < document->warning_count; i++)
        if (document->warnings[i] == hash) return;
    document->warnings[document->warning_count++] = hash;
    tl_log(TL_LOG_WARNING, "%s, line %zu: %s is not supported; the rest is drawn", document->name,
           document->line, feature);
}

static bool add_block(tli_svg_document *document, size_t size) {
    if (!tli_array_reserve(&document->blocks, document->blocks.count + 1)) return false;
    void *block = tl_alloc_zeroed(1, size);
    if (!block) return false;
    document->blocks.items[document->blocks.count++] = block;
    document->unused = block;
    document->unused_size = size;
    return true;
}

void *tli_svg_allocate(tli_svg_document *document, size_t size) {
    size = (size / ALIGNMENT + 1) * ALIGNMENT;
    bool has_room =
        size <= document->unused_size || add_block(document, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    if (!tli_svg_require_memory(document, has_room)) return NULL;
    void *memory = document->unused;
    document->unused += size;
    document->unused_size -= size;
    return memory;
}

char *tli_svg_copy(tli_svg_document *document, const char *text, size_t size) {
    char *copy = tli_svg_allocate(document, size + 1);
    if (copy && size) memcpy(copy, text, size);
    return copy;
}

void tli_svg_document_release(tli_svg_document *document) {
    TLI_EACH(void *, block, &document->blocks) tl_free(*block);
    tli_array_free(&document->blocks);
    tli_map_free(&document->elements_by_id);
}

const char *tli_svg_get(const tli_svg_element *element, const char *name) {
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0) return element->attributes[i].value;
    return NULL;
}

tli_svg_element *tli_svg_find(tli_svg_document *document, const char *reference, size_t size) {
    if (size == 0) return NULL;
    if (*reference == '#')
        return tli_map_find_pointer(&document->elements_by_id, tli_hash_bytes(reference + 1, size - 1));
    tli_svg_lack(document, "a reference to another file");
    return NULL;
}

tli_svg_element *tli_svg_linked(tli_svg_document *document, const tli_svg_element *element) {
    const char *reference = tli_svg_get(element, "href");
    if (!reference) reference = tli_svg_get(element, "xlink:href");
    return reference ? tli_svg_find(document, reference, strlen(reference)) : NULL;
}
