// What is typed without a backslash: letters, signs, scripts, primes and combining accents.
#include "base/utf8.h"
#include "scene/formula/parser.h"

enum { PRIME = 0x2032, MINUS = 0x2212 };

tli_tex_node *tli_tex_add_symbol(tli_tex_parser *parser, tli_tex_list *list, uint32_t code,
                                 const tli_tex_token *token) {
    tli_tex_scope scope = parser->scope;
    uint32_t alphabet = scope.in_text ? scope.alphabet & ~(uint32_t)TLI_TEX_BOLD_MATH : scope.alphabet;
    uint32_t family = alphabet & TLI_TEX_FAMILY;
    if (scope.in_text && family == TLI_TEX_ROMAN && token->code != TLI_TEX_NAMED)
        alphabet += TLI_TEX_UPRIGHT - TLI_TEX_ROMAN; // Greek that is typed in text is text
    tli_tex_node *symbol = tli_tex_add(parser, list, TLI_TEX_SYMBOL, token);
    symbol->plain_code = code;
    symbol->code = tli_tex_in_alphabet(code, alphabet);
    symbol->in_word = scope.in_text || (family >= TLI_TEX_ROMAN && family <= TLI_TEX_MONO && code < 0x80);
    return symbol;
}

tli_tex_class tli_tex_class_of(const tli_tex_token *token) {
    if (token->command && token->command->handler == tli_tex_parse_symbol)
        return token->command->option == TLI_TEX_OP_WITH_LIMITS ? TLI_TEX_OP
                                                                : (tli_tex_class)token->command->option;
    if (token->code == TLI_TEX_END || token->code >= 0x80) return TLI_TEX_ORD;
    int sign = (int)token->code;
    if (strchr("+-*", sign)) return TLI_TEX_BIN;
    if (strchr("=<>:", sign)) return TLI_TEX_REL;
    if (strchr("([", sign)) return TLI_TEX_OPEN;
    if (strchr(")]!?", sign)) return TLI_TEX_CLOSE;
    return strchr(",;", sign) ? TLI_TEX_PUNCT : TLI_TEX_ORD;
}

void tli_tex_parse_symbol(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *symbol = tli_tex_add_symbol(parser, list, call->command->value, call);
    if (!parser->scope.in_text) symbol->atom = tli_tex_class_of(call);
    if (call->command->option == TLI_TEX_OP_WITH_LIMITS) symbol->limits = TLI_TEX_DISPLAY_LIMITS;
}

// The character that mathematics means by a typed one.
static uint32_t as_math(uint32_t code) {
    switch (code) {
    case '-':
    case 0x2010:
    case 0x2013: return MINUS;
    case '*': return 0x2217;
    case '`': return 0x2018;
    case '"': return 0x201D;
    case 0xB5: return 0x3BC;
    case 0xB7: return 0x22C5;
    default: return code;
    }
}

static void add_math_character(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *token) {
    tli_tex_token meant = *token;
    meant.code = as_math(token->code);
    if (meant.code != token->code)
        meant.command = tli_tex_find_character(&parser->input.vocabulary, meant.code);
    if (meant.command) tli_tex_parse_symbol(parser, list, &meant);
    else if (tli_tex_is_letter(meant.code)) tli_tex_add_symbol(parser, list, meant.code, token);
    else tli_tex_add_symbol(parser, list, meant.code, token)->atom = tli_tex_class_of(&meant);
}

static bool take_repeat(tli_tex_input *input, const tli_tex_token *token) {
    if (tli_tex_peek_raw(input).code != token->code) return false;
    tli_tex_take(input);
    tli_tex_join(input, token);
    return true;
}

// TeX's spellings of dashes and quotation marks.
static uint32_t as_text(tli_tex_input *input, const tli_tex_token *token) {
    if (token->code == '-' && take_repeat(input, token)) return take_repeat(input, token) ? 0x2014 : 0x2013;
    if (token->code == '`') return take_repeat(input, token) ? 0x201C : 0x2018;
    if (token->code == '\'') return take_repeat(input, token) ? 0x201D : 0x2019;
    return token->code;
}

// The plain form of a character that is typed raised or lowered, such as the 2 of x²; else 0.
static uint32_t typed_script(uint32_t code, bool raised) {
    static const char *const PAIRS[] = {
        "₀0₁1₂2₃3₄4₅5₆6₇7₈8₉9₊+₋-₌=₍(₎)ₐaₑeₕhᵢiⱼjₖkₗlₘmₙnₒoₚpᵣrₛsₜtᵤuᵥvₓx",
        "⁰0¹1²2³3⁴4⁵5⁶6⁷7⁸8⁹9⁺+⁻-⁼=⁽(⁾)ᵃaᵇbᶜcᵈdᵉeᶠfᵍgʰhⁱiʲjᵏkˡlᵐmⁿnᵒoᵖpʳrˢsᵗtᵘuᵛv"
        "ʷwˣxʸyᶻzᵀTᴴHᴺN"};
    char bytes[5] = {0};
    size_t size = code >= 0x80 ? tli_utf8_encode(code, bytes) : 0;
    const char *pair = size > 0 ? strstr(PAIRS[raised ? 1 : 0], bytes) : NULL;
    return pair ? (uint32_t)pair[size] : 0;
}

