#include "graphics/stb/stb.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

bool tli_stb_encode_png(void (*write)(void *user, void *bytes, int size), void *user, int width, int height,
                        const void *rgba) {
    return stbi_write_png_to_func(write, user, width, height, 4, rgba, 0);
}
