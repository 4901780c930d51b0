// Sorts C or Python into what a listing colours. It never refuses, since a listing may be any excerpt.
#pragma once

#include <talus/code.h>

typedef enum {
    TLI_SYNTAX_PLAIN,
    TLI_SYNTAX_KEYWORD,
    TLI_SYNTAX_TYPE,
    TLI_SYNTAX_FUNCTION,
    TLI_SYNTAX_NUMBER,
    TLI_SYNTAX_STRING,
    TLI_SYNTAX_COMMENT,
    TLI_SYNTAX_DIRECTIVE,
} tli_syntax;

typedef struct {
    tl_language language;
    const char *at;
    bool starts_line; // only white space is before `at` on its line
    bool names_type;  // a name here would be a type's, as after `struct`
    bool names_file;  // a `<` here would start the file of an #include
} tli_lexer;

// The language is C or Python.
tli_lexer tli_lexer_start(tl_language language, const char *code);

// Moves `at`, which is not at the end, past one piece, and says what that is.
tli_syntax tli_lexer_next(tli_lexer *lexer);
