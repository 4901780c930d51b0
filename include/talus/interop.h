/// The raw WebGPU objects, for libraries that draw by themselves, such as Dear ImGui. talus.h leaves this
/// header out. The pointers are webgpu.h's own handle types, so include that header to use them. They are
/// borrowed: do not release them. Talus cannot check what is done with them, and wgpu-native aborts the
/// process on some mistakes.
#pragma once

#include <talus/pass.h>

TL_BEGIN_DECLS

/// The `WGPUDevice`, from `TL_READY` until the app ends; NULL before.
TL_API struct WGPUDeviceImpl *tl_interop_device(const tl_gpu *gpu);

/// The `WGPUQueue`, from `TL_READY` until the app ends; NULL before. Unless a pass is open, all that was
/// asked of Talus so far is submitted first, so what you submit next comes after it.
TL_API struct WGPUQueueImpl *tl_interop_queue(tl_gpu *gpu);

/// The `WGPUBuffer` behind a handle, until the buffer is freed; NULL if the handle is stale.
TL_API struct WGPUBufferImpl *tl_interop_buffer(const tl_gpu *gpu, tl_buffer buffer);

/// The `WGPUTextureFormat` for a format, to build pipelines with.
TL_API uint32_t tl_interop_format(tl_format format);

/// The `WGPURenderPassEncoder`, until the next call on the pass; NULL for a NULL pass. Talus binds its
/// pipeline, groups and buffers afresh afterwards. The viewport and scissor stay as you leave them.
TL_API struct WGPURenderPassEncoderImpl *tl_interop_pass(tl_pass *pass);

TL_END_DECLS
