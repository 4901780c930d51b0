/// Types and values: how Talus learns about your structs.
///
///     typedef struct { float x, y; } Position;
///     TL_TYPE(Position);
///
/// One declaration lets a type serve as a component, a resource, an event or a trigger. Values move
/// by memcpy. A value given to Talus is always consumed: its `drop` runs exactly once, also when the
/// call fails or the command is skipped. Type names that start with `tl_` are reserved.
#pragma once

#include <talus/base.h>
#include <talus/fields.h>
#include <talus/macros.h>
#include <talus/type_list.h>

TL_BEGIN_DECLS

/// The most types that one process can use.
#define TL_MAX_TYPES 4095

/// Describes a type. Talus keeps the pointer, so it must last as long as the process.
typedef struct tl_type {
    const char *name;
    /// Zero for a tag or an opaque type.
    size_t size;
    /// Zero for an opaque type.
    size_t align;
    /// The file that declares it, or NULL for a type known by this descriptor's address.
    const char *file;
    /// Releases what a value owns. May be NULL. It cannot change the world that holds the value.
    void (*drop)(void *value);
    /// Leave zero: Talus caches its look-up here.
    uint32_t tl__id;
    /// What the struct holds, or NULL if it does not say. See fields.h.
    const tl_field *fields;
    /// Makes `to`, which starts with the bytes of `from`, own copies of what `from` owns. On failure it
    /// frees what it made and returns false, and `to` is not dropped. Cloning needs it where there is a
    /// `drop`.
    bool (*copy)(void *to, const void *from);
    /// The named values of an enum, or NULL.
    const tl_enumerator *enumerators;
    /// Saves leave it out, as they should a cache or a handle to something outside the world.
    bool transient;
    /// Where in `file` it is declared, or zero. It tells two types of one name apart.
    uint32_t line;
    /// For tl_hook_user. Borrowed.
    void *user;
} tl_type;

/// A value on its way into Talus. `data` is read during the call only; NULL stands for all zeros.
typedef struct tl_value {
    tl_type *type;
    const void *data;
} tl_value;

/// `TL_TYPE(T, options...)` goes beside the typedef, usually in a header. The type is known by its name in
/// every file and every world. The options are `.drop = function`, `.copy = function`,
/// `.transient = true`, and TL_FIELDS or TL_ENUM.
#define TL_TYPE(...) TL__OVERLOAD(TL__TYPE_, __FILE__, __VA_ARGS__)

/// Like TL_TYPE, for a type of one .c file. Another file may use the same name for another type.
#define TL_PRIVATE_TYPE(...) TL__OVERLOAD(TL__TYPE_, NULL, __VA_ARGS__)

/// Declares a type that holds no data, typedef included.
#define TL_TAG(T)     \
    typedef struct {  \
        char tl__tag; \
    } T;              \
    TL__DESCRIBE(T, 0, 1, __FILE__, .line = __LINE__)

/// Declares an incomplete struct by name alone. It can only be a resource: see tl_adopt_resource.
#define TL_OPAQUE_TYPE(T) TL__DESCRIBE(T, 0, 0, __FILE__, .drop = NULL)

/// The `tl_type *` of T, for the plain functions.
#define TL_TYPE_OF(T) (&tl__TL_TYPE_of_##T)

/// `TL_VALUE(T, .field = ...)` builds a value that lasts to the end of the enclosing block, or in C++ of the
/// statement.
#define TL_VALUE(...) (TL__MAKE(tl_value){TL__TYPE_OF_FIRST(__VA_ARGS__, ~), TL__LITERAL(__VA_ARGS__)})

/// `TL_VALUE_OF(T, pointer)` is the existing T at `pointer`.
#define TL_VALUE_OF(T, ...) (TL__MAKE(tl_value){TL_TYPE_OF(T), TL__POINTER_TO(T, __VA_ARGS__)})

/// The value of a tag.
#define TL_TAGGED(T) (TL__MAKE(tl_value){TL_TYPE_OF(T), NULL})

#define TL__TYPE_OF_FIRST(T, ...) TL_TYPE_OF(T)
// Compilers number a declaration of several lines differently, so one with options gets no line.
#define TL__TYPE_1(file, T) TL__TYPE_N(file, T, .line = __LINE__)
#define TL__TYPE_N(file, T, ...) \
    TL__CHECK_MOVABLE(T) TL__DESCRIBE(T, sizeof(T), TL__ALIGNOF(T), file, __VA_ARGS__)

// An option is `.member = value`, or (macro, arguments...) from TL_FIELDS or TL_ENUM. Those two wait until
// here to expand, since a table is long, and each macro that it passed through would scan it again.
// clang-format off
#define TL__OPTIONS(T, ...) TL__OPTIONS_(T, __VA_ARGS__, TL__SIXTEEN(TL__PADDING))
#define TL__OPTIONS_(...) TL__EIGHT_OPTIONS(__VA_ARGS__)
#define TL__EIGHT_OPTIONS(T, a, b, c, d, e, f, g, h, ...)               \
    TL__OPTION(T, a) TL__OPTION(T, b) TL__OPTION(T, c) TL__OPTION(T, d) \
    TL__OPTION(T, e) TL__OPTION(T, f) TL__OPTION(T, g) TL__OPTION(T, h)
#define TL__PADDING(n) (TL__NO_OPTION, n)
#define TL__OPTION(T, option) TL__OPTION_(TL__SECOND(TL__IS_CALL option, TL__SET_OPTION, ~), T, option)
#define TL__OPTION_(macro, T, option) macro(T, option)
#define TL__IS_CALL(...) ~, TL__CALL_OPTION
#define TL__SET_OPTION(T, option) TL__SET(option)
#define TL__CALL_OPTION(T, option) TL__CALL_OPTION_(T, TL__UNWRAP option)
#define TL__CALL_OPTION_(...) TL__CALL_OPTION__(__VA_ARGS__)
#define TL__CALL_OPTION__(T, macro, ...) macro(T, __VA_ARGS__)
#define TL__NO_OPTION(T, unused)
// clang-format on

#ifdef __cplusplus
// Set by a TL_TYPE earlier in the file, for `local`, which can do without one.
extern "C++" {
template <class Tag> static tl_type *&tl__declared() {
    static tl_type *type;
    return type;
}
}
#define TL__SET(...) tl__described __VA_ARGS__;
#define TL__DESCRIBE(T, bytes, alignment, source, ...)               \
    struct tl__reader_##T;                                           \
    struct tl__writer_##T;                                           \
    TL__UNUSED static tl_type tl__TL_TYPE_of_##T = [] {              \
        tl__declared<tl__reader_##T>() = &tl__TL_TYPE_of_##T;        \
        tl_type tl__described = {};                                  \
        tl__described.name = #T, tl__described.file = source;        \
        tl__described.size = bytes, tl__described.align = alignment; \
        TL__OPTIONS(T, __VA_ARGS__)                                  \
        return tl__described;                                        \
    }() TL__LIST_TYPE(T)
#else
#define TL__SET(...) , __VA_ARGS__
#define TL__DESCRIBE(T, bytes, alignment, source, ...)                  \
    struct tl__reader_##T;                                              \
    struct tl__writer_##T;                                              \
    TL__UNUSED static tl_type tl__TL_TYPE_of_##T = {.name = #T,         \
                                                    .size = bytes,      \
                                                    .align = alignment, \
                                                    .file =             \
                                                        source TL__OPTIONS(T, __VA_ARGS__)} TL__LIST_TYPE(T)
#endif

TL_END_DECLS
