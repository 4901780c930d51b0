// A sketch is what a kind emitted: a list of primitives that knows nothing of entities or the GPU.
#pragma once

#include <talus/scene.h>

#include "scene/path.h"

#define TLI_DEFAULT_STROKE_WIDTH 0.04f

// How an image shows its texture.
typedef struct {
    tl_vec2 from, to; // the texture coordinates of its top left and bottom right
    tl_color tint;
    bool pixelated;
} tli_image_look;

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
    tli_image_look look;       // images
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

// tl_emit_image, with a say in how the texture shows.
void tli_emit_image(tl_emitter *out, tl_vec2 center, tl_vec2 size, tl_texture texture, tli_image_look look);

// For an asset that has no value: true while it is pending, and otherwise refuses the state.
bool tli_check_asset(tl_emitter *out, const tl_assets *assets, const char *what, tl_asset asset);

// Refuses the state, naming the field, unless it is finite and not negative.
bool tli_check_length(tl_emitter *out, const char *field, float length);

// How many primitives have been emitted.
size_t tli_emitter_count(const tl_emitter *out);

// Turns the painted primitives from number `first` on about the present origin, to face the camera.
void tli_emitter_face_camera(tl_emitter *out, size_t first);

bool tli_emitter_failed(const tl_emitter *out);

// For tli_scene_extension.
tl_scene *tli_emitter_scene(tl_emitter *out);
