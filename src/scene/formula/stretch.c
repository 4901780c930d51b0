// Characters that grow. A font has a few sizes of each, and for some the parts of a larger one. Past those,
// the outline itself is stretched.
#include <math.h>

#include "scene/formula/layout.h"

enum { MAX_VARIANTS = 24, MAX_PARTS = 8, MAX_REPEATS = 16 };

// Lengths are in the font's ems.
typedef struct {
    tli_tex_layout *layout;
    const tli_tex_node *node;
    hb_direction_t direction;
    float target, scale;
} Request;

static bool is_vertical(const Request *request) { return request->direction == HB_DIRECTION_BTT; }

static float length_of(const Request *request, tli_tex_glyph glyph) {
    return is_vertical(request) ? glyph.height + glyph.depth : glyph.right - glyph.left;
}

// The first that is long enough, or else the longest.
static tli_tex_glyph find_variant(const Request *request, tli_tex_glyph glyph) {
    tli_tex_font *font = request->layout->font;
    if (glyph.face != font->face || length_of(request, glyph) >= request->target) return glyph;
    hb_ot_math_glyph_variant_t variants[MAX_VARIANTS];
    unsigned count = MAX_VARIANTS;
    hb_ot_math_get_glyph_variants(font->face->font, glyph.id, request->direction, 0, &count, variants);
    if (count == 0) return glyph;
    unsigned best = 0;
    while (best + 1 < count && (float)variants[best].advance * font->face->unit < request->target) best++;
    return tli_tex_glyph_by_id(font, variants[best].glyph, request->layout->problem);
}

// Adds a glyph whose ink starts at `start` along the direction, and is `stretch` times its length.
static void add_piece(const Request *request, tli_tex_box *box, tli_tex_glyph glyph, float start,
                      float stretch) {
    float scale = request->scale, size = scale * glyph.scale;
    tli_tex_mark mark = {.kind = TLI_TEX_MARK_GLYPH,
                         .origin = request->node->origin,
                         .color = request->node->color,
                         .face = glyph.face,
                         .id = glyph.id,
                         .continues = box->end > box->first};
    float end = scale * (start + stretch * length_of(request, glyph));
    if (is_vertical(request)) {
        mark.at.y = scale * (start + stretch * glyph.depth);
        mark.size = (tl_vec2){size, size * stretch};
        box->width = tli_max(box->width, scale * glyph.advance);
        box->height = end;
    } else {
        mark.at.x = scale * (start - stretch * glyph.left);
        mark.size = (tl_vec2){size * stretch, size};
        box->width = end;
        box->height = mark.continues ? tli_max(box->height, scale * glyph.height) : scale * glyph.height;
        box->depth = mark.continues ? tli_max(box->depth, scale * glyph.depth) : scale * glyph.depth;
    }
    tli_tex_add_mark(request->layout, box, mark);
}

typedef struct {
    hb_ot_math_glyph_part_t parts[MAX_PARTS];
    unsigned count;
    float unit;
    float fixed_count, fixed_length, extender_count, extender_length;
    float least_overlap, most_overlap;
} Assembly;

static bool is_extender(const hb_ot_math_glyph_part_t *part) {
    return part->flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER;
}

// False if the glyph has no parts that can make it longer.
static bool find_assembly(const Request *request, tli_tex_glyph glyph, Assembly *assembly) {
    const tli_face *face = request->layout->font->face;
    *assembly = (Assembly){.count = MAX_PARTS, .unit = face->unit, .most_overlap = INFINITY};
    if (glyph.face != face ||
        hb_ot_math_get_glyph_assembly(face->font, glyph.id, request->direction, 0, &assembly->count,
                                      assembly->parts, NULL) > MAX_PARTS)
        return false;
    assembly->least_overlap =
        face->unit * (float)hb_ot_math_get_min_connector_overlap(face->font, request->direction);
    for (unsigned i = 0; i < assembly->count; i++) {
        const hb_ot_math_glyph_part_t *part = &assembly->parts[i];
        bool extends = is_extender(part);
        *(extends ? &assembly->extender_count : &assembly->fixed_count) += 1;
        *(extends ? &assembly->extender_length : &assembly->fixed_length) +=
            face->unit * (float)part->full_advance;
        if (extends || i > 0)
            assembly->most_overlap =
                tli_min(assembly->most_overlap, face->unit * (float)part->start_connector_length);
        if (extends || i + 1 < assembly->count)
            assembly->most_overlap =
                tli_min(assembly->most_overlap, face->unit * (float)part->end_connector_length);
    }
    return assembly->extender_length > assembly->extender_count * assembly->least_overlap;
}

