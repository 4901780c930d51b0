// The properties: a table of them, and how each one's value is read.
#include "scene/svg/style.h"

#include "scene/svg/picture.h"

typedef struct {
    const char *name;
    float value;
} Keyword;

// One declaration under way.
typedef struct {
    const tli_svg_property *property;
    const char *text;
    const tli_svg_units *units;
} Reading;

// Leaves the field alone unless the value is valid.
typedef bool Reader(const Reading *reading, void *field);

struct tli_svg_property {
    const char *name;
    Reader *read;
    size_t offset, size;     // of its field
    const Keyword *keywords; // up to one with no name
    const char *harmless;    // for one that is not supported: the values that change nothing
    bool is_css_only;
};

const tli_svg_style TLI_SVG_INITIAL_STYLE = {
    .fill = {.type = TLI_SVG_COLOR, .color = {TLI_SVG_GIVEN_RED, 0, 0, 1}},
    .color = {TLI_SVG_GIVEN_RED, 0, 0, 1},
    .fill_opacity = 1,
    .stroke_opacity = 1,
    .is_visible = 1,
    .stroke_width = {.value = 1},
    .miter_limit = 4,
    .order = {TLI_SVG_FILL, TLI_SVG_STROKE, TLI_SVG_MARKERS},
    .font_size = 16,
    .own = {.opacity = 1,
            .is_displayed = 1,
            .clips_overflow = 1,
            .transform = {1, 0, 0, 1, 0, 0},
            .stop_color = {.type = TLI_SVG_COLOR, .color = {0, 0, 0, 1}},
            .stop_opacity = 1},
};

static bool read_keyword(const Reading *reading, void *field) {
    for (const Keyword *keyword = reading->property->keywords; keyword->name; keyword++) {
        if (!tli_svg_is(reading->text, keyword->name)) continue;
        *(float *)field = keyword->value;
        return true;
    }
    return false;
}

static bool read_display(const Reading *reading, void *field) {
    *(float *)field = tli_svg_is(reading->text, "none") ? 0.0f : 1.0f;
    return true;
}

static bool read_opacity(const Reading *reading, void *field) {
    const char *at = reading->text;
    double share;
    if (!tli_svg_take_share(&at, &share) || *at) return false;
    *(float *)field = tli_clamp((float)share, 0, 1);
    return true;
}

static bool read_miter_limit(const Reading *reading, void *field) {
    const char *at = reading->text;
    double limit;
    if (!tli_svg_take_number(&at, &limit) || *at || limit < 0) return false;
    *(float *)field = tli_clamp((float)limit, 1, 1000);
    return true;
}

static bool read_length(const Reading *reading, void *field) {
    return tli_svg_parse_length(reading->text, reading->units, field);
}

// A colour for print may follow the one for screens.
static bool ends_color(const char *at) { return !*at || tli_svg_take(&at, "icc-color("); }

static bool read_color(const Reading *reading, void *field) {
    const char *at = reading->text;
    tl_color color;
    if (!tli_svg_take_color(&at, &color) || !ends_color(at)) return false;
    *(tl_color *)field = color;
    return true;
}

static bool read_paint(const Reading *reading, void *field) {
    const char *at = reading->text;
    tli_svg_paint paint = {0};
    bool has_url = tli_svg_take_url(&at, reading->units->document, &paint.server);
    if (tli_svg_take_color(&at, &paint.color)) paint.type = TLI_SVG_COLOR;
    else if (tli_svg_take(&at, "currentColor")) paint.type = TLI_SVG_CURRENT_COLOR;
    else if (tli_svg_take(&at, "context-fill")) paint.type = TLI_SVG_CONTEXT_FILL;
    else if (tli_svg_take(&at, "context-stroke")) paint.type = TLI_SVG_CONTEXT_STROKE;
    else if (!tli_svg_take(&at, "none") && !has_url) return false;
    if (!ends_color(at)) return false;
    *(tli_svg_paint *)field = paint;
    return true;
}

