/// Preprocessor plumbing for the other headers. Nothing here is for programs to use.
#pragma once

#include <talus/language_macros.h>

// Without `cleanup`, a `return` from TL_FOR would leave the world locked.
#if !defined(__GNUC__) && !defined(__clang__)
#error "Talus needs gcc or clang (clang-cl on Windows), for __attribute__((cleanup))"
#endif

#define TL__UNUSED __attribute__((unused))
#define TL__INLINE inline __attribute__((always_inline))
#define TL__CLEANUP(function) __attribute__((cleanup(function)))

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
#define TL__UNWRAP(...) __VA_ARGS__

// Zero, or a compile error with this message.
#ifdef __cplusplus
#define TL__REQUIRE(condition, message)    \
    [] {                                   \
        static_assert(condition, message); \
        return size_t(0);                  \
    }()
#else
#define TL__REQUIRE(condition, message)      \
    (0 * sizeof(struct {                     \
         _Static_assert(condition, message); \
         char tl__ok;                        \
     }))
#endif

// C11 wants an argument for `...`, so the last named argument rides in __VA_ARGS__. This calls
// name##1(fixed, first) if it is alone there, and name##N(fixed, first, rest...) if not.
#define TL__OVERLOAD(name, fixed, ...) TL__JOIN(name, TL__ARITY(__VA_ARGS__))(fixed, __VA_ARGS__)
#define TL__ARITY(...) TL__ARITY_(TL__SECOND(__VA_ARGS__, TL__ALONE, ~))
#define TL__ARITY_(second) TL__SECOND(second(), N, ~)
#define TL__ALONE() ~, 1

// TL__LITERAL(T, fields...) is the address of a T built in place, or NULL if there are no fields.
#define TL__LITERAL(...) TL__OVERLOAD(TL__LITERAL_, ~, __VA_ARGS__)
#define TL__LITERAL_N(unused, T, ...) TL__NEW(T, __VA_ARGS__)
#ifdef __cplusplus
#define TL__LITERAL_1(unused, T) TL__NEW(T, ) // its members may have defaults
#else
#define TL__LITERAL_1(unused, T) NULL
#endif

// The terms of a query and the parameters of a system are keywords, such as read(T, x). Each is pasted onto a
// prefix, so it is never a macro itself, and cannot clash with a program's own names.
//
// TL__CHECKED(table, keywords...) first puts mistake("why") in place of each that is wrong. That gives one
// error, which says what is wrong, where the keyword itself would give hundreds. A table has a row
// `NAME(...)` for each keyword that it knows, and `table()` is the message for any other.
// clang-format off
#define TL__CHECKED(table, ...) TL__CHECKED_(TL__SEVENTEENTH(__VA_ARGS__, TL__SIXTEEN(TL__FITS), ~), table, __VA_ARGS__)
#define TL__CHECKED_(last, ...) TL__SECOND(TL__IS_PADDING last, TL__TOO_MANY, ~)(__VA_ARGS__)
#define TL__SEVENTEENTH(...) TL__SEVENTEENTH_(__VA_ARGS__)
#define TL__SEVENTEENTH_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, last, ...) last
#define TL__FITS(n) (n)
#define TL__IS_PADDING(n) ~, TL__CHECK_ALL
#define TL__CHECK_ALL(table, ...) TL__TAIL(~ TL__FOR_EACH(TL__CHECK, table, __VA_ARGS__))
#define TL__CHECK(table, keyword) TL__CHECK_(keyword, #keyword, table##_##keyword, table)
#define TL__CHECK_(keyword, text, row, unknown) TL__CHECK__(keyword, text, row, TL__REFUSE(unknown()), TL__NO_MORE, ~)
#define TL__CHECK__(keyword, text, row, verdict, more, ...)                                                  \
    , TL__VERDICT(TL__SECOND(more(verdict), TL__REFUSE("a comma is missing"), ~), keyword, text)
#define TL__NO_MORE(verdict) ~, verdict
#define TL__VERDICT(verdict, keyword, text) TL__VERDICT_(TL__UNWRAP verdict, keyword, text)
#define TL__VERDICT_(...) TL__VERDICT__(__VA_ARGS__)
#define TL__VERDICT__(give, why, keyword, text) give(keyword, text ": " why)
#define TL__GIVE_KEYWORD(keyword, why) keyword
#define TL__GIVE_MISTAKE(keyword, why) mistake(why)
#define TL__REFUSE(why) (TL__GIVE_MISTAKE, why)
#define TL__TOO_MANY(table, ...) mistake("a system has at most 16 parameters, and a query 16 terms")

