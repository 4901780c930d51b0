// Reads CSS selectors, and matches them to elements from right to left.
#include "scene/svg/css.h"
#include "scene/svg/values.h"

enum {
    MAX_TESTS = 64, // in a selector, so that no count in a specificity reaches the next
    TYPE_WEIGHT = 1,
    CLASS_WEIGHT = 1 << 8,
    ID_WEIGHT = 1 << 16,
    STEPS_FOR_A_DECLARATION = 4, // it takes memory too
};

// ---- Reading ----

static bool is_of_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_' || (unsigned char)c > 127;
}

static const char *take_name(tli_svg_document *document, const char **at) {
    const char *start = *at;
    while (is_of_name(**at)) ++*at;
    return *at > start ? tli_svg_copy(document, start, (size_t)(*at - start)) : NULL;
}

static const char *take_value(tli_svg_document *document, const char **at) {
    if (**at != '"' && **at != '\'') return take_name(document, at);
    const char *start = *at + 1, *end = strchr(start, **at);
    if (!end) return NULL;
    *at = end + 1;
    return tli_svg_copy(document, start, (size_t)(end - start));
}

static bool take_attribute_test(tli_svg_document *document, const char **at, tli_css_test *test) {
    *test = (tli_css_test){.type = TLI_CSS_ATTRIBUTE, .name = take_name(document, at)};
    *at = tli_svg_skip_space(*at);
    if (**at && **at != ']') {
        test->relation = **at;
        if (strchr("~|^$*", **at)) ++*at;
        test->value = tli_svg_take(at, "=") ? take_value(document, at) : NULL;
        if (!test->value) return false;
        *at = tli_svg_skip_space(*at);
    }
    if (**at != ']') return false;
    ++*at;
    return test->name;
}

static bool take_pseudo_class(tli_svg_document *document, const char **at, tli_css_test *test) {
    const char *name = take_name(document, at);
    test->type = tli_svg_is(name, "root") ? TLI_CSS_ROOT : TLI_CSS_FIRST_CHILD;
    return tli_svg_is(name, "root") || tli_svg_is(name, "first-child");
}

static bool take_combinator(const char **at, tli_css_test *test) {
    *at = tli_svg_skip_space(*at);
    test->type = tli_svg_take(at, ">")   ? TLI_CSS_CHILD
                 : tli_svg_take(at, "+") ? TLI_CSS_NEXT_SIBLING
                                         : TLI_CSS_DESCENDANT;
    return **at;
}

static bool take_test(tli_svg_document *document, const char **at, tli_css_test *test) {
    char first = **at;
    if (strchr(TLI_SVG_SPACE ">+", first)) return take_combinator(at, test);
    if (tli_svg_take(at, "[")) return take_attribute_test(document, at, test);
    if (strchr("*:#.", first)) ++*at;
    if (first == '*') return true;
    if (first == ':') return take_pseudo_class(document, at, test);
    test->type = first == '#' ? TLI_CSS_ID : first == '.' ? TLI_CSS_CLASS : TLI_CSS_TYPE;
    test->name = take_name(document, at);
    return test->name;
}

static bool is_combinator(tli_css_test_type type) { return type >= TLI_CSS_DESCENDANT; }

static uint32_t weight_of(tli_css_test_type type) {
    if (type == TLI_CSS_ANY || is_combinator(type)) return 0;
    return type == TLI_CSS_ID ? ID_WEIGHT : type == TLI_CSS_TYPE ? TYPE_WEIGHT : CLASS_WEIGHT;
}

static uint64_t key_of(tli_css_test_type type, const char *name, size_t size) {
    return tli_hash_bytes(name, size) + type;
}

// By the rarest thing that the selected element itself must have.
static uint64_t key_of_rule(const tli_css_test *tests, size_t count) {
    tli_css_test best = {.type = TLI_CSS_ANY, .name = ""};
    while (count-- > 0 && !is_combinator(tests[count].type))
        if (tests[count].type <= TLI_CSS_CLASS && weight_of(tests[count].type) > weight_of(best.type))
            best = tests[count];
    return key_of(best.type, best.name, strlen(best.name));
}

void tli_css_add_selector(tli_css_sheet *sheet, const char *selector, tli_css_rule rule) {
    tli_svg_document *document = sheet->document;
    rule.first_test = sheet->tests.count;
    for (const char *at = selector; *at; rule.test_count++) {
        tli_css_test test = {0};
        if (rule.test_count == MAX_TESTS || !take_test(document, &at, &test)) {
            tli_svg_lack(document, "the CSS selector \"%.60s\"", selector);
            return;
        }
        if (!tli_svg_spend(document, TLI_SVG_CSS_STEPS, STEPS_FOR_A_DECLARATION) ||
            !tli_svg_require_memory(document, tli_array_push(&sheet->tests, test)))
            return;
        rule.specificity += weight_of(test.type);
    }
    if (!rule.test_count) return;
    uint64_t key = key_of_rule(sheet->tests.items + rule.first_test, rule.test_count);
    const uint64_t *latest = tli_map_find(&sheet->rules_by_key, key);
    rule.next = latest ? (size_t)*latest : 0;
    tli_svg_require_memory(document, tli_array_push(&sheet->rules, rule) &&
                                         tli_map_put(&sheet->rules_by_key, key, sheet->rules.count));
}

