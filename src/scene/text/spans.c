// From spans, which may overlap, to one look for each character.
#include "base/utf8.h"
#include "scene/project/sketch.h"
#include "scene/text/typeset.h"
#include "scene/text/unicode.h"

static bool is_inside_character(const char *text, size_t byte) { return (text[byte] & 0xC0) == 0x80; }

// NULL if nothing is.
static const char *what_is_wrong(const tl_span *span, const char *text, size_t size) {
    if (!isfinite(span->size) || span->size < 0) return "has a size that is negative or not finite";
    if (span->words) {
        size_t length = strlen(span->words);
        if (span->start || span->end) return "has words too; give either words, or start and end";
        return tli_utf8_valid_length(span->words, length) < length ? "has words that are not UTF-8" : NULL;
    }
    if (span->end < span->start) return "ends before it starts; `end` is a place, not a length";
    if (span->end > size) return "reaches past the end; edit the spans with the text";
    if (is_inside_character(text, span->start) || is_inside_character(text, span->end))
        return "cuts a character in two; count bytes of UTF-8, or give words";
    return NULL;
}

bool tli_check_spans(tl_emitter *out, tl_slice spans, const char *text, size_t size) {
    if (spans.count > 0 && (!spans.data || spans.stride != sizeof(tl_span))) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "spans must be a slice of tl_span; make it with TL_SLICE");
        return false;
    }
    for (size_t i = 0; i < spans.count; i++) {
        const tl_span *span = (const tl_span *)spans.data + i;
        const char *fault = what_is_wrong(span, text, size);
        if (!fault) continue;
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "span %zu, from %zu to %zu of the text's %zu bytes, %s", i,
                     span->start, span->end, size, fault);
        return false;
    }
    return true;
}

tl_slice tli_keep_spans(tl_keeper *keeper, tl_slice spans) {
    if (spans.count == 0) return (tl_slice){0};
    spans = tl_keep_slice(keeper, spans);
    if (!spans.data || spans.stride != sizeof(tl_span)) return spans;
    tl_span *copies = (tl_span *)spans.data;
    for (size_t i = 0; i < spans.count; i++) copies[i].words = tl_keep_text(keeper, copies[i].words);
    return spans;
}

// For one character, the last span to set each thing, or NULL.
typedef struct {
    const tl_span *color, *size, *face, *underline;
} Winners;

static void apply(const tl_span *span, Winners *winners, size_t start, size_t end) {
    for (size_t i = start; i < end; i++) {
        if (tli_color_is_given(span->color)) winners[i].color = span;
        if (span->size != 0) winners[i].size = span;
        if (span->typeface || span->font.asset.id) winners[i].face = span;
        if (span->underline) winners[i].underline = span;
    }
}

// Where the words end if they stand at `start`, and else `start`.
static size_t match(const tli_layout *layout, size_t start, const char *words, size_t size) {
    const uint32_t *codes = layout->codes.items;
    size_t end = start, count = layout->codes.count;
    for (size_t at = 0; at < size;) {
        uint32_t wanted;
        at += tli_utf8_decode(words + at, size - at, &wanted);
        while (end < count && codes[end] != wanted && tli_is_silent(codes[end])) end++;
        if (end == count || codes[end] != wanted || layout->characters.items[end].inset) return start;
        end++;
    }
    return end;
}

static size_t token_end(const tli_layout *layout, size_t start) {
    return tli_token_end(layout->codes.items, layout->codes.count, start, layout->rules.genre == TLI_CODE);
}

// Whether the tokens from `start` on have all that they say before `end`.
static bool ends_with_a_token(const tli_layout *layout, size_t start, size_t end) {
    while (start < end) start = token_end(layout, start);
    while (end < start && tli_is_silent(layout->codes.items[end])) end++;
    return start == end;
}

static void apply_to_words(const tli_layout *layout, const tl_span *span, Winners *winners) {
    size_t size = strlen(span->words);
    for (size_t start = 0; start < layout->codes.count; start = token_end(layout, start)) {
        size_t end = match(layout, start, span->words, size);
        if (ends_with_a_token(layout, start, end)) apply(span, winners, start, end);
    }
}

static void apply_all(const tli_layout *layout, tl_slice spans, Winners *winners) {
    for (size_t i = 0; i < spans.count; i++) {
        const tl_span *span = (const tl_span *)spans.data + i;
        if (span->words) apply_to_words(layout, span, winners);
        else
            apply(span, winners, tli_layout_character_at(layout, span->start),
                  tli_layout_character_at(layout, span->end));
    }
}

static bool add_look(tl_emitter *out, const tli_passage *passage, const Winners *winners) {
    tli_layout *layout = passage->layout;
    tli_look look = {
        .scale = winners->size ? winners->size->size / layout->rules.em : 1,
        .color = winners->color ? winners->color->color : passage->text->color,
        .underline = winners->underline != NULL,
    };
    return tli_find_faces(out, passage->text, winners->face, &look.faces) &&
           tli_require_text_memory(out, tli_array_push(&layout->looks, look));
}

static bool add_looks(tl_emitter *out, const tli_passage *passage, const Winners *winners) {
    tli_layout *layout = passage->layout;
    const Winners *current = &(Winners){0};
    for (size_t i = 0; i < layout->characters.count; i++) {
        if (memcmp(&winners[i], current, sizeof *current) != 0 && !add_look(out, passage, &winners[i]))
            return false;
        current = &winners[i];
        layout->characters.items[i].look = (uint32_t)layout->looks.count - 1;
    }
    return true;
}

bool tli_find_looks(tl_emitter *out, const tli_passage *passage) {
    if (!add_look(out, passage, &(Winners){0})) return false;
    if (passage->spans.count == 0 && passage->text->spans.count == 0) return true;
    Winners *winners = tl_alloc_zeroed(passage->layout->characters.count, sizeof *winners);
    if (!winners) return tli_require_text_memory(out, false);
    apply_all(passage->layout, passage->spans, winners);
    apply_all(passage->layout, passage->text->spans, winners);
    bool found = add_looks(out, passage, winners);
    tl_free(winners);
    return found;
}
