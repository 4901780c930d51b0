/// Preprocessor plumbing for the other headers. Nothing here is for programs to use.
#pragma once

#if defined(__GNUC__)
#define TL__UNUSED __attribute__((unused))
#define TL__INLINE inline __attribute__((always_inline))
#define TL__CLEANUP(function) __attribute__((cleanup(function)))
#else
#define TL__UNUSED
#define TL__INLINE inline
#define TL__CLEANUP(function)
#endif

// At -O2 gcc vectorises few loops, and clang all that it can.
#if defined(__GNUC__) && !defined(__clang__)
#define TL__VECTORISE __attribute__((optimize("O3")))
#else
#define TL__VECTORISE
#endif

#define TL__JOIN(a, b) TL__JOIN_(a, b)
#define TL__JOIN_(a, b) a##b
#define TL__SECOND(...) TL__SECOND_(__VA_ARGS__)
#define TL__SECOND_(first, second, ...) second
#define TL__TAIL(...) TL__TAIL_(__VA_ARGS__)
#define TL__TAIL_(first, ...) __VA_ARGS__

// C11 wants an argument for `...`, so the last named argument rides in __VA_ARGS__. This calls
// name##1(fixed, first) if it is alone there, and name##N(fixed, first, rest...) if not.
#define TL__OVERLOAD(name, fixed, ...) TL__JOIN(name, TL__ARITY(__VA_ARGS__))(fixed, __VA_ARGS__)
#define TL__ARITY(...) TL__ARITY_(TL__SECOND(__VA_ARGS__, TL__ALONE, ~))
#define TL__ARITY_(second) TL__SECOND(second(), N, ~)
#define TL__ALONE() ~, 1

// TL__LITERAL(T, fields...) is the address of a T built in place, or NULL if there are no fields.
#define TL__LITERAL(...) TL__OVERLOAD(TL__LITERAL_, ~, __VA_ARGS__)
#define TL__LITERAL_1(unused, T) NULL
#define TL__LITERAL_N(unused, T, ...) (&(T){__VA_ARGS__})

// Pastes each of up to 16 keywords, such as read(T, x), onto a prefix. A keyword is thus never a
// macro itself, and cannot clash with a program's own names.
// clang-format off
#define TL__MAP(prefix, ...) TL__JOIN(TL__MAP_, TL__COUNT(__VA_ARGS__))(prefix, __VA_ARGS__)
#define TL__COUNT(...) TL__COUNT_(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define TL__COUNT_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count
#define TL__MAP_1(p, a) p##a
#define TL__MAP_2(p, a, ...) p##a TL__MAP_1(p, __VA_ARGS__)
#define TL__MAP_3(p, a, ...) p##a TL__MAP_2(p, __VA_ARGS__)
#define TL__MAP_4(p, a, ...) p##a TL__MAP_3(p, __VA_ARGS__)
#define TL__MAP_5(p, a, ...) p##a TL__MAP_4(p, __VA_ARGS__)
#define TL__MAP_6(p, a, ...) p##a TL__MAP_5(p, __VA_ARGS__)
#define TL__MAP_7(p, a, ...) p##a TL__MAP_6(p, __VA_ARGS__)
#define TL__MAP_8(p, a, ...) p##a TL__MAP_7(p, __VA_ARGS__)
#define TL__MAP_9(p, a, ...) p##a TL__MAP_8(p, __VA_ARGS__)
#define TL__MAP_10(p, a, ...) p##a TL__MAP_9(p, __VA_ARGS__)
#define TL__MAP_11(p, a, ...) p##a TL__MAP_10(p, __VA_ARGS__)
#define TL__MAP_12(p, a, ...) p##a TL__MAP_11(p, __VA_ARGS__)
#define TL__MAP_13(p, a, ...) p##a TL__MAP_12(p, __VA_ARGS__)
#define TL__MAP_14(p, a, ...) p##a TL__MAP_13(p, __VA_ARGS__)
#define TL__MAP_15(p, a, ...) p##a TL__MAP_14(p, __VA_ARGS__)
#define TL__MAP_16(p, a, ...) p##a TL__MAP_15(p, __VA_ARGS__)

// Calls a macro with each of up to 16 parenthesised argument lists.
#define TL__APPLY(macro, ...) TL__JOIN(TL__APPLY_, TL__COUNT(__VA_ARGS__))(macro, __VA_ARGS__)
#define TL__APPLY_1(m, a) m a
#define TL__APPLY_2(m, a, ...) m a TL__APPLY_1(m, __VA_ARGS__)
#define TL__APPLY_3(m, a, ...) m a TL__APPLY_2(m, __VA_ARGS__)
#define TL__APPLY_4(m, a, ...) m a TL__APPLY_3(m, __VA_ARGS__)
#define TL__APPLY_5(m, a, ...) m a TL__APPLY_4(m, __VA_ARGS__)
#define TL__APPLY_6(m, a, ...) m a TL__APPLY_5(m, __VA_ARGS__)
#define TL__APPLY_7(m, a, ...) m a TL__APPLY_6(m, __VA_ARGS__)
#define TL__APPLY_8(m, a, ...) m a TL__APPLY_7(m, __VA_ARGS__)
#define TL__APPLY_9(m, a, ...) m a TL__APPLY_8(m, __VA_ARGS__)
#define TL__APPLY_10(m, a, ...) m a TL__APPLY_9(m, __VA_ARGS__)
#define TL__APPLY_11(m, a, ...) m a TL__APPLY_10(m, __VA_ARGS__)
#define TL__APPLY_12(m, a, ...) m a TL__APPLY_11(m, __VA_ARGS__)
#define TL__APPLY_13(m, a, ...) m a TL__APPLY_12(m, __VA_ARGS__)
#define TL__APPLY_14(m, a, ...) m a TL__APPLY_13(m, __VA_ARGS__)
#define TL__APPLY_15(m, a, ...) m a TL__APPLY_14(m, __VA_ARGS__)
#define TL__APPLY_16(m, a, ...) m a TL__APPLY_15(m, __VA_ARGS__)
// clang-format on
