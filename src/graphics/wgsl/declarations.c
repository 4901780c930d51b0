// Finds a shader's declarations, picks its entry points, and reads its variables.
#include "graphics/wgsl/reader.h"

#include <stdio.h>
#include <string.h>

static const char DECLARING[] = "fn\0struct\0var\0const\0override\0alias\0";

// Stops early at what can only start another declaration, so that a missing `;` is found where it is.
static void skip_to_semicolon(tli_reader *reader) {
    while (reader->next->kind && !strchr(";@{", reader->next->kind) &&
           !tli_token_in(reader, reader->next, DECLARING))
        reader->next += reader->next->span + 1;
    tli_reader_expect(reader, ';');
}

static void skip_brackets(tli_reader *reader, char kind) {
    const tli_token *open = reader->next;
    if (tli_reader_expect(reader, kind)) reader->next += open->span;
}

static void skip_function(tli_reader *reader) {
    skip_brackets(reader, '(');
    while (reader->next->kind && !strchr("{;", reader->next->kind)) reader->next += reader->next->span + 1;
    skip_brackets(reader, '{');
}

static void find_declaration(tli_reader *reader) {
    tli_declaration found = {.attributes = tli_reader_skip_attributes(reader)};
    found.keyword = reader->next;
    if (tli_token_in(reader, found.keyword, "enable\0requires\0diagnostic\0const_assert\0")) {
        skip_to_semicolon(reader);
        return;
    }
    if (!tli_token_in(reader, found.keyword, DECLARING)) {
        tli_reader_fail(reader, found.keyword,
                        "expected `fn`, `struct`, `var`, `const`, `override` or `alias`");
        return;
    }
    reader->next++;
    if (tli_reader_accept(reader, '<')) {
        while (tli_reader_accept(reader, TLI_TOKEN_WORD) && tli_reader_accept(reader, ',')) continue;
        tli_reader_expect(reader, '>');
    }
    found.name = reader->next;
    tli_reader_expect(reader, TLI_TOKEN_WORD);
    if (tli_token_declaration(reader, found.name))
        tli_reader_fail(reader, found.name, "`%s` is declared twice");

    if (tli_token_is(reader, found.keyword, "fn")) skip_function(reader);
    else if (tli_token_is(reader, found.keyword, "struct")) skip_brackets(reader, '{');
    else skip_to_semicolon(reader);
    found.end = reader->next;
    reader->failed =
        reader->failed || !tli_array_push(&reader->declarations, found) ||
        !tli_map_put_name(&reader->names, tli_token_word(reader, found.name), reader->declarations.count - 1);
}

// The kind of buffer that `var<...>` declares, or zero.
static tl_binding_kind buffer_kind(const tli_reader *reader, const tli_declaration *declared) {
    tl_binding_kind kind = TL_BINDING_INFERRED;
    for (const tli_token *token = declared->keyword; token < declared->name; token++) {
        if (tli_token_is(reader, token, "uniform")) kind = TL_BINDING_UNIFORM;
        if (tli_token_is(reader, token, "storage")) kind = TL_BINDING_READ_ONLY_STORAGE;
        if (tli_token_is(reader, token, "read_write")) kind = TL_BINDING_STORAGE;
    }
    return kind;
}

