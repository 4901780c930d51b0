// Plain text: runs of characters, each with its look and its place. The kind sets them, as only it has the
// font.
#include "base/utf8.h"
#include "scene/svg/draw.h"

enum { X, Y, DX, DY, LISTS, LONGEST_RUN = 4096 };

// What is left of an element's lists of places, which hold one for each character.
typedef struct Places {
    struct Places *outer;
    const char *lists[LISTS];
} Places;

typedef struct {
    tli_svg_painter *painter;
    Places *places;
    tli_svg_run run; // under way, if it has characters
    char characters[LONGEST_RUN];
    size_t size;
    tli_svg_point pen; // roughly
    bool has_begun, owes_space;
} Writer;

static void end_run(Writer *writer, const tli_svg_frame *frame) {
    if (!writer->size) return;
    tli_svg_painter *painter = writer->painter;
    const tli_svg_style *style = &frame->style;
    const tli_svg_matrix m = frame->space;
    tli_svg_run run = writer->run;
    run.text = tli_svg_add_string(painter, writer->characters, writer->size);
    run.space = (tl_mat4){
        {{(float)m.a, (float)m.b}, {(float)-m.c, (float)-m.d}, {0, 0, 1}, {(float)m.e, (float)m.f, 0, 1}}};
    run.size = (float)style->font_size;
    run.anchor = style->anchor;
    run.rise = -style->baseline_drop * run.size;

    // Its width is not known here, so this is a guess, for gradients and for whether a clip is needed.
    double width = 0.6 * style->font_size * (double)writer->size;
    tli_svg_box box = {writer->pen.x - style->anchor * width,
                       writer->pen.y - run.rise - 0.8 * style->font_size, width, style->font_size};
    tl_path outline = {0};
    tli_svg_add_box(&outline, box);
    tli_svg_carry(&outline, m);
    tli_svg_note_ink(painter, &outline, (float)(style->font_size * tli_svg_stretch(m) / 2));
    bool is_in_reach = outline.count > 0;
    tli_path_release(&outline);
    writer->pen.x += width;
    writer->size = 0;

    if (style->text_lack) tli_svg_lack(painter->document, "the property %s", style->text_lack);
    tli_svg_command command = tli_svg_paint_of(painter, frame, box, true, true);
    if (command.style.stroke.width > 0) tli_svg_lack(painter->document, "a stroke on <text>");
    command.action = TLI_SVG_DO_TEXT;
    command.run = painter->picture->runs.count;
    if (is_in_reach && run.size > 0 &&
        tli_svg_require_memory(painter->document, tli_array_push(&painter->picture->runs, run)))
        tli_svg_add(painter, command);
}

// Every list moves on, and the innermost that has a value gives it.
static bool take_place(const Writer *writer, const tli_svg_frame *frame, int list, double *value) {
    tli_svg_units units = writer->painter->units;
    units.em = frame->style.font_size;
    bool is_given = false;
    for (Places *places = writer->places; places; places = places->outer) {
        tli_svg_length length;
        if (!places->lists[list] || !tli_svg_take_length(&places->lists[list], &units, &length))
            places->lists[list] = NULL;
        else if (!is_given)
            *value = tli_svg_measure(frame, length, list == X || list == DX ? TLI_SVG_ACROSS : TLI_SVG_DOWN);
        is_given |= places->lists[list] != NULL;
    }
    return is_given;
}

static void add_character(Writer *writer, const tli_svg_frame *frame, const char *bytes, size_t size) {
    double values[LISTS] = {0};
    bool is_given[LISTS], is_placed = false;
    for (int list = 0; list < LISTS; list++)
        is_placed |= is_given[list] = take_place(writer, frame, list, &values[list]);
    if (is_placed || writer->size + size > LONGEST_RUN) end_run(writer, frame);
    if (!writer->size) {
        writer->run = (tli_svg_run){.sets_x = is_given[X] || !writer->has_begun,
                                    .sets_y = is_given[Y] || !writer->has_begun,
                                    .at = tli_svg_vec2(values[X], -values[Y]),
                                    .shift = tli_svg_vec2(values[DX], -values[DY])};
        writer->pen = (tli_svg_point){(is_given[X] ? values[X] : writer->pen.x) + values[DX],
                                      (is_given[Y] ? values[Y] : writer->pen.y) + values[DY]};
    }
    memcpy(writer->characters + writer->size, bytes, size);
    writer->size += size;
    writer->has_begun = true;
}

// Unless they are kept, spaces in a row are one, and there is none at either end.
static void add_characters(Writer *writer, const tli_svg_frame *frame, const char *text) {
    size_t left = strlen(text);
    if (!tli_svg_spend(writer->painter->document, TLI_SVG_SEGMENTS, left * 16)) return;
    uint32_t code;
    for (size_t size; (size = tli_utf8_decode(text, left, &code)) > 0; text += size, left -= size) {
        bool is_space = code < 0x80 && strchr(TLI_SVG_SPACE, (int)code);
        if (is_space && frame->style.keeps_spaces == 0) {
            writer->owes_space = writer->has_begun;
            continue;
        }
        if (writer->owes_space) add_character(writer, frame, " ", 1);
        writer->owes_space = false;
        add_character(writer, frame, is_space ? " " : text, size);
    }
    end_run(writer, frame);
}

static void add_element(Writer *writer, const tli_svg_element *element, const tli_svg_frame *frame) {
    Places places = {writer->places,
                     {tli_svg_get(element, "x"), tli_svg_get(element, "y"), tli_svg_get(element, "dx"),
                      tli_svg_get(element, "dy")}};
    // A space before an element that is placed would take its place.
    if (places.lists[X]) writer->owes_space = false;
    writer->places = &places;
    if (tli_svg_get(element, "rotate") || tli_svg_get(element, "textLength"))
        tli_svg_lack(writer->painter->document, "rotate or textLength in <text>");
    for (const tli_svg_element *child = element->first_child;
         child && tli_svg_spend(writer->painter->document, TLI_SVG_BYTES, sizeof *child);
         child = child->next) {
        tli_svg_frame inner;
        if (child->tag == TLI_SVG_CHARACTERS) add_characters(writer, frame, child->name);
        else if (child->tag == TLI_SVG_UNKNOWN)
            tli_svg_lack(writer->painter->document, "<%.40s>", child->name);
        else if ((child->tag == TLI_SVG_TSPAN || child->tag == TLI_SVG_GROUP) &&
                 tli_svg_enter(writer->painter, child, frame, &inner))
            add_element(writer, child, &inner);
    }
    writer->places = places.outer;
}

void tli_svg_draw_text(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *frame) {
    Writer *writer = tl_alloc_zeroed(1, sizeof *writer);
    if (tli_svg_require_memory(painter->document, writer)) {
        writer->painter = painter;
        add_element(writer, element, frame);
    }
    tl_free(writer);
}
