#include "gpu/device/format.h"

#include "base/array.h"

#include <webgpu.h>

enum {
    STORAGE = TLI_FORMAT_STORAGE,
    MULTISAMPLE = TLI_FORMAT_MULTISAMPLE,
    COLOR = TLI_FORMAT_RENDER | TLI_FORMAT_BLEND | MULTISAMPLE | TLI_FORMAT_RESOLVE,
    UINT = TLI_FORMAT_RENDER | TLI_FORMAT_UINT,
    SINT = TLI_FORMAT_RENDER | TLI_FORMAT_SINT,
    FLOAT32 = TLI_FORMAT_RENDER | TLI_FORMAT_FLOAT32,
    DEPTH = TLI_FORMAT_RENDER | MULTISAMPLE | TLI_FORMAT_DEPTH,
    STENCIL = TLI_FORMAT_RENDER | MULTISAMPLE | TLI_FORMAT_STENCIL,
};

#define FORMAT(name, raw, size, traits) [TL_FORMAT_##name] = {#name, WGPUTextureFormat_##raw, size, traits}

// The traits are those that WebGPU promises on every adapter.
static const tli_format FORMATS[] = {
    FORMAT(R8, R8Unorm, 1, COLOR),
    FORMAT(R8_SNORM, R8Snorm, 1, 0),
    FORMAT(R8_UINT, R8Uint, 1, UINT | MULTISAMPLE),
    FORMAT(R8_SINT, R8Sint, 1, SINT | MULTISAMPLE),
    FORMAT(RG8, RG8Unorm, 2, COLOR),
    FORMAT(RG8_SNORM, RG8Snorm, 2, 0),
    FORMAT(RG8_UINT, RG8Uint, 2, UINT | MULTISAMPLE),
    FORMAT(RG8_SINT, RG8Sint, 2, SINT | MULTISAMPLE),
    FORMAT(RGBA8, RGBA8Unorm, 4, COLOR | STORAGE),
    FORMAT(RGBA8_SRGB, RGBA8UnormSrgb, 4, COLOR | TLI_FORMAT_SRGB),
    FORMAT(RGBA8_SNORM, RGBA8Snorm, 4, STORAGE),
    FORMAT(RGBA8_UINT, RGBA8Uint, 4, UINT | MULTISAMPLE | STORAGE),
    FORMAT(RGBA8_SINT, RGBA8Sint, 4, SINT | MULTISAMPLE | STORAGE),
    FORMAT(BGRA8, BGRA8Unorm, 4, COLOR),
    FORMAT(BGRA8_SRGB, BGRA8UnormSrgb, 4, COLOR | TLI_FORMAT_SRGB),
    FORMAT(R16F, R16Float, 2, COLOR),
    FORMAT(R16_UINT, R16Uint, 2, UINT | MULTISAMPLE),
    FORMAT(R16_SINT, R16Sint, 2, SINT | MULTISAMPLE),
    FORMAT(RG16F, RG16Float, 4, COLOR),
    FORMAT(RG16_UINT, RG16Uint, 4, UINT | MULTISAMPLE),
    FORMAT(RG16_SINT, RG16Sint, 4, SINT | MULTISAMPLE),
    FORMAT(RGBA16F, RGBA16Float, 8, COLOR | STORAGE),
    FORMAT(RGBA16_UINT, RGBA16Uint, 8, UINT | MULTISAMPLE | STORAGE),
    FORMAT(RGBA16_SINT, RGBA16Sint, 8, SINT | MULTISAMPLE | STORAGE),
    FORMAT(R32F, R32Float, 4, FLOAT32 | STORAGE | MULTISAMPLE),
    FORMAT(R32_UINT, R32Uint, 4, UINT | STORAGE),
    FORMAT(R32_SINT, R32Sint, 4, SINT | STORAGE),
    FORMAT(RG32F, RG32Float, 8, FLOAT32 | STORAGE),
    FORMAT(RG32_UINT, RG32Uint, 8, UINT | STORAGE),
    FORMAT(RG32_SINT, RG32Sint, 8, SINT | STORAGE),
    FORMAT(RGBA32F, RGBA32Float, 16, FLOAT32 | STORAGE),
    FORMAT(RGBA32_UINT, RGBA32Uint, 16, UINT | STORAGE),
    FORMAT(RGBA32_SINT, RGBA32Sint, 16, SINT | STORAGE),
    FORMAT(RGB10A2, RGB10A2Unorm, 4, COLOR),
    FORMAT(RG11B10F, RG11B10Ufloat, 4, COLOR),
    FORMAT(RGB9E5F, RGB9E5Ufloat, 4, 0),
    FORMAT(STENCIL8, Stencil8, 1, STENCIL),
    FORMAT(DEPTH16, Depth16Unorm, 2, DEPTH),
    FORMAT(DEPTH24, Depth24Plus, 0, DEPTH),
    FORMAT(DEPTH24_STENCIL8, Depth24PlusStencil8, 0, DEPTH | STENCIL),
    FORMAT(DEPTH32F, Depth32Float, 4, DEPTH),
    FORMAT(DEPTH32F_STENCIL8, Depth32FloatStencil8, 4, DEPTH | STENCIL),
    FORMAT(BC1, BC1RGBAUnorm, 8, TLI_FORMAT_BC),
    FORMAT(BC1_SRGB, BC1RGBAUnormSrgb, 8, TLI_FORMAT_BC | TLI_FORMAT_SRGB),
    FORMAT(BC2, BC2RGBAUnorm, 16, TLI_FORMAT_BC),
    FORMAT(BC2_SRGB, BC2RGBAUnormSrgb, 16, TLI_FORMAT_BC | TLI_FORMAT_SRGB),
    FORMAT(BC3, BC3RGBAUnorm, 16, TLI_FORMAT_BC),
    FORMAT(BC3_SRGB, BC3RGBAUnormSrgb, 16, TLI_FORMAT_BC | TLI_FORMAT_SRGB),
    FORMAT(BC4, BC4RUnorm, 8, TLI_FORMAT_BC),
    FORMAT(BC4_SNORM, BC4RSnorm, 8, TLI_FORMAT_BC),
    FORMAT(BC5, BC5RGUnorm, 16, TLI_FORMAT_BC),
    FORMAT(BC5_SNORM, BC5RGSnorm, 16, TLI_FORMAT_BC),
    FORMAT(BC6H_UFLOAT, BC6HRGBUfloat, 16, TLI_FORMAT_BC),
    FORMAT(BC6H_FLOAT, BC6HRGBFloat, 16, TLI_FORMAT_BC),
    FORMAT(BC7, BC7RGBAUnorm, 16, TLI_FORMAT_BC),
    FORMAT(BC7_SRGB, BC7RGBAUnormSrgb, 16, TLI_FORMAT_BC | TLI_FORMAT_SRGB),
};

