// WGSL's types, and how it lays them out in memory.
#include "graphics/wgsl/reader.h"

#include <string.h>

static const tli_wgsl_type NO_TYPE = {.align = 1};

// Steps `*word` past `prefix`, if it starts with that.
static bool cut(const char **word, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(*word, prefix, length) != 0) return false;
    *word += length;
    return true;
}

static uint64_t round_up(uint64_t size, uint32_t align) { return (size + align - 1) / align * align; }

static uint32_t checked_size(tli_reader *reader, const tli_token *token, uint64_t size) {
    if (size <= INT32_MAX) return (uint32_t)size;
    tli_reader_refuse(reader, token, "this type takes 2 GB or more");
    return 0;
}

static tli_wgsl_type scalar_type(char scalar) {
    uint32_t size = scalar == 'h' ? 2 : 4;
    return (tli_wgsl_type){.size = size, .align = size, .scalar = scalar, .components = 1};
}

static void close_arguments(tli_reader *reader) {
    tli_reader_accept(reader, ',');
    tli_reader_expect(reader, '>');
}

// The `<f32>` after a name.
static tli_wgsl_type type_argument(tli_reader *reader) {
    if (!tli_reader_expect(reader, '<')) return NO_TYPE;
    tli_wgsl_type type = tli_reader_type(reader);
    close_arguments(reader);
    return type;
}

static bool is_dimension(char c) { return c >= '2' && c <= '4'; }
static bool is_suffix(const char *suffix) { return !*suffix || (strchr("fhiu", *suffix) && !suffix[1]); }

// `shape` is what follows "vec": "3f", or "3" before a type argument.
static tli_wgsl_type vector_type(tli_reader *reader, const char *shape) {
    tli_wgsl_type type = shape[1] ? scalar_type(shape[1]) : type_argument(reader);
    if (type.components != 1) return NO_TYPE;
    type.components = (uint8_t)(*shape - '0');
    type.size *= type.components;
    type.align *= type.components == 2 ? 2 : 4;
    return type;
}

static tli_wgsl_type array_type(tli_reader *reader, const tli_token *name) {
    if (!tli_reader_expect(reader, '<')) return NO_TYPE;
    tli_wgsl_type element = tli_reader_type(reader);
    uint32_t stride = checked_size(reader, name, round_up(element.size, element.align));
    tli_wgsl_type array = {.size = stride, .align = element.align, .stride = stride};
    if (tli_reader_accept(reader, ',') && reader->next->kind != '>') {
        int64_t count = tli_reader_count(reader);
        array.size = count < 0 ? 0
                               : checked_size(reader, name,
                                              checked_size(reader, name, (uint64_t)count) * (uint64_t)stride);
        array.stride = 0;
        reader->unsized |= count < 0;
    }
    close_arguments(reader);
    return array;
}

// Reads `<format, access>`.
static void storage_arguments(tli_reader *reader, tli_binding_slot *slot) {
    static const struct {
        char name[12];
        uint8_t format;
    } FORMATS[] = {
        {"rgba8unorm", TL_FORMAT_RGBA8},       {"rgba8snorm", TL_FORMAT_RGBA8_SNORM},
        {"rgba8uint", TL_FORMAT_RGBA8_UINT},   {"rgba8sint", TL_FORMAT_RGBA8_SINT},
        {"rgba16uint", TL_FORMAT_RGBA16_UINT}, {"rgba16sint", TL_FORMAT_RGBA16_SINT},
        {"rgba16float", TL_FORMAT_RGBA16F},    {"r32uint", TL_FORMAT_R32_UINT},
        {"r32sint", TL_FORMAT_R32_SINT},       {"r32float", TL_FORMAT_R32F},
        {"rg32uint", TL_FORMAT_RG32_UINT},     {"rg32sint", TL_FORMAT_RG32_SINT},
        {"rg32float", TL_FORMAT_RG32F},        {"rgba32uint", TL_FORMAT_RGBA32_UINT},
        {"rgba32sint", TL_FORMAT_RGBA32_SINT}, {"rgba32float", TL_FORMAT_RGBA32F},
    };
    tli_reader_expect(reader, '<');
    for (size_t i = 0; i < TLI_COUNT(FORMATS); i++)
        if (tli_token_is(reader, reader->next, FORMATS[i].name)) slot->format = FORMATS[i].format;
    if (!slot->format) tli_reader_fail(reader, reader->next, "`%s` is not a format for storage textures");
    tli_reader_expect(reader, TLI_TOKEN_WORD);
    tli_reader_expect(reader, ',');
    slot->kind = tli_token_is(reader, reader->next, "write")  ? TL_BINDING_WRITE_ONLY_TEXTURE
                 : tli_token_is(reader, reader->next, "read") ? TL_BINDING_READ_ONLY_TEXTURE
                                                              : TL_BINDING_READ_WRITE_TEXTURE;
    tli_reader_expect(reader, TLI_TOKEN_WORD);
    close_arguments(reader);
}

