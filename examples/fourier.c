// A lesson of 28 seconds: sine waves add up to a square wave, and never quite lose their overshoot.
// fourier --record fourier.mp4 --size 1920x1080
#include <math.h>
#include <stdio.h>
#include <talus/talus.h>

#define PI 3.14159265358979323846

static const tl_color TERM_COLORS[] = {TL_RGB(0x58C4DD), TL_RGB(0x83C167), TL_RGB(0xFC6255)};
static const tl_color GOLD = TL_RGB(0xFFD866), GREY = TL_RGB(0x8A93A6);

// The graph shows two periods. The circles turn about HUB, to its left.
static const tl_axis X = {.from = 0, .to = 4 * PI, .step = PI, .length = 8};
static const tl_axis Y = {.from = -1.25, .to = 1.25, .step = 1, .length = 4};
static const tl_vec3 GRAPH = {2.4f, -0.2f, 0}, HUB = {-6.8f, 0, 0};

// A fraction of a term counts for that much of it, so that terms can grow in.
typedef struct {
    float terms;
    double x;
} Series;

static double amplitude(const Series *series, int term) {
    return fmin(series->terms - (double)term, 1) / (2 * term + 1);
}

static double sum(double x, void *series) {
    double y = 0;
    for (int term = 0; amplitude(series, term) > 0; term++)
        y += amplitude(series, term) * sin((2 * term + 1) * x);
    return y;
}

static tl_vec3 on_graph(double x, double y) {
    return (tl_vec3){tl_axis_to_scene(&X, x), tl_axis_to_scene(&Y, y), 0};
}

// Each term is an arm that turns on the end of the one before. The height of the last tip is the sum.
static tl_vec3 emit_arms(tl_emitter *out, const Series *series) {
    tl_vec3 tip = HUB;
    for (int term = 0; amplitude(series, term) > 0; term++) {
        float radius = tl_axis_to_scene(&Y, amplitude(series, term)),
              angle = (float)((2 * term + 1) * series->x);
        tl_color color = term < 3 ? TERM_COLORS[term] : GREY, faint = {color.r, color.g, color.b, 0.55f};
        tl_vec3 next = {tip.x + radius * cosf(angle), tip.y + radius * sinf(angle), 0};
        tl_emit_circle(out, (tl_vec2){tip.x, tip.y}, radius, &(tl_style){.stroke = {faint, .width = 0.02f}});
        tl_emit_line(out, tip, next, &(tl_stroke){color, term < 3 ? 0.04f : 0.02f, .cap = TL_CAP_ROUND});
        tip = next;
    }
    return tip;
}

// After its first pass the pen goes over the same curve again.
TL_DRAWABLE(Series, series, out) {
    tl_vec3 tip = emit_arms(out, series);
    tl_vec3 pen = on_graph(series->x > X.to ? series->x - X.to : series->x, sum(series->x, (void *)series));
    if (series->x > 0)
        tl_emit(out, (tl_vec3){0}, tl_plot, .function = sum, .user = (void *)series,
                .to = fmin(series->x, X.to), .x = X, .y = Y, .stroke = {GOLD, 0.03f, .join = TL_JOIN_ROUND},
                .samples = 1000);
    tl_emit_line(out, tip, pen, &(tl_stroke){GREY, 0.015f, .dash = 0.06f});
    tl_emit_circle(out, (tl_vec2){pen.x, pen.y}, 0.07f, &(tl_style){.fill = GOLD});
}

typedef struct {
    tl_drawable title, graph, series, formula, counter;
} Lesson;

static tl_drawable place(tl_scene *scene, tl_drawable drawable, tl_drawable parent, tl_vec3 position) {
    tl_set_parent(scene, drawable, parent);
    tl_set_position(scene, drawable, position);
    return drawable;
}

static tl_drawable add_title(tl_scene *scene, const char *text) {
    return place(scene, tl_scene_add(scene, tl_text, .text = text, .size = 0.5f), (tl_drawable){0},
                 (tl_vec3){0, 3.15f, 0});
}

static double retitle(tl_scene *scene, Lesson *lesson, const char *text, double t) {
    tl_drawable old = lesson->title;
    lesson->title = add_title(scene, text);
    return tl_morph(scene, old, lesson->title, (tl_when){.at = t, .duration = 0.8});
}

static double pose_the_question(tl_scene *scene, Lesson *lesson) {
    tl_vec3 corners[10];
    for (int i = 0; i < 10; i++)
        corners[i] = on_graph(floor(i / 2.0) * PI, i % 9 ? ((i - 1) & 2 ? -PI / 4 : PI / 4) : 0);
    lesson->title = add_title(scene, "Can smooth waves make sharp corners?");
    lesson->graph = place(scene, tl_scene_add_group(scene), (tl_drawable){0}, GRAPH);
    tl_drawable axes = tl_scene_add(scene, tl_axes, X, Y, .stroke.color = GREY, .no_numbers = true);
    tl_drawable square = tl_scene_add(scene, tl_polyline, TL_SLICE(corners), .stroke.width = 0.025f);
    tl_set_parent(scene, axes, lesson->graph);
    tl_set_parent(scene, square, lesson->graph);

    tl_draw_on(scene, lesson->title, (tl_when){.duration = 1.5});
    tl_draw_on(scene, axes, (tl_when){.at = 0.5});
    double t = tl_draw_on(scene, square, (tl_when){.at = 1.2, .duration = 1.3});
    return tl_fade_to(scene, square, 0.45f, (tl_when){.at = t, .duration = 0.5});
}

