// Shapes, text, plots, and a kind of our own. The wheel zooms, a drag pans, a right drag orbits.
// gallery [IMAGE] --headless --frames 1 --size 1920x1080 --screenshot gallery.png
#include <math.h>
#include <talus/talus.h>

static const float PI = 3.14159265f;
static const tl_color PAPER = TL_RGB(0x10141C), CARD = TL_RGB(0x1A202C), INK = TL_RGB(0xE8ECF4),
                      FAINT = TL_RGB(0x8C96AA), BLUE = TL_RGB(0x58C4DD), GREEN = TL_RGB(0x83D17B),
                      GOLD = TL_RGB(0xF7C948), RED = TL_RGB(0xFC6255), VIOLET = TL_RGB(0xB189F5);

static tl_color glass(tl_color color, float alpha) { return (tl_color){color.r, color.g, color.b, alpha}; }

// A kind of our own: a sunflower's seeds, each a golden angle on from the last.
typedef struct {
    int seeds;
    float radius;
} Sunflower;

TL_DRAWABLE(Sunflower, flower, out) {
    for (int i = 0; i < flower->seeds; i++) {
        float out_by = sqrtf(((float)i + 0.5f) / (float)flower->seeds), angle = (float)i * 2.399963f;
        tl_vec2 at = {flower->radius * out_by * cosf(angle), flower->radius * out_by * sinf(angle)};
        tl_color color = {RED.r, RED.g + (GOLD.g - RED.g) * out_by, RED.b, 1};
        tl_emit_circle(out, at, 0.018f + 0.026f * out_by, &(tl_style){.fill = color});
    }
}

// A group on a grid of 6 by 3, with a backing and a caption.
typedef struct {
    tl_scene *scene;
    tl_drawable group;
} Card;

static tl_drawable put(Card card, float x, float y, tl_drawable drawable) {
    tl_set_parent(card.scene, drawable, card.group);
    tl_set_position(card.scene, drawable, (tl_vec3){x, y + 0.14f, 0});
    return drawable;
}

static Card add_card(tl_scene *scene, float column, float row, float columns, float rows,
                     const char *caption) {
    const tl_vec2 pitch = {2.33f, 2.59f};
    float width = columns * pitch.x - 0.14f, height = rows * pitch.y - 0.14f;
    Card card = {scene, tl_scene_add_group(scene)};
    tl_set_position(scene, card.group,
                    (tl_vec3){(column + columns / 2 - 3) * pitch.x, (1.5f - row - rows / 2) * pitch.y, 0});
    tl_drawable backing =
        tl_scene_add(scene, tl_rect, .width = width, .height = height, .radius = 0.14f, .fill = CARD);
    put(card, 0, -0.14f, backing);
    put(card, 0, 0.08f - height / 2,
        tl_scene_add(scene, tl_text, .text = caption, .size = 0.16f, .color = FAINT));
    return card;
}

static void show_round_shapes(tl_scene *scene) {
    Card card = add_card(scene, 0, 0, 1, 1, "circle, ellipse");
    const tl_color colors[] = {BLUE, RED, GOLD};
    for (int i = 0; i < 3; i++) {
        tl_drawable orbit =
            tl_scene_add(scene, tl_ellipse, .width = 1.8f, .height = 0.66f, .fill = glass(colors[i], 0.12f),
                         .stroke = {.color = colors[i], .width = 0.03f});
        tl_set_angle(scene, put(card, 0, 0, orbit), (float)i * PI / 3);
    }
    put(card, 0, 0, tl_scene_add(scene, tl_circle, .radius = 0.15f, .fill = INK));

    card = add_card(scene, 1, 0, 1, 1, "arc");
    const float cuts[] = {0.4f, 3.1f, 5, 0.4f + 2 * PI};
    for (int i = 0; i < 3; i++)
        put(card, 0, 0,
            tl_scene_add(scene, tl_arc, .radius = 0.62f, .start = cuts[i], .sweep = cuts[i + 1] - cuts[i],
                         .sector = true, .fill = colors[i],
                         .stroke = {.color = CARD, .width = 0.04f, .join = TL_JOIN_ROUND}));
    put(card, 0, 0,
        tl_scene_add(scene, tl_arc, .radius = 0.8f, .start = PI / 2, .sweep = -4.9f,
                     .stroke = {.color = GREEN, .width = 0.09f, .cap = TL_CAP_ROUND}));
}

