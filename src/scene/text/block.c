// Stacks a passage's lines into a block about its anchor, and emits its background, glyphs and underlines.
#include "scene/project/sketch.h"
#include "scene/text/marks.h"

// In ems, and the same for every font, so that a line runs straight across a change of font.
static const float UNDERLINE_DEPTH = 0.13f, UNDERLINE_WIDTH = 0.05f;

// Where the lines go, in scene units.
typedef struct {
    float em, line_height;
    tl_vec2 center, size; // of the box
    float first_baseline; // if that line is no taller than the font
    float padding;
} Block;

static Block place_block(const tli_passage *passage) {
    const tl_text *text = passage->text;
    const tli_layout *layout = passage->layout;
    tl_font_info font = layout->looks.items[0].faces.faces[0]->info;
    Block block = {.em = layout->rules.em};
    block.line_height = block.em * font.line_height * (text->line_spacing != 0 ? text->line_spacing : 1);
    float height = font.ascent + font.descent;
    TLI_EACH(const tli_text_line, line, &layout->lines) {
        block.size.x = tli_max(block.size.x, block.em * (passage->margin + line->width));
        height += line->above + line->below;
    }
    block.size.y = block.em * height + block.line_height * (float)(layout->lines.count - 1);
    if (tli_color_is_given(text->background))
        block.padding = text->padding != 0 ? text->padding : 0.3f * block.em;
    block.center = (tl_vec2){-text->anchor.x * (block.size.x / 2 + block.padding),
                             -text->anchor.y * (block.size.y / 2 + block.padding)};
    block.first_baseline = block.center.y + block.size.y / 2 - block.em * font.ascent;
    return block;
}

static void emit_box(tl_emitter *out, const tli_passage *passage, const Block *block) {
    const tl_text *text = passage->text;
    tl_vec2 center = block->center;
    tl_vec2 size = {block->size.x + 2 * block->padding, block->size.y + 2 * block->padding};
    if (tli_color_is_given(text->background)) {
        tl_emit_push_backdrop(out);
        tl_emit_rect(out, center, size, text->radius, &(tl_style){.fill = text->background});
        tl_emit_pop(out);
    }
    tl_bounds box = {{center.x - size.x / 2, center.y - size.y / 2, 0},
                     {center.x + size.x / 2, center.y + size.y / 2, 0}};
    tl_emitter_set_box(out, box, block->first_baseline - block->em * passage->layout->lines.items[0].above);
}

// A line, where it is drawn.
typedef struct {
    size_t glyphs_start, glyphs_end, characters_end;
    tl_vec2 origin; // the left end of its baseline
} Row;

static void emit_glyph(tl_emitter *out, const tli_passage *passage, const tli_glyph *glyph, tl_vec2 origin) {
    const tli_layout *layout = passage->layout;
    const tli_character *character = &layout->characters.items[glyph->cluster];
    const tli_look *look = &layout->looks.items[character->look];
    float em = layout->rules.em;
    tl_vec3 at = {origin.x + em * glyph->at.x, origin.y + em * glyph->at.y, 0};
    if (character->inset) passage->emit_inset(out, passage, character->inset - 1, (tl_vec2){at.x, at.y});
    if (!glyph->face || tli_is_blank(passage, character)) return;
    const tl_path *outline = tli_face_outline(glyph->face, glyph->id);
    if (!outline) tli_require_text_memory(out, false);
    else if (outline->count > 0) tl_emit_glyph(out, outline, em * look->scale, at, look->color);
}

static const tli_look *look_of(const tli_layout *layout, size_t glyph) {
    return &layout->looks.items[layout->characters.items[layout->glyphs.items[glyph].cluster].look];
}

// One rectangle for the glyphs from `start` up to `limit` that share a look and adjoin. Returns where they
// end.
static size_t emit_underline(tl_emitter *out, const tli_layout *layout, const Row *row, size_t start,
                             size_t limit) {
    const float touching = 1e-3f;
    const tli_look *look = look_of(layout, start);
    float left = layout->glyphs.items[start].left, right = left;
    size_t end = start;
    for (; end < limit && look_of(layout, end) == look; end++) {
        const tli_glyph *glyph = &layout->glyphs.items[end];
        if (end > start && (glyph->left > right + touching || glyph->left + glyph->advance < left - touching))
            break;
        left = tli_min(left, glyph->left);
        right = tli_max(right, glyph->left + glyph->advance);
    }
    float em = layout->rules.em, size = em * look->scale;
    tl_vec2 center = {row->origin.x + em * (left + right) / 2, row->origin.y - size * UNDERLINE_DEPTH};
    tl_vec2 extent = {em * (right - left), size * UNDERLINE_WIDTH};
    if (extent.x > 0) tl_emit_rect(out, center, extent, 0, &(tl_style){.fill = look->color});
    return end;
}

// The marker is NULL unless someone wants parts.
static void emit_row(tl_emitter *out, const tli_passage *passage, const Row *row, tli_marker *marker) {
    const tli_layout *layout = passage->layout;
    if (marker) tl_emit_begin_unit(out, TL_UNIT_LINE);
    for (size_t i = row->glyphs_start; i < row->glyphs_end; i++) {
        if (marker) tli_mark_cluster(marker, layout->glyphs.items[i].cluster);
        emit_glyph(out, passage, &layout->glyphs.items[i], row->origin);
        if (marker && look_of(layout, i)->underline)
            emit_underline(out, layout, row, i, i + 1); // so that it goes with its letter
    }
    if (marker) tli_mark_line_end(marker, row->characters_end);
    for (size_t i = row->glyphs_start; !marker && layout->looks.count > 1 && i < row->glyphs_end;)
        i = look_of(layout, i)->underline ? emit_underline(out, layout, row, i, row->glyphs_end) : i + 1;
    if (marker) tl_emit_end_unit(out, TL_UNIT_LINE);
}

static void emit_rows(tl_emitter *out, const tli_passage *passage, const Block *block) {
    static const float SHARE_ON_THE_LEFT[] = {
        [TL_ALIGN_CENTER] = 0.5f, [TL_ALIGN_LEFT] = 0, [TL_ALIGN_RIGHT] = 1};
    const tli_layout *layout = passage->layout;
    tli_marker *marker = tl_emitter_wants_parts(out) ? &(tli_marker){.out = out, .passage = passage} : NULL;
    float left = block->center.x - block->size.x / 2, margin = block->em * passage->margin;
    float added_height = 0; // by the tall lines so far
    Row row = {0};
    for (size_t i = 0; i < layout->lines.count; i++) {
        const tli_text_line *line = &layout->lines.items[i];
        float spare = block->size.x - margin - block->em * line->width;
        added_height += block->em * line->above;
        row = (Row){row.glyphs_end,
                    line->glyphs_end,
                    line->characters_end,
                    {left + margin + spare * SHARE_ON_THE_LEFT[passage->text->align],
                     block->first_baseline - block->line_height * (float)i - added_height}};
        added_height += block->em * line->below;
        if (passage->emit_margin) passage->emit_margin(out, passage, i, (tl_vec2){left, row.origin.y});
        emit_row(out, passage, &row, marker);
    }
    if (marker) tli_array_free(&marker->token);
}

void tli_emit_passage(tl_emitter *out, const tli_passage *passage) {
    if (!tli_require_text_memory(out, tli_layout_lines(passage->layout))) return;
    Block block = place_block(passage);
    emit_box(out, passage, &block);
    tl_emit_push_coat(out);
    emit_rows(out, passage, &block);
    tl_emit_pop(out);
    if (passage->text->face_camera) tl_emitter_face_camera(out);
}
