#include "gpu/web/names.h"

// Defines a look-up from a list of `[value] = "name"`.
#define NAMES(function, type, ...)                                                 \
    const char *function(type value) {                                             \
        static const char *const names[] = {__VA_ARGS__};                          \
        return (size_t)value < sizeof names / sizeof *names ? names[value] : NULL; \
    }

// clang-format off
NAMES(tli_js_address_mode, WGPUAddressMode,
    [WGPUAddressMode_ClampToEdge] = "clamp-to-edge", [WGPUAddressMode_Repeat] = "repeat",
    [WGPUAddressMode_MirrorRepeat] = "mirror-repeat")

NAMES(tli_js_aspect, WGPUTextureAspect,
    [WGPUTextureAspect_All] = "all", [WGPUTextureAspect_StencilOnly] = "stencil-only",
    [WGPUTextureAspect_DepthOnly] = "depth-only")

NAMES(tli_js_blend_factor, WGPUBlendFactor,
    [WGPUBlendFactor_Zero] = "zero", [WGPUBlendFactor_One] = "one", [WGPUBlendFactor_Src] = "src",
    [WGPUBlendFactor_OneMinusSrc] = "one-minus-src", [WGPUBlendFactor_SrcAlpha] = "src-alpha",
    [WGPUBlendFactor_OneMinusSrcAlpha] = "one-minus-src-alpha", [WGPUBlendFactor_Dst] = "dst",
    [WGPUBlendFactor_OneMinusDst] = "one-minus-dst", [WGPUBlendFactor_DstAlpha] = "dst-alpha",
    [WGPUBlendFactor_OneMinusDstAlpha] = "one-minus-dst-alpha",
    [WGPUBlendFactor_SrcAlphaSaturated] = "src-alpha-saturated", [WGPUBlendFactor_Constant] = "constant",
    [WGPUBlendFactor_OneMinusConstant] = "one-minus-constant", [WGPUBlendFactor_Src1] = "src1",
    [WGPUBlendFactor_OneMinusSrc1] = "one-minus-src1", [WGPUBlendFactor_Src1Alpha] = "src1-alpha",
    [WGPUBlendFactor_OneMinusSrc1Alpha] = "one-minus-src1-alpha")

NAMES(tli_js_blend_operation, WGPUBlendOperation,
    [WGPUBlendOperation_Add] = "add", [WGPUBlendOperation_Subtract] = "subtract",
    [WGPUBlendOperation_ReverseSubtract] = "reverse-subtract", [WGPUBlendOperation_Min] = "min",
    [WGPUBlendOperation_Max] = "max")

NAMES(tli_js_buffer_binding, WGPUBufferBindingType,
    [WGPUBufferBindingType_Uniform] = "uniform", [WGPUBufferBindingType_Storage] = "storage",
    [WGPUBufferBindingType_ReadOnlyStorage] = "read-only-storage")

NAMES(tli_js_compare, WGPUCompareFunction,
    [WGPUCompareFunction_Never] = "never", [WGPUCompareFunction_Less] = "less",
    [WGPUCompareFunction_Equal] = "equal", [WGPUCompareFunction_LessEqual] = "less-equal",
    [WGPUCompareFunction_Greater] = "greater", [WGPUCompareFunction_NotEqual] = "not-equal",
    [WGPUCompareFunction_GreaterEqual] = "greater-equal", [WGPUCompareFunction_Always] = "always")

NAMES(tli_js_cull_mode, WGPUCullMode,
    [WGPUCullMode_None] = "none", [WGPUCullMode_Front] = "front", [WGPUCullMode_Back] = "back")

NAMES(tli_js_dimension, WGPUTextureDimension,
    [WGPUTextureDimension_1D] = "1d", [WGPUTextureDimension_2D] = "2d", [WGPUTextureDimension_3D] = "3d")

