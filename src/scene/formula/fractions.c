// Fractions and roots: rules 15 and 11.
#include "scene/formula/layout.h"

typedef struct {
    float up, down;
} Shifts;

#define BY_LEVEL(style, in_display, elsewhere)                              \
    ((style).level == TLI_TEX_DISPLAY ? TLI_TEX_CONSTANT(style, in_display) \
                                      : TLI_TEX_CONSTANT(style, elsewhere))

static Shifts shifts_without_bar(tli_tex_box top, tli_tex_box bottom, tli_tex_style style) {
    float up = BY_LEVEL(style, STACK_TOP_DISPLAY_STYLE_SHIFT_UP, STACK_TOP_SHIFT_UP);
    float down = BY_LEVEL(style, STACK_BOTTOM_DISPLAY_STYLE_SHIFT_DOWN, STACK_BOTTOM_SHIFT_DOWN);
    float gap = (up - top.depth) - (bottom.height - down);
    float lacking = tli_max(0, BY_LEVEL(style, STACK_DISPLAY_STYLE_GAP_MIN, STACK_GAP_MIN) - gap);
    return (Shifts){up + lacking / 2, down + lacking / 2};
}

static Shifts shifts_with_bar(tli_tex_box top, tli_tex_box bottom, float thickness, tli_tex_style style) {
    float axis = TLI_TEX_CONSTANT(style, AXIS_HEIGHT);
    float above = BY_LEVEL(style, FRACTION_NUM_DISPLAY_STYLE_GAP_MIN, FRACTION_NUMERATOR_GAP_MIN);
    float below = BY_LEVEL(style, FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN, FRACTION_DENOMINATOR_GAP_MIN);
    float up = BY_LEVEL(style, FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP, FRACTION_NUMERATOR_SHIFT_UP);
    float down =
        BY_LEVEL(style, FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN, FRACTION_DENOMINATOR_SHIFT_DOWN);
    return (Shifts){tli_max(up, axis + thickness / 2 + above + top.depth),
                    tli_max(down, -axis + thickness / 2 + below + bottom.height)};
}

// A fraction's delimiters have one size for each level, whatever its terms.
static void add_delimiter(tli_tex_layout *layout, tli_tex_box *fraction, const tli_tex_node *node,
                          uint32_t code, tli_tex_style style) {
    float height = (style.level == TLI_TEX_DISPLAY ? 2.39f : 1.15f) * style.scale;
    tli_tex_box delimiter = tli_tex_lay_delimiter(layout, node, code, height, style);
    tli_tex_place(layout, fraction, delimiter, fraction->width, 0);
    fraction->width += delimiter.width;
}

tli_tex_box tli_tex_lay_fraction(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box fraction = tli_tex_begin_box(layout);
    add_delimiter(layout, &fraction, node, node->code, style);
    tli_tex_style inner =
        style.level == TLI_TEX_DISPLAY ? tli_tex_at_level(style, TLI_TEX_TEXT) : tli_tex_script_style(style);
    tli_tex_box top = tli_tex_lay_list(layout, node->body, inner);
    tli_tex_box bottom = tli_tex_lay_list(layout, node->second, tli_tex_cramped(inner));
    float thickness = node->options & TLI_TEX_OWN_RULE ? tli_tex_in_ems(node->height, style)
                                                       : TLI_TEX_CONSTANT(style, FRACTION_RULE_THICKNESS);
    Shifts shifts = thickness > 0 ? shifts_with_bar(top, bottom, thickness, style)
                                  : shifts_without_bar(top, bottom, style);
    float left = fraction.width, width = tli_max(top.width, bottom.width);
    tli_tex_place(layout, &fraction, top, left + (width - top.width) / 2, shifts.up);
    tli_tex_place(layout, &fraction, bottom, left + (width - bottom.width) / 2, -shifts.down);
    tli_tex_add_rule(layout, &fraction, node,
                     (tl_vec2){left, TLI_TEX_CONSTANT(style, AXIS_HEIGHT) - thickness / 2},
                     (tl_vec2){width, thickness});
    fraction.width += width;
    add_delimiter(layout, &fraction, node, node->right_code, style);
    return fraction;
}

// Places a root's degree in the crook of its sign, and returns where the sign then starts.
static float add_degree(tli_tex_layout *layout, tli_tex_box *root, tli_tex_box degree, float bottom,
                        float top, tli_tex_style style) {
    float share = style.constants[HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT];
    float overlap = -TLI_TEX_CONSTANT(style, RADICAL_KERN_AFTER_DEGREE);
    float end = tli_max(TLI_TEX_CONSTANT(style, RADICAL_KERN_BEFORE_DEGREE) + degree.width, overlap);
    tli_tex_place(layout, root, degree, end - degree.width, bottom + share * (top - bottom));
    return end - overlap;
}

tli_tex_box tli_tex_lay_root(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box root = tli_tex_begin_box(layout);
    tli_tex_box degree =
        tli_tex_lay_list(layout, node->second, tli_tex_at_level(style, TLI_TEX_SCRIPT_SCRIPT));
    tli_tex_box body = tli_tex_lay_list(layout, node->body, tli_tex_cramped(style));
    float thickness = TLI_TEX_CONSTANT(style, RADICAL_RULE_THICKNESS);
    float gap = BY_LEVEL(style, RADICAL_DISPLAY_STYLE_VERTICAL_GAP, RADICAL_VERTICAL_GAP);
    float needed = body.height + body.depth + gap + thickness;
    tli_tex_box sign = tli_tex_make_tall(layout, node, 0x221A, needed, style);
    float top = body.height + gap + thickness + tli_max(0, sign.height - needed) / 2,
          bottom = top - sign.height;
    float left = node->second ? add_degree(layout, &root, degree, bottom, top, style) : 0;
    tli_tex_place(layout, &root, sign, left, bottom);
    tli_tex_place(layout, &root, body, left + sign.width, 0);
    tli_tex_add_rule(layout, &root, node, (tl_vec2){left + sign.width, top - thickness},
                     (tl_vec2){body.width, thickness});
    if (root.end > sign.end) layout->marks.items[sign.end].continues = true;
    root.width = left + sign.width + body.width;
    root.height = tli_max(root.height, top + TLI_TEX_CONSTANT(style, RADICAL_EXTRA_ASCENDER));
    return root;
}
