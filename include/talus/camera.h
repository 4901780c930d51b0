/// The scene's camera. It starts out looking down the z axis at the origin, flat, with 8 units from the
/// bottom of the frame to the top. Unless the scene's `fixed_camera` is set, the wheel zooms about the
/// pointer, a drag pans, and a drag with the right button orbits.
#pragma once

#include <talus/scene.h>

TL_BEGIN_DECLS

/// A view of the scene. All zeros is the one it starts with. Angles are radians.
typedef struct {
    tl_vec3 target;      ///< The point at the centre of the frame, which the camera orbits.
    float height;        ///< How many units the frame's height covers at the target. Zero is 8.
    float turn;          ///< Carries the camera counter-clockwise around the z axis.
    float tilt;          ///< Lowers it from straight above, so that z points up the frame; pi/2 is side on.
    float field_of_view; ///< The vertical angle of a perspective camera, below pi. Zero is orthographic.
    bool depth;          ///< Near things hide far ones. Perspective and tilt turn this on too.
} tl_camera;

/// Sets the camera; NULL is the one it starts with.
TL_API bool tl_set_camera(tl_scene *scene, const tl_camera *camera);

/// The camera, with its height filled in.
TL_API tl_camera tl_get_camera(const tl_scene *scene);

/// Where a point of the scene shows in the frame, in pixels from its top left. From `TL_READY` on.
TL_API tl_vec2 tl_scene_to_pixel(const tl_scene *scene, tl_vec3 point);

/// The point that a pixel shows, such as `tl_input_cursor`, on the plane through the camera's target that
/// faces the camera. From `TL_READY` on.
TL_API tl_vec3 tl_scene_from_pixel(const tl_scene *scene, tl_vec2 pixel);

/// A half line in the scene.
typedef struct {
    tl_vec3 origin;
    tl_vec3 direction; ///< Of length 1.
} tl_ray;

/// The points that a pixel shows, for picking among shapes of your own. It starts at the camera or, with no
/// perspective, ten times its `height` before the target. From `TL_READY` on.
TL_API tl_ray tl_scene_ray(const tl_scene *scene, tl_vec2 pixel);

TL_END_DECLS
