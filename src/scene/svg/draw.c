// The elements that hold others, and what any element may have: a transform, a clip, an opacity and names.
#include "scene/svg/draw.h"

// A browser's, for a file that gives no size.
static const tli_svg_point DEFAULT_SIZE = {300, 150};

double tli_svg_measure(const tli_svg_frame *frame, tli_svg_length length, tli_svg_way way) {
    tli_svg_point size = frame->viewport;
    double value = tli_svg_resolve(length, way == TLI_SVG_ACROSS ? size.x
                                           : way == TLI_SVG_DOWN ? size.y
                                                                 : hypot(size.x, size.y) / sqrt(2));
    return tli_svg_is_modest(value) ? value : 0;
}

double tli_svg_get_length(const tli_svg_painter *painter, const tli_svg_element *element,
                          const tli_svg_frame *frame, const char *name, tli_svg_way way, double otherwise) {
    tli_svg_units units = painter->units;
    tli_svg_length length;
    units.em = frame->style.font_size;
    return tli_svg_parse_length(tli_svg_get(element, name), &units, &length)
               ? tli_svg_measure(frame, length, way)
               : otherwise;
}

static void compute_in_place(const tli_svg_painter *painter, const tli_svg_element *element,
                             tli_svg_style *style) {
    if (element->parent) compute_in_place(painter, element->parent, style);
    if (!tli_svg_spend(painter->document, TLI_SVG_BYTES, element->weight + 1)) return;
    tli_svg_style parent = *style;
    tli_svg_compute_style(element, &parent, painter->units, style);
}

tli_svg_style tli_svg_style_in_place(const tli_svg_painter *painter, const tli_svg_element *element) {
    tli_svg_style style = TLI_SVG_INITIAL_STYLE;
    compute_in_place(painter, element, &style);
    return style;
}

// ---- Entering ----

// The reader's language is taken to be English, so that a picture is the same everywhere.
static bool is_in_english(const char *languages) {
    for (; *languages; tli_svg_take(&languages, ",")) {
        if (tli_svg_take(&languages, "en")) return true;
        languages += strcspn(languages, ",");
    }
    return false;
}

static bool meets_conditions(const tli_svg_element *element) {
    const char *languages = tli_svg_get(element, "systemLanguage");
    return !tli_svg_get(element, "requiredExtensions") && (!languages || is_in_english(languages));
}

bool tli_svg_enter(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *outer,
                   tli_svg_frame *frame) {
    tli_svg_document *document = painter->document;
    document->line = element->line;
    if (element->is_being_drawn || !tli_svg_spend(document, TLI_SVG_ELEMENTS, 1) ||
        !tli_svg_spend(document, TLI_SVG_BYTES, element->weight) ||
        !tli_svg_check_depth(document, outer->depth + 1))
        return false;
    *frame = *outer;
    frame->depth++;
    tli_svg_compute_style(element, &outer->style, painter->units, &frame->style);
    double x = tli_svg_measure(frame, frame->style.own.origin[0], TLI_SVG_ACROSS),
           y = tli_svg_measure(frame, frame->style.own.origin[1], TLI_SVG_DOWN);
    if (element->tag != TLI_SVG_SYMBOL)
        frame->space = tli_svg_moved(
            tli_svg_within(tli_svg_moved(outer->space, x, y), frame->style.own.transform), -x, -y);
    return (frame->style.own.is_displayed != 0 || element->tag == TLI_SVG_SYMBOL) &&
           meets_conditions(element) && tli_svg_is_usable(frame->space);
}

// ---- Containers ----

static void draw_element(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *outer,
                         const tli_svg_element *use);

void tli_svg_draw_children(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *frame) {
    for (tli_svg_element *child = element->first_child; child && !painter->document->failed;
         child = child->next) {
        if (child->tag < TLI_SVG_SVG) {
            painter->document->line = child->line;
            if (child->tag == TLI_SVG_UNKNOWN && element->tag != TLI_SVG_SWITCH)
                tli_svg_lack(painter->document, "<%.40s>", child->name);
            tli_svg_spend(painter->document, TLI_SVG_BYTES, sizeof *child);
        } else if (element->tag != TLI_SVG_SWITCH) {
            draw_element(painter, child, frame, NULL);
        } else if (meets_conditions(child)) {
            draw_element(painter, child, frame, NULL);
            return;
        }
    }
}

