// Any bytes as a save, or as the entities of one: they are refused and change nothing, or give a world that
// is written, read and written again to the same text.
#include "../save/types.h"

#include <stdio.h>
#include <string.h>

static void require(bool promise) {
    if (!promise) abort();
}

static void try_text(const char *text, size_t size) {
    tl_world *world = tl_world_new(), *copy = tl_world_new();
    if (tl_world_load_text(world, text, size, &(tl_load_desc){.skip_unknown = size % 2})) {
        char *first = tl_world_save_text(world, &size, NULL);
        require(first && tl_world_load_text(copy, first, size, NULL));
        char *second = tl_world_save_text(copy, NULL, NULL);
        require(second && strcmp(first, second) == 0);
        tl_free(first);
        tl_free(second);
    } else {
        require(tl_world_count(world) == 0 && strstr(tl_last_error().message, ", line "));
    }
    tl_world_free(world);
    tl_world_free(copy);
}

static void ignore(tl_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tl_set_log(ignore, NULL);
    try_text((const char *)bytes, size);
    char wrapped[8192];
    snprintf(wrapped, sizeof wrapped,
             "{\"format\":\"talus-world\",\"version\":1,\"entities\":[{\"$id\":1},{%.*s}]}", (int)size,
             (const char *)bytes);
    try_text(wrapped, strlen(wrapped));
    return 0;
}
