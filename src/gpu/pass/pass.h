// The open render pass. src/graphics/pass.c looks up its assets, and src/gpu encodes it.
#pragma once

#include "gpu/pass/draw.h"

// Where one draw's uniform data lies.
typedef struct {
    struct WGPUBindGroupImpl *group;
    uint32_t offset, size;
} tli_draw_data;

typedef struct {
    tl_buffer buffer;
    size_t offset;
} tli_buffer_at;

// What src/graphics has been told to draw with.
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
} tli_selection;

struct tl_pass {
    tl_gpu *gpu;
    struct WGPURenderPassEncoderImpl *raw; // NULL unless it is open
    uint64_t number;
    char name[40];
    tli_pass_format format;
    uint32_t width, height;
    bool to_frame, raw_colors;
    tli_rect scissor, damage;

    tli_selection selection;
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
} tli_draw;

// The device behind a frame, or NULL with an error that names `call`.
tl_gpu *tli_frame_gpu(tl_frame *frame, const char *call);

// Checks the targets against each other and opens the pass. NULL with no error for an inactive frame.
tl_pass *tli_pass_open(tl_frame *frame, const tl_pass_desc *desc, tli_pass_targets *targets);

// False for NULL, and with an error for a pass that has ended.
bool tli_pass_is_open(tl_pass *pass, const char *call);

// A GPU error that names the pass. Returns false.
bool tli_pass_fail(tl_pass *pass, tl_error_code code, const char *format, ...) TL__PRINTF(3, 4);

// Gives the encoder the pipeline and groups of `pass->state`.
void tli_pass_apply(tl_pass *pass);

// Checks a draw against the applied state, binds its buffers and encodes it.
bool tli_pass_encode(tl_pass *pass, const tli_draw *draw);

static inline void tli_rect_join(tli_rect *sum, tli_rect part) {
    if (part.left == part.right || part.top == part.bottom) return;
    if (sum->left == sum->right) *sum = part;
    if (part.left < sum->left) sum->left = part.left;
    if (part.top < sum->top) sum->top = part.top;
    if (part.right > sum->right) sum->right = part.right;
    if (part.bottom > sum->bottom) sum->bottom = part.bottom;
}
