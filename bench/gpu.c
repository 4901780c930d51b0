// Whole frames of Talus beside the same work in plain webgpu.h, at 1920x1080 with 4x MSAA.
#include "bench.h"
#include "raw_gpu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3, STEADY_TICKS = 10 };

typedef raw_square Square;
typedef struct {
    raw_square *squares;
    size_t count;
    tl_buffer buffer;
    tl_material_instance instanced, single;
} Job;
TL_TYPE(Square);
TL_TYPE(Job);

TL_QUERY(Mover, write(Square, square));

static const char SINGLE_WGSL[] =
    "@group(0) @binding(0) var<uniform> own: Square;\n"
    "@vertex fn vs_main(@builtin(vertex_index) v: u32) -> Corner { return corner(own, v); }\n";

static size_t allocations;

static void *count_allocation(void *block, size_t size, void *user) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    allocations++;
    return realloc(block, size);
}

static tl_material add_material(tl_assets *assets, const char *vertex_stage, const char *draw_data) {
    char wgsl[2048];
    snprintf(wgsl, sizeof wgsl, "%s%s", RAW_SQUARE_WGSL, vertex_stage);
    tl_material_desc desc = {.wgsl = wgsl,
                             .draw_data = draw_data,
                             .topology = TL_TOPOLOGY_TRIANGLE_STRIP,
                             .targets[0].blend = TL_BLEND_ALPHA};
    return tl_material_add(assets, NULL, &desc);
}

TL_SYSTEM(setup, write(tl_gpu, gpu), write(tl_assets, assets), write(Job, job)) {
    job->buffer = tl_buffer_new(
        gpu, &(tl_buffer_desc){.usage = TL_BUFFER_STORAGE, .data = TL_BYTES_OF(job->squares, job->count)});
    tl_material_instance_desc instanced = {.material = add_material(assets, RAW_INSTANCED_WGSL, NULL),
                                           .bindings = {{.name = "squares", .buffer = job->buffer}}};
    tl_material_instance_desc single = {.material = add_material(assets, SINGLE_WGSL, "own")};
    job->instanced = tl_material_instance_add(assets, NULL, &instanced);
    job->single = tl_material_instance_add(assets, NULL, &single);
}

static tl_pass *begin(tl_frame *frame, tl_material_instance look) {
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].raw = true, .samples = 4});
    tl_pass_use(pass, look);
    return pass;
}

TL_SYSTEM(draw_together, write(tl_frame, frame), read(Job, job)) {
    tl_pass *pass = begin(frame, job->instanced);
    tl_pass_draw(pass, 4, (uint32_t)job->count);
    tl_pass_end(pass);
}

TL_SYSTEM(draw_apart, write(tl_frame, frame), read(Job, job)) {
    tl_pass *pass = begin(frame, job->single);
    for (size_t i = 0; i < job->count; i++) {
        tl_pass_set_draw_data(pass, TL_BYTES(job->squares[i]));
        tl_pass_draw(pass, 4, 1);
    }
    tl_pass_end(pass);
}

TL_SYSTEM(upload_array, write(tl_gpu, gpu), read(Job, job)) {
    tl_buffer_write(gpu, job->buffer, 0, TL_BYTES_OF(job->squares, job->count));
}

TL_SYSTEM(spawn, world(world)) {
    const Job *job = tl_get_resource(world, Job);
    tl_spawn_batch(world, NULL, job->count, TL_COLUMN(Square, job->squares));
}

TL_SYSTEM(move, read(tl_time, time), each(Mover, m)) {
    m.square->centre.x -= m.square->centre.y * time->delta * 0.01f;
    m.square->centre.y += m.square->centre.x * time->delta * 0.01f;
}

TL_SYSTEM(upload_entities, write(tl_gpu, gpu), read(Job, job), query(Mover, movers)) {
    size_t done = 0;
    TL_FOR_CHUNK(Mover, columns, chunk, movers) {
        tl_buffer_write(gpu, job->buffer, done * sizeof(Square), TL_BYTES_OF(columns.square, chunk->count));
        done += chunk->count;
    }
}

static void still(tl_app *app) { tl_add_system(app, TL_RENDER, draw_together); }

static void moving(tl_app *app) {
    tl_add_system(app, TL_UPDATE, upload_array);
    still(app);
}

static void apart(tl_app *app) { tl_add_system(app, TL_RENDER, draw_apart); }

static void swarm(tl_app *app) {
    tl_add_system(app, TL_STARTUP, spawn);
    tl_add_system(app, TL_UPDATE, move);
    tl_add_system(app, TL_UPDATE, upload_entities);
    still(app);
}

typedef struct {
    const char *name;
    size_t count;
    void (*add_systems)(tl_app *app);
    raw_workload baseline;
    bench_goal goal;
    double target;
} row;

static const row ROWS[] = {
    {"moving instances, against raw WebGPU", 1000000, moving, RAW_MOVING, BENCH_WITHIN, 1.1},
    {"still instances, against raw WebGPU", 1000000, still, RAW_STILL, BENCH_NO_TARGET, 0},
    {"draws with their own data, against a buffer write each", 100000, apart, RAW_ONE_BY_ONE, BENCH_FASTER,
     10},
    {"entities moved and drawn, against raw WebGPU's drawing alone", 100000, swarm, RAW_MOVING,
     BENCH_NO_TARGET, 0},
};

// Prints the row, and returns how often its steady frames allocated.
static size_t measure(raw_gpu *raw, const row *work) {
    size_t count = raw_gpu_scale(raw, work->count);
    raw_square *squares = raw_gpu_squares(raw, count);
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 1920, .height = 1080, .threads = 1});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_insert_resource(app, Job, .squares = squares, .count = count);
    tl_add_system(app, TL_READY, setup);
    work->add_systems(app);

    // The two take turns, so that neither alone meets a cold or a throttled GPU.
    double talus = INFINITY, baseline = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        talus = fmin(talus, raw_gpu_tick_ms(app));
        if (round == 0 || work->baseline != RAW_ONE_BY_ONE)
            baseline = fmin(baseline, raw_gpu_draw_ms(raw, work->baseline, count));
    }
    char name[128];
    snprintf(name, sizeof name, "%zu %s", count, work->name);
    bench_row(name, talus, baseline, "ms", work->goal, work->target);

    size_t before = allocations;
    for (int i = 0; i < STEADY_TICKS; i++) tl_app_tick(app);
    size_t steady = allocations - before;
    bool drew = tl_gpu_count(tl_get_resource(app, tl_gpu), TL_GPU_DRAWS) >= tl_app_tick_count(app);
    if (tl_app_free(app) != 0 || !drew) exit(1);
    free(squares);
    return steady;
}

int main(void) {
    tl_set_allocator(count_allocation, NULL);
    raw_gpu *raw = raw_gpu_new(NULL);
    printf("%s\n", raw_gpu_name(raw));
    size_t steady = 0;
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) steady += measure(raw, &ROWS[i]);
    printf("allocations in the steady frames above\t%zu\t-\t-\tnone\t%s\n", steady, steady ? "short" : "ok");
    raw_gpu_free(raw);
    return 0;
}
