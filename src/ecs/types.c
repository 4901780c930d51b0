#include "ecs/types.h"

#include "base/hook.h"
#include "base/spin.h"
#include "ecs/bytes.h"

#include <talus/error.h>

_Static_assert(TL_MAX_TYPES < 1 << TLI_TYPE_BITS, "an id must fit its bits");

tl_type *tli_types[TL_MAX_TYPES + 1];
static uint32_t type_count;
static tli_spin registry_lock;

static bool has_same_name(const tl_type *a, const tl_type *b) {
    return a == b || (a->file && b->file && strcmp(a->name, b->name) == 0);
}

// 0 if the registry is full.
static uint32_t find_or_add(tl_type *type) {
    for (uint32_t id = 1; id <= type_count; id++)
        if (has_same_name(tli_types[id], type)) return id;
    if (type_count == TL_MAX_TYPES) return 0;
    tli_types[++type_count] = type;
    return type_count;
}

static bool check_descriptor(const tl_type *type) {
    if (!type || !type->name) return tl_fail(TL_ERROR_ARGUMENT, "a type is NULL or has no name");
    for (const tl_field *field = type->fields; field && field->name; field++)
        if (field->offset + field->size * (field->count ? field->count : 1) > type->size)
            return tl_fail(TL_ERROR_ARGUMENT, "the field %s lies outside the type %s", field->name,
                           type->name);
    bool aligned =
        type->align ? !(type->align & (type->align - 1)) && type->size % type->align == 0 : !type->size;
    return aligned ||
           tl_fail(TL_ERROR_ARGUMENT, "type %s has size %zu and alignment %zu, which no C type has",
                   type->name, type->size, type->align);
}

uint32_t tli_type_register(tl_type *type) {
    if (!check_descriptor(type)) return 0;
    tli_spin_lock(&registry_lock);
    uint32_t id = find_or_add(type);
    tli_spin_unlock(&registry_lock);

    if (!id)
        return tl_fail(TL_ERROR_LIMIT, "type %s is past the limit of %d types", type->name, TL_MAX_TYPES);
    if (!tli_check_same_type(tli_types[id], type)) return 0;
    atomic_store_explicit((_Atomic uint32_t *)&type->tl__id, id, memory_order_release);
    return id;
}

uint32_t tli_type_count(void) {
    tli_spin_lock(&registry_lock);
    uint32_t count = type_count;
    tli_spin_unlock(&registry_lock);
    return count;
}

uint32_t tli_value_type_id(tl_type *type) {
    uint32_t id = tli_type_id(type);
    if (!id || type->align) return id;
    return tl_fail(TL_ERROR_ARGUMENT, "%s is opaque, so it can only be an adopted resource", type->name);
}

// `drop` may write to its value, and the caller's may be const or absent, so it gets a copy.
static void drop_value(const tl_type *type, const void *data) {
    char small[256];
    tli_aligned copy = {.data = small};
    if (type->size + type->align <= sizeof small) copy.data = tli_align_up(small, type->align);
    else if (!tli_aligned_resize(&copy, 0, 1, type->size, type->align)) {
        if (data) TLI_HOOK(type, drop)((void *)data);
        return;
    }
    tli_store_value(copy.data, data, type->size);
    TLI_HOOK(type, drop)(copy.data);
    tli_aligned_free(&copy);
}

bool tli_drop_values(const tl_value *values, size_t count) {
    for (size_t i = 0; values && i < count; i++) {
        const tl_type *type = values[i].type;
        if (type && type->drop && type->align) drop_value(type, values[i].data);
    }
    return false;
}
