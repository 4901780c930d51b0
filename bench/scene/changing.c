// Scenes whose shapes all change on every frame, each beside a still frame of itself and beside Cairo.
#include "bench.h"
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 4, FRAMES = 21, TEXTURES = 8 };

typedef struct {
    tl_scene *scene;
    tl_assets *assets;
    tl_drawable *all;
    tl_vec2 *points;
    size_t count;
    uint32_t seed;
    int frame;
    double sync_start, sync_seconds;
} Show;
TL_OPAQUE_TYPE(Show);

static float any(Show *show) {
    show->seed = show->seed * 1664525 + 1013904223;
    return (float)(show->seed >> 8) / (1 << 24);
}

static tl_vec3 anywhere(Show *show) {
    float x = any(show) * 14 - 7;
    return (tl_vec3){x, any(show) * 8 - 4, 0};
}

static tl_color any_color(Show *show) {
    float red = any(show), green = any(show);
    return (tl_color){red, green, any(show), 1};
}

static void place(Show *show, size_t i, tl_drawable drawable) {
    show->all[i] = drawable;
    tl_set_position(show->scene, drawable, anywhere(show));
}

static void pan(Show *show) {
    tl_set_camera(show->scene, &(tl_camera){.target.x = (float)(show->frame % 2) * 0.01f});
}

// ---- Circles ----

static void add_circles(Show *show) {
    for (size_t i = 0; i < show->count; i++)
        place(show, i, tl_scene_add(show->scene, tl_circle, .radius = 0.015f, .fill = any_color(show)));
}

static void move(Show *show) {
    for (size_t i = 0; i < show->count; i++) tl_set_position(show->scene, show->all[i], anywhere(show));
}

static void resize(Show *show) {
    float radius = 0.01f + 0.001f * (float)(show->frame % 9);
    for (size_t i = 0; i < show->count; i++)
        tl_scene_edit(show->scene, show->all[i], tl_circle, radius, radius);
}

static void recolor(Show *show) {
    for (size_t i = 0; i < show->count; i++)
        tl_scene_edit(show->scene, show->all[i], tl_circle, fill, any_color(show));
}

static void replace(Show *show) {
    for (size_t i = 0; i < show->count; i++) tl_scene_remove(show->scene, show->all[i]);
    add_circles(show);
}

static void raise_one(Show *show) {
    tl_set_layer(show->scene, show->all[(size_t)show->frame * 7919 % show->count], show->frame + 1);
}

static void sort_by_y(Show *show) {
    move(show);
    for (size_t i = 0; i < show->count; i++)
        tl_set_layer(show->scene, show->all[i], (int)(-100 * tl_get_position(show->scene, show->all[i]).y));
}

// ---- Lines and blobs ----

static void add_lines(Show *show) {
    for (size_t i = 0; i < show->count; i++)
        show->all[i] = tl_scene_add(show->scene, tl_line, .to = {1, 0, 0},
                                    .stroke = {.color = any_color(show), .width = 0.01f});
}

static void move_ends(Show *show) {
    for (size_t i = 0; i < show->count; i++) {
        tl_vec3 from = anywhere(show);
        tl_scene_edit(show->scene, show->all[i], tl_line, from, from);
        tl_scene_edit(show->scene, show->all[i], tl_line, to, (tl_vec3){from.x + 0.1f, from.y + 0.1f, 0});
    }
}

static tl_vec2 polar(float radius, float angle) {
    return (tl_vec2){radius * cosf(angle), radius * sinf(angle)};
}

static tl_path *new_blob(Show *show) {
    tl_path *path = tl_path_new();
    tl_path_move_to(path, polar(0.2f, 0));
    for (int petal = 1; petal <= 8; petal++) {
        float angle = (float)petal * 0.785398f, reach = 0.1f + 0.25f * any(show);
        tl_path_cubic_to(path, polar(reach, angle - 0.52f), polar(reach, angle - 0.26f), polar(0.2f, angle));
    }
    tl_path_close(path);
    return path;
}

static void add_blobs(Show *show) {
    for (size_t i = 0; i < show->count; i++) {
        tl_path *path = new_blob(show);
        place(show, i,
              tl_scene_add(show->scene, tl_shape, .path = path, .fill = any_color(show),
                           .stroke.width = 0.01f));
        tl_path_free(path);
    }
}

static void reshape(Show *show) {
    for (size_t i = 0; i < show->count; i++) {
        tl_path *path = new_blob(show);
        tl_scene_edit(show->scene, show->all[i], tl_shape, path, path);
        tl_path_free(path);
    }
}

static void add_signal(Show *show) {
    show->all[0] = tl_scene_add(show->scene, tl_polyline, .stroke.width = 0.01f);
}

static void sample_signal(Show *show) {
    for (size_t i = 0; i < show->count; i++) {
        float x = 14 * (float)i / (float)show->count - 7;
        show->points[i] = (tl_vec2){x, 2 * sinf(x + 0.1f * (float)show->frame) + 0.2f * any(show)};
    }
    tl_scene_edit(show->scene, show->all[0], tl_polyline, points, TL_SLICE_OF(show->points, show->count));
}

// ---- Labels, sprites and morphs ----

static void add_labels(Show *show) {
    for (size_t i = 0; i < show->count; i++)
        place(show, i, tl_scene_add(show->scene, tl_text, .text = "0", .size = 0.1f));
}

static void count_up(Show *show) {
    for (size_t i = 0; i < show->count; i++) {
        char text[16];
        snprintf(text, sizeof text, "%.2f", any(show) * 100);
        tl_scene_edit(show->scene, show->all[i], tl_text, text, text);
    }
}

