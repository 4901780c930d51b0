/// Copies of what a descriptor points to, made in the `keep` function of an asset type or a kind of drawable.
/// They live as long as the descriptor's own copy. Without memory they are NULL, and the add or edit fails.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// Owns the copies for one descriptor.
typedef struct tl_keeper tl_keeper;

/// A copy of a string. NULL stays NULL.
TL_API const char *tl_keep_text(tl_keeper *keeper, const char *text);

/// A copy of some bytes, aligned as by `malloc`, which you may change. NULL stays NULL.
TL_API void *tl_keep_data(tl_keeper *keeper, const void *data, size_t size);

/// A copy of a slice's items, with the same stride.
TL_API tl_slice tl_keep_slice(tl_keeper *keeper, tl_slice slice);

TL_END_DECLS
