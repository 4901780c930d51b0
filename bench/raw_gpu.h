// What the same work costs in plain webgpu.h: the baselines of the GPU benchmarks. Frames are 1920x1080 with
// 4x MSAA and alpha blending, unless the descriptor says otherwise.
#pragma once

#include <talus/talus.h>

typedef struct raw_gpu raw_gpu;

typedef struct {
    uint32_t width, height; // zero is 1920x1080
    bool no_msaa;
} raw_gpu_desc;

// A device of its own, on the adapter that Talus picks too. Exits if there is none. `desc` may be NULL.
raw_gpu *raw_gpu_new(const raw_gpu_desc *desc);
void raw_gpu_free(raw_gpu *raw);

const char *raw_gpu_name(const raw_gpu *raw);
bool raw_gpu_is_software(const raw_gpu *raw);
// `count` on a real GPU, and a hundredth of it on a software adapter.
size_t raw_gpu_scale(const raw_gpu *raw, size_t count);

// A translucent square of 4x4 pixels.
typedef struct {
    tl_vec2 centre, half_size; // in clip space
    tl_vec4 turn;              // cosine and sine
    tl_vec4 color;
} raw_square;

// The same seeded scatter every time; to `free`.
raw_square *raw_gpu_squares(const raw_gpu *raw, size_t count);
// WGSL that declares `Square`, `Corner`, `fn corner(Square, vertex) -> Corner` for a strip of 4, and
// `fs_main`.
extern const char RAW_SQUARE_WGSL[];
// Follows it with `squares`, a storage buffer, and a `vs_main` that draws one for each instance.
extern const char RAW_INSTANCED_WGSL[];

typedef enum {
    RAW_ONE_BY_ONE, // a buffer write and a draw call for each square
    RAW_MOVING,     // one write and one instanced draw for all
    RAW_STILL,      // one instanced draw, and no write
} raw_workload;

// Milliseconds for a whole frame of `count` squares, waiting for the GPU: the median of several.
double raw_gpu_draw_ms(raw_gpu *raw, raw_workload workload, size_t count);

// Milliseconds a frame to clear, copy back and map, with 1 to 3 frames in flight.
double raw_gpu_readback_ms(raw_gpu *raw, int in_flight, int frames);

// Times Talus the same way: the median milliseconds of a tick of a headless app, waiting for the GPU.
double raw_gpu_tick_ms(tl_app *app);
