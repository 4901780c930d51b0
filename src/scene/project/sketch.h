// A sketch is what a kind emitted: a list of primitives that knows nothing of entities or the GPU.
#pragma once

#include <talus/scene.h>

#include "base/array.h"
#include "scene/hooks.h"
#include "scene/math/color.h"
#include "scene/path/path.h"

#define TLI_DEFAULT_STROKE_WIDTH 0.04f

// Makes white what tl_style says is drawn in white.
static inline void tli_fill_style_colors(tl_color *fill, tl_stroke *stroke, bool closed) {
    bool is_stroked = tli_color_is_given(stroke->color) || stroke->width != 0;
    if (is_stroked || (!closed && !tli_color_is_given(*fill)))
        stroke->color = tli_color_or_white(stroke->color);
    else *fill = tli_color_or_white(*fill);
}

typedef enum { TLI_SHAPE, TLI_GLYPH, TLI_BOX, TLI_IMAGE, TLI_TRIANGLES } tli_primitive_type;

// For an arrow's tail and its tip. These are shares of the shaft's length, which hold in any space.
typedef struct {
    float heads[2];   // how long each head is; zero for none
    float reaches[2]; // how far past the shaft its point lies
} tli_shaft;

// Every number is finite. The style has its defaults filled in: the fill is drawn if its alpha is above
// zero, and the stroke if its width is. A stroke that is not drawn is all zeros.
typedef struct tli_primitive {
    tli_primitive_type type;
    tl_style style;            // shapes, glyphs and boxes
    tl_vec3 offset;            // moves everything; the centre of a box or an image
    float scale;               // of a glyph's path, before the offset; otherwise 1
    tl_path path;              // shapes and glyphs
    tl_vec2 half_size;         // boxes and images
    float radius;              // of a box's corners
    tl_texture texture;        // images and triangles
    tl_image_desc look;        // images
    float opacity;             // images and triangles
    tl_scene_vertex *vertices; // triangles
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
    const struct tli_finish *finish; // see effects/finish.h; NULL for most
    tli_shaft shaft;                 // of an arrow, whose heads follow it; else zeros
    bool is_head;                    // of an arrow
    signed char rises;               // a chart's bar, which grows from its foot: 1 up, -1 down; else zero
    bool shares_coat;                // with the primitive before it
    bool is_backdrop;                // no tint and no gradient reaches it
    bool is_untinted;                // its colours hold its drawable's tint already
    tl_vec4 own_tint;                // of the parts that it is in, to go over its drawable's
    float undrawn;                   // how much of it the pen has yet to draw

    // Only for a drawable with parts, or in a sketch that wants tokens.
    uint32_t number;   // in the order that its kind emitted
    uint32_t token;    // which of the kind's it belongs to, from 1; or zero
    uint32_t spelling; // a hash of that token
    uint64_t outline;  // and of its outline, before any part moved it
} tli_primitive;

// An asset, as a kind saw it.
typedef struct {
    tl_asset asset;
    uint64_t version;
    tl_asset_state state;
} tli_seen_asset;

// Some of what a part selects, by the primitives' `number`.
typedef struct {
    tl_drawable part;
    tli_range range;
} tli_part_range;

// All zero is empty. Projecting into one again reuses its memory.
typedef struct tli_sketch {
    tli_primitive *primitives;
    size_t count, capacity;
    TLI_ARRAY(tli_part_range) parts; // if it wants tokens
    tl_metrics named;  // by tl_emitter_set_box, unless it is for the screen; else its box is empty
    bool wants_tokens; // set by whoever projects into it, after tli_scene_use_parts
    // What else it depends on, beside the state.
    bool faces_camera;
    bool minds_camera; // where it lies, but not how it is turned
    bool reads_others; // drawables
    TLI_ARRAY(tli_seen_asset) watched;
} tli_sketch;

void tli_sketch_release(tli_sketch *sketch);

static inline void tli_sketch_clear(tli_sketch *sketch) {
    sketch->count = sketch->watched.count = sketch->parts.count = 0;
    sketch->named.box = TLI_NO_BOUNDS;
    sketch->faces_camera = sketch->minds_camera = sketch->reads_others = false;
}

static inline bool tli_primitive_is_painted(const tli_primitive *primitive) {
    return primitive->type <= TLI_BOX;
}

// Adds the primitive's outline to `path`, in the drawable's space. Triangles have none.
void tli_primitive_outline(const tli_primitive *primitive, tl_path *path);