static tl_drawable add_term(tl_scene *scene, const Lesson *lesson, const char *text, tl_color color,
                            float left) {
    tl_drawable term =
        tl_scene_add(scene, tl_text, .text = text, .size = 0.5f, .color = color, .anchor.x = -1);
    return place(scene, term, lesson->formula, (tl_vec3){left, -3.1f, 0});
}

static double trace_three_terms(tl_scene *scene, Lesson *lesson, double t) {
    static const char *const TERMS[] = {"sin x", "+ ⅓ sin 3x", "+ ⅕ sin 5x"};
    static const char *const TITLES[] = {"One circle draws a sine wave",
                                         "Add one that turns three times as fast",
                                         "And one five times as fast"};
    lesson->series = place(scene, tl_scene_add(scene, Series, .terms = 1), lesson->graph, (tl_vec3){0});
    lesson->formula = tl_scene_add_group(scene);
    tl_fade_in(scene, lesson->series, (tl_when){.at = t, .duration = 0.8});
    float left = -4.1f;
    for (int i = 0; i < 3; i++) {
        tl_when change = {.at = t, .duration = 0.8};
        tl_drawable term = add_term(scene, lesson, TERMS[i], TERM_COLORS[i], left);
        left = tl_get_bounds(scene, term).max.x + 0.2f;
        tl_draw_on(scene, term, change);
        tl_tween(scene, lesson->series, Series, terms, (float)i + 1, change);
        tl_tween(scene, lesson->series, Series, x, 0, change);
        t = retitle(scene, lesson, TITLES[i], t);
        t = tl_tween(scene, lesson->series, Series, x, X.to,
                     (tl_when){.at = t, .duration = 3.4, .ease = tl_ease_in_out_sine});
    }
    tl_draw_on(scene, add_term(scene, lesson, "+ …", GREY, left), (tl_when){.at = t});
    return t;
}

static void count_terms(tl_scene *scene, double time, void *user) {
    (void)time;
    const Lesson *lesson = user;
    char text[32];
    (void)snprintf(text, sizeof text, "%.0f terms",
                   ceilf(tl_scene_get(scene, lesson->series, Series)->terms));
    tl_scene_edit(scene, lesson->counter, tl_text, text, text);
}

static double add_many_terms(tl_scene *scene, Lesson *lesson, double t) {
    lesson->counter = place(scene, tl_scene_add(scene, tl_text, .text = "", .color = GOLD), lesson->graph,
                            (tl_vec3){0, 2.2f, 0});
    tl_add_updater(scene, count_terms, lesson);
    tl_fade_in(scene, lesson->counter, (tl_when){.at = t, .duration = 0.8});
    t = retitle(scene, lesson, "Every term brings it closer", t);
    tl_tween(scene, lesson->series, Series, x, 7.5 * PI,
             (tl_when){.at = t, .duration = 4, .ease = tl_ease_in_out_sine});
    return tl_tween(scene, lesson->series, Series, terms, 30,
                    (tl_when){.at = t, .duration = 4, .ease = tl_ease_in_quad});
}

// The first peak of n terms is at pi / 2n.
static double look_at_the_overshoot(tl_scene *scene, Lesson *lesson, double t) {
    tl_vec3 peak = on_graph(2 * PI + PI / 60, sum(PI / 60, &(Series){.terms = 30}));
    tl_drawable note = tl_scene_add(scene, tl_text, .text = "9% of the jump, however many terms",
                                    .size = 0.13f, .anchor.x = -1);
    tl_drawable arrow =
        tl_scene_add(scene, tl_arrow, {0.33f, 0.2f, 0}, {0.05f, 0.03f, 0}, .stroke.width = 0.012f);
    tl_drawable remark = place(scene, tl_scene_add_group(scene), lesson->graph, peak);
    place(scene, arrow, remark, (tl_vec3){0});
    place(scene, note, remark, (tl_vec3){0.38f, 0.23f, 0});

    tl_camera close = {.target = {GRAPH.x + peak.x + 1.1f, GRAPH.y + peak.y - 0.35f, 0}, .height = 2.4f};
    tl_fade_out(scene, lesson->counter, (tl_when){.at = t + 0.4, .duration = 0.5});
    t = tl_camera_to(scene, &close, (tl_when){.at = t + 0.4, .duration = 1.4});
    retitle(scene, lesson, "The overshoot stays: the Gibbs phenomenon", t);
    t = tl_stagger(scene, remark, tl_draw_on, 0.3, (tl_when){.at = t, .duration = 0.8});
    tl_fade_out(scene, remark, (tl_when){.at = t + 1.3, .duration = 0.5});
    return tl_camera_to(scene, NULL, (tl_when){.at = t + 1.3, .duration = 1.4});
}

TL_SYSTEM(compose, write(tl_scene, scene), local(Lesson, lesson)) {
    double t = pose_the_question(scene, lesson);
    t = trace_three_terms(scene, lesson, t);
    t = add_many_terms(scene, lesson, t);
    t = look_at_the_overshoot(scene, lesson, t);
    tl_wait(scene, (tl_when){.at = t, .duration = 2});
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Fourier series"});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.background = tl_rgb(0x10131C)});
    tl_add_system(app, TL_READY, compose);
    return tl_app_run(app);
}