static int count_primes(uint32_t code) {
    if (code == '\'' || code == 0x2019) return 1;
    return code >= PRIME && code <= PRIME + 2 ? (int)(code - PRIME) + 1 : 0;
}

// Where the next script goes. After a space or at the start, it goes on an empty atom.
static tli_tex_node **script_place(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *token,
                                   bool raised) {
    tli_tex_node *base = list->last;
    if (!base || base->atom == TLI_TEX_NO_ATOM) base = tli_tex_add(parser, list, TLI_TEX_GROUP, token);
    tli_tex_node **place = raised ? &base->superscript : &base->subscript;
    if (*place)
        tli_tex_fail(&parser->input, token, "this is a second %s; put { } around one of them with its base",
                     raised ? "superscript" : "subscript");
    return place;
}

// Adds a prime or a typed script to a script's list. False if the token is neither.
static bool add_typed_script(tli_tex_parser *parser, tli_tex_list *script, tli_tex_token token, bool raised) {
    int primes = raised && !parser->scope.in_text ? count_primes(token.code) : 0;
    for (int i = 0; i < primes; i++) tli_tex_add_symbol(parser, script, PRIME, &token);
    token.code = typed_script(token.code, raised);
    if (token.code != 0) add_math_character(parser, script, &token);
    return primes > 0 || token.code != 0;
}

// A run of primes and typed scripts is one script, which a ^ may continue. False if the token starts none.
static bool parse_typed_script(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *first,
                               bool raised) {
    tli_tex_input *input = &parser->input;
    tli_tex_list script = {0};
    if (!add_typed_script(parser, &script, *first, raised)) return false;
    tli_tex_node **place = script_place(parser, list, first, raised);
    for (;;) {
        tli_tex_token next = parser->scope.in_text ? tli_tex_peek(input) : tli_tex_peek_past_spaces(input);
        bool is_sign = next.code == (raised ? '^' : '_');
        if (!is_sign && !add_typed_script(parser, &script, next, raised)) break;
        tli_tex_take(input);
        if (!is_sign) continue;
        tli_tex_add(parser, &script, TLI_TEX_GROUP, &next)->body = tli_tex_parse_script(parser, &next);
        break;
    }
    *place = tli_tex_new(parser, TLI_TEX_GROUP, first);
    (*place)->body = script.first;
    return true;
}

static bool is_combining(uint32_t code) {
    return (code >= 0x300 && code < 0x370) || (code >= 0x20D0 && code <= 0x20F0);
}

// The last atom moves into a new node, and an accent takes its place.
static void combine(tli_tex_parser *parser, tli_tex_node *last, const tli_tex_token *mark) {
    enum { MOST_ON_A_LETTER = 4 };
    int stacked = 0;
    for (const tli_tex_node *under = last;
         under && under->kind == TLI_TEX_ACCENT && stacked < MOST_ON_A_LETTER; under = under->body)
        stacked++;
    if (stacked == MOST_ON_A_LETTER)
        tli_tex_refuse(&parser->input.problem, TL_ERROR_LIMIT, mark->origin,
                       "more than %d accents are typed on one letter; remove some", MOST_ON_A_LETTER);
    tli_tex_node *moved = tli_tex_new(parser, TLI_TEX_ACCENT, mark), accent = *moved;
    *moved = *last;
    accent.body = moved;
    accent.atom = last->atom;
    accent.code = mark->code == 0x327 ? 0xB8 : mark->code; // fonts have the spacing cedilla more often
    if (mark->code >= 0x316 && mark->code <= 0x333) accent.options = TLI_TEX_BELOW;
    if (mark->code == 0x338 && last->kind == TLI_TEX_SYMBOL) {
        accent.kind = TLI_TEX_STRIKE;
        accent.options = TLI_TEX_SLASHED;
    }
    *last = accent;
}

static bool takes_accent(const tli_tex_node *node) {
    return node && (node->kind == TLI_TEX_SYMBOL || node->kind == TLI_TEX_ACCENT);
}

void tli_tex_parse_character(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *token) {
    uint32_t code = token->code;
    bool in_text = parser->scope.in_text;
    if (code == ' ') {
        if (in_text) tli_tex_add(parser, list, TLI_TEX_SPACE, token)->width.mu = 6;
    } else if (code == '~') {
        token->command->handler(parser, list, token);
    } else if (code == '#' && !in_text) {
        tli_tex_fail(&parser->input, token, "this # is no parameter of a macro; write \\# for the sign");
    } else if ((code == '^' || code == '_') && !in_text) {
        tli_tex_node **place = script_place(parser, list, token, code == '^');
        *place = tli_tex_parse_script(parser, token);
    } else if (is_combining(code) && takes_accent(list->last)) {
        combine(parser, list->last, token);
    } else if (!parse_typed_script(parser, list, token, true) &&
               !parse_typed_script(parser, list, token, false)) {
        if (in_text) tli_tex_add_symbol(parser, list, as_text(&parser->input, token), token);
        else add_math_character(parser, list, token);
    }
}
