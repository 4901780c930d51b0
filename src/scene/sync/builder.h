// Turns drawables into blueprints: the values of their entities, and any geometry that the store lacks. It
// only reads the picture, so each thread can have a builder of its own.
#pragma once

#include "scene/sync/picture.h"

// Geometry that blueprints use. It is known by its index plus one.
typedef struct {
    uint64_t key;
    uint32_t stored;    // the block in the store, once there is one
    bool awaits_texels; // and it was made for these:
    size_t first_texel, texel_count;
    tli_block_facts facts;
} tli_planned_block;

typedef struct {
    tli_quad_entity mesh;   // without its address
    tli_mesh_source source; // whose block is a planned one
    tli_color color;
} tli_planned_mesh;

// A run of lines in one colour.
typedef struct {
    uint32_t count;
    tli_color color;
} tli_planned_stroke;

typedef enum {
    TLI_BUILT,
    TLI_BUILD_REFUSED, // its figure is empty, and the error has been reported
    TLI_BUILD_PUT_OFF, // a worker leaves it to the main thread
} tli_build_result;

// Its parts lie in its builder's arrays.
typedef struct {
    uint32_t drawable;
    tli_build_result result;
    tli_figure figure; // whose chains have only their counts, and whose `overlaps` is a planned block
    tli_detail detail;
    size_t first_mesh, first_line, first_stroke, first_watched, watched_count;
} tli_blueprint;

// All zero is empty.
typedef struct {
    TLI_ARRAY(tli_blueprint) blueprints;
    TLI_ARRAY(tli_planned_mesh) meshes;
    tli_segments lines; // whose overlaps are counted from their figure's block
    TLI_ARRAY(tli_planned_stroke) strokes;
    TLI_ARRAY(tli_seen_asset) watched;
    TLI_ARRAY(tli_planned_block) blocks;
    tli_map block_of_key;
    tli_texels texels;

    // Memory for the work.
    tli_projector projector; // a worker's
    tli_sketch sketch;
    tl_path outline;
    tli_tessellator tessellator;
    tli_texels overlaps;
    tli_box_tree boxes;
} tli_builder;

// Projects a drawable, and fills in a blueprint whose parts are the builder's newest.
void tli_build(tli_builder *builder, tli_projector *projector, const tli_picture *picture,
               const tl_assets *assets, uint32_t drawable, tli_blueprint *blueprint);

// One drawable under way.
typedef struct tli_build_job {
    tli_builder *builder;
    tli_projector *projector;
    const tli_picture *picture;
    const tl_assets *assets;
    const tli_node *node;
    tli_blueprint *blueprint;
    tli_figure *figure;
    uint32_t lines_since_mesh;
    tl_bounds last_fill;
    // Of the primitive in hand.
    const tl_vec3 *normals;
    uint32_t flags;
} tli_build_job;

// In primitives.c. These serve the effects' own loop too. On failure they have refused the drawable.
bool tli_build_primitive(tli_build_job *job, const tli_primitive *primitive);
bool tli_build_overlaps(const tli_build_job *job);
bool tli_build_lack_memory(const tli_build_job *job);

// Adds a quad of one piece. NULL if memory runs out.
tli_quad_entity *tli_build_quad(tli_build_job *job, uint32_t flags);

// Takes back the parts of the newest blueprint, but for its blocks.
void tli_builder_take_back(tli_builder *builder, const tli_blueprint *blueprint);

// The bytes of its blueprints and their parts.
size_t tli_builder_size(const tli_builder *builder);

void tli_builder_clear(tli_builder *builder);
void tli_builder_free_output(tli_builder *builder);
void tli_builder_release(tli_builder *builder);
