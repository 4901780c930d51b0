// The emit calls that name parts.
#include "scene/project/emitter.h"

void tli_marks_release(tli_marks *marks) {
    tli_array_free(&marks->names);
    tli_map_free(&marks->first_named);
    tli_map_free(&marks->last_named);
    tli_array_free(&marks->tokens);
    tli_array_free(&marks->text);
    tli_array_free(&marks->first_cells);
    tli_array_free(&marks->open_parts);
    for (int i = 0; i < TLI_UNITS; i++) tli_array_free(&marks->units[i]);
    *marks = (tli_marks){0};
}

bool tl_emitter_wants_parts(const tl_emitter *out) { return out && out->marks && !out->failed; }

static uint32_t emitted(const tl_emitter *out) { return (uint32_t)out->sketch->count; }

static bool add_label(tl_emitter *out, tli_labels *labels, const char *text, size_t size) {
    tli_marks *marks = out->marks;
    tli_label label = {{emitted(out), emitted(out)}, (uint32_t)marks->text.count, .size = (uint32_t)size};
    if (!tli_require_memory(out, size < UINT32_MAX - label.start &&
                                     tli_array_reserve(&marks->text, label.start + size) &&
                                     tli_array_push(labels, label)))
        return false;
    memcpy(marks->text.items + label.start, text, size);
    marks->text.count += size;
    return true;
}

// ---- Names ----

static bool list_name(tli_marks *marks, const char *name, uint32_t place) {
    uint64_t hash = tli_hash_text(name);
    const uint64_t *last = tli_map_find(&marks->last_named, hash);
    if (last) marks->names.items[*last].next_alike = place;
    return (last || tli_map_put(&marks->first_named, hash, place)) &&
           tli_map_put(&marks->last_named, hash, place);
}

void tl_emit_begin_part(tl_emitter *out, const char *name) {
    if (!name || !*name) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "tl_emit_begin_part: the name is NULL or empty");
    } else if (tl_emitter_wants_parts(out) && add_label(out, &out->marks->names, name, strlen(name))) {
        tli_open_part part = {(uint32_t)out->marks->names.count - 1, out->depth};
        tli_require_memory(out, list_name(out->marks, name, part.name) &&
                                    tli_array_push(&out->marks->open_parts, part));
    }
}

static bool end_part(tl_emitter *out) {
    tli_marks *marks = out->marks;
    size_t count = marks->open_parts.count;
    if (!count || marks->open_parts.items[count - 1].depth != out->depth) return false;
    marks->names.items[marks->open_parts.items[--marks->open_parts.count].name].range.end = emitted(out);
    return true;
}

void tl_emit_end_part(tl_emitter *out) {
    if (tl_emitter_wants_parts(out)) end_part(out);
}

// ---- Units ----

static bool check_unit(tl_emitter *out, tl_unit unit) {
    if ((unsigned)unit >= TLI_UNITS) tl_emit_fail(out, TL_ERROR_ARGUMENT, "%d is no tl_unit", (int)unit);
    return tl_emitter_wants_parts(out);
}

void tl_emit_end_unit(tl_emitter *out, tl_unit unit) {
    if (!check_unit(out, unit) || out->marks->unit_depths[unit] != out->depth) return;
    tli_ranges *units = &out->marks->units[unit];
    tli_range *last = &units->items[units->count - 1];
    last->end = emitted(out);
    if (last->first == last->end && (unit == TL_UNIT_LETTER || unit == TL_UNIT_WORD)) units->count--;
    out->marks->unit_depths[unit] = 0;
}

void tl_emit_begin_unit(tl_emitter *out, tl_unit unit) {
    tl_emit_end_unit(out, unit);
    if (!tl_emitter_wants_parts(out) || out->marks->unit_depths[unit]) return;
    tli_marks *marks = out->marks;
    uint32_t cells = (uint32_t)marks->units[TL_UNIT_CELL].count;
    if (tli_require_memory(out,
                           tli_array_push(&marks->units[unit], (tli_range){emitted(out), emitted(out)}) &&
                               (unit != TL_UNIT_ROW || tli_array_push(&marks->first_cells, cells))))
        marks->unit_depths[unit] = out->depth;
}

// ---- Tokens ----

static void end_token(tl_emitter *out) {
    tli_marks *marks = out->marks;
    if (marks->token_depth) marks->tokens.items[marks->tokens.count - 1].range.end = emitted(out);
    marks->token_depth = 0;
}

static bool is_of_word(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// The labels 1 and 2 of an axis are not the number 12.
static bool would_run_on(const tli_marks *marks, char next) {
    if (!marks->is_at_border || !marks->tokens.count) return false;
    const tli_label *last = &marks->tokens.items[marks->tokens.count - 1];
    return is_of_word(marks->text.items[last->start + last->size - 1]) && is_of_word(next);
}

void tl_emit_token(tl_emitter *out, const char *text, size_t size) {
    if (!tl_emitter_wants_parts(out)) return;
    tli_marks *marks = out->marks;
    end_token(out);
    if (!text || size == 0) return;
    if (would_run_on(marks, text[0])) add_label(out, &marks->tokens, " ", 1);
    if (add_label(out, &marks->tokens, text, size)) marks->token_depth = out->depth;
    marks->is_at_border = false;
}

void tli_marks_leave_kind(tl_emitter *out) {
    while (end_part(out)) continue;
    for (int unit = 0; unit < TLI_UNITS; unit++) tl_emit_end_unit(out, (tl_unit)unit);
    if (out->marks->token_depth == out->depth) end_token(out);
    out->marks->is_at_border = true;
}
