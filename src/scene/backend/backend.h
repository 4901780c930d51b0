// What lies behind the sync boundary. A sync takes the model's lists of changes through these steps:
//
//   watch.c    marks the drawables whose assets changed
//   place.c    turns props into what the shader reads
//   spawn.c    replaces the entities of each marked drawable
//   stream.c   packs entities into quads, in painter's order
//   damage.c   notes, along the way, which pixels must be drawn again
//
// and render.c then draws the quads, in the calls of draws.c and with the shaders of programs.c.
#pragma once

#include "scene/backend/components.h"
#include "scene/backend/programs.h"
#include "scene/backend/store.h"
#include "scene/model.h"
#include "scene/view.h"

// A place in painter's order. A drawable that follows another has that one's layer and serial.
typedef struct {
    int64_t layer;
    uint64_t serial, own_serial;
    uint32_t steps_behind;
} tli_order_key;

// What a drawable's entities assumed about how it is seen.
typedef struct {
    float tolerance;    // of its coarsest curved stroke, before refining; zero if it has none
    uint8_t refinement; // how often that was quartered
    bool has_borders;   // a box's stroke, which its own quad can draw only while it is not distorted
    bool distorted;
    bool faces_camera; // some of it is turned to lie along these:
    tl_vec3 right, up;
} tli_detail;

// What the backend keeps under a drawable's index. All zero is nothing.
typedef struct {
    TLI_ARRAY(tl_entity) entities;
    uint32_t quads;
    uint32_t types;          // a bit for each tli_quad_type among them, and TLI_USES_TEXTURES
    tl_bounds bounds;        // in its own space, without the strokes' width
    float half_width, spike; // of its widest stroke, and how many half widths a corner may stick out
    bool oblique;            // it has a fill outside its xy plane
    bool entering, stale;    // it is on that list of the stream
    tli_detail detail;
    uint32_t rank; // its span's index plus one, or zero
    int64_t layer; // with its ancestors'
    tli_order_key key;
    tli_asset_list watched;
} tli_cache;

// The quads of one drawable.
typedef struct {
    tli_order_key key;
    uint32_t drawable; // its index plus one, or zero once it has left
    uint32_t first, count;
    uint32_t planned_first, planned_count; // during a push
    bool stale;                            // its entities have changed
    uint64_t breaks;                       // a hash of where and how it breaks batches; zero if it does not
} tli_span;

// The quads from `first` up to the next batch, in one draw call.
typedef struct {
    uint32_t first;
    uint32_t pieces; // if not zero, the quad at `first` stands for this many
    tl_texture texture;
} tli_batch;

typedef struct {
    tli_mirror quads;
    TLI_ARRAY(tli_span) spans;
    tli_indices entering, stale; // drawables that need a place in the order, and those to pack again
    size_t live_quads, vacant_spans;
    TLI_ARRAY(tli_batch) batches;
    bool batches_stale;
} tli_stream;

typedef struct {
    uint32_t first, count;
    uint32_t stride; // 1, or 0 where one quad stands for all the pieces of a mesh
    uint32_t types;  // of the shader's variant
    tl_texture texture;
} tli_draw;

// In pixels from the frame's top left. Nothing, if `low` is not below `high`.
typedef struct {
    tl_vec2 low, high;
    bool all;
    uint32_t additions;
} tli_damage;

typedef struct {
    tl_asset asset;
    uint64_t version;
    tl_asset_state state;
} tli_watch;

struct tli_backend {
    tl_world *world;
    TL_QUERY_OF(tli_part) * parts;
    TLI_ARRAY(tli_cache) caches;
    size_t type_users[TLI_QUAD_TYPES + 1]; // how many drawables have each bit in `types`
    size_t detailed;                       // how many have a detail that the view can change
    bool has_followers;

    tli_mirror spots, bases;
    tli_store store;
    tli_stream stream;
    TLI_ARRAY(tli_watch) watches;
    tli_map watched; // the assets among them

