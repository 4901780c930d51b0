/// Plugins by name, for tools and for bindings to other languages.
#pragma once

#include <talus/app.h>

TL_BEGIN_DECLS

/// Adds the linked plugin of this name, such as "tl_scene_plugin", as `tl_add_plugin` does. A static link
/// holds only the plugins of the files that the program uses.
TL_API bool tl_app_add_plugin(tl_app *app, const char *name, const void *options);

/// Fills `names` with as many of the linked plugins' as fit, sorted, and returns how many there are.
TL_API size_t tl_list_plugins(const char **names, size_t capacity);

/// `TL_PLUGIN(function);` after a plugin of your own lets those two find it.
#define TL_PLUGIN(function)                                                             \
    static void tl__add_##function(tl_app *tl__app, const void *tl__options) {          \
        tl_add_plugin(tl__app, function, TL__ANY_POINTER((void *)tl__options));         \
    }                                                                                   \
    static tl__plugin_link tl__link_##function = {#function, tl__add_##function, NULL}; \
    TL__WHILE_LOADED(function, TL__IF_LINKED(tl__list_plugin, &tl__link_##function),    \
                     TL__IF_LINKED(tl__unlist_plugin, &tl__link_##function))            \
    struct tl__plugin_link

typedef struct tl__plugin_link {
    const char *name;
    void (*add)(tl_app *app, const void *options);
    struct tl__plugin_link *next;
} tl__plugin_link;

// Where references can be weak, a program that never looks for a plugin need not link these.
#if defined(__ELF__) || defined(__wasm__)
#define TL__IF_LINKED(function, link) (function ? function(link) : (void)0)
TL_API __attribute__((__weak__)) void tl__list_plugin(tl__plugin_link *link);
TL_API __attribute__((__weak__)) void tl__unlist_plugin(tl__plugin_link *link);
#else
#define TL__IF_LINKED(function, link) function(link)
TL_API void tl__list_plugin(tl__plugin_link *link);
TL_API void tl__unlist_plugin(tl__plugin_link *link);
#endif

TL_END_DECLS