// The shorthand `marker` has a field of three.
static bool read_reference(const Reading *reading, void *field) {
    const char *at = reading->text;
    tli_svg_element *element = NULL, **references = field;
    if ((!tli_svg_take(&at, "none") && !tli_svg_take_url(&at, reading->units->document, &element)) || *at)
        return false;
    for (size_t i = 0; i < reading->property->size / sizeof *references; i++) references[i] = element;
    return true;
}

static bool read_dashes(const Reading *reading, void *field) {
    bool is_none = tli_svg_is(reading->text, "none");
    tli_svg_length length;
    for (const char *at = reading->text; *at && !is_none;)
        if (!tli_svg_take_length(&at, reading->units, &length) || length.value < 0) return false;
    *(const char **)field = is_none ? NULL : reading->text;
    return true;
}

// Those that are not named follow in their usual order.
static bool read_order(const Reading *reading, void *field) {
    static const char *const NAMES[TLI_SVG_LAYERS] = {"fill", "stroke", "markers"};
    tli_svg_layer order[TLI_SVG_LAYERS];
    bool is_named[TLI_SVG_LAYERS] = {0};
    size_t count = 0;
    for (const char *at = tli_svg_is(reading->text, "normal") ? "" : reading->text; *at;) {
        int layer = 0;
        while (layer < TLI_SVG_LAYERS && !tli_svg_take(&at, NAMES[layer])) layer++;
        if (layer == TLI_SVG_LAYERS || is_named[layer]) return false;
        is_named[layer] = true;
        order[count++] = (tli_svg_layer)layer;
    }
    for (int layer = 0; layer < TLI_SVG_LAYERS; layer++)
        if (!is_named[layer]) order[count++] = (tli_svg_layer)layer;
    memcpy(field, order, sizeof order);
    return true;
}

static bool read_transform(const Reading *reading, void *field) {
    return tli_svg_parse_transform(reading->text, reading->units, field);
}

static bool read_origin(const Reading *reading, void *field) {
    return tli_svg_parse_origin(reading->text, reading->units, field);
}

// The em is still the parent's.
static bool take_font_size(const char **at, const tli_svg_units *units, double *size) {
    static const Keyword SIZES[] = {{"xx-small", 9}, {"x-small", 10}, {"small", 13},   {"medium", 16},
                                    {"large", 18},   {"x-large", 24}, {"xx-large", 32}};
    tli_svg_length length = {.value = -1};
    for (size_t i = 0; i < TLI_COUNT(SIZES) && length.value < 0; i++)
        if (tli_svg_take(at, SIZES[i].name)) length.value = SIZES[i].value;
    if (tli_svg_take(at, "larger")) length = (tli_svg_length){1.2, true};
    else if (tli_svg_take(at, "smaller")) length = (tli_svg_length){1 / 1.2, true};
    else if (length.value < 0) tli_svg_take_length(at, units, &length);
    double resolved = tli_svg_resolve(length, units->em);
    if (length.value < 0 || !tli_svg_is_modest(resolved)) return false;
    *size = resolved;
    return true;
}

static bool read_font_size(const Reading *reading, void *field) {
    const char *at = reading->text;
    return take_font_size(&at, reading->units, field);
}

// Only the size is taken from the shorthand. A bare number before it is a weight.
static bool read_font(const Reading *reading, void *field) {
    for (const char *at = reading->text; *at; at = tli_svg_skip_space(at + strcspn(at, TLI_SVG_SPACE))) {
        const char *size = at;
        if (at[strspn(at, "0123456789")] != ' ' && take_font_size(&size, reading->units, field)) return true;
    }
    return false;
}

static bool report(const Reading *reading, void *field) {
    (void)field;
    if (!tli_svg_has_word(reading->property->harmless, reading->text))
        tli_svg_lack(reading->units->document, "the property %s", reading->property->name);
    return true;
}

// Editors leave these on shapes too, where they mean nothing.
static bool report_for_text(const Reading *reading, void *field) {
    if (!tli_svg_has_word(reading->property->harmless, reading->text))
        *(const char **)field = reading->property->name;
    return true;
}

