#include "scene/effects/records.h"

// As finishes.wgsl has them.
enum { RADIAL = 1, ALONG = 2, REPEAT = 4, REFLECT = 8 };
enum { BOX_CLIP = 1, CUTOUT = 2 };

// Zeroed texels at the end of the drawable's block, and their place plus one. NULL without memory.
static tli_texel *add_texels(tli_build_job *job, size_t count, uint32_t *record) {
    tli_texels *block = &job->builder->overlaps;
    size_t first = block->count;
    *record = 0;
    if (!tli_array_extend(block, first + count)) return NULL;
    *record = (uint32_t)first + 1;
    return block->items + first;
}

static tli_texel texel_of(tl_vec3 vector, uint32_t last) {
    tli_texel texel = {{vector.x, vector.y, vector.z}};
    texel.u[3] = last;
    return texel;
}

static uint32_t link_to(uint32_t target, uint32_t from) { return target ? from - target : 0; }

static uint32_t halves_of(float low, float high) {
    return tli_quantize(low, UINT16_MAX) | tli_quantize(high, UINT16_MAX) << 16;
}

uint32_t tli_write_gradient(tli_build_job *job, const tli_gradient *gradient) {
    static const uint32_t SPREADS[] = {[TL_SPREAD_REPEAT] = REPEAT, [TL_SPREAD_REFLECT] = REFLECT};
    uint32_t record;
    tli_texel *texels = add_texels(job, 4 + gradient->count, &record);
    if (!texels) return 0;
    texels[0] = texel_of(gradient->origin, (gradient->is_radial ? RADIAL : 0) |
                                               (gradient->is_along ? ALONG : 0) | SPREADS[gradient->spread]);
    texels[1] = texel_of(gradient->u, (uint32_t)gradient->count);
    texels[2] = texel_of(gradient->v, 0);
    texels[3] = texel_of(gradient->focus, 0);
    for (size_t i = 0; i < gradient->count; i++) {
        tl_color color = gradient->stops[i].color;
        texels[4 + i].f[0] = gradient->stops[i].at;
        texels[4 + i].u[1] = halves_of(color.r, color.g);
        texels[4 + i].u[2] = halves_of(color.b, color.a);
    }
    job->figure->types |= 1 << TLI_USES_GRADIENTS;
    return record;
}

uint32_t tli_write_tiles(tli_build_job *job, const tli_tiles *tiles) {
    size_t bytes = (size_t)tiles->columns * tiles->rows * sizeof *tiles->cells;
    uint32_t record;
    tli_texel *texels = add_texels(job, 3 + (bytes + sizeof *texels - 1) / sizeof *texels, &record);
    if (!texels) return 0;
    texels[0] = (tli_texel){.u = {tiles->columns, tiles->rows, tiles->atlas_columns}};
    texels[1] = (tli_texel){{tiles->size.x, tiles->size.y, tiles->step.x, tiles->step.y}};
    texels[2] = (tli_texel){{tiles->margin.x, tiles->margin.y}};
    memcpy(texels + 3, tiles->cells, bytes);
    job->figure->types |= 1 << TLI_USES_TILES | 1 << TLI_USES_CROPS;
    return record;
}

// ---- Clips ----

static uint32_t write_box_clip(tli_build_job *job, const tli_primitive *box, uint32_t outer, uint32_t flags) {
    uint32_t record;
    tli_texel *texels = add_texels(job, 4, &record);
    if (!texels) return 0;
    texels[0] = texel_of(box->offset, flags | BOX_CLIP);
    texels[1] = texel_of((tl_vec3){1, 0, 0}, link_to(outer, record));
    texels[2] = texel_of((tl_vec3){0, 1, 0}, 0);
    texels[3] = (tli_texel){{box->half_size.x, box->half_size.y, box->radius}};
    return record;
}

uint32_t tli_write_clip(tli_build_job *job, const tli_primitive *outline, uint32_t outer, bool is_cutout) {
    uint32_t flags = is_cutout ? CUTOUT : 0;
    job->figure->types |= 1 << TLI_USES_CLIPS;
    if (outline->type == TLI_BOX || outline->type == TLI_IMAGE)
        return write_box_clip(job, outline, outer, flags);

    tli_texels *block = &job->builder->overlaps;
    size_t first = block->count;
    bool even_odd = outline->style.rule == TL_FILL_EVEN_ODD;
    tli_fill fill;
    if (!tli_tessellate(&job->builder->tessellator, &outline->path, &fill, block) ||
        (fill.side > TLI_AREA_TABLE_SIDE && !tli_fill_add_area_table(&fill, block, first, even_odd)))
        return 0;
    uint32_t record;
    tli_texel *texels = add_texels(job, 4, &record);
    if (!texels) return 0;
    texels[0] = texel_of(tli_add(tli_times(fill.origin, outline->scale), outline->offset),
                         flags | (even_odd ? TLI_FILL_EVEN_ODD : 0));
    texels[1] = texel_of(tli_times(fill.u, outline->scale), link_to(outer, record));
    texels[2] = texel_of(tli_times(fill.v, outline->scale), 0);
    texels[3] = (tli_texel){.u = {record - 1 - (uint32_t)first, fill.side, fill.area_table}};
    job->figure->types |= 1 << TLI_USES_SHAPED_CLIPS;
    return record;
}

// ---- Quads and contents ----

uint32_t tli_write_quad(tli_build_job *job, tli_color color, tli_quad_facts facts, const tl_vec2 *span) {
    uint32_t record;
    tli_texel *texels = add_texels(job, span ? 2 : 1, &record);
    if (!texels) return 0;
    texels[0] = (tli_texel){.u = {color.packed, facts.shown_sheet + link_to(facts.paint, record),
                                  link_to(facts.clip, record), facts.sheet}};
    if (span) texels[1] = (tli_texel){{span->x, span->y}};
    return record;
}

uint32_t tli_write_contents(tli_build_job *job, uint32_t outline, const tli_inner_sheet *sheets,
                            size_t count) {
    uint32_t record;
    tli_texel *texels = add_texels(job, 1 + count * TLI_INNER_SHEET_TEXELS, &record);
    if (!texels) return 0;
    texels[0] = (tli_texel){.u = {outline, (uint32_t)count}};
    for (size_t i = 0; i < count; i++)
        memcpy(texels + 1 + i * TLI_INNER_SHEET_TEXELS, &sheets[i], sizeof *sheets);
    return record;
}
