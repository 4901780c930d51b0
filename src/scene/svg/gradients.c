// Gradient elements. Each may take its attributes and its stops from another.
#include "scene/svg/draw.h"

enum { LONGEST_CHAIN = 16 };

typedef struct {
    tli_svg_painter *painter;
    const tli_svg_frame *frame;
    tli_svg_element *chain[LONGEST_CHAIN];
    size_t length;
    bool is_in_box; // its lengths are shares of the box of what it paints
} Gradient;

static bool is_gradient(const tli_svg_element *element) {
    return element && (element->tag == TLI_SVG_LINEAR_GRADIENT || element->tag == TLI_SVG_RADIAL_GRADIENT);
}

// A place or a radius comes only from a gradient of the same sort.
static const char *find(const Gradient *gradient, const char *name, bool is_geometry) {
    for (size_t i = 0; i < gradient->length; i++) {
        const char *value = tli_svg_get(gradient->chain[i], name);
        if (value && (!is_geometry || gradient->chain[i]->tag == gradient->chain[0]->tag)) return value;
    }
    return NULL;
}

static double resolve(const Gradient *gradient, tli_svg_length length, tli_svg_way way) {
    return gradient->is_in_box ? length.value : tli_svg_measure(gradient->frame, length, way);
}

static double get(const Gradient *gradient, const char *name, tli_svg_way way, tli_svg_length otherwise) {
    tli_svg_parse_length(find(gradient, name, true), &gradient->painter->units, &otherwise);
    return resolve(gradient, otherwise, way);
}

static tli_svg_length share(double value) { return (tli_svg_length){value, true}; }
static tli_svg_length exactly(double value) { return (tli_svg_length){value, false}; }

// ---- Stops ----

static tl_gradient_stop read_stop(const tli_svg_painter *painter, const tli_svg_element *element,
                                  const tli_svg_style *parent, float least) {
    tli_svg_style style;
    tli_svg_compute_style(element, parent, painter->units, &style);
    tl_color color =
        style.own.stop_color.type == TLI_SVG_CURRENT_COLOR ? style.color : style.own.stop_color.color;
    if (color.r == TLI_SVG_GIVEN_RED) color.r = 0; // stops are shared by all drawables
    color.a *= style.own.stop_opacity;
    const char *text = tli_svg_get(element, "offset");
    double offset;
    if (!text || !tli_svg_take_share(&text, &offset) || *text) offset = least;
    return (tl_gradient_stop){tli_clamp((float)offset, least, 1), color};
}

static void read_stops(tli_svg_painter *painter, tli_svg_element *element) {
    if (element->has_read_stops) return;
    tli_svg_picture *picture = painter->picture;
    tli_svg_style style = tli_svg_style_in_place(painter, element);
    element->has_read_stops = true;
    element->first_stop = picture->stops.count;
    float least = 0;
    for (const tli_svg_element *child = element->first_child; child; child = child->next) {
        if (child->tag != TLI_SVG_STOP) continue;
        tl_gradient_stop stop = read_stop(painter, child, &style, least);
        if (element->stop_count == TL_MAX_GRADIENT_STOPS)
            tli_svg_fail(painter->document, TL_ERROR_LIMIT, "a gradient has over %d stops",
                         TL_MAX_GRADIENT_STOPS);
        if (!tli_svg_require_memory(painter->document, tli_array_push(&picture->stops, stop))) return;
        element->stop_count++;
        least = stop.at;
    }
}

// The first of the chain that has any, or NULL.
static const tli_svg_element *find_stops(const Gradient *gradient) {
    for (size_t i = 0; i < gradient->length; i++) {
        read_stops(gradient->painter, gradient->chain[i]);
        if (gradient->chain[i]->stop_count) return gradient->chain[i];
    }
    return NULL;
}

// ---- Geometry ----

// False if it has no extent. `shift` is the origin of the gradient's space, along its own axes.
static bool read_linear(const Gradient *gradient, tli_svg_point shift, tl_gradient *out) {
    out->from = tli_svg_vec2(get(gradient, "x1", TLI_SVG_ACROSS, share(0)) + shift.x,
                             get(gradient, "y1", TLI_SVG_DOWN, share(0)) + shift.y);
    out->to = tli_svg_vec2(get(gradient, "x2", TLI_SVG_ACROSS, share(1)) + shift.x,
                           get(gradient, "y2", TLI_SVG_DOWN, share(0)) + shift.y);
    return out->from.x != out->to.x || out->from.y != out->to.y;
}