    tli_view view; // as of the last sync
    tli_damage damage;
    tli_programs programs;
    TLI_ARRAY(tli_draw) draws;
    bool uploaded;          // the buffers match their mirrors, and the draws the stream
    uint64_t frame_version; // just after the scene was last drawn alone, or zero
    uint32_t drawn_background, drawn_types;
    uint64_t draw_calls, geometry_bytes, other_bytes, drawn_pixels;

    // Memory for the work.
    tli_sketch sketch;
    tl_path outline;
    tli_texels texels;
    tli_tessellator tessellator;
    tli_stroker stroker;
    bool left_out; // a drawable, in this sync
};

static inline const tli_spot *tli_spot_of(const tli_backend *backend, uint32_t index) {
    return (const tli_spot *)(const void *)backend->spots.bytes + index;
}

static inline const tli_basis *tli_basis_of(const tli_backend *backend, uint32_t index) {
    return (const tli_basis *)(const void *)backend->bases.bytes + index;
}

static inline tli_affine tli_affine_of(const tli_backend *backend, uint32_t index) {
    const tli_basis *basis = tli_basis_of(backend, index);
    return (tli_affine){basis->x, basis->y, basis->z, tli_spot_of(backend, index)->origin};
}

// An empty span at the end may lie past the buffer, which grows only for quads.
static inline uint32_t tli_stream_length(const tli_stream *stream) {
    const tli_span *last = stream->spans.count ? &stream->spans.items[stream->spans.count - 1] : NULL;
    uint32_t end = last ? last->first + last->count : 0;
    size_t size = stream->quads.size / sizeof(tli_quad);
    return end < size ? end : (uint32_t)size;
}

// sync.c
tli_backend *tli_backend_new(const tl_gpu *gpu);
// False if it had to leave a drawable out.
bool tli_backend_sync(tl_scene *scene, tl_gpu *gpu, tl_assets *assets);
void tli_backend_free(tli_backend *backend);

// watch.c
void tli_watches_poll(tl_scene *scene, const tl_assets *assets);
bool tli_watches_add(tli_backend *backend, const tl_assets *assets, const tli_asset_list *list);

// place.c
void tli_place_changed(tl_scene *scene);

// detail.c. Choosing is for a sketch about to be spawned; checking marks a drawable that needs another.
tli_detail tli_detail_choose(const tli_backend *backend, uint32_t index, const tli_sketch *sketch,
                             bool faces_camera);
void tli_detail_check(tl_scene *scene, uint32_t index);
// Whether a box's own quad can draw its stroke.
bool tli_detail_allows_border(const tli_detail *detail, const tli_primitive *box);
// How closely lines must follow the primitive's outline.
float tli_detail_tolerance(const tli_detail *detail, const tli_primitive *primitive);

static inline bool tli_detail_follows_view(const tli_detail *detail) {
    return detail->tolerance > 0 || detail->has_borders || detail->faces_camera;
}

// spawn.c. Spawning fills an empty cache from the backend's sketch; despawn it again if that fails.
bool tli_spawn_sketch(tli_backend *backend, const tl_assets *assets, uint32_t index, bool faces_camera);
void tli_despawn_cached(tli_backend *backend, uint32_t index);

// stream.c. Reserving makes sure that the other calls need no memory for their lists.
bool tli_stream_reserve(tli_stream *stream, size_t drawables);
void tli_stream_set_key(tli_backend *backend, uint32_t index, tli_order_key key);
void tli_stream_repack(tli_backend *backend, uint32_t index);
void tli_stream_remove(tli_backend *backend, uint32_t index);
void tli_stream_settle(tl_scene *scene);

// pack.c. Packing writes a drawable's quads, and returns its span's `breaks`.
uint64_t tli_pack_quads(const tli_backend *backend, const tli_cache *cache, tli_quad *quads);
void tli_find_batches(tli_backend *backend);

// damage.c. Adds the pixels that a drawable covers as things now stand.
void tli_damage_add(tli_backend *backend, uint32_t index);

// draws.c
uint32_t tli_types_in_use(const tli_backend *backend);
bool tli_plan_draws(tli_backend *backend, bool software);

// render.c
void tli_backend_upload(tli_backend *backend, tl_gpu *gpu, tl_assets *assets);
void tli_backend_draw(tl_scene *scene, tl_frame *frame, tl_assets *assets);
