// A sketch is what a kind emitted: a list of primitives that knows nothing of entities or the GPU.
#pragma once

#include <talus/scene.h>

#include "scene/path.h"

typedef enum { TLI_SHAPE, TLI_GLYPH, TLI_BOX, TLI_IMAGE, TLI_TRIANGLES } tli_primitive_type;

// Every number is finite. The style has its defaults filled in: the fill is drawn if its alpha is above
// zero, and the stroke if its width is. A stroke that is not drawn is all zeros.
typedef struct {
    tli_primitive_type type;
    tl_style style;            // shapes, glyphs and boxes
    tl_vec3 offset;            // moves everything; the centre of a box or an image
    float scale;               // of a glyph's path, before the offset; otherwise 1
    tl_path path;              // shapes and glyphs
    tl_vec2 half_size;         // boxes and images
    float radius;              // of a box's corners
    tl_texture texture;        // images and triangles
    float opacity;             // images and triangles
    tl_scene_vertex *vertices; // triangles
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} tli_primitive;

// All zero is empty. Projecting into one again reuses its memory.
typedef struct {
    tli_primitive *primitives;
    size_t count, capacity;
} tli_sketch;

void tli_sketch_release(tli_sketch *sketch);

static inline bool tli_primitive_is_painted(const tli_primitive *primitive) {
    return primitive->type <= TLI_BOX;
}

// Adds the primitive's outline to `path`, in the drawable's space. Triangles have none.
void tli_primitive_outline(const tli_primitive *primitive, tl_path *path);

// Emits a primitive of another sketch again, with its alphas multiplied by `opacity`.
void tli_emit_primitive(tl_emitter *out, const tli_primitive *primitive, float opacity);

// Fills `outline`, scaled and then moved, under the nonzero rule. Equal outlines are recognised by their
// content and tessellated once in a scene, whatever their size, place and colour.
void tli_emit_glyph(tl_emitter *out, const tl_path *outline, float scale, tl_vec3 offset, tl_color color);

// Moves all later emit calls by `by` more. Undo it with the opposite.
void tli_emitter_shift(tl_emitter *out, tl_vec3 by);

bool tli_emitter_failed(const tl_emitter *out);

// For tli_scene_extension.
tl_scene *tli_emitter_scene(tl_emitter *out);