static void read_variable(tli_reader *reader, tli_declaration *declared) {
    tli_wgsl *wgsl = reader->wgsl;
    int32_t group = tli_reader_attribute_value(reader, declared->attributes, "group");
    int32_t binding = tli_reader_attribute_value(reader, declared->attributes, "binding");
    tl_binding_kind buffer = buffer_kind(reader, declared);
    if (group < 0 && binding < 0 && !buffer) return;
    if (group < 0 || binding < 0)
        tli_reader_fail(reader, declared->name, "`%s` needs a `@group` and a `@binding`");
    if (group >= TL_MAX_GROUPS) tli_reader_fail(reader, declared->name, "`%s` needs a `@group` from 0 to 3");

    uint32_t first_field = (uint32_t)wgsl->fields.count;
    reader->next = declared->name + 1;
    tli_reader_expect(reader, ':');
    tli_wgsl_type type = tli_reader_type(reader);
    if (!buffer == !type.slot.kind)
        tli_reader_fail(reader, declared->name,
                        buffer ? "declare `%s` with a plain `var`"
                               : "declare `%s` with `var<uniform>` or `var<storage>`");
    if (buffer) type.slot = (tli_binding_slot){.kind = buffer, .size = type.size};
    type.slot.group = (uint32_t)group;
    type.slot.binding = (uint32_t)binding;
    tli_wgsl_variable variable = {
        .name = tli_token_word(reader, declared->name),
        .at = declared->name->at,
        .slot = type.slot,
        .tail = type.tail,
        .stride = type.stride,
        .first_field = first_field,
        .field_count = (uint32_t)wgsl->fields.count - first_field,
    };
    if (reader->failed || !tli_array_push(&wgsl->variables, variable)) reader->failed = true;
    else declared->index = (uint32_t)wgsl->variables.count;
}

static void read_override(tli_reader *reader, const tli_declaration *declared) {
    tli_wgsl_override override = {tli_token_word(reader, declared->name), declared->name->at, "",
                                  declared->stages != 0};
    int32_t id = tli_reader_attribute_value(reader, declared->attributes, "id");
    if (id >= 0) (void)snprintf(override.id, sizeof override.id, "%u", (uint16_t)id);
    for (const tli_token *token = declared->name; token < declared->end; token++)
        if (token->kind == '=') override.required = false;
    reader->failed = reader->failed || !tli_array_push(&reader->wgsl->overrides, override);
}

// ---- Entry points ----

static const char STAGE_NAMES[TLI_STAGES][9] = {"vertex", "fragment", "compute"};

// NULL, with no failure, where a material has no fragment function and names none.
static tli_declaration *pick_entry(tli_reader *reader, int stage, const char *wanted) {
    static const char USUAL[TLI_STAGES][8] = {"vs_main", "fs_main", "cs_main"};
    tli_declaration *only = NULL;
    tli_text names = {0};
    int count = 0;
    TLI_EACH(tli_declaration, declared, &reader->declarations) {
        if (!tli_token_is(reader, declared->keyword, "fn") ||
            !tli_reader_attribute(reader, declared->attributes, STAGE_NAMES[stage]))
            continue;
        if (tli_token_is(reader, declared->name, wanted ? wanted : USUAL[stage])) return declared;
        tli_text_add(&names, "%s`%s`", count++ ? ", " : "", tli_token_word(reader, declared->name));
        only = declared;
    }
    if (!wanted && (count == 1 || (!count && stage == TLI_FRAGMENT))) return only;

    uint32_t at = only ? only->name->at : 0;
    if (!count) tli_wgsl_fail(reader->wgsl, at, "the shader has no `@%s` function", STAGE_NAMES[stage]);
    else
        tli_wgsl_fail(reader->wgsl, at,
                      "no `@%s` function is called `%s`; name one of these as the entry: %s",
                      STAGE_NAMES[stage], wanted ? wanted : USUAL[stage], names.chars);
    reader->failed = true;
    return NULL;
}

// wgpu passes any @location of a stage's result on to the driver, which indexes an array with it.
static void check_locations(tli_reader *reader, int stage, size_t first_field) {
    const tli_wgsl *wgsl = reader->wgsl;
    int32_t limit = stage == TLI_VERTEX ? TLI_WGSL_MAX_VARYINGS : TL_MAX_COLOR_TARGETS;
    for (size_t i = first_field; i < wgsl->fields.count && !reader->failed; i++) {
        const tli_wgsl_field *field = &wgsl->fields.items[i];
        if (field->location < limit) continue;
        tli_wgsl_fail(wgsl, field->at, "a %s function's results have a `@location` from 0 to %d",
                      STAGE_NAMES[stage], limit - 1);
        reader->failed = true;
    }
}

