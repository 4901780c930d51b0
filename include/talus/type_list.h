/// How a type can be found before its first use. Nothing here is for programs to use.
///
/// Each TL_TYPE puts its address in one section of the program or shared library, which works inside a
/// function too. As that is loaded, each of its files tells Talus where the section lies.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

typedef struct tl__type_list {
    /// Some of these may be NULL.
    struct tl_type *const *start, *const *end;
    struct tl__type_list *next;
} tl__type_list;

TL_API void tl__add_type_list(tl__type_list *list);
TL_API void tl__remove_type_list(tl__type_list *list);

// Most of Talus's own files define this, so that each type of its headers is listed a few times, not
// hundreds.
#if defined(TL__UNLISTED)
#define TL__LIST_TYPE(T)
#else

#if defined(_WIN32)
// The linker sorts these sections by what follows the dollar sign.
#define TL__TYPE_SECTION ".tltypes$m"
__attribute__((selectany, section(".tltypes$a"))) struct tl_type *tl__types_start[1] = {NULL};
__attribute__((selectany, section(".tltypes$z"))) struct tl_type *tl__types_end[1] = {NULL};
#elif defined(__APPLE__)
#define TL__TYPE_SECTION "__DATA,__tl_types"
extern struct tl_type *tl__types_start[] __asm__("section$start$__DATA$__tl_types");
extern struct tl_type *tl__types_end[] __asm__("section$end$__DATA$__tl_types");
#else
#define TL__TYPE_SECTION "tl_types"
extern struct tl_type *tl__types_start[] __asm__("__start_tl_types")
    __attribute__((weak, visibility("hidden")));
extern struct tl_type *tl__types_end[] __asm__("__stop_tl_types") __attribute__((weak, visibility("hidden")));
#endif

// A linker that collects garbage would take these for some, and AddressSanitizer would put gaps between them.
#if defined(__clang__) && (defined(__ELF__) || defined(__wasm__)) && __has_attribute(retain)
#define TL__KEEP used, retain
#elif defined(__clang__)
#define TL__KEEP used, no_sanitize("address")
#else
#define TL__KEEP used
#endif

#define TL__LIST_TYPE(T) \
    , *tl__listed_##T __attribute__((TL__KEEP, section(TL__TYPE_SECTION))) = &tl__TL_TYPE_of_##T

static tl__type_list tl__this_type_list = {tl__types_start, tl__types_end, NULL};
__attribute__((constructor)) static void tl__load_types(void) { tl__add_type_list(&tl__this_type_list); }
__attribute__((destructor)) static void tl__unload_types(void) { tl__remove_type_list(&tl__this_type_list); }

#endif

TL_END_DECLS