// Rows of a table: the keyword takes one argument, or two, or does not belong there.
#define TL__TAKES_ONE(form, ...) ~, (TL__SECOND(TL__JOIN(TL__IS_ONE_, TL__COUNT(__VA_ARGS__)), TL__GIVE_MISTAKE, ~), "write " form), TL__NO_MORE
#define TL__TAKES_TWO(form, ...) ~, (TL__SECOND(TL__JOIN(TL__IS_TWO_, TL__COUNT(__VA_ARGS__)), TL__GIVE_MISTAKE, ~), "write " form), TL__NO_MORE
#define TL__MISPLACED(why) ~, TL__REFUSE(why), TL__NO_MORE
#define TL__IS_ONE_1 ~, TL__GIVE_KEYWORD
#define TL__IS_TWO_2 ~, TL__GIVE_KEYWORD

#define TL__SIXTEEN(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)

// Pastes each of up to 16 keywords onto a prefix.
#define TL__MAP(prefix, ...) TL__JOIN(TL__MAP_, TL__COUNT(__VA_ARGS__))(prefix, __VA_ARGS__)
#define TL__COUNT(...) TL__COUNT_(__VA_ARGS__, \
    64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, \
    39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, \
    14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define TL__COUNT_( \
    _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, _20, _21, _22, \
    _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, _34, _35, _36, _37, _38, _39, _40, _41, _42, \
    _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, \
    _63, _64, count, ...) count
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

