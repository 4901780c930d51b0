#include "setting.h"

#include <math.h>
#include <stdlib.h>

static tli_typesetter typesetter;
static tli_tex_font font;

tli_typesetter *setting(void) {
    if (font.face) return &typesetter;
    if (tli_default_math_font().size == 0) skip();
    tli_face *face = tli_face_open(tli_default_math_font(), 0, "the default maths font");
    assert_non_null(face);
    tli_tex_font_use(&font, face, 1);
    return &typesetter;
}

void setting_close(void) {
    tli_typesetter_release(&typesetter);
    tli_face_close(font.face);
    tli_tex_font_release(&font);
}

const char *refusal_of(const char *tex, bool in_line, tl_error_code *code) {
    static tli_text message;
    if (tli_typeset(setting(), tex, &font, in_line)) return NULL;
    message.length = 0;
    tl_error_code found = tli_typesetter_explain(&typesetter, tex, &message);
    if (code) *code = found;
    return message.chars;
}

static tli_tex_box typeset(const char *tex, bool in_line) {
    const char *refusal = refusal_of(tex, in_line, NULL);
    if (refusal) fail_msg("%.200s is refused: %s", tex, refusal);
    return typesetter.box;
}

tli_tex_box box_of(const char *tex) { return typeset(tex, false); }
tli_tex_box in_line_box_of(const char *tex) { return typeset(tex, true); }
float width_of(const char *tex) { return box_of(tex).width; }

static bool draws(const tli_tex_mark *mark) { return mark->kind < TLI_TEX_MARK_UNIT_BEGIN; }

size_t mark_count(void) {
    size_t count = 0;
    TLI_EACH(const tli_tex_mark, mark, &typesetter.layout.marks) count += draws(mark) ? 1 : 0;
    return count;
}

tli_tex_mark mark_at(size_t index) {
    TLI_EACH(const uint32_t, place, &typesetter.order) {
        const tli_tex_mark *mark = &typesetter.layout.marks.items[*place];
        if (draws(mark) && index-- == 0) return *mark;
    }
    fail();
    return (tli_tex_mark){0};
}

tl_bounds ink_of(size_t index) {
    tli_tex_mark mark = mark_at(index);
    tl_vec3 min = {0, 0, 0}, max = {1, 1, 0};
    if (mark.kind == TLI_TEX_MARK_GLYPH)
        assert_true(tli_path_bounds(tli_face_outline(mark.face, mark.id), &min, &max));
    return (tl_bounds){{mark.at.x + mark.size.x * min.x, mark.at.y + mark.size.y * min.y, 0},
                       {mark.at.x + mark.size.x * max.x, mark.at.y + mark.size.y * max.y, 0}};
}

uint32_t glyph_of(uint32_t code) {
    setting();
    hb_codepoint_t id = 0;
    assert_true(hb_font_get_nominal_glyph(font.face->font, code, &id));
    return id;
}

char *repeated(const char *prefix, size_t times, const char *middle, const char *suffix) {
    char *text = malloc(times * (strlen(prefix) + strlen(suffix)) + strlen(middle) + 1), *end = text;
    assert_non_null(text);
    for (size_t i = 0; i <= 2 * times; i++) {
        const char *piece = i < times ? prefix : i == times ? middle : suffix;
        memcpy(end, piece, strlen(piece) + 1);
        end += strlen(piece);
    }
    return text;
}

void check_close(double value, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(value - expected) <= tolerance)) fail_msg("%s:%d: %g is not %g", file, line, value, expected);
}

static bool is_drawn(const tli_tex_mark *wanted) {
    TLI_EACH(const tli_tex_mark, mark, &typesetter.layout.marks) {
        float distance = fabsf(mark->at.x - wanted->at.x) + fabsf(mark->at.y - wanted->at.y) +
                         fabsf(mark->size.x - wanted->size.x) + fabsf(mark->size.y - wanted->size.y);
        if (mark->kind == wanted->kind && mark->id == wanted->id && mark->color == wanted->color &&
            distance < 1e-4f)
            return true;
    }
    return false;
}

void check_same_picture(const char *a, const char *b, const char *file, int line) {
    tli_tex_mark marks[64];
    float width = width_of(a);
    size_t count = mark_count();
    assert_in_range(count, 1, TLI_COUNT(marks));
    for (size_t i = 0; i < count; i++) marks[i] = mark_at(i);
    bool same = fabsf(width_of(b) - width) < 1e-4f && mark_count() == count;
    for (size_t i = 0; same && i < count; i++) same = is_drawn(&marks[i]);
    if (!same) fail_msg("%s:%d: %s and %s differ", file, line, a, b);
}
