#include "scene/sync/rebuild.h"

enum {
    WAVE_SIZE = 1 << 20,        // the bytes after which a builder takes on no more
    WORTH_A_CREW = 32,          // drawables
    LONGEST_RUN = 256,          // of drawables that a builder takes on at a time,
    RUNS_FOR_EACH_BUILDER = 16, // which are this many at least, to even out the load
    SMALL_WAVE = WAVE_SIZE / 2,
    SMALL_SYNCS = 16,
};

typedef struct {
    tli_rebuilder *rebuilder;
    tli_picture *picture;
    tl_scene *scene;
    const tl_assets *assets;
    const uint32_t *drawables;
    size_t count;
    bool is_on_workers;
    size_t run_length, run_count;
    atomic_size_t next_run;
} Job;

// ---- Building ----

static void build_run(Job *job, uint32_t number, size_t run) {
    tli_builder *builder = &job->rebuilder->builders.items[number];
    tli_projector *projector = job->is_on_workers ? &builder->projector : &job->scene->projector;
    size_t first = builder->blueprints.count;
    for (size_t i = run * job->run_length; i < (run + 1) * job->run_length && i < job->count; i++) {
        tli_blueprint *blueprint = &builder->blueprints.items[builder->blueprints.count];
        tli_build(builder, projector, job->picture, job->assets, job->drawables[i], blueprint);
        if (tli_install_in_place(job->picture, &job->rebuilder->watches, builder, blueprint))
            tli_builder_take_back(builder, blueprint);
        else builder->blueprints.count++;
    }
    job->rebuilder->yields.items[run] = (tli_blueprint_run){number, first, builder->blueprints.count};
}

// Runs are taken in order, so a wave is all of them up to some point.
static bool build_wave(size_t number, uint32_t worker, void *user) {
    (void)worker;
    Job *job = user;
    tli_builder *builder = &job->rebuilder->builders.items[number];
    tli_projector *outer = tli_projector_enter(job->is_on_workers ? &builder->projector : NULL);
    while (tli_builder_size(builder) < WAVE_SIZE &&
           tli_array_reserve(&builder->blueprints, builder->blueprints.count + job->run_length)) {
        size_t run = atomic_fetch_add_explicit(&job->next_run, 1, memory_order_relaxed);
        if (run >= job->run_count) break;
        build_run(job, (uint32_t)number, run);
    }
    tli_projector_enter(outer);
    return true;
}

// ---- Finding room ----

// Runs the next statement for each blueprint of some runs, in the order of their drawables.
#define EACH_BLUEPRINT(builder, blueprint, rebuilder, first_run, end_run)                                  \
    for (const tli_blueprint_run *yield = (rebuilder)->yields.items + (first_run);                         \
         yield < (rebuilder)->yields.items + (end_run); yield++)                                           \
        for (tli_builder *builder = &(rebuilder)->builders.items[yield->builder]; builder; builder = NULL) \
            for (tli_blueprint *blueprint = builder->blueprints.items + yield->first;                      \
                 blueprint < builder->blueprints.items + yield->end; blueprint++)

// So that a sweep spares the blocks that the builders found in the store.
static void change_holds(tli_rebuilder *rebuilder, tli_store *store,
                         void (*change)(tli_store *store, uint32_t block)) {
    TLI_EACH(const tli_builder, builder, &rebuilder->builders)
        TLI_EACH(const tli_planned_block, block, &builder->blocks) change(store, block->stored);
}

static void admit(const Job *job, tli_builder *builder, tli_blueprint *blueprint) {
    tli_rebuilder *rebuilder = job->rebuilder;
    tli_waiting waiting = {.drawable = blueprint->drawable};
    tli_admission admission = tli_install_admit(job->picture, builder, blueprint, &waiting.demand);
    bool is_watched = !blueprint->watched_count ||
                      tli_watches_add(&rebuilder->watches, builder->watched.items + blueprint->first_watched,
                                      blueprint->watched_count);
    if (blueprint->result == TLI_BUILD_REFUSED || admission == TLI_NO_MEMORY || !is_watched ||
        (admission == TLI_NO_ROOM && !tli_array_push(&rebuilder->waiting, waiting)))
        rebuilder->has_refused = true;
}