NAMES(tli_js_error_filter, WGPUErrorFilter,
    [WGPUErrorFilter_Validation] = "validation", [WGPUErrorFilter_OutOfMemory] = "out-of-memory",
    [WGPUErrorFilter_Internal] = "internal")

NAMES(tli_js_feature, WGPUFeatureName,
    [WGPUFeatureName_DepthClipControl] = "depth-clip-control",
    [WGPUFeatureName_Depth32FloatStencil8] = "depth32float-stencil8",
    [WGPUFeatureName_TimestampQuery] = "timestamp-query",
    [WGPUFeatureName_TextureCompressionBC] = "texture-compression-bc",
    [WGPUFeatureName_IndirectFirstInstance] = "indirect-first-instance",
    [WGPUFeatureName_ShaderF16] = "shader-f16",
    [WGPUFeatureName_RG11B10UfloatRenderable] = "rg11b10ufloat-renderable",
    [WGPUFeatureName_Float32Filterable] = "float32-filterable",
    [WGPUFeatureName_DualSourceBlending] = "dual-source-blending")

NAMES(tli_js_filter, WGPUFilterMode,
    [WGPUFilterMode_Nearest] = "nearest", [WGPUFilterMode_Linear] = "linear")

NAMES(tli_js_front_face, WGPUFrontFace,
    [WGPUFrontFace_CCW] = "ccw", [WGPUFrontFace_CW] = "cw")

NAMES(tli_js_index_format, WGPUIndexFormat,
    [WGPUIndexFormat_Uint16] = "uint16", [WGPUIndexFormat_Uint32] = "uint32")

NAMES(tli_js_load, WGPULoadOp,
    [WGPULoadOp_Load] = "load", [WGPULoadOp_Clear] = "clear")

NAMES(tli_js_mipmap_filter, WGPUMipmapFilterMode,
    [WGPUMipmapFilterMode_Nearest] = "nearest", [WGPUMipmapFilterMode_Linear] = "linear")

NAMES(tli_js_power, WGPUPowerPreference,
    [WGPUPowerPreference_LowPower] = "low-power", [WGPUPowerPreference_HighPerformance] = "high-performance")

NAMES(tli_js_sample_type, WGPUTextureSampleType,
    [WGPUTextureSampleType_Float] = "float", [WGPUTextureSampleType_UnfilterableFloat] = "unfilterable-float",
    [WGPUTextureSampleType_Depth] = "depth", [WGPUTextureSampleType_Sint] = "sint",
    [WGPUTextureSampleType_Uint] = "uint")

NAMES(tli_js_sampler_binding, WGPUSamplerBindingType,
    [WGPUSamplerBindingType_Filtering] = "filtering", [WGPUSamplerBindingType_NonFiltering] = "non-filtering",
    [WGPUSamplerBindingType_Comparison] = "comparison")

NAMES(tli_js_stencil_operation, WGPUStencilOperation,
    [WGPUStencilOperation_Keep] = "keep", [WGPUStencilOperation_Zero] = "zero",
    [WGPUStencilOperation_Replace] = "replace", [WGPUStencilOperation_Invert] = "invert",
    [WGPUStencilOperation_IncrementClamp] = "increment-clamp",
    [WGPUStencilOperation_DecrementClamp] = "decrement-clamp",
    [WGPUStencilOperation_IncrementWrap] = "increment-wrap",
    [WGPUStencilOperation_DecrementWrap] = "decrement-wrap")

NAMES(tli_js_step_mode, WGPUVertexStepMode,
    [WGPUVertexStepMode_Vertex] = "vertex", [WGPUVertexStepMode_Instance] = "instance")

NAMES(tli_js_storage_access, WGPUStorageTextureAccess,
    [WGPUStorageTextureAccess_WriteOnly] = "write-only", [WGPUStorageTextureAccess_ReadOnly] = "read-only",
    [WGPUStorageTextureAccess_ReadWrite] = "read-write")

NAMES(tli_js_store, WGPUStoreOp,
    [WGPUStoreOp_Store] = "store", [WGPUStoreOp_Discard] = "discard")

