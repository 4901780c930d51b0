// Colours as xcolor and KaTeX spell them: red, red!30!blue, #58C4DD and [rgb]{1,0.5,0}.
#include <stdlib.h>

#include "base/text.h"
#include "scene/formula/parser.h"

static const struct {
    const char *name;
    uint32_t rgb;
} NAMES[] = {
    {"black", 0x000000},      {"white", 0xFFFFFF},      {"red", 0xFF0000},      {"green", 0x00FF00},
    {"blue", 0x0000FF},       {"cyan", 0x00FFFF},       {"magenta", 0xFF00FF},  {"yellow", 0xFFFF00},
    {"gray", 0x808080},       {"grey", 0x808080},       {"darkgray", 0x404040}, {"lightgray", 0xBFBFBF},
    {"brown", 0xBF8040},      {"lime", 0xBFFF00},       {"olive", 0x808000},    {"orange", 0xFF8000},
    {"pink", 0xFFBFBF},       {"purple", 0xBF0040},     {"teal", 0x008080},     {"violet", 0x800080},
    {"aqua", 0x00FFFF},       {"coral", 0xFF7F50},      {"crimson", 0xDC143C},  {"darkblue", 0x00008B},
    {"darkgreen", 0x006400},  {"darkorange", 0xFF8C00}, {"darkred", 0x8B0000},  {"forestgreen", 0x228B22},
    {"fuchsia", 0xFF00FF},    {"gold", 0xFFD700},       {"indigo", 0x4B0082},   {"lightblue", 0xADD8E6},
    {"lightgreen", 0x90EE90}, {"maroon", 0x800000},     {"navy", 0x000080},     {"orchid", 0xDA70D6},
    {"royalblue", 0x4169E1},  {"salmon", 0xFA8072},     {"silver", 0xC0C0C0},   {"skyblue", 0x87CEEB},
    {"tomato", 0xFF6347},     {"turquoise", 0x40E0D0},
};

// Each of these gives zero for what is no colour.

static uint32_t from_hex(const char *text) {
    if (*text == '#') text++;
    size_t digits = strlen(text);
    if ((digits != 3 && digits != 6) || strspn(text, "0123456789abcdefABCDEF") != digits) return 0;
    uint32_t rgb = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3) rgb = ((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | (rgb & 0xF)) * 0x11;
    return TLI_TEX_COLORED | rgb;
}

static uint32_t from_name(const tli_tex_parser *parser, char *name) {
    const uint64_t *defined = tli_map_find(&parser->colors, tli_hash_text(name));
    if (defined) return (uint32_t)*defined;
    for (char *c = name; *c; c++)
        if (tli_tex_is_letter((unsigned char)*c)) *c |= 0x20;
    for (size_t i = 0; i < TLI_COUNT(NAMES); i++)
        if (strcmp(NAMES[i].name, name) == 0) return TLI_TEX_COLORED | NAMES[i].rgb;
    return from_hex(name);
}

// Cuts off and returns the text before the next separator.
static char *next_field(char **rest, char separator) {
    char *field = *rest, *end = strchr(field, separator);
    *rest = end ? end + 1 : field + strlen(field);
    if (end) *end = 0;
    return field;
}

static bool read_share(const char *text, double whole, double *share) {
    if (!tli_read_number(text, share)) return false;
    *share /= whole;
    return *share >= 0 && *share <= 1;
}

static uint32_t from_mixture(const tli_tex_parser *parser, char *text) {
    uint32_t color = from_name(parser, next_field(&text, '!'));
    while (color && *text) {
        double share;
        if (!read_share(next_field(&text, '!'), 100, &share)) return 0;
        uint32_t other = *text ? from_name(parser, next_field(&text, '!')) : TLI_TEX_COLORED | 0xFFFFFF;
        if (!other) return 0;
        uint32_t mixed = TLI_TEX_COLORED;
        for (int shift = 0; shift < 24; shift += 8)
            mixed |= (uint32_t)(share * (color >> shift & 0xFF) + (1 - share) * (other >> shift & 0xFF) + 0.5)
                     << shift;
        color = mixed;
    }
    return color;
}

static uint32_t from_channels(char *text, int channels, double whole) {
    uint32_t rgb = 0;
    for (int i = 0; i < channels; i++) {
        double share;
        if (!read_share(next_field(&text, ','), whole, &share)) return 0;
        rgb = rgb << 8 | (uint32_t)(share * 255 + 0.5);
    }
    return *text ? 0 : TLI_TEX_COLORED | (channels == 1 ? rgb * 0x010101 : rgb);
}

static uint32_t from_model(const tli_tex_parser *parser, const char *model, char *text) {
    if (!*model) return from_mixture(parser, text);
    if (strcmp(model, "HTML") == 0) return from_hex(text);
    if (strcmp(model, "rgb") == 0) return from_channels(text, 3, 1);
    if (strcmp(model, "RGB") == 0) return from_channels(text, 3, 255);
    return strcmp(model, "gray") == 0 ? from_channels(text, 1, 1) : 0;
}

static uint32_t read_in_model(tli_tex_parser *parser, const char *model, const tli_tex_token *call) {
    tli_tex_word word = tli_tex_read_word(parser, call), scratch = word;
    uint32_t color = from_model(parser, model, scratch.text);
    if (color) return color;
    tli_tex_guess guess = {.name = word.text, .size = strlen(word.text)};
    for (size_t i = 0; i < TLI_COUNT(NAMES); i++)
        tli_tex_consider(&guess, NAMES[i].name, strlen(NAMES[i].name));
    if (guess.best)
        tli_tex_fail(&parser->input, call, "unknown color %s; did you mean %s?", word.text, guess.best);
    else
        tli_tex_fail(&parser->input, call,
                     "unknown color %s; give one like {red}, {#58C4DD} or [rgb]{1,0.5,0}", word.text);
    return 0;
}

uint32_t tli_tex_read_color(tli_tex_parser *parser, const tli_tex_token *call) {
    tli_tex_word model = tli_tex_read_optional_word(parser);
    return read_in_model(parser, model.text, call);
}

void tli_tex_define_color(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    (void)list;
    tli_tex_word name = tli_tex_read_word(parser, call);
    tli_tex_word model = tli_tex_read_word(parser, call);
    uint32_t color = read_in_model(parser, model.text, call);
    tli_tex_allocated(&parser->input.problem, tli_map_put(&parser->colors, tli_hash_text(name.text), color));
}
