// SVG icons, clips, isolated groups, tile maps and picking, each beside the nearest scene without them.
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "scenes.h"

enum { WARM_UP = 3, FRAMES = 15, MAP_SIDE = 1000, PICKS = 20000 };

typedef struct {
    tl_app *app;
    tl_scene *scene;
    tl_assets *assets;
} Stage;

static Stage open_stage(void) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 1920, .height = 1080});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    if (!tl_app_tick(app)) exit(1);
    return (Stage){app, tl_get_resource(app, tl_scene), tl_get_resource(app, tl_assets)};
}

static void close_stage(Stage *stage) {
    if (tl_app_free(stage->app) != 0) exit(1);
}

// In milliseconds.
static double time_frames(Stage *stage, bool pans) {
    double frames[WARM_UP + FRAMES];
    for (int i = 0; i < WARM_UP + FRAMES; i++) {
        double start = bench_now();
        if (pans) tl_set_camera(stage->scene, &(tl_camera){.target.x = 0.003f * (float)i});
        if (!tl_app_tick(stage->app)) exit(1);
        frames[i] = (bench_now() - start) * 1e3;
    }
    return bench_median(frames + WARM_UP, FRAMES);
}

// The grid fills the frame.
static tl_vec3 grid_place(int i, int columns, int rows) {
    int column = i % columns, row = i / columns;
    return TL_XY(14 * (((float)column + 0.5f) / (float)columns - 0.5f),
                 8 * (((float)row + 0.5f) / (float)rows - 0.5f));
}

// ---- Icons ----

#define BADGE "M12 2 21 7v10l-9 5-9-5V7z"
#define TICK "m8 12 3 3 5-6"

static void bench_icons(void) {
#if BENCH_SVG
    static const char ICON[] = "<svg viewBox='0 0 24 24'><path d='" BADGE "' fill='teal'/>"
                               "<path d='" TICK "' fill='none' stroke='white' stroke-width='2'/></svg>";
    const float size = 0.08f, unit = size / 24;
    Stage stage = open_stage();
    for (int i = 0; i < 10000; i++) {
        tl_drawable badge =
            tl_scene_add(stage.scene, tl_shape, .svg = BADGE, .size = 20 * unit, .fill = tl_rgb(0x008080));
        tl_drawable tick =
            tl_scene_add(stage.scene, tl_shape, .svg = TICK, .size = 8 * unit, .stroke.width = 2 * unit);
        tl_set_position(stage.scene, badge, grid_place(i, 125, 80));
        tl_set_position(stage.scene, tick, grid_place(i, 125, 80));
    }
    double shapes_still = time_frames(&stage, false), shapes_panning = time_frames(&stage, true);
    close_stage(&stage);

    stage = open_stage();
    tl_svg_file file = tl_svg_file_add(stage.assets, NULL, &(tl_svg_file_desc){.data = {ICON, strlen(ICON)}});
    for (int i = 0; i < 10000; i++)
        tl_set_position(stage.scene, tl_scene_add(stage.scene, tl_svg, .file = file, .height = size),
                        grid_place(i, 125, 80));
    bench_row("10000 SVG icons, still / as shapes", time_frames(&stage, false), shapes_still, "ms",
              BENCH_NO_TARGET, 0);
    bench_row("  panning / as shapes", time_frames(&stage, true), shapes_panning, "ms", BENCH_NO_TARGET, 0);
    close_stage(&stage);
#endif
}

// ---- Groups ----

typedef enum { PLAIN, RECTANGLES, CIRCLES, ISOLATED } Effect;

