// HarfBuzz has no table of bidirectional classes, so they are worked out from its scripts and
// general categories. Names such as W4 are the rules of UAX #9.
#include "scene/text/bidi.h"

#include <stdbool.h>
#include <string.h>

#include <hb.h>

// Until its last pass, the algorithm keeps each character's class where its level will go.
typedef enum {
    LEFT,          // L
    RIGHT,         // R
    ARABIC_LETTER, // AL
    DIGIT,         // EN
    ARABIC_DIGIT,  // AN
    SIGN,          // ES
    UNIT,          // ET
    SEPARATOR,     // CS
    MARK,          // NSM and BN
    NEUTRAL,       // ON and WS
} Class;

static const struct {
    uint32_t first, last;
    Class class;
} EXCEPTIONS[] = {
    {'#', '%', UNIT},
    {'+', '+', SIGN},
    {',', ',', SEPARATOR},
    {'-', '-', SIGN},
    {'.', '/', SEPARATOR},
    {'0', '9', DIGIT},
    {':', ':', SEPARATOR},
    {0xA0, 0xA0, SEPARATOR},
    {0xB0, 0xB1, UNIT},
    {0xB2, 0xB3, DIGIT},
    {0xB9, 0xB9, DIGIT},
    {0x600, 0x605, ARABIC_DIGIT},
    {0x609, 0x60A, UNIT},
    {0x60C, 0x60C, SEPARATOR},
    {0x61B, 0x61F, ARABIC_LETTER},
    {0x640, 0x640, ARABIC_LETTER},
    {0x660, 0x669, ARABIC_DIGIT},
    {0x66A, 0x66A, UNIT},
    {0x66B, 0x66C, ARABIC_DIGIT},
    {0x6DD, 0x6DD, ARABIC_DIGIT},
    {0x6F0, 0x6F9, DIGIT},
    {0x200E, 0x200E, LEFT},
    {0x200F, 0x200F, RIGHT},
    {0x202F, 0x202F, SEPARATOR},
    {0x2030, 0x2034, UNIT},
    {0x2044, 0x2044, SEPARATOR},
    {0x2070, 0x2070, DIGIT},
    {0x2074, 0x2079, DIGIT},
    {0x207A, 0x207B, SIGN},
    {0x2080, 0x2089, DIGIT},
    {0x208A, 0x208B, SIGN},
    {0x2212, 0x2212, SIGN},
    {0x2213, 0x2213, UNIT},
    {0xFF10, 0xFF19, DIGIT},
};

