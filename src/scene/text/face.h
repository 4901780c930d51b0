// A font that is open for shaping, with the outlines of the glyphs used so far.
#pragma once

#include <hb.h>

#include <talus/text.h>

#include "base/array.h"
#include "base/map.h"
#include "scene/path/path.h"

typedef struct {
    hb_font_t *font; // at one unit for each unit of the design grid
    float unit;      // that unit, in ems
    tl_font_info info;
    TLI_ARRAY(tl_path) outlines;
    tli_map outline_of;            // from a glyph to its place in `outlines`
    float digit_width, sign_width; // the widest of each, in ems; zero until a figure needs them
} tli_face;

// Opens font number `index` of a file, whose bytes must outlast the face. NULL, with an error that starts
// with `source`, if the file is no font with outlines.
tli_face *tli_face_open(tl_bytes file, uint32_t index, const char *source);
void tli_face_close(tli_face *face);

// A glyph's outline in ems, until the next call. NULL if memory runs out.
const tl_path *tli_face_outline(tli_face *face, uint32_t glyph);

// The face of a font asset, or NULL while it has no value.
tli_face *tli_font_face(const tl_assets *assets, tl_font font);

// Each has an object file to itself, so that a program links only those that it names.
struct tl_typeface {
    const char *name; // for errors
    tl_bytes file;
};

// The file that the build embedded.
tl_bytes tli_default_font(void);