NAMES(tli_js_texture_format, WGPUTextureFormat,
    [WGPUTextureFormat_R8Unorm] = "r8unorm", [WGPUTextureFormat_R8Snorm] = "r8snorm",
    [WGPUTextureFormat_R8Uint] = "r8uint", [WGPUTextureFormat_R8Sint] = "r8sint",
    [WGPUTextureFormat_R16Uint] = "r16uint", [WGPUTextureFormat_R16Sint] = "r16sint",
    [WGPUTextureFormat_R16Float] = "r16float", [WGPUTextureFormat_RG8Unorm] = "rg8unorm",
    [WGPUTextureFormat_RG8Snorm] = "rg8snorm", [WGPUTextureFormat_RG8Uint] = "rg8uint",
    [WGPUTextureFormat_RG8Sint] = "rg8sint", [WGPUTextureFormat_R32Float] = "r32float",
    [WGPUTextureFormat_R32Uint] = "r32uint", [WGPUTextureFormat_R32Sint] = "r32sint",
    [WGPUTextureFormat_RG16Uint] = "rg16uint", [WGPUTextureFormat_RG16Sint] = "rg16sint",
    [WGPUTextureFormat_RG16Float] = "rg16float", [WGPUTextureFormat_RGBA8Unorm] = "rgba8unorm",
    [WGPUTextureFormat_RGBA8UnormSrgb] = "rgba8unorm-srgb", [WGPUTextureFormat_RGBA8Snorm] = "rgba8snorm",
    [WGPUTextureFormat_RGBA8Uint] = "rgba8uint", [WGPUTextureFormat_RGBA8Sint] = "rgba8sint",
    [WGPUTextureFormat_BGRA8Unorm] = "bgra8unorm", [WGPUTextureFormat_BGRA8UnormSrgb] = "bgra8unorm-srgb",
    [WGPUTextureFormat_RGB10A2Uint] = "rgb10a2uint", [WGPUTextureFormat_RGB10A2Unorm] = "rgb10a2unorm",
    [WGPUTextureFormat_RG11B10Ufloat] = "rg11b10ufloat", [WGPUTextureFormat_RGB9E5Ufloat] = "rgb9e5ufloat",
    [WGPUTextureFormat_RG32Float] = "rg32float", [WGPUTextureFormat_RG32Uint] = "rg32uint",
    [WGPUTextureFormat_RG32Sint] = "rg32sint", [WGPUTextureFormat_RGBA16Uint] = "rgba16uint",
    [WGPUTextureFormat_RGBA16Sint] = "rgba16sint", [WGPUTextureFormat_RGBA16Float] = "rgba16float",
    [WGPUTextureFormat_RGBA32Float] = "rgba32float", [WGPUTextureFormat_RGBA32Uint] = "rgba32uint",
    [WGPUTextureFormat_RGBA32Sint] = "rgba32sint", [WGPUTextureFormat_Stencil8] = "stencil8",
    [WGPUTextureFormat_Depth16Unorm] = "depth16unorm", [WGPUTextureFormat_Depth24Plus] = "depth24plus",
    [WGPUTextureFormat_Depth24PlusStencil8] = "depth24plus-stencil8",
    [WGPUTextureFormat_Depth32Float] = "depth32float",
    [WGPUTextureFormat_Depth32FloatStencil8] = "depth32float-stencil8",
    [WGPUTextureFormat_BC1RGBAUnorm] = "bc1-rgba-unorm",
    [WGPUTextureFormat_BC1RGBAUnormSrgb] = "bc1-rgba-unorm-srgb",
    [WGPUTextureFormat_BC2RGBAUnorm] = "bc2-rgba-unorm",
    [WGPUTextureFormat_BC2RGBAUnormSrgb] = "bc2-rgba-unorm-srgb",
    [WGPUTextureFormat_BC3RGBAUnorm] = "bc3-rgba-unorm",
    [WGPUTextureFormat_BC3RGBAUnormSrgb] = "bc3-rgba-unorm-srgb",
    [WGPUTextureFormat_BC4RUnorm] = "bc4-r-unorm", [WGPUTextureFormat_BC4RSnorm] = "bc4-r-snorm",
    [WGPUTextureFormat_BC5RGUnorm] = "bc5-rg-unorm", [WGPUTextureFormat_BC5RGSnorm] = "bc5-rg-snorm",
    [WGPUTextureFormat_BC6HRGBUfloat] = "bc6h-rgb-ufloat",
    [WGPUTextureFormat_BC6HRGBFloat] = "bc6h-rgb-float", [WGPUTextureFormat_BC7RGBAUnorm] = "bc7-rgba-unorm",
    [WGPUTextureFormat_BC7RGBAUnormSrgb] = "bc7-rgba-unorm-srgb")

