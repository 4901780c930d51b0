// Any bytes give texels or an error.
#include "graphics/texture/image.h"

#include <talus/log.h>
#include <talus/memory.h>

enum { MAX_PIXELS = 1 << 16 }; // larger images only slow the search

static void ignore(tl_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tl_set_log(ignore, NULL);
    tli_image_file file = {.bytes = {data, size}};
    if (tli_image_inspect(&file) && file.width * file.height <= MAX_PIXELS)
        tl_free(tli_image_decode(&file, file.hdr || size % 2 ? TL_FORMAT_RGBA16F : TL_FORMAT_RG8, false));
    return 0;
}
