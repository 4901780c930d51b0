// SVG path data, as the grammar of SVG 2 defines it.
#include <math.h>
#include <string.h>

#include <talus/error.h>

#include "base/ascii.h"
#include "scene/path/path.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    const char *at;
    const char *cause; // of the first error, which `at` then points to
    tl_path *path;
    Point pen, start; // in SVG's coordinates, y down
    Point control;    // the last control point of the previous command, which S and T mirror
    char previous;    // that command, in upper case
    bool relative;
    tli_svg_vertices *vertices; // may be NULL
} Parser;

static bool refuse(Parser *parser, const char *cause) {
    parser->cause = cause;
    return false;
}

static bool starts_number(char c) { return tli_is_digit(c) || c == '.' || c == '-' || c == '+'; }
static void skip_space(Parser *parser) { parser->at += strspn(parser->at, " \t\r\n\f"); }

// Returns whether there was a comma, after which another argument must come.
static bool skip_separator(Parser *parser) {
    skip_space(parser);
    if (*parser->at != ',') return false;
    parser->at++;
    skip_space(parser);
    return true;
}

static double read_sign(const char **at) {
    char c = **at;
    if (c == '-' || c == '+') ++*at;
    return c == '-' ? -1 : 1;
}

static double read_exponent(const char **at) {
    const char *next = *at;
    if (*next != 'e' && *next != 'E') return 0;
    next++;
    double sign = read_sign(&next), exponent = 0;
    if (!tli_is_digit(*next)) return 0;
    while (tli_is_digit(*next)) exponent = fmin(exponent * 10 + (*next++ - '0'), 1e15);
    *at = next;
    return sign * exponent;
}

// strtod would follow the locale's decimal comma, and would take "inf" and hexadecimal.
static bool read_number(Parser *parser, double *number) {
    const char *at = parser->at;
    double sign = read_sign(&at), digits = 0, exponent = 0;
    bool any = false, fraction = false;
    for (; tli_is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        any = true;
        if (digits < 1e15) digits = digits * 10 + (*at - '0');
        else exponent++;
        if (fraction) exponent--;
    }
    if (!any) return refuse(parser, "expected a number");
    exponent += read_exponent(&at);
    *number = digits == 0 ? 0 : sign * digits * pow(10, exponent);
    if (!(fabs(*number) <= 1e30)) return refuse(parser, "the number is beyond 1e30");
    parser->at = at;
    return true;
}

bool tli_svg_read_number(const char **at, double *number) {
    Parser parser = {.at = *at};
    bool is_read = read_number(&parser, number);
    *at = parser.at;
    return is_read;
}

// An arc's flags are one character each, and minifiers leave out the space after them.
static bool read_flag(Parser *parser, double *flag) {
    if (*parser->at != '0' && *parser->at != '1') return refuse(parser, "expected an arc flag, 0 or 1");
    *flag = *parser->at++ - '0';
    return true;
}

// `kinds` has a letter for each argument: x or y for a coordinate, f for a flag, n for a number.
static bool read_arguments(Parser *parser, const char *kinds, double *values) {
    for (size_t i = 0; kinds[i]; i++) {
        if (i > 0) skip_separator(parser);
        if (!(kinds[i] == 'f' ? read_flag : read_number)(parser, &values[i])) return false;
        if (parser->relative && kinds[i] == 'x') values[i] += parser->pen.x;
        if (parser->relative && kinds[i] == 'y') values[i] += parser->pen.y;
    }
    return true;
}

static const char *argument_kinds(char command) {
    switch (command) {
    case 'M':
    case 'L':
    case 'T': return "xy";
    case 'H': return "x";
    case 'V': return "y";
    case 'C': return "xyxyxy";
    case 'S':
    case 'Q': return "xyxy";
    case 'A': return "nnnffxy";
    case 'Z': return "";
    default: return NULL;
    }
}

static tl_vec2 upright(Point point) { return (tl_vec2){(float)point.x, (float)(0 - point.y)}; }

static void move(Parser *parser, Point to) {
    tl_path_move_to(parser->path, upright(to));
    parser->pen = parser->start = to;
}

static void line(Parser *parser, Point to) {
    tl_path_line_to(parser->path, upright(to));
    parser->pen = to;
}

static void quad(Parser *parser, Point control, Point to) {
    tl_path_quad_to(parser->path, upright(control), upright(to));
    parser->control = control;
    parser->pen = to;
}

static void cubic(Parser *parser, Point first, Point second, Point to) {
    tl_path_cubic_to(parser->path, upright(first), upright(second), upright(to));
    parser->control = second;
    parser->pen = to;
}

// The first control point of a smooth curve that follows one of the commands in `family`.
static Point mirrored_control(const Parser *parser, const char *family) {
    if (!strchr(family, parser->previous)) return parser->pen;
    return (Point){2 * parser->pen.x - parser->control.x, 2 * parser->pen.y - parser->control.y};
}