// `rest` is what follows "texture_".
static tli_wgsl_type texture_type(tli_reader *reader, const tli_token *name, const char *rest) {
    tli_wgsl_type type = NO_TYPE;
    tli_binding_slot *slot = &type.slot;
    bool storage = cut(&rest, "storage_"), depth = cut(&rest, "depth_");
    slot->multisampled = cut(&rest, "multisampled_");
    if (cut(&rest, "cube")) slot->shape = cut(&rest, "_array") ? TL_TEXTURE_CUBE_ARRAY : TL_TEXTURE_CUBE;
    else if (cut(&rest, "2d")) slot->shape = cut(&rest, "_array") ? TL_TEXTURE_ARRAY : TL_TEXTURE_2D;
    if (*rest)
        tli_reader_fail(reader, name, "Talus has 2D textures, cubemaps and arrays of them, but no `%s`");

    if (storage) {
        storage_arguments(reader, slot);
    } else if (depth) {
        slot->kind = TL_BINDING_DEPTH_TEXTURE;
    } else {
        char scalar = type_argument(reader).scalar;
        slot->kind = scalar == 'i'   ? TL_BINDING_SINT_TEXTURE
                     : scalar == 'u' ? TL_BINDING_UINT_TEXTURE
                                     : TL_BINDING_TEXTURE;
    }
    return type;
}

static tli_wgsl_type built_in_type(tli_reader *reader, const tli_token *name) {
    const char *word = tli_token_word(reader, name), *rest = word;
    if (!strcmp(word, "f32") || !strcmp(word, "i32") || !strcmp(word, "u32")) return scalar_type(*word);
    if (!strcmp(word, "f16")) return scalar_type('h');
    if (!strcmp(word, "bool")) return scalar_type('u');
    if (!strcmp(word, "atomic")) return type_argument(reader);
    if (!strcmp(word, "array")) return array_type(reader, name);
    if (!strcmp(word, "sampler")) return (tli_wgsl_type){.slot.kind = TL_BINDING_SAMPLER, .align = 1};
    if (!strcmp(word, "sampler_comparison"))
        return (tli_wgsl_type){.slot.kind = TL_BINDING_COMPARISON_SAMPLER, .align = 1};

    if (cut(&rest, "texture_")) return texture_type(reader, name, rest);
    if (cut(&rest, "vec")) {
        if (is_dimension(rest[0]) && is_suffix(rest + 1)) return vector_type(reader, rest);
    } else if (cut(&rest, "mat") && is_dimension(rest[0]) && rest[1] == 'x' && is_dimension(rest[2]) &&
               is_suffix(rest + 3)) {
        tli_wgsl_type column = vector_type(reader, rest + 2);
        return (tli_wgsl_type){.size = column.align * (uint32_t)(rest[0] - '0'), .align = column.align};
    }
    tli_reader_fail(reader, name, *word ? "`%s` is not a type that can be used here" : "expected a type");
    return NO_TYPE;
}

