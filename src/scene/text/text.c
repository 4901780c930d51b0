// The text kind: finds the fonts, lays the text out, and emits its background and glyphs.
#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "scene/kinds/kinds.h"
#include "scene/scene.h"
#include "scene/text/layout.h"

enum { MAX_TEXT_SIZE = 100000 };
#define DEFAULT_SIZE 0.4f

// What a thread keeps from one text to the next.
typedef struct {
    tli_face *default_face;
    tli_layout layout;
} Typesetter;

static void drop_typesetter(void *state) {
    Typesetter *typesetter = state;
    tli_face_close(typesetter->default_face);
    tli_layout_release(&typesetter->layout);
}

static Typesetter *find_typesetter(tl_emitter *out) {
    static const tli_extension EXTENSION = {.size = sizeof(Typesetter), .drop = drop_typesetter};
    Typesetter *typesetter = tli_emitter_scratch(out, &EXTENSION);
    if (typesetter && !typesetter->default_face)
        typesetter->default_face = tli_face_open(tli_default_font(), 0, "the default font");
    if (typesetter && typesetter->default_face) return typesetter;
    tl_emit_fail(out, tl_last_error().code, "the default font could not be opened");
    return NULL;
}

// False if a font has failed or is still pending.
static bool find_faces(tl_emitter *out, const tl_text *text, tli_face *fallback, tli_face_list *list) {
    _Static_assert(TLI_COUNT(text->fonts) + 1 == TLI_MAX_FACES, "the list holds every font and the default");
    bool ready = true;
    for (size_t i = 0; i < TLI_COUNT(text->fonts); i++) {
        tl_font font = text->fonts[i];
        if (font.asset.id == 0) continue;
        if (tli_emitter_needs_main_thread(out)) return false; // all threads would share its outlines
        const tl_assets *assets = tl_emitter_watch(out, font.asset);
        tli_face *face = tli_font_face(assets, font);
        if (face) list->faces[list->count++] = face;
        else if (tli_check_asset(out, assets, "font", font.asset)) ready = false;
        else return false;
    }
    list->faces[list->count++] = fallback;
    return ready;
}

static bool check(tl_emitter *out, const tl_text *text, size_t length) {
    if (length > MAX_TEXT_SIZE) {
        tl_emit_fail(out, TL_ERROR_LIMIT, "the text has %zu bytes, and the most is %d; split it", length,
                     MAX_TEXT_SIZE);
        return false;
    }
    size_t valid = tli_utf8_valid_length(text->text, length);
    if (valid < length) {
        tl_emit_fail(out, TL_ERROR_FORMAT,
                     "the text is not UTF-8 at offset %zu (byte 0x%02X); save it as UTF-8", valid,
                     (unsigned char)text->text[valid]);
        return false;
    }
    if ((unsigned)text->align > TL_ALIGN_RIGHT) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "align is %d, which is no tl_align", (int)text->align);
        return false;
    }
    return tli_check_length(out, "size", text->size) &&
           tli_check_length(out, "line_spacing", text->line_spacing) &&
           tli_check_length(out, "padding", text->padding);
}

// Where the lines go, in scene units.
typedef struct {
    float em, line_height;
    tl_vec2 center, size; // of the box
    float first_baseline;
    float padding;
} Block;

static Block place_block(const tl_text *text, const tli_layout *layout, tl_font_info font) {
    Block block = {.em = text->size != 0 ? text->size : DEFAULT_SIZE};
    block.line_height = block.em * font.line_height * (text->line_spacing != 0 ? text->line_spacing : 1);
    TLI_EACH(const tli_text_line, line, &layout->lines)
        block.size.x = fmaxf(block.size.x, block.em * line->width);
    block.size.y =
        block.em * (font.ascent + font.descent) + block.line_height * (float)(layout->lines.count - 1);
    if (tli_color_is_given(text->background))
        block.padding = text->padding != 0 ? text->padding : 0.3f * block.em;
    block.center = (tl_vec2){-text->anchor.x * (block.size.x / 2 + block.padding),
                             -text->anchor.y * (block.size.y / 2 + block.padding)};
    block.first_baseline = block.center.y + block.size.y / 2 - block.em * font.ascent;
    return block;
}

static bool emit_glyphs(tl_emitter *out, const tl_text *text, const tli_layout *layout, const Block *block) {
    static const float SHARE_ON_THE_LEFT[] = {
        [TL_ALIGN_CENTER] = 0.5f, [TL_ALIGN_LEFT] = 0, [TL_ALIGN_RIGHT] = 1};
    for (size_t row = 0, i = 0; row < layout->lines.count; row++) {
        tli_text_line line = layout->lines.items[row];
        float spare = block->size.x - block->em * line.width;
        float left = block->center.x - block->size.x / 2 + spare * SHARE_ON_THE_LEFT[text->align];
        float baseline = block->first_baseline - block->line_height * (float)row;
        for (; i < line.end; i++) {
            tli_glyph glyph = layout->glyphs.items[i];
            const tl_path *outline = tli_face_outline(glyph.face, glyph.id);
            if (!outline) return false;
            tl_vec3 at = {left + block->em * glyph.at.x, baseline + block->em * glyph.at.y, 0};
            if (outline->count > 0) tl_emit_glyph(out, outline, block->em, at, text->color);
        }
    }
    return true;
}

static bool emit_text(tl_emitter *out, const tl_text *text, size_t length, tli_layout *layout,
                      const tli_face_list *faces) {
    if (!tli_layout_text(layout, text->text, length, faces)) return false;
    Block block = place_block(text, layout, faces->faces[0]->info);
    if (tli_color_is_given(text->background)) {
        tl_vec2 size = {block.size.x + 2 * block.padding, block.size.y + 2 * block.padding};
        tl_emit_rect(out, block.center, size, text->radius, &(tl_style){.fill = text->background});
    }
    return emit_glyphs(out, text, layout, &block);
}

static void keep_text(tl_keeper *keeper, void *state) {
    tl_text *text = state;
    text->text = tl_keep_text(keeper, text->text);
}

TL_DRAWABLE_WITH(tl_text, text, out, .keep = keep_text, .parallel = true,
                 TL_FIELDS(tl_text, text, zero_is(size, DEFAULT_SIZE), zero_is(color, 1, 1, 1, 1), fonts,
                           typed(tl_align, align), zero_is(line_spacing, 1), anchor, background,
                           zero_is(padding, TL_DEPENDS), radius, face_camera)) {
    size_t length = text->text ? strlen(text->text) : 0;
    if (length == 0 || !check(out, text, length)) return;
    Typesetter *typesetter = find_typesetter(out);
    tli_face_list faces = {0};
    if (!typesetter || !find_faces(out, text, typesetter->default_face, &faces)) return;
    if (!emit_text(out, text, length, &typesetter->layout, &faces))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory to lay out its %zu bytes", length);
    if (text->face_camera) tl_emitter_face_camera(out);
}