// Grows `bounds` to hold the primitives as they lie in a space, with half the width of their strokes. False
// without memory.
bool tli_primitives_bounds(const tli_primitive *primitives, size_t count, const tli_affine *space,
                           tl_bounds *bounds);

// The same for all of a sketch, less what its kind has clipped away.
bool tli_sketch_bounds(const tli_sketch *sketch, const tli_affine *space, tl_bounds *bounds);

// These give false without memory.
bool tli_primitive_size_mesh(tli_primitive *mesh, size_t vertices, size_t indices);
// Makes it a grid of `cells` by `cells`.
bool tli_image_to_triangles(tli_primitive *image, uint32_t cells);
// Carries it from a space to the one around it.
bool tli_primitive_transform(tli_primitive *primitive, const tli_affine *space);
// The same for the outline alone of a painted one, which becomes a shape.
bool tli_primitive_to_shape(tli_primitive *primitive, const tli_affine *space);
bool tli_primitive_recolor(tli_primitive *primitive, tl_vec4 tint, float opacity);
// Applies its drawable's tint and opacity, and then its own tint.
bool tli_primitive_settle_colors(tli_primitive *primitive, tl_vec4 tint, float opacity);
bool tli_primitive_is_finite(const tli_primitive *primitive);
void tli_stroke_widen(tl_stroke *stroke, float by);

// For primitive `number` of `count`, which are drawn on one after another, with some overlap. An arrow's
// heads go with its shaft, and are not counted.
static inline void tli_primitive_hold_back(tli_primitive *primitive, float undrawn, size_t number,
                                           size_t count) {
    const float least_share = 0.25f, share = tli_max(2 / ((float)count + 1), least_share);
    float start = number ? (1 - share) * (float)number / ((float)count - 1) : 0;
    primitive->undrawn = tli_max(primitive->undrawn, tli_clamp(1 - (1 - undrawn - start) / share, 0, 1));
}

// False, with an error that names `call`, if the sketch is waiting for an asset. A lesson that waits for its
// files gets no error.
bool tli_require_loaded(const tl_scene *scene, const tli_sketch *sketch, const char *call);

// Emits a primitive of another sketch again, with its alphas multiplied by `opacity`.
void tli_emit_primitive(tl_emitter *out, const tli_primitive *primitive, float opacity);

// Replaces `sketch` with the picture of another drawable, as tli_scene_sketch does. What that
// depends on, this picture then does too. On failure the sketch is empty.
bool tli_emitter_sketch(tl_emitter *out, tl_drawable drawable, tli_sketch *sketch);

// tl_emitter_read_metrics, in a space that is turned so that its x axis lies along the unit vector `way`.
bool tli_emitter_metrics_along(tl_emitter *out, tl_drawable drawable, tl_vec2 way, tl_metrics *metrics);

// The view's right, up and back as unit vectors of the drawable's space, for a picture that faces the camera.
tli_affine tli_emitter_facing(tl_emitter *out);

// Has a drawable that follows another (see tli_scene_order_after) projected again whenever the scene changes.
void tli_emitter_reads_others(tl_emitter *out);

// A rectangle that rises from its foot as it is drawn on. With a negative height, the foot is at the top.
void tli_emit_bar(tl_emitter *out, tl_vec2 center, tl_vec2 size, const tl_style *style);

// For an asset that has no value: true while it is pending, and otherwise refuses the state.
bool tli_check_asset(tl_emitter *out, const tl_assets *assets, const char *what, tl_asset asset);

void tli_fail_for_memory(tl_emitter *out);

// Refuses the state unless there is `enough`, which it returns.
static inline bool tli_require_memory(tl_emitter *out, bool enough) {
    if (!enough) tli_fail_for_memory(out);
    return enough;
}

// Refuses the state, naming the field, unless it is finite and not negative.
bool tli_check_length(tl_emitter *out, const char *field, double length);

// Refuses the state unless the slice holds tl_vec2 or tl_vec3.
bool tli_check_points(tl_emitter *out, tl_slice points);

bool tli_emitter_failed(const tl_emitter *out);

// For a parallel kind that has met something which only the main thread may use. If this gives true, the kind
// must return at once, and it will be run again there.
bool tli_emitter_needs_main_thread(tl_emitter *out);

// State that this thread keeps from one projection to the next, such as a cache. It is zeroed on first use.
// NULL if memory runs out.
struct tli_extension;
void *tli_emitter_scratch(tl_emitter *out, const struct tli_extension *type);

tl_scene *tli_emitter_scene(tl_emitter *out);
