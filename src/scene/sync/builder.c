#include "scene/sync/builder.h"

#include "scene/math/color.h"
#include "scene/sync/watches.h"

typedef tli_build_job Job;

static bool needs_effects(const Job *job, const tli_sketch *sketch) {
    for (size_t i = 0; tli_effects && i < sketch->count; i++) {
        const tli_primitive *primitive = &sketch->primitives[i];
        float alpha = primitive->style.fill.a;
        if (primitive->finish ||
            (primitive->shares_coat && (job->blueprint->detail.is_faded || (alpha > 0 && alpha < 1))))
            return true;
    }
    return job->node->effects;
}

static bool add_primitives(Job *job, tli_sketch *sketch) {
    if (needs_effects(job, sketch)) return tli_effects->build(job, sketch);
    for (size_t i = 0; i < sketch->count; i++)
        if (!tli_build_primitive(job, &sketch->primitives[i])) return false;
    return true;
}

// A part's colour goes over its owner's, so the shader cannot apply that.
static bool apply_own_tints(tli_sketch *sketch, tl_vec4 inherited) {
    for (size_t i = 0; i < sketch->count; i++) {
        tli_primitive *primitive = &sketch->primitives[i];
        primitive->is_untinted = primitive->own_tint.w > 0;
        if (primitive->is_untinted && !tli_primitive_settle_colors(primitive, inherited, 1)) return false;
    }
    return true;
}

static bool add_sketch(Job *job, tli_sketch *sketch) {
    tli_detail *detail = &job->blueprint->detail;
    tli_detail_choose(detail, tli_picture_sight(job->picture, job->blueprint->drawable), sketch);
    job->builder->overlaps.count = 0;
    if (detail->has_own_tints && !apply_own_tints(sketch, detail->tint)) return tli_build_lack_memory(job);
    if (!add_primitives(job, sketch)) return false;
    job->figure->has_detail = tli_detail_matters(detail);
    return tli_build_overlaps(job);
}

// Also a drawable that was refused is watched, since a change may mend it.
static bool add_watched(const Job *job, const tli_sketch *sketch) {
    job->figure->reads_others = sketch->reads_others;
    TLI_EACH(const tli_seen_asset, seen, &sketch->watched)
        if (!tli_array_push(&job->builder->watched, *seen)) return tli_build_lack_memory(job);
    job->blueprint->watched_count = sketch->watched.count;
    job->figure->watch_key = tli_watch_key(sketch->watched.items, sketch->watched.count);
    return true;
}

void tli_build(tli_builder *builder, tli_projector *projector, const tli_picture *picture,
               const tl_assets *assets, uint32_t drawable, tli_blueprint *blueprint) {
    blueprint->drawable = drawable;
    blueprint->figure = (tli_figure){.bounds = TLI_NO_BOUNDS};
    blueprint->first_mesh = builder->meshes.count;
    blueprint->first_line = builder->lines.count;
    blueprint->first_stroke = builder->strokes.count;
    blueprint->first_watched = builder->watched.count;
    blueprint->watched_count = 0;
    blueprint->detail.refinement = 0;
    Job job = {builder,
               projector,
               picture,
               assets,
               tli_node_at(projector->scene, drawable),
               blueprint,
               .figure = &blueprint->figure};

    uint64_t projections = projector->projections;
    projector->gave_up = false;
    bool is_built = tli_project(projector, job.node, true, &builder->sketch) && !projector->gave_up &&
                    add_sketch(&job, &builder->sketch);
    if (!is_built) {
        tli_builder_take_back(builder, blueprint);
        // One that was too finely refined is tried again when the view changes.
        blueprint->figure = (tli_figure){.has_detail = blueprint->detail.refinement > 0};
    }
    is_built &= add_watched(&job, &builder->sketch);
    blueprint->result = projector->gave_up ? TLI_BUILD_PUT_OFF : is_built ? TLI_BUILT : TLI_BUILD_REFUSED;
    if (projector->gave_up) projector->projections = projections;
}

void tli_builder_take_back(tli_builder *builder, const tli_blueprint *blueprint) {
    builder->meshes.count = blueprint->first_mesh;
    builder->lines.count = blueprint->first_line;
    builder->strokes.count = blueprint->first_stroke;
    builder->watched.count = blueprint->first_watched;
}

size_t tli_builder_size(const tli_builder *builder) {
    return builder->blueprints.count * sizeof(tli_blueprint) +
           builder->meshes.count * sizeof(tli_planned_mesh) + builder->lines.count * sizeof(tli_line) +
           builder->texels.count * sizeof(tli_texel);
}

void tli_builder_clear(tli_builder *builder) {
    tli_builder_take_back(builder, &(tli_blueprint){0});
    builder->blueprints.count = builder->blocks.count = builder->texels.count = 0;
    tli_map_clear(&builder->block_of_key);
}

void tli_builder_free_output(tli_builder *builder) {
    tli_array_free(&builder->blueprints);
    tli_array_free(&builder->meshes);
    tli_array_free(&builder->lines);
    tli_array_free(&builder->strokes);
    tli_array_free(&builder->watched);
    tli_array_free(&builder->blocks);
    tli_map_free(&builder->block_of_key);
    tli_array_free(&builder->texels);
}

void tli_builder_release(tli_builder *builder) {
    tli_builder_free_output(builder);
    tli_projector_release(&builder->projector);
    tli_sketch_release(&builder->sketch);
    tli_path_release(&builder->outline);
    tli_tessellator_release(&builder->tessellator);
    tli_array_free(&builder->overlaps);
    tli_array_free(&builder->boxes);
}