// Works where the ellipse is a unit circle and the chord runs from `half` to minus `half`.
static void arc(Parser *parser, Point radii, double degrees, bool large, bool positive, Point to) {
    Point from = parser->pen;
    if (from.x == to.x && from.y == to.y) return;
    double cosine = cos(degrees * TLI_TURN / 360), sine = sin(degrees * TLI_TURN / 360);
    double dx = (from.x - to.x) / 2, dy = (from.y - to.y) / 2;
    Point half = {(cosine * dx + sine * dy) / radii.x, (cosine * dy - sine * dx) / radii.y};
    double reach = hypot(half.x, half.y);
    if (!isnormal(reach) || (!large && reach < 1e-4)) { // no radius, or too flat to tell from a line
        line(parser, to);
        return;
    }
    Point along = {half.x / reach, half.y / reach};
    if (reach > 1) radii = (Point){radii.x * reach, radii.y * reach}; // too small to span the chord
    reach = fmin(reach, 1);

    double aside = sqrt(1 - reach * reach) * (large == positive ? -1 : 1);
    Point middle = {along.y * aside, -along.x * aside};
    double start = atan2(along.y * reach - middle.y, along.x * reach - middle.x);
    double sweep = large ? TLI_TURN - 2 * asin(reach) : 2 * asin(reach);
    Point u = {cosine * radii.x, sine * radii.x}, v = {-sine * radii.y, cosine * radii.y};
    Point center = {to.x + dx + u.x * middle.x + v.x * middle.y, to.y + dy + u.y * middle.x + v.y * middle.y};

    tl_path *path = parser->path;
    tli_path_sweep(path, upright(center), upright(u), upright(v), start, positive ? sweep : -sweep);
    tli_path_land(path, upright(to));
    parser->pen = to;
}

static void draw(Parser *parser, char command, const double *v) {
    Point a = {v[0], v[1]}, b = {v[2], v[3]}, c = {v[4], v[5]};
    switch (command) {
    case 'M': move(parser, a); break;
    case 'L': line(parser, a); break;
    case 'H': line(parser, (Point){v[0], parser->pen.y}); break;
    case 'V': line(parser, (Point){parser->pen.x, v[0]}); break;
    case 'C': cubic(parser, a, b, c); break;
    case 'S': cubic(parser, mirrored_control(parser, "CS"), a, b); break;
    case 'Q': quad(parser, a, b); break;
    case 'T': quad(parser, mirrored_control(parser, "QT"), a); break;
    case 'A':
        arc(parser, (Point){fabs(v[0]), fabs(v[1])}, v[2], v[3] != 0, v[4] != 0, (Point){v[5], v[6]});
        break;
    default: tl_path_close(parser->path); parser->pen = parser->start;
    }
    parser->previous = command;
}

static void note_vertex(Parser *parser) {
    tli_svg_vertices *vertices = parser->vertices;
    size_t steps = parser->path->count;
    if (!vertices || !steps || (vertices->count && vertices->items[vertices->count - 1] == steps - 1)) return;
    if (!tli_array_push(vertices, steps - 1)) parser->path->fault = TLI_PATH_NO_MEMORY;
}

// A command's letter, and as many sets of arguments as follow it.
static bool read_command(Parser *parser) {
    char command = *parser->at;
    parser->relative = command >= 'a' && command <= 'z';
    if (parser->relative) command = (char)(command - 'a' + 'A');
    const char *kinds = argument_kinds(command);
    if (!parser->previous && command != 'M') return refuse(parser, "expected M or m to begin the path");
    if (!kinds) return refuse(parser, "expected a command, one of M L H V C S Q T A Z");
    parser->at++;
    skip_space(parser);
    do {
        double values[7] = {0};
        if (!read_arguments(parser, kinds, values)) return false;
        draw(parser, command, values);
        note_vertex(parser);
        if (command == 'M') command = 'L';
    } while (*kinds && (skip_separator(parser) || starts_number(*parser->at)));
    return true;
}

bool tli_path_read_svg(tl_path *path, const char *data, tli_svg_vertices *vertices, tli_svg_error *error) {
    Parser parser = {.at = data, .path = path, .vertices = vertices};
    if (strncmp(data, "\xEF\xBB\xBF", 3) == 0) parser.at += 3; // a byte order mark from an editor
    skip_space(&parser);
    while (*parser.at && read_command(&parser)) {
        if (path->fault != TLI_PATH_NOT_FINITE) continue;
        refuse(&parser, "the command that ends here makes a coordinate overflow");
        break;
    }
    if (parser.cause) *error = (tli_svg_error){(size_t)(parser.at - data), parser.cause};
    return !parser.cause;
}

bool tli_path_add_svg(tl_path *path, const char *data, tli_svg_error *error) {
    tl_path parsed = {0};
    bool is_read = tli_path_read_svg(&parsed, data, NULL, error);
    if (is_read) tli_path_append(path, &parsed, 1, (tl_vec3){0, 0, 0});
    tli_path_release(&parsed);
    return is_read;
}

bool tl_path_add_svg(tl_path *path, const char *data) {
    if (!path || !data) return tl_fail(TL_ERROR_ARGUMENT, "tl_path_add_svg: the path or the data is NULL");
    tli_svg_error error;
    if (!tli_path_add_svg(path, data, &error))
        return tl_fail(TL_ERROR_FORMAT, TLI_SVG_ERROR_FORMAT, error.offset, error.cause);
    if (path->fault == TLI_PATH_NO_MEMORY) return tl_fail(TL_ERROR_MEMORY, "tl_path_add_svg: out of memory");
    return true;
}