static void read_entry(tli_reader *reader, int stage, const tli_declaration *declared) {
    tli_wgsl *wgsl = reader->wgsl;
    const tli_token *parameters = declared->name + 1;
    uint32_t first_field = (uint32_t)wgsl->fields.count;
    reader->next = parameters + parameters->span + 1;
    if (tli_reader_accept(reader, '-') && tli_reader_expect(reader, '>')) tli_reader_result(reader);
    check_locations(reader, stage, first_field);
    if (stage == TLI_VERTEX) {
        wgsl->fields.count = first_field;
        reader->next = parameters;
        tli_reader_members(reader);
    }
    wgsl->entries[stage] = (tli_wgsl_entry){tli_token_word(reader, declared->name), declared->name->at,
                                            first_field, (uint32_t)wgsl->fields.count - first_field};
}

// ---- The whole shader ----

static void settle_variable(tli_reader *reader, const tli_declaration *declared) {
    tli_binding_slot *slot = &reader->wgsl->variables.items[declared->index - 1].slot;
    slot->stages = declared->stages;
    // The widest layout that the shader's use allows.
    if (slot->kind == TL_BINDING_TEXTURE && (!declared->sampled || slot->multisampled))
        slot->kind = TL_BINDING_UNFILTERABLE_TEXTURE;
    if (slot->kind == TL_BINDING_SAMPLER && declared->unfiltered) slot->kind = TL_BINDING_NEAREST_SAMPLER;
}

static bool read_all(tli_reader *reader, uint32_t stages, const char *const entries[TLI_STAGES]) {
    if (!tli_wgsl_tokenize(reader)) return false;
    for (reader->next = reader->tokens.items; reader->next->kind && !reader->failed;)
        if (!tli_reader_accept(reader, ';')) find_declaration(reader);
    TLI_EACH(tli_declaration, declared, &reader->declarations)
        if (!reader->failed && tli_token_is(reader, declared->keyword, "var"))
            read_variable(reader, declared);

    for (int stage = 0; stage < TLI_STAGES && !reader->failed; stage++) {
        tli_declaration *entry = stages >> stage & 1 ? pick_entry(reader, stage, entries[stage]) : NULL;
        if (!entry) continue;
        read_entry(reader, stage, entry);
        tli_reader_follow(reader, entry, 1u << stage);
    }
    TLI_EACH(tli_declaration, declared, &reader->declarations) {
        if (reader->failed) break;
        tli_reader_weigh(reader, declared);
        if (declared->index) settle_variable(reader, declared);
        if (tli_token_is(reader, declared->keyword, "override")) read_override(reader, declared);
    }
    return !reader->failed;
}

// Drops a byte order mark, and turns lone carriage returns into line feeds so that all count lines alike.
static bool copy_text(tli_wgsl *wgsl, tl_bytes text) {
    size_t mark = text.size >= 3 && !memcmp(text.data, "\xEF\xBB\xBF", 3) ? 3 : 0, size = text.size - mark;
    char *copy = wgsl->text = tl_alloc_zeroed(2, size + 1);
    if (!copy) return false;
    if (size) memcpy(copy, (const char *)text.data + mark, size);
    for (size_t i = 0; i < size; i++)
        if (copy[i] == '\r' && copy[i + 1] != '\n') copy[i] = '\n';
    wgsl->words = memcpy(copy + size + 1, copy, size);
    wgsl->size = (uint32_t)size;
    return true;
}

bool tli_wgsl_read(tli_wgsl *wgsl, const char *file, tl_bytes text, uint32_t stages,
                   const char *const entries[TLI_STAGES]) {
    wgsl->file = tli_text_copy(file);
    if (!wgsl->file || !copy_text(wgsl, text)) return false;
    tli_reader reader = {.wgsl = wgsl};
    bool read = read_all(&reader, stages, entries);
    tli_array_free(&reader.tokens);
    tli_array_free(&reader.declarations);
    tli_map_free(&reader.names);
    return read;
}

void tli_wgsl_free(tli_wgsl *wgsl) {
    tl_free(wgsl->file);
    tl_free(wgsl->text);
    tli_array_free(&wgsl->variables);
    tli_array_free(&wgsl->overrides);
    tli_array_free(&wgsl->fields);
}
