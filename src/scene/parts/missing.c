// The error for a part that is not there, which says what is.
#include "scene/parts/search.h"

#include "base/utf8.h"

enum { LIST_SIZE = 240 };

typedef struct {
    char text[LIST_SIZE + sizeof "..."];
    size_t size;
} List;

static bool is_in_search(const tli_search *search, tli_range range) {
    TLI_EACH(const tli_range, outer, &search->outer.ranges)
        if (range.first >= outer->first && range.first < outer->end) return true;
    return !search->node->is_part;
}

static void list_labels(List *list, const tli_search *search, const tli_labels *labels, char separator) {
    TLI_EACH(const tli_label, label, labels) {
        const char *text = search->cache->marks.text.items + label->start;
        if (list->size >= LIST_SIZE) return;
        if (*text == ' ' || label->next_alike || !is_in_search(search, label->range)) continue;
        if (list->size && separator != ' ') list->text[list->size++] = separator;
        if (list->size && list->size < LIST_SIZE) list->text[list->size++] = ' ';
        size_t room = LIST_SIZE - list->size;
        size_t size = tli_utf8_valid_length(text, label->size < room ? label->size : room);
        memcpy(list->text + list->size, text, size);
        list->size += size;
        if (size == label->size && list->size < LIST_SIZE) continue;
        memcpy(list->text + list->size, "...", sizeof "...");
        list->size = LIST_SIZE;
    }
}

void tli_report_missing(const tli_search *search) {
    static const char *const UNITS[TLI_UNITS] = {"letter", "word", "line", "row", "cell"};
    const tli_selector *selector = &search->selector;
    const tli_marks *marks = &search->cache->marks;
    tli_node_name name = tli_name_node(search->node);
    size_t choices = search->found.choices;
    if (selector->type == TLI_ONE_CELL) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has %zu row(s), and %zu cell(s) in row %zu; both count from 0",
                search->call, name.text, marks->first_cells.count, choices, selector->row);
    } else if (!selector->name) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has %zu %s(s), counted from 0, and so no number %zu", search->call,
                name.text, choices, selector->type == TLI_ONE_COLUMN ? "column" : UNITS[selector->unit],
                selector->index);
    } else if (choices) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has \"%.60s\" %zu time(s), counted from 0, and so no number %zu",
                search->call, name.text, selector->name, choices, selector->index);
    } else {
        List list = {0};
        list_labels(&list, search, &marks->names, ',');
        list_labels(&list, search, &marks->tokens, ' ');
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has no \"%.60s\"; it has %s", search->call, name.text,
                selector->name, list.size ? list.text : "no parts");
    }
}
