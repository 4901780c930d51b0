// What a picture keeps for its effects.
//
// A sheet is a picture that is drawn apart, and then shown by a quad: an isolated group's, or a view's.
// Sheets that lie equally deep are packed side by side into one texture, a layer, so that one pass draws them
// all.
#pragma once

#include "scene/effects/records.h"
#include "scene/render/render.h"
#include "scene/sync/sync.h"

// How deep sheets nest. A deeper group's members fade one by one.
enum { TLI_LAYERS = 8 };

// As finishes.wgsl declares it.
typedef struct {
    uint32_t clip, outer, outline, sheet;
} tli_note;

// What only the planner needs to know of a drawable.
typedef struct {
    uint32_t group;       // the nearest isolated ancestor's index plus one, or zero
    float opacity;        // of an isolated one
    uint32_t first_sheet; // of one with sheets of its own, else zero
    bool is_isolated, is_listed;
} tli_standing;

typedef struct {
    tl_vec2 low, high;
} tli_box;

// Sheet 0 is the whole scene. The first of a drawable's own stands for the one that it lies in.
typedef struct {
    tli_inner_sheet inner; // with `outer` and `item` counted in the whole picture
    uint32_t drawable;
    bool is_stand_in;
    uint32_t first_child, next_sibling;
} tli_sheet;

// A sheet as one camera sees it, as sheets.wgsl declares it.
typedef struct {
    tli_box box;
    tl_vec2 offset;
    uint32_t batch;
    float fade, opacity;
    uint32_t unit;
} tli_placed_sheet;

// The textures that go with a target of some size. Each is made when it is first needed.
typedef struct {
    uint32_t width, height;
    tl_texture layers[TLI_LAYERS], surface_depths;
    uint64_t plan; // the last that used it
} tli_canvas;

typedef struct {
    uint64_t key, plan;
    tl_material_instance instance;
} tli_effect_binding;

typedef struct tli_effects_state {
    // For each of the model's nodes.
    TLI_ARRAY(tli_note) notes;
    TLI_ARRAY(tli_standing) standings;
    tli_mirror note_mirror;

    tli_indices hosts; // the drawables with sheets or triangles
    bool has_group_clips;
    bool has_sheet_notes; // some note names a sheet

    // As of the last sync.
    TLI_ARRAY(tli_scene_target) targets;
    uint64_t setting; // a hash of those and of the light
    tli_light light;
    tl_color background;

    // As of the last plan.
    TLI_ARRAY(tli_sheet) sheets;
    tli_indices sheet_order; // outer ones first
    TLI_ARRAY(tli_placed_sheet) placed;
    tl_buffer placed_buffer, fragments;
    TLI_ARRAY(tli_canvas) canvases;
    TLI_ARRAY(tli_effect_binding) bindings;
    uint64_t plan, sorting_plan; // the last, and the last that sorted
} tli_effects_state;

static inline bool tli_box_is_empty(tli_box box) {
    return !(box.low.x < box.high.x && box.low.y < box.high.y);
}

// ---- notes.c ----

bool tli_effects_prepare(tli_sync *sync, const tl_scene *scene);
float tli_effects_inherit(tli_places *places, const tl_scene *scene, const tli_node *node, float opacity);
bool tli_effects_take_in(tli_sync *sync, const tl_scene *scene);
void tli_set_note(tli_effects_state *state, uint32_t index, tli_note note);

// Number `number`, from 1, of a figure's own.
tli_inner_sheet tli_read_inner_sheet(const tli_figures *figures, const tli_figure *figure, uint32_t number);

// ---- sheets.c ----

// Lists the sheets, and tells each drawable which it lies in. False without memory.
bool tli_list_sheets(tli_picture *picture);

// One camera's picture of a stretch of the draw list.
typedef struct {
    tli_shader_view view;
    tl_vec3 right, up; // the camera's
    tli_range items;
    tli_box box; // in the frame
    bool has_depth;
    bool shows_views;
} tli_camera_shot;

// What of a sheet lies in a shot.
typedef struct {
    tli_box box;
    tli_range items;
} tli_reach;

// Fills in one for each sheet.
void tli_measure_sheets(const tli_picture *picture, const tli_camera_shot *shot, tli_reach *reaches);

// The view of a lens's camera, drawn where the lens lies in `outer`.
tli_camera_shot tli_shot_through(const tli_picture *picture, const tli_camera_shot *outer,
                                 const tli_sheet *lens);

// ---- shots.c ----

bool tli_effects_plan(tli_renderer *renderer, tli_picture *picture, tl_gpu *gpu, tl_assets *assets);

// ---- canvas.c ----

// What the steps of one plan draw with.
typedef struct {
    tli_effects_state *state;
    tli_programs *programs;
    tl_gpu *gpu;
    tl_assets *assets;
} tli_plan_context;

// It lives until the next call. NULL without memory.
tli_canvas *tli_find_canvas(const tli_plan_context *studio, tl_vec2 size);
// Zero on failure.
tl_texture tli_canvas_layer(const tli_plan_context *studio, tli_canvas *canvas, size_t level);
tl_texture tli_canvas_depths(const tli_plan_context *studio, tli_canvas *canvas);

// Uploads the notes and the sheets, gives each step its bindings, and lets go of what the plan has not used.
bool tli_bind_steps(const tli_plan_context *studio, tli_renderer *renderer);
void tli_effects_release(tli_picture *picture, tl_gpu *gpu, tl_assets *assets);

// ---- sorting.c ----

// Whether some mesh is translucent.
bool tli_has_translucent_meshes(const tli_picture *picture);
// The bytes that sorting a step's translucency takes.
size_t tli_sorting_size(const tli_step *step, size_t limit);
bool tli_draw_sorted(tli_renderer *renderer, const tli_step *step, tl_frame *frame, tl_gpu *gpu,
                     tl_assets *assets);
