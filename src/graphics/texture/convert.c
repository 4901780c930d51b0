// Turns decoded pixels upright, and into a texture's format.
#include "base/array.h"
#include "graphics/texture/image.h"

#include <talus/color.h>

#include <math.h>
#include <string.h>

typedef struct {
    size_t channels;
    tli_channel_type type;
} texel_layout;

static const texel_layout LAYOUTS[] = {
    [TL_FORMAT_R8] = {1, TLI_UNORM8},       [TL_FORMAT_RG8] = {2, TLI_UNORM8},
    [TL_FORMAT_RGBA8] = {4, TLI_UNORM8},    [TL_FORMAT_RGBA8_SRGB] = {4, TLI_UNORM8},
    [TL_FORMAT_R16F] = {1, TLI_FLOAT16},    [TL_FORMAT_RG16F] = {2, TLI_FLOAT16},
    [TL_FORMAT_RGBA16F] = {4, TLI_FLOAT16}, [TL_FORMAT_R32F] = {1, TLI_FLOAT32},
    [TL_FORMAT_RG32F] = {2, TLI_FLOAT32},   [TL_FORMAT_RGBA32F] = {4, TLI_FLOAT32},
};

bool tli_image_converts_to(tl_format format) {
    return (size_t)format < TLI_COUNT(LAYOUTS) && LAYOUTS[format].channels;
}

bool tli_image_format_is_float(tl_format format) { return LAYOUTS[format].type != TLI_UNORM8; }

// The nearest half float to a value that is not negative. A sun too bright for one stays finite.
static uint16_t to_half(float value) {
    static const float LEAST_NORMAL = 0x1p-14f, GREATEST = 65504;
    if (value < LEAST_NORMAL) return (uint16_t)lrintf(value * 0x1p24f);
    uint32_t bits;
    value = fminf(value, GREATEST);
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits - ((127 - 15) << 23) + (1 << 12)) >> 13);
}

static void read_floats(tli_pixels pixels, ptrdiff_t index, float rgba[4]) {
    if (pixels.type == TLI_FLOAT32) {
        memcpy(rgba, (const float *)pixels.data + 4 * index, 4 * sizeof *rgba);
        return;
    }
    for (int i = 0; i < 4; i++) rgba[i] = (float)((const uint16_t *)pixels.data)[4 * index + i] / UINT16_MAX;
    if (!pixels.srgb) return;
    tl_vec4 linear = tl_color_linear((tl_color){rgba[0], rgba[1], rgba[2], rgba[3]});
    memcpy(rgba, &linear, sizeof linear);
}

// Returns where the next texel goes.
static void *convert_pixel(tli_pixels pixels, ptrdiff_t index, texel_layout layout, void *texel) {
    if (layout.type == TLI_UNORM8) {
        for (size_t i = 0; i < layout.channels; i++)
            ((uint8_t *)texel)[i] = ((const uint8_t *)pixels.data + 4 * index)[i];
        return (uint8_t *)texel + layout.channels;
    }
    float rgba[4];
    read_floats(pixels, index, rgba);
    if (layout.type == TLI_FLOAT32)
        return (float *)memcpy(texel, rgba, layout.channels * sizeof *rgba) + layout.channels;
    for (size_t i = 0; i < layout.channels; i++) ((uint16_t *)texel)[i] = to_half(rgba[i]);
    return (uint16_t *)texel + layout.channels;
}

void tli_image_convert(const tli_image_file *file, tli_pixels pixels, tl_format format, void *texels) {
    ptrdiff_t width = (ptrdiff_t)file->width, height = (ptrdiff_t)file->height;
    texel_layout layout = LAYOUTS[format];
    if (file->orientation == 1 && layout.type == TLI_UNORM8 && layout.channels == 4) {
        memcpy(texels, pixels.data, (size_t)(width * height) * 4);
        return;
    }
    // The steps through the stored pixels that go right and down in the upright image.
    const struct {
        ptrdiff_t right, down;
    } steps[] = {{1, width},  {-1, width},  {-1, -width},  {1, -width},
                 {height, 1}, {-height, 1}, {-height, -1}, {height, -1}};
    ptrdiff_t right = steps[file->orientation - 1].right, down = steps[file->orientation - 1].down;
    ptrdiff_t top_left = (right < 0 ? -right * (width - 1) : 0) + (down < 0 ? -down * (height - 1) : 0);
    for (ptrdiff_t y = 0; y < height; y++)
        for (ptrdiff_t x = 0; x < width; x++)
            texels = convert_pixel(pixels, top_left + x * right + y * down, layout, texels);
}
