// Words, numbers, lengths and references.
#include "scene/svg/values.h"

#include "base/ascii.h"

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

size_t tli_svg_trimmed_size(const char *text, size_t size) {
    while (size > 0 && strchr(TLI_SVG_SPACE, text[size - 1])) size--;
    return size;
}

bool tli_svg_has_word(const char *list, const char *word) {
    while (*list) {
        size_t size = strcspn(list, TLI_SVG_SPACE);
        if (strncmp(list, word, size) == 0 && !word[size]) return true;
        list = tli_svg_skip_space(list + size);
    }
    return false;
}

// The text past `start`, or NULL if it does not begin so.
static const char *after(const char *text, const char *start) {
    for (; *start; start++, text++)
        if (lower(*text) != lower(*start)) return NULL;
    return text;
}

// A start that ends in a letter must end a word: "red" is not the start of "redder".
bool tli_svg_take(const char **at, const char *start) {
    const char *rest = after(*at, start);
    if (!rest || (tli_is_letter(*rest) && tli_is_letter(start[strlen(start) - 1]))) return false;
    *at = tli_svg_skip_space(rest);
    return true;
}

bool tli_svg_is(const char *text, const char *keyword) {
    const char *rest = text ? after(text, keyword) : NULL;
    return rest && !*rest;
}

static bool end_item(const char **at, const char *end) {
    *at = tli_svg_skip_space(end);
    tli_svg_take(at, ",");
    return true;
}

bool tli_svg_take_number(const char **at, double *number) {
    const char *next = *at;
    return tli_svg_read_number(&next, number) && end_item(at, next);
}

bool tli_svg_take_share(const char **at, double *share) {
    const char *next = *at;
    if (!tli_svg_read_number(&next, share)) return false;
    if (tli_svg_take(&next, "%")) *share /= 100;
    return end_item(at, next);
}

typedef struct {
    const char *name;
    double size;
} Unit;

static double take_unit(const char **at, const Unit *units, size_t count, double otherwise) {
    for (size_t i = 0; i < count; i++)
        if (tli_svg_take(at, units[i].name)) return units[i].size;
    return otherwise;
}

bool tli_svg_take_angle(const char **at, double *angle) {
    static const Unit UNITS[] = {
        {"deg", TLI_TURN / 360}, {"grad", TLI_TURN / 400}, {"rad", 1}, {"turn", TLI_TURN}};
    const char *next = *at;
    if (!tli_svg_read_number(&next, angle)) return false;
    *angle *= take_unit(&next, UNITS, TLI_COUNT(UNITS), TLI_TURN / 360);
    return end_item(at, next);
}

// Negative for a unit that is not known.
static double take_length_unit(const char **at, const tli_svg_units *units) {
    double across = units->page.x / 100, down = units->page.y / 100;
    const Unit known[] = {
        {"px", 1},
        {"pt", 96.0 / 72},
        {"pc", 16},
        {"in", 96},
        {"cm", 96 / 2.54},
        {"mm", 96 / 25.4},
        {"q", 96 / 101.6},
        {"em", units->em},
        {"ex", units->em / 2},
        {"ch", units->em / 2},
        {"rem", units->root_em},
        {"vw", across},
        {"vh", down},
        {"vmin", fmin(across, down)},
        {"vmax", fmax(across, down)},
    };
    double size = take_unit(at, known, TLI_COUNT(known), -1);
    if (size >= 0) return size;
    int letters = 0;
    while (letters < 16 && tli_is_letter((*at)[letters])) letters++;
    tli_svg_lack(units->document, "the unit \"%.*s\"", letters, *at);
    return -1;
}

bool tli_svg_take_length(const char **at, const tli_svg_units *units, tli_svg_length *length) {
    const char *next = *at;
    double number;
    if (!tli_svg_read_number(&next, &number)) return false;
    bool is_share = tli_svg_take(&next, "%");
    double unit = is_share ? 0.01 : tli_is_letter(*next) ? take_length_unit(&next, units) : 1;
    if (unit < 0 || !tli_svg_is_modest(number * unit)) return false;
    *length = (tli_svg_length){number * unit, is_share};
    return end_item(at, next);
}

bool tli_svg_parse_length(const char *text, const tli_svg_units *units, tli_svg_length *length) {
    tli_svg_length read;
    if (!text || !tli_svg_take_length(&text, units, &read) || *text) return false;
    *length = read;
    return true;
}

bool tli_svg_take_url(const char **at, tli_svg_document *document, tli_svg_element **element) {
    const char *start = *at;
    if (!tli_svg_take(&start, "url(")) return false;
    const char *closer = tli_svg_take(&start, "'") ? "'" : tli_svg_take(&start, "\"") ? "\"" : ")";
    size_t size = strcspn(start, closer);
    const char *end = start + size;
    if (!tli_svg_take(&end, closer) || (*closer != ')' && !tli_svg_take(&end, ")"))) return false;
    *element = tli_svg_find(document, start, tli_svg_trimmed_size(start, size));
    *at = end;
    return true;
}
