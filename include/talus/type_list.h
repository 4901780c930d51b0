/// How a type can be found before its first use. Nothing here is for programs to use.
///
/// In C, each TL_TYPE puts its address in one section of the program or shared library, which works inside a
/// function too. As that is loaded, each of its files tells Talus where the section lies.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

typedef struct tl__type_list {
    /// Some of these may be NULL.
    struct tl_type *const *start, *const *end;
    struct tl__type_list *next;
} tl__type_list;

// Where references can be weak, a program that never looks for a type need not link these.
#if !defined(TL__UNLISTED) && (defined(__ELF__) || defined(__wasm__))
#define TL__WEAK __attribute__((__weak__))
#define TL__CALL_IF_LINKED(function, list) (function ? function(list) : (void)0)
#else
#define TL__WEAK
#define TL__CALL_IF_LINKED(function, list) function(list)
#endif

TL_API TL__WEAK void tl__add_type_list(tl__type_list *list);
TL_API TL__WEAK void tl__remove_type_list(tl__type_list *list);

// clang-format off
#if defined(TL__UNLISTED)

// Most of Talus's own files define that, so that each type of its headers is listed a few times, not hundreds.
#define TL__LIST_TYPE(T)

#elif defined(__cplusplus)

struct tl__listed_type {
    struct tl_type *type;
    tl__type_list list;
    explicit tl__listed_type(struct tl_type *listed) : type(listed), list{&type, &type + 1, nullptr} {
        TL__CALL_IF_LINKED(tl__add_type_list, &list);
    }
    ~tl__listed_type() { TL__CALL_IF_LINKED(tl__remove_type_list, &list); }
};
#define TL__LIST_TYPE(T) ; static tl__listed_type tl__listed_##T(&tl__TL_TYPE_of_##T)

#else

#if defined(_WIN32)
// The linker sorts these sections by what follows the dollar sign.
#define TL__TYPE_SECTION ".tltypes$m"
__attribute__((__selectany__, __section__(".tltypes$a"))) struct tl_type *tl__types_start[1] = {NULL};
__attribute__((__selectany__, __section__(".tltypes$z"))) struct tl_type *tl__types_end[1] = {NULL};
#elif defined(__APPLE__)
#define TL__TYPE_SECTION "__DATA,__tl_types"
extern struct tl_type *tl__types_start[] __asm__("section$start$__DATA$__tl_types");
extern struct tl_type *tl__types_end[] __asm__("section$end$__DATA$__tl_types");
#else
#define TL__TYPE_SECTION "tl_types"
extern struct tl_type *tl__types_start[] __asm__("__start_tl_types") __attribute__((__weak__, __visibility__("hidden")));
extern struct tl_type *tl__types_end[] __asm__("__stop_tl_types") __attribute__((__weak__, __visibility__("hidden")));
#endif

// A linker that collects garbage would take these for some, and AddressSanitizer would put gaps between them.
#if defined(__clang__) && (defined(__ELF__) || defined(__wasm__)) && __has_attribute(__retain__)
#define TL__KEEP __used__, __retain__
#elif defined(__clang__)
#define TL__KEEP __used__, __no_sanitize__("address")
#else
#define TL__KEEP __used__
#endif

#define TL__LIST_TYPE(T) \
    , *tl__listed_##T __attribute__((TL__KEEP, __section__(TL__TYPE_SECTION))) = &tl__TL_TYPE_of_##T

static tl__type_list tl__this_type_list = {tl__types_start, tl__types_end, NULL};
__attribute__((__constructor__)) static void tl__load_types(void) {
    TL__CALL_IF_LINKED(tl__add_type_list, &tl__this_type_list);
}
__attribute__((__destructor__)) static void tl__unload_types(void) {
    TL__CALL_IF_LINKED(tl__remove_type_list, &tl__this_type_list);
}

#endif
// clang-format on

TL_END_DECLS