static void add_sprites(Show *show) {
    uint8_t texels[16 * 16 * 4];
    memset(texels, 200, sizeof texels);
    tl_texture textures[TEXTURES];
    for (int i = 0; i < TEXTURES; i++)
        textures[i] =
            tl_texture_add(show->assets, NULL,
                           &(tl_texture_desc){.width = 16, .height = 16, .data = {texels, sizeof texels}});
    for (size_t i = 0; i < show->count; i++)
        place(show, i,
              tl_scene_add(show->scene, tl_image, .texture = textures[i % TEXTURES], .height = 0.05f));
}

static void add_morphs(Show *show) {
    add_blobs(show);
    for (size_t i = 0; i < show->count; i++) {
        tl_drawable target = tl_scene_add(show->scene, tl_text, .text = "g", .size = 0.4f);
        tl_set_position(show->scene, target, anywhere(show));
        tl_morph(show->scene, show->all[i], target, (tl_when){.duration = 5});
    }
}

static void let_play(Show *show) { (void)show; }

// ---- Timing ----

typedef struct {
    const char *name;
    size_t count;
    void (*make)(Show *show), (*change)(Show *show);
    double budget; // in milliseconds, on an H100 with 16 cores; or zero
} Row;

static const Row ROWS[] = {
    {"circles, moved", 100000, add_circles, move, 1.6},
    {"circles, moved", 1000000, add_circles, move, 0},
    {"circles, resized", 100000, add_circles, resize, 6},
    {"circles, recoloured", 100000, add_circles, recolor, 6},
    {"circles, removed and added", 100000, add_circles, replace, 20},
    {"circles, one changes layer", 100000, add_circles, raise_one, 0},
    {"circles, sorted by y", 100000, add_circles, sort_by_y, 8},
    {"lines, ends moved", 100000, add_lines, move_ends, 8},
    {"blobs, reshaped", 5000, add_blobs, reshape, 29},
    {"points of a live signal", 100000, add_signal, sample_signal, 6},
    {"labels, counting", 10000, add_labels, count_up, 8},
    {"sprites of 8 textures, moved", 100000, add_sprites, move, 3},
    {"morphs", 1000, add_morphs, let_play, 12},
};

TL_SYSTEM(start_sync_clock, write(Show, show)) { show->sync_start = bench_now(); }
TL_SYSTEM(stop_sync_clock, write(Show, show)) { show->sync_seconds = bench_now() - show->sync_start; }

typedef struct {
    double frame, edits_and_sync; // medians, in milliseconds
    uint64_t draw_calls;
} Timing;

static Timing time_frames(tl_app *app, Show *show, void (*change)(Show *show)) {
    double frames[WARM_UP + FRAMES], work[WARM_UP + FRAMES];
    uint64_t draw_calls = 0;
    for (int i = 0; i < WARM_UP + FRAMES; i++, show->frame++) {
        draw_calls = tl_scene_count(show->scene, TL_SCENE_DRAW_CALLS);
        double start = bench_now();
        change(show);
        double edits = bench_now() - start;
        if (!tl_app_tick(app)) exit(1);
        frames[i] = (bench_now() - start) * 1e3;
        work[i] = (edits + show->sync_seconds) * 1e3;
    }
    return (Timing){bench_median(frames + WARM_UP, FRAMES), bench_median(work + WARM_UP, FRAMES),
                    tl_scene_count(show->scene, TL_SCENE_DRAW_CALLS) - draw_calls};
}

static void report(const Row *row, size_t count, bool is_software, Timing changing, Timing still,
                   cairo_times cairo) {
    char name[96];
    snprintf(name, sizeof name, "%zu %s / still", count, row->name);
    bench_row(name, changing.frame, still.frame, "ms", BENCH_NO_TARGET, 0);
    if (row->budget > 0 && !is_software && count == row->count)
        bench_row("  the same / budget", changing.frame, row->budget, "ms", BENCH_WITHIN, 1);
    bench_row("  the same / Cairo on one core", changing.frame, cairo.one_core, "ms", BENCH_WITHIN, 1);
    bench_row("  the same / Cairo on all cores", changing.frame, cairo.all_cores, "ms", BENCH_NO_TARGET, 0);
    printf("  of which edits and sync: %.2f ms; draw calls: %d\n", changing.edits_and_sync,
           (int)changing.draw_calls);
}

static void run_row(const Row *row, size_t count, bool is_software) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 1920, .height = 1080});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    Show show = {tl_get_resource(app, tl_scene),
                 tl_get_resource(app, tl_assets),
                 calloc(count, sizeof(tl_drawable)),
                 calloc(count, sizeof(tl_vec2)),
                 count,
                 .seed = 1};
    if (!show.scene || !show.all || !show.points) exit(1);
    tl_adopt_resource(app, Show, &show, .drop = NULL);
    tl_add_system(app, TL_PRE_RENDER, start_sync_clock, .before = {"tl_scene_sync"});
    tl_add_system(app, TL_PRE_RENDER, stop_sync_clock, .after = {"tl_scene_sync"});
    row->make(&show);
    while (tl_app_tick_count(app) < 2)
        if (!tl_app_tick(app)) exit(1);

    Timing changing = time_frames(app, &show, row->change);
    tl_timeline_set_paused(show.scene, true);
    Timing still = time_frames(app, &show, pan);
    report(row, count, is_software, changing, still, time_cairo(app));
    if (tl_app_free(app) != 0) exit(1);
    free(show.all);
    free(show.points);
}

void bench_changing_scenes(bool is_software, size_t divisor, const char *part) {
    for (const Row *row = ROWS; row < ROWS + sizeof ROWS / sizeof *ROWS; row++)
        if (strstr(row->name, part) && row->count >= divisor) run_row(row, row->count / divisor, is_software);
}