static const tli_vertex_format VERTEX_FORMATS[] = {
    [TL_VERTEX_FLOAT32] = {WGPUVertexFormat_Float32, 4, 1, 'f'},
    [TL_VERTEX_FLOAT32X2] = {WGPUVertexFormat_Float32x2, 8, 2, 'f'},
    [TL_VERTEX_FLOAT32X3] = {WGPUVertexFormat_Float32x3, 12, 3, 'f'},
    [TL_VERTEX_FLOAT32X4] = {WGPUVertexFormat_Float32x4, 16, 4, 'f'},
    [TL_VERTEX_FLOAT16X2] = {WGPUVertexFormat_Float16x2, 4, 2, 'f'},
    [TL_VERTEX_FLOAT16X4] = {WGPUVertexFormat_Float16x4, 8, 4, 'f'},
    [TL_VERTEX_UNORM8X2] = {WGPUVertexFormat_Unorm8x2, 2, 2, 'f'},
    [TL_VERTEX_UNORM8X4] = {WGPUVertexFormat_Unorm8x4, 4, 4, 'f'},
    [TL_VERTEX_SNORM8X2] = {WGPUVertexFormat_Snorm8x2, 2, 2, 'f'},
    [TL_VERTEX_SNORM8X4] = {WGPUVertexFormat_Snorm8x4, 4, 4, 'f'},
    [TL_VERTEX_UNORM16X2] = {WGPUVertexFormat_Unorm16x2, 4, 2, 'f'},
    [TL_VERTEX_UNORM16X4] = {WGPUVertexFormat_Unorm16x4, 8, 4, 'f'},
    [TL_VERTEX_SNORM16X2] = {WGPUVertexFormat_Snorm16x2, 4, 2, 'f'},
    [TL_VERTEX_SNORM16X4] = {WGPUVertexFormat_Snorm16x4, 8, 4, 'f'},
    [TL_VERTEX_UINT8X2] = {WGPUVertexFormat_Uint8x2, 2, 2, 'u'},
    [TL_VERTEX_UINT8X4] = {WGPUVertexFormat_Uint8x4, 4, 4, 'u'},
    [TL_VERTEX_UINT16X2] = {WGPUVertexFormat_Uint16x2, 4, 2, 'u'},
    [TL_VERTEX_UINT16X4] = {WGPUVertexFormat_Uint16x4, 8, 4, 'u'},
    [TL_VERTEX_UINT32] = {WGPUVertexFormat_Uint32, 4, 1, 'u'},
    [TL_VERTEX_UINT32X2] = {WGPUVertexFormat_Uint32x2, 8, 2, 'u'},
    [TL_VERTEX_UINT32X3] = {WGPUVertexFormat_Uint32x3, 12, 3, 'u'},
    [TL_VERTEX_UINT32X4] = {WGPUVertexFormat_Uint32x4, 16, 4, 'u'},
    [TL_VERTEX_SINT8X2] = {WGPUVertexFormat_Sint8x2, 2, 2, 'i'},
    [TL_VERTEX_SINT8X4] = {WGPUVertexFormat_Sint8x4, 4, 4, 'i'},
    [TL_VERTEX_SINT16X2] = {WGPUVertexFormat_Sint16x2, 4, 2, 'i'},
    [TL_VERTEX_SINT16X4] = {WGPUVertexFormat_Sint16x4, 8, 4, 'i'},
    [TL_VERTEX_SINT32] = {WGPUVertexFormat_Sint32, 4, 1, 'i'},
    [TL_VERTEX_SINT32X2] = {WGPUVertexFormat_Sint32x2, 8, 2, 'i'},
    [TL_VERTEX_SINT32X3] = {WGPUVertexFormat_Sint32x3, 12, 3, 'i'},
    [TL_VERTEX_SINT32X4] = {WGPUVertexFormat_Sint32x4, 16, 4, 'i'},
};

