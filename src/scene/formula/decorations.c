// What is drawn on or around a box: accents (rule 12), bars (rules 9 and 10), frames and strikes.
#include "scene/formula/layout.h"

static tli_tex_box lay_body(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    return tli_tex_lay_list(layout, node->body,
                            node->options & TLI_TEX_BELOW ? style : tli_tex_cramped(style));
}

static tli_tex_box lay_accent_sign(tli_tex_layout *layout, const tli_tex_node *node, float width,
                                   tli_tex_style style) {
    if (node->options & TLI_TEX_SPANNING) return tli_tex_make_wide(layout, node, node->code, width, style);
    if (node->options & TLI_TEX_WIDE)
        return tli_tex_make_wide(layout, node, node->code, 0.85f * width, style);
    tli_tex_glyph glyph = tli_tex_find_glyph(layout, node, node->code, style);
    if (glyph.face != layout->font->face || node->options & TLI_TEX_BELOW)
        glyph.accent_x = (glyph.left + glyph.right) / 2;
    return tli_tex_glyph_box(layout, node, glyph, style.scale);
}

// Accents are designed to sit on an x, or under the baseline.
tli_tex_box tli_tex_lay_accent(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box body = lay_body(layout, node, style);
    bool below = node->options & TLI_TEX_BELOW, spans = node->options & TLI_TEX_SPANNING;
    tli_tex_box sign = lay_accent_sign(layout, node, body.width, style);
    float x = spans ? body.width / 2 : below ? (body.width - body.italic) / 2 : body.accent_x;
    float y = below ? -body.depth : tli_max(0, body.height - TLI_TEX_CONSTANT(style, ACCENT_BASE_HEIGHT));
    tli_tex_box accented = body;
    if (spans) {
        accented = tli_tex_begin_box(layout);
        accented.width = tli_max(body.width, sign.width);
        accented.accent_x = x = accented.width / 2;
        tli_tex_place(layout, &accented, body, x - body.width / 2, 0);
    }
    tli_tex_place(layout, &accented, sign, x - sign.accent_x, y);
    return accented;
}

tli_tex_box tli_tex_lay_bar(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box box = lay_body(layout, node, style);
    box.is_character = false;
    box.italic = 0;
    if (node->options & TLI_TEX_BELOW) {
        float thickness = TLI_TEX_CONSTANT(style, UNDERBAR_RULE_THICKNESS);
        float y = -box.depth - TLI_TEX_CONSTANT(style, UNDERBAR_VERTICAL_GAP) - thickness;
        tli_tex_add_rule(layout, &box, node, (tl_vec2){0, y}, (tl_vec2){box.width, thickness});
        box.depth += TLI_TEX_CONSTANT(style, UNDERBAR_EXTRA_DESCENDER);
    } else {
        float y = box.height + TLI_TEX_CONSTANT(style, OVERBAR_VERTICAL_GAP);
        tli_tex_add_rule(layout, &box, node, (tl_vec2){0, y},
                         (tl_vec2){box.width, TLI_TEX_CONSTANT(style, OVERBAR_RULE_THICKNESS)});
        box.height += TLI_TEX_CONSTANT(style, OVERBAR_EXTRA_ASCENDER);
    }
    return box;
}

static void mirror(tli_tex_layout *layout, tli_tex_box box) {
    for (uint32_t i = box.first; i < box.end; i++) {
        tli_tex_mark *mark = &layout->marks.items[i];
        mark->at.x = box.width - mark->at.x;
        mark->size.x = -mark->size.x;
    }
}

tli_tex_box tli_tex_lay_adjusted(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box box = tli_tex_begin_box(layout), body = tli_tex_lay_list(layout, node->body, style);
    if (node->options & TLI_TEX_HIDDEN) layout->marks.count = body.end = body.first;
    if (node->options & TLI_TEX_MIRRORED) mirror(layout, body);
    if (node->options & TLI_TEX_ON_AXIS) body = tli_tex_center_on_axis(layout, body, style);
    box.width = node->options & TLI_TEX_OWN_WIDTH ? tli_tex_in_ems(node->width, style) : body.width;
    tli_tex_place(layout, &box, body, node->align * (box.width - body.width),
                  tli_tex_in_ems(node->shift, style));
    if (node->options & TLI_TEX_NO_HEIGHT) box.height = 0;
    if (node->options & TLI_TEX_NO_DEPTH) box.depth = 0;
    return box;
}

