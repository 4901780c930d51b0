// Cairo draws what a scene holds. Its paths are made before the clock starts, and text comes from its glyph
// cache, so it is timed for rasterising alone.
#include <cairo.h>

#include "bench.h"
#include "scenes.h"

#include "scene/model/model.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, ROUNDS = 3, SPRITE_SIDE = 16 };
static const double PIXELS_IN_UNIT = HEIGHT / 8.0;

// In pixels.
typedef struct {
    cairo_path_t *path; // or else `text`, or else a sprite
    const char *text;
    tl_style style;
    double x, y, size;
    double top, bottom;
} Mark;

typedef struct {
    TLI_ARRAY(Mark) marks;
    cairo_surface_t *frame;
    size_t bands;
} Drawing;

static tl_vec2 pixel_of(tl_vec3 point) {
    return (tl_vec2){(float)(WIDTH / 2.0 + point.x * PIXELS_IN_UNIT),
                     (float)(HEIGHT / 2.0 - point.y * PIXELS_IN_UNIT)};
}

static Mark path_mark(cairo_t *cairo, const tli_primitive *primitive, const tli_affine *world) {
    tl_path path = {0};
    tli_primitive_outline(primitive, &path);
    tli_path_transform(&path, world);
    cairo_new_path(cairo);
    for (const tli_path_step *step = path.steps; step < path.steps + path.count; step++) {
        tl_vec2 first = pixel_of(step->first), second = pixel_of(step->second), to = pixel_of(step->to);
        if (step->verb == TLI_PATH_MOVE) cairo_move_to(cairo, to.x, to.y);
        else if (step->verb == TLI_PATH_LINE) cairo_line_to(cairo, to.x, to.y);
        else if (step->verb == TLI_PATH_CLOSE) cairo_close_path(cairo);
        else cairo_curve_to(cairo, first.x, first.y, second.x, second.y, to.x, to.y);
    }
    tli_path_release(&path);
    Mark mark = {.path = cairo_copy_path(cairo),
                 .style = primitive->style,
                 .size = primitive->style.stroke.width * PIXELS_IN_UNIT};
    cairo_path_extents(cairo, &mark.x, &mark.top, &mark.y, &mark.bottom);
    return mark;
}

static void add_marks(Drawing *drawing, cairo_t *cairo, tl_scene *scene, const tli_node *node,
                      tli_sketch *sketch) {
    tli_affine world = tli_node_world(scene, node);
    tl_vec2 at = pixel_of(world.origin);
    Mark mark = {.x = at.x, .y = at.y, .top = at.y, .bottom = at.y};
    tl_drawable drawable = tli_node_handle(scene, node);
    const tl_text *text = tl_scene_get(scene, drawable, tl_text);
    const tl_image *image = tl_scene_get(scene, drawable, tl_image);
    if (text || image) {
        mark.text = text ? text->text : NULL;
        mark.size = (text ? text->size : image->height) * PIXELS_IN_UNIT;
        if (!tli_array_push(&drawing->marks, mark)) exit(1);
        return;
    }
    tli_scene_sketch(scene, drawable, sketch);
    for (size_t i = 0; i < sketch->count; i++)
        if (!tli_array_push(&drawing->marks, path_mark(cairo, &sketch->primitives[i], &world))) exit(1);
}

static void set_color(cairo_t *cairo, tl_color color) {
    cairo_set_source_rgba(cairo, color.r, color.g, color.b, color.a);
}

static void draw_mark(cairo_t *cairo, const Mark *mark, cairo_surface_t *sprite) {
    if (mark->text) {
        cairo_set_font_size(cairo, mark->size);
        cairo_move_to(cairo, mark->x, mark->y);
        cairo_show_text(cairo, mark->text);
    } else if (!mark->path) {
        cairo_save(cairo);
        cairo_translate(cairo, mark->x, mark->y);
        cairo_scale(cairo, mark->size / (double)SPRITE_SIDE, mark->size / (double)SPRITE_SIDE);
        cairo_set_source_surface(cairo, sprite, 0, 0);
        cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
        cairo_paint(cairo);
        cairo_restore(cairo);
    } else {
        cairo_append_path(cairo, mark->path);
        set_color(cairo, mark->style.fill);
        if (mark->style.fill.a > 0) cairo_fill_preserve(cairo);
        set_color(cairo, mark->style.stroke.color);
        cairo_set_line_width(cairo, mark->size);
        if (mark->size > 0) cairo_stroke_preserve(cairo);
        cairo_new_path(cairo);
    }
}

static bool draw_band(size_t band, uint32_t worker, void *user) {
    (void)worker;
    const Drawing *drawing = user;
    int top = (int)(HEIGHT * band / drawing->bands), bottom = (int)(HEIGHT * (band + 1) / drawing->bands);
    int stride = cairo_image_surface_get_stride(drawing->frame);
    unsigned char *pixels = cairo_image_surface_get_data(drawing->frame) + (ptrdiff_t)top * stride;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, WIDTH, bottom - top, stride);
    cairo_surface_t *sprite = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SPRITE_SIDE, SPRITE_SIDE);
    memset(cairo_image_surface_get_data(sprite), 200, (size_t)4 * SPRITE_SIDE * SPRITE_SIDE);
    cairo_surface_mark_dirty(sprite);
    cairo_t *cairo = cairo_create(surface);
    cairo_paint(cairo);
    cairo_translate(cairo, 0, -top);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_select_font_face(cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    TLI_EACH(const Mark, mark, &drawing->marks)
        if (mark->bottom + mark->size >= top && mark->top - mark->size <= bottom)
            draw_mark(cairo, mark, sprite);
    bool is_drawn = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_surface_destroy(sprite);
    cairo_surface_destroy(surface);
    return is_drawn;
}

static double least_ms(tl_app *app, Drawing *drawing, size_t bands) {
    drawing->bands = bands;
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_now();
        if (!tl_app_parallel_for(app, bands, draw_band, drawing)) exit(1);
        least = fmin(least, bench_now() - start);
    }
    return least * 1e3;
}

cairo_times time_cairo(tl_app *app) {
    tl_scene *scene = tl_get_resource(app, tl_scene);
    Drawing drawing = {.frame = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT)};
    cairo_t *cairo = cairo_create(drawing.frame);
    tli_sketch sketch = {0};
    TLI_EACH(const tli_node, node, &scene->nodes)
        if (node->kind && node->visible) add_marks(&drawing, cairo, scene, node, &sketch);
    tli_sketch_release(&sketch);
    cairo_destroy(cairo);

    cairo_times times = {.one_core = least_ms(app, &drawing, 1)};
    times.all_cores = fmin(times.one_core, least_ms(app, &drawing, tl_app_worker_count(app)));
    TLI_EACH(Mark, mark, &drawing.marks) cairo_path_destroy(mark->path);
    tli_array_free(&drawing.marks);
    cairo_surface_destroy(drawing.frame);
    return times;
}