static bool read_radial(const Gradient *gradient, tli_svg_point shift, tl_gradient *out) {
    double x = get(gradient, "cx", TLI_SVG_ACROSS, share(0.5)),
           y = get(gradient, "cy", TLI_SVG_DOWN, share(0.5));
    out->from = tli_svg_vec2(x + shift.x, y + shift.y);
    out->radius = (float)get(gradient, "r", TLI_SVG_DIAGONAL, share(0.5));
    out->focus = tli_svg_vec2(get(gradient, "fx", TLI_SVG_ACROSS, exactly(x)) - x,
                              get(gradient, "fy", TLI_SVG_DOWN, exactly(y)) - y);
    out->focus_radius = (float)fmax(get(gradient, "fr", TLI_SVG_DIAGONAL, share(0)), 0);
    return out->radius > 0;
}

static bool read_geometry(const Gradient *gradient, tli_svg_matrix space, tl_gradient *out) {
    const char *spread = find(gradient, "spreadMethod", false);
    tli_svg_matrix inverse = tli_svg_inverse(space);
    tli_svg_point shift = {-inverse.e, -inverse.f};
    out->spread = tli_svg_is(spread, "repeat")    ? TL_SPREAD_REPEAT
                  : tli_svg_is(spread, "reflect") ? TL_SPREAD_REFLECT
                                                  : TL_SPREAD_PAD;
    out->x_axis = tli_svg_vec2(space.a, space.b);
    out->y_axis = tli_svg_vec2(space.c, space.d);
    bool have_axes_crossed = out->x_axis.x * out->y_axis.y != out->x_axis.y * out->y_axis.x;
    return have_axes_crossed && tli_svg_is_modest(fabs(shift.x) + fabs(shift.y)) &&
           (gradient->chain[0]->tag == TLI_SVG_LINEAR_GRADIENT ? read_linear : read_radial)(gradient, shift,
                                                                                            out);
}

bool tli_svg_use_gradient(tli_svg_painter *painter, tli_svg_element *element, const tli_svg_frame *frame,
                          tli_svg_box box, tl_color *color, uint32_t *number) {
    if (element->tag == TLI_SVG_PATTERN) tli_svg_lack(painter->document, "<pattern>");
    Gradient gradient = {painter, .frame = frame};
    for (; is_gradient(element) && gradient.length < LONGEST_CHAIN;
         element = tli_svg_linked(painter->document, element)) {
        if (!tli_svg_spend(painter->document, TLI_SVG_BYTES, element->weight)) return false;
        gradient.chain[gradient.length++] = element;
    }
    const tli_svg_element *stops = find_stops(&gradient);
    gradient.is_in_box = !tli_svg_is(find(&gradient, "gradientUnits", false), "userSpaceOnUse");
    if (!stops || (gradient.is_in_box && (box.width == 0 || box.height == 0))) return false;

    tli_svg_matrix space = gradient.is_in_box ? tli_svg_boxed(frame->space, box) : frame->space,
                   own = TLI_SVG_IDENTITY;
    tli_svg_parse_transform(find(&gradient, "gradientTransform", false), &painter->units, &own);
    space = tli_svg_within(space, own);
    tli_svg_gradient made = {.gradient.stops.count = stops->stop_count, .first_stop = stops->first_stop};
    *color = painter->picture->stops.items[stops->first_stop + stops->stop_count - 1].color;
    if (!tli_svg_is_usable(space)) *color = (tl_color){0};
    else if (stops->stop_count > 1 && read_geometry(&gradient, space, &made.gradient) &&
             tli_svg_spend(painter->document, TLI_SVG_SEGMENTS, stops->stop_count) &&
             tli_svg_require_memory(painter->document, tli_array_push(&painter->picture->gradients, made))) {
        *number = (uint32_t)painter->picture->gradients.count;
        color->a = 1;
    }
    return true;
}
