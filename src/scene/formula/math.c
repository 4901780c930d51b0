// The formula kind: finds the font, has the formula typeset, and emits its marks in reading order.
#include <talus/formula.h>

#include <math.h>

#include "scene/formula/typesetter.h"
#include "scene/kinds/kinds.h"
#include "scene/scene.h"

#define DEFAULT_SIZE 0.4f

// What a thread keeps from one formula to the next.
typedef struct {
    tli_typesetter typesetter;
    tli_tex_font default_font, given_font;
    tl_asset given_asset; // whose face `given_font` has, as of this version
    uint64_t given_version;
    tl_path joined; // the pieces of one symbol
} Workshop;

static void drop_workshop(void *state) {
    Workshop *workshop = state;
    tli_typesetter_release(&workshop->typesetter);
    tli_face_close(workshop->default_font.face);
    tli_tex_font_release(&workshop->default_font);
    tli_tex_font_release(&workshop->given_font);
    tli_path_release(&workshop->joined);
}

static bool check_math_table(tl_emitter *out, const tli_face *face) {
    if (tli_tex_has_math_table(face)) return true;
    tl_emit_fail(out, TL_ERROR_FORMAT,
                 "its font has no MATH table; give a maths font, such as Latin Modern Math or STIX Two Math");
    return false;
}

static tli_tex_font *find_default_font(tl_emitter *out, Workshop *workshop) {
    if (!workshop->default_font.face) {
        tl_bytes file = tli_default_math_font();
        tli_face *face = file.size > 0 ? tli_face_open(file, 0, "the default maths font") : NULL;
        if (face) tli_tex_font_use(&workshop->default_font, face, 1);
        else if (file.size > 0)
            tl_emit_fail(out, tl_last_error().code, "the default maths font could not be opened");
        else
            tl_emit_fail(out, TL_ERROR_ARGUMENT,
                         "it has no font, and Talus was built without a maths font; give it one, or install "
                         "Latin Modern Math (fonts-lmodern) and build Talus again");
        if (!face) return NULL;
    }
    return check_math_table(out, workshop->default_font.face) ? &workshop->default_font : NULL;
}

// NULL too while the font is pending.
static tli_tex_font *find_given_font(tl_emitter *out, Workshop *workshop, tl_font font) {
    if (tli_emitter_needs_main_thread(out)) return NULL; // all threads would share its outlines
    const tl_assets *assets = tl_emitter_watch(out, font.asset);
    tli_face *face = tli_font_face(assets, font);
    if (!face) tli_check_asset(out, assets, "font", font.asset);
    if (!face || !check_math_table(out, face)) return NULL;
    uint64_t version = tl_asset_version(assets, font.asset);
    if (face != workshop->given_font.face || font.asset.id != workshop->given_asset.id ||
        version != workshop->given_version)
        tli_tex_font_use(&workshop->given_font, face, 1);
    workshop->given_asset = font.asset;
    workshop->given_version = version;
    return &workshop->given_font;
}

// Carries marks from the formula's ems to the drawable's space.
typedef struct {
    tl_emitter *out;
    Workshop *workshop;
    float em;
    tl_vec2 origin;
    tl_color color;
    bool wants_parts;
} Pen;

static tl_vec3 point_of(const Pen *pen, float x, float y) {
    return (tl_vec3){pen->origin.x + pen->em * x, pen->origin.y + pen->em * y, 0};
}

static tl_color color_of(const Pen *pen, const tli_tex_mark *mark) {
    return mark->color ? tl_rgba(mark->color & 0xFFFFFF, pen->color.a) : pen->color;
}

static const tli_tex_mark *mark_at(const Pen *pen, uint32_t place) {
    const tli_typesetter *typesetter = &pen->workshop->typesetter;
    return &typesetter->layout.marks.items[typesetter->order.items[place]];
}

static void emit_outline(const Pen *pen, const tli_tex_mark *mark, const tl_path *outline, float scale) {
    if (!outline || outline->fault)
        tl_emit_fail(pen->out, TL_ERROR_MEMORY, "there is no memory for its glyphs");
    else if (outline->count > 0)
        tl_emit_glyph(pen->out, outline, pen->em * scale, point_of(pen, mark->at.x, mark->at.y),
                      color_of(pen, mark));
}