// Cards of a background, five discs that stick out of it, and a label.
static double time_groups(int columns, int rows, Effect effect) {
    Stage stage = open_stage();
    tl_scene *scene = stage.scene;
    float side = 7.5f / (float)rows;
    for (int i = 0; i < columns * rows; i++) {
        tl_drawable card = tl_scene_add(scene, tl_rect, .width = side, .height = side, .fill = TL_BLUE);
        tl_set_position(scene, card, grid_place(i, columns, rows));
        tl_set_opacity(scene, card, 0.7f);
        for (int k = -2; k <= 2; k++) {
            tl_drawable disc = tl_scene_add(scene, tl_circle, .radius = side / 5, .fill = TL_RED);
            tl_set_position(scene, disc, TL_XY(side * (float)k / 5, side * (float)k / 5));
            tl_set_parent(scene, disc, card);
        }
        tl_set_parent(scene, tl_scene_add(scene, tl_text, .text = "card", .size = side / 3), card);
        if (effect == ISOLATED) tl_set_isolated(scene, card, true);
        if (effect != RECTANGLES && effect != CIRCLES) continue;
        tl_drawable clip = effect == RECTANGLES ? tl_scene_add(scene, tl_rect, .width = side, .height = side)
                                                : tl_scene_add(scene, tl_circle, .radius = side / 2);
        tl_set_position(scene, clip, grid_place(i, columns, rows));
        tl_set_clip(scene, card, clip);
    }
    double frame = time_frames(&stage, true);
    close_stage(&stage);
    return frame;
}

static void bench_groups(void) {
    double plain = time_groups(40, 25, PLAIN);
    bench_row("1000 groups clipped by rectangles / without", time_groups(40, 25, RECTANGLES), plain, "ms",
              BENCH_WITHIN, 3);
    bench_row("  by circles / without", time_groups(40, 25, CIRCLES), plain, "ms", BENCH_WITHIN, 3);
    plain = time_groups(10, 10, PLAIN);
    bench_row("100 isolated groups / without", time_groups(10, 10, ISOLATED), plain, "ms", BENCH_WITHIN, 3);
}

// ---- Tiles ----

static void bench_tiles(void) {
    static uint8_t texels[256 * 256 * 4];
    static uint16_t cells[MAP_SIDE * MAP_SIDE];
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = i % 4 == 3 ? 255 : (uint8_t)(i * 37);
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) cells[i] = (uint16_t)(i * 7 % 256 + 1);
    Stage stage = open_stage();
    tl_texture atlas = tl_texture_add(
        stage.assets, NULL, &(tl_texture_desc){.width = 256, .height = 256, .data = TL_BYTES(texels)});
    tl_drawable image = tl_scene_add(stage.scene, tl_image, .texture = atlas, .width = 16, .pixelated = true);
    double one_image = time_frames(&stage, true);
    tl_scene_remove(stage.scene, image);
    tl_scene_add(stage.scene, tl_tilemap, .atlas = atlas, .tile_width = 16, .tiles = TL_SLICE(cells),
                 .columns = MAP_SIDE, .cell_size = 0.25f, .pixelated = true);
    bench_row("a map of 1000000 tiles / one image", time_frames(&stage, true), one_image, "ms", BENCH_WITHIN,
              2);
    close_stage(&stage);
}

// ---- Picking ----

// In microseconds, once the index is built.
static double time_picks(int columns, int rows) {
    Stage stage = open_stage();
    for (int i = 0; i < columns * rows; i++)
        tl_set_position(stage.scene, tl_scene_add(stage.scene, tl_circle, .radius = 3.5f / (float)rows),
                        grid_place(i, columns, rows));
    if (!tl_app_tick(stage.app)) exit(1);
    tl_pick(stage.scene, (tl_vec2){0, 0}, NULL);
    double start = bench_now();
    for (int i = 0; i < PICKS; i++)
        tl_pick(stage.scene, (tl_vec2){(float)(i * 7919 % 1920), (float)(i * 613 % 1080)}, NULL);
    double each = (bench_now() - start) * 1e6 / PICKS;
    close_stage(&stage);
    return each;
}

void bench_effects(void) {
    bench_icons();
    bench_groups();
    bench_tiles();
    double few = time_picks(40, 25);
    bench_row("a pick among 100000 circles / 1000", time_picks(400, 250), few, "us", BENCH_NO_TARGET, 0);
}
