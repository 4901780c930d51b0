/// The frame: the picture that the window shows, or that a headless run saves. It is a resource that the
/// graphics plugin adds. On every platform its format is `TL_FORMAT_RGBA8_SRGB`, and it keeps its pixels
/// from tick to tick until its size changes, so an app need only draw when something has changed.
#pragma once

#include <talus/gpu.h>
#include <talus/promise.h>

TL_BEGIN_DECLS

/// The frame. Draw with `write(tl_frame, frame)` and `tl_pass_begin`.
typedef struct tl_frame tl_frame;
TL_OPAQUE_TYPE(tl_frame);

/// The width in pixels. From `TL_READY` on it is never 0: a minimised window leaves the size as it was.
TL_API uint32_t tl_frame_width(const tl_frame *frame);

/// The height in pixels. From `TL_READY` on it is never 0.
TL_API uint32_t tl_frame_height(const tl_frame *frame);

/// Whether this tick's frame is wanted. It is not while the window has no area, or before `--from`;
/// passes that draw to the frame are then NULL. The answer holds for the whole tick.
TL_API bool tl_frame_active(const tl_frame *frame);

/// Whether a pass has drawn to the frame in this tick so far.
TL_API bool tl_frame_drawn(const tl_frame *frame);

/// A number that grows whenever the pixels may have changed: by a pass, or by a new size. While it stays
/// what it was just after your own pass, the frame still holds what you drew.
TL_API uint64_t tl_frame_version(const tl_frame *frame);

/// Promises the pixels as they are at this call: 8-bit sRGB RGBA, top row first, with no padding.
/// While a pass is open, the promise has failed.
TL_API tl_promise tl_frame_read(tl_frame *frame);

TL_END_DECLS