NAMES(tli_js_topology, WGPUPrimitiveTopology,
    [WGPUPrimitiveTopology_PointList] = "point-list", [WGPUPrimitiveTopology_LineList] = "line-list",
    [WGPUPrimitiveTopology_LineStrip] = "line-strip", [WGPUPrimitiveTopology_TriangleList] = "triangle-list",
    [WGPUPrimitiveTopology_TriangleStrip] = "triangle-strip")

NAMES(tli_js_vertex_format, WGPUVertexFormat,
    [WGPUVertexFormat_Uint8x2] = "uint8x2", [WGPUVertexFormat_Uint8x4] = "uint8x4",
    [WGPUVertexFormat_Sint8x2] = "sint8x2", [WGPUVertexFormat_Sint8x4] = "sint8x4",
    [WGPUVertexFormat_Unorm8x2] = "unorm8x2", [WGPUVertexFormat_Unorm8x4] = "unorm8x4",
    [WGPUVertexFormat_Snorm8x2] = "snorm8x2", [WGPUVertexFormat_Snorm8x4] = "snorm8x4",
    [WGPUVertexFormat_Uint16x2] = "uint16x2", [WGPUVertexFormat_Uint16x4] = "uint16x4",
    [WGPUVertexFormat_Sint16x2] = "sint16x2", [WGPUVertexFormat_Sint16x4] = "sint16x4",
    [WGPUVertexFormat_Unorm16x2] = "unorm16x2", [WGPUVertexFormat_Unorm16x4] = "unorm16x4",
    [WGPUVertexFormat_Snorm16x2] = "snorm16x2", [WGPUVertexFormat_Snorm16x4] = "snorm16x4",
    [WGPUVertexFormat_Float16x2] = "float16x2", [WGPUVertexFormat_Float16x4] = "float16x4",
    [WGPUVertexFormat_Float32] = "float32", [WGPUVertexFormat_Float32x2] = "float32x2",
    [WGPUVertexFormat_Float32x3] = "float32x3", [WGPUVertexFormat_Float32x4] = "float32x4",
    [WGPUVertexFormat_Uint32] = "uint32", [WGPUVertexFormat_Uint32x2] = "uint32x2",
    [WGPUVertexFormat_Uint32x3] = "uint32x3", [WGPUVertexFormat_Uint32x4] = "uint32x4",
    [WGPUVertexFormat_Sint32] = "sint32", [WGPUVertexFormat_Sint32x2] = "sint32x2",
    [WGPUVertexFormat_Sint32x3] = "sint32x3", [WGPUVertexFormat_Sint32x4] = "sint32x4")

NAMES(tli_js_view_dimension, WGPUTextureViewDimension,
    [WGPUTextureViewDimension_1D] = "1d", [WGPUTextureViewDimension_2D] = "2d",
    [WGPUTextureViewDimension_2DArray] = "2d-array", [WGPUTextureViewDimension_Cube] = "cube",
    [WGPUTextureViewDimension_CubeArray] = "cube-array", [WGPUTextureViewDimension_3D] = "3d")
// clang-format on
