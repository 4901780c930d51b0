/// Bindings: what materials and computes share. A shader declares variables with `@group` and `@binding`;
/// an instance gives each a texture, a sampler, a buffer or plain data, by the variable's name.
#pragma once

#include <talus/buffer.h>
#include <talus/sampler.h>
#include <talus/texture.h>

TL_BEGIN_DECLS

enum {
    TL_MAX_SHADER_SIZE = 256 * 1024, ///< Bytes of WGSL in a material or a compute.
    TL_MAX_GROUPS = 4,               ///< `@group` runs from 0 to 3.
    TL_MAX_BINDINGS = 32,            ///< In one instance, and in one `@group`.
    TL_MAX_CONSTANTS = 16,           ///< Values for `override`s in one material or compute.
};

/// What a shader's variable is bound to. Give exactly one of `texture`, `sampler`, `buffer` and `data`.
typedef struct {
    const char *name;     ///< The variable's name in the WGSL. NULL ends a list of bindings.
    tl_texture texture;   ///< Also for a storage texture.
    tl_texture_view view; ///< Which levels and layers of `texture`; zero is all that fit.
    tl_sampler sampler;
    tl_buffer buffer; ///< A buffer of your own, which instances can share.
    size_t offset;    ///< Where the bound range of `buffer` starts; a multiple of 256 suits every GPU.
    size_t size;      ///< The bytes in that range; zero reaches to the end.
    tl_bytes data;    ///< Copied to a buffer that the instance owns. It has the size of the WGSL type.
} tl_binding;

/// The value of an `override` declaration.
typedef struct {
    const char *name; ///< Its name in the WGSL, also if it has an `@id`. NULL ends a list of constants.
    double value;     ///< Converted to the declared type; a `bool` is true unless this is 0.
} tl_constant;

/// The sort of thing that a binding takes.
typedef enum {
    TL_BINDING_INFERRED,             ///< As the WGSL declares and uses it.
    TL_BINDING_UNIFORM,              ///< `var<uniform>`
    TL_BINDING_READ_ONLY_STORAGE,    ///< `var<storage>`
    TL_BINDING_STORAGE,              ///< `var<storage, read_write>`
    TL_BINDING_SAMPLER,              ///< `sampler`
    TL_BINDING_NEAREST_SAMPLER,      ///< A `sampler` that does not filter, for unfilterable textures.
    TL_BINDING_COMPARISON_SAMPLER,   ///< `sampler_comparison`
    TL_BINDING_TEXTURE,              ///< `texture_*<f32>`
    TL_BINDING_UNFILTERABLE_TEXTURE, ///< A `texture_*<f32>` that also takes 32-bit float and depth formats.
    TL_BINDING_DEPTH_TEXTURE,        ///< `texture_depth_*`
    TL_BINDING_SINT_TEXTURE,         ///< `texture_*<i32>`
    TL_BINDING_UINT_TEXTURE,         ///< `texture_*<u32>`
    TL_BINDING_WRITE_ONLY_TEXTURE,   ///< `texture_storage_*<format, write>`
    TL_BINDING_READ_ONLY_TEXTURE,    ///< `texture_storage_*<format, read>`
    TL_BINDING_READ_WRITE_TEXTURE,   ///< `texture_storage_*<format, read_write>`
} tl_binding_kind;

typedef enum {
    TL_SHADER_VERTEX = 1 << 0,
    TL_SHADER_FRAGMENT = 1 << 1,
    TL_SHADER_COMPUTE = 1 << 2,
} tl_shader_stage;

/// One entry of an explicit layout, for the variable that the WGSL declares at `group` and `binding`.
/// Fields left out, and variables with no entry, are inferred. An entry that is all zeros says nothing.
typedef struct {
    uint32_t group, binding;
    tl_binding_kind kind;
    uint32_t stages;  ///< `tl_shader_stage` values joined with `|`. Zero is the stages that use it.
    const char *name; ///< What instances call it. NULL is its name in the WGSL.
} tl_binding_layout;

TL_END_DECLS
