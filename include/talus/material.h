/// Materials and their instances. A material is a WGSL shader and its fixed state; an instance gives values
/// to the shader's variables, and is what a pass uses. Both are assets: the operations in assets.h apply.
#pragma once

#include <talus/binding.h>
#include <talus/format.h>

TL_BEGIN_DECLS

typedef struct tl_material {
    tl_asset asset;
} tl_material;

typedef struct tl_material_instance {
    tl_asset asset;
} tl_material_instance;

enum { TL_MAX_COLOR_TARGETS = 8, TL_MAX_VERTEX_LAYOUTS = 8 };

/// What a run of vertices makes. In a strip with indices, the greatest index value starts a new strip.
typedef enum {
    TL_TOPOLOGY_TRIANGLES,
    TL_TOPOLOGY_TRIANGLE_STRIP,
    TL_TOPOLOGY_LINES,
    TL_TOPOLOGY_LINE_STRIP,
    TL_TOPOLOGY_POINTS,
} tl_topology;

/// Which triangles are not drawn. Front faces are counter-clockwise.
typedef enum { TL_CULL_NONE, TL_CULL_FRONT, TL_CULL_BACK } tl_cull;

/// How a fragment's colour joins the one in the target.
typedef enum {
    TL_BLEND_NONE,          ///< Replaces it.
    TL_BLEND_ALPHA,         ///< Covers it by its alpha.
    TL_BLEND_PREMULTIPLIED, ///< The same, for a colour already multiplied by its alpha.
    TL_BLEND_ADD,           ///< Adds to its colour, and leaves its alpha.
    TL_BLEND_MULTIPLY,      ///< Multiplies its colour, and leaves its alpha.
    TL_BLEND_CUSTOM,        ///< By the target's `color` and `alpha` equations.
} tl_blend;

/// The source is the fragment, and the destination is what the target holds.
typedef enum {
    TL_FACTOR_ZERO,
    TL_FACTOR_ONE,
    TL_FACTOR_SOURCE,
    TL_FACTOR_ONE_MINUS_SOURCE,
    TL_FACTOR_SOURCE_ALPHA,
    TL_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    TL_FACTOR_DESTINATION,
    TL_FACTOR_ONE_MINUS_DESTINATION,
    TL_FACTOR_DESTINATION_ALPHA,
    TL_FACTOR_ONE_MINUS_DESTINATION_ALPHA,
    TL_FACTOR_SOURCE_ALPHA_SATURATED,
    TL_FACTOR_CONSTANT, ///< From `tl_pass_set_blend_constant`.
    TL_FACTOR_ONE_MINUS_CONSTANT,
    TL_FACTOR_SOURCE1, ///< These four need `TL_FEATURE_DUAL_SOURCE_BLENDING`.
    TL_FACTOR_ONE_MINUS_SOURCE1,
    TL_FACTOR_SOURCE1_ALPHA,
    TL_FACTOR_ONE_MINUS_SOURCE1_ALPHA,
} tl_blend_factor;

typedef enum {
    TL_BLEND_OP_ADD,
    TL_BLEND_OP_SUBTRACT,         ///< Source minus destination.
    TL_BLEND_OP_REVERSE_SUBTRACT, ///< Destination minus source.
    TL_BLEND_OP_MIN,              ///< This and the next ignore the factors.
    TL_BLEND_OP_MAX,
} tl_blend_op;

/// The result is `op` of the source times its factor and the destination times its factor.
typedef struct {
    tl_blend_factor source, destination;
    tl_blend_op op;
} tl_blend_equation;

typedef enum {
    TL_CHANNEL_RED = 1 << 0,
    TL_CHANNEL_GREEN = 1 << 1,
    TL_CHANNEL_BLUE = 1 << 2,
    TL_CHANNEL_ALPHA = 1 << 3,
    TL_CHANNEL_ALL = 15,
} tl_channel;

/// How one `@location` of the fragment shader is written.
typedef struct {
    tl_format format; ///< Zero suits any pass. Otherwise a pass with another format is an error.
    tl_blend blend;
    tl_blend_equation color, alpha; ///< Only with `TL_BLEND_CUSTOM`.
    uint32_t keep; ///< The channels that are not written: `tl_channel` values joined with `|`.
} tl_material_target;

/// The depth test, in passes that have a depth buffer.
typedef struct {
    tl_format format;   ///< Zero suits any pass. Otherwise a pass with another format is an error.
    tl_compare compare; ///< The default is `TL_COMPARE_LESS`.
    bool read_only;     ///< Tests, and does not write.
    bool clamp;         ///< Clamps depth in place of clipping. Needs `TL_FEATURE_DEPTH_CLIP_CONTROL`.
    int32_t bias;       ///< Added to a triangle's depth, in the format's smallest steps.
    float slope_bias;   ///< Added too, times the triangle's depth slope.
    float max_bias;     ///< The most that the two add; zero is no limit.
} tl_material_depth;