// A <use> may give the size.
static tli_svg_box viewport_of(const tli_svg_painter *painter, const tli_svg_element *element,
                               const tli_svg_frame *frame, const tli_svg_element *use) {
    if (!element->parent && !use) return (tli_svg_box){0, 0, frame->viewport.x, frame->viewport.y};
    tli_svg_box box = {
        tli_svg_get_length(painter, element, frame, "x", TLI_SVG_ACROSS, 0),
        tli_svg_get_length(painter, element, frame, "y", TLI_SVG_DOWN, 0),
        tli_svg_get_length(painter, element, frame, "width", TLI_SVG_ACROSS, frame->viewport.x),
        tli_svg_get_length(painter, element, frame, "height", TLI_SVG_DOWN, frame->viewport.y)};
    if (use) box.width = tli_svg_get_length(painter, use, frame, "width", TLI_SVG_ACROSS, box.width);
    if (use) box.height = tli_svg_get_length(painter, use, frame, "height", TLI_SVG_DOWN, box.height);
    return box;
}

// Moves the frame into the viewport.
static void draw_viewport(tli_svg_painter *painter, tli_svg_element *element, tli_svg_frame *frame,
                          const tli_svg_element *use) {
    tli_svg_box port = viewport_of(painter, element, frame, use), view_box;
    if (!(port.width > 0 && port.height > 0)) return;
    tli_svg_matrix outside = frame->space;
    frame->space = tli_svg_moved(outside, port.x, port.y);
    frame->viewport = (tli_svg_point){port.width, port.height};
    if (tli_svg_view_box(element, &view_box)) {
        frame->space = tli_svg_within(frame->space, tli_svg_fit(element, view_box, frame->viewport));
        frame->viewport = (tli_svg_point){view_box.width, view_box.height};
    }
    tli_svg_open_clip clip = tli_svg_begin_clip(painter);
    tli_svg_draw_children(painter, element, frame);
    if (frame->style.own.clips_overflow != 0) tli_svg_end_box_clip(painter, clip, port, outside);
    else tli_svg_end_clip(painter, clip, NULL, TL_FILL_NONZERO);
}

static void draw_use(tli_svg_painter *painter, const tli_svg_element *use, tli_svg_frame *frame) {
    tli_svg_element *used = tli_svg_linked(painter->document, use);
    frame->space =
        tli_svg_moved(frame->space, tli_svg_get_length(painter, use, frame, "x", TLI_SVG_ACROSS, 0),
                      tli_svg_get_length(painter, use, frame, "y", TLI_SVG_DOWN, 0));
    tli_svg_resolve_context(frame);
    frame->context = &frame->style;
    if (used && (used->tag >= TLI_SVG_SVG || used->tag == TLI_SVG_SYMBOL))
        draw_element(painter, used, frame, use);
}

// It may move the frame to the space that the element's clip is in.
static void draw_contents(tli_svg_painter *painter, tli_svg_element *element, tli_svg_frame *frame,
                          const tli_svg_element *use) {
    element->is_being_drawn = true;
    if (element->tag == TLI_SVG_SVG || element->tag == TLI_SVG_SYMBOL)
        draw_viewport(painter, element, frame, use);
    else if (element->tag == TLI_SVG_USE) draw_use(painter, element, frame);
    else if (element->tag == TLI_SVG_TEXT) tli_svg_draw_text(painter, element, frame);
    else if (element->tag >= TLI_SVG_PATH) tli_svg_draw_shape(painter, element, frame);
    else tli_svg_draw_children(painter, element, frame);
    element->is_being_drawn = false;
}

// ---- Any element ----

static void draw_clipped(tli_svg_painter *painter, tli_svg_element *element, tli_svg_frame *frame,
                         const tli_svg_element *use) {
    tli_svg_extent extent = {painter->extents, tli_svg_inverse(frame->space), TLI_NO_BOUNDS};
    tli_svg_matrix measured_in = frame->space;
    tli_svg_open_clip clip = tli_svg_begin_clip(painter);
    painter->extents = &extent;
    draw_contents(painter, element, frame, use);
    painter->extents = extent.outer;

    tl_path box = {0}, outline = {0};
    tl_fill_rule rule = TL_FILL_NONZERO;
    if (tli_svg_is_usable(frame->space)) {
        if (!tli_bounds_empty(&extent.bounds)) tli_svg_add_box(&box, tli_svg_box_of(extent.bounds));
        tli_svg_carry(&box, tli_svg_within(tli_svg_inverse(frame->space), measured_in));
        tli_svg_clip_outline(painter, frame->style.own.clip, frame, tli_svg_bounds_of(&box), &outline, &rule);
    }
    tli_svg_end_clip(painter, clip, &outline, rule);
    tli_path_release(&box);
}

