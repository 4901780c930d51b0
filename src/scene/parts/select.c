// From a selector to the primitives that it stands for.
#include "scene/parts/parts.h"

#include "base/ascii.h"

// ---- Names and tokens ----

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static const char *skip_spaces(const char *at) {
    while (is_space(*at)) at++;
    return at;
}

// What follows the label in `name`, or NULL if that does not start with it.
static const char *match_label(const char *name, const tli_marks *marks, const tli_label *label) {
    return strncmp(name, marks->text.items + label->start, label->size) == 0 ? name + label->size : NULL;
}

// The same for a token, which may be in braces. A command does not match the start of a longer one.
static const char *match_token(const char *name, const tli_marks *marks, const tli_label *token) {
    const char *text = marks->text.items + token->start;
    if (token->size == 1 && *text == ' ') return is_space(*name) ? name : NULL;
    name = skip_spaces(name);
    const char *rest = match_label(name, marks, token);
    if (rest && *text == '\\' && tli_is_letter(text[token->size - 1]) && tli_is_letter(*rest)) return NULL;
    if (rest || *name != '{') return rest;
    rest = match_label(skip_spaces(name + 1), marks, token);
    return rest && *skip_spaces(rest) == '}' ? skip_spaces(rest) + 1 : NULL;
}

// Such as \right, \, and &.
static bool may_be_left_out(const tli_marks *marks, const tli_label *token) {
    char first = marks->text.items[token->start];
    return token->range.first == token->range.end && (first == '\\' || first == '&' || first == '~');
}

// How many tokens, from `first` on, spell the name; zero if they do not.
static size_t match_tokens(const char *name, const tli_marks *marks, size_t first) {
    for (size_t i = first; i < marks->tokens.count; i++) {
        const char *rest = match_token(name, marks, &marks->tokens.items[i]);
        if (!rest && (i == first || !may_be_left_out(marks, &marks->tokens.items[i]))) return 0;
        if (rest && !*skip_spaces(name = rest)) return i + 1 - first;
    }
    return 0;
}

static bool add_unless_within_last(tli_ranges *found, tli_range range) {
    if (range.first == range.end || (found->count && range.first < found->items[found->count - 1].end))
        return true;
    return tli_array_push(found, range);
}

static bool find_occurrences(const char *name, const tli_marks *marks, tli_ranges *found) {
    const uint64_t *first = tli_map_find(&marks->first_named, tli_hash_text(name));
    for (const tli_label *label = first ? &marks->names.items[*first] : NULL; label;
         label = label->next_alike ? &marks->names.items[label->next_alike] : NULL) {
        const char *rest = match_label(name, marks, label);
        if (rest && !*rest && !add_unless_within_last(found, label->range)) return false;
    }
    if (found->count) return true;
    const tli_label *tokens = marks->tokens.items;
    name = skip_spaces(name);
    for (size_t i = 0; i < marks->tokens.count; i++) {
        size_t length = match_tokens(name, marks, i);
        if (!length) continue;
        tli_range range = {tokens[i].range.first, tokens[i + length - 1].range.end};
        if (!add_unless_within_last(found, range)) return false;
        i += length - 1;
    }
    return true;
}

static bool find_gaps(const tli_ranges *letters, size_t count, tli_ranges *found) {
    uint32_t from = 0;
    TLI_EACH(const tli_range, letter, letters) {
        if (!add_unless_within_last(found, (tli_range){from, letter->first})) return false;
        from = letter->end;
    }
    return add_unless_within_last(found, (tli_range){from, (uint32_t)count});
}

// ---- Choosing ----

// Ranges in order, which need not be ours.
typedef struct {
    const tli_range *items;
    size_t count;
} Choices;

static size_t first_ending_after(Choices choices, uint32_t primitive) {
    size_t low = 0, high = choices.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (choices.items[middle].end <= primitive) low = middle + 1;
        else high = middle;
    }
    return low;
}

// Within a part, rows count from its first.
static Choices cells_of_row(const tli_marks *marks, size_t row, const tli_ranges *outer) {
    const tli_ranges *rows = &marks->units[TL_UNIT_ROW];
    if (outer && outer->count && row < rows->count)
        row += first_ending_after((Choices){rows->items, rows->count}, outer->items[0].first);
    const tli_ranges *cells = &marks->units[TL_UNIT_CELL];
    if (row >= marks->first_cells.count || !cells->count) return (Choices){0};
    size_t first = marks->first_cells.items[row];
    size_t end = row + 1 < marks->first_cells.count ? marks->first_cells.items[row + 1] : cells->count;
    return (Choices){cells->items + first, end - first};
}

