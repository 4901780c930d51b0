// The insides of the device and the frame.
#pragma once

#include "base/array.h"
#include "base/invariant.h"
#include "base/slots.h"
#include "gpu/device/device.h"
#include "window/window.h"

#include <talus/app.h>

enum {
    TLI_TICKS_IN_FLIGHT = 3,
    TLI_DEVICE_MESSAGE_SIZE = 1024,
};

// ---- blit.c: fills a target from a texture ----

typedef struct tli_blitter tli_blitter;

// Static, since its address stands for it.
typedef struct {
    const char *wgsl;  // has a vs_main, and reads one texture at binding 0
    const char *entry; // of the fragment stage
} tli_blit_shader;

bool tli_blit_with(tl_gpu *gpu, const tli_blit_shader *shader, WGPUTextureView from, WGPUTextureView to,
                   WGPUTextureFormat format, uint32_t samples);
// A plain copy, between two of one size.
bool tli_blit(tl_gpu *gpu, WGPUTextureView from, WGPUTextureView to, WGPUTextureFormat format,
              uint32_t samples);
// Begins a pass that clears `view` to opaque black.
WGPURenderPassEncoder tli_clearing_pass(WGPUCommandEncoder encoder, WGPUTextureView view);
void tli_blitters_free(tl_gpu *gpu);

// ---- readback.c ----

typedef struct tli_readback tli_readback;

tl_promise tli_gpu_read_buffer(tl_gpu *gpu, WGPUBuffer buffer, size_t offset, size_t size, const char *call);
// Settles the promises whose bytes have arrived.
void tli_readbacks_settle(tl_gpu *gpu);
// Fails the promises that are left.
void tli_readbacks_free(tl_gpu *gpu);

// ---- buffer.c ----

static inline size_t tli_whole_words(size_t size) { return (size + 3) & ~(size_t)3; }

void tli_buffers_free(tl_gpu *gpu);

// ---- surface.c ----

typedef struct {
    WGPUSurface raw; // NULL when headless
    tli_surface_source source;
    WGPUSurfaceConfiguration wanted; // its format is undefined until the capabilities are known
    WGPUPresentMode unsynced;        // the best mode that does not wait for the display
    bool configured;
    bool was_optimal;     // the last picture suited the window, and came since the surface was configured
    WGPUTexture acquired; // held from TL_PRE_RENDER until it is presented
} tli_surface;

bool tli_surface_create(tl_gpu *gpu);
// Takes the next picture of the window, at the frame's size, if the window can give one.
void tli_surface_acquire(tl_gpu *gpu, bool vsync);
// Copies the frame into the picture that was acquired, if one was, and shows it.
void tli_surface_present(tl_gpu *gpu);
void tli_surface_free(tli_surface *surface);

// ---- frame.c ----

struct tl_frame {
    tl_gpu *gpu;
    tli_frame_image image;
    tli_use use;
    uint64_t version;
    bool active, drawn;
};

// Gives the frame a new, black texture if its size differs. False, with an error, if it cannot.
bool tli_frame_resize(tl_frame *frame, uint32_t width, uint32_t height);
void tli_frame_free(tl_frame *frame);

// Records that a pass changed this part of the frame.
void tli_frame_damage(tl_frame *frame, tli_rect area, bool raw);

// Forgets what the last tick drew, but not the pixels.
void tli_frame_begin_tick(tl_frame *frame);

// ---- device.c ----

// Starts asking for a device, from the adapter that `which` names or else the best; `arrival` tells how that
// ends. False, with an error, if it cannot start.
bool tli_device_request(tl_gpu *gpu, const char *which);
void tli_device_free(tl_gpu *gpu);

// ---- queue.c ----

// Keeps the CPU from running far ahead of the GPU.
void tli_gpu_begin_tick(tl_gpu *gpu);
// Settles the reads that have arrived, and reports what the device has found.
void tli_gpu_collect(tl_gpu *gpu);
// Submits all that is left, and reports what the device has found since.
void tli_gpu_end_tick(tl_gpu *gpu);

// ---- errors.c ----

// Keeps a message from one of WebGPU's callbacks, on one line, unless one is kept already.
void tli_gpu_note(tl_gpu *gpu, const char *what, WGPUStringView message);
// Reports the message that was kept, if there is one, as a GPU error. False if there was.
bool tli_gpu_report(tl_gpu *gpu);
// Follows a tl_fail from which there is no way back: ends the run, also in a window. Returns false.
bool tli_gpu_give_up(tl_gpu *gpu);

struct tl_gpu {
    tl_app *app;
    tl_assets *assets;
    uint32_t needed_features;
    bool low_power, headless;
    bool strict; // an error ends the run

    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    tl_promise arrival;
    tl_fulfiller delivery;
    WGPULimits limits;
    uint32_t features;
    char name[TLI_GPU_NAME_SIZE];
    bool software, lost;
    char noted[TLI_DEVICE_MESSAGE_SIZE];

    WGPUCommandEncoder encoder; // NULL while nothing waits to be submitted
    uint32_t encoder_uses;      // how often it was handed out
    uint64_t ticket;            // of the latest submission
    uint64_t submitted_bytes;   // the count of uploaded bytes at that time
    uint64_t tick_tickets[TLI_TICKS_IN_FLIGHT];
    uint64_t ticks;
    uint64_t counts[TL_GPU_ERRORS + 1];

    const char *open_pass; // its name; NULL between passes
    uint64_t pass_number;  // of the latest pass
    bool must_rebind;      // what that pass has bound may be out of date

    tl_frame frame;
    tli_surface surface;
    tli_slots buffers;
    tli_readback *readbacks;
    tli_blitter *blitters;
    struct tli_passes *passes; // made, used and freed by src/graphics
};
