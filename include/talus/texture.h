/// Textures: images, arrays, cubemaps and render targets. The operations in assets.h apply,
/// so `tl_asset_edit` resizes one and keeps its handle. Rows run from the top down.
#pragma once

#include <talus/assets.h>
#include <talus/format.h>
#include <talus/gpu.h>
#include <talus/promise.h>

TL_BEGIN_DECLS

typedef struct tl_texture {
    tl_asset asset;
} tl_texture;

typedef enum {
    TL_TEXTURE_2D,
    TL_TEXTURE_ARRAY,
    TL_TEXTURE_CUBE, ///< Six square layers: +x, -x, +y, -y, +z, -z.
    TL_TEXTURE_CUBE_ARRAY,
} tl_texture_shape;

/// For `.mips`: every level down to 1x1.
#define TL_ALL_MIPS UINT32_MAX

enum {
    TL_MAX_TEXTURE_SIZE = 16384,        ///< Texels along a side. `TL_LIMIT_TEXTURE_SIZE` may be less.
    TL_MAX_TEXTURE_BYTES = 0x7FFFFFFF,  ///< In all the levels, layers and samples of one texture.
    TL_MAX_IMAGE_PIXELS = 1 << 27,      ///< In one image file: 16384x8192, for example.
    TL_MAX_IMAGE_FILE_SIZE = 512 << 20, ///< Bytes in one image file.
};

/// Give at most one of `path`, `paths`, `image` and `data`. With none, the texture starts as zeros.
/// Any texture whose format can be drawn to is also a render target.
typedef struct {
    const char *path; ///< A PNG, JPEG, HDR, BMP or TGA file. In a window, saving it reloads it.
    tl_slice paths;   ///< Of `const char *`: one file for each layer or face.
    tl_bytes image;   ///< Such a file's contents.
    tl_bytes data;    ///< Packed texels: level 0 of each layer, then any further levels likewise.

    uint32_t width, height; ///< In texels. Files bring their own.
    float frame_scale;      ///< In their place: follow the frame's size, times this.
    tl_texture_shape shape;
    uint32_t layers;  ///< Zero is the number of paths, else 6 for a cube, else 1.
    uint32_t mips;    ///< At most this many levels; those not given are made on the GPU. Zero is 1.
    tl_format format; ///< By default RGBA8_SRGB; RGBA8 if `linear` or `storage`; RGBA16F for an HDR file.
    uint32_t samples; ///< 4 for a multisampled target. Zero is 1.
    bool linear;      ///< The image holds plain numbers, such as normals, not sRGB colours.
    bool storage;     ///< Shaders may bind it as a storage texture.
} tl_texture_desc;

/// What `tl_asset_value` gives for a texture, with all defaults filled in.
typedef struct {
    uint32_t width, height, layers, mips, samples;
    tl_texture_shape shape;
    tl_format format;
} tl_texture_info;

TL__ASSET_PARTS(tl_texture, tl_texture_desc, tl_texture_info);

/// Adds a pending texture. The name is NULL, or unique among textures.
TL_API tl_texture tl_texture_add(tl_assets *assets, const char *name, const tl_texture_desc *desc);

/// Part of a texture, to bind or draw to: from this level and this layer or face on. A zero count takes
/// all that fit the use, so a render target or a `texture_2d` takes one layer, and a `texture_cube` six.
typedef struct {
    uint32_t mip, layer;
    uint32_t mips, layers;
} tl_texture_view;

/// A rectangle in one level of one layer. A zero width or height reaches to the edge.
typedef struct {
    uint32_t mip, layer;
    uint32_t x, y, width, height;
} tl_texture_region;

/// Writes packed texels, exactly filling the region; NULL is all of level 0 of layer 0. Other levels and
/// the source stay as they are. False, and no error, while the texture is pending.
TL_API bool tl_texture_write(tl_gpu *gpu, tl_texture texture, const tl_texture_region *region, tl_bytes data);

/// A promise of the region's packed texels. Empty, and no error, while the texture is pending.
TL_API tl_promise tl_texture_read(tl_gpu *gpu, tl_texture texture, const tl_texture_region *region);

/// Makes the further levels again from level 0, after you wrote or drew to it.
TL_API bool tl_texture_make_mips(tl_gpu *gpu, tl_texture texture);

TL_END_DECLS
