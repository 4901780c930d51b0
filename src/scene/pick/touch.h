// Whether a ray touches one primitive, and how near the camera.
#pragma once

#include "scene/pick/ray.h"
#include "scene/project/sketch.h"

// What a miss gives in place of a z.
#define TLI_UNTOUCHED (-INFINITY)

// Give the first three for each drawable. The rest is memory for the work, and starts as zero.
typedef struct {
    tli_ray ray;
    tli_affine space; // from the drawable's to the ray's
    float widening;   // from a stroke's width to ray space
    tl_path outline;
    tli_flat_path flat;
} tli_hit_test;

// These give the nearest z in ray space at which the ray touches. Without memory they miss, with the error
// set.

// What can be seen of it.
float tli_feel(tli_hit_test *feeler, const tli_primitive *primitive);
// What it lets through as a clip.
float tli_feel_region(tli_hit_test *feeler, const tli_primitive *primitive);

void tli_feeler_release(tli_hit_test *feeler);
