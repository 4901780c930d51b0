#include "save/format.h"

const tl_type *tli_undescribed_part(const tl_type *type) {
    if (!type->fields) return tli_is_tag(type) ? NULL : type;
    for (const tl_field *field = type->fields; field->name; field++) {
        if (field->kind != TL_FIELD_STRUCT) continue;
        const tl_type *part = field->type ? tli_undescribed_part(field->type) : type;
        if (part) return part;
    }
    return NULL;
}

typedef union any_integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} any_integer;

uint64_t tli_integer_get(const tl_field *field, const char *place) {
    any_integer any = {.u64 = 0};
    memcpy(&any, place, field->size);
    bool is_signed = field->kind == TL_FIELD_INT;
    switch (field->size) {
    case 1: return is_signed ? (uint64_t)(int8_t)any.u8 : any.u8;
    case 2: return is_signed ? (uint64_t)(int16_t)any.u16 : any.u16;
    case 4: return is_signed ? (uint64_t)(int32_t)any.u32 : any.u32;
    default: return any.u64;
    }
}

void tli_integer_set(const tl_field *field, char *place, uint64_t bits) {
    any_integer any = {.u64 = bits};
    if (field->size == 1) any.u8 = (uint8_t)bits;
    if (field->size == 2) any.u16 = (uint16_t)bits;
    if (field->size == 4) any.u32 = (uint32_t)bits;
    memcpy(place, &any, field->size);
}
