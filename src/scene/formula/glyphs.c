// Finds a character's glyph, and makes a box of it.
#include "base/utf8.h"
#include "scene/formula/alphabets.h"
#include "scene/formula/layout.h"
#include "scene/text/bidi.h"

// A text font's letters are larger in their em than those of TeX's fonts.
#define FALLBACK_SCALE 0.85f

enum { RADICAL = 0x221A };

static tli_tex_glyph in_math_font(tli_tex_layout *layout, uint32_t code, tli_tex_style style) {
    uint32_t script = style.level >= TLI_TEX_SCRIPT ? (uint32_t)style.level - TLI_TEX_TEXT : 0;
    return tli_tex_glyph_for(layout->font, code, script, layout->problem);
}

static tli_tex_glyph in_fallback(tli_tex_layout *layout, uint32_t code) {
    if (!layout->fallback.face) {
        tli_face *face =
            layout->problem->found ? NULL : tli_face_open(tli_default_font(), 0, "the default font");
        tli_tex_allocated(layout->problem, face != NULL);
        if (!face) return (tli_tex_glyph){0};
        tli_tex_font_use(&layout->fallback, face, FALLBACK_SCALE);
    }
    return tli_tex_glyph_for(&layout->fallback, code, 0, layout->problem);
}

tli_tex_glyph tli_tex_find_glyph(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code,
                                 tli_tex_style style) {
    tli_tex_glyph glyph = in_math_font(layout, code, style);
    uint32_t plain = node->plain_code ? node->plain_code : code;
    if (!glyph.face) glyph = in_math_font(layout, tli_tex_in_alphabet(plain, TLI_TEX_MATH_ITALIC), style);
    bool needs_shaping = !glyph.face && tli_bidi_is_needed(&plain, 1);
    if (!glyph.face && !needs_shaping) glyph = in_fallback(layout, plain);
    if (glyph.face) return glyph;
    char character[5] = {0};
    tli_utf8_encode(plain, character);
    tli_tex_refuse(layout->problem, TL_ERROR_FORMAT, node->origin,
                   needs_shaping ? "%s (U+%04X) is of a script that runs right to left; write it around the "
                                   "formula, in a tl_rich_text"
                                 : "the font has no %s (U+%04X); give a font that has, or draw it as text",
                   character, plain);
    return glyph;
}

tli_tex_box tli_tex_glyph_box(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_glyph glyph,
                              float scale) {
    tli_tex_box box = tli_tex_begin_box(layout);
    box.width = scale * glyph.advance;
    box.height = scale * glyph.height;
    box.depth = scale * glyph.depth;
    box.accent_x = scale * glyph.accent_x;
    tli_tex_add_mark(layout, &box,
                     (tli_tex_mark){.kind = TLI_TEX_MARK_GLYPH,
                                    .origin = node->origin,
                                    .color = node->color,
                                    .size = {scale * glyph.scale, scale * glyph.scale},
                                    .face = glyph.face,
                                    .id = glyph.id});
    return box;
}

tli_tex_box tli_tex_center_on_axis(tli_tex_layout *layout, tli_tex_box box, tli_tex_style style) {
    tli_tex_box centered = box;
    centered.height = centered.depth = 0;
    tli_tex_place(layout, &centered, box, 0,
                  TLI_TEX_CONSTANT(style, AXIS_HEIGHT) - (box.height - box.depth) / 2);
    return centered;
}

// An operator's advance already holds its italic correction.
static tli_tex_box lay_operator(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_style style) {
    tli_tex_glyph glyph = tli_tex_find_glyph(layout, node, node->code, style);
    if (style.level == TLI_TEX_DISPLAY) glyph = tli_tex_display_form(layout, glyph);
    tli_tex_box box = tli_tex_glyph_box(layout, node, glyph, style.scale);
    box.italic = style.scale * glyph.italic;
    return tli_tex_center_on_axis(layout, box, style);
}

static bool is_within_word(const tli_tex_node *node) {
    const tli_tex_node *next = node->next;
    return node->in_word && next && (next->in_word || next->kind == TLI_TEX_SPACE) && !node->superscript;
}

tli_tex_box tli_tex_lay_symbol(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_style style) {
    if (node->atom == TLI_TEX_OP) return lay_operator(layout, node, style);
    tli_tex_glyph glyph = tli_tex_find_glyph(layout, node, node->code, style);
    tli_tex_box box = tli_tex_glyph_box(layout, node, glyph, style.scale);
    if (node->code == RADICAL)
        return tli_tex_center_on_axis(layout, box, style); // its glyph hangs from the baseline
    box.is_character = true;
    box.glyph = glyph.face == layout->font->face ? glyph.id : 0;
    box.italic = is_within_word(node) ? 0 : style.scale * glyph.italic;
    box.width += box.italic;
    return box;
}
