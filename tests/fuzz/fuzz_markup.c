// Any UTF-8 as markup: it is refused with a place, or gives plain text of the same size with spans in order.
// That text then wraps into lines that hold all of it, and both lexers get through it.
#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "scene/text/layout.h"
#include "scene/text/lexer.h"
#include "scene/text/markup.h"

static void require(bool promise) {
    if (!promise) abort();
}

static tl_font find_font(const char *name, void *user) {
    (void)user;
    return (tl_font){{strlen(name)}};
}

static void check_markup(const tli_markup *markup, size_t size) {
    require(strlen(markup->plain) == size && tli_utf8_valid_length(markup->plain, size) == size);
    size_t end = 0;
    TLI_EACH(const tl_span, span, &markup->spans) {
        require(end <= span->start && span->start <= span->end && span->end <= size && isfinite(span->size));
        end = span->end;
    }
    TLI_EACH(const tli_markup_formula, formula, &markup->formulas)
        require(formula->byte + strlen(formula->tex) + 2 <= size);
}

static void check_layout(const char *text, size_t size) {
    static const float STOPS[] = {1, 2.5f};
    static tli_face *face;
    if (!face) face = tli_face_open(tli_default_font(), 0, "the default font");
    tli_layout layout = {0};
    tli_layout_rules rules = {.em = 1, .width = (float)(size % 7), .tab_stops = TL_SLICE_OF(STOPS, size % 3)};
    require(tli_layout_read(&layout, text, size, rules));
    require(tli_array_push(&layout.looks, (tli_look){.faces = {{face}, 1}, .scale = 1}));
    require(tli_layout_lines(&layout));
    size_t glyph = 0, character = 0;
    TLI_EACH(const tli_text_line, line, &layout.lines) {
        require(line->characters_end > character && isfinite(line->width));
        for (; glyph < line->glyphs_end; glyph++) {
            size_t cluster = layout.glyphs.items[glyph].cluster;
            require(cluster >= character && cluster < line->characters_end);
            character = cluster;
        }
        character = line->characters_end;
    }
    require(character == layout.characters.count && glyph == layout.glyphs.count);
    tli_layout_release(&layout);
}

static void check_lexer(tl_language language, const char *code, size_t size) {
    for (tli_lexer lexer = tli_lexer_start(language, code); *lexer.at;) {
        const char *start = lexer.at;
        tli_lexer_next(&lexer);
        require(lexer.at > start && lexer.at <= code + size && (*lexer.at & 0xC0) != 0x80);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, bytes, size);
    size = tli_utf8_valid_length(text, strlen(text));
    text[size] = '\0';
    tli_markup markup = {.size = 1, .find_font = find_font};
    if (tli_markup_read(&markup, text)) {
        check_markup(&markup, size);
        check_layout(markup.plain, size);
    } else {
        require(markup.error != TL_OK && strstr(markup.message.chars, "at offset"));
    }
    tli_markup_release(&markup);
    check_lexer(TL_LANGUAGE_C, text, size);
    check_lexer(TL_LANGUAGE_PYTHON, text, size);
    free(text);
    return 0;
}
