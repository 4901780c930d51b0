// Builds the tree of elements with expat, which also decodes the text. Expat itself opens nothing.
#define XML_DTD // or its header hides the limits on entities
#include <expat.h>

#include "scene/svg/values.h"

// The calls that give a line have successors only in the newest releases of expat.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// Expat puts a name's namespace before it, with this between.
#define SEPARATOR "|"
#define SVG_NAMESPACE "http://www.w3.org/2000/svg" SEPARATOR

enum {
    FREE_EXPANSION = 8 << 20,  // past this size, entities may only double a file
    MAX_NESTING_ENTITIES = 64, // older releases of expat expand these on the stack
};

typedef struct {
    tli_svg_document *document;
    XML_Parser expat;
    tli_svg_element *open, *last_child; // the element being filled, and its latest child
    tli_svg_element *latest;
    size_t depth;
    size_t foreign_depth; // within an element of another namespace, such as an editor's
    size_t nesting_entities;
    TLI_ARRAY(char) characters;
} Parser;

static const struct {
    const char *name;
    tli_svg_tag tag;
} TAGS[] = {
    {"path", TLI_SVG_PATH},
    {"g", TLI_SVG_GROUP},
    {"use", TLI_SVG_USE},
    {"rect", TLI_SVG_RECT},
    {"circle", TLI_SVG_CIRCLE},
    {"ellipse", TLI_SVG_ELLIPSE},
    {"line", TLI_SVG_LINE},
    {"polyline", TLI_SVG_POLYLINE},
    {"polygon", TLI_SVG_POLYGON},
    {"text", TLI_SVG_TEXT},
    {"tspan", TLI_SVG_TSPAN},
    {"svg", TLI_SVG_SVG},
    {"a", TLI_SVG_GROUP},
    {"switch", TLI_SVG_SWITCH},
    {"symbol", TLI_SVG_SYMBOL},
    {"marker", TLI_SVG_MARKER},
    {"clipPath", TLI_SVG_CLIP_PATH},
    {"linearGradient", TLI_SVG_LINEAR_GRADIENT},
    {"radialGradient", TLI_SVG_RADIAL_GRADIENT},
    {"stop", TLI_SVG_STOP},
    {"pattern", TLI_SVG_PATTERN},
    {"style", TLI_SVG_STYLE},
};

// Filters and masks are reported where they are used.
static const char INERT[] = "defs title desc metadata view filter mask";

// These act from anywhere in a file.
static const char ACTIVE[] = "animate animateColor animateMotion animateTransform set script";

static tli_svg_tag tag_of(const char *name) {
    for (size_t i = 0; i < TLI_COUNT(TAGS); i++)
        if (strcmp(TAGS[i].name, name) == 0) return TAGS[i].tag;
    return tli_svg_has_word(INERT, name) ? TLI_SVG_INERT : TLI_SVG_UNKNOWN;
}

// NULL for a name of another namespace. One with none passes, as in a snippet cut from a web page.
static const char *local_name(const char *name) {
    if (strncmp(name, SVG_NAMESPACE, strlen(SVG_NAMESPACE)) == 0) return name + strlen(SVG_NAMESPACE);
    return strstr(name, SEPARATOR) ? NULL : name;
}

static const char *attribute_name(const char *name) {
    if (strcmp(name, "http://www.w3.org/1999/xlink" SEPARATOR "href") == 0) return "xlink:href";
    if (strcmp(name, "http://www.w3.org/XML/1998/namespace" SEPARATOR "space") == 0) return "xml:space";
    return local_name(name);
}

// Each handler starts with this, and returns if it gives false.
static bool proceed(Parser *parser) {
    if (parser->document->failed) XML_StopParser(parser->expat, XML_FALSE);
    else parser->document->line = (size_t)XML_GetCurrentLineNumber(parser->expat);
    return !parser->document->failed;
}

