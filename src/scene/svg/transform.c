// Transform lists, their origins, and the transform that a viewBox makes.
#include "scene/svg/values.h"

enum { MOST_ARGUMENTS = 6 };

// `kinds` has a letter for each argument that there may be: a for an angle, l for a length, n for a number.
// Returns how many there were, or 0 if this is no such call.
static size_t take_call(const char **at, const char *name, const char *kinds, const tli_svg_units *units,
                        double *values) {
    const char *next = *at;
    if (!tli_svg_take(&next, name) || !tli_svg_take(&next, "(")) return 0;
    size_t count = 0;
    for (; !tli_svg_take(&next, ")"); count++) {
        tli_svg_length length;
        if (kinds[count] == 'a' && tli_svg_take_angle(&next, &values[count])) continue;
        if (kinds[count] == 'n' && tli_svg_take_number(&next, &values[count])) continue;
        if (kinds[count] != 'l' || !tli_svg_take_length(&next, units, &length) || length.is_share) return 0;
        values[count] = length.value;
    }
    if (count) *at = next;
    return count;
}

static bool take_transform(const char **at, const tli_svg_units *units, tli_svg_matrix *m) {
    double v[MOST_ARGUMENTS] = {0};
    size_t count = take_call(at, "matrix", "nnnnnn", units, v);
    if (count) {
        *m = tli_svg_within(*m, (tli_svg_matrix){v[0], v[1], v[2], v[3], v[4], v[5]});
        return count == 6;
    }
    count = take_call(at, "rotate", "all", units, v);
    if (count) {
        *m = tli_svg_moved(tli_svg_turned(tli_svg_moved(*m, v[1], v[2]), v[0]), -v[1], -v[2]);
        return count != 2;
    }
    count = take_call(at, "scale", "nn", units, v);
    if (count) *m = tli_svg_scaled(*m, v[0], v[count - 1]);
    else if (take_call(at, "scaleX", "n", units, v)) *m = tli_svg_scaled(*m, v[0], 1);
    else if (take_call(at, "scaleY", "n", units, v)) *m = tli_svg_scaled(*m, 1, v[0]);
    else if (take_call(at, "translate", "ll", units, v)) *m = tli_svg_moved(*m, v[0], v[1]);
    else if (take_call(at, "translateX", "l", units, v)) *m = tli_svg_moved(*m, v[0], 0);
    else if (take_call(at, "translateY", "l", units, v)) *m = tli_svg_moved(*m, 0, v[0]);
    else if (take_call(at, "skewX", "a", units, v))
        *m = tli_svg_within(*m, (tli_svg_matrix){1, 0, tan(v[0]), 1, 0, 0});
    else if (take_call(at, "skewY", "a", units, v))
        *m = tli_svg_within(*m, (tli_svg_matrix){1, tan(v[0]), 0, 1, 0, 0});
    else return false;
    return true;
}

bool tli_svg_parse_transform(const char *text, const tli_svg_units *units, tli_svg_matrix *matrix) {
    if (!text) return false;
    tli_svg_matrix product = TLI_SVG_IDENTITY;
    if (tli_svg_is(text, "none")) text = "";
    for (; *text; tli_svg_take(&text, ","))
        if (!take_transform(&text, units, &product)) return false;
    *matrix = product;
    return true;
}

bool tli_svg_parse_origin(const char *text, const tli_svg_units *units, tli_svg_length origin[2]) {
    tli_svg_length read[2] = {{0.5, true}, {0.5, true}};
    bool is_swapped = false; // as in "top left"
    for (int i = 0; i < 2 && *text; i++) {
        bool is_left = tli_svg_take(&text, "left"), is_across = is_left || tli_svg_take(&text, "right");
        bool is_top = !is_across && tli_svg_take(&text, "top");
        bool is_down = is_top || (!is_across && tli_svg_take(&text, "bottom"));
        if (is_across || is_down) read[i].value = is_left || is_top ? 0 : 1;
        else if (!tli_svg_take(&text, "center") && !tli_svg_take_length(&text, units, &read[i])) return false;
        is_swapped |= i == 0 ? is_down : is_across;
    }
    origin[0] = read[is_swapped];
    origin[1] = read[!is_swapped];
    return true;
}

bool tli_svg_view_box(const tli_svg_element *element, tli_svg_box *box) {
    const char *text = tli_svg_get(element, "viewBox");
    return text && tli_svg_take_number(&text, &box->x) && tli_svg_take_number(&text, &box->y) &&
           tli_svg_take_number(&text, &box->width) && tli_svg_take_number(&text, &box->height) &&
           box->width > 0 && box->height > 0;
}

tli_svg_matrix tli_svg_fit(const tli_svg_element *element, tli_svg_box view_box, tli_svg_point size) {
    const char *rule = tli_svg_get(element, "preserveAspectRatio");
    if (!rule) rule = "";
    tli_svg_point scale = {size.x / view_box.width, size.y / view_box.height};
    if (!tli_svg_has_word(rule, "none"))
        scale.x = scale.y = tli_svg_has_word(rule, "slice") ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    double across = strstr(rule, "xMin") ? 0 : strstr(rule, "xMax") ? 1 : 0.5;
    double down = strstr(rule, "YMin") ? 0 : strstr(rule, "YMax") ? 1 : 0.5;
    return (tli_svg_matrix){scale.x,
                            0,
                            0,
                            scale.y,
                            across * (size.x - view_box.width * scale.x) - view_box.x * scale.x,
                            down * (size.y - view_box.height * scale.y) - view_box.y * scale.y};
}
