#include "save/decode.h"

#include "base/text.h"
#include "save/strings.h"

#include <talus/log.h>

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_WARNINGS = 100 };

// A part of a value, and the way to it: a field's name, or else an item's index.
typedef struct part {
    const struct part *outer;
    const char *name;
    size_t index;
    json_t *json;
    char *bytes;
} part;

// One component or resource.
typedef struct decoding {
    tli_decoder *decoder;
    const char *place;
    bool owns_strings;
} decoding;

static void add_path(tli_text *text, const part *at) {
    if (at->outer) add_path(text, at->outer);
    if (at->name) tli_text_add(text, "%s%s", at->outer ? "." : "", at->name);
    else tli_text_add(text, "[%zu]", at->index);
}

typedef struct search {
    tli_input input;
    const part *wanted;
    size_t passed;
} search;

// Gives false, to stop there, once the input is at the wanted part.
static bool pass_others(void *user, const char *key) {
    search *seeker = user;
    bool is_there = key ? strcmp(key, seeker->wanted->name) == 0 : seeker->passed++ == seeker->wanted->index;
    return !is_there && tli_input_skip(&seeker->input);
}

// jansson keeps no positions, so the text is walked again.
static const char *place_of(const decoding *value, const part *at) {
    if (!at->outer) return value->place;
    search seeker = {value->decoder->input, at, 0};
    seeker.input.at = place_of(value, at->outer);
    (at->name ? tli_input_object : tli_input_array)(&seeker.input, "a value", pass_others, &seeker);
    return seeker.input.at;
}

