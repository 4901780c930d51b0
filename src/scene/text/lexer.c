#include "scene/text/lexer.h"

#include <string.h>

#include "base/ascii.h"

// Each list has a space on both sides of every word.
typedef struct {
    const char *keywords, *types, *constants;
    const char *type_makers;     // keywords that the name of a type follows
    const char *string_prefixes; // in lower case, as Python takes either
    const char *line_comment;
    char directive;
} Grammar;

static const Grammar GRAMMARS[] = {
    [TL_LANGUAGE_C] =
        {
            .keywords =
                " alignas alignof auto break case const constexpr continue default do else enum extern"
                " for goto if inline register restrict return sizeof static static_assert struct switch"
                " thread_local typedef typeof union volatile while _Alignas _Alignof _Atomic _Generic"
                " _Noreturn _Static_assert _Thread_local ",
            .types = " bool char double float int long short signed unsigned void _Bool _Complex FILE ",
            .constants = " NULL false nullptr true ",
            .type_makers = " enum struct union ",
            .string_prefixes = " l u u8 ",
            .line_comment = "//",
            .directive = '#',
        },
    [TL_LANGUAGE_PYTHON] =
        {
            .keywords = " and as assert async await break class continue def del elif else except finally for"
                        " from global if import in is lambda nonlocal not or pass raise return try while with"
                        " yield ",
            .types = " bool bytearray bytes complex dict float frozenset int list object set str tuple ",
            .constants = " False None True ",
            .type_makers = " class ",
            .string_prefixes = " b br f fr r rb rf rt t tr u ",
            .line_comment = "#",
            .directive = '@',
        },
};

static bool is_quote(char c) { return c == '"' || c == '\''; }
static bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }
static char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }
static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Any character beyond ASCII counts as a letter.
static bool is_in_name(char c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || tli_is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

static bool is_listed(const char *list, const char *word, size_t size) {
    for (const char *space = list; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word, size) == 0 && space[1 + size] == ' ') return true;
    return false;
}

// Each of these gives the end of what starts at `at`.

static const char *skip_blanks(const char *at) { return at + strspn(at, " \t"); }

static const char *skip_name(const char *at) {
    while (is_in_name(*at)) at++;
    return at;
}

// One character, or a backslash and the one or the line end after it.
static const char *skip_escaped(const char *at) {
    if (at[0] != '\\' || !at[1]) return at + 1;
    return at + (at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

// In C a backslash carries it on to the next line.
static const char *skip_line_comment(const char *at, bool is_c) {
    while (!ends_line(*at)) at = is_c && at[1] != '\\' ? skip_escaped(at) : at + 1;
    return at;
}

static const char *skip_block_comment(const char *at) {
    for (at += 2; *at; at++)
        if (at[0] == '*' && at[1] == '/') return at + 2;
    return at;
}

// One that is not closed ends with its line.
static const char *skip_string(const char *at, char closing) {
    for (at++; !ends_line(*at); at = skip_escaped(at))
        if (*at == closing) return at + 1;
    return at;
}

static bool is_triple(const char *at, char quote) {
    return at[0] == quote && at[1] == quote && at[2] == quote;
}

static const char *skip_quoted(const char *at, bool is_c) {
    char quote = *at;
    if (is_c || !is_triple(at, quote)) return skip_string(at, quote);
    for (at += 3; *at; at = skip_escaped(at))
        if (is_triple(at, quote)) return at + 3;
    return at;
}

// With its base, exponent, separators and suffix.
static const char *skip_number(const char *at) {
    char exponent = at[0] == '0' && lower(at[1]) == 'x' ? 'p' : 'e';
    for (at++;; at++) {
        bool is_sign = (*at == '+' || *at == '-') && lower(at[-1]) == exponent;
        bool is_separator = *at == '\'' && is_in_name(at[1]);
        if (!is_in_name(*at) && *at != '.' && !is_sign && !is_separator) return at;
    }
}

// Pieces.

static bool is_string_prefix(const Grammar *grammar, const char *name, size_t size) {
    if (size > 2 || !is_quote(name[size])) return false;
    const char lowered[] = {lower(name[0]), lower(name[1])};
    return is_listed(grammar->string_prefixes, lowered, size);
}

static tli_syntax read_name(tli_lexer *lexer, bool names_type) {
    const Grammar *grammar = &GRAMMARS[lexer->language];
    bool is_c = lexer->language == TL_LANGUAGE_C;
    const char *name = lexer->at;
    lexer->at = skip_name(name);
    size_t size = (size_t)(lexer->at - name);
    if (is_string_prefix(grammar, name, size)) {
        lexer->at = skip_quoted(lexer->at, is_c);
        return TLI_SYNTAX_STRING;
    }
    lexer->names_type = is_listed(grammar->type_makers, name, size);
    if (is_listed(grammar->keywords, name, size)) return TLI_SYNTAX_KEYWORD;
    if (is_listed(grammar->constants, name, size)) return TLI_SYNTAX_NUMBER;
    if (names_type || is_listed(grammar->types, name, size)) return TLI_SYNTAX_TYPE;
    if (is_c && size > 2 && starts_with(lexer->at - 2, "_t")) return TLI_SYNTAX_TYPE;
    return *skip_blanks(lexer->at) == '(' ? TLI_SYNTAX_FUNCTION : TLI_SYNTAX_PLAIN;
}

static tli_syntax read_directive(tli_lexer *lexer) {
    const char *name = skip_blanks(lexer->at + 1);
    lexer->names_file = starts_with(name, "include");
    for (lexer->at = skip_name(name); *lexer->at == '.';) lexer->at = skip_name(lexer->at + 1);
    return TLI_SYNTAX_DIRECTIVE;
}

static tli_syntax take(tli_lexer *lexer, const char *end, tli_syntax syntax) {
    lexer->at = end;
    return syntax;
}

tli_lexer tli_lexer_start(tl_language language, const char *code) {
    const char *byte_order_mark = "\xEF\xBB\xBF";
    if (starts_with(code, byte_order_mark)) code += strlen(byte_order_mark);
    return (tli_lexer){.language = language, .at = code, .starts_line = true};
}

tli_syntax tli_lexer_next(tli_lexer *lexer) {
    const Grammar *grammar = &GRAMMARS[lexer->language];
    const char *at = lexer->at;
    if (*at == ' ' || *at == '\t') return take(lexer, skip_blanks(at), TLI_SYNTAX_PLAIN);

    tli_lexer before = *lexer;
    *lexer = (tli_lexer){.language = before.language, .at = at, .starts_line = ends_line(*at)};
    bool is_c = lexer->language == TL_LANGUAGE_C;
    if (starts_with(at, grammar->line_comment))
        return take(lexer, skip_line_comment(at, is_c), TLI_SYNTAX_COMMENT);
    if (is_c && starts_with(at, "/*")) return take(lexer, skip_block_comment(at), TLI_SYNTAX_COMMENT);
    if (is_quote(*at)) return take(lexer, skip_quoted(at, is_c), TLI_SYNTAX_STRING);
    if (*at == '<' && before.names_file) return take(lexer, skip_string(at, '>'), TLI_SYNTAX_STRING);
    if (tli_is_digit(*at) || (*at == '.' && tli_is_digit(at[1])))
        return take(lexer, skip_number(at), TLI_SYNTAX_NUMBER);
    if (*at == grammar->directive && before.starts_line) return read_directive(lexer);
    if (is_in_name(*at)) return read_name(lexer, before.names_type);
    return take(lexer, at + 1, TLI_SYNTAX_PLAIN);
}