static void add_stroke(tli_tex_layout *layout, tli_tex_box *box, const tli_tex_node *node,
                       tli_tex_mark_kind kind, tl_vec2 from, tl_vec2 to, float thickness) {
    tli_tex_add_mark(layout, box,
                     (tli_tex_mark){.kind = kind,
                                    .origin = node->origin,
                                    .color = node->color,
                                    .at = from,
                                    .size = {to.x - from.x, to.y - from.y},
                                    .thickness = thickness});
}

tli_tex_box tli_tex_lay_frame(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    // The background comes first, to lie behind, and gets its size afterwards.
    tli_tex_box box = tli_tex_begin_box(layout);
    if (node->background)
        tli_tex_add_mark(layout, &box,
                         (tli_tex_mark){.kind = TLI_TEX_MARK_RECTANGLE,
                                        .origin = node->origin,
                                        .color = node->background});
    bool has_background = box.end > box.first, is_round = node->options & TLI_TEX_ROUND;
    tli_tex_box body = tli_tex_lay_list(layout, node->body, style);
    float line = node->options & TLI_TEX_OUTLINED ? 0.04f * style.size : 0;
    float margin = (is_round ? 0.15f : 0.3f) * style.size + line, tall = body.height + body.depth;
    tl_vec2 size = {body.width + 2 * margin, tall + 2 * margin};
    if (is_round) size.x = size.y = tli_max(size.x, size.y);
    tli_tex_place(layout, &box, body, (size.x - body.width) / 2, 0);
    box.width = size.x;
    box.height += (size.y - tall) / 2;
    box.depth += (size.y - tall) / 2;
    if (has_background) {
        layout->marks.items[box.first].at = (tl_vec2){0, -box.depth};
        layout->marks.items[box.first].size = size;
    }
    if (line > 0)
        add_stroke(layout, &box, node, is_round ? TLI_TEX_MARK_CIRCLE : TLI_TEX_MARK_OUTLINE,
                   (tl_vec2){line / 2, line / 2 - box.depth},
                   (tl_vec2){box.width - line / 2, box.height - line / 2}, line);
    return box;
}

static void add_slash(tli_tex_layout *layout, tli_tex_box *box, const tli_tex_node *node,
                      tli_tex_style style) {
    tli_tex_box slash =
        tli_tex_glyph_box(layout, node, tli_tex_find_glyph(layout, node, '/', style), style.scale);
    float rise = ((box->height - box->depth) - (slash.height - slash.depth)) / 2;
    tli_tex_place(layout, box, slash, (box->width - slash.width) / 2, rise);
}

// The lines reach a little past the box, and take no room.
tli_tex_box tli_tex_lay_strike(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box box = tli_tex_lay_list(layout, node->body, style);
    float reach = 0.1f * style.scale, line = 0.046f * style.scale,
          middle = TLI_TEX_CONSTANT(style, AXIS_HEIGHT);
    float left = -reach / 2, right = box.width + reach / 2, top = box.height + reach,
          bottom = -box.depth - reach;
    if (node->options & TLI_TEX_RISING)
        add_stroke(layout, &box, node, TLI_TEX_MARK_LINE, (tl_vec2){left, bottom}, (tl_vec2){right, top},
                   line);
    if (node->options & TLI_TEX_FALLING)
        add_stroke(layout, &box, node, TLI_TEX_MARK_LINE, (tl_vec2){left, top}, (tl_vec2){right, bottom},
                   line);
    if (node->options & TLI_TEX_LEVEL)
        add_stroke(layout, &box, node, TLI_TEX_MARK_LINE, (tl_vec2){left, middle}, (tl_vec2){right, middle},
                   line);
    if (node->options & TLI_TEX_SLASHED) add_slash(layout, &box, node, style);
    return box;
}

tli_tex_box tli_tex_lay_rule(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_box box = tli_tex_begin_box(layout);
    box.width = tli_tex_in_ems(node->width, style);
    tli_tex_add_rule(layout, &box, node, (tl_vec2){0, tli_tex_in_ems(node->shift, style)},
                     (tl_vec2){box.width, tli_tex_in_ems(node->height, style)});
    return box;
}
