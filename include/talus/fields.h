/// Fields: one description of a struct, for saving, cloning, inspecting and binding it.
///
///     typedef enum { IDLE, FIRING } Mode;
///     TL_TYPE(Mode, TL_ENUM(Mode, IDLE, FIRING));
///     typedef struct { tl_entity target; char model[16]; Mode mode; } Gun;
///     TL_TYPE(Gun, TL_FIELDS(Gun, target, model, typed(Mode, mode)));
///
/// | in TL_FIELDS | for a member, or an array of them, that is |
/// | --- | --- |
/// | `x` | a number, bool, vector, colour, entity, string, or handle to a built-in asset |
/// | `typed(T, x)` | a struct or an enum T that has a TL_TYPE of its own |
/// | `asset(T, x)` | a handle to an asset of your own type T |
/// | `opaque(x)` | anything else: it has a name and a place, and nothing looks inside |
/// | `zero_is(field, value...)` | any of these, where zero stands for a default: `zero_is(size, 0.4f)` |
#pragma once

#include <talus/base.h>
#include <talus/macros.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// The most fields in one TL_FIELDS, and the most names in one TL_ENUM. A table built by hand has no limit.
#define TL_MAX_FIELDS 64

/// For `zero_is`, where a float's default depends on other fields. It is a NaN.
#define TL_DEPENDS __builtin_nanf("")

/// What a field holds.
typedef enum tl_field_kind {
    TL_FIELD_OPAQUE = 1,
    TL_FIELD_BOOL,
    TL_FIELD_INT,   ///< Signed, of `size` bytes. With a `type`, it is an enum.
    TL_FIELD_UINT,  ///< The same, unsigned.
    TL_FIELD_FLOAT, ///< A float, double or long double, by `size`.
    TL_FIELD_VEC2,
    TL_FIELD_VEC3,
    TL_FIELD_VEC4,
    TL_FIELD_QUAT,
    TL_FIELD_MAT4,
    TL_FIELD_COLOR,
    TL_FIELD_ENTITY,
    TL_FIELD_CHARS,        ///< `char[size]`: text up to a zero byte, or filling the array.
    TL_FIELD_STRING,       ///< `char *`, or NULL. The value owns it: it is from malloc, and `drop` frees it.
    TL_FIELD_CONST_STRING, ///< `const char *`, or NULL. It is borrowed; a loaded one belongs to the world.
    TL_FIELD_ASSET,        ///< A handle, which is a `tl_asset` inside.
    TL_FIELD_STRUCT,       ///< A struct with the fields of `type`.
} tl_field_kind;

/// One member of a struct. A table of fields ends with a zeroed one.
typedef struct tl_field {
    const char *name;
    tl_field_kind kind;
    /// Bytes from the start of the struct.
    size_t offset;
    /// The bytes of the member or, in an array, of one item.
    size_t size;
    /// The items of an array, or zero for a member that is none. Two dimensions count as one long one.
    size_t count;
    /// The type of a nested struct or an enum. Else NULL.
    struct tl_type *type;
    /// The name of a handle's asset type. Else NULL.
    const char *asset_type;
    /// The `size` bytes that an item of all zeros stands for, or NULL if zero is just zero.
    const void *zero_is;
} tl_field;

/// One named value of an enum. A table of them ends with a zeroed one.
typedef struct tl_enumerator {
    const char *name;
    int64_t value;
} tl_enumerator;

/// `TL_FIELDS(T, fields...)` is an option of a TL_TYPE outside any function. A type that is itself a number,
/// a string or the like takes `TL_FIELDS(T)`, which gives one field named "value".
#define TL_FIELDS(...) (TL__FIELDS_OPTION, __VA_ARGS__)

/// `TL_ENUM(T, names...)` is the option for an enum. It too gives the one field "value".
#define TL_ENUM(...) (TL__ENUM_OPTION, __VA_ARGS__)

/// `TL_FIELD_TABLE(T, fields...)` is the bare table, a `const tl_field *`. Outside a function it is constant.
#define TL_FIELD_TABLE(...) TL__TABLE(TL__ARITY(__VA_ARGS__), __VA_ARGS__)

/// The field with this name, or NULL. `fields` may be NULL.
TL_API const tl_field *tl_field_find(const tl_field *fields, const char *name);

/// The innermost field that holds the byte at `offset`, through nested structs and arrays, or NULL if none
/// does. Unless it is NULL, `*start` gets the offset at which that member, or that item of an array, starts.
TL_API const tl_field *tl_field_at(const tl_field *fields, size_t offset, size_t *start);

TL_END_DECLS

#include <talus/field_macros.h>