static hb_unicode_general_category_t category(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static Class classify(uint32_t character) {
    for (size_t i = 0; i < sizeof EXCEPTIONS / sizeof *EXCEPTIONS && EXCEPTIONS[i].first <= character; i++)
        if (character <= EXCEPTIONS[i].last) return EXCEPTIONS[i].class;
    hb_unicode_general_category_t kind = category(character);
    if (kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
        kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || kind == HB_UNICODE_GENERAL_CATEGORY_FORMAT)
        return MARK;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    if (script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_THAANA)
        return ARABIC_LETTER;
    if (hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL) return RIGHT;
    if (kind == HB_UNICODE_GENERAL_CATEGORY_CURRENCY_SYMBOL) return UNIT;
    bool letter = kind >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                  kind <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
    return letter || script != HB_SCRIPT_COMMON ? LEFT : NEUTRAL;
}

typedef struct {
    const uint32_t *characters;
    uint8_t *classes;
    size_t count;
    Class base; // LEFT or RIGHT
} Line;

static bool is_letter(Class class) { return class <= ARABIC_LETTER; }

// The end of the run of one class that starts at `from`.
static size_t run_end(const Line *line, size_t from) {
    size_t end = from + 1;
    while (end < line->count && line->classes[end] == line->classes[from]) end++;
    return end;
}

// W1 to W3: marks follow their base, and digits after an Arabic letter are Arabic digits.
static void resolve_marks(const Line *line) {
    Class letter = line->base, previous = line->base;
    for (size_t i = 0; i < line->count; i++) {
        Class class = line->classes[i] == MARK ? previous : line->classes[i];
        previous = class;
        if (is_letter(class)) letter = class;
        if (class == DIGIT && letter == ARABIC_LETTER) class = ARABIC_DIGIT;
        line->classes[i] = (uint8_t)(class == ARABIC_LETTER ? RIGHT : class);
    }
}

// W4 to W7: "1,000.5%" is one number, and one after a Latin letter is part of the Latin text.
static void resolve_numbers(const Line *line) {
    uint8_t *classes = line->classes;
    for (size_t i = 1; i + 1 < line->count; i++) {
        bool joins = (classes[i - 1] == DIGIT && (classes[i] == SIGN || classes[i] == SEPARATOR)) ||
                     (classes[i - 1] == ARABIC_DIGIT && classes[i] == SEPARATOR);
        if (joins && classes[i + 1] == classes[i - 1]) classes[i] = classes[i - 1];
    }
    for (size_t i = 0, end; i < line->count; i = end) {
        end = run_end(line, i);
        bool by_digit = (i > 0 && classes[i - 1] == DIGIT) || (end < line->count && classes[end] == DIGIT);
        if (classes[i] == UNIT && by_digit) memset(classes + i, DIGIT, end - i);
    }
    Class letter = line->base;
    for (size_t i = 0; i < line->count; i++) {
        if (is_letter(classes[i])) letter = classes[i];
        else if (classes[i] == DIGIT && letter == LEFT) classes[i] = LEFT;
        else if (classes[i] > ARABIC_DIGIT) classes[i] = NEUTRAL;
    }
}

// The pull of a class on the neutrals around it: numbers pull as right-to-left letters do.
static Class pull(Class class) { return class == LEFT || class == NEUTRAL ? class : RIGHT; }

enum { MAX_BRACKET_DEPTH = 63 };

// The bracket that closes the one at `open`, or `open` itself.
static size_t find_closing(const Line *line, size_t open) {
    uint32_t opening = line->characters[open];
    uint32_t closing = hb_unicode_mirroring(hb_unicode_funcs_get_default(), opening);
    int depth = 0;
    for (size_t i = open; i < line->count && depth <= MAX_BRACKET_DEPTH; i++) {
        if (line->characters[i] == opening) depth++;
        else if (line->characters[i] == closing && --depth == 0)
            return line->classes[i] == NEUTRAL ? i : open;
    }
    return open;
}

// N0: both brackets of a pair take one direction, from what is inside and before them.
static void resolve_brackets(const Line *line) {
    Class before = line->base;
    for (size_t i = 0; i < line->count; i++) {
        if (line->classes[i] == NEUTRAL &&
            category(line->characters[i]) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION) {
            size_t close = find_closing(line, i);
            Class inside = NEUTRAL;
            for (size_t j = i + 1; j < close && inside != line->base; j++)
                if (line->classes[j] != NEUTRAL) inside = pull(line->classes[j]);
            if (inside != NEUTRAL)
                line->classes[i] = line->classes[close] = (uint8_t)(inside == before ? inside : line->base);
        }
        if (line->classes[i] != NEUTRAL) before = pull(line->classes[i]);
    }
}

// N1 and N2: neutrals follow their two neighbours where those agree, and else the line.
static void resolve_neutrals(const Line *line) {
    for (size_t i = 0, end; i < line->count; i = end) {
        end = run_end(line, i);
        if (line->classes[i] != NEUTRAL) continue;
        Class before = i > 0 ? pull(line->classes[i - 1]) : line->base;
        Class after = end < line->count ? pull(line->classes[end]) : line->base;
        memset(line->classes + i, (int)(before == after ? before : line->base), end - i);
    }
}

void tli_bidi_levels(const uint32_t *characters, size_t count, uint8_t *levels) {
    Line line = {characters, levels, count, LEFT};
    bool mixed = false;
    for (size_t i = count; i-- > 0;) {
        Class class = classify(characters[i]);
        levels[i] = (uint8_t) class;
        if (is_letter(class)) line.base = pull(class);
        mixed |= class == RIGHT || class == ARABIC_LETTER || class == ARABIC_DIGIT;
    }
    if (!mixed) {
        memset(levels, 0, count);
        return;
    }
    resolve_marks(&line);
    resolve_numbers(&line);
    resolve_brackets(&line);
    resolve_neutrals(&line);
    for (size_t i = 0; i < count; i++) // I1 and I2
        levels[i] = levels[i] == RIGHT ? 1 : levels[i] == LEFT && line.base == LEFT ? 0 : 2;
}
