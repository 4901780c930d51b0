// What the layout needs of a font, in ems. HarfBuzz works out a glyph's extents from its outline each time,
// so they are kept here.
#pragma once

#include <hb-ot.h>

#include "scene/formula/problem.h"
#include "scene/text/face.h"

typedef struct {
    tli_face *face; // NULL if the font has no such glyph
    uint32_t id;
    float scale;                      // from the face's ems to the formula's; the rest already has it
    float advance, italic, accent_x;  // as in tli_tex_box
    float left, right, height, depth; // of its ink
} tli_tex_glyph;

typedef struct {
    tli_face *face; // borrowed
    float scale;
    float constants[HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT + 1]; // percentages as fractions
    TLI_ARRAY(tli_tex_glyph) glyphs;
    tli_map glyph_of; // to a place in `glyphs`
} tli_tex_font;

// Starts over with another face, drawn at `scale` times its size.
void tli_tex_font_use(tli_tex_font *font, tli_face *face, float scale);
void tli_tex_font_release(tli_tex_font *font);

bool tli_tex_has_math_table(const tli_face *face);

tli_tex_glyph tli_tex_glyph_by_id(tli_tex_font *font, uint32_t id, tli_tex_problem *problem);
// `script` is 0, or 1 or 2 for the sturdier forms that a font has for scripts and their scripts.
tli_tex_glyph tli_tex_glyph_for(tli_tex_font *font, uint32_t code, uint32_t script, tli_tex_problem *problem);

// The file that the build embedded; empty if it found none.
tl_bytes tli_default_math_font(void);