static tl_bounds ink_of(const tli_tex_mark *piece) {
    const tl_path *outline = tli_face_outline(piece->face, piece->id);
    tl_vec3 min = {0}, max = {0};
    if (outline) tli_path_bounds(outline, &min, &max);
    return (tl_bounds){{min.x * piece->size.x + piece->at.x, min.y * piece->size.y + piece->at.y, 0},
                       {max.x * piece->size.x + piece->at.x, max.y * piece->size.y + piece->at.y, 0}};
}

// Pieces are straight where they overlap. Both end in the middle of that, or their edges would count twice.
static void cut_between(const tli_tex_mark *piece, const tli_tex_mark *next, tl_vec2 *end, tl_vec2 *start) {
    tl_bounds first = ink_of(piece), second = ink_of(next);
    if (piece->at.x == next->at.x) end->y = start->y = (first.max.y + second.min.y) / 2;
    else if (next->at.x > piece->at.x) end->x = start->x = (first.max.x + second.min.x) / 2;
}

static void add_piece(tl_path *joined, const tli_tex_mark *piece, tl_vec2 origin, tl_vec2 low, tl_vec2 high) {
    const tl_path *outline = tli_face_outline(piece->face, piece->id);
    if (!outline) joined->fault = TLI_PATH_NO_MEMORY;
    for (size_t i = 0; outline && i < outline->count; i++) {
        tli_path_step step = outline->steps[i];
        tl_vec3 *points[] = {&step.first, &step.second, &step.to};
        for (size_t k = 0; k < TLI_COUNT(points); k++) {
            points[k]->x = tli_clamp(points[k]->x * piece->size.x + piece->at.x, low.x, high.x) - origin.x;
            points[k]->y = tli_clamp(points[k]->y * piece->size.y + piece->at.y, low.y, high.y) - origin.y;
        }
        tli_path_add(joined, step);
    }
}

// The pieces of a tall bracket become one outline, so that no seam shows. Returns
// the place after them.
static uint32_t emit_glyphs(const Pen *pen, uint32_t place, uint32_t end) {
    const tli_tex_mark *first = mark_at(pen, place);
    uint32_t after = place + 1;
    while (after < end && mark_at(pen, after)->continues && mark_at(pen, after)->kind == TLI_TEX_MARK_GLYPH)
        after++;
    if (after == place + 1 && first->size.x == first->size.y) {
        emit_outline(pen, first, tli_face_outline(first->face, first->id), first->size.x);
        return after;
    }
    tl_path *joined = &pen->workshop->joined;
    tl_path_clear(joined);
    for (tl_vec2 low = {-INFINITY, -INFINITY}; place < after; place++) {
        tl_vec2 high = {INFINITY, INFINITY}, next_low = {-INFINITY, -INFINITY};
        if (place + 1 < after) cut_between(mark_at(pen, place), mark_at(pen, place + 1), &high, &next_low);
        add_piece(joined, mark_at(pen, place), first->at, low, high);
        low = next_low;
    }
    emit_outline(pen, first, joined, 1);
    return after;
}

static void emit_shape(const Pen *pen, const tli_tex_mark *mark) {
    tl_vec3 from = point_of(pen, mark->at.x, mark->at.y);
    tl_vec3 to = point_of(pen, mark->at.x + mark->size.x, mark->at.y + mark->size.y);
    tl_vec2 center = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    tl_vec2 size = {pen->em * fabsf(mark->size.x), pen->em * fabsf(mark->size.y)};
    tl_stroke stroke = {.color = color_of(pen, mark), .width = pen->em * mark->thickness};
    if (mark->kind == TLI_TEX_MARK_DASHES) stroke.dash = 5 * stroke.width;
    if (mark->kind == TLI_TEX_MARK_RECTANGLE)
        tl_emit_rect(pen->out, center, size, 0, &(tl_style){.fill = stroke.color});
    else if (mark->kind == TLI_TEX_MARK_OUTLINE)
        tl_emit_rect(pen->out, center, size, 0, &(tl_style){.stroke = stroke});
    else if (mark->kind == TLI_TEX_MARK_CIRCLE)
        tl_emit_circle(pen->out, center, size.x / 2, &(tl_style){.stroke = stroke});
    else tl_emit_line(pen->out, from, to, &stroke);
}