static void show_straight_shapes(tl_scene *scene) {
    Card card = add_card(scene, 2, 0, 1, 1, "rectangle");
    for (int i = 0; i < 6; i++) {
        float side = 1.6f * powf(0.78f, (float)i);
        tl_drawable square =
            tl_scene_add(scene, tl_rect, .width = side, .height = side, .radius = 0.04f * (float)i * side,
                         .fill = glass(VIOLET, 0.16f), .stroke = {.color = VIOLET, .width = 0.022f});
        tl_set_angle(scene, put(card, 0, 0, square), 0.3f * (float)i);
    }

    card = add_card(scene, 3, 0, 1, 1, "polygon, even-odd");
    tl_vec2 star[7];
    for (int i = 0; i < 7; i++)
        star[i] = (tl_vec2){0.9f * sinf((float)i * 6 * PI / 7), 0.9f * cosf((float)i * 6 * PI / 7)};
    put(card, 0, -0.04f,
        tl_scene_add(scene, tl_polygon, .points = TL_SLICE(star), .fill = GOLD, .rule = TL_FILL_EVEN_ODD));

    card = add_card(scene, 4, 0, 1, 1, "SVG path");
    put(card, 0, 0,
        tl_scene_add(scene, tl_shape, .size = 1.6f, .fill = glass(RED, 0.35f), .rule = TL_FILL_EVEN_ODD,
                     .stroke = {.color = RED, .width = 0.045f, .join = TL_JOIN_ROUND},
                     .svg = "M0 30C-8 21-26 10-26-4a13 13 0 0 1 26-3a13 13 0 0 1 26 3C26 10 8 21 0 30z"
                            "M0 0q1 7 8 8q-7 1-8 8q-1-7-8-8q7-1 8-8z"));

    card = add_card(scene, 5, 0, 1, 1, "a kind of your own");
    put(card, 0, 0, tl_scene_add(scene, Sunflower, .seeds = 260, .radius = 0.84f));
}

static void show_lines(tl_scene *scene) {
    Card card = add_card(scene, 0, 1, 1, 1, "polyline, joins, dashes");
    const tl_vec2 zigzag[] = {
        {-0.78f, -0.13f}, {-0.39f, 0.13f}, {0, -0.13f}, {0.39f, 0.13f}, {0.78f, -0.13f}};
    const tl_stroke strokes[] = {
        {.color = BLUE, .width = 0.13f, .join = TL_JOIN_MITER},
        {.color = glass(GREEN, 0.6f), .width = 0.13f, .cap = TL_CAP_ROUND, .join = TL_JOIN_ROUND},
        {.color = GOLD, .width = 0.06f, .dash = 0.16f, .gap = 0.07f},
        {.color = RED, .width = 0.08f, .cap = TL_CAP_ROUND, .gap = 0.156f},
    };
    for (int i = 0; i < 4; i++)
        put(card, 0, 0.63f - 0.43f * (float)i,
            tl_scene_add(scene, tl_polyline, .points = TL_SLICE(zigzag), .stroke = strokes[i]));

    card = add_card(scene, 0, 2, 1, 1, "line, arrow");
    const tl_vec3 a = {1.15f, 0.3f, 0}, b = {0.45f, 1.15f, 0}, sum = {a.x + b.x, a.y + b.y, 0};
    const tl_stroke dashed = {.color = FAINT, .width = 0.02f, .dash = 0.07f};
    put(card, -0.8f, -0.72f, tl_scene_add(scene, tl_line, .from = a, .to = sum, .stroke = dashed));
    put(card, -0.8f, -0.72f, tl_scene_add(scene, tl_line, .from = b, .to = sum, .stroke = dashed));
    put(card, -0.8f, -0.72f,
        tl_scene_add(scene, tl_arrow, .to = a,
                     .stroke = {.color = BLUE, .width = 0.035f, .cap = TL_CAP_ROUND}));
    put(card, -0.8f, -0.72f,
        tl_scene_add(scene, tl_arrow, .to = b,
                     .stroke = {.color = GREEN, .width = 0.035f, .cap = TL_CAP_ROUND}));
    put(card, -0.8f, -0.72f,
        tl_scene_add(scene, tl_arrow, .to = sum,
                     .stroke = {.color = GOLD, .width = 0.035f, .cap = TL_CAP_ROUND}));
}

static double ripple(double x, void *user) {
    (void)user;
    return 1.6 + sin(2 * x) * exp(-x * x / 30);
}

static double tangent(double x, void *user) {
    (void)user;
    return tan(x / 1.6) / 2;
}

static tl_vec3 rose(double t, void *user) {
    (void)user;
    return (tl_vec3){(float)(0.58 * cos(t) + 0.3 * cos(t * 8 / 3)),
                     (float)(0.58 * sin(t) - 0.3 * sin(t * 8 / 3)), 0};
}

static void show_plots(tl_scene *scene) {
    Card card = add_card(scene, 1, 1, 3, 1, "axes, plots that break at poles");
    const tl_axis x = {-6, 6, 2, .length = 5.8f}, y = {-2, 3, 1, .length = 1.66f};
    put(card, -0.12f, -0.06f,
        tl_scene_add(scene, tl_axes, .x = x, .y = y, .x_title = "x", .label_size = 0.14f,
                     .stroke = {.color = FAINT, .width = 0.014f}, .grid = glass(FAINT, 0.2f)));
    put(card, -0.12f, -0.06f,
        tl_scene_add(scene, tl_plot, .function = tangent, .x = x, .y = y,
                     .stroke = {.color = RED, .width = 0.028f}));
    put(card, -0.12f, -0.06f,
        tl_scene_add(scene, tl_plot, .function = ripple, .x = x, .y = y,
                     .stroke = {.color = BLUE, .width = 0.034f}));

    card = add_card(scene, 1, 2, 1, 1, "parametric curve");
    put(card, 0, 0,
        tl_scene_add(scene, tl_curve, .function = rose, .to = 6 * PI,
                     .stroke = {.color = glass(GREEN, 0.8f), .width = 0.035f}));
}

