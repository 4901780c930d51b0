// Styles, boxes, and lists of atoms with the spaces between them.
#include "scene/formula/layout.h"

tli_tex_style tli_tex_at_level(tli_tex_style style, tli_tex_level level) {
    if (level != TLI_TEX_SAME_STYLE) style.level = level;
    style.scale = style.size;
    if (style.level == TLI_TEX_SCRIPT)
        style.scale *= style.constants[HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN];
    if (style.level == TLI_TEX_SCRIPT_SCRIPT)
        style.scale *= style.constants[HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN];
    return style;
}

tli_tex_style tli_tex_script_style(tli_tex_style style) {
    return tli_tex_at_level(style, style.level < TLI_TEX_SCRIPT ? TLI_TEX_SCRIPT : TLI_TEX_SCRIPT_SCRIPT);
}

tli_tex_style tli_tex_cramped(tli_tex_style style) {
    style.cramped = true;
    return style;
}

float tli_tex_in_ems(tli_tex_length length, tli_tex_style style) {
    return length.em * style.size + length.mu * style.scale / 18;
}

tli_tex_box tli_tex_begin_box(const tli_tex_layout *layout) {
    return (tli_tex_box){.first = (uint32_t)layout->marks.count, .end = (uint32_t)layout->marks.count};
}

void tli_tex_place(tli_tex_layout *layout, tli_tex_box *box, tli_tex_box part, float x, float y) {
    if (x != 0 || y != 0)
        for (uint32_t i = part.first; i < part.end; i++) {
            layout->marks.items[i].at.x += x;
            layout->marks.items[i].at.y += y;
        }
    box->height = tli_max(box->height, part.height + y);
    box->depth = tli_max(box->depth, part.depth - y);
    if (part.first < box->first) box->first = part.first;
    if (part.end > box->end) box->end = part.end;
}

void tli_tex_add_mark(tli_tex_layout *layout, tli_tex_box *box, tli_tex_mark mark) {
    if (!layout->problem->found) tli_tex_allocated(layout->problem, tli_array_push(&layout->marks, mark));
    box->end = (uint32_t)layout->marks.count;
}

void tli_tex_add_rule(tli_tex_layout *layout, tli_tex_box *box, const tli_tex_node *node, tl_vec2 at,
                      tl_vec2 size) {
    box->height = tli_max(box->height, at.y + size.y);
    box->depth = tli_max(box->depth, -at.y);
    if (size.x <= 0 || size.y <= 0) return;
    tli_tex_add_mark(layout, box,
                     (tli_tex_mark){.kind = TLI_TEX_MARK_RECTANGLE,
                                    .origin = node->origin,
                                    .color = node->color,
                                    .at = at,
                                    .size = size});
}

// In mu, from the class on the left to the class on the right. Negative ones vanish in scripts.
// clang-format off
static const signed char SPACES[8][8] = {
    //                 ord  op bin rel open close punct inner
    [TLI_TEX_ORD]   = {  0,  3, -4, -5,   0,    0,    0,   -3},
    [TLI_TEX_OP]    = {  3,  3,  0, -5,   0,    0,    0,   -3},
    [TLI_TEX_BIN]   = { -4, -4,  0,  0,  -4,    0,    0,   -4},
    [TLI_TEX_REL]   = { -5, -5,  0,  0,  -5,    0,    0,   -5},
    [TLI_TEX_OPEN]  = {  0,  0,  0,  0,   0,    0,    0,    0},
    [TLI_TEX_CLOSE] = {  0,  3, -4, -5,   0,    0,    0,   -3},
    [TLI_TEX_PUNCT] = { -3, -3,  0, -3,  -3,   -3,   -3,   -3},
    [TLI_TEX_INNER] = { -3,  3, -4, -5,  -3,    0,   -3,   -3},
};
// clang-format on

static float space_between(tli_tex_class left, tli_tex_class right, tli_tex_style style) {
    if (left == TLI_TEX_NO_ATOM || right == TLI_TEX_NO_ATOM) return 0;
    float mu = SPACES[left][right];
    if (mu < 0) mu = style.level < TLI_TEX_SCRIPT ? -mu : 0;
    return mu * style.scale / 18;
}

// A binary operator without an operand on each side is a sign, as in -x.
static tli_tex_class class_in_list(const tli_tex_node *node, tli_tex_class before) {
    if (node->atom != TLI_TEX_BIN) return node->atom;
    if (before != TLI_TEX_ORD && before != TLI_TEX_CLOSE && before != TLI_TEX_INNER) return TLI_TEX_ORD;
    const tli_tex_node *next = node->next;
    while (next && next->atom == TLI_TEX_NO_ATOM) next = next->next;
    bool lacks_operand =
        !next || next->atom == TLI_TEX_REL || next->atom == TLI_TEX_CLOSE || next->atom == TLI_TEX_PUNCT;
    return lacks_operand ? TLI_TEX_ORD : TLI_TEX_BIN;
}