// Calls macro(fixed, item) with each of up to 64 items.
#define TL__FOR_EACH(macro, fixed, ...) TL__FOR_EACH_(TL__JOIN(TL__FOR_, TL__COUNT(__VA_ARGS__)), macro, fixed, __VA_ARGS__)
#define TL__FOR_EACH_(loop, ...) loop(__VA_ARGS__)
#define TL__FOR_1(m, f, a) m(f, a)
#define TL__FOR_2(m, f, a, ...) m(f, a) TL__FOR_1(m, f, __VA_ARGS__)
#define TL__FOR_3(m, f, a, ...) m(f, a) TL__FOR_2(m, f, __VA_ARGS__)
#define TL__FOR_4(m, f, a, ...) m(f, a) TL__FOR_3(m, f, __VA_ARGS__)
#define TL__FOR_5(m, f, a, ...) m(f, a) TL__FOR_4(m, f, __VA_ARGS__)
#define TL__FOR_6(m, f, a, ...) m(f, a) TL__FOR_5(m, f, __VA_ARGS__)
#define TL__FOR_7(m, f, a, ...) m(f, a) TL__FOR_6(m, f, __VA_ARGS__)
#define TL__FOR_8(m, f, a, ...) m(f, a) TL__FOR_7(m, f, __VA_ARGS__)
#define TL__FOR_9(m, f, a, ...) m(f, a) TL__FOR_8(m, f, __VA_ARGS__)
#define TL__FOR_10(m, f, a, ...) m(f, a) TL__FOR_9(m, f, __VA_ARGS__)
#define TL__FOR_11(m, f, a, ...) m(f, a) TL__FOR_10(m, f, __VA_ARGS__)
#define TL__FOR_12(m, f, a, ...) m(f, a) TL__FOR_11(m, f, __VA_ARGS__)
#define TL__FOR_13(m, f, a, ...) m(f, a) TL__FOR_12(m, f, __VA_ARGS__)
#define TL__FOR_14(m, f, a, ...) m(f, a) TL__FOR_13(m, f, __VA_ARGS__)
#define TL__FOR_15(m, f, a, ...) m(f, a) TL__FOR_14(m, f, __VA_ARGS__)
#define TL__FOR_16(m, f, a, ...) m(f, a) TL__FOR_15(m, f, __VA_ARGS__)
#define TL__FOR_17(m, f, a, ...) m(f, a) TL__FOR_16(m, f, __VA_ARGS__)
#define TL__FOR_18(m, f, a, ...) m(f, a) TL__FOR_17(m, f, __VA_ARGS__)
#define TL__FOR_19(m, f, a, ...) m(f, a) TL__FOR_18(m, f, __VA_ARGS__)
#define TL__FOR_20(m, f, a, ...) m(f, a) TL__FOR_19(m, f, __VA_ARGS__)
#define TL__FOR_21(m, f, a, ...) m(f, a) TL__FOR_20(m, f, __VA_ARGS__)
#define TL__FOR_22(m, f, a, ...) m(f, a) TL__FOR_21(m, f, __VA_ARGS__)
#define TL__FOR_23(m, f, a, ...) m(f, a) TL__FOR_22(m, f, __VA_ARGS__)
#define TL__FOR_24(m, f, a, ...) m(f, a) TL__FOR_23(m, f, __VA_ARGS__)
#define TL__FOR_25(m, f, a, ...) m(f, a) TL__FOR_24(m, f, __VA_ARGS__)
#define TL__FOR_26(m, f, a, ...) m(f, a) TL__FOR_25(m, f, __VA_ARGS__)
#define TL__FOR_27(m, f, a, ...) m(f, a) TL__FOR_26(m, f, __VA_ARGS__)
#define TL__FOR_28(m, f, a, ...) m(f, a) TL__FOR_27(m, f, __VA_ARGS__)
#define TL__FOR_29(m, f, a, ...) m(f, a) TL__FOR_28(m, f, __VA_ARGS__)
#define TL__FOR_30(m, f, a, ...) m(f, a) TL__FOR_29(m, f, __VA_ARGS__)
#define TL__FOR_31(m, f, a, ...) m(f, a) TL__FOR_30(m, f, __VA_ARGS__)
#define TL__FOR_32(m, f, a, ...) m(f, a) TL__FOR_31(m, f, __VA_ARGS__)
#define TL__FOR_33(m, f, a, ...) m(f, a) TL__FOR_32(m, f, __VA_ARGS__)
#define TL__FOR_34(m, f, a, ...) m(f, a) TL__FOR_33(m, f, __VA_ARGS__)
#define TL__FOR_35(m, f, a, ...) m(f, a) TL__FOR_34(m, f, __VA_ARGS__)
#define TL__FOR_36(m, f, a, ...) m(f, a) TL__FOR_35(m, f, __VA_ARGS__)
#define TL__FOR_37(m, f, a, ...) m(f, a) TL__FOR_36(m, f, __VA_ARGS__)
#define TL__FOR_38(m, f, a, ...) m(f, a) TL__FOR_37(m, f, __VA_ARGS__)
#define TL__FOR_39(m, f, a, ...) m(f, a) TL__FOR_38(m, f, __VA_ARGS__)
#define TL__FOR_40(m, f, a, ...) m(f, a) TL__FOR_39(m, f, __VA_ARGS__)
#define TL__FOR_41(m, f, a, ...) m(f, a) TL__FOR_40(m, f, __VA_ARGS__)
#define TL__FOR_42(m, f, a, ...) m(f, a) TL__FOR_41(m, f, __VA_ARGS__)
#define TL__FOR_43(m, f, a, ...) m(f, a) TL__FOR_42(m, f, __VA_ARGS__)
#define TL__FOR_44(m, f, a, ...) m(f, a) TL__FOR_43(m, f, __VA_ARGS__)
#define TL__FOR_45(m, f, a, ...) m(f, a) TL__FOR_44(m, f, __VA_ARGS__)
#define TL__FOR_46(m, f, a, ...) m(f, a) TL__FOR_45(m, f, __VA_ARGS__)
#define TL__FOR_47(m, f, a, ...) m(f, a) TL__FOR_46(m, f, __VA_ARGS__)
#define TL__FOR_48(m, f, a, ...) m(f, a) TL__FOR_47(m, f, __VA_ARGS__)
#define TL__FOR_49(m, f, a, ...) m(f, a) TL__FOR_48(m, f, __VA_ARGS__)
#define TL__FOR_50(m, f, a, ...) m(f, a) TL__FOR_49(m, f, __VA_ARGS__)
#define TL__FOR_51(m, f, a, ...) m(f, a) TL__FOR_50(m, f, __VA_ARGS__)
#define TL__FOR_52(m, f, a, ...) m(f, a) TL__FOR_51(m, f, __VA_ARGS__)
#define TL__FOR_53(m, f, a, ...) m(f, a) TL__FOR_52(m, f, __VA_ARGS__)
#define TL__FOR_54(m, f, a, ...) m(f, a) TL__FOR_53(m, f, __VA_ARGS__)
#define TL__FOR_55(m, f, a, ...) m(f, a) TL__FOR_54(m, f, __VA_ARGS__)
#define TL__FOR_56(m, f, a, ...) m(f, a) TL__FOR_55(m, f, __VA_ARGS__)
#define TL__FOR_57(m, f, a, ...) m(f, a) TL__FOR_56(m, f, __VA_ARGS__)
#define TL__FOR_58(m, f, a, ...) m(f, a) TL__FOR_57(m, f, __VA_ARGS__)
#define TL__FOR_59(m, f, a, ...) m(f, a) TL__FOR_58(m, f, __VA_ARGS__)
#define TL__FOR_60(m, f, a, ...) m(f, a) TL__FOR_59(m, f, __VA_ARGS__)
#define TL__FOR_61(m, f, a, ...) m(f, a) TL__FOR_60(m, f, __VA_ARGS__)
#define TL__FOR_62(m, f, a, ...) m(f, a) TL__FOR_61(m, f, __VA_ARGS__)
#define TL__FOR_63(m, f, a, ...) m(f, a) TL__FOR_62(m, f, __VA_ARGS__)
#define TL__FOR_64(m, f, a, ...) m(f, a) TL__FOR_63(m, f, __VA_ARGS__)
// clang-format on
