// Choosing a material, and drawing. Materials are resolved at the draw, so that an instance can still
// be updated, and shared groups bound in any order, after tl_pass_use.
#include "graphics/pass/pass.h"

static bool bind_groups(tl_pass *pass, tl_material_instance instance) {
    uint32_t groups;
    if (!tli_resolved(pass->gpu, tli_instance_resolve(tli_gpu_assets(pass->gpu), instance, &groups)))
        return false;
    for (int i = 0; i < TL_MAX_GROUPS; i++)
        if (groups >> i & 1) pass->selection.bound[i] = instance;
    return true;
}

bool tl_pass_use(tl_pass *pass, tl_material_instance instance) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    tli_pass_selection *selection = &pass->selection;
    selection->look = instance;
    selection->state = TLI_LOOK_CHANGED;
    selection->look_missing = !bind_groups(pass, instance);
    return !selection->look_missing;
}

bool tl_pass_bind(tl_pass *pass, tl_material_instance instance) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    bool bound = bind_groups(pass, instance);
    if (!bound) pass->selection.shared_missing = true;
    tli_gpu_rebind(pass->gpu);
    return bound;
}

static bool apply_material(tl_pass *pass, uint32_t index_size) {
    tli_pass_selection *selection = &pass->selection;
    if (pass->gpu->must_rebind && selection->state != TLI_LOOK_NONE) selection->state = TLI_LOOK_CHANGED;
    bool fits = !pass->state.strip || pass->format.index_size == index_size;
    if (selection->state == TLI_LOOK_APPLIED && fits) return true;
    if (selection->state == TLI_LOOK_NONE)
        return tli_pass_fail(pass, TL_ERROR_STATE, "a draw has no material; call tl_pass_use first");
    if (selection->state == TLI_LOOK_UNAVAILABLE || selection->look_missing || selection->shared_missing)
        return false;

    pass->format.index_size = index_size;
    tli_resolution found =
        tli_material_resolve(pass->gpu, selection->look, selection->bound, &pass->format, &pass->state);
    pass->gpu->must_rebind = false;
    selection->state = found == TLI_RESOLVED ? TLI_LOOK_APPLIED : TLI_LOOK_UNAVAILABLE;
    if (found == TLI_RESOLVED) tli_pass_apply(pass);
    return tli_resolved(pass->gpu, found);
}

static bool submit(tl_pass *pass, const tli_draw_call *draw) {
    if (!draw->arguments && (!draw->count || !draw->instances)) return true;
    return apply_material(pass, draw->index_size) && tli_pass_encode(pass, draw);
}

// Fills in the draw's buffers, and its count as that of the whole mesh.
static bool take_mesh(tl_pass *pass, tl_mesh mesh, tli_draw_call *draw) {
    tli_geometry geometry;
    if (!tli_resolved(pass->gpu, tli_mesh_resolve(tli_gpu_assets(pass->gpu), mesh, &geometry))) return false;
    draw->vertices = geometry.vertices;
    draw->stride = geometry.stride;
    draw->indices = geometry.indices;
    draw->index_size = geometry.indices.id ? geometry.index_size : 0;
    draw->count = geometry.indices.id ? geometry.index_count : geometry.vertex_count;
    return true;
}

static bool take_geometry(tl_pass *pass, tl_mesh mesh, tl_buffer indices, bool short_indices,
                          tli_draw_call *draw) {
    if (mesh.asset.id && !take_mesh(pass, mesh, draw)) return false;
    if (!indices.id) return true;
    draw->indices = indices;
    draw->index_size = short_indices ? sizeof(uint16_t) : sizeof(uint32_t);
    return true;
}

bool tl_pass_draw_mesh(tl_pass *pass, tl_mesh mesh, uint32_t instances) {
    tli_draw_call draw = {.instances = instances};
    return tli_pass_is_open(pass, __func__) && take_mesh(pass, mesh, &draw) && submit(pass, &draw);
}

bool tl_pass_draw(tl_pass *pass, uint32_t vertices, uint32_t instances) {
    return tli_pass_is_open(pass, __func__) &&
           submit(pass, &(tli_draw_call){.count = vertices, .instances = instances});
}

bool tl_pass_draw_range(tl_pass *pass, const tl_draw_range *range) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if (!range) return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "%s was given NULL for its range", __func__);
    tli_draw_call draw = {.first = range->first,
                          .base_vertex = range->base_vertex,
                          .first_instance = range->first_instance,
                          .instances = range->instances};
    if (!take_geometry(pass, range->mesh, range->indices, range->short_indices, &draw)) return false;
    draw.count = range->count;
    return submit(pass, &draw);
}

bool tl_pass_draw_indirect(tl_pass *pass, const tl_draw_indirect *indirect) {
    if (!tli_pass_is_open(pass, __func__)) return false;
    if (!indirect) return tli_pass_fail(pass, TL_ERROR_ARGUMENT, "%s was given NULL for its draw", __func__);
    tli_draw_call draw = {.arguments = &(tli_buffer_at){indirect->arguments, indirect->offset}};
    if (!take_geometry(pass, indirect->mesh, indirect->indices, indirect->short_indices, &draw)) return false;
    draw.count = 0;
    return submit(pass, &draw);
}