// Gives how many parts it began.
static size_t begin_parts(tli_svg_painter *painter, const char *names) {
    size_t count = 0;
    for (; names && *names && !painter->document->failed; count++) {
        size_t size = strcspn(names, TLI_SVG_SPACE);
        tli_svg_add(painter, (tli_svg_command){TLI_SVG_DO_BEGIN_PART,
                                               .name = tli_svg_add_string(painter, names, size)});
        names = tli_svg_skip_space(names + size);
    }
    return count;
}

static void draw_element(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *outer,
                         const tli_svg_element *use) {
    tli_svg_frame frame;
    if (!tli_svg_enter(painter, element, outer, &frame)) return;
    float opacity = frame.style.own.opacity;
    size_t parts = begin_parts(painter, tli_svg_get(element, "id"));
    parts += begin_parts(painter, tli_svg_get(element, "class"));
    if (opacity < 1) tli_svg_add(painter, (tli_svg_command){TLI_SVG_DO_OPACITY, .opacity = opacity});
    if (frame.style.own.clip) draw_clipped(painter, element, &frame, use);
    else draw_contents(painter, element, &frame, use);
    if (opacity < 1) tli_svg_add(painter, (tli_svg_command){.action = TLI_SVG_DO_POP});
    while (parts-- > 0) tli_svg_add(painter, (tli_svg_command){.action = TLI_SVG_DO_END_PART});
}

// ---- The whole ----

// A side that is not given, or is a percentage, follows from the viewBox.
static tli_svg_point size_of(const tli_svg_painter *painter) {
    const tli_svg_element *root = painter->document->root;
    tli_svg_box view_box;
    if (!tli_svg_view_box(root, &view_box)) view_box = (tli_svg_box){0, 0, DEFAULT_SIZE.x, DEFAULT_SIZE.y};
    tli_svg_length width = {0}, height = {0};
    bool has_width =
        tli_svg_parse_length(tli_svg_get(root, "width"), &painter->units, &width) && !width.is_share;
    bool has_height =
        tli_svg_parse_length(tli_svg_get(root, "height"), &painter->units, &height) && !height.is_share;
    double aspect = view_box.width / view_box.height;
    if (!has_width) width.value = has_height ? height.value * aspect : view_box.width;
    return (tli_svg_point){width.value, has_height ? height.value : width.value / aspect};
}

static bool draw_document(tli_svg_painter *painter) {
    tli_svg_document *document = painter->document;
    document->line = document->root->line;
    tli_svg_point size = painter->units.page = size_of(painter);
    if (!(size.x > 1e-9 && size.y > 1e-9 && tli_svg_is_modest(size.x + size.y)))
        return tli_svg_fail(document, TL_ERROR_FORMAT,
                            "it is %g by %g; give it a width and a height above zero", size.x, size.y);
    painter->units.root_em = tli_svg_style_in_place(painter, document->root).font_size;
    painter->picture->info = (tl_svg_file_info){(float)size.x, (float)size.y};
    tli_svg_frame page = {TLI_SVG_INITIAL_STYLE, {1, 0, 0, -1, -size.x / 2, size.y / 2}, .viewport = size};
    draw_element(painter, document->root, &page, NULL);
    return !document->failed;
}

bool tli_svg_read(tli_svg_picture *picture, tl_bytes contents, const char *name) {
    tli_svg_document document = {.name = name, .line = 1};
    double em = TLI_SVG_INITIAL_STYLE.font_size;
    tli_svg_painter painter = {&document, picture, {&document, em, em, DEFAULT_SIZE}, .ink = TLI_NO_BOUNDS};
    bool is_read =
        tli_svg_parse_xml(&document, contents) && tli_svg_cascade(&document) && draw_document(&painter);
    tli_svg_document_release(&document);
    if (!is_read) tli_svg_picture_release(picture);
    return is_read;
}
