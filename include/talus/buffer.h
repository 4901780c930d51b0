/// Buffers: bytes on the GPU. A buffer exists as soon as it is made, and until it is freed or the app
/// ends. Offsets and sizes are in bytes and are multiples of 4, but a range may always end where the
/// buffer does.
#pragma once

#include <talus/gpu.h>
#include <talus/promise.h>

TL_BEGIN_DECLS

/// A handle to a buffer. Zero is none.
typedef struct {
    uint64_t id;
} tl_buffer;

/// What shaders and draws may do with a buffer. Every buffer can be written, copied and read.
typedef enum {
    TL_BUFFER_VERTEX = 1 << 0,   ///< Vertex or instance attributes.
    TL_BUFFER_INDEX = 1 << 1,    ///< Indices.
    TL_BUFFER_UNIFORM = 1 << 2,  ///< A `var<uniform>`.
    TL_BUFFER_STORAGE = 1 << 3,  ///< A `var<storage>`.
    TL_BUFFER_INDIRECT = 1 << 4, ///< The arguments of an indirect draw or dispatch.
} tl_buffer_usage;

/// How to make a buffer. It needs a `size`, or `data`, or both.
typedef struct {
    const char *name; ///< For messages.
    uint32_t usage;   ///< `tl_buffer_usage` values joined with `|`.
    size_t size;      ///< Zero is the size of `data`.
    tl_bytes data;    ///< What it starts with; the rest is zeros.
} tl_buffer_desc;

/// Makes a buffer, or gives zero.
TL_API tl_buffer tl_buffer_new(tl_gpu *gpu, const tl_buffer_desc *desc);

/// Frees a buffer; work that was already asked for still finishes. False if the handle is stale.
TL_API bool tl_buffer_free(tl_gpu *gpu, tl_buffer buffer);

/// The size in bytes, or 0 if the handle is stale.
TL_API size_t tl_buffer_size(const tl_gpu *gpu, tl_buffer buffer);

/// Writes `data` at `offset`, with one copy. Fails if a draw of the open pass has used the buffer.
TL_API bool tl_buffer_write(tl_gpu *gpu, tl_buffer buffer, size_t offset, tl_bytes data);

/// Sets the whole buffer to zeros, on the GPU. Fails while a pass is open.
TL_API bool tl_buffer_clear(tl_gpu *gpu, tl_buffer buffer);

/// Copies `size` bytes from one buffer to another, on the GPU. Fails while a pass is open.
TL_API bool tl_buffer_copy(tl_gpu *gpu, tl_buffer to, size_t to_offset, tl_buffer from, size_t from_offset,
                           size_t size);

/// Promises the buffer's bytes as they are at this call. Headless, they arrive on the next tick. While a
/// pass is open, or for a stale handle, the promise has failed.
TL_API tl_promise tl_buffer_read(tl_gpu *gpu, tl_buffer buffer);

/// Like `tl_buffer_read`, for `size` bytes from `offset`.
TL_API tl_promise tl_buffer_read_range(tl_gpu *gpu, tl_buffer buffer, size_t offset, size_t size);

TL_END_DECLS