// ---- Matching ----

static bool is_related(const char *value, char relation, const char *wanted) {
    size_t size = strlen(value), wanted_size = strlen(wanted);
    bool starts = strncmp(value, wanted, wanted_size) == 0;
    switch (relation) {
    case '~': return tli_svg_has_word(value, wanted);
    case '|': return starts && (size == wanted_size || value[wanted_size] == '-');
    case '^': return starts;
    case '$': return size >= wanted_size && strcmp(value + size - wanted_size, wanted) == 0;
    case '*': return strstr(value, wanted);
    default: return starts && size == wanted_size;
    }
}

static bool has_attribute(tli_svg_document *document, const tli_svg_element *element, const char *name,
                          char relation, const char *wanted) {
    const char *value = tli_svg_get(element, name);
    size_t bytes = element->attribute_count + (value && wanted ? strlen(value) + strlen(wanted) : 0);
    return tli_svg_spend(document, TLI_SVG_CSS_STEPS, bytes / 8) && value &&
           (!wanted || is_related(value, relation, wanted));
}

static bool passes(tli_svg_document *document, const tli_css_test *test, const tli_svg_element *element) {
    switch (test->type) {
    case TLI_CSS_TYPE: return strcmp(element->name, test->name) == 0;
    case TLI_CSS_ID: return has_attribute(document, element, "id", '=', test->name);
    case TLI_CSS_CLASS: return has_attribute(document, element, "class", '~', test->name);
    case TLI_CSS_ATTRIBUTE: return has_attribute(document, element, test->name, test->relation, test->value);
    case TLI_CSS_FIRST_CHILD: return !element->previous;
    case TLI_CSS_ROOT: return !element->parent;
    default: return true;
    }
}

// Once a search has run out of ancestors, starting it from higher up cannot help. To know that keeps a
// selector with many descendant combinators from taking exponential time.
typedef enum { MATCHES, FAILS_HERE, FAILS_ABOVE_TOO } Outcome;

static Outcome match(tli_svg_document *document, const tli_css_test *tests, size_t count,
                     const tli_svg_element *element) {
    while (count-- > 0) {
        tli_css_test_type type = tests[count].type;
        if (!tli_svg_spend(document, TLI_SVG_CSS_STEPS, 1)) return FAILS_ABOVE_TOO;
        if (type == TLI_CSS_DESCENDANT) {
            Outcome outcome = FAILS_HERE;
            while (outcome == FAILS_HERE && element->parent) {
                element = element->parent;
                outcome = match(document, tests, count, element);
            }
            return outcome == MATCHES ? MATCHES : FAILS_ABOVE_TOO;
        }
        if (type == TLI_CSS_CHILD) element = element->parent;
        if (type == TLI_CSS_NEXT_SIBLING) element = element->previous;
        if (!element || !passes(document, &tests[count], element)) return FAILS_HERE;
    }
    return MATCHES;
}

static void add_declarations(const tli_css_sheet *sheet, const tli_css_rule *rule,
                             tli_svg_declarations *list) {
    if (!tli_svg_spend(sheet->document, TLI_SVG_CSS_STEPS,
                       STEPS_FOR_A_DECLARATION * rule->declaration_count) ||
        !tli_svg_require_memory(sheet->document,
                                tli_array_reserve(list, list->count + rule->declaration_count)))
        return;
    for (size_t i = 0; i < rule->declaration_count; i++) {
        tli_svg_declaration declaration = sheet->declarations.items[rule->first_declaration + i];
        declaration.rank |= (uint64_t)rule->specificity << TLI_CSS_SPECIFICITY_SHIFT;
        list->items[list->count++] = declaration;
    }
}

static void try_rules(const tli_css_sheet *sheet, uint64_t key, const tli_svg_element *element,
                      tli_svg_declarations *list) {
    const uint64_t *latest = tli_map_find(&sheet->rules_by_key, key);
    for (size_t number = latest ? (size_t)*latest : 0; number && !sheet->document->failed;) {
        const tli_css_rule *rule = &sheet->rules.items[number - 1];
        if (match(sheet->document, sheet->tests.items + rule->first_test, rule->test_count, element) ==
            MATCHES)
            add_declarations(sheet, rule, list);
        number = rule->next;
    }
}

void tli_css_select(const tli_css_sheet *sheet, const tli_svg_element *element, tli_svg_declarations *list) {
    const char *id = tli_svg_get(element, "id"), *classes = tli_svg_get(element, "class");
    try_rules(sheet, key_of(TLI_CSS_ANY, "", 0), element, list);
    try_rules(sheet, key_of(TLI_CSS_TYPE, element->name, strlen(element->name)), element, list);
    if (id) try_rules(sheet, key_of(TLI_CSS_ID, id, strlen(id)), element, list);
    while (classes && *classes) {
        size_t size = strcspn(classes, TLI_SVG_SPACE);
        try_rules(sheet, key_of(TLI_CSS_CLASS, classes, size), element, list);
        classes = tli_svg_skip_space(classes + size);
    }
}
