#include "save/encode.h"

#include "base/utf8.h"

#include <talus/error.h>

static void encode_integer(tli_output *output, const tl_field *field, const char *place) {
    uint64_t bits = tli_integer_get(field, place);
    for (const tl_enumerator *named = field->type ? field->type->enumerators : NULL; named && named->name;
         named++) {
        if ((uint64_t)named->value != bits) continue;
        tli_put_string(output, named->name, strlen(named->name));
        return;
    }
    bool is_negative = field->kind == TL_FIELD_INT && (int64_t)bits < 0;
    tli_put_integer(output, is_negative ? 0 - bits : bits, is_negative);
}

static void encode_real(tli_output *output, const char *place, size_t size) {
    union {
        float single;
        double twice;
        long double longest;
    } real;
    memcpy(&real, place, size);
    if (size == sizeof(float)) tli_put_float(output, real.single);
    else if (size == sizeof(double)) tli_put_double(output, real.twice);
    else tli_put_long_double(output, real.longest);
}

static void encode_floats(tli_output *output, const char *place, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        tli_put(output, offset ? ", " : "[");
        encode_real(output, place + offset, sizeof(float));
    }
    tli_put(output, "]");
}

// Text that is not UTF-8, or that has no closing zero, is kept as a list of bytes.
static void encode_text(tli_output *output, const char *text, size_t length, bool is_closed) {
    if (is_closed && tli_utf8_valid_length(text, length) == length) {
        tli_put_string(output, text, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        tli_put(output, i ? ", " : "[");
        tli_put_integer(output, (unsigned char)text[i], false);
    }
    tli_put(output, "]");
}

static void encode_chars(tli_output *output, const char *place, size_t size) {
    const char *end = memchr(place, 0, size);
    encode_text(output, place, end ? (size_t)(end - place) : size, end != NULL);
}

static void encode_string(tli_output *output, const char *place) {
    const char *text;
    memcpy(&text, place, sizeof text);
    if (text) encode_text(output, text, strlen(text), true);
    else tli_put(output, "null");
}

static void encode_entity(tli_encoder *encoder, const char *place) {
    tl_entity entity;
    memcpy(&entity, place, sizeof entity);
    const uint64_t *saved_id = tli_map_find(&encoder->saved_ids, entity.id);
    if (saved_id) tli_put_integer(&encoder->output, *saved_id, false);
    else tli_put(&encoder->output, "null");
}

static void encode_asset(tli_encoder *encoder, const tl_type *owner, const tl_field *field,
                         const char *place) {
    tl_asset asset;
    memcpy(&asset, place, sizeof asset);
    const char *name = encoder->assets ? tl_asset_name(encoder->assets, asset) : NULL;
    const char *flaw = NULL;
    if (asset.id && !encoder->assets) flaw = "this world has no assets; pass their store as .assets";
    else if (name && !*name) flaw = "its asset has no name; give it one where it is added";

    if (flaw && !encoder->output.failed) {
        tl_fail(TL_ERROR_UNSUPPORTED, "cannot save %s.%s: %s", owner->name, field->name, flaw);
        encoder->output.failed = true;
    }
    encode_string(&encoder->output, (const char *)&name);
}

static void encode_item(tli_encoder *encoder, const tl_type *owner, const tl_field *field,
                        const char *place) {
    tli_output *output = &encoder->output;
    switch (field->kind) {
    case TL_FIELD_BOOL: tli_put(output, *place ? "true" : "false"); break;
    case TL_FIELD_INT:
    case TL_FIELD_UINT: encode_integer(output, field, place); break;
    case TL_FIELD_FLOAT: encode_real(output, place, field->size); break;
    case TL_FIELD_ENTITY: encode_entity(encoder, place); break;
    case TL_FIELD_CHARS: encode_chars(output, place, field->size); break;
    case TL_FIELD_STRING:
    case TL_FIELD_CONST_STRING: encode_string(output, place); break;
    case TL_FIELD_ASSET: encode_asset(encoder, owner, field, place); break;
    case TL_FIELD_STRUCT: tli_encode(encoder, field->type, place); break;
    default:
        if (tli_is_floats(field->kind)) encode_floats(output, place, field->size);
        else tli_put(output, "null");
    }
}

static void encode_field(tli_encoder *encoder, const tl_type *owner, const tl_field *field,
                         const char *place) {
    if (!field->count) {
        encode_item(encoder, owner, field, place);
        return;
    }
    for (size_t i = 0; i < field->count; i++) {
        tli_put(&encoder->output, i ? ", " : "[");
        encode_item(encoder, owner, field, place + i * field->size);
    }
    tli_put(&encoder->output, "]");
}

void tli_encode(tli_encoder *encoder, const tl_type *type, const void *value) {
    const char *separator = "";
    tli_put(&encoder->output, "{");
    for (const tl_field *field = type->fields; field && field->name; field++) {
        if (field->kind == TL_FIELD_OPAQUE) continue;
        tli_put(&encoder->output, separator);
        tli_put_key(&encoder->output, field->name);
        encode_field(encoder, type, field, (const char *)value + field->offset);
        separator = ", ";
    }
    tli_put(&encoder->output, "}");
}
