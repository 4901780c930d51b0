// The outlines of the shape elements.
#include "scene/svg/draw.h"

// Reads an element's attributes.
typedef struct {
    tli_svg_painter *painter;
    const tli_svg_element *element;
    const tli_svg_frame *frame;
} Source;

static double get(const Source *source, const char *name, tli_svg_way way, double otherwise) {
    return tli_svg_get_length(source->painter, source->element, source->frame, name, way, otherwise);
}

static tli_svg_point get_point(const Source *source, const char *x, const char *y) {
    return (tli_svg_point){get(source, x, TLI_SVG_ACROSS, 0), get(source, y, TLI_SVG_DOWN, 0)};
}

// One that is left out, or negative, is the other.
static tli_svg_point get_radii(const Source *source) {
    double x = get(source, "rx", TLI_SVG_ACROSS, -1), y = get(source, "ry", TLI_SVG_DOWN, -1);
    return (tli_svg_point){fmax(x < 0 ? y : x, 0), fmax(y < 0 ? x : y, 0)};
}

void tli_svg_add_box(tl_path *path, tli_svg_box box) {
    tl_path_move_to(path, tli_svg_vec2(box.x, box.y));
    tl_path_line_to(path, tli_svg_vec2(box.x + box.width, box.y));
    tl_path_line_to(path, tli_svg_vec2(box.x + box.width, box.y + box.height));
    tl_path_line_to(path, tli_svg_vec2(box.x, box.y + box.height));
    tl_path_close(path);
}

// Clockwise from the left end of the top side.
static void add_rounded_box(tl_path *path, tli_svg_box box, tli_svg_point radii) {
    static const tl_vec2 SIDES[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    tl_path_move_to(path, tli_svg_vec2(box.x + radii.x, box.y));
    for (int i = 0; i < 4; i++) {
        tl_vec2 u = tli_svg_vec2(SIDES[i].x * radii.x, SIDES[i].y * radii.y),
                v = tli_svg_vec2(SIDES[i + 1].x * radii.x, SIDES[i + 1].y * radii.y);
        tl_vec2 pivot = tli_svg_vec2(i < 2 ? box.x + box.width - radii.x : box.x + radii.x,
                                     i == 1 || i == 2 ? box.y + box.height - radii.y : box.y + radii.y);
        tl_path_line_to(path, (tl_vec2){pivot.x + u.x, pivot.y + u.y});
        tli_path_sweep(path, pivot, u, v, 0, TLI_TURN / 4);
        tli_path_land(path, (tl_vec2){pivot.x + v.x, pivot.y + v.y});
    }
    tl_path_close(path);
}

static void read_rect(const Source *source, tli_svg_shape *shape) {
    tli_svg_point corner = get_point(source, "x", "y"), size = get_point(source, "width", "height"),
                  radii = get_radii(source);
    if (!(size.x > 0 && size.y > 0)) return;
    radii = (tli_svg_point){fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)};
    if (radii.x == 0 || radii.y == 0) radii = (tli_svg_point){0, 0};
    shape->box = (tli_svg_box){corner.x, corner.y, size.x, size.y};
    shape->radius = radii.x;
    shape->is_box = radii.x == radii.y;
    if (radii.x > 0) add_rounded_box(&shape->path, shape->box, radii);
    else tli_svg_add_box(&shape->path, shape->box);
}

static void read_ellipse(const Source *source, tli_svg_point radii, tli_svg_shape *shape) {
    tli_svg_point center = get_point(source, "cx", "cy");
    if (!(radii.x > 0 && radii.y > 0)) return;
    shape->box = (tli_svg_box){center.x - radii.x, center.y - radii.y, 2 * radii.x, 2 * radii.y};
    shape->radius = radii.x;
    shape->is_box = radii.x == radii.y;
    tli_path_ellipse(&shape->path, tli_svg_vec2(center.x, center.y), tli_svg_vec2(radii.x, radii.y));
}

static void read_line(const Source *source, tl_path *path) {
    tli_svg_point from = get_point(source, "x1", "y1"), to = get_point(source, "x2", "y2");
    tl_path_move_to(path, tli_svg_vec2(from.x, from.y));
    tl_path_line_to(path, tli_svg_vec2(to.x, to.y));
}

// As in a browser, these two draw what comes before a mistake.
static void read_points(const tli_svg_element *element, tl_path *path) {
    const char *at = tli_svg_get(element, "points");
    for (tli_svg_point point; at && tli_svg_take_number(&at, &point.x) && tli_svg_take_number(&at, &point.y);)
        tl_path_line_to(path, tli_svg_vec2(point.x, point.y));
    if (path->count < 2) path->count = 0;
    else if (element->tag == TLI_SVG_POLYGON) tl_path_close(path);
}

static void read_path(const tli_svg_element *element, tli_svg_shape *shape) {
    const char *data = tli_svg_get(element, "d");
    if (data) tli_path_read_svg(&shape->path, data, &shape->vertices, &(tli_svg_error){0});
    tli_svg_carry(&shape->path, (tli_svg_matrix){1, 0, 0, -1, 0, 0}); // the reader has y up
}

void tli_svg_read_shape(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_frame *frame,
                        tli_svg_shape *shape) {
    const Source source = {painter, element, frame};
    double radius = get(&source, "r", TLI_SVG_DIAGONAL, 0);
    *shape = (tli_svg_shape){0};
    switch (element->tag) {
    case TLI_SVG_PATH: read_path(element, shape); break;
    case TLI_SVG_RECT: read_rect(&source, shape); break;
    case TLI_SVG_CIRCLE: read_ellipse(&source, (tli_svg_point){radius, radius}, shape); break;
    case TLI_SVG_ELLIPSE: read_ellipse(&source, get_radii(&source), shape); break;
    case TLI_SVG_LINE: read_line(&source, &shape->path); break;
    default: read_points(element, &shape->path);
    }
    tli_svg_require_memory(painter->document, shape->path.fault != TLI_PATH_NO_MEMORY);
    if (shape->path.fault) tl_path_clear(&shape->path);
    tli_svg_carry(&shape->path, TLI_SVG_IDENTITY);
}

void tli_svg_shape_release(tli_svg_shape *shape) {
    tli_path_release(&shape->path);
    tli_array_free(&shape->vertices);
}
