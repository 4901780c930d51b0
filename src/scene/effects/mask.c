// The outline of a drawable that serves as a clip, with those of its descendants.
#include "scene/booleans/combine.h"
#include "scene/effects/records.h"

static bool lack_memory_unless(const tli_build_job *job, bool has_memory) {
    return has_memory || tli_build_lack_memory(job);
}

static bool add_regions(const tli_build_job *job, const tli_sketch *sketch, const tli_affine *space,
                        tl_path *regions) {
    for (size_t i = 0; i < sketch->count; i++)
        if (!tli_add_region("tl_set_clip", regions, &sketch->primitives[i], space)) return false;
    return lack_memory_unless(job, !regions->fault);
}

// The clip is built again when an asset of theirs changes.
static bool add_descendant(const tli_build_job *job, const tli_node *node, tli_sketch *own,
                           tli_sketch *sketch, tl_path *regions) {
    const tl_scene *scene = job->projector->scene;
    tli_affine space = TLI_IDENTITY;
    for (const tli_node *above = node; above != job->node; above = tli_node_linked(scene, above->parent)) {
        if (!above->visible) return true;
        tli_affine local = tli_node_local(scene, above);
        space = tli_affine_within(&local, &space);
    }
    bool is_projected = tli_project(job->projector, node, true, sketch);
    TLI_EACH(const tli_sighting, seen, &sketch->watched)
        if (!tli_array_push(&own->watched, *seen)) return tli_build_lack_memory(job);
    return is_projected && !job->projector->gave_up && add_regions(job, sketch, &space, regions);
}

static bool gather(const tli_build_job *job, tli_sketch *own, tl_path *regions) {
    const tl_scene *scene = job->projector->scene;
    tli_sketch sketch = {0};
    bool is_gathered = add_regions(job, own, &TLI_IDENTITY, regions);
    for (const tli_node *node = job->node; is_gathered && (node = tli_node_walk(scene, job->node, node));)
        if (node->kind->project) is_gathered = add_descendant(job, node, own, &sketch, regions);
    tli_sketch_release(&sketch);
    return is_gathered;
}

bool tli_build_mask(tli_build_job *job, tli_sketch *sketch) {
    bool is_single =
        sketch->count == 1 && sketch->primitives[0].type != TLI_TRIANGLES && !job->node->first_child;
    sketch->reads_others = job->node->first_child != 0;
    tli_primitive all = {.type = TLI_SHAPE, .scale = 1};
    bool is_built = is_single || gather(job, sketch, &all.path);
    if (is_built) {
        uint32_t outline = tli_write_clip(job, is_single ? sketch->primitives : &all, 0, false);
        job->figure->contents = outline ? tli_write_contents(job, outline, NULL, 0) : 0;
        job->figure->is_clip = true;
        is_built = lack_memory_unless(job, job->figure->contents != 0);
    }
    tli_path_release(&all.path);
    return is_built;
}
