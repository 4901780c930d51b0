/// The allocator behind all of Talus's own memory.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// Works as `realloc` does, and frees `block` when `size` is 0. May be called from any thread.
typedef void *tl_allocator_fn(void *block, size_t size, void *user);

/// Sets the process's allocator, or libc's if NULL. It must be able to free any block that is still live.
TL_API void tl_set_allocator(tl_allocator_fn *allocator, void *user);

/// Uninitialised memory, or NULL with `TL_ERROR_MEMORY`. A size of 0 still gives a block.
TL_API void *tl_alloc(size_t size);
/// Zeroed memory for `count` items, or NULL with `TL_ERROR_MEMORY`.
TL_API void *tl_alloc_zeroed(size_t count, size_t size);
/// Resizes a block, which may be NULL. On failure it returns NULL and the block is untouched.
TL_API void *tl_realloc(void *block, size_t size);
/// Frees a block, which may be NULL.
TL_API void tl_free(void *block);

TL_END_DECLS