static const Keyword RULES[] = {{"nonzero", TL_FILL_NONZERO}, {"evenodd", TL_FILL_EVEN_ODD}, {0}};
static const Keyword CAPS[] = {
    {"butt", TL_CAP_BUTT}, {"round", TL_CAP_ROUND}, {"square", TL_CAP_SQUARE}, {0}};
static const Keyword JOINS[] = {
    {"miter", TL_JOIN_MITER}, {"round", TL_JOIN_ROUND}, {"bevel", TL_JOIN_BEVEL}, {0}};
static const Keyword VISIBILITIES[] = {{"visible", 1}, {"hidden", 0}, {"collapse", 0}, {0}};
static const Keyword OVERFLOWS[] = {{"visible", 0}, {"auto", 0}, {"hidden", 1},
                                    {"scroll", 1},  {"clip", 1}, {0}};
static const Keyword EFFECTS[] = {{"none", 0}, {"non-scaling-stroke", 1}, {0}};
static const Keyword ANCHORS[] = {{"start", 0}, {"middle", 0.5f}, {"end", 1}, {0}};
static const Keyword SPACES[] = {
    {"default", 0}, {"normal", 0}, {"nowrap", 0}, {"preserve", 1}, {"pre", 1}, {"pre-wrap", 1}, {0}};

// As they lie in DejaVu Sans.
static const Keyword BASELINES[] = {{"auto", 0},
                                    {"alphabetic", 0},
                                    {"middle", 0.27f},
                                    {"central", 0.35f},
                                    {"mathematical", 0.46f},
                                    {"hanging", 0.74f},
                                    {"text-before-edge", 0.93f},
                                    {"text-after-edge", -0.24f},
                                    {"ideographic", -0.24f},
                                    {0}};

#define FIELD(name) .offset = offsetof(tli_svg_style, name), .size = sizeof TLI_SVG_INITIAL_STYLE.name

static const tli_svg_property PROPERTIES[] = {
    {"fill", read_paint, FIELD(fill)},
    {"fill-opacity", read_opacity, FIELD(fill_opacity)},
    {"fill-rule", read_keyword, FIELD(fill_rule), .keywords = RULES},
    {"stroke", read_paint, FIELD(stroke)},
    {"stroke-opacity", read_opacity, FIELD(stroke_opacity)},
    {"stroke-width", read_length, FIELD(stroke_width)},
    {"stroke-linecap", read_keyword, FIELD(cap), .keywords = CAPS},
    {"stroke-linejoin", read_keyword, FIELD(join), .keywords = JOINS},
    {"stroke-miterlimit", read_miter_limit, FIELD(miter_limit)},
    {"stroke-dasharray", read_dashes, FIELD(dashes)},
    {"stroke-dashoffset", read_length, FIELD(dash_offset)},
    {"vector-effect", read_keyword, FIELD(own.has_fixed_stroke), .keywords = EFFECTS},
    {"color", read_color, FIELD(color)},
    {"paint-order", read_order, FIELD(order)},
    {"opacity", read_opacity, FIELD(own.opacity)},
    {"display", read_display, FIELD(own.is_displayed)},
    {"visibility", read_keyword, FIELD(is_visible), .keywords = VISIBILITIES},
    {"overflow", read_keyword, FIELD(own.clips_overflow), .keywords = OVERFLOWS},
    {"transform", read_transform, FIELD(own.transform)},
    {"transform-origin", read_origin, FIELD(own.origin)},
    {"clip-path", read_reference, FIELD(own.clip)},
    {"clip-rule", read_keyword, FIELD(clip_rule), .keywords = RULES},
    {"marker", read_reference, FIELD(markers), .is_css_only = true},
    {"marker-start", read_reference, FIELD(markers[TLI_SVG_MARKER_START])},
    {"marker-mid", read_reference, FIELD(markers[TLI_SVG_MARKER_MID])},
    {"marker-end", read_reference, FIELD(markers[TLI_SVG_MARKER_END])},
    {"stop-color", read_paint, FIELD(own.stop_color)},
    {"stop-opacity", read_opacity, FIELD(own.stop_opacity)},
    {"font", read_font, FIELD(font_size), .is_css_only = true},
    {"font-size", read_font_size, FIELD(font_size)},
    {"text-anchor", read_keyword, FIELD(anchor), .keywords = ANCHORS},
    {"dominant-baseline", read_keyword, FIELD(baseline_drop), .keywords = BASELINES},
    {"alignment-baseline", read_keyword, FIELD(baseline_drop), .keywords = BASELINES},
    {"xml:space", read_keyword, FIELD(keeps_spaces), .keywords = SPACES},
    {"white-space", read_keyword, FIELD(keeps_spaces), .keywords = SPACES},

    {"filter", report, .harmless = "none"},
    {"mask", report, .harmless = "none"},
    {"mix-blend-mode", report, .harmless = "normal"},
    {"transform-box", report, .harmless = "view-box"},
    {"animation", report, .harmless = "none"},
    {"font-weight", report_for_text, FIELD(text_lack), .harmless = "normal 400"},
    {"font-style", report_for_text, FIELD(text_lack), .harmless = "normal"},
    {"letter-spacing", report_for_text, FIELD(text_lack), .harmless = "normal 0 0px 0em"},
    {"word-spacing", report_for_text, FIELD(text_lack), .harmless = "normal 0 0px 0em"},
    {"text-decoration", report_for_text, FIELD(text_lack), .harmless = "none"},
    {"baseline-shift", report_for_text, FIELD(text_lack), .harmless = "baseline 0"},
    {"writing-mode", report_for_text, FIELD(text_lack), .harmless = "horizontal-tb lr-tb lr"},
    {"direction", report_for_text, FIELD(text_lack), .harmless = "ltr"},
};

