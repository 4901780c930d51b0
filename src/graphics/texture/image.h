// Image files, decoded to a texture's format and turned upright.
#pragma once

#include <talus/format.h>

typedef struct {
    const char *path; // for messages; NULL for an image in memory
    tl_bytes bytes;
    uint32_t width, height; // upright
    int orientation;        // EXIF's, from 1 to 8
    bool hdr;
} tli_image_file;

// ---- decode.c ----

// Fills in the fields after `bytes` from the header alone. False, with an error, for a file that is no
// supported image or is past the limits.
bool tli_image_inspect(tli_image_file *file);

// The packed texels of an inspected file, to tl_free; or NULL with an error. `linear` says that the file
// holds plain numbers, which matters to a float format.
void *tli_image_decode(const tli_image_file *file, tl_format format, bool linear);

// ---- convert.c ----

typedef enum { TLI_UNORM8, TLI_UNORM16, TLI_FLOAT16, TLI_FLOAT32 } tli_channel_type;

// RGBA pixels in the order stored.
typedef struct {
    const void *data;
    tli_channel_type type; // not TLI_FLOAT16
    bool srgb;
} tli_pixels;

bool tli_image_converts_to(tl_format format);
bool tli_image_format_is_float(tl_format format);

// An 8-bit format takes TLI_UNORM8 pixels, and a float format the other two.
void tli_image_convert(const tli_image_file *file, tli_pixels pixels, tl_format format, void *texels);

// ---- orientation.c ----

// From 1, for upright, to 8.
int tli_image_orientation(tl_bytes file);
