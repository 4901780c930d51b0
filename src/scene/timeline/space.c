// Carrying outlines from one drawable's space to another's.
#include "scene/model/model.h"
#include "scene/project/arrow.h"
#include "scene/timeline/timeline.h"

// From the guide's space to the one that the mover's position is in. False if that has been squashed flat.
static bool space_between(const tl_scene *scene, tl_drawable guide, tl_drawable mover, tli_affine *out) {
    tli_affine world = tli_affine_from(tl_get_transform(scene, guide)), inverse = TLI_IDENTITY;
    const tli_node *node = tli_node_find(scene, mover);
    if (node && !tli_affine_invert(tli_node_outer(scene, node), &inverse)) return false;
    *out = tli_affine_within(&inverse, &world);
    return true;
}

static uint64_t hash_tracks(const tli_timeline *timeline, tl_drawable drawable, bool only_fields,
                            uint64_t key) {
    for (const tli_track *track = tli_first_track(timeline, drawable); track; track = track->sibling)
        if (!only_fields || tli_property_writes(track->property) == TLI_WROTE_STATE)
            key = tli_hash_mix(key) + tli_hash_bytes(&track->shown, sizeof track->shown);
    return key;
}

// Within one pose, only the timeline changes a guide: by its fields, those of its axes, its parts, and the
// camera that it may face.
static uint64_t route_key(const tli_timeline *timeline, const tl_scene *scene, tl_drawable guide,
                          const tli_affine *space) {
    tl_camera camera = tl_get_camera(scene);
    const tl_vec3 axes[] = {space->x, space->y, space->z, {camera.turn, camera.tilt, 0}};
    uint64_t key = tli_hash_mix(guide.id) + tli_hash_bytes(axes, sizeof axes);
    tl_drawable owner = tli_scene_owner(scene, guide), parent = tl_get_parent(scene, owner);
    for (tl_drawable at = owner; at.id; at = tli_scene_next_part(scene, owner, at))
        key = hash_tracks(timeline, at, at.id == owner.id, key);
    TLI_EACH(const tl_drawable, slider, &timeline->variables) key = hash_tracks(timeline, *slider, true, key);
    return parent.id ? hash_tracks(timeline, parent, true, key) : key;
}

void tli_route_release(tli_route *route) {
    if (!route || --route->users) return;
    tli_flat_release(&route->flat);
    tl_free(route);
}

// It has one user. NULL without memory.
static tli_route *new_route(tl_scene *scene, tl_drawable guide, const tli_affine *space) {
    tli_route *route = tl_alloc_zeroed(1, sizeof *route);
    if (!route) return NULL;
    route->users = 1;
    tli_sketch sketch = {0};
    tl_path outline = {0};
    tli_scene_sketch(scene, guide, &sketch);
    tli_sketch_spine(&sketch, &outline);
    tli_path_transform(&outline, space);
    if (!tli_path_flatten(&outline, TLI_OUTLINE_TOLERANCE, &route->flat)) route->flat.point_count = 0;
    tli_path_release(&outline);
    tli_sketch_release(&sketch);
    return route;
}

// Splits a space into a stretch, on which the pace along a route depends, and `rest`. So that movers can
// share the route of a guide that moves, turns and grows, the stretch is rounded, and holds only a power of
// two of its size.
static tli_affine split(tli_affine space, tli_affine *rest) {
    static const float STEPS = 1 << 12;
    float lengths[] = {tli_length(space.x), tli_length(space.y), tli_length(space.z)}, stretch[3];
    float size = ldexpf(1, ilogbf(tli_clamp(lengths[0], 1e-9f, 1e9f)) + 1);
    for (int i = 0; i < 3; i++) stretch[i] = size * roundf(STEPS * lengths[i] / lengths[0]) / STEPS;
    tl_vec3 x = tli_unit(space.x), y = tli_unit(space.y), z = tli_unit(space.z);
    bool is_square = fabsf(tli_dot(x, y)) + fabsf(tli_dot(y, z)) + fabsf(tli_dot(z, x)) < 1 / STEPS;
    if (!is_square || !isnormal(stretch[0] * stretch[1] * stretch[2])) {
        *rest = (tli_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, space.origin};
        return (tli_affine){space.x, space.y, space.z, {0, 0, 0}};
    }
    *rest = (tli_affine){tli_times(space.x, 1 / stretch[0]), tli_times(space.y, 1 / stretch[1]),
                         tli_times(space.z, 1 / stretch[2]), space.origin};
    return (tli_affine){{stretch[0], 0, 0}, {0, stretch[1], 0}, {0, 0, stretch[2]}, {0, 0, 0}};
}

// A clip whose guide has been removed keeps the route that it has.
void tli_route_trace(tl_scene *scene, tl_drawable mover, tli_clip *clip) {
    tli_timeline *timeline = tli_find_timeline(scene);
    tli_affine space;
    if (!tl_scene_has(scene, clip->guide) || !space_between(scene, clip->guide, mover, &space)) return;
    space = split(space, &clip->route_space);
    uint64_t key = route_key(timeline, scene, clip->guide, &space);
    tli_route *old = clip->route;
    clip->route = tli_map_find_pointer(&timeline->routes, key);
    if (clip->route) {
        clip->route->users++;
    } else {
        uint64_t far_readings = scene->projector.far_readings;
        clip->route = new_route(scene, clip->guide, &space);
        if (clip->route && far_readings == scene->projector.far_readings)
            (void)tli_map_put(&timeline->routes, key, (uintptr_t)clip->route);
    }
    tli_route_release(old);
}

tl_drawable tli_next_within(const tl_scene *scene, tl_drawable root, tl_drawable drawable) {
    tl_drawable next = tli_scene_first_child(scene, drawable);
    for (; !tl_scene_has(scene, next) && drawable.id != root.id; drawable = tl_get_parent(scene, drawable))
        next = tli_scene_next_sibling(scene, drawable);
    return next;
}
