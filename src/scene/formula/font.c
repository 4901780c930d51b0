#include "scene/formula/font.h"

static float fraction(const tli_tex_font *font, hb_ot_math_constant_t constant, float usual) {
    hb_position_t percent = hb_ot_math_get_constant(font->face->font, constant);
    return percent > 0 && percent <= 100 ? (float)percent / 100 : usual;
}

void tli_tex_font_use(tli_tex_font *font, tli_face *face, float scale) {
    static const struct {
        hb_ot_math_constant_t constant;
        float usual;
    } PERCENTAGES[] = {{HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN, 0.7f},
                       {HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN, 0.5f},
                       {HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT, 0.6f}};
    tli_tex_font_release(font);
    font->face = face;
    font->scale = scale;
    for (size_t i = 0; i < TLI_COUNT(font->constants); i++)
        font->constants[i] =
            (float)hb_ot_math_get_constant(face->font, (hb_ot_math_constant_t)i) * face->unit;
    for (size_t i = 0; i < TLI_COUNT(PERCENTAGES); i++)
        font->constants[PERCENTAGES[i].constant] =
            fraction(font, PERCENTAGES[i].constant, PERCENTAGES[i].usual);
}

void tli_tex_font_release(tli_tex_font *font) {
    tli_array_free(&font->glyphs);
    tli_map_free(&font->glyph_of);
    font->face = NULL;
}

bool tli_tex_has_math_table(const tli_face *face) {
    return hb_ot_math_has_data(hb_font_get_face(face->font));
}

static tli_tex_glyph measure(const tli_tex_font *font, uint32_t id) {
    hb_font_t *tables = font->face->font;
    hb_glyph_extents_t ink = {0};
    hb_font_get_glyph_extents(tables, id, &ink);
    float unit = font->face->unit * font->scale;
    return (tli_tex_glyph){.face = font->face,
                           .id = id,
                           .scale = font->scale,
                           .advance = unit * (float)hb_font_get_glyph_h_advance(tables, id),
                           .italic = unit * (float)hb_ot_math_get_glyph_italics_correction(tables, id),
                           .accent_x = unit * (float)hb_ot_math_get_glyph_top_accent_attachment(tables, id),
                           .left = unit * (float)ink.x_bearing,
                           .right = unit * ((float)ink.x_bearing + (float)ink.width),
                           .height = unit * (float)ink.y_bearing,
                           .depth = -unit * ((float)ink.y_bearing + (float)ink.height)};
}

static tli_tex_glyph remember(tli_tex_font *font, uint64_t key, tli_tex_glyph glyph,
                              tli_tex_problem *problem) {
    size_t place = font->glyphs.count;
    tli_tex_allocated(problem,
                      tli_array_push(&font->glyphs, glyph) && tli_map_put(&font->glyph_of, key, place));
    return glyph;
}

tli_tex_glyph tli_tex_glyph_by_id(tli_tex_font *font, uint32_t id, tli_tex_problem *problem) {
    const uint64_t *place = tli_map_find(&font->glyph_of, id);
    return place ? font->glyphs.items[*place] : remember(font, id, measure(font, id), problem);
}

// The font's "ssty" feature gives it.
static uint32_t script_form(hb_font_t *tables, uint32_t code, uint32_t id, uint32_t script) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, &code, 1, 0, 1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_MATH);
    hb_feature_t feature = {HB_TAG('s', 's', 't', 'y'), script, HB_FEATURE_GLOBAL_START,
                            HB_FEATURE_GLOBAL_END};
    hb_shape(tables, buffer, &feature, 1);
    if (hb_buffer_get_length(buffer) == 1) id = hb_buffer_get_glyph_infos(buffer, NULL)->codepoint;
    hb_buffer_destroy(buffer);
    return id;
}

tli_tex_glyph tli_tex_glyph_for(tli_tex_font *font, uint32_t code, uint32_t script,
                                tli_tex_problem *problem) {
    uint64_t key = (uint64_t)(script + 1) << 32 | code;
    const uint64_t *place = tli_map_find(&font->glyph_of, key);
    if (place) return font->glyphs.items[*place];
    hb_codepoint_t id;
    if (!hb_font_get_nominal_glyph(font->face->font, code, &id)) return (tli_tex_glyph){0};
    if (script > 0) id = script_form(font->face->font, code, id, script);
    return remember(font, key, measure(font, id), problem);
}