const tli_svg_property *tli_svg_find_property(const char *name, bool in_css) {
    for (const tli_svg_property *property = PROPERTIES; property < PROPERTIES + TLI_COUNT(PROPERTIES);
         property++)
        if (in_css ? tli_svg_is(name, property->name)
                   : !property->is_css_only && strcmp(name, property->name) == 0)
            return property;
    return NULL;
}

// A mistyped value is ignored in silence, as by a browser. One that a browser may know is worth a warning.
static void report_value(const Reading *reading) {
    const char *text = reading->text;
    int size = (int)strspn(text, "abcdefghijklmnopqrstuvwxyz-3");
    if (size > 0 && text[size] == '(')
        tli_svg_lack(reading->units->document, "this use of %.*s() in %s", size, text,
                     reading->property->name);
    else if (reading->property->keywords)
        tli_svg_lack(reading->units->document, "%s: %.40s", reading->property->name, text);
}

static void apply(const Reading *reading, const tli_svg_style *parent, tli_svg_style *style) {
    const tli_svg_property *property = reading->property;
    char *field = (char *)style + property->offset;
    bool is_own = property->offset >= offsetof(tli_svg_style, own),
         is_unset = tli_svg_is(reading->text, "unset");
    if (tli_svg_is(reading->text, "inherit") || (is_unset && !is_own))
        memcpy(field, (const char *)parent + property->offset, property->size);
    else if (tli_svg_is(reading->text, "initial") || is_unset)
        memcpy(field, (const char *)&TLI_SVG_INITIAL_STYLE + property->offset, property->size);
    else if (*reading->text && !property->read(reading, field)) report_value(reading);
}

// The font's size goes first, since the other lengths may be in ems.
void tli_svg_compute_style(const tli_svg_element *element, const tli_svg_style *parent, tli_svg_units units,
                           tli_svg_style *style) {
    *style = *parent;
    style->own = TLI_SVG_INITIAL_STYLE.own;
    for (int pass = 0; pass < 2; pass++) {
        units.em = style->font_size;
        for (size_t i = 0; i < element->declaration_count; i++) {
            tli_svg_declaration declaration = element->declarations[i];
            bool is_font_size = declaration.property->offset == offsetof(tli_svg_style, font_size);
            if (is_font_size == (pass == 0))
                apply(&(Reading){declaration.property, declaration.value, &units}, parent, style);
        }
    }
}