static tli_tex_style switched(tli_tex_style style, const tli_tex_node *node) {
    if (node->size > 0) style.size = node->size;
    if (node->level == TLI_TEX_SAME_STYLE ||
        (node->options & TLI_TEX_OR_SMALLER && style.level >= node->level))
        return tli_tex_at_level(style, TLI_TEX_SAME_STYLE);
    style.cramped = false;
    return tli_tex_at_level(style, node->level);
}

static bool grows(const tli_tex_node *node) {
    return node->kind == TLI_TEX_DELIMITER && node->height.em == 0;
}

// Lays out all but the delimiters that grow, and returns how tall those must be.
static float measure_list(tli_tex_layout *layout, tli_tex_node *first, tli_tex_style style) {
    float axis = TLI_TEX_CONSTANT(style, AXIS_HEIGHT), reach = 0, shortfall = 0.5f * style.size;
    tli_tex_class before = TLI_TEX_NO_ATOM;
    for (tli_tex_node *node = first; node; node = node->next) {
        tli_tex_class atom = class_in_list(node, before);
        node->space_before = space_between(before, atom, style);
        if (atom != TLI_TEX_NO_ATOM) before = atom;
        if (node->kind == TLI_TEX_SWITCH) style = switched(style, node);
        if (grows(node)) continue;
        node->box = tli_tex_lay_atom(layout, node, style);
        reach = tli_max(reach, tli_max(node->box.height - axis, node->box.depth + axis));
    }
    return tli_max(2 * reach * 0.901f, 2 * reach - shortfall); // TeX lets them fall a little short
}

tli_tex_box tli_tex_lay_list(tli_tex_layout *layout, tli_tex_node *first, tli_tex_style style) {
    tli_tex_box list = tli_tex_begin_box(layout);
    float tall = measure_list(layout, first, style);
    for (tli_tex_node *node = first; node; node = node->next) {
        if (grows(node)) node->box = tli_tex_lay_delimiter(layout, node, node->code, tall, style);
        tli_tex_place(layout, &list, node->box, list.width + node->space_before, 0);
        list.width += node->space_before + node->box.width;
    }
    list.accent_x = list.width / 2;
    if (first && !first->next && first->box.is_character) { // braces around one character change nothing
        list.is_character = true;
        list.glyph = first->box.glyph;
        list.italic = first->box.italic;
        list.accent_x = first->box.accent_x;
    }
    return list;
}

static tli_tex_box lay_choice(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    tli_tex_node *branch = node->body;
    for (tli_tex_level level = TLI_TEX_DISPLAY; level < style.level; level++) branch = branch->next;
    return tli_tex_lay_list(layout, branch->body, style);
}

// \big and its kin have their size even in a script. Fonts round these sizes down a little.
static tli_tex_box lay_sized(tli_tex_layout *layout, const tli_tex_node *node, tli_tex_style style) {
    return tli_tex_lay_delimiter(layout, node, node->code, 0.99f * tli_tex_in_ems(node->height, style),
                                 tli_tex_at_level(style, TLI_TEX_TEXT));
}

tli_tex_box tli_tex_lay_nucleus(tli_tex_layout *layout, tli_tex_node *node, tli_tex_style style) {
    switch (node->kind) {
    case TLI_TEX_GROUP: return tli_tex_lay_list(layout, node->body, switched(style, node));
    case TLI_TEX_SYMBOL: return tli_tex_lay_symbol(layout, node, style);
    case TLI_TEX_DELIMITER: return lay_sized(layout, node, style);
    case TLI_TEX_CHOICE: return lay_choice(layout, node, style);
    case TLI_TEX_FRACTION: return tli_tex_lay_fraction(layout, node, switched(style, node));
    case TLI_TEX_ROOT: return tli_tex_lay_root(layout, node, style);
    case TLI_TEX_ACCENT: return tli_tex_lay_accent(layout, node, style);
    case TLI_TEX_BAR: return tli_tex_lay_bar(layout, node, style);
    case TLI_TEX_ADJUSTED: return tli_tex_lay_adjusted(layout, node, style);
    case TLI_TEX_FRAME: return tli_tex_lay_frame(layout, node, style);
    case TLI_TEX_STRIKE: return tli_tex_lay_strike(layout, node, style);
    case TLI_TEX_RULE: return tli_tex_lay_rule(layout, node, style);
    case TLI_TEX_TABLE: return tli_tex_lay_table(layout, node, style);
    case TLI_TEX_ARROW: // its scripts size it
    case TLI_TEX_SPACE:
    case TLI_TEX_SWITCH: break;
    }
    tli_tex_box space = tli_tex_begin_box(layout);
    space.width = tli_tex_in_ems(node->width, style);
    return space;
}

tli_tex_box tli_tex_lay_formula(tli_tex_layout *layout, tli_tex_node *formula, bool in_line) {
    layout->marks.count = 0;
    tli_tex_style style = {.constants = layout->font->constants, .size = 1};
    return tli_tex_lay_list(layout, formula,
                            tli_tex_at_level(style, in_line ? TLI_TEX_TEXT : TLI_TEX_DISPLAY));
}

void tli_tex_layout_release(tli_tex_layout *layout) {
    tli_face_close(layout->fallback.face);
    tli_tex_font_release(&layout->fallback);
    tli_array_free(&layout->marks);
}
