// What lies under a pixel is worked out in ray space. There x and y are how far a point is from the pixel's
// line of sight, and z how far it is in front of the camera's target, all in pixels as they are at the
// target. The way there is affine even in perspective, so curves stay curves and nothing is divided.
#pragma once

#include "scene/model/view.h"

typedef struct {
    tl_vec3 target;
    tl_vec3 rows[3]; // ray space's coordinates are products of these with a point, counted from the target
    float pixels;    // in a unit
    float nearness;  // one over the camera's z; zero without perspective
    float slop;      // in pixels of the frame
} tli_ray;

static inline tli_ray tli_ray_through(const tli_view *view, tl_vec2 pixel, float slop) {
    float x = pixel.x - view->size.x / 2, y = view->size.y / 2 - pixel.y;
    tl_vec3 right = tli_add(tli_times(view->right, view->pixels), tli_times(view->back, x * view->nearness));
    tl_vec3 up = tli_add(tli_times(view->up, view->pixels), tli_times(view->back, y * view->nearness));
    tl_vec3 target = tli_add(view->target, tli_add(tli_times(view->right, x / view->pixels),
                                                   tli_times(view->up, y / view->pixels)));
    return (tli_ray){target,
                     {right, up, tli_times(view->back, view->pixels)},
                     view->pixels,
                     view->nearness / view->pixels,
                     slop};
}

static inline tl_vec3 tli_ray_vector(const tli_ray *ray, tl_vec3 vector) {
    return (tl_vec3){tli_dot(ray->rows[0], vector), tli_dot(ray->rows[1], vector),
                     tli_dot(ray->rows[2], vector)};
}

// From a drawable's space to ray space.
static inline tli_affine tli_ray_space(const tli_ray *ray, const tli_affine *world) {
    return (tli_affine){tli_ray_vector(ray, world->x), tli_ray_vector(ray, world->y),
                        tli_ray_vector(ray, world->z),
                        tli_ray_vector(ray, tli_sub(world->origin, ray->target))};
}

// How long a pixel of the frame is at this z. It is negative behind the camera.
static inline float tli_ray_spread(const tli_ray *ray, float z) { return 1 - z * ray->nearness; }

// The box in ray space around one in the scene.
static inline tl_bounds tli_ray_box(const tli_ray *ray, const tl_bounds *box) {
    tl_vec3 center = tli_ray_vector(ray, tli_sub(tli_bounds_center(box), ray->target));
    tl_vec3 half = tli_half_size(box);
    half = (tl_vec3){tli_dot(tli_magnitudes(ray->rows[0]), half), tli_dot(tli_magnitudes(ray->rows[1]), half),
                     tli_dot(tli_magnitudes(ray->rows[2]), half)};
    return (tl_bounds){tli_sub(center, half), tli_add(center, half)};
}

// Whether the ray passes a box in ray space by more than the slop and a margin. A box that has overflowed is
// not missed.
static inline bool tli_ray_misses(const tli_ray *ray, tl_bounds box, float margin) {
    float spread = tli_ray_spread(ray, box.min.z), reach = ray->slop * spread + margin;
    return spread < 0 || box.min.x > reach || box.max.x < -reach || box.min.y > reach || box.max.y < -reach;
}
