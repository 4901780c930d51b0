// Scenes that move, beside instanced squares in plain webgpu.h. The scene uses no MSAA, so the baseline is
// timed both without it and with the 4x that it would need for smooth edges.
#include "bench.h"
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 3, EDITS = 10, EDIT_TICKS = 101 };
static const float PIXEL = 8.0f / 1080;

typedef tl_drawable Maker(tl_scene *scene, size_t number, tl_color color);

typedef struct {
    raw_square *squares;
    tl_drawable *drawables;
    size_t count;
    uint32_t seed;
    double sync_start, sync_seconds;
} Job;

typedef struct {
    raw_gpu *smooth, *jagged;
} Baselines;

static void drop_job(void *value) {
    Job *job = value;
    free(job->squares);
    free(job->drawables);
}
TL_TYPE(Job, .drop = drop_job);

static tl_drawable make_square(tl_scene *scene, size_t number, tl_color color) {
    (void)number;
    tl_drawable square = tl_scene_add(scene, tl_rect, .width = 4 * PIXEL, .height = 4 * PIXEL, .fill = color);
    tl_set_angle(scene, square, atan2f(0.6f, 0.8f));
    return square;
}

// Three dashes, over as many pixels as a square has.
static tl_drawable make_line(tl_scene *scene, size_t number, tl_color color) {
    tl_vec3 to = {8 * PIXEL * cosf((float)number), 8 * PIXEL * sinf((float)number), 0};
    return tl_scene_add(scene, tl_line, .to = to,
                        .stroke = {.color = color, .width = 2 * PIXEL, .dash = 2 * PIXEL, .gap = PIXEL});
}

// In turn a triangle that no other shares, a stroke with a join, and a number in type of 10 pixels.
static tl_drawable make_mixed(tl_scene *scene, size_t number, tl_color color) {
    const tl_vec2 points[] = {{0, 0}, {(4 + 3 * sinf((float)number)) * PIXEL, 7 * PIXEL}, {8 * PIXEL, 0}};
    if (number % 3 == 0) return tl_scene_add(scene, tl_polygon, .points = TL_SLICE(points), .fill = color);
    if (number % 3 == 1)
        return tl_scene_add(scene, tl_polyline, .points = TL_SLICE(points),
                            .stroke = {.color = color, .width = 1.5f * PIXEL});
    char text[8];
    snprintf(text, sizeof text, "%zu", number % 1000);
    return tl_scene_add(scene, tl_text, .text = text, .size = 10 * PIXEL, .color = color);
}

static tl_vec3 position_of(const raw_square *square) {
    return (tl_vec3){square->centre.x * 960 * PIXEL, square->centre.y * 540 * PIXEL, 0};
}

TL_SYSTEM(pan, write(tl_scene, scene), read(tl_time, time)) {
    tl_set_camera(scene, &(tl_camera){.target.x = (float)(time->tick % 2) * PIXEL});
}

TL_SYSTEM(move_all, write(tl_scene, scene), read(Job, job)) {
    for (size_t i = 0; i < job->count; i++) {
        tl_vec3 at = tl_get_position(scene, job->drawables[i]);
        tl_set_position(scene, job->drawables[i], (tl_vec3){at.x - at.y * 1e-4f, at.y + at.x * 1e-4f, 0});
    }
}

// Labels get other lengths, so their neighbours must make room.
TL_SYSTEM(edit_few, write(tl_scene, scene), write(Job, job)) {
    for (int i = 0; i < EDITS; i++) {
        job->seed = job->seed * 1664525 + 1013904223;
        size_t number = (job->seed >> 8) % job->count;
        tl_drawable drawable = job->drawables[number];
        float amount = (float)(job->seed % 1000) / 1000;
        char text[8];
        snprintf(text, sizeof text, "%u", job->seed % 2000);
        const tl_vec2 points[] = {{0, 0}, {8 * amount * PIXEL, 7 * PIXEL}, {8 * PIXEL, 0}};
        if (number % 3 == 0) tl_scene_edit(scene, drawable, tl_polygon, points, TL_SLICE(points));
        else if (number % 3 == 1) tl_scene_edit(scene, drawable, tl_polyline, points, TL_SLICE(points));
        else tl_scene_edit(scene, drawable, tl_text, text, text);
    }
}

TL_SYSTEM(before_sync, write(Job, job)) { job->sync_start = bench_now(); }
TL_SYSTEM(after_sync, write(Job, job)) { job->sync_seconds = bench_now() - job->sync_start; }

static tl_app *new_app(const raw_gpu *raw, size_t count, Maker *make, const tl_system *update) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 1920, .height = 1080});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_app_add_system(app, TL_UPDATE, update, NULL);
    tl_add_system(app, TL_PRE_RENDER, before_sync, .before = {"tl_scene_sync"});
    tl_add_system(app, TL_PRE_RENDER, after_sync, .after = {"tl_scene_sync"});
    Job job = {.squares = raw_gpu_squares(raw, count),
               .drawables = calloc(count, sizeof(tl_drawable)),
               .count = count};
    tl_scene *scene = tl_get_resource(app, tl_scene);
    if (!scene || !job.drawables) exit(1);
    for (size_t i = 0; i < count; i++) {
        tl_vec4 color = job.squares[i].color;
        job.drawables[i] = make(scene, i, (tl_color){color.x, color.y, color.z, color.w});
        tl_set_position(scene, job.drawables[i], position_of(&job.squares[i]));
    }
    tl_insert_resource_of(app, Job, &job);
    while (tl_app_tick_count(app) < 2)
        if (!tl_app_tick(app)) exit(1);
    return app;
}

