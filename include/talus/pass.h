/// Render passes: begin one, pick a material instance, draw, end it. One pass is open at a time.
///
/// Every call takes a NULL pass and then does nothing, so a system needs no guard for a minimised window.
/// A draw whose mesh or instance is not ready is left out; that is no error. A call that is wrong fails
/// alone, and the rest of the pass is still drawn. Each call returns whether it took effect.
#pragma once

#include <talus/buffer.h>
#include <talus/color.h>
#include <talus/format.h>
#include <talus/frame.h>
#include <talus/material.h>
#include <talus/mesh.h>
#include <talus/texture.h>

TL_BEGIN_DECLS

/// An open render pass.
typedef struct tl_pass tl_pass;

/// The most bytes that `tl_pass_set_draw_data` takes.
enum { TL_MAX_DRAW_DATA = 16384 };

/// What a colour target holds when the pass begins.
typedef enum {
    TL_COLOR_CLEAR,       ///< The `clear` colour. On the frame, a `clear` left out is opaque black.
    TL_COLOR_TRANSPARENT, ///< Zeros in all four channels.
    TL_COLOR_LOAD,        ///< What it held before.
} tl_color_start;

/// Where a fragment output goes.
typedef struct {
    tl_texture texture;   ///< Zero is the frame in the first target, and no target in the others.
    tl_texture_view view; ///< Which mip level, and which layer or face.
    tl_color_start start; ///< Whether to clear.
    tl_color clear;       ///< Turned to linear light, like a shader's output, unless `raw` is set.
    bool raw;             ///< Stores and blends values as they are, with no sRGB encoding.
    tl_texture resolve;   ///< For a multisampled `texture`: gets the average of its samples.
} tl_color_target;

/// What the depth buffer holds when the pass begins.
typedef enum {
    TL_DEPTH_CLEAR,      ///< 1, the far plane; the stencil is 0.
    TL_DEPTH_CLEAR_ZERO, ///< 0, the far plane of reverse-Z; the stencil is 0.
    TL_DEPTH_LOAD,       ///< What it held before, and so does the stencil.
} tl_depth_start;

/// The depth and stencil buffer. With neither `texture` nor `format`, the pass has none.
typedef struct {
    tl_texture texture;   ///< A depth texture of your own, such as a shadow map.
    tl_texture_view view; ///< Which mip level, and which layer or face.
    tl_format format;     ///< In place of `texture`: Talus keeps a buffer of this format that fits the pass.
    tl_depth_start start; ///< Whether to clear.
    bool keep_stencil;    ///< Keeps the stencil although the depth is cleared.
} tl_depth_target;

/// The targets of a pass, which all have one size. NULL clears the frame to black and draws to it.
typedef struct {
    const char *name;                             ///< For messages.
    tl_color_target colors[TL_MAX_COLOR_TARGETS]; ///< One for each `@location`, from 0 and with no gaps.
    tl_depth_target depth;                        ///< None unless filled in.
    bool depth_only;                              ///< No colour target; needs `depth.texture`.
    uint32_t samples; ///< 4 draws with MSAA and resolves into the colour targets. Zero is as the targets are.
} tl_pass_desc;

/// Opens a pass, in any stage from `TL_READY` on. It lives until `tl_pass_end`. NULL on an error, or if a
/// target is not ready, or if it draws to a frame that is not active.
TL_API tl_pass *tl_pass_begin(tl_frame *frame, const tl_pass_desc *desc);

/// Ends the pass and sends it to the GPU. A pass still open at the end of the tick is an error.
TL_API bool tl_pass_end(tl_pass *pass);

/// Draws from here on with this instance's material, and binds the `@group`s that the instance fills.
TL_API bool tl_pass_use(tl_pass *pass, tl_material_instance instance);

/// Binds the `@group`s that the instance fills and leaves the material as it is: for what materials
/// share, such as a camera. A group stays bound until another instance fills it, or the pass ends.
TL_API bool tl_pass_bind(tl_pass *pass, tl_material_instance instance);

/// Sets the material's `draw_data` variable for the draws that follow. `data` is copied, and has exactly
/// the variable's size. This is the cheap way to give each draw its own transform.
TL_API bool tl_pass_set_draw_data(tl_pass *pass, tl_bytes data);

/// Feeds the material's vertex layout number `slot` from a buffer, starting `offset` bytes in. In a draw
/// with a mesh, the mesh feeds slot 0.
TL_API bool tl_pass_set_vertex_buffer(tl_pass *pass, uint32_t slot, tl_buffer buffer, size_t offset);

/// Maps clip space to a rectangle inside the target, in pixels from its top left, and to a range of
/// depths within 0 to 1. A pass starts with the whole of both.
TL_API bool tl_pass_set_viewport(tl_pass *pass, float x, float y, float width, float height, float min_depth,
                                 float max_depth);

/// Drops fragments outside a rectangle inside the target, in pixels from its top left.
TL_API bool tl_pass_set_scissor(tl_pass *pass, uint32_t x, uint32_t y, uint32_t width, uint32_t height);

/// Sets the value that stencil tests compare with and write. A pass starts with 0.
TL_API bool tl_pass_set_stencil_reference(tl_pass *pass, uint32_t reference);

/// Sets the four numbers behind the constant blend factors. A pass starts with zeros.
TL_API bool tl_pass_set_blend_constant(tl_pass *pass, tl_vec4 constant);

/// Draws a whole mesh `instances` times.
TL_API bool tl_pass_draw_mesh(tl_pass *pass, tl_mesh mesh, uint32_t instances);

/// Draws with no mesh: the vertices come from vertex buffers, or the shader makes them from their index.
TL_API bool tl_pass_draw(tl_pass *pass, uint32_t vertices, uint32_t instances);

/// Part of a mesh or of the vertex buffers. A `count` or `instances` of zero draws nothing.
typedef struct {
    tl_mesh mesh;            ///< Zero is no mesh.
    tl_buffer indices;       ///< Indices from a buffer, in place of any that the mesh has.
    bool short_indices;      ///< `indices` holds `uint16_t`, not `uint32_t`.
    uint32_t first, count;   ///< Of the indices, or of the vertices where there are no indices.
    int32_t base_vertex;     ///< Added to each index.
    uint32_t first_instance; ///< Where `instance_index` starts.
    uint32_t instances;      ///< How many times to draw.
} tl_draw_range;

/// Draws a range of vertices or indices, for a range of instances.
TL_API bool tl_pass_draw_range(tl_pass *pass, const tl_draw_range *range);

/// A draw whose counts are in a buffer, as 32-bit integers: count, instances, first, first instance; or,
/// with indices: count, instances, first, base vertex, first instance.
typedef struct {
    tl_mesh mesh;        ///< Zero is no mesh.
    tl_buffer indices;   ///< Indices from a buffer, in place of any that the mesh has.
    bool short_indices;  ///< `indices` holds `uint16_t`, not `uint32_t`.
    tl_buffer arguments; ///< Made with `TL_BUFFER_INDIRECT`.
    size_t offset;       ///< Where in `arguments` the integers start; a multiple of 4.
} tl_draw_indirect;

/// Draws with counts that the GPU worked out.
TL_API bool tl_pass_draw_indirect(tl_pass *pass, const tl_draw_indirect *indirect);

TL_END_DECLS
