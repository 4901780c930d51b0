// An outline as a morph sees it: outer contours by falling size, each with its holes.
#pragma once

#include "scene/path/path.h"

typedef struct {
    const tli_flat_point *points;
    size_t count;
    float area; // below zero for a hole
    tl_bounds bounds;
    size_t around;                 // of a hole: the place of the outer contour that it lies in
    size_t first_hole, hole_count; // of an outer one
    bool closed;

    // How a blend goes along it.
    bool reversed, is_directed;
    float start; // the share of its length at which a closed contour is taken to begin
    size_t line; // the one that was last asked for a point, since the next is usually near
} tli_contour;

typedef struct {
    tli_flat_path flat;
    TLI_ARRAY(tli_contour) all; // the outer ones come first
    size_t outer_count;
    bool clockwise; // its greatest contour is
    tli_flat_point middle;
} tli_contours;

// Into one that is all zeros, which is to be released either way. False without memory.
bool tli_contours_read(tli_contours *outline, const tl_path *path);
void tli_contours_release(tli_contours *outline);