// All that is given up comes first, and the entities that are then lacking are spawned in one batch.
static void find_room(const Job *job, size_t first_run, size_t end_run) {
    tli_rebuilder *rebuilder = job->rebuilder;
    tli_figures *figures = &job->picture->figures;
    size_t meshes = 0, lines = 0;
    EACH_BLUEPRINT(builder, blueprint, rebuilder, first_run, end_run) {
        if (blueprint->result == TLI_BUILD_PUT_OFF) {
            rebuilder->put_off.items[rebuilder->put_off.count++] = blueprint->drawable;
            continue;
        }
        tli_install_clear(job->picture, blueprint);
        meshes += blueprint->figure.meshes.count - figures->all.items[blueprint->drawable].meshes.count;
        lines += blueprint->figure.lines.count - figures->all.items[blueprint->drawable].lines.count;
    }
    change_holds(rebuilder, &figures->store, tli_store_hold);
    tli_store_sweep(&figures->store);
    change_holds(rebuilder, &figures->store, tli_store_let_go);

    // If these fail, each blueprint asks for its own.
    if (tli_stock_reserve(&figures->meshes, meshes)) tli_stock_reserve(&figures->lines, lines);
    EACH_BLUEPRINT(builder, blueprint, rebuilder, first_run, end_run)
    if (blueprint->result != TLI_BUILD_PUT_OFF) admit(job, builder, blueprint);
}

// ---- Waves ----

static bool write_wave(size_t number, uint32_t worker, void *user) {
    (void)worker;
    const Job *job = user;
    tli_builder *builder = &job->rebuilder->builders.items[number];
    tli_install_write(job->picture, builder);
    tli_builder_clear(builder);
    return true;
}

static size_t measure_wave(tli_rebuilder *rebuilder) {
    size_t size = 0;
    TLI_EACH(tli_builder, builder, &rebuilder->builders) {
        size += tli_builder_size(builder);
        rebuilder->projections += builder->projector.projections;
        builder->projector.projections = 0;
    }
    if (size > rebuilder->largest_wave) rebuilder->largest_wave = size;
    if (size > rebuilder->largest_wave / 4) rebuilder->small_syncs = 0;
    return size;
}

static bool run_waves(Job *job, const tli_crew *crew) {
    tli_rebuilder *rebuilder = job->rebuilder;
    size_t builders = job->is_on_workers ? crew->size : 1;
    job->run_length = job->count / (builders * RUNS_FOR_EACH_BUILDER) + 1;
    if (job->run_length > LONGEST_RUN) job->run_length = LONGEST_RUN;
    job->run_count = (job->count + job->run_length - 1) / job->run_length;
    if (!tli_array_reserve(&rebuilder->yields, job->run_count)) return false;

    for (size_t done = 0; done < job->run_count;) {
        atomic_store(&job->next_run, done);
        tli_scene_lock(job->scene);
        tli_crew_run(crew, builders, build_wave, job);
        tli_scene_unlock(job->scene);
        size_t built = job->next_run < job->run_count ? job->next_run : job->run_count;
        if (built == done) return false;
        size_t size = measure_wave(rebuilder);
        find_room(job, done, built);
        tli_crew_run(size ? crew : &(tli_crew){0}, builders, write_wave, job);
        // Any one builder may get all of a small wave, and in time each would hold the memory for that.
        for (size_t i = 0; builders > 1 && done == 0 && size < SMALL_WAVE && i < builders; i++)
            tli_builder_free_output(&rebuilder->builders.items[i]);
        done = built;
    }
    return true;
}

bool tli_rebuild(tli_rebuilder *rebuilder, tli_picture *picture, tl_scene *scene, const tl_assets *assets,
                 const tli_crew *crew, const tli_indices *drawables) {
    bool has_crew = crew->size > 1 && drawables->count >= WORTH_A_CREW;
    rebuilder->put_off.count = 0;
    if (!tli_array_extend(&rebuilder->builders, has_crew ? crew->size : 1) ||
        !tli_array_reserve(&rebuilder->put_off, drawables->count))
        return false;
    TLI_EACH(tli_builder, builder, &rebuilder->builders) {
        builder->projector.scene = scene;
        builder->projector.is_worker = true;
    }
    Job job = {
        rebuilder, picture, scene, assets, drawables->items, drawables->count, .is_on_workers = has_crew};
    if (!run_waves(&job, crew)) return false;
    if (!rebuilder->put_off.count) return true;
    Job rest = {rebuilder,
                picture,
                scene,
                assets,
                rebuilder->put_off.items,
                rebuilder->put_off.count,
                .is_on_workers = false};
    return run_waves(&rest, crew);
}

static void free_work(tli_rebuilder *rebuilder) {
    TLI_EACH(tli_builder, builder, &rebuilder->builders) tli_builder_release(builder);
    tli_array_free(&rebuilder->builders);
    tli_array_free(&rebuilder->yields);
    tli_array_free(&rebuilder->put_off);
    rebuilder->largest_wave = 0;
}

void tli_rebuilder_age(tli_rebuilder *rebuilder) {
    if (rebuilder->largest_wave >= WAVE_SIZE && ++rebuilder->small_syncs > SMALL_SYNCS) free_work(rebuilder);
}

void tli_rebuilder_release(tli_rebuilder *rebuilder) {
    free_work(rebuilder);
    tli_watches_release(&rebuilder->watches);
    tli_array_free(&rebuilder->waiting);
}