static tli_svg_element *add_child(Parser *parser, tli_svg_tag tag, const char *name, size_t size) {
    tli_svg_document *document = parser->document;
    if (!tli_svg_spend(document, TLI_SVG_ELEMENTS, 1)) return NULL;
    tli_svg_element *element = tli_svg_allocate(document, sizeof *element), *before = parser->last_child;
    if (!element) return NULL;
    *element = (tli_svg_element){.tag = tag,
                                 .name = tli_svg_copy(document, name, size),
                                 .line = document->line,
                                 .parent = parser->open,
                                 .weight = size};
    if (before) {
        before->next = element;
        element->previous = before->tag == TLI_SVG_CHARACTERS ? before->previous : before;
    } else if (parser->open) parser->open->first_child = element;
    else document->root = element;
    if (parser->latest) parser->latest->following = element;
    parser->latest = parser->last_child = element;
    return element->name ? element : NULL;
}

static void end_characters(Parser *parser) {
    if (parser->characters.count)
        add_child(parser, TLI_SVG_CHARACTERS, parser->characters.items, parser->characters.count);
    parser->characters.count = 0;
}

static bool add_attribute(tli_svg_document *document, tli_svg_element *element, const char *name,
                          const char *value) {
    value = tli_svg_skip_space(value);
    size_t name_size = strlen(name), size = tli_svg_trimmed_size(value, strlen(value));
    if (!tli_svg_spend(document, TLI_SVG_BYTES, name_size + size + sizeof(tli_svg_attribute))) return false;
    element->weight += name_size + size;
    element->attributes[element->attribute_count++] =
        (tli_svg_attribute){tli_svg_copy(document, name, name_size), tli_svg_copy(document, value, size)};
    return !document->failed;
}

static bool add_attributes(tli_svg_document *document, tli_svg_element *element, const XML_Char **pairs) {
    size_t count = 0;
    while (pairs[2 * count]) count++;
    element->attributes = tli_svg_allocate(document, count * sizeof *element->attributes);
    for (size_t i = 0; element->attributes && i < count; i++) {
        const char *name = attribute_name(pairs[2 * i]);
        if (name && !add_attribute(document, element, name, pairs[2 * i + 1])) break;
    }
    return !document->failed;
}

// Of two with one id, the first is found.
static void list_by_id(tli_svg_document *document, const tli_svg_element *element) {
    const char *id = tli_svg_get(element, "id");
    if (!id) return;
    uint64_t key = tli_hash_bytes(id, strlen(id));
    if (!tli_map_find(&document->elements_by_id, key))
        tli_svg_require_memory(document, tli_map_put(&document->elements_by_id, key, (uintptr_t)element));
}

static void XMLCALL start_element(void *user, const XML_Char *full_name, const XML_Char **attributes) {
    Parser *parser = user;
    tli_svg_document *document = parser->document;
    if (!proceed(parser) || !tli_svg_check_depth(document, ++parser->depth)) return;
    const char *name = local_name(full_name);
    if (!document->root && (!name || tag_of(name) != TLI_SVG_SVG)) {
        tli_svg_fail(document, TL_ERROR_FORMAT, "it is no SVG file: its root is <%.80s>, not <svg>",
                     name ? name : full_name);
        return;
    }
    if (!name || parser->foreign_depth) {
        parser->foreign_depth++;
        return;
    }
    if (tli_svg_has_word(ACTIVE, name)) tli_svg_lack(document, "<%s>", name);
    end_characters(parser);
    tli_svg_element *element = add_child(parser, tag_of(name), name, strlen(name));
    if (!element || !add_attributes(document, element, attributes)) return;
    list_by_id(document, element);
    parser->open = element;
    parser->last_child = NULL;
}

static void XMLCALL end_element(void *user, const XML_Char *name) {
    (void)name;
    Parser *parser = user;
    if (!proceed(parser)) return;
    parser->depth--;
    if (parser->foreign_depth) {
        parser->foreign_depth--;
        return;
    }
    end_characters(parser);
    parser->last_child = parser->open;
    parser->open = parser->open->parent;
}

static bool holds_characters(const tli_svg_element *element) {
    if (element->tag == TLI_SVG_GROUP) element = element->parent; // a link within a text
    return element->tag == TLI_SVG_TEXT || element->tag == TLI_SVG_TSPAN || element->tag == TLI_SVG_STYLE;
}