static bool refuse(const decoding *value, const part *at, const char *format, ...) TL__PRINTF(3, 4);
static bool refuse(const decoding *value, const part *at, const char *format, ...) {
    tli_text path = {0};
    add_path(&path, at);
    char reason[TLI_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    return tli_input_fail(&value->decoder->input, place_of(value, at), TL_ERROR_FORMAT, "%s %s", path.chars,
                          reason);
}

static part item_of(const part *list, size_t index, size_t size) {
    return (part){list, NULL, index, json_array_get(list->json, index), list->bytes + index * size};
}

// A shorter list is fine, as the array may have grown since.
static bool check_list(const decoding *value, const part *at, size_t most) {
    return (json_is_array(at->json) && json_array_size(at->json) <= most) ||
           refuse(value, at, "must be a list of at most %zu items", most);
}

// ---- Numbers ----

typedef struct whole_number {
    uint64_t magnitude;
    bool is_negative;
} whole_number;

static bool read_whole_number(const json_t *json, whole_number *number) {
    const char *text = json_string_value(json);
    if (text) {
        const char *digits = text + (*text == '-');
        errno = 0;
        *number = (whole_number){strtoull(digits, NULL, 10), digits != text};
        return *digits && !digits[strspn(digits, "0123456789")] && !errno;
    }
    // A real such as 3.0 will do, as long as it cannot have been rounded.
    double real = json_real_value(json);
    if (!json_is_number(json) || real != floor(real) || fabs(real) > 0x1p53) return false;
    int64_t integer = json_is_real(json) ? (int64_t)real : json_integer_value(json);
    *number = (whole_number){integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer, integer < 0};
    return true;
}

static bool decode_integer(const decoding *value, const part *at, const tl_field *field) {
    const tl_enumerator *names = field->type ? field->type->enumerators : NULL;
    const char *text = json_string_value(at->json);
    for (const tl_enumerator *named = names; text && named && named->name; named++) {
        if (strcmp(named->name, text) != 0) continue;
        tli_integer_set(field, at->bytes, (uint64_t)named->value);
        return true;
    }
    bool is_signed = field->kind == TL_FIELD_INT;
    uint64_t highest = UINT64_MAX >> (64 - 8 * field->size + is_signed), lowest = is_signed ? highest + 1 : 0;
    whole_number number;
    if (read_whole_number(at->json, &number) && number.magnitude <= (number.is_negative ? lowest : highest)) {
        tli_integer_set(field, at->bytes, number.is_negative ? 0 - number.magnitude : number.magnitude);
        return true;
    }
    if (names && text)
        return refuse(value, at, "is \"%.64s\", which is no name of the enum %s", text, field->type->name);
    return refuse(value, at, "must be a whole number from %s%llu to %llu", is_signed ? "-" : "",
                  (unsigned long long)lowest, (unsigned long long)highest);
}

static bool read_real(const json_t *json, long double *real) {
    const char *text = json_string_value(json);
    if (!text) {
        *real = json_is_integer(json) ? (long double)json_integer_value(json) : json_real_value(json);
        return json_is_number(json);
    }
    // A decimal point would be read by the locale.
    char *end;
    *real = strtold(text, &end);
    return end != text && !*end && !strpbrk(text, ".,");
}

static bool decode_real(const decoding *value, const part *at, size_t size) {
    long double longest;
    if (!read_real(at->json, &longest))
        return refuse(value, at, "must be a number, \"inf\", \"-inf\" or \"nan\"");
    double twice = (double)longest;
    float single = (float)twice;
    bool fits = true;
    if (size == sizeof single) {
        memcpy(at->bytes, &single, size);
        fits = !isinf(single);
    } else if (size == sizeof twice) {
        memcpy(at->bytes, &twice, size);
        fits = !isinf(twice);
    } else memcpy(at->bytes, &longest, size);
    return fits || isinf(longest) || refuse(value, at, "is too large for its type");
}

static bool decode_floats(const decoding *value, const part *at, size_t size) {
    if (!check_list(value, at, size / sizeof(float))) return false;
    for (size_t i = 0; i < json_array_size(at->json); i++) {
        part item = item_of(at, i, sizeof(float));
        if (!decode_real(value, &item, sizeof(float))) return false;
    }
    return true;
}

// ---- Text ----

static size_t text_length(const json_t *json) {
    return json_is_array(json) ? json_array_size(json) : json_string_length(json);
}

static bool copy_text(const decoding *value, const part *at, char *to) {
    if (json_is_string(at->json)) {
        memcpy(to, json_string_value(at->json), json_string_length(at->json));
        return true;
    }
    if (!json_is_array(at->json)) return refuse(value, at, "must be a string");
    for (size_t i = 0; i < json_array_size(at->json); i++) {
        json_int_t byte = json_integer_value(json_array_get(at->json, i));
        if (byte < 1 || byte > UINT8_MAX)
            return refuse(value, at, "must be a string, or a list of bytes from 1 to 255");
        to[i] = (char)byte;
    }
    return true;
}

// Only a list of bytes may fill the array, so that a string that was typed always gets its closing zero.
static bool decode_chars(const decoding *value, const part *at, size_t size) {
    size_t most = json_is_array(at->json) ? size : size - 1;
    if (text_length(at->json) > most)
        return refuse(value, at, "has %zu bytes, and holds at most %zu", text_length(at->json), most);
    return copy_text(value, at, at->bytes);
}

static bool decode_string(const decoding *value, const part *at, bool is_const) {
    if (json_is_null(at->json)) return true;
    char *text = calloc(text_length(at->json) + 1, 1); // a type's drop gives it to free
    if (!text) return tl_fail(TL_ERROR_MEMORY, "there is no memory for a loaded string");
    if (!copy_text(value, at, text)) {
        free(text);
        return false;
    }
    if (is_const || !value->owns_strings) text = tli_keep_string(value->decoder->world, text, is_const);
    memcpy(at->bytes, &text, sizeof text);
    return text != NULL;
}

// ---- Handles ----

static bool decode_entity(const decoding *value, const part *at) {
    if (json_is_null(at->json)) return true;
    whole_number id;
    if (!read_whole_number(at->json, &id) || id.is_negative)
        return refuse(value, at, "must be the " TLI_SAVE_ID_KEY " of an entity, or null");
    return tli_array_push(&value->decoder->references,
                          (tli_reference){at->bytes, id.magnitude, value->place});
}

static bool decode_asset(const decoding *value, const part *at, const char *type) {
    if (json_is_null(at->json)) return true;
    const char *name = json_string_value(at->json);
    if (!name) return refuse(value, at, "must be the name of a %s, or null", type);
    if (!value->decoder->assets)
        return refuse(value, at, "names an asset, and this world has none; pass their store as .assets");
    tl_asset asset = tl_asset_find_raw(value->decoder->assets, type, name);
    memcpy(at->bytes, &asset, sizeof asset);
    return asset.id || refuse(value, at, "names the %s \"%.200s\"; add that before loading", type, name);
}

// ---- Structs ----

static bool decode_struct(const decoding *value, const part *at, const tl_type *type);

static bool decode_item(const decoding *value, const part *at, const tl_field *field) {
    switch (field->kind) {
    case TL_FIELD_BOOL:
        *at->bytes = json_is_true(at->json);
        return json_is_boolean(at->json) || refuse(value, at, "must be true or false");
    case TL_FIELD_INT:
    case TL_FIELD_UINT: return decode_integer(value, at, field);
    case TL_FIELD_FLOAT: return decode_real(value, at, field->size);
    case TL_FIELD_ENTITY: return decode_entity(value, at);
    case TL_FIELD_CHARS: return decode_chars(value, at, field->size);
    case TL_FIELD_STRING: return decode_string(value, at, false);
    case TL_FIELD_CONST_STRING: return decode_string(value, at, true);
    case TL_FIELD_ASSET: return decode_asset(value, at, field->asset_type);
    case TL_FIELD_STRUCT: return decode_struct(value, at, field->type);
    default: return !tli_is_floats(field->kind) || decode_floats(value, at, field->size);
    }
}

static bool decode_field(const decoding *value, const part *at, const tl_field *field) {
    if (!field->count) return decode_item(value, at, field);
    if (!check_list(value, at, field->count)) return false;
    for (size_t i = 0; i < json_array_size(at->json); i++) {
        part item = item_of(at, i, field->size);
        if (!decode_item(value, &item, field)) return false;
    }
    return true;
}

// It may be a field that the type has lost, or a typing mistake.
static bool warn_of_dropped_field(tli_decoder *decoder, const tl_type *type, const char *name) {
    uint64_t hash = tli_hash_text(name) ^ (uintptr_t)type;
    if (decoder->dropped_fields.count == MOST_WARNINGS || tli_map_find(&decoder->dropped_fields, hash))
        return true;
    tl_log(TL_LOG_WARNING, "%s: %s has no field \"%.64s\", so that is left out", decoder->input.name,
           type->name, name);
    return tli_map_put(&decoder->dropped_fields, hash, true);
}

static bool decode_struct(const decoding *value, const part *at, const tl_type *type) {
    if (!json_is_object(at->json)) return refuse(value, at, "must be an object, in { and }");
    for (void *member = json_object_iter(at->json); member;
         member = json_object_iter_next(at->json, member)) {
        const char *name = json_object_iter_key(member);
        const tl_field *field = tl_field_find(type->fields, name);
        if (!field || field->kind == TL_FIELD_OPAQUE) {
            if (!warn_of_dropped_field(value->decoder, type, name)) return false;
            continue;
        }
        part inner = {at, name, 0, json_object_iter_value(member), at->bytes + field->offset};
        if (!decode_field(value, &inner, field)) return false;
    }
    return true;
}

bool tli_decode(tli_decoder *decoder, const tl_type *type, void *value) {
    decoding one = {decoder, decoder->input.at, type->drop != NULL};
    part whole = {.name = type->name, .json = tli_input_value(&decoder->input), .bytes = value};
    bool decoded = whole.json && decode_struct(&one, &whole, type);
    json_decref(whole.json);
    return decoded;
}
