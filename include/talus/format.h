/// Formats of texels and vertices.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// How a texel is stored. Without a suffix a channel reads as 0 to 1; SNORM is -1 to 1, F is a float, and
/// UINT and SINT are whole numbers. SRGB texels are encoded on write and decoded on read, so shaders see
/// linear values.
typedef enum {
    TL_FORMAT_DEFAULT, ///< Whatever suits the place where it is used.
    TL_FORMAT_R8,
    TL_FORMAT_R8_SNORM,
    TL_FORMAT_R8_UINT,
    TL_FORMAT_R8_SINT,
    TL_FORMAT_RG8,
    TL_FORMAT_RG8_SNORM,
    TL_FORMAT_RG8_UINT,
    TL_FORMAT_RG8_SINT,
    TL_FORMAT_RGBA8,
    TL_FORMAT_RGBA8_SRGB,
    TL_FORMAT_RGBA8_SNORM,
    TL_FORMAT_RGBA8_UINT,
    TL_FORMAT_RGBA8_SINT,
    TL_FORMAT_BGRA8,
    TL_FORMAT_BGRA8_SRGB,
    TL_FORMAT_R16F,
    TL_FORMAT_R16_UINT,
    TL_FORMAT_R16_SINT,
    TL_FORMAT_RG16F,
    TL_FORMAT_RG16_UINT,
    TL_FORMAT_RG16_SINT,
    TL_FORMAT_RGBA16F,
    TL_FORMAT_RGBA16_UINT,
    TL_FORMAT_RGBA16_SINT,
    TL_FORMAT_R32F,
    TL_FORMAT_R32_UINT,
    TL_FORMAT_R32_SINT,
    TL_FORMAT_RG32F,
    TL_FORMAT_RG32_UINT,
    TL_FORMAT_RG32_SINT,
    TL_FORMAT_RGBA32F,
    TL_FORMAT_RGBA32_UINT,
    TL_FORMAT_RGBA32_SINT,
    TL_FORMAT_RGB10A2,
    TL_FORMAT_RG11B10F,
    TL_FORMAT_RGB9E5F,
    TL_FORMAT_STENCIL8,
    TL_FORMAT_DEPTH16,
    TL_FORMAT_DEPTH24,
    TL_FORMAT_DEPTH24_STENCIL8,
    TL_FORMAT_DEPTH32F,
    TL_FORMAT_DEPTH32F_STENCIL8,
    TL_FORMAT_BC1, ///< BC formats store blocks of 4x4 texels, and are an optional feature of the GPU.
    TL_FORMAT_BC1_SRGB,
    TL_FORMAT_BC2,
    TL_FORMAT_BC2_SRGB,
    TL_FORMAT_BC3,
    TL_FORMAT_BC3_SRGB,
    TL_FORMAT_BC4,
    TL_FORMAT_BC4_SNORM,
    TL_FORMAT_BC5,
    TL_FORMAT_BC5_SNORM,
    TL_FORMAT_BC6H_UFLOAT,
    TL_FORMAT_BC6H_FLOAT,
    TL_FORMAT_BC7,
    TL_FORMAT_BC7_SRGB,
} tl_format;

/// The bytes in a tightly packed image of this size; zero if the format has no fixed layout (DEPTH24).
TL_API uint64_t tl_format_size(tl_format format, uint32_t width, uint32_t height);

/// How a vertex attribute is stored. UNORM reads as 0 to 1 and SNORM as -1 to 1.
typedef enum {
    TL_VERTEX_NONE, ///< Ends a list of attributes.
    TL_VERTEX_FLOAT32,
    TL_VERTEX_FLOAT32X2,
    TL_VERTEX_FLOAT32X3,
    TL_VERTEX_FLOAT32X4,
    TL_VERTEX_FLOAT16X2,
    TL_VERTEX_FLOAT16X4,
    TL_VERTEX_UNORM8X2,
    TL_VERTEX_UNORM8X4,
    TL_VERTEX_SNORM8X2,
    TL_VERTEX_SNORM8X4,
    TL_VERTEX_UNORM16X2,
    TL_VERTEX_UNORM16X4,
    TL_VERTEX_SNORM16X2,
    TL_VERTEX_SNORM16X4,
    TL_VERTEX_UINT8X2,
    TL_VERTEX_UINT8X4,
    TL_VERTEX_UINT16X2,
    TL_VERTEX_UINT16X4,
    TL_VERTEX_UINT32,
    TL_VERTEX_UINT32X2,
    TL_VERTEX_UINT32X3,
    TL_VERTEX_UINT32X4,
    TL_VERTEX_SINT8X2,
    TL_VERTEX_SINT8X4,
    TL_VERTEX_SINT16X2,
    TL_VERTEX_SINT16X4,
    TL_VERTEX_SINT32,
    TL_VERTEX_SINT32X2,
    TL_VERTEX_SINT32X3,
    TL_VERTEX_SINT32X4,
} tl_vertex_format;

enum { TL_MAX_VERTEX_ATTRIBUTES = 16 };

typedef struct {
    tl_vertex_format format;
    uint32_t offset; ///< Bytes from the start of the vertex.
} tl_vertex_attribute;

/// The struct in one vertex buffer. Attributes take `@location` 0, 1, 2 and so on in the order listed, and
/// the count runs on through a material's next layout.
typedef struct {
    uint32_t stride;   ///< The struct's size in bytes, a multiple of 4.
    bool per_instance; ///< Steps once an instance, not once a vertex.
    tl_vertex_attribute attributes[TL_MAX_VERTEX_ATTRIBUTES];
} tl_vertex_layout;

/// The size of an index.
typedef enum { TL_INDEX_NONE, TL_INDEX_UINT16, TL_INDEX_UINT32 } tl_index_format;

TL_END_DECLS