const tli_format *tli_format_of(tl_format format) {
    return format != TL_FORMAT_DEFAULT && (size_t)format < TLI_COUNT(FORMATS) ? &FORMATS[format] : NULL;
}

const tli_vertex_format *tli_vertex_format_of(tl_vertex_format format) {
    return format != TL_VERTEX_NONE && (size_t)format < TLI_COUNT(VERTEX_FORMATS) ? &VERTEX_FORMATS[format]
                                                                                  : NULL;
}

uint32_t tli_compare_raw(tl_compare compare) {
    static const uint8_t FUNCTIONS[] = {
        [TL_COMPARE_DEFAULT] = WGPUCompareFunction_Undefined,
        [TL_COMPARE_NEVER] = WGPUCompareFunction_Never,
        [TL_COMPARE_LESS] = WGPUCompareFunction_Less,
        [TL_COMPARE_EQUAL] = WGPUCompareFunction_Equal,
        [TL_COMPARE_LESS_EQUAL] = WGPUCompareFunction_LessEqual,
        [TL_COMPARE_GREATER] = WGPUCompareFunction_Greater,
        [TL_COMPARE_NOT_EQUAL] = WGPUCompareFunction_NotEqual,
        [TL_COMPARE_GREATER_EQUAL] = WGPUCompareFunction_GreaterEqual,
        [TL_COMPARE_ALWAYS] = WGPUCompareFunction_Always,
    };
    return FUNCTIONS[(size_t)compare < TLI_COUNT(FUNCTIONS) ? compare : TL_COMPARE_DEFAULT];
}

uint64_t tl_format_size(tl_format format, uint32_t width, uint32_t height) {
    const tli_format *facts = tli_format_of(format);
    if (!facts) return 0;
    uint64_t block = tli_format_block(facts);
    uint64_t blocks = (width + block - 1) / block * ((height + block - 1) / block);
    return facts->size && blocks > UINT64_MAX / facts->size ? UINT64_MAX : blocks * facts->size;
}
