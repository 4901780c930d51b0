/// How TL_FIELDS works out what a member is. Nothing here is for programs to use.
#pragma once

#include <talus/fields.h>

// Declared by later headers. A pointer to each is all that is needed here.
struct tl_color;
struct tl_compute;
struct tl_compute_instance;
struct tl_entity;
struct tl_font;
struct tl_sound;
struct tl_material;
struct tl_material_instance;
struct tl_mesh;
struct tl_texture;

// clang-format off
#define TL__INTEGER_KINDS(row)                                                                               \
    row(char, (char)-1 < 0 ? TL_FIELD_INT : TL_FIELD_UINT)                                                   \
    row(signed char, TL_FIELD_INT) row(unsigned char, TL_FIELD_UINT)                                         \
    row(short, TL_FIELD_INT)       row(unsigned short, TL_FIELD_UINT)                                        \
    row(int, TL_FIELD_INT)         row(unsigned, TL_FIELD_UINT)                                              \
    row(long, TL_FIELD_INT)        row(unsigned long, TL_FIELD_UINT)                                         \
    row(long long, TL_FIELD_INT)   row(unsigned long long, TL_FIELD_UINT)
#define TL__OTHER_KINDS(row)                                                                                 \
    row(bool, TL_FIELD_BOOL)                                                                                 \
    row(float, TL_FIELD_FLOAT) row(double, TL_FIELD_FLOAT) row(long double, TL_FIELD_FLOAT)                  \
    row(tl_vec2, TL_FIELD_VEC2) row(tl_vec3, TL_FIELD_VEC3) row(tl_vec4, TL_FIELD_VEC4)                      \
    row(tl_quat, TL_FIELD_QUAT) row(tl_mat4, TL_FIELD_MAT4)                                                  \
    row(struct tl_color, TL_FIELD_COLOR) row(struct tl_entity, TL_FIELD_ENTITY)                              \
    row(char *, TL_FIELD_STRING) row(const char *, TL_FIELD_CONST_STRING)
#define TL__BUILT_IN_ASSETS(row)                                                                             \
    row(tl_compute) row(tl_compute_instance) row(tl_font) row(tl_material) row(tl_material_instance)         \
    row(tl_mesh) row(tl_sound) row(tl_texture)

// Each entry of TL_FIELDS becomes (form, its type, the member, the form of its default, the default...).
#define TL__ENTRY_typed(T, x)         ~, (TL__AS_TYPED, T, x, TL__AS_NONE, ~)
#define TL__ENTRY_asset(T, x)         ~, (TL__AS_ASSET, T, x, TL__AS_NONE, ~)
#define TL__ENTRY_opaque(x)           ~, (TL__AS_OPAQUE, ~, x, TL__AS_NONE, ~)
#define TL__ENTRY_zero_is(entry, ...) ~, TL__WITH_DEFAULT(TL__INNER_ENTRY(entry), __VA_ARGS__)
#define TL__ENTRY(entry)       TL__SECOND(TL__ENTRY_##entry, (TL__AS_DEDUCED, ~, entry, TL__AS_NONE, ~), ~)
#define TL__INNER_ENTRY(entry) TL__SECOND_OF(TL__ENTRY_##entry, (TL__AS_DEDUCED, ~, entry, TL__AS_NONE, ~), ~)
#define TL__SECOND_OF(...) TL__SECOND_(__VA_ARGS__)
#define TL__WITH_DEFAULT(entry, ...) (TL__FIRST_THREE entry, TL__AS_GIVEN, __VA_ARGS__)
#define TL__FIRST_THREE(form, T, x, ...) form, T, x

