// Making textures and reading them back.
#pragma once

#include "support/gpu_app.h"

#include <string.h>

// Adds a texture, and fails the test unless it becomes ready.
#define READY_TEXTURE(t, ...) ready_texture(t, &(tl_texture_desc){__VA_ARGS__})
tl_texture ready_texture(gpu_app *t, const tl_texture_desc *desc);

// Fails the test unless the texture is refused, when added or when uploaded, with one such error.
#define assert_texture_refused(t, code, part, ...) \
    (refused_texture(t, &(tl_texture_desc){__VA_ARGS__}), assert_error(code, part))
void refused_texture(gpu_app *t, const tl_texture_desc *desc);

// These live until the next read. The second is for formats of four bytes.
tl_bytes texels_of(gpu_app *t, tl_texture texture, uint32_t mip, uint32_t layer);
test_image image_of(gpu_app *t, tl_texture texture, uint32_t mip, uint32_t layer);

// Fails the test unless a frame can still be drawn and read.
void assert_good_frame(gpu_app *t);

// Seeded noise, to `free`.
uint8_t *random_bytes(size_t size);
