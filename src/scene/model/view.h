// A camera and a frame's size, worked out into directions and scales.
#pragma once

#include <talus/camera.h>
#include <talus/input.h>

#include "scene/math/vec.h"

// The other cameras that look at the scene: its views', and its targets'.
typedef struct {
    float pixels;    // in a unit, for the one that enlarges most; zero if there is none
    bool is_slanted; // some one
} tli_lenses;

typedef struct {
    tl_vec3 target;
    tl_vec3 right, up, back; // unit vectors; `back` points at the camera
    tl_vec2 size;            // of the frame, in pixels
    float height;            // in units, at the target
    float pixels;            // in a unit, at the target
    float nearness;          // one over the distance to the target; zero without perspective
    bool depth;
    tli_lenses lenses;
} tli_view;

tli_view tli_view_of(const tl_scene *scene);
tli_view tli_pinned_view_of(const tl_scene *scene);
// For a complete camera.
tli_view tli_view_through(const tl_camera *camera, tl_vec2 size);

// What is wrong with a camera, or an empty text.
typedef struct {
    char text[80];
} tli_camera_fault;

// Checks a camera, and fills in its height.
tli_camera_fault tli_camera_complete(tl_camera *camera);

// From the top left of the frame.
tl_vec2 tli_view_pixel(const tli_view *view, tl_vec3 point);

// The view's right, up and back as unit vectors of a space.
tli_affine tli_view_facing(const tli_view *view, const tli_affine *space);

// Pans, zooms and orbits as the mouse says.
void tli_camera_follow_mouse(tl_scene *scene, const tl_input *input);