// Each symbol is a letter. A mark that begins or ends a unit has that as its `id`.
static void emit_units(tl_emitter *out, const tli_tex_mark *mark) {
    tl_emit_end_unit(out, TL_UNIT_LETTER);
    if (mark->kind == TLI_TEX_MARK_UNIT_END) tl_emit_end_unit(out, (tl_unit)mark->id);
    else if (mark->kind == TLI_TEX_MARK_UNIT_BEGIN) tl_emit_begin_unit(out, (tl_unit)mark->id);
    else tl_emit_begin_unit(out, TL_UNIT_LETTER);
}

// Returns the place after what it emitted.
static uint32_t emit_mark(const Pen *pen, uint32_t place, uint32_t end) {
    const tli_tex_mark *mark = mark_at(pen, place);
    if (pen->wants_parts && !mark->continues) emit_units(pen->out, mark);
    if (mark->kind == TLI_TEX_MARK_GLYPH) return emit_glyphs(pen, place, end);
    if (mark->kind < TLI_TEX_MARK_UNIT_BEGIN) emit_shape(pen, mark);
    return place + 1;
}

static void emit_marks(const Pen *pen) {
    tli_typesetter *typesetter = &pen->workshop->typesetter;
    const tli_tex_tokens *source = &typesetter->parser.input.source;
    if (pen->wants_parts) tli_typesetter_drop_silent_tokens(typesetter);
    for (uint32_t origin = 0, place = 0; origin <= source->count; origin++) {
        if (pen->wants_parts && origin < source->count && source->items[origin].size > 0)
            tl_emit_token(pen->out, source->items[origin].text, source->items[origin].size);
        for (uint32_t end = typesetter->ends.items[origin]; place < end;) place = emit_mark(pen, place, end);
    }
}

static void emit_formula(tl_emitter *out, Workshop *workshop, const tl_math *math) {
    tli_tex_box box = workshop->typesetter.box;
    Pen pen = {.out = out,
               .workshop = workshop,
               .em = math->size != 0 ? math->size : DEFAULT_SIZE,
               .color = tli_color_or_white(math->color),
               .wants_parts = tl_emitter_wants_parts(out)};
    tl_vec2 half = {pen.em * fabsf(box.width) / 2, pen.em * fabsf(box.height + box.depth) / 2};
    tl_vec2 center = {-math->anchor.x * half.x, -math->anchor.y * half.y};
    pen.origin =
        (tl_vec2){center.x - pen.em * box.width / 2, center.y - pen.em * (box.height - box.depth) / 2};
    tl_emitter_set_box(
        out,
        (tl_bounds){{center.x - half.x, center.y - half.y, 0}, {center.x + half.x, center.y + half.y, 0}},
        pen.origin.y);
    tl_emit_push_coat(out);
    emit_marks(&pen);
    tl_emit_pop(out);
    if (math->face_camera) tl_emitter_face_camera(out);
}

static void keep_math(tl_keeper *keeper, void *state) {
    tl_math *math = state;
    math->tex = tl_keep_text(keeper, math->tex);
}

TL_DRAWABLE_WITH(tl_math, math, out, .keep = keep_math, .parallel = true,
                 TL_FIELDS(tl_math, tex, zero_is(size, DEFAULT_SIZE), zero_is(color, 1, 1, 1, 1), font,
                           anchor, in_line, face_camera)) {
    static const tli_extension WORKSHOP = {.size = sizeof(Workshop), .drop = drop_workshop};
    if (!math->tex || !*math->tex || !tli_check_length(out, "size", math->size)) return;
    Workshop *workshop = tli_emitter_scratch(out, &WORKSHOP);
    if (!workshop) {
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory to lay it out");
        return;
    }
    tli_tex_font *font =
        math->font.asset.id ? find_given_font(out, workshop, math->font) : find_default_font(out, workshop);
    if (!font) return;
    if (tli_typeset(&workshop->typesetter, math->tex, font, math->in_line)) {
        emit_formula(out, workshop, math);
    } else {
        tli_text message = {0};
        tl_error_code code = tli_typesetter_explain(&workshop->typesetter, math->tex, &message);
        tl_emit_fail(out, code, "%s", message.chars);
    }
}
