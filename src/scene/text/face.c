#include "scene/text/face.h"

#include <string.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

// A big-endian number, or zero past the end.
static uint64_t read_number(tl_bytes file, uint64_t offset, unsigned size) {
    uint64_t number = 0;
    for (unsigned i = 0; i < size && offset + size <= file.size; i++)
        number = number << 8 | ((const uint8_t *)file.data)[offset + i];
    return number;
}

// HarfBuzz takes a table that is cut short as empty, so half a download would draw blank text.
static bool is_truncated(tl_bytes file, uint32_t index) {
    enum { HEADER = 12, RECORD = 16 };
    bool collection = read_number(file, 0, 4) == HB_TAG('t', 't', 'c', 'f');
    uint64_t header = collection ? read_number(file, HEADER + 4 * (uint64_t)index, 4) : 0;
    uint64_t records_end = header + HEADER + RECORD * read_number(file, header + 4, 2);
    if (records_end > file.size) return true;
    for (uint64_t record = header + HEADER; record < records_end; record += RECORD)
        if (read_number(file, record + 8, 4) + read_number(file, record + 12, 4) > file.size) return true;
    return false;
}

static bool check_file(tl_bytes file, uint32_t index, const char *source) {
    uint64_t tag = read_number(file, 0, 4);
    if (tag == HB_TAG('w', 'O', 'F', 'F') || tag == HB_TAG('w', 'O', 'F', '2'))
        return tl_fail(TL_ERROR_FORMAT, "%s is a WOFF web font; convert it to TTF or OTF", source);
    bool collection = tag == HB_TAG('t', 't', 'c', 'f');
    if (!collection && tag != 0x10000 && tag != HB_TAG('O', 'T', 'T', 'O') &&
        tag != HB_TAG('t', 'r', 'u', 'e'))
        return tl_fail(TL_ERROR_FORMAT,
                       "%s is not a TrueType or OpenType font; give a .ttf, .otf or .ttc file", source);
    unsigned fonts = collection ? (unsigned)read_number(file, 8, 4) : 1;
    if (index >= fonts)
        return tl_fail(TL_ERROR_ARGUMENT, "index is %u, but %s holds %u font(s), counted from 0", index,
                       source, fonts);
    if (is_truncated(file, index))
        return tl_fail(TL_ERROR_FORMAT, "%s is cut short at %zu bytes; get a whole copy", source, file.size);
    return true;
}

static bool has_table(hb_face_t *face, const char *name) {
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG(name[0], name[1], name[2], name[3]));
    bool found = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return found;
}

static bool check_tables(hb_face_t *face, const char *source) {
    if (hb_face_get_glyph_count(face) == 0 || !has_table(face, "cmap") || !has_table(face, "head"))
        return tl_fail(TL_ERROR_FORMAT, "%s is damaged: it lists no glyphs or characters; get another copy",
                       source);
    if (!has_table(face, "glyf") && !has_table(face, "CFF ") && !has_table(face, "CFF2"))
        return tl_fail(TL_ERROR_FORMAT, "%s has no outlines, as in a bitmap emoji font; use an outline font",
                       source);
    return true;
}

static tl_font_info measure(hb_font_t *font, float unit) {
    hb_font_extents_t extents;
    if (!hb_font_get_h_extents(font, &extents) || extents.ascender <= extents.descender)
        return (tl_font_info){0.8f, 0.2f, 1.2f};
    float ascent = (float)extents.ascender * unit, descent = -(float)extents.descender * unit;
    return (tl_font_info){ascent, descent, ascent + descent + (float)extents.line_gap * unit};
}

tli_face *tli_face_open(tl_bytes file, uint32_t index, const char *source) {
    if (!check_file(file, index, source)) return NULL;
    hb_blob_t *blob = hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, index);
    tli_face *face = check_tables(tables, source) ? tl_alloc_zeroed(1, sizeof *face) : NULL;
    if (face) {
        face->font = hb_font_create(tables);
        face->unit = 1 / (float)hb_face_get_upem(tables);
        face->info = measure(face->font, face->unit);
    }
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return face;
}

void tli_face_close(tli_face *face) {
    if (!face) return;
    TLI_EACH(tl_path, outline, &face->outlines) tli_path_release(outline);
    tli_array_free(&face->outlines);
    tli_map_free(&face->outline_of);
    hb_font_destroy(face->font);
    tl_free(face);
}

// HarfBuzz draws a glyph through these.

typedef struct {
    tl_path path;
    float unit;
} Pen;

static tl_vec2 in_ems(const Pen *pen, float x, float y) { return (tl_vec2){x * pen->unit, y * pen->unit}; }

static void move_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    tl_path_move_to(&((Pen *)pen)->path, in_ems(pen, x, y));
}

static void line_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    tl_path_line_to(&((Pen *)pen)->path, in_ems(pen, x, y));
}

// It raises quadratic curves to cubics itself.
static void cubic_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x1, float y1, float x2,
                     float y2, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    tl_path_cubic_to(&((Pen *)pen)->path, in_ems(pen, x1, y1), in_ems(pen, x2, y2), in_ems(pen, x, y));
}

static void close_path(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, void *user) {
    (void)funcs, (void)state, (void)user;
    tl_path_close(&((Pen *)pen)->path);
}

static tl_path draw_glyph(const tli_face *face, uint32_t glyph) {
    hb_draw_funcs_t *funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(funcs, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, cubic_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(funcs, close_path, NULL, NULL);
    Pen pen = {.unit = face->unit};
    hb_font_draw_glyph(face->font, glyph, funcs, &pen);
    hb_draw_funcs_destroy(funcs);
    pen.path.hash = tli_path_hash(&pen.path);
    return pen.path;
}

const tl_path *tli_face_outline(tli_face *face, uint32_t glyph) {
    const uint64_t *known = tli_map_find(&face->outline_of, glyph);
    if (known) return &face->outlines.items[*known];
    size_t place = face->outlines.count;
    tl_path outline = draw_glyph(face, glyph);
    if (outline.fault == TLI_PATH_NO_MEMORY || !tli_array_reserve(&face->outlines, place + 1) ||
        !tli_map_put(&face->outline_of, glyph, place)) {
        tli_path_release(&outline);
        return NULL;
    }
    face->outlines.items[face->outlines.count++] = outline;
    return &face->outlines.items[place];
}
