// Scripts beside an atom, and limits above and below one: rules 18 and 13a.
#include "scene/formula/layout.h"

typedef struct {
    bool has_upper, has_lower;
    tli_tex_box upper, lower;
} Scripts;

static Scripts lay_scripts(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_style small = tli_tex_script_style(style);
    Scripts scripts = {.has_upper = node->superscript != NULL, .has_lower = node->subscript != NULL};
    if (node->superscript) scripts.upper = tli_tex_lay_list(layout, node->superscript, small);
    if (node->subscript) scripts.lower = tli_tex_lay_list(layout, node->subscript, tli_tex_cramped(small));
    return scripts;
}

// How far a glyph's corner lets a neighbour come, at a height above its baseline.
static float corner_kern(const tli_tex_layout *layout, tli_tex_box box, hb_ot_math_kern_t corner,
                         float height, float scale) {
    const tli_face *face = layout->font->face;
    if (box.glyph == 0) return 0;
    float units = tli_min(tli_max(height / (scale * face->unit), -1e6f), 1e6f);
    return scale * face->unit *
           (float)hb_ot_math_get_glyph_kerning(face->font, box.glyph, corner, (hb_position_t)units);
}

// A base and its script are kerned at two heights, where each ends towards the other.
static float script_kern(const tli_tex_layout *layout, tli_tex_box base, tli_tex_box script, float y,
                         bool upper, tli_tex_style style) {
    if (!base.is_character) return 0;
    float heights[] = {upper ? base.height : -base.depth, y + (upper ? -script.depth : script.height)},
          kerns[2];
    for (size_t i = 0; i < 2; i++)
        kerns[i] = corner_kern(layout, base, upper ? HB_OT_MATH_KERN_TOP_RIGHT : HB_OT_MATH_KERN_BOTTOM_RIGHT,
                               heights[i], style.scale) +
                   corner_kern(layout, script, upper ? HB_OT_MATH_KERN_BOTTOM_LEFT : HB_OT_MATH_KERN_TOP_LEFT,
                               heights[i] - y, tli_tex_script_style(style).scale);
    return tli_min(kerns[0], kerns[1]);
}

typedef struct {
    float up, down;
} Shifts;

static Shifts find_shifts(tli_tex_box base, const Scripts *scripts, tli_tex_style style) {
    float up = style.cramped ? TLI_TEX_CONSTANT(style, SUPERSCRIPT_SHIFT_UP_CRAMPED)
                             : TLI_TEX_CONSTANT(style, SUPERSCRIPT_SHIFT_UP);
    float down = TLI_TEX_CONSTANT(style, SUBSCRIPT_SHIFT_DOWN);
    if (!base.is_character) {
        up = tli_max(up, base.height - TLI_TEX_CONSTANT(style, SUPERSCRIPT_BASELINE_DROP_MAX));
        down = tli_max(down, base.depth + TLI_TEX_CONSTANT(style, SUBSCRIPT_BASELINE_DROP_MIN));
    }
    if (!scripts->has_upper)
        return (Shifts){0, tli_max(down, scripts->lower.height - TLI_TEX_CONSTANT(style, SUBSCRIPT_TOP_MAX))};
    up = tli_max(up, scripts->upper.depth + TLI_TEX_CONSTANT(style, SUPERSCRIPT_BOTTOM_MIN));
    float bottom = up - scripts->upper.depth;
    float lacking =
        TLI_TEX_CONSTANT(style, SUB_SUPERSCRIPT_GAP_MIN) - (bottom - (scripts->lower.height - down));
    if (!scripts->has_lower || lacking <= 0) return (Shifts){up, down};
    float room = TLI_TEX_CONSTANT(style, SUPERSCRIPT_BOTTOM_MAX_WITH_SUBSCRIPT) - bottom;
    float lift = tli_min(lacking, tli_max(0, room));
    return (Shifts){up + lift, down + lacking - lift};
}

