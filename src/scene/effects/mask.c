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

// The clip is built again when an asset of theirs changes. A morph has no picture for the screen here.
static bool add_member(const tli_build_job *job, const tli_node *node, const tli_affine *space,
                       tli_sketch *own, tli_sketch *sketch, tl_path *regions) {
    bool is_projected = tli_project(job->projector, node, !node->follows.id, sketch);
    TLI_EACH(const tli_seen_asset, seen, &sketch->watched)
        if (!tli_array_push(&own->watched, *seen)) return tli_build_lack_memory(job);
    return is_projected && !job->projector->gave_up && add_regions(job, sketch, space, regions);
}

static tli_affine space_within(const tl_scene *scene, const tli_node *node, const tli_node *root) {
    tli_affine space = TLI_IDENTITY;
    for (; node != root; node = tli_node_linked(scene, node->parent)) {
        tli_affine local = tli_node_local(scene, node);
        space = tli_affine_within(&local, &space);
    }
    return space;
}

static bool gather(const tli_build_job *job, tli_sketch *own, tl_path *regions) {
    const tl_scene *scene = job->projector->scene;
    const tli_node *clip = job->node;
    tli_sketch sketch = {0};
    tli_affine space;
    bool is_gathered = add_regions(job, own, &TLI_IDENTITY, regions);
    for (const tli_node *node = clip; is_gathered && (node = tli_node_walk(scene, clip, node));) {
        if (!node->kind->project || !tli_is_shown_within(scene, node, clip)) continue;
        space = space_within(scene, node, clip);
        is_gathered = add_member(job, node, &space, own, &sketch, regions);
    }
    for (size_t i = 0; is_gathered && clip->first_child && i < scene->followers.count; i++) {
        const tli_node *morph = tli_node_find(scene, scene->followers.items[i]);
        if (tli_morphs_within(scene, morph, clip) && tli_affine_invert(tli_node_world(scene, clip), &space))
            is_gathered = add_member(job, morph, &space, own, &sketch, regions);
    }
    tli_sketch_release(&sketch);
    return is_gathered;
}

bool tli_build_mask(tli_build_job *job, tli_sketch *sketch) {
    bool is_single = sketch->count == 1 && sketch->primitives[0].type != TLI_TRIANGLES &&
                     !sketch->primitives[0].finish && !job->node->first_child;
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
