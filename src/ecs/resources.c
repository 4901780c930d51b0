// Resources: at most one value of each type in a world.
#include "ecs/world.h"

#include "base/hook.h"

static bool may_change(const tl_world *world, const tl_type *type) {
    if (!world) return tli_world_refuse(world, "change a resource");
    if (!world->dropping_resource && !world->shared) return true;
    return tl_fail(TL_ERROR_STATE,
                   "cannot change the resource %s in a drop hook or a parallel system; use commands",
                   type->name);
}

static bool check_unused(const tli_resource *resource, const tl_type *type) {
    if (resource->is_pinned)
        return tl_fail(TL_ERROR_STATE, "cannot remove the resource %s: it lasts as long as its app",
                       type->name);
    return !resource->borrows ||
           tl_fail(TL_ERROR_STATE, "cannot remove the resource %s while it is in use; use commands",
                   type->name);
}

static bool make_room(tl_world *world, uint32_t type) {
    return tli_array_extend(&world->resources, type + 1u);
}

static void run_drop(tl_world *world, const tli_resource *resource) {
    if (!resource->drop) return;
    world->dropping_resource = true;
    TLI_HOOK(resource, drop)(resource->memory.data);
    world->dropping_resource = false;
}

static void remove_resource(tl_world *world, tli_resource *resource) {
    run_drop(world, resource);
    tli_aligned_free(&resource->memory);
    world->resource_version++;
}

static uint64_t next_rank(tl_world *world, bool drop_last) {
    return ++world->resource_version | (drop_last ? 0 : (uint64_t)1 << 63);
}

bool tl_world_insert_resource(tl_world *world, tl_value value) {
    uint32_t id = tli_value_type_id(value.type);
    if (!id || !may_change(world, value.type) || !make_room(world, id)) return tli_drop_values(&value, 1);

    tli_resource *resource = &world->resources.items[id];
    if (!resource->memory.data) {
        if (!tli_aligned_resize(&resource->memory, 0, 1, value.type->size, value.type->align))
            return tli_drop_values(&value, 1);
        resource->drop = value.type->drop;
        resource->user = value.type->user;
        resource->rank = next_rank(world, false);
    } else if (resource->memory.data == value.data) return true;
    else run_drop(world, resource);
    resource->insertions++;
    tli_store_value(resource->memory.data, value.data, value.type->size);
    return true;
}

static bool adopt(tl_world *world, tl_type *type, void *pointer, const tl_adopt_desc *desc) {
    uint32_t id = tli_type_id(type);
    if (!id || !may_change(world, type)) return false;
    if (!pointer) return tl_fail(TL_ERROR_ARGUMENT, "the resource %s to adopt is NULL", type->name);
    if (type->align)
        return tl_fail(TL_ERROR_ARGUMENT, "only an opaque type can be adopted; insert the resource %s",
                       type->name);
    if (!make_room(world, id)) return false;

    tli_resource *resource = &world->resources.items[id];
    if (resource->memory.data == pointer) return true;
    if (!check_unused(resource, type)) return false;
    if (resource->memory.data) remove_resource(world, resource);
    *resource = (tli_resource){.memory.data = pointer,
                               .drop = desc->drop,
                               .rank = next_rank(world, desc->drop_last),
                               .is_pinned = strncmp(type->name, "tl_", 3) == 0};
    return true;
}

bool tl_world_adopt_resource(tl_world *world, tl_type *type, void *resource, const tl_adopt_desc *desc) {
    tl_adopt_desc options = desc ? *desc : (tl_adopt_desc){0};
    if (adopt(world, type, resource, &options)) return true;
    if (options.drop && resource) options.drop(resource);
    return false;
}

bool tl_world_remove_resource(tl_world *world, tl_type *type) {
    uint32_t id = tli_type_id(type);
    if (!id || !may_change(world, type)) return false;
    tli_resource *resource = tli_world_resource(world, id);
    if (!resource || !check_unused(resource, type)) return false;
    remove_resource(world, resource);
    return true;
}

void tli_world_pin(tl_world *world, tl_type *type) {
    tli_resource *resource = tli_world_resource(world, tli_type_id(type));
    if (resource) resource->is_pinned = true;
}

void *tl_world_get_resource(const tl_world *world, tl_type *type) {
    const tli_resource *resource = world ? tli_world_resource(world, tli_type_id(type)) : NULL;
    return resource ? resource->memory.data : NULL;
}

void tli_world_drop_resources(tl_world *world) {
    for (;;) {
        tli_resource *next = NULL;
        TLI_EACH(tli_resource, resource, &world->resources)
            if (resource->memory.data && (!next || resource->rank > next->rank)) next = resource;
        if (!next) return;
        remove_resource(world, next);
    }
}
