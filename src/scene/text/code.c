// The kind for listings: text with the spans that a lexer finds, and numbers in its margin.
#include "scene/project/sketch.h"
#include "scene/text/lexer.h"
#include "scene/text/typeset.h"

#define DEFAULT_SIZE 0.3f

// Between a line's number and its code, in digits.
static const float NUMBER_GAP = 2;

typedef struct {
    tl_code_theme theme; // with its defaults
    TLI_ARRAY(tl_span) spans;
    uint64_t first_line;
    unsigned digits; // of the last line's number
    tli_face *face;  // for the numbers
    float digit_width;
} Listing;

static tl_code_theme theme_with_defaults(tl_code_theme theme) {
    for (const tl_field *field = TL_TYPE_OF(tl_code_theme)->fields; field->name; field++) {
        tl_color *color = (tl_color *)((char *)&theme + field->offset);
        if (!tli_color_is_given(*color)) *color = *(const tl_color *)field->zero_is;
    }
    return theme;
}

static bool color_syntax(Listing *listing, const tl_code *code) {
    if (code->language == TL_LANGUAGE_NONE) return true;
    const tl_code_theme *theme = &listing->theme;
    const tl_color colors[] = {
        [TLI_SYNTAX_KEYWORD] = theme->keyword,     [TLI_SYNTAX_TYPE] = theme->type,
        [TLI_SYNTAX_FUNCTION] = theme->function,   [TLI_SYNTAX_NUMBER] = theme->number,
        [TLI_SYNTAX_STRING] = theme->string,       [TLI_SYNTAX_COMMENT] = theme->comment,
        [TLI_SYNTAX_DIRECTIVE] = theme->directive,
    };
    for (tli_lexer lexer = tli_lexer_start(code->language, code->code); *lexer.at;) {
        size_t start = (size_t)(lexer.at - code->code);
        tli_syntax syntax = tli_lexer_next(&lexer);
        tl_span span = {.start = start, .end = (size_t)(lexer.at - code->code), .color = colors[syntax]};
        if (syntax != TLI_SYNTAX_PLAIN && !tli_array_push(&listing->spans, span)) return false;
    }
    return true;
}

// Line numbers.

// False if the face has none.
static bool find_digit(const tli_face *face, uint64_t digit, hb_codepoint_t *glyph) {
    return hb_font_get_nominal_glyph(face->font, '0' + (hb_codepoint_t)digit, glyph);
}

// The numbers are set glyph by glyph: as texts of their own they would count among the code's words and
// lines.
static void emit_number(tl_emitter *out, const tli_passage *passage, size_t line, tl_vec2 at) {
    const Listing *listing = passage->user;
    float em = passage->layout->rules.em;
    uint64_t number = listing->first_line + line, unit = 1;
    for (unsigned i = 1; i < listing->digits; i++) unit *= 10;
    tl_emit_begin_part(out, "line numbers");
    for (; unit > 0; unit /= 10, at.x += em * listing->digit_width) {
        hb_codepoint_t glyph;
        if (number < unit || !find_digit(listing->face, number / unit % 10, &glyph)) continue;
        const tl_path *outline = tli_face_outline(listing->face, glyph);
        if (!tli_require_text_memory(out, outline != NULL)) break;
        tl_emit_glyph(out, outline, em, (tl_vec3){at.x, at.y, 0}, listing->theme.line_number);
    }
    tl_emit_end_part(out);
}

static void add_numbers(tli_passage *passage, Listing *listing) {
    const tli_layout *layout = passage->layout;
    uint64_t last = listing->first_line - 1;
    TLI_EACH(const uint32_t, code, &layout->codes)
        if (*code == '\n') last++;
    for (; last > 0; last /= 10) listing->digits++;

    const tli_face_list *list = &layout->looks.items[0].faces;
    hb_codepoint_t zero = 0;
    size_t best = 0;
    while (!find_digit(list->faces[best], 0, &zero) && best + 1 < list->count) best++;
    listing->face = list->faces[best];
    listing->digit_width =
        (float)hb_font_get_glyph_h_advance(listing->face->font, zero) * listing->face->unit;

    passage->margin = listing->digit_width * ((float)listing->digits + NUMBER_GAP);
    passage->emit_margin = emit_number;
}

// The kind.

static tl_text as_text(const tl_code *code, tl_color color) {
    float size = code->size != 0 ? code->size : DEFAULT_SIZE;
    return (tl_text){
        .text = code->code,
        .size = size,
        .color = color,
        .fonts = {code->font},
        .align = TL_ALIGN_LEFT,
        .line_spacing = code->line_spacing,
        .anchor = code->anchor,
        .background = code->background,
        .padding = code->padding != 0 ? code->padding : size,
        .radius = code->radius,
        .typeface = TL_MONOSPACE,
        .spans = code->spans,
    };
}

static void emit_listing(tl_emitter *out, const tl_code *code, const tl_text *text, Listing *listing) {
    tli_passage passage = {
        .text = text,
        .genre = TLI_CODE,
        .spans = TL_SLICE_OF(listing->spans.items, listing->spans.count),
        .user = listing,
        .layout = tli_shared_layout(out),
    };
    if (!tli_read_passage(out, &passage)) return;
    if (!code->no_numbers) add_numbers(&passage, listing);
    tli_emit_passage(out, &passage);
}

static void keep_code(tl_keeper *keeper, void *state) {
    tl_code *code = state;
    code->code = tl_keep_text(keeper, code->code);
    code->spans = tli_keep_spans(keeper, code->spans);
}

TL_DRAWABLE_WITH(tl_code, code, out, .keep = keep_code, .parallel = true,
                 TL_FIELDS(tl_code, code, typed(tl_language, language), zero_is(size, DEFAULT_SIZE),
                           zero_is(first_line, 1), no_numbers, typed(tl_code_theme, theme), opaque(spans),
                           font, zero_is(line_spacing, 1), anchor, background, zero_is(padding, TL_DEPENDS),
                           radius)) {
    if ((unsigned)code->language > TL_LANGUAGE_PYTHON) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "language is %d, which is no tl_language", (int)code->language);
        return;
    }
    Listing listing = {.theme = theme_with_defaults(code->theme),
                       .first_line = code->first_line != 0 ? code->first_line : 1};
    tl_text text = as_text(code, listing.theme.plain);
    if (!tli_check_text(out, &text)) return;
    if (tli_require_text_memory(out, color_syntax(&listing, code))) emit_listing(out, code, &text, &listing);
    tli_array_free(&listing.spans);
}
