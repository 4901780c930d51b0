#include "save/strings.h"

#include "base/array.h"
#include "base/map.h"

#include <stdlib.h>

typedef struct tl_loaded_strings {
    TLI_ARRAY(char *) all;
    tli_map shared; // to an index
} tl_loaded_strings;
TL_OPAQUE_TYPE(tl_loaded_strings);

static void free_strings(void *resource) {
    tl_loaded_strings *strings = resource;
    TLI_EACH(char *, text, &strings->all) free(*text);
    tli_array_free(&strings->all);
    tli_map_free(&strings->shared);
    tl_free(strings);
}

static tl_loaded_strings *strings_of(tl_world *world) {
    tl_loaded_strings *strings = tl_get_resource(world, tl_loaded_strings);
    if (strings) return strings;
    strings = tl_alloc_zeroed(1, sizeof *strings);
    bool adopted = strings && tl_adopt_resource(world, tl_loaded_strings, strings, .drop = free_strings,
                                                .drop_last = true);
    return adopted ? strings : NULL;
}

char *tli_keep_string(tl_world *world, char *text, bool shared) {
    tl_loaded_strings *strings = strings_of(world);
    const uint64_t *known = strings && shared ? tli_map_find_name(&strings->shared, text) : NULL;
    if (strings && !known && tli_array_reserve(&strings->all, strings->all.count + 1) &&
        (!shared || tli_map_put_name(&strings->shared, text, strings->all.count)))
        return strings->all.items[strings->all.count++] = text;
    free(text);
    return known ? strings->all.items[*known] : NULL;
}