static void XMLCALL add_characters(void *user, const XML_Char *text, int length) {
    Parser *parser = user;
    if (!proceed(parser) || parser->foreign_depth || length <= 0 || !holds_characters(parser->open)) return;
    size_t before = parser->characters.count, size = (size_t)length;
    if (tli_svg_require_memory(parser->document, tli_array_extend(&parser->characters, before + size)))
        memcpy(parser->characters.items + before, text, size);
}

static void XMLCALL declare_entity(void *user, const XML_Char *name, int is_parameter, const XML_Char *value,
                                   int length, const XML_Char *base, const XML_Char *system_id,
                                   const XML_Char *public_id, const XML_Char *notation) {
    (void)name, (void)is_parameter, (void)base, (void)system_id, (void)public_id, (void)notation;
    Parser *parser = user;
    if (!proceed(parser)) return;
    if (!value) tli_svg_lack(parser->document, "an external entity");
    else if (memchr(value, '&', (size_t)length) && ++parser->nesting_entities > MAX_NESTING_ENTITIES)
        tli_svg_fail(parser->document, TL_ERROR_LIMIT, "over %d entities refer to others; write them out",
                     MAX_NESTING_ENTITIES);
}

static void XMLCALL read_instruction(void *user, const XML_Char *target, const XML_Char *data) {
    (void)data;
    Parser *parser = user;
    if (proceed(parser) && strcmp(target, "xml-stylesheet") == 0)
        tli_svg_lack(parser->document, "<?xml-stylesheet?>");
}

static void report_error(const Parser *parser) {
    tli_svg_document *document = parser->document;
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    document->line = (size_t)XML_GetCurrentLineNumber(parser->expat);
    if (error == XML_ERROR_NO_MEMORY) tli_svg_require_memory(document, false);
    else if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        tli_svg_fail(document, TL_ERROR_LIMIT,
                     "its entities expand it past 8 MiB and twice its size; write them out");
    else if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING)
        tli_svg_fail(document, TL_ERROR_FORMAT, "%s; save it as UTF-8, and declare that",
                     XML_ErrorString(error));
    else
        tli_svg_fail(document, TL_ERROR_FORMAT, "the XML is malformed at column %zu: %s",
                     (size_t)XML_GetCurrentColumnNumber(parser->expat) + 1, XML_ErrorString(error));
}

static bool starts_with(tl_bytes contents, const char *mark) {
    return contents.size >= strlen(mark) && memcmp(contents.data, mark, strlen(mark)) == 0;
}

// As in a browser, a byte order mark overrules a declaration that an editor left as it was.
static const char *marked_encoding(tl_bytes contents) {
    if (starts_with(contents, "\xFF\xFE") || starts_with(contents, "\xFE\xFF")) return "UTF-16";
    return starts_with(contents, "\xEF\xBB\xBF") ? "UTF-8" : NULL;
}

bool tli_svg_parse_xml(tli_svg_document *document, tl_bytes contents) {
    static const XML_Memory_Handling_Suite MEMORY = {tl_alloc, tl_realloc, tl_free};
    if (starts_with(contents, "\x1F\x8B"))
        return tli_svg_fail(document, TL_ERROR_FORMAT,
                            "it is compressed, as an .svgz is; unpack it with gunzip");
    Parser parser = {.document = document,
                     .expat = XML_ParserCreate_MM(marked_encoding(contents), &MEMORY, SEPARATOR)};
    if (!tli_svg_require_memory(document, parser.expat)) return false;
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, start_element, end_element);
    XML_SetCharacterDataHandler(parser.expat, add_characters);
    XML_SetEntityDeclHandler(parser.expat, declare_entity);
    XML_SetProcessingInstructionHandler(parser.expat, read_instruction);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser.expat, FREE_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser.expat, 2);
    if (XML_Parse(parser.expat, contents.data, (int)contents.size, XML_TRUE) != XML_STATUS_OK)
        report_error(&parser);
    XML_ParserFree(parser.expat);
    tli_array_free(&parser.characters);
    memset(document->spent, 0, sizeof document->spent); // drawing counts the elements afresh
    return !document->failed;
}