static tli_tex_box attach_beside(tli_tex_layout *layout, tli_tex_box base, const Scripts *scripts,
                                 tli_tex_style style) {
    tli_tex_box atom = tli_tex_begin_box(layout);
    Shifts shifts = find_shifts(base, scripts, style);
    tli_tex_place(layout, &atom, base, 0, 0);
    atom.width = base.width - base.italic;
    if (scripts->has_upper) {
        float x = base.width + script_kern(layout, base, scripts->upper, shifts.up, true, style);
        tli_tex_place(layout, &atom, scripts->upper, x, shifts.up);
        atom.width = x + scripts->upper.width;
    }
    if (scripts->has_lower) {
        float x =
            base.width - base.italic + script_kern(layout, base, scripts->lower, -shifts.down, false, style);
        tli_tex_place(layout, &atom, scripts->lower, x, -shifts.down);
        float end = x + scripts->lower.width;
        atom.width = scripts->has_upper ? tli_max(atom.width, end) : end;
    }
    atom.width += TLI_TEX_CONSTANT(style, SPACE_AFTER_SCRIPT);
    return atom;
}

static tli_tex_box attach_limits(tli_tex_layout *layout, tli_tex_box base, const Scripts *scripts,
                                 tli_tex_style style) {
    tli_tex_box atom = tli_tex_begin_box(layout), upper = scripts->upper, lower = scripts->lower;
    float slant = base.is_character ? 0 : base.italic / 2, padding = 0.1f * style.scale;
    atom.width = tli_max(base.width, tli_max(upper.width, lower.width));
    tli_tex_place(layout, &atom, base, (atom.width - base.width) / 2, 0);
    if (scripts->has_upper) {
        float rise = tli_max(TLI_TEX_CONSTANT(style, UPPER_LIMIT_BASELINE_RISE_MIN),
                             TLI_TEX_CONSTANT(style, UPPER_LIMIT_GAP_MIN) + upper.depth);
        tli_tex_place(layout, &atom, upper, (atom.width - upper.width) / 2 + slant, base.height + rise);
        atom.height += padding;
    }
    if (scripts->has_lower) {
        float drop = tli_max(TLI_TEX_CONSTANT(style, LOWER_LIMIT_BASELINE_DROP_MIN),
                             TLI_TEX_CONSTANT(style, LOWER_LIMIT_GAP_MIN) + lower.height);
        tli_tex_place(layout, &atom, lower, (atom.width - lower.width) / 2 - slant, -base.depth - drop);
        atom.depth += padding;
    }
    return atom;
}

// Its labels sit close to the shaft, as they reach no further than its head.
static tli_tex_box lay_arrow(tli_tex_layout *layout, const tli_tex_node *node, const Scripts *scripts,
                             tli_tex_style style) {
    float bearing = 0.056f * style.scale, labels = tli_max(scripts->upper.width, scripts->lower.width);
    tli_tex_box arrow = tli_tex_begin_box(layout);
    tli_tex_box shaft = tli_tex_make_wide(layout, node, node->code, labels + 0.55f * style.scale, style);
    tli_tex_place(layout, &arrow, shaft, bearing, 0);
    arrow.width = shaft.width + 2 * bearing;
    arrow.height = tli_max(arrow.height - 0.14f * style.scale, 0.37f * style.scale);
    return arrow;
}

tli_tex_box tli_tex_lay_atom(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    if (node->kind == TLI_TEX_ARROW) {
        Scripts labels = lay_scripts(layout, node, style);
        return attach_limits(layout, lay_arrow(layout, node, &labels, style), &labels, style);
    }
    tli_tex_box base = tli_tex_lay_nucleus(layout, node, style);
    if (!node->superscript && !node->subscript) return base;
    Scripts scripts = lay_scripts(layout, node, style);
    bool has_limits = node->limits == TLI_TEX_LIMITS ||
                      (node->limits == TLI_TEX_DISPLAY_LIMITS && style.level == TLI_TEX_DISPLAY);
    return has_limits ? attach_limits(layout, base, &scripts, style)
                      : attach_beside(layout, base, &scripts, style);
}
