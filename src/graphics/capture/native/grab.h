// Reads frames back for capture without stalling: the GPU converts what has changed into a picture of
// its own, and copies that into one of several slots, which the CPU reads while later frames render.
#pragma once

#include <talus/frame.h>

enum { TLI_GRAB_MAX_SLOTS = 12 };

typedef enum {
    TLI_GRAB_STRAIGHT, // RGBA with straight alpha
    TLI_GRAB_OPAQUE,   // RGBA, over black
    TLI_GRAB_YUV,      // planar 4:2:0 in BT.709's limited range, over black
} tli_grab_format;

// A picture's size in pixels, padding included, and in bytes.
typedef struct {
    uint32_t width, height;
    size_t size;
} tli_grab_layout;

tli_grab_layout tli_grab_layout_of(tli_grab_format format, uint32_t width, uint32_t height);

typedef struct tli_grab tli_grab;

// For frames of the present size. NULL on an error. Free it before the device goes.
tli_grab *tli_grab_new(tl_gpu *gpu, tli_grab_format format, size_t slots);
void tli_grab_free(tli_grab *grab);

// Whether this tick has changed the frame.
bool tli_grab_sees_change(const tl_frame *frame);

// Starts to fill a free slot. Unless `whole`, only this tick's changes are new since the last start.
bool tli_grab_start(tli_grab *grab, size_t slot, bool whole);

// Whether a started slot has been filled, or has failed.
bool tli_grab_done(tli_grab *grab, size_t slot);

// Waits for a started slot. Any thread may read the bytes until the release. NULL on an error.
const uint8_t *tli_grab_take(tli_grab *grab, size_t slot);
void tli_grab_release(tli_grab *grab, size_t slot);