static void free_app(tl_app *app) {
    if (tl_app_free(app) != 0 || tl_last_error().code != TL_OK) exit(1);
}

static double per_tick(tl_app *app, tl_scene_counter counter) {
    const tl_scene *scene = tl_get_resource(app, tl_scene);
    uint64_t before = tl_scene_count(scene, counter);
    tl_app_tick(app);
    return (double)(tl_scene_count(scene, counter) - before);
}

// They take turns, so that a noisy moment does not fall on one alone.
static void compare(const char *name, tl_app *app, const Baselines *raw, raw_workload workload,
                    double target) {
    size_t count = tl_get_resource(app, Job)->count;
    double talus = INFINITY, smooth = INFINITY, jagged = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        talus = fmin(talus, raw_gpu_tick_ms(app));
        smooth = fmin(smooth, raw_gpu_draw_ms(raw->smooth, workload, count));
        jagged = fmin(jagged, raw_gpu_draw_ms(raw->jagged, workload, count));
    }
    char row[96];
    snprintf(row, sizeof row, "%zu %s, 4x MSAA", count, name);
    bench_row(row, talus, smooth, "ms", BENCH_WITHIN, target);
    bench_row("  the same / no MSAA", talus, jagged, "ms", BENCH_WITHIN, target);
}

static void bench_squares(const Baselines *raw) {
    size_t count = raw_gpu_scale(raw->smooth, 100000);
    tl_app *app = new_app(raw->smooth, count, make_square, TL_SYSTEM_OF(move_all));
    compare("moving squares / raw instanced", app, raw, RAW_MOVING, 2);
    printf("  of which sync: %.2f ms\n", tl_get_resource(app, Job)->sync_seconds * 1e3);
    free_app(app);

    app = new_app(raw->smooth, count, make_square, TL_SYSTEM_OF(pan));
    compare("still squares / raw still", app, raw, RAW_STILL, 1.2);
    printf("  a frame: %g projections, %g bytes uploaded\n", per_tick(app, TL_SCENE_PROJECTIONS),
           per_tick(app, TL_SCENE_UPLOADED_BYTES));
    free_app(app);
}

static void bench_lines(const Baselines *raw) {
    tl_app *app = new_app(raw->smooth, raw_gpu_scale(raw->smooth, 1000000), make_line, TL_SYSTEM_OF(pan));
    compare("dashed lines / raw quads", app, raw, RAW_STILL, 1.5);
    free_app(app);
}

static void bench_mixed(const raw_gpu *raw) {
    size_t count = raw_gpu_scale(raw, 100000);
    tl_app *app = new_app(raw, count, make_mixed, TL_SYSTEM_OF(pan));
    char row[96];
    snprintf(row, sizeof row, "%zu fills, strokes, labels / budget", count);
    bench_row(row, raw_gpu_tick_ms(app), 16, "ms", BENCH_WITHIN, 1);
    bench_row("  their draw calls / budget", per_tick(app, TL_SCENE_DRAW_CALLS), 8, "", BENCH_WITHIN, 1);
    free_app(app);
}

// Flat out, the small scene keeps the processor awake and its caches warm, while the large one waits for the
// GPU. A pause between ticks, as a display makes, is the same for both.
static double sync_microseconds(const raw_gpu *raw, size_t count, bool paced) {
    tl_app *app = new_app(raw, count, make_mixed, TL_SYSTEM_OF(edit_few));
    double times[EDIT_TICKS];
    for (int i = 0; i < EDIT_TICKS; i++) {
        if (paced) nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
        tl_app_tick(app);
        times[i] = tl_get_resource(app, Job)->sync_seconds * 1e6;
    }
    free_app(app);
    return bench_median(times, EDIT_TICKS);
}

static void bench_edits(const raw_gpu *raw, bool paced) {
    size_t count = raw_gpu_scale(raw, 100000);
    char row[96];
    snprintf(row, sizeof row, "sync of %d edits in %zu / in %zu, %s", EDITS, count, count / 100,
             paced ? "paced" : "flat out");
    bench_row(row, sync_microseconds(raw, count, paced), sync_microseconds(raw, count / 100, paced), "us",
              BENCH_WITHIN, 2);
}

void bench_moving_scenes(raw_gpu *raw) {
    const Baselines baselines = {raw, raw_gpu_new(&(raw_gpu_desc){.no_msaa = true})};
    bench_squares(&baselines);
    bench_lines(&baselines);
    raw_gpu_free(baselines.jagged);
    bench_mixed(raw);
    bench_edits(raw, false);
    bench_edits(raw, true);
}
