// What the writing and the reading of a save agree on. docs/saves.md describes the format.
#pragma once

#include <talus/save.h>

#include <string.h>

#define TLI_SAVE_FORMAT "talus-world"
// No type can have this name.
#define TLI_SAVE_ID_KEY "$id"
#define TLI_SAVE_VERSION 1

// Each file has its own descriptor of a public type.
static inline bool tli_is_type_named(const tl_type *type, const char *name) {
    return strcmp(type->name, name) == 0;
}

static inline bool tli_is_tag(const tl_type *type) { return !type->size && type->align; }

// The type, or one nested in it, that does not say what it holds. NULL if there is none, so it can be saved.
const tl_type *tli_undescribed_part(const tl_type *type);

// Whether a field is a vector, a colour or a matrix, all of which are arrays of floats.
static inline bool tli_is_floats(tl_field_kind kind) {
    return kind == TL_FIELD_VEC2 || kind == TL_FIELD_VEC3 || kind == TL_FIELD_VEC4 || kind == TL_FIELD_QUAT ||
           kind == TL_FIELD_MAT4 || kind == TL_FIELD_COLOR;
}

// An integer field's value in 64 bits, with its sign carried over, and back. Fields may lie at any address.
uint64_t tli_integer_get(const tl_field *field, const char *place);
void tli_integer_set(const tl_field *field, char *place, uint64_t bits);
