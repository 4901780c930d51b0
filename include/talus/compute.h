/// Compute shaders and their instances. A compute is WGSL with one entry point; an instance gives values to
/// its variables, and is what you dispatch. Both are assets: the operations in assets.h apply.
#pragma once

#include <talus/binding.h>

TL_BEGIN_DECLS

typedef struct tl_compute {
    tl_asset asset;
} tl_compute;

typedef struct tl_compute_instance {
    tl_asset asset;
} tl_compute_instance;

/// Give one of `wgsl` and `path`. All else may be left out.
typedef struct {
    const char *wgsl;  ///< The shader's text.
    const char *path;  ///< A file with it. In a window, saving the file reloads it.
    const char *entry; ///< NULL is the only `@compute` function or, of several, `cs_main`.
    tl_constant constants[TL_MAX_CONSTANTS];
    tl_binding_layout layout[TL_MAX_BINDINGS]; ///< Left out, it comes from the WGSL.
} tl_compute_desc;

/// An instance fills each `@group` that one of its bindings is in, and gives every variable that the shader
/// uses there.
typedef struct {
    tl_compute compute;
    tl_binding bindings[TL_MAX_BINDINGS];
    /// Instances, of any compute, that fill the groups which this one does not.
    tl_compute_instance shared[TL_MAX_GROUPS];
} tl_compute_instance_desc;

/// What `tl_asset_value` gives for a compute or an instance.
typedef struct {
    uint32_t groups; ///< A bit for each `@group` that a compute needs from instances, or an instance fills.
} tl_compute_info;

TL__ASSET_PARTS(tl_compute, tl_compute_desc, tl_compute_info);
TL__ASSET_PARTS(tl_compute_instance, tl_compute_instance_desc, tl_compute_info);

/// Adds a pending compute. The name is NULL, or unique among computes.
TL_API tl_compute tl_compute_add(tl_assets *assets, const char *name, const tl_compute_desc *desc);

/// Adds an instance, pending until its compute, textures and shared instances are ready. The name is NULL,
/// or unique among compute instances.
TL_API tl_compute_instance tl_compute_instance_add(tl_assets *assets, const char *name,
                                                   const tl_compute_instance_desc *desc);

/// Replaces the binding called `binding->name`, for the dispatches that follow.
TL_API bool tl_compute_instance_set(tl_assets *assets, tl_compute_instance instance,
                                    const tl_binding *binding);

/// Overwrites a binding that was given as `data`, with exactly as many bytes. It works while the instance is
/// pending, and outlasts reloads.
TL_API bool tl_compute_instance_update(tl_assets *assets, tl_compute_instance instance, const char *name,
                                       tl_bytes data);

/// Like `tl_compute_instance_update`, for a part. The offset and the size are multiples of 4 bytes.
TL_API bool tl_compute_instance_update_range(tl_assets *assets, tl_compute_instance instance,
                                             const char *name, size_t offset, tl_bytes data);

/// Runs `x` by `y` by `z` workgroups, in call order with writes, passes and reads; it needs no frame. False,
/// and no error, while the instance is not ready. Fails while a pass is open.
TL_API bool tl_dispatch(tl_gpu *gpu, tl_compute_instance instance, uint32_t x, uint32_t y, uint32_t z);

/// Like `tl_dispatch`, with the counts from three `u32`s in a buffer made with `TL_BUFFER_INDIRECT`. The
/// offset is a multiple of 4.
TL_API bool tl_dispatch_indirect(tl_gpu *gpu, tl_compute_instance instance, tl_buffer counts, size_t offset);

TL_END_DECLS
