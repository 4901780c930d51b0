// Splits CSS into rules and declarations. It cuts a copy of the text in place.
#include "scene/svg/css.h"

#include "scene/svg/style.h"

static bool is_quote(char c) { return c == '"' || c == '\''; }

// From an opening quote to the closing one, or to the last character.
static char *string_end(char *at) {
    char quote = *at;
    while (at[1] && *++at != quote)
        if (*at == '\\' && at[1]) at++;
    return at;
}

// A copy, with spaces in place of its comments.
static char *without_comments(tli_svg_document *document, const char *text) {
    char *copy = tli_svg_copy(document, text, strlen(text));
    for (char *at = copy; at && *at; at++) {
        if (is_quote(*at)) at = string_end(at);
        else if (at[0] == '/' && at[1] == '*') {
            char *end = at + 2;
            while (*end && !(end[0] == '*' && end[1] == '/')) end++;
            memset(at, ' ', (size_t)(end - at) + (*end ? 2 : 0));
        }
    }
    return copy;
}

// The first of some characters outside strings and brackets, or the end.
static char *find_outside(char *at, const char *wanted) {
    for (size_t depth = 0; *at && (depth || !strchr(wanted, *at)); at++) {
        if (is_quote(*at)) at = string_end(at);
        else if (strchr("([{", *at)) depth++;
        else if (depth && strchr(")]}", *at)) depth--;
    }
    return at;
}

// Cuts off and trims what comes before a separator, and moves `at` past that.
static char *cut(char **at, const char *separator) {
    char *start = *at + strspn(*at, TLI_SVG_SPACE), *end = find_outside(start, separator);
    *at = *end ? end + 1 : end;
    start[tli_svg_trimmed_size(start, (size_t)(end - start))] = 0;
    return start;
}

static void add_declarations(tli_svg_document *document, char *text, uint64_t rank,
                             tli_svg_declarations *list) {
    while (*text && !document->failed) {
        char *rest = cut(&text, ";");
        const tli_svg_property *property = tli_svg_find_property(cut(&rest, ":"), true);
        if (!property) continue;
        const char *value = cut(&rest, "!");
        uint64_t weight = tli_svg_is(tli_svg_skip_space(rest), "important") ? TLI_CSS_IMPORTANT : 0;
        tli_svg_declaration declaration = {rank | weight | list->count, property, value};
        tli_svg_require_memory(document, tli_array_push(list, declaration));
    }
}

void tli_css_add_declarations(tli_svg_document *document, const char *text, uint64_t rank,
                              tli_svg_declarations *list) {
    char *copy = without_comments(document, text);
    if (copy) add_declarations(document, copy, rank, list);
}

static void skip_at_rule(tli_svg_document *document, char **at) {
    tli_svg_lack(document, "the CSS rule @%.*s", (int)strspn(*at + 1, "abcdefghijklmnopqrstuvwxyz-"),
                 *at + 1);
    bool has_block = *find_outside(*at, ";{") == '{';
    cut(at, ";{");
    if (has_block) cut(at, "}");
}

static void add_rule(tli_css_sheet *sheet, char **at) {
    char *selectors = cut(at, "{");
    tli_css_rule rule = {.first_declaration = sheet->declarations.count};
    add_declarations(sheet->document, cut(at, "}"), TLI_CSS_IN_SHEET, &sheet->declarations);
    rule.declaration_count = sheet->declarations.count - rule.first_declaration;
    while (rule.declaration_count && *selectors && !sheet->document->failed)
        tli_css_add_selector(sheet, cut(&selectors, ","), rule);
}

void tli_css_add_rules(tli_css_sheet *sheet, const char *text) {
    char *at = without_comments(sheet->document, text);
    while (at && *at && !sheet->document->failed) {
        if (strchr(TLI_SVG_SPACE, *at)) at++;
        else if (*at == '@') skip_at_rule(sheet->document, &at);
        else add_rule(sheet, &at);
    }
}

void tli_css_release(tli_css_sheet *sheet) {
    tli_array_free(&sheet->rules);
    tli_array_free(&sheet->tests);
    tli_array_free(&sheet->declarations);
    tli_map_free(&sheet->rules_by_key);
}
