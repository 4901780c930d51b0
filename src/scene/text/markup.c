#include "scene/text/markup.h"

#include <math.h>
#include <stdlib.h>

#include "base/ascii.h"

enum {
    MAX_DEPTH = 32,
    DROPPED = 1,
    FORMULA = '*', // it breaks as a letter does, and takes the direction around it
};

typedef enum { BOLD, ITALIC, MONOSPACE, UNDERLINE, COLOR, SIZE, FONT, NO_TAG } TagType;

static const struct {
    const char *name;
    const char *example; // of its value, if it takes one
} TAGS[] = {{"b", NULL},          {"i", NULL},     {"tt", NULL},     {"u", NULL},
            {"color", "#58C4DD"}, {"size", "1.5"}, {"font", "serif"}};

typedef struct {
    size_t start, end; // from its `<` to past its `>`
    bool closes;
    const char *name, *value; // the value is NULL if there is no `=`
    TagType type;
} Tag;

// What holds within a tag.
typedef struct {
    Tag tag;
    tl_span span;
    bool bold, italic, monospace;
} Scope;

typedef struct {
    tli_markup *markup;
    Scope scopes[MAX_DEPTH + 1];
    size_t depth;
    size_t span_start; // of the text that has no span yet
} Reader;

// Starts the message, for the caller to add its cause.
static tli_text *refuse(tli_markup *markup, tl_error_code code, size_t offset) {
    markup->error = code;
    tli_text_add(&markup->message, "at offset %zu, ", offset);
    return &markup->message;
}

static bool require_memory(tli_markup *markup, bool enough, size_t offset) {
    if (!enough) tli_text_add(refuse(markup, TL_ERROR_MEMORY, offset), "there is no memory for its markup");
    return enough;
}

// Tags.

// False if what starts at this `<` is not shaped like a tag. Else it cuts the name and the value out.
static bool read_tag(char *source, size_t start, Tag *tag) {
    bool closes = source[start + 1] == '/';
    char *name = source + start + 1 + closes, *name_end = name;
    while (tli_is_letter(*name_end)) name_end++;
    bool has_value = *name_end == '=' && !closes;
    char *end = has_value ? name_end + strcspn(name_end, "<>$\r\n") : name_end;
    if (name_end == name || *end != '>') return false;
    *name_end = *end = '\0';
    *tag = (Tag){start, (size_t)(end + 1 - source), closes, name, has_value ? name_end + 1 : NULL, BOLD};
    while (tag->type < NO_TAG && strcmp(TAGS[tag->type].name, name) != 0) tag->type++;
    return true;
}

static bool read_color(const char *value, tl_color *color) {
    if (value[0] != '#') return false;
    size_t digits = strspn(value + 1, "0123456789abcdefABCDEF");
    if (value[1 + digits] != '\0' || (digits != 6 && digits != 8)) return false;
    uint32_t hex = (uint32_t)strtoul(value + 1, NULL, 16);
    *color = digits == 6 ? tl_rgb(hex) : tl_rgba(hex >> 8, (float)(hex & 0xFF) / 255);
    return true;
}

static bool read_size(const char *value, float around, float *size) {
    double factor;
    if (!tli_read_number(value, &factor) || factor < 1e-3 || factor > 1e3) return false;
    *size = around * (float)factor;
    return isnormal(*size);
}

static const tl_typeface *typeface_of(const Scope *scope) {
    if (scope->monospace) return TL_MONOSPACE;
    if (scope->bold) return scope->italic ? TL_BOLD_ITALIC : TL_BOLD;
    return TL_ITALIC;
}

// False if the tag's value will not do.
static bool enter(const tli_markup *markup, Scope *scope) {
    const Tag *tag = &scope->tag;
    tl_span *span = &scope->span;
    if (!tag->value != !TAGS[tag->type].example) return false;
    if (tag->value) {
        if (tag->type == COLOR) return read_color(tag->value, &span->color);
        if (tag->type == SIZE)
            return read_size(tag->value, span->size != 0 ? span->size : markup->size, &span->size);
        span->font = markup->find_font(tag->value, markup->user);
        return span->font.asset.id != 0;
    }
    if (tag->type == UNDERLINE) {
        span->underline = true;
        return true;
    }
    scope->bold |= tag->type == BOLD;
    scope->italic |= tag->type == ITALIC;
    scope->monospace |= tag->type == MONOSPACE;
    span->typeface = typeface_of(scope);
    span->font = (tl_font){0};
    return true;
}

static void refuse_value(tli_markup *markup, const Tag *tag) {
    tli_text *message = refuse(markup, TL_ERROR_FORMAT, tag->start);
    const char *example = TAGS[tag->type].example;
    if (!example) tli_text_add(message, "<%s> takes no value; leave out the =", tag->name);
    else if (!tag->value)
        tli_text_add(message, "<%s> needs a value, as in <%s=%s>", tag->name, tag->name, example);
    else if (tag->type == FONT)
        tli_text_add(message, "no font is named \"%s\"; add it first with tl_font_add", tag->value);
    else
        tli_text_add(message, "\"%s\" is no %s; write it as in <%s=%s>", tag->value, tag->name, tag->name,
                     example);
}

