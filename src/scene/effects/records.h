// What the builder writes of a drawable's effects, for finishes.wgsl to read. It all lies in one block, with
// the strokes' lists. A link is how many texels back its target lies, or zero.
//
//   a quad's record: {colour, link to a gradient or tiles or else a shown sheet, link to a clip, its own
//   sheet}
//                    and, for a gradient along a stroke, {where the segment starts and ends}
//   a gradient: {origin, flags} {u, stops} {v} {focus}, and for each stop {at, its colour in two halves}
//   a clip: {origin, flags} {u, link to the next clip} {v}, and then {half size, radius} for a box or
//           {link to its tessellation, side, table of areas} for an outline
//   tiles: {columns, rows, the atlas's columns} {size, step} {margin}, and eight cells to a texel
//
// A drawable's sheets count from 1, and 0 is the one that it lies in.
#pragma once

#include "scene/effects/props.h"
#include "scene/sync/builder.h"

typedef enum {
    TLI_SHEET_GROUP,
    TLI_SHEET_LENS,
    TLI_SHEET_RIM, // a view's border, which other views do not show
} tli_sheet_type;

// A sheet as its drawable describes it.
typedef struct {
    tli_sheet_type type;
    uint32_t outer; // the sheet that its quad lies in
    uint32_t item;  // of that quad, among the figure's
    float opacity;
    tl_bounds bounds; // of a group's primitives, or a view's rectangle
    tl_camera camera;
} tli_inner_sheet;

enum { TLI_INNER_SHEET_TEXELS = (sizeof(tli_inner_sheet) + sizeof(tli_texel) - 1) / sizeof(tli_texel) };

// A figure's `contents` is the texel {the record of its outline as a clip plus one, how many sheets}. Those
// follow.
static inline const tli_texel *tli_contents_of(const tli_figures *figures, const tli_figure *figure) {
    return &figures->store.texels
                .items[tli_store_block(&figures->store, figure->overlaps)->address + figure->contents - 1];
}

static inline uint32_t tli_count_inner_sheets(const tli_figures *figures, const tli_figure *figure) {
    return figure->contents ? tli_contents_of(figures, figure)->u[1] : 0;
}

// ---- records.c. Each gives a record's place plus one, or zero without memory. ----

uint32_t tli_write_gradient(tli_build_job *job, const tli_gradient *gradient);
uint32_t tli_write_tiles(tli_build_job *job, const tli_tiles *tiles);

// The primitive's outline as a clip, within the clip `outer`. A cutout leaves what is outside.
uint32_t tli_write_clip(tli_build_job *job, const tli_primitive *outline, uint32_t outer, bool is_cutout);

typedef struct {
    uint32_t paint, clip; // records
    uint32_t shown_sheet; // in place of `paint`
    uint32_t sheet;
} tli_quad_facts;

// `span` is NULL but for a gradient along a stroke.
uint32_t tli_write_quad(tli_build_job *job, tli_color color, tli_quad_facts facts, const tl_vec2 *span);

// The value for a figure's `contents`.
uint32_t tli_write_contents(tli_build_job *job, uint32_t outline, const tli_inner_sheet *sheets,
                            size_t count);

// ---- build.c ----

bool tli_build_with_effects(tli_build_job *job, tli_sketch *sketch);

// ---- mask.c ----

// For a drawable that serves as a clip.
bool tli_build_mask(tli_build_job *job, tli_sketch *sketch);

// ---- coat.c ----

// Joins the fills of each translucent coat that overlap. False without memory.
bool tli_merge_coats(tli_sketch *sketch, tli_detail *detail);

// Whether the stroke of one primitive must leave out the fill of the next ones, as a shaft does its head.
bool tli_gives_way_to(const tli_primitive *stroke, const tli_primitive *fill, bool is_faded);