#define TL__TABLE(arity, ...) TL__TABLE_(arity, __VA_ARGS__)
#define TL__TABLE_(arity, ...) TL__TABLE_##arity(__VA_ARGS__)
#define TL__TABLE_1(S) TL__STATIC_ARRAY(tl_field, {"value", TL__FORM_TL__AS_DEDUCED(~, (*(S *)0), 0, #S), NULL},)
#define TL__TABLE_N(S, ...) TL__STATIC_ARRAY(tl_field, TL__FOR_EACH(TL__MEMBER, S, __VA_ARGS__))
#define TL__MEMBER(S, entry) TL__MEMBER_(S, TL__ENTRY(entry))
#define TL__MEMBER_(S, entry) TL__MEMBER__(S, TL__UNWRAP entry)
#define TL__MEMBER__(...) TL__MEMBER_ROW(__VA_ARGS__)
#define TL__MEMBER_ROW(S, form, T, x, zero, ...)                                                             \
    {#x, TL__FORM_##form(T, (((S *)0)->x), offsetof(S, x), #x), TL__DEFAULT_##zero(form, (((S *)0)->x), __VA_ARGS__)},

// Each form gives a tl_field's kind, offset, size, count, type and asset type.
#define TL__FORM_TL__AS_DEDUCED(T, m, offset, name)                                                                      \
    TL__KIND(m), offset + TL__REQUIRE(TL__KIND(m) != 0,                                                      \
        "TL_FIELDS cannot tell what " name " is: write typed(Type, " name ") for a struct, asset(Type, "     \
        name ") for your own asset handle, or opaque(" name ")"),                                            \
    TL__SIZE_AND_COUNT(m), NULL, TL__ASSET_NAME(m)
#define TL__FORM_TL__AS_TYPED(T, m, offset, name)                                                                        \
    TL__TYPED_KIND(m), offset + TL__REQUIRE(                                                                 \
        TL__ITEM_IS(T, m) || (TL__TYPED_KIND(m) != TL_FIELD_STRUCT && TL__TYPED_KIND((*(T *)0)) != TL_FIELD_STRUCT), \
        "TL_FIELDS: " name " is not of type " #T),                                                           \
    TL__SIZE_AND_COUNT(m), &tl__TL_TYPE_of_##T, NULL
#define TL__FORM_TL__AS_ASSET(T, m, offset, name)                                                                        \
    TL_FIELD_ASSET, offset + TL__REQUIRE(TL__ITEM_IS(T, m) && sizeof(tl__source_##T *),                      \
                                         "TL_FIELDS: " name " is not of type " #T),                          \
    TL__SIZE_AND_COUNT(m), NULL, #T
#define TL__FORM_TL__AS_OPAQUE(T, m, offset, name) TL_FIELD_OPAQUE, offset, sizeof m, 0, NULL, NULL
#define TL__SIZE_AND_COUNT(m) sizeof(TL__ITEM(m)), TL__IS_LIST(m) * sizeof m / (sizeof(TL__ITEM(m)))

#define TL__DEFAULT_TL__AS_NONE(form, m, ...) NULL
#define TL__DEFAULT_TL__AS_GIVEN(form, m, ...) TL__STATIC_VALUE(TL__ITEM_##form(m), __VA_ARGS__)
#define TL__ITEM_TL__AS_DEDUCED TL__ITEM
#define TL__ITEM_TL__AS_TYPED TL__ITEM
#define TL__ITEM_TL__AS_ASSET TL__ITEM
#define TL__ITEM_TL__AS_OPAQUE(m) __typeof__ m

#define TL__OF_OWNER(Owner, T, ...) TL__REQUIRE(TL__SAME(Owner, T), "the fields of " #Owner " must start with " #Owner ", not " #T)
#define TL__FIELDS_OPTION(Owner, ...)                                                                        \
    TL__SET(.fields = TL__OF_OWNER(Owner, __VA_ARGS__, ~) + TL__TABLE(TL__ARITY(__VA_ARGS__), __VA_ARGS__))
#define TL__ENUM_OPTION(Owner, T, ...)                                                                       \
    TL__SET(.fields = TL__OF_OWNER(Owner, T, ~) +                                                            \
            TL__STATIC_ARRAY(tl_field, {"value", TL__FORM_TL__AS_TYPED(T, (*(T *)0), 0, #T), NULL},))        \
    TL__SET(.enumerators = TL__STATIC_ARRAY(tl_enumerator, TL__FOR_EACH(TL__ENUMERATOR, ~, __VA_ARGS__)))
#define TL__ENUMERATOR(unused, name) {TL__UNQUALIFIED(#name), (int64_t)(name)},

#ifndef __cplusplus

// An array of char is one text. Any other array is a list, whose item lies up to two dimensions down.
#define TL__IS_LIST(m)                                                                                       \
    _Generic(&m, char(*)[]: 0, default: !__builtin_types_compatible_p(__typeof__ m, __typeof__((void)0, m)))
#define TL__DOWN(m) (*__builtin_choose_expr(TL__IS_LIST(m), m, &m))
#define TL__ITEM(m) __typeof__ TL__DOWN(TL__DOWN(m))
#define TL__SAME(A, B) __builtin_types_compatible_p(A, B)
#define TL__ITEM_IS(T, m) TL__SAME(T, TL__ITEM(m))

#define TL__KIND(m)                                                                                          \
    _Generic((TL__ITEM(m) *)0, TL__INTEGER_KINDS(TL__KIND_CASE) TL__OTHER_KINDS(TL__KIND_CASE)               \
             TL__BUILT_IN_ASSETS(TL__ASSET_CASE) char(*)[]: TL_FIELD_CHARS, default: 0)
#define TL__TYPED_KIND(m) _Generic((TL__ITEM(m) *)0, TL__INTEGER_KINDS(TL__KIND_CASE) default: TL_FIELD_STRUCT)
#define TL__ASSET_NAME(m) _Generic((TL__ITEM(m) *)0, TL__BUILT_IN_ASSETS(TL__ASSET_NAME_CASE) default: NULL)
#define TL__KIND_CASE(T, kind) T *: kind,
#define TL__ASSET_CASE(T) struct T *: TL_FIELD_ASSET,
#define TL__ASSET_NAME_CASE(T) struct T *: #T,

#define TL__UNQUALIFIED(name) name
#define TL__STATIC_ARRAY(T, ...) (const T[]){__VA_ARGS__ {0}}
#define TL__STATIC_VALUE(T, ...) &(const T){__VA_ARGS__}

#else

extern "C++" {
template <class T> struct tl__item { typedef T type; enum { is_list = 0 }; };
template <size_t N> struct tl__item<char[N]> { typedef char type[N]; enum { is_list = 0 }; };
template <class T, size_t N> struct tl__item<T[N]> : tl__item<T> { enum { is_list = 1 }; };
template <class T> struct tl__item<T &> : tl__item<T> {};

// An enum counts as its underlying integer, as it does in C.
template <class T, bool = __is_enum(T)> struct tl__plain { typedef T type; };
template <class T> struct tl__plain<T, true> { typedef __underlying_type(T) type; };

#define TL__KIND_CASE(T, kind) constexpr tl_field_kind tl__kind(T *) { return kind; }
#define TL__ASSET_CASE(T)                                                                                    \
    TL__KIND_CASE(struct T, TL_FIELD_ASSET) constexpr const char *tl__asset_name(struct T *) { return #T; }
TL__INTEGER_KINDS(TL__KIND_CASE) TL__OTHER_KINDS(TL__KIND_CASE) TL__BUILT_IN_ASSETS(TL__ASSET_CASE)
template <size_t N> constexpr tl_field_kind tl__kind(char (*)[N]) { return TL_FIELD_CHARS; }
constexpr tl_field_kind tl__kind(const void *) { return tl_field_kind(); }
constexpr const char *tl__asset_name(const void *) { return nullptr; }
// "Mode::IDLE" is saved as "IDLE", as it is from C.
constexpr const char *tl__unqualified(const char *name, size_t at = 0) {
    return !name[at] ? name : name[at] == ':' ? tl__unqualified(name + at + 1) : tl__unqualified(name, at + 1);
}
constexpr tl_field_kind tl__typed_kind(tl_field_kind kind) {
    return kind == TL_FIELD_INT || kind == TL_FIELD_UINT ? kind : TL_FIELD_STRUCT;
}
}

#define TL__IS_LIST(m) tl__item<decltype(m)>::is_list
#define TL__ITEM(m) tl__item<decltype(m)>::type
#define TL__SAME(A, B) (tl__same<A, B>::value != 0)
#define TL__ITEM_IS(T, m) TL__SAME(T, TL__ITEM(m))
#define TL__KIND(m) tl__kind((tl__plain<TL__ITEM(m)>::type *)0)
#define TL__TYPED_KIND(m) tl__typed_kind(TL__KIND(m))
#define TL__ASSET_NAME(m) tl__asset_name((TL__ITEM(m) *)0)

#define TL__UNQUALIFIED tl__unqualified
#define TL__STATIC_ARRAY(T, ...) [] { static const T tl__rows[] = {__VA_ARGS__ {}}; return tl__rows; }()
#define TL__STATIC_VALUE(T, ...) [] { static const T tl__value = {__VA_ARGS__}; return &tl__value; }()

#endif
// clang-format on
