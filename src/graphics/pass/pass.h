// Render passes: the one that is open, and what they keep between them.
#pragma once

#include "gpu/state.h"
#include "graphics/resolve.h"

// Where one draw's uniform data lies.
typedef struct {
    WGPUBindGroup group;
    uint32_t offset, size;
} tli_draw_data;

typedef struct {
    tl_buffer buffer;
    size_t offset;
} tli_buffer_at;

// What the pass has been told to draw with.
typedef struct {
    tl_material_instance look;                 // the material is this instance's
    tl_material_instance bound[TL_MAX_GROUPS]; // the instance that last filled each group
    enum {
        TLI_LOOK_NONE,
        TLI_LOOK_CHANGED,     // to be resolved before the next draw
        TLI_LOOK_APPLIED,     // the encoder has it
        TLI_LOOK_UNAVAILABLE, // draws are left out until something changes
    } state;
    bool look_missing;   // the last instance used was not to be had
    bool shared_missing; // nor was one that was bound, so the groups are unknown for the rest of the pass
} tli_pass_selection;

struct tl_pass {
    tl_gpu *gpu;
    WGPURenderPassEncoder raw; // NULL unless it is open
    char name[40];
    tli_pass_format format;
    uint32_t width, height;
    bool to_frame, raw_colors;
    tli_rect scissor, damage;

    tli_pass_selection selection;
    tli_draw_state state;
    tli_draw_data draw_data;
    tli_buffer_at vertex_buffers[TL_MAX_VERTEX_LAYOUTS];

    // What the encoder has been given, so that it is not given again.
    struct {
        bool draw_data;
        tli_buffer_at vertex_buffers[TL_MAX_VERTEX_LAYOUTS];
        tl_buffer indices;
        uint32_t index_size;
    } sent;
};

// The textures that a pass descriptor names. A NULL view is one that it left out.
typedef struct {
    tli_target colors[TL_MAX_COLOR_TARGETS], resolves[TL_MAX_COLOR_TARGETS], depth;
} tli_pass_targets;

// One draw, direct or indirect.
typedef struct {
    tl_buffer vertices; // a mesh's, for slot 0
    uint32_t stride;
    tl_buffer indices;
    uint32_t index_size; // 0 without indices
    uint32_t first, count, first_instance, instances;
    int32_t base_vertex;
    const tli_buffer_at *arguments; // NULL for a direct draw
} tli_draw_call;

// ---- pass.c ----

// False for NULL, and with an error for a pass that has ended.
bool tli_pass_is_open(tl_pass *pass, const char *call);

// A GPU error that names the pass. Returns false.
bool tli_pass_fail(tl_pass *pass, tl_error_code code, const char *format, ...) TL__PRINTF(3, 4);

// Makes and frees `gpu->passes`. False without memory.
bool tli_passes_new(tl_gpu *gpu);
void tli_passes_free(tl_gpu *gpu);

// Ends the open pass, if there is one, with an error: none outlives its tick.
void tli_passes_end_forgotten(tl_gpu *gpu);

// ---- targets.c ----

// Checks the targets against each other, and begins `pass->raw` on them. False, with an error, if it cannot.
bool tli_pass_attach(tl_pass *pass, const tl_pass_desc *desc, tli_pass_targets *targets);

// ---- encode.c ----

// Gives the encoder the pipeline and groups of `pass->state`.
void tli_pass_apply(tl_pass *pass);

// Checks a draw against the applied state, binds its buffers and encodes it.
bool tli_pass_encode(tl_pass *pass, const tli_draw_call *draw);

// ---- scratch.c: the depth buffers and multisampled targets that passes borrow ----

typedef struct {
    tl_format format;
    uint32_t width, height, samples;
    uint32_t slot; // tells apart two that one pass needs at once
} tli_scratch_key;

typedef struct {
    tli_scratch_key key;
    WGPUTextureView view;
    uint64_t last_used; // in drawn ticks
} tli_scratch;

// NULL, with an error, without memory.
WGPUTextureView tli_scratch_get(tl_gpu *gpu, tli_scratch_key key);
// Counts a tick that drew, and releases those that have been idle for many such ticks.
void tli_scratch_age(tl_gpu *gpu);
void tli_scratch_release_all(tl_gpu *gpu);

// ---- draw_data.c: the uniform data of single draws, gathered and sent in large pieces ----

typedef struct {
    WGPUBuffer buffer;
    WGPUBindGroup group;
} tli_draw_page;

typedef struct {
    WGPUBindGroupLayout layout;
    TLI_ARRAY(tli_draw_page) pages;
    unsigned char *gathered; // what the current page will hold
    uint32_t page, used;
} tli_draw_pages;

// Copies the data and says where draws will find it. False, with an error, without memory.
bool tli_draw_data_add(tl_gpu *gpu, tl_bytes data, tli_draw_data *out);
// Sends what is gathered. The next pass uses the same pages again.
void tli_draw_data_send(tl_gpu *gpu);
void tli_draw_data_free(tli_draw_pages *pages);

typedef struct tli_passes {
    tl_pass current; // the open pass, or the last one
    TLI_ARRAY(tli_scratch) scratch;
    uint64_t drawn_ticks;
    tli_draw_pages draw_pages;
} tli_passes;
