// Types of every kind of field, for the tests of saves and for their fuzzer.
#pragma once

#include <talus/talus.h>

#include <stdlib.h>

typedef enum { IDLE, FIRING, BROKEN = -2 } Mode;
TL_TYPE(Mode, TL_ENUM(Mode, IDLE, FIRING, BROKEN));

typedef struct {
    int points;
} Health;
TL_TYPE(Health, TL_FIELDS(Health, points));

typedef struct {
    int8_t i8;
    uint16_t u16;
    int32_t i32;
    int64_t i64;
    uint64_t u64;
    float single;
    double twice;
    long double longest;
} Numbers;
TL_TYPE(Numbers, TL_FIELDS(Numbers, i8, u16, i32, i64, u64, single, twice, longest));

typedef struct {
    tl_entity target;
    Mode mode;
} Aim;
TL_TYPE(Aim, TL_FIELDS(Aim, target, typed(Mode, mode)));

typedef struct {
    _Alignas(64) bool loaded;
    char model[8];
    tl_vec2 offset;
    tl_color tint;
    short counts[3];
    Aim aims[2];
    const char *maker;
    void *cache;
} Gun;
TL_TYPE(Gun, TL_FIELDS(Gun, loaded, model, offset, tint, counts, typed(Aim, aims), maker, opaque(cache)));

typedef struct {
    char *text;
} Note;
static inline void drop_note(void *value) { free(((Note *)value)->text); }
TL_TYPE(Note, TL_FIELDS(Note, text), .drop = drop_note);

TL_TAG(Player);
