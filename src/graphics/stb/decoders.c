#include "graphics/stb/stb.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_HDR
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#include <stb_image.h>

bool tli_stb_measure(const void *file, int size, int *width, int *height) {
    return stbi_info_from_memory(file, size, width, height, NULL);
}

bool tli_stb_is_hdr(const void *file, int size) { return stbi_is_hdr_from_memory(file, size); }

void *tli_stb_decode(const tli_stb_reader *reader, void *user, tli_channel_type type, int *width,
                     int *height) {
    const stbi_io_callbacks callbacks = {reader->read, reader->skip, reader->ended};
    if (type == TLI_FLOAT32) return stbi_loadf_from_callbacks(&callbacks, user, width, height, NULL, 4);
    if (type == TLI_UNORM16) return stbi_load_16_from_callbacks(&callbacks, user, width, height, NULL, 4);
    return stbi_load_from_callbacks(&callbacks, user, width, height, NULL, 4);
}

const char *tli_stb_failure(void) { return stbi_failure_reason(); }

void tli_stb_free(void *pixels) { stbi_image_free(pixels); }