typedef enum {
    TL_STENCIL_KEEP,
    TL_STENCIL_ZERO,
    TL_STENCIL_REPLACE, ///< With the value from `tl_pass_set_stencil_reference`.
    TL_STENCIL_INVERT,
    TL_STENCIL_INCREMENT_CLAMP,
    TL_STENCIL_DECREMENT_CLAMP,
    TL_STENCIL_INCREMENT_WRAP,
    TL_STENCIL_DECREMENT_WRAP,
} tl_stencil_op;

typedef struct {
    tl_compare
        compare; ///< Of the pass's reference with the stored value. The default is `TL_COMPARE_ALWAYS`.
    tl_stencil_op fail, depth_fail, pass;
} tl_stencil_face;

/// The stencil test, in passes that have a stencil.
typedef struct {
    tl_stencil_face front;
    tl_stencil_face back; ///< Left out, the same as `front`.
    uint8_t ignore;       ///< The bits that the test does not read.
    uint8_t keep;         ///< The bits that are not written.
} tl_material_stencil;

/// Give one of `wgsl` and `path`. All else may be left out.
typedef struct {
    const char *wgsl;           ///< The shader's text.
    const char *path;           ///< A file with it. In a window, saving the file reloads it.
    const char *vertex_entry;   ///< NULL is the only `@vertex` function or, of several, `vs_main`.
    const char *fragment_entry; ///< Likewise, with `fs_main`. A shader with none writes only depth.
    tl_constant constants[TL_MAX_CONSTANTS];

    /// Left out, one buffer holds the vertex shader's inputs, packed in the order of their `@location`s.
    tl_vertex_layout vertex_layouts[TL_MAX_VERTEX_LAYOUTS];
    tl_binding_layout layout[TL_MAX_BINDINGS]; ///< Left out, it comes from the WGSL.
    /// The `var<uniform>` that `tl_pass_set_draw_data` sets. It is alone in its `@group`, at `@binding(0)`.
    const char *draw_data;

    tl_topology topology;
    tl_cull cull;
    tl_material_target targets[TL_MAX_COLOR_TARGETS];
    tl_material_depth depth;
    tl_material_stencil stencil;
    uint32_t samples; ///< Zero suits any pass. Otherwise a pass with another count is an error.
    bool
        alpha_to_coverage; ///< In passes with MSAA, the first output's alpha sets how many samples it covers.
    /// Leaves out the fragment stage and the bindings that only it uses, for a `depth_only` pass.
    bool depth_only;
    /// The shader is known to compile, so the material is ready at once in a browser too, where it would
    /// otherwise be pending until the compiler has answered. A mistake then shows as a GPU error in a draw.
    bool trusted;
} tl_material_desc;

/// An instance fills each `@group` that one of its bindings is in, and gives every variable that the shader
/// uses there. With no bindings it only selects the material.
typedef struct {
    tl_material material;
    tl_binding bindings[TL_MAX_BINDINGS];
} tl_material_instance_desc;

/// What `tl_asset_value` gives for a material or an instance.
typedef struct {
    uint32_t groups; ///< A bit for each `@group` that a material needs from instances, or an instance fills.
} tl_material_info;

TL__ASSET_PARTS(tl_material, tl_material_desc, tl_material_info);
TL__ASSET_PARTS(tl_material_instance, tl_material_instance_desc, tl_material_info);

/// Adds a pending material. The name is NULL, or unique among materials.
TL_API tl_material tl_material_add(tl_assets *assets, const char *name, const tl_material_desc *desc);

/// Adds an instance, pending until its material and textures are ready. The name is NULL, or unique among
/// material instances.
TL_API tl_material_instance tl_material_instance_add(tl_assets *assets, const char *name,
                                                     const tl_material_instance_desc *desc);

/// Replaces the binding called `binding->name`, for the draws that follow.
TL_API bool tl_material_instance_set(tl_assets *assets, tl_material_instance instance,
                                     const tl_binding *binding);

/// Overwrites a binding that was given as `data`, with exactly as many bytes. It works while the instance is
/// pending, and outlasts reloads. Fails if a draw of the open pass has used the binding.
TL_API bool tl_material_instance_update(tl_assets *assets, tl_material_instance instance, const char *name,
                                        tl_bytes data);

/// Like `tl_material_instance_update`, for a part. The offset and the size are multiples of 4 bytes.
TL_API bool tl_material_instance_update_range(tl_assets *assets, tl_material_instance instance,
                                              const char *name, size_t offset, tl_bytes data);

TL_END_DECLS