static void show_text(tl_scene *scene) {
    Card card = add_card(scene, 2, 2, 2, 1, "text");
    tl_drawable title =
        put(card, 0, 0.55f, tl_scene_add(scene, tl_text, .text = "Talus", .size = 0.66f, .color = INK));
    tl_drawable scripts = put(card, 0, 0,
                              tl_scene_add(scene, tl_text, .size = 0.22f, .color = BLUE,
                                           .text = "office · Ελληνικά · Привет · مرحبا"));
    tl_drawable label = put(card, 0, 0,
                            tl_scene_add(scene, tl_text, .text = "∇ × E = −∂B/∂t", .size = 0.24f,
                                         .color = PAPER, .background = GOLD, .radius = 0.1f));
    tl_place_next_to(scene, scripts, title, TL_SIDE_BELOW, 0.22f);
    tl_place_next_to(scene, label, scripts, TL_SIDE_BELOW, 0.2f);
}

static tl_vec3 hat(double u, double v, void *user) {
    (void)user;
    double r = hypot(u, v);
    return (tl_vec3){(float)u, (float)v, (float)(0.8 * cos(4.6 * r) * exp(-0.8 * r))};
}

// Turned by its own props, far side first, so that the rest of the page can stay flat.
static void show_surface(tl_scene *scene) {
    Card card = add_card(scene, 4, 1, 2, 1, "surface");
    tl_drawable slope = put(card, 0, 0.06f, tl_scene_add_group(scene));
    tl_set_rotation(scene, slope, (tl_quat){sinf(-0.58f), 0, 0, cosf(-0.58f)});
    tl_drawable surface =
        tl_scene_add(scene, tl_surface, .function = hat, .u = {1.55, -1.55, 90}, .v = {1.55, -1.55, 90},
                     .fill = tl_rgb(0x4B5BE0), .top_fill = tl_rgb(0x9CF6E8));
    tl_set_parent(scene, surface, slope);
    tl_set_angle(scene, surface, 0.45f);
}

static tl_texture add_fractal(tl_assets *assets) {
    enum { SIDE = 256 };
    const double side = SIDE, most_steps = 80;
    static uint8_t texels[SIDE][SIDE][4];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double x = 2.6 * column / side - 1.3, y = 2.6 * row / side - 1.3, steps = 0;
            for (; steps < most_steps && x * x + y * y < 256; steps++) {
                double next = x * x - y * y - 0.4;
                y = 2 * x * y + 0.6;
                x = next;
            }
            double heat = steps < most_steps ? fmax(steps + 2 - log2(log(x * x + y * y)), 0) / most_steps : 1;
            const double color[] = {0.1 + 1.9 * heat, 0.1 + 1.1 * heat * heat + 0.4 * heat,
                                    0.25 + 2 * heat * (1 - heat), 1};
            for (int i = 0; i < 4; i++) texels[row][column][i] = (uint8_t)(255 * fmin(color[i], 1));
        }
    }
    return tl_texture_add(
        assets, "fractal",
        &(tl_texture_desc){.data = TL_BYTES(texels), .width = SIDE, .height = SIDE, .mips = TL_ALL_MIPS});
}

static void show_pictures(tl_scene *scene, tl_texture image) {
    Card card = add_card(scene, 4, 2, 1, 1, "image");
    put(card, 0, 0, tl_scene_add(scene, tl_image, .texture = image, .width = 1.7f));

    card = add_card(scene, 5, 2, 1, 1, "triangles");
    const tl_color rim[] = {RED, GOLD, GREEN, BLUE, tl_rgb(0x4B5BE0), VIOLET};
    tl_scene_vertex vertices[7] = {[6].color = INK};
    for (int i = 0; i < 6; i++)
        vertices[i] = (tl_scene_vertex){
            .position = {0.86f * sinf((float)i * PI / 3), 0.86f * cosf((float)i * PI / 3), 0},
            .color = rim[i]};
    const uint16_t indices[] = {6, 0, 1, 6, 1, 2, 6, 2, 3, 6, 3, 4, 6, 4, 5, 6, 5, 0};
    put(card, 0, 0,
        tl_scene_add(scene, tl_triangles, .vertices = TL_SLICE(vertices), .indices = TL_SLICE(indices)));
}

TL_SYSTEM(compose, write(tl_scene, scene), write(tl_assets, assets), read(tl_args, args)) {
    show_round_shapes(scene);
    show_straight_shapes(scene);
    show_lines(scene);
    show_plots(scene);
    show_text(scene);
    show_surface(scene);
    const tl_texture_desc file = {.path = args->values[0], .mips = TL_ALL_MIPS};
    show_pictures(scene, args->count ? tl_texture_add(assets, "image", &file) : add_fractal(assets));
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv, .usage = "[IMAGE]"});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.background = PAPER});
    tl_add_system(app, TL_STARTUP, compose);
    return tl_app_run(app);
}