static bool open_tag(Reader *reader, const Tag *tag) {
    if (reader->depth == MAX_DEPTH) {
        tli_text_add(refuse(reader->markup, TL_ERROR_LIMIT, tag->start), "tags nest over %d deep; close some",
                     MAX_DEPTH);
        return false;
    }
    Scope scope = reader->scopes[reader->depth];
    scope.tag = *tag;
    if (!enter(reader->markup, &scope)) {
        refuse_value(reader->markup, tag);
        return false;
    }
    reader->scopes[++reader->depth] = scope;
    return true;
}

static bool close_tag(Reader *reader, const Tag *tag) {
    const Tag *open = &reader->scopes[reader->depth].tag;
    if (reader->depth > 0 && open->type == tag->type) {
        reader->depth--;
        return true;
    }
    tli_text *message = refuse(reader->markup, TL_ERROR_FORMAT, tag->start);
    if (reader->depth == 0)
        tli_text_add(message, "</%s> closes nothing; remove it, or open the tag", tag->name);
    else
        tli_text_add(message, "</%s> comes while the <%s> at offset %zu is open; put </%s> first", tag->name,
                     open->name, open->start, open->name);
    return false;
}

static bool apply_tag(Reader *reader, const Tag *tag) {
    tli_markup *markup = reader->markup;
    if (tag->type == NO_TAG) {
        tli_text_add(
            refuse(markup, TL_ERROR_FORMAT, tag->start),
            "<%s> is an unknown tag; use b, i, u, tt, color, size or font, or write \\< for a plain <",
            tag->name);
        return false;
    }
    tl_span span = reader->scopes[reader->depth].span;
    span.start = reader->span_start;
    span.end = tag->start;
    reader->span_start = tag->end;
    if (reader->depth > 0 && !require_memory(markup, tli_array_push(&markup->spans, span), tag->start))
        return false;
    memset(markup->plain + tag->start, DROPPED, tag->end - tag->start);
    return tag->closes ? close_tag(reader, tag) : open_tag(reader, tag);
}

// Formulas.

// Moves `at` from the first `$` past the second.
static bool read_formula(tli_markup *markup, size_t *at) {
    char *source = markup->source;
    size_t start = *at, end = start + 1;
    while (source[end] && source[end] != '$') end += source[end] == '\\' && source[end + 1] ? 2 : 1;
    if (!source[end] || end == start + 1) {
        tli_text_add(refuse(markup, TL_ERROR_FORMAT, start), "%s, or write \\$ for a plain $",
                     source[end] ? "$$ holds no formula; put one $ on each side of it"
                                 : "$ starts a formula that never ends; add another");
        return false;
    }
    source[end] = '\0';
    markup->plain[start] = FORMULA;
    memset(markup->plain + start + 1, DROPPED, end - start);
    *at = end + 1;
    tli_markup_formula formula = {start, source + start + 1};
    return require_memory(markup, tli_array_push(&markup->formulas, formula), start);
}

// The whole.

static bool read_next(Reader *reader, size_t *at) {
    tli_markup *markup = reader->markup;
    const char *next = markup->source + *at;
    Tag tag;
    if (next[0] == '$') return read_formula(markup, at);
    if (next[0] == '<' && read_tag(markup->source, *at, &tag)) {
        *at = tag.end;
        return apply_tag(reader, &tag);
    }
    if (next[0] == '\\' && next[1] && strchr("<>$\\", next[1])) markup->plain[(*at)++] = DROPPED;
    ++*at;
    return true;
}

bool tli_markup_read(tli_markup *markup, const char *text) {
    markup->plain = tli_text_copy(text);
    markup->source = tli_text_copy(text);
    if (!markup->plain || !markup->source) return require_memory(markup, false, 0);
    Reader reader = {.markup = markup};
    reader.scopes[0].bold = markup->typeface == TL_BOLD || markup->typeface == TL_BOLD_ITALIC;
    reader.scopes[0].italic = markup->typeface == TL_ITALIC || markup->typeface == TL_BOLD_ITALIC;
    for (size_t at = 0; text[at];)
        if (!read_next(&reader, &at)) return false;
    if (reader.depth == 0) return true;
    const Tag *open = &reader.scopes[reader.depth].tag;
    tli_text_add(refuse(markup, TL_ERROR_FORMAT, open->start),
                 "<%s> is never closed; add </%s>, or write \\< for a plain <", open->name, open->name);
    return false;
}

void tli_markup_release(tli_markup *markup) {
    tl_free(markup->plain);
    tl_free(markup->source);
    tli_array_free(&markup->spans);
    tli_array_free(&markup->formulas);
}
