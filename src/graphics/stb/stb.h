// Talus's own copy of stb_image and stb_image_write. stb keeps settings such as the vertical flip in globals,
// so its symbols are static here: an app with its own stb shares nothing with Talus, however it is linked.
// The decoders and the writer are a file each, so that a static program links only the one that it calls.
#pragma once

#include "graphics/texture/image.h"

#include <stdbool.h>

// As stbi_io_callbacks.
typedef struct {
    int (*read)(void *user, char *to, int wanted);
    void (*skip)(void *user, int count);
    int (*ended)(void *user);
} tli_stb_reader;

bool tli_stb_measure(const void *file, int size, int *width, int *height);
bool tli_stb_is_hdr(const void *file, int size);
// RGBA pixels for tli_stb_free, or NULL.
void *tli_stb_decode(const tli_stb_reader *reader, void *user, tli_channel_type type, int *width,
                     int *height);
// Why this thread's last call failed. It may be NULL or empty.
const char *tli_stb_failure(void);
void tli_stb_free(void *pixels);

// Hands `write` the whole file in one call. False if memory ran out.
bool tli_stb_encode_png(void (*write)(void *user, void *bytes, int size), void *user, int width, int height,
                        const void *rgba);
