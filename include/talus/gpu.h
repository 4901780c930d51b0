/// The GPU device, a resource that the graphics plugin adds. It is asked for when the app starts and
/// is there from `TL_READY` on. Writes, copies, dispatches, passes and reads take effect in call order.
/// All GPU calls belong on the main thread: do not add a system that makes them with `.parallel`.
#pragma once

#include <talus/base.h>
#include <talus/type.h>

TL_BEGIN_DECLS

/// The device. Use it as `read(tl_gpu, gpu)` or `write(tl_gpu, gpu)`.
typedef struct tl_gpu tl_gpu;
TL_OPAQUE_TYPE(tl_gpu);

/// What only some adapters can do. Talus turns on all that the adapter has.
typedef enum {
    TL_FEATURE_TEXTURE_BC = 1 << 0,              ///< The BC1 to BC7 formats.
    TL_FEATURE_FLOAT32_FILTERABLE = 1 << 1,      ///< Linear filtering of 32-bit float textures.
    TL_FEATURE_RG11B10_RENDERABLE = 1 << 2,      ///< Drawing into the packed 11-11-10 float format.
    TL_FEATURE_DEPTH32_STENCIL8 = 1 << 3,        ///< The format with float depth and a stencil.
    TL_FEATURE_DEPTH_CLIP_CONTROL = 1 << 4,      ///< Clamping depth in place of clipping.
    TL_FEATURE_INDIRECT_FIRST_INSTANCE = 1 << 5, ///< A first instance other than 0 in indirect draws.
    TL_FEATURE_SHADER_F16 = 1 << 6,              ///< `enable f16;` in WGSL.
    TL_FEATURE_DUAL_SOURCE_BLENDING = 1 << 7,    ///< A second fragment output as a blend factor.
    TL_FEATURE_TIMESTAMP_QUERY = 1 << 8,         ///< GPU timers, through talus/interop.h.
} tl_feature;

/// What there is a most or a least of. Talus takes the best that the adapter offers.
typedef enum {
    TL_LIMIT_TEXTURE_SIZE,           ///< Pixels along a side of a texture.
    TL_LIMIT_TEXTURE_LAYERS,         ///< Layers of a texture array.
    TL_LIMIT_BUFFER_SIZE,            ///< Bytes in a buffer.
    TL_LIMIT_UNIFORM_SIZE,           ///< Bytes in a `var<uniform>`.
    TL_LIMIT_STORAGE_SIZE,           ///< Bytes in a `var<storage>`.
    TL_LIMIT_UNIFORM_ALIGNMENT,      ///< A bound uniform range starts at a multiple of this many bytes.
    TL_LIMIT_STORAGE_ALIGNMENT,      ///< A bound storage range starts at a multiple of this many bytes.
    TL_LIMIT_STAGE_TEXTURES,         ///< Sampled textures in one shader stage.
    TL_LIMIT_STAGE_SAMPLERS,         ///< Samplers in one shader stage.
    TL_LIMIT_STAGE_UNIFORM_BUFFERS,  ///< Uniform buffers in one shader stage.
    TL_LIMIT_STAGE_STORAGE_BUFFERS,  ///< Storage buffers in one shader stage.
    TL_LIMIT_STAGE_STORAGE_TEXTURES, ///< Storage textures in one shader stage.
    TL_LIMIT_VERTEX_ATTRIBUTES,      ///< Attributes over all of a material's vertex layouts.
    TL_LIMIT_COLOR_BYTES,            ///< Bytes a sample, over all colour targets of a pass.
    TL_LIMIT_WORKGROUP_INVOCATIONS,  ///< The product of a `@workgroup_size`.
    TL_LIMIT_WORKGROUP_STORAGE,      ///< Bytes of `var<workgroup>`.
    TL_LIMIT_WORKGROUPS,             ///< Workgroups along one axis of a dispatch.
} tl_limit;

/// What a counter counts, since the app began.
typedef enum {
    TL_GPU_PASSES,         ///< Render passes that were ended.
    TL_GPU_DRAWS,          ///< Draw calls.
    TL_GPU_DISPATCHES,     ///< Compute dispatches.
    TL_GPU_UPLOADED_BYTES, ///< Bytes sent to buffers and textures, per-draw data included.
    TL_GPU_ERRORS,         ///< GPU calls that failed, and errors that the device reported.
} tl_gpu_counter;

/// The adapter's name, such as "NVIDIA H100 80GB HBM3"; empty before `TL_READY`. It lives as long as
/// the app.
TL_API const char *tl_gpu_name(const tl_gpu *gpu);

/// Whether the adapter is a program on the CPU, such as Mesa's lavapipe.
TL_API bool tl_gpu_is_software(const tl_gpu *gpu);

/// Whether the device has every one of `features`, which are `tl_feature` values joined with `|`.
TL_API bool tl_gpu_has(const tl_gpu *gpu, uint32_t features);

/// The device's value for a limit; 0 before `TL_READY`, or for an unknown limit.
TL_API uint64_t tl_gpu_limit(const tl_gpu *gpu, tl_limit limit);

/// A running total; 0 for an unknown counter.
TL_API uint64_t tl_gpu_count(const tl_gpu *gpu, tl_gpu_counter counter);

TL_END_DECLS
