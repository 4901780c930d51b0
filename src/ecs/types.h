// The process's registry of types, which gives each a small id. It only grows, and any thread may use it.
#pragma once

#include <talus/type.h>

#include <stdatomic.h>

enum { TLI_TYPE_BITS = 12 };

// By id: the first descriptor seen of each type.
extern tl_type *tli_types[TL_MAX_TYPES + 1];

uint32_t tli_type_register(tl_type *type);
// The highest id so far.
uint32_t tli_type_count(void);

// In identity.c: whether two descriptors of one name come from one declaration. If not, it sets the error.
bool tli_check_same_type(const tl_type *known, const tl_type *type);

// The id, or 0 if this descriptor has not been used yet.
static inline uint32_t tli_type_cached_id(tl_type *type) {
    return atomic_load_explicit((_Atomic uint32_t *)&type->tl__id, memory_order_acquire);
}

// The id, or 0 with the error set.
static inline uint32_t tli_type_id(tl_type *type) {
    uint32_t id = type ? tli_type_cached_id(type) : 0;
    return id ? id : tli_type_register(type);
}

#define TLI_TYPE_ID(T) tli_type_id(TL_TYPE_OF(T))

// The same, but it also refuses an opaque type, which has no values.
uint32_t tli_value_type_id(tl_type *type);

// Consumes values that will not be stored. Returns false, for the call that failed.
bool tli_drop_values(const tl_value *values, size_t count);