static bool take(tli_selection *selection, const tli_selector *selector, tli_range range) {
    bool takes_all = selector->type == TLI_EVERY_OCCURRENCE || selector->type == TLI_NO_LETTER;
    bool is_chosen = takes_all || selection->choices == selector->index ||
                     (selector->type == TLI_LAST_UNITS && selection->choices > selector->index);
    selection->choices++;
    return !is_chosen || tli_array_push(&selection->ranges, range);
}

static bool choose_within(tli_selection *selection, const tli_selector *selector, Choices choices,
                          tli_range outer) {
    for (size_t i = first_ending_after(choices, outer.first);
         i < choices.count && choices.items[i].first < outer.end; i++) {
        tli_range range = choices.items[i];
        bool sticks_out = range.first < outer.first || range.end > outer.end;
        if (sticks_out && selector->name) continue;
        if (range.first < outer.first) range.first = outer.first;
        if (range.end > outer.end) range.end = outer.end;
        if (!take(selection, selector, range)) return false;
    }
    return true;
}

static bool choose(tli_selection *selection, const tli_selector *selector, Choices choices,
                   const tli_ranges *outer) {
    if (outer) {
        TLI_EACH(const tli_range, range, outer)
            if (!choose_within(selection, selector, choices, *range)) return false;
    } else if (selector->type == TLI_ONE_UNIT) { // at once, since a text may have a part for each letter
        selection->choices = choices.count;
        return selector->index >= choices.count ||
               tli_array_push(&selection->ranges, choices.items[selector->index]);
    } else {
        for (size_t i = 0; i < choices.count; i++)
            if (!take(selection, selector, choices.items[i])) return false;
    }
    return true;
}

// Its choices are the cells of the longest row.
static bool choose_column(tli_selection *selection, const tli_selector *selector, const tli_marks *marks,
                          const tli_ranges *outer) {
    size_t longest = 0;
    for (size_t row = 0; row < marks->first_cells.count; row++) {
        selection->choices = 0;
        if (!choose(selection, selector, cells_of_row(marks, row, NULL), outer)) return false;
        if (longest < selection->choices) longest = selection->choices;
    }
    selection->choices = longest;
    return true;
}

// A letter comes at the start of its share of the time.
static bool choose_untyped(tli_selection *selection, double typed, const tli_ranges *letters,
                           const tli_ranges *outer) {
    if (!choose(selection, &(tli_selector){.type = TLI_LAST_UNITS}, (Choices){letters->items, letters->count},
                outer))
        return false;
    tli_ranges *ranges = &selection->ranges;
    size_t shown = (size_t)ceil(fmin(fmax(typed, 0), 1) * (double)ranges->count - 1e-3);
    ranges->count -= shown;
    if (ranges->count) memmove(ranges->items, ranges->items + shown, ranges->count * sizeof *ranges->items);
    return true;
}

bool tli_select(const tli_selector *selector, const tli_marks *marks, size_t count, const tli_ranges *outer,
                tli_selection *selection) {
    selection->ranges.count = selection->choices = 0;
    const tli_ranges *units = &marks->units[selector->unit];
    if (selector->type == TLI_ONE_UNIT || selector->type == TLI_LAST_UNITS)
        return choose(selection, selector, (Choices){units->items, units->count}, outer);
    if (selector->type == TLI_UNTYPED) return choose_untyped(selection, selector->typed, units, outer);
    if (selector->type == TLI_ONE_CELL)
        return choose(selection, selector, cells_of_row(marks, selector->row, outer), outer);
    if (selector->type == TLI_ONE_COLUMN) return choose_column(selection, selector, marks, outer);
    tli_ranges found = {0};
    bool has_memory = selector->name ? find_occurrences(selector->name, marks, &found)
                                     : find_gaps(&marks->units[TL_UNIT_LETTER], count, &found);
    has_memory = has_memory && choose(selection, selector, (Choices){found.items, found.count}, outer);
    tli_array_free(&found);
    return has_memory;
}

tl_vec3 tli_ranges_center(const tli_ranges *ranges, const tli_sketch *sketch) {
    tl_bounds bounds = TLI_NO_BOUNDS;
    TLI_EACH(const tli_range, range, ranges)
        if (range->end > range->first)
            tli_primitives_bounds(sketch->primitives + range->first, range->end - range->first, &TLI_IDENTITY,
                                  &bounds);
    return tli_bounds_empty(&bounds) ? (tl_vec3){0, 0, 0} : tli_bounds_center(&bounds);
}
