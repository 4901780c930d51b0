// What the files of src/gpu offer each other and src/graphics. It names WebGPU's handles without
// including webgpu.h; files that call WebGPU include "gpu/device/device.h".
//
// Call order. Dispatches and copies gather in one encoder. It is submitted before any write, before a
// pass begins, when it is full and when the tick ends; each pass is submitted alone as it ends. Queue writes
// therefore land in call order, but for a write to something that the open pass has used, which is refused.
#pragma once

#include <talus/assets.h>
#include <talus/buffer.h>
#include <talus/error.h>
#include <talus/frame.h>

// In pixels; `right` and `bottom` are outside.
typedef struct {
    uint32_t left, top, right, bottom;
} tli_rect;

static inline void tli_rect_join(tli_rect *sum, tli_rect part) {
    if (part.left == part.right || part.top == part.bottom) return;
    if (sum->left == sum->right) *sum = part;
    if (part.left < sum->left) sum->left = part.left;
    if (part.top < sum->top) sum->top = part.top;
    if (part.right > sum->right) sum->right = part.right;
    if (part.bottom > sum->bottom) sum->bottom = part.bottom;
}

// Copies as much of a name as fits and is UTF-8, since wgpu-native aborts on a label that is not.
void tli_name_copy(char *to, size_t size, const char *name);

// ---- Errors ----

// Follows a tl_fail in a GPU call: counts the error, and ends a headless run that does not handle
// errors. Returns false.
bool tli_gpu_failed(tl_gpu *gpu);
#define tli_gpu_fail(gpu, ...) (tl_fail(__VA_ARGS__), tli_gpu_failed(gpu))

// False, with an error that names `call`, if `gpu` is NULL or its device has not arrived.
bool tli_gpu_usable(tl_gpu *gpu, const char *call);

// The device's verdict on the calls between begin and end. Natively it is in when `end` returns; in a
// browser it comes between later ticks. Checks nest, and what they catch is not reported elsewhere.
typedef struct tli_check tli_check;
typedef enum { TLI_CHECK_PENDING, TLI_CHECK_PASSED, TLI_CHECK_FAILED } tli_check_state;

void tli_check_begin(tl_gpu *gpu);
tli_check *tli_check_end(tl_gpu *gpu); // NULL without memory, which polls as failed
tli_check_state tli_check_poll(const tli_check *check);
const char *tli_check_message(const tli_check *check); // the device's own words; lives with the check
void tli_check_free(tli_check *check);                 // also while pending, and for NULL

// ---- Call order ----

// Lives in each buffer and texture; zero at first.
typedef struct {
    uint64_t pass; // the number of the last pass that used it
} tli_use;

// Tell the queue that the encoder holds an open pass, and that it no longer does. `name` lives until then.
void tli_gpu_enter_pass(tl_gpu *gpu, const char *name);
void tli_gpu_leave_pass(tl_gpu *gpu);

// False, with an error that names `call`, while a pass is open.
bool tli_gpu_between_passes(tl_gpu *gpu, const char *call);

// Call after changing what an instance binds, or removing or replacing anything that a draw can use,
// so that the open pass, if there is one, resolves its material again before the next draw.
void tli_gpu_rebind(tl_gpu *gpu);

// Notes that a draw of the open pass uses the resource. With no open pass it does nothing.
void tli_gpu_mark(const tl_gpu *gpu, tli_use *use);

// Call before a queue write to a resource. Fails, naming `what` ("buffer") and `name`, if the open pass
// has used it. Otherwise submits the work that must not see the write, and counts `size` as uploaded.
bool tli_gpu_before_write(tl_gpu *gpu, const tli_use *use, const char *what, const char *name, size_t size);

// The encoder for one dispatch, copy or pass. Use it at once, and ask again for the next. NULL, with an
// error that names `call`, while a pass is open.
struct WGPUCommandEncoderImpl *tli_gpu_encoder(tl_gpu *gpu, const char *call);

// Submits what has been encoded, if anything has and no pass is open. If the device finds it invalid,
// it is dropped with a GPU error and the result is false.
bool tli_gpu_flush(tl_gpu *gpu);

void tli_gpu_add_count(tl_gpu *gpu, tl_gpu_counter counter, uint64_t amount);

// ---- Buffers ----

typedef struct {
    struct WGPUBufferImpl *raw; // its real size is `size` rounded up to 4
    size_t size;
    uint32_t usage; // tl_buffer_usage
    tli_use use;
    char name[40];
} tli_buffer;

// NULL for a stale handle, with no error. Valid until the next tl_buffer_new.
tli_buffer *tli_buffer_find(const tl_gpu *gpu, tl_buffer buffer);

// Like find, but a stale handle, or a buffer without all of `usage`, is a GPU error that names `call`.
tli_buffer *tli_buffer_need(tl_gpu *gpu, tl_buffer buffer, uint32_t usage, const char *call);

// ---- Readback ----

// One mip level of one layer. For compressed formats, rows are rows of blocks.
typedef struct {
    struct WGPUTextureImpl *texture;
    uint32_t mip, layer;
    uint32_t x, y, width, height; // the texels to copy
    uint32_t row_size, rows;      // bytes in a row of the result, and how many rows
    bool depth;                   // copies the depth aspect alone
} tli_texel_region;

// Promises the image's rows with no padding; a failed promise on an error, which names `call`.
tl_promise tli_gpu_read_texels(tl_gpu *gpu, const tli_texel_region *image, const char *call);

// A promise that has failed with the last error.
tl_promise tli_gpu_refusal(void);

// ---- Neighbours: all live as long as the app ----

tl_assets *tli_gpu_assets(const tl_gpu *gpu);
tl_frame *tli_gpu_frame(const tl_gpu *gpu);

// The device behind a frame, or NULL with an error that names `call`.
tl_gpu *tli_frame_gpu(tl_frame *frame, const char *call);