// Extenders are repeated, and all parts overlap by as much as brings the whole nearest to the target. A very
// long one stretches its extenders instead, so that its cost is bounded.
static tli_tex_box assemble(const Request *request, const Assembly *assembly) {
    float overlap = assembly->least_overlap;
    float lacking = request->target - (assembly->fixed_length - (assembly->fixed_count - 1) * overlap);
    float repeats = ceilf(lacking / (assembly->extender_length - assembly->extender_count * overlap));
    repeats = tli_min(tli_max(repeats, assembly->fixed_count > 0 ? 0 : 1), MAX_REPEATS);
    float joints = assembly->fixed_count + repeats * assembly->extender_count - 1;
    float excess =
        assembly->fixed_length + repeats * assembly->extender_length - joints * overlap - request->target;
    float stretch = excess < 0 && repeats > 0 ? 1 - excess / (repeats * assembly->extender_length) : 1;
    if (excess > 0 && joints > 0)
        overlap = tli_max(overlap, tli_min(overlap + excess / joints, assembly->most_overlap));

    tli_tex_layout *layout = request->layout;
    tli_tex_box box = tli_tex_begin_box(layout);
    float start = 0;
    for (const hb_ot_math_glyph_part_t *part = assembly->parts; part < assembly->parts + assembly->count;
         part++) {
        tli_tex_glyph glyph = tli_tex_glyph_by_id(layout->font, part->glyph, layout->problem);
        float factor = is_extender(part) ? stretch : 1;
        for (int copies = is_extender(part) ? (int)repeats : 1; copies > 0; copies--) {
            add_piece(request, &box, glyph, start, factor);
            start += factor * assembly->unit * (float)part->full_advance - overlap;
        }
    }
    return box;
}

static tli_tex_box grow(const Request *request, uint32_t code, tli_tex_style style) {
    // Only the glyph for text has variants.
    tli_tex_glyph base =
        tli_tex_find_glyph(request->layout, request->node, code, tli_tex_at_level(style, TLI_TEX_TEXT));
    tli_tex_glyph glyph = find_variant(request, base);
    float length = length_of(request, glyph);
    bool is_short = length > 0 && length < 0.995f * request->target;
    Assembly assembly;
    if (is_short && find_assembly(request, base, &assembly)) return assemble(request, &assembly);
    tli_tex_box box = tli_tex_begin_box(request->layout);
    add_piece(request, &box, glyph, 0, is_short ? request->target / length : 1);
    return box;
}

tli_tex_box tli_tex_make_tall(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code, float height,
                              tli_tex_style style) {
    return grow(&(Request){layout, node, HB_DIRECTION_BTT, height / style.scale, style.scale}, code, style);
}

tli_tex_box tli_tex_make_wide(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code, float width,
                              tli_tex_style style) {
    tli_tex_box box =
        grow(&(Request){layout, node, HB_DIRECTION_LTR, width / style.scale, style.scale}, code, style);
    box.accent_x = box.width / 2;
    return box;
}

tli_tex_box tli_tex_lay_delimiter(tli_tex_layout *layout, const tli_tex_node *node, uint32_t code,
                                  float height, tli_tex_style style) {
    if (code != 0)
        return tli_tex_center_on_axis(layout, tli_tex_make_tall(layout, node, code, height, style), style);
    tli_tex_box space = tli_tex_begin_box(layout);
    space.width = 0.12f * style.size;
    return space;
}

tli_tex_glyph tli_tex_display_form(tli_tex_layout *layout, tli_tex_glyph glyph) {
    float least = layout->font->constants[HB_OT_MATH_CONSTANT_DISPLAY_OPERATOR_MIN_HEIGHT];
    Request request = {.layout = layout, .direction = HB_DIRECTION_BTT};
    request.target = tli_max(least, 1.1f * length_of(&request, glyph)); // larger, even if it is tall already
    return find_variant(&request, glyph);
}
