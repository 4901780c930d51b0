// Lays a tree out by the rules of The TeXbook's Appendix G, with an OpenType MATH font's constants. There is
// no tree of boxes: a box is a run of marks in one array, and placing it moves them.
#pragma once

#include "scene/formula/font.h"
#include "scene/formula/tree.h"

typedef enum {
    TLI_TEX_MARK_GLYPH,
    TLI_TEX_MARK_RECTANGLE,
    TLI_TEX_MARK_OUTLINE,
    TLI_TEX_MARK_CIRCLE,
    TLI_TEX_MARK_LINE,
    TLI_TEX_MARK_DASHES,
    TLI_TEX_MARK_UNIT_BEGIN,
    TLI_TEX_MARK_UNIT_END,
} tli_tex_mark_kind;

// Something to emit.
typedef struct {
    tli_tex_mark_kind kind;
    uint32_t origin, color;
    tl_vec2 at;      // a glyph's origin, a corner or an end
    tl_vec2 size;    // a glyph's scale, or the way to the other corner or end
    float thickness; // of a stroke
    tli_face *face;
    uint32_t id;    // a glyph, or a tl_unit
    bool continues; // the symbol of the mark before
} tli_tex_mark;

typedef struct {
    tli_tex_font *font;
    tli_tex_font fallback; // the default text font, opened for the first character that `font` lacks
    tli_tex_problem *problem;
    TLI_ARRAY(tli_tex_mark) marks;
    bool within_lines, within_cells;
} tli_tex_layout;

typedef struct {
    const float *constants;
    tli_tex_level level;
    bool cramped; // under something, so that superscripts stay lower
    float size;   // of text, as \large changes it
    float scale;  // of this level
} tli_tex_style;

#define TLI_TEX_CONSTANT(style, name) ((style).constants[HB_OT_MATH_CONSTANT_##name] * (style).scale)

// ---- layout.c ----

// Replaces the marks with those of a formula.
tli_tex_box tli_tex_lay_formula(tli_tex_layout *layout, tli_tex_node *formula, bool in_line);
void tli_tex_layout_release(tli_tex_layout *layout);

tli_tex_style tli_tex_at_level(tli_tex_style style, tli_tex_level level);
tli_tex_style tli_tex_script_style(tli_tex_style style);
tli_tex_style tli_tex_cramped(tli_tex_style style);
float tli_tex_in_ems(tli_tex_length length, tli_tex_style style);

// An empty box, for what is laid out next.
tli_tex_box tli_tex_begin_box(const tli_tex_layout *layout);
// Moves a part, and grows a box's height and depth around it. Each part must be placed once.
void tli_tex_place(tli_tex_layout *layout, tli_tex_box *box, tli_tex_box part, float x, float y);
// Adds a mark to a box whose marks are the last so far.
void tli_tex_add_mark(tli_tex_layout *layout, tli_tex_box *box, tli_tex_mark mark);
// Likewise a filled rectangle from its bottom left corner, in the node's colour. The box grows around it.
void tli_tex_add_rule(tli_tex_layout *layout, tli_tex_box *box, const tli_tex_node *node, tl_vec2 at,
                      tl_vec2 size);

tli_tex_box tli_tex_lay_list(tli_tex_layout *layout, tli_tex_node *first, tli_tex_style style);
// A node without its scripts.
tli_tex_box tli_tex_lay_nucleus(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style);

// ---- glyphs.c ----

// From the maths font, or else the fallback; a problem if neither has it.
tli_tex_glyph tli_tex_find_glyph(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code,
                                 tli_tex_style style);
// Its height and depth are those of its ink, so one may be negative.
tli_tex_box tli_tex_glyph_box(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_glyph glyph,
                              float scale);
tli_tex_box tli_tex_lay_symbol(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_style style);
tli_tex_box tli_tex_center_on_axis(tli_tex_layout *layout, tli_tex_box box, tli_tex_style style);

// ---- stretch.c ----

// A character at least so tall, or so wide with its ink starting at 0.
tli_tex_box tli_tex_make_tall(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code, float height,
                              tli_tex_style style);
tli_tex_box tli_tex_make_wide(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code, float width,
                              tli_tex_style style);
// A tall character about the axis, or for code 0 the space that stands for none.
tli_tex_box tli_tex_lay_delimiter(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code,
                                  float height, tli_tex_style style);
// The form of a large operator for a display.
tli_tex_glyph tli_tex_display_form(tli_tex_layout *layout, tli_tex_glyph glyph);

// ---- scripts.c, fractions.c, decorations.c and table.c ----

typedef tli_tex_box tli_tex_lay(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style);

tli_tex_lay tli_tex_lay_atom; // with its scripts
tli_tex_lay tli_tex_lay_fraction, tli_tex_lay_root;
tli_tex_lay tli_tex_lay_accent, tli_tex_lay_bar, tli_tex_lay_adjusted, tli_tex_lay_frame, tli_tex_lay_strike,
    tli_tex_lay_rule;
tli_tex_lay tli_tex_lay_table;
