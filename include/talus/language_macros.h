/// What the macros do by compound literals and _Generic in C, and by templates in C++. Nothing here is for
/// programs to use.
#pragma once

#include <stddef.h>

// clang-format off
#ifndef __cplusplus

#define TL__MAKE(T) (T)
#define TL__ZEROS {0}
#define TL__ASSERT _Static_assert
#define TL__ALIGNOF _Alignof
#define TL__CHECK_MOVABLE(T)
#define TL__ANY_POINTER(pointer) pointer

// Runs one statement as the program or library is loaded, after the values above it are set, and one as it is unloaded.
#define TL__WHILE_LOADED(name, load, unload)                                    \
    __attribute__((__constructor__)) static void tl__load_##name(void) { load; } \
    __attribute__((__destructor__)) static void tl__unload_##name(void) { unload; }

// The address of a T that is built in place.
#define TL__NEW(T, ...) (&(T){__VA_ARGS__})

// An array that is built in place; and the same with a comma and its length.
#define TL__ARRAY(T, ...) (const T[]){__VA_ARGS__}
#define TL__LIST(T, ...) TL__ARRAY(T, __VA_ARGS__), sizeof((const T[]){__VA_ARGS__}) / sizeof(T)

// Each gives `x` if it is of that type, and is a compile error if not.
#define TL__EXACTLY(T, x) _Generic((x), T: (x))
#define TL__POINTER_TO(T, ...) _Generic((__VA_ARGS__), T *: (__VA_ARGS__), const T *: (__VA_ARGS__))

// Gives a, b or c, for an `x` of the type A, B or C. It does not evaluate `x`.
#define TL__CHOOSE_2(x, A, a, B, b) _Generic((x), A: a, B: b)
#define TL__CHOOSE_3(x, A, a, B, b, C, c) _Generic((x), A: a, B: b, C: c)

// sizeof, but a compile error for a pointer, whose own size is never what the caller meant.
#define TL__IS_POINTER(x) \
    (__builtin_classify_type(x) == 5 && __builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, x)))
struct tl__pointers_need_the_OF_form;
#define TL__SIZE(x) \
    (sizeof(x) * sizeof *__builtin_choose_expr(TL__IS_POINTER(x), (struct tl__pointers_need_the_OF_form *)0, (char *)0))

#else

#if defined(__clang__)
#define TL__LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define TL__LIFETIME_BOUND
#endif

extern "C++" {
template <class A, class B> struct tl__same { enum { value = 0 }; };
template <class A> struct tl__same<A, A> { enum { value = 1 }; };

// A temporary lives until the end of its statement, which is as long as a call needs it.
template <class T> T *tl__address(T &&value TL__LIFETIME_BOUND) { return &value; }
template <class T> const T *tl__converted(const T &value TL__LIFETIME_BOUND) { return &value; }
template <class T, size_t N> const T *tl__items(const T (&items TL__LIFETIME_BOUND)[N]) { return items; }
template <class T, size_t N> char (&tl__length(const T (&)[N]))[N];
template <class T> constexpr T tl__exactly(T value) { return value; }

template <class T> char (&tl__bytes(const T &))[sizeof(T)];
template <class T> void tl__bytes(T *const &pointers_need_the_OF_form) = delete;

// Converts to any pointer, as `void *` does in C.
struct tl__any_pointer {
    void *pointer;
    template <class T> operator T *() const { return static_cast<T *>(pointer); }
};

#if __cplusplus >= 201703L
template <class Given, class First, class... Others, class Result, class... Results>
constexpr auto tl__choose(Result result, Results... results) {
    if constexpr (tl__same<Given, First>::value != 0) return result;
    else if constexpr (sizeof...(Others) > 0) return tl__choose<Given, Others...>(results...);
    else static_assert(sizeof...(Others) > 0, "this macro of Talus cannot take an argument of that type");
}
#endif
}

#define TL__MAKE(T) T
#define TL__ZEROS {}
#define TL__ASSERT static_assert
#define TL__ALIGNOF alignof
#define TL__CHECK_MOVABLE(T) \
    static_assert(__is_trivially_copyable(T), #T " must be trivially copyable, since Talus moves it by memcpy; " \
                                              "hold a pointer to what is not, and delete that in a .drop");
#define TL__ANY_POINTER(pointer) (tl__any_pointer{pointer})
#define TL__WHILE_LOADED(name, load, unload)      \
    static struct tl__loaded_##name {              \
        tl__loaded_##name() { load; }              \
        ~tl__loaded_##name() { unload; }           \
    } tl__is_loaded_##name;
#define TL__NEW(T, ...) (tl__address(T{__VA_ARGS__}))
#define TL__ARRAY(T, ...) (tl__items<T>({__VA_ARGS__}))
#define TL__LIST(T, ...) TL__ARRAY(T, __VA_ARGS__), sizeof(tl__length<T>({__VA_ARGS__}))
#define TL__EXACTLY(T, x) (tl__exactly<T>(x))
#define TL__POINTER_TO(T, ...) (tl__exactly<const T *>(__VA_ARGS__))
#define TL__DECAYED(x) decltype(tl__exactly(x))
#define TL__CHOOSE_2(x, A, a, B, b) (tl__choose<TL__DECAYED(x), A, B>(a, b))
#define TL__CHOOSE_3(x, A, a, B, b, C, c) (tl__choose<TL__DECAYED(x), A, B, C>(a, b, c))
#define TL__SIZE(x) sizeof(tl__bytes(x))

#endif
// clang-format on
