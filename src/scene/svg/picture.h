// What an SVG file becomes: a flat list of emit calls. Its transforms are already applied, so all of it lies
// in one space, of CSS pixels with y up and the viewport's centre at the origin.
//
//     bytes → xml.c → elements → cascade.c → their declarations → draw.c → commands → kind.c
#pragma once

#include <talus/svg.h>

#include "scene/path/path.h"

enum { TLI_SVG_MAX_SIZE = 32 << 20 };

// A colour with this red stands for the drawable's, times its alpha.
#define TLI_SVG_GIVEN_RED (-1.0f)

typedef enum {
    TLI_SVG_DO_NOTHING, // a clip that proved needless
    TLI_SVG_DO_PATH,
    TLI_SVG_DO_BOX, // a path that is an upright rectangle or a circle
    TLI_SVG_DO_TEXT,
    TLI_SVG_DO_CLIP,
    TLI_SVG_DO_OPACITY,
    TLI_SVG_DO_POP,
    TLI_SVG_DO_BEGIN_PART,
    TLI_SVG_DO_END_PART,
} tli_svg_action;

typedef struct {
    tli_svg_action action;
    tl_style style;                          // a clip uses the rule alone
    uint32_t fill_gradient, stroke_gradient; // places in `gradients`, counted from 1; else 0
    tl_path path;
    union {
        struct {
            tl_vec2 center, size;
            float radius;
        } box;
        size_t run;  // its place in `runs`
        size_t name; // where it starts in `strings`
        float opacity;
    };
} tli_svg_command;

typedef struct {
    tl_gradient gradient; // with a count of stops, but no address
    size_t first_stop;
} tli_svg_gradient;

// Characters of one look, set from where the run before ended. Lengths are in the text's space, with y up.
typedef struct {
    size_t text; // where it starts in `strings`
    tl_mat4 space;
    float size;
    bool sets_x, sets_y; // either starts a chunk, which is the runs that are anchored together
    tl_vec2 at, shift;
    float anchor; // the share of its chunk that lies left of `at`
    float rise;   // of its baseline
} tli_svg_run;

// All zero is empty.
typedef struct {
    tl_svg_file_info info; // first, since it is the asset's public value
    TLI_ARRAY(tli_svg_command) commands;
    TLI_ARRAY(tli_svg_gradient) gradients;
    TLI_ARRAY(tl_gradient_stop) stops;
    TLI_ARRAY(tli_svg_run) runs;
    TLI_ARRAY(char) strings;
} tli_svg_picture;

// Fills an empty picture, which on failure stays empty. `name` is for errors and warnings.
bool tli_svg_read(tli_svg_picture *picture, tl_bytes contents, const char *name);
void tli_svg_picture_release(tli_svg_picture *picture);