tli_wgsl_type tli_reader_type(tli_reader *reader) {
    if (!tli_reader_enter(reader)) return NO_TYPE;
    const tli_token *name = reader->next;
    tli_reader_accept(reader, TLI_TOKEN_WORD);
    const tli_declaration *declared = tli_token_declaration(reader, name);
    bool is_struct = declared && tli_token_is(reader, declared->keyword, "struct");
    tli_wgsl_type type = NO_TYPE;
    if (is_struct || (declared && tli_token_is(reader, declared->keyword, "alias"))) {
        reader->next = declared->name + 1;
        if (is_struct) type = tli_reader_members(reader);
        else if (tli_reader_expect(reader, '=')) type = tli_reader_type(reader);
        reader->next = name + 1;
    } else {
        type = built_in_type(reader, name);
    }
    tli_reader_leave(reader);
    return type;
}

// Reads a type, and adds a field for it ahead of its members' fields.
static tli_wgsl_type field_type(tli_reader *reader, const tli_token *attributes, const tli_token *name) {
    tli_wgsl *wgsl = reader->wgsl;
    size_t place = wgsl->fields.count;
    tli_wgsl_field field = {.name = tli_token_word(reader, name), .at = name->at};
    field.location = tli_reader_attribute_value(reader, attributes, "location");
    if (reader->failed || !tli_array_push(&wgsl->fields, field)) {
        reader->failed = true;
        return NO_TYPE;
    }
    const tli_token *builtin = tli_reader_attribute(reader, attributes, "builtin");
    wgsl->writes_depth |=
        builtin && builtin[1].kind == '(' && tli_token_is(reader, builtin + 2, "frag_depth");

    tli_wgsl_type type = tli_reader_type(reader);
    field.size = type.stride ? 0 : type.size;
    field.scalar = type.scalar;
    field.components = type.components;
    wgsl->fields.items[place] = field;
    return type;
}

void tli_reader_result(tli_reader *reader) {
    const tli_token *attributes = tli_reader_skip_attributes(reader);
    field_type(reader, attributes, reader->next);
}

// Places one more member at the end of `whole`. False if its size is not known.
static bool add_member(tli_reader *reader, tli_wgsl_type *whole) {
    const tli_token *attributes = tli_reader_skip_attributes(reader), *name = reader->next;
    if (!tli_reader_expect(reader, TLI_TOKEN_WORD) || !tli_reader_expect(reader, ':')) return false;
    tli_wgsl *wgsl = reader->wgsl;
    size_t first_field = wgsl->fields.count;
    tli_wgsl_type type = field_type(reader, attributes, name);
    int32_t align = tli_reader_attribute_value(reader, attributes, "align");
    int32_t size = tli_reader_attribute_value(reader, attributes, "size");
    if (align > 0) type.align = (uint32_t)align;
    if (size > 0) type.size = (uint32_t)size;

    uint32_t offset = checked_size(reader, name, round_up(whole->size, type.align));
    for (size_t i = first_field; i < wgsl->fields.count; i++) wgsl->fields.items[i].offset += offset;
    whole->size = checked_size(reader, name, (uint64_t)offset + type.size);
    whole->tail = type.stride ? offset : 0;
    whole->stride = type.stride;
    if (whole->align < type.align) whole->align = type.align;
    return type.size != 0;
}

tli_wgsl_type tli_reader_members(tli_reader *reader) {
    const tli_token *open = reader->next++, *close = open + open->span;
    tli_wgsl_type whole = NO_TYPE;
    bool known = true;
    while (reader->next < close && !reader->failed) {
        known &= add_member(reader, &whole);
        if (reader->next != close && !tli_reader_expect(reader, ',')) return NO_TYPE;
    }
    whole.size = checked_size(reader, open, round_up(whole.size, whole.align));
    return known ? whole : NO_TYPE;
}
