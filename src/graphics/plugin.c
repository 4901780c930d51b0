// The graphics plugin, and the systems that take the device and the frame through a run.
#undef TL__UNLISTED
#include "gpu/adapters.h"
#include "gpu/state.h"
#include "graphics/capture/capture.h"
#include "graphics/pass/pass.h"

#include <talus/graphics.h>
#include <talus/log.h>
#include <talus/plugins.h>
#include <talus/time.h>

static bool request(tl_gpu *gpu, const tl_settings *settings, const tl_window *window) {
    gpu->headless = settings->headless;
    gpu->strict = settings->headless && !settings->handle_errors;
    gpu->surface.source = tli_window_surface(window);
    return tli_device_request(gpu, settings->gpu);
}

// Sizes the frame like the window, and says whether this tick's picture is wanted.
static void follow_window(tl_gpu *gpu, const tl_settings *settings, const tl_window *window) {
    tl_frame *frame = &gpu->frame;
    uint32_t width = tl_window_width(window), height = tl_window_height(window);
    uint64_t version = frame->version;
    bool fits = width && tli_frame_resize(frame, width, height);
    frame->active = fits && tl_app_tick_count(gpu->app) >= settings->first_frame;
    if (frame->version == version) return;
    tli_scratch_release_all(gpu);
    tl_assets_refresh(gpu->assets, tl_frame);
}

TL_SYSTEM(tl_gpu_await, write(tl_app, app), read(tl_settings, settings), read(tl_window, window),
          write(tl_gpu, gpu)) {
    if (!gpu->instance && !request(gpu, settings, window)) {
        tl_app_fail(app);
        return;
    }
    switch (tl_promise_poll(&gpu->arrival, NULL)) {
    case TL_PROMISE_READY:
        follow_window(gpu, settings, window);
        if (!tl_window_width(window)) tli_frame_resize(&gpu->frame, settings->width, settings->height);
        if (!gpu->frame.image.texture) tl_app_fail(app);
        break;
    case TL_PROMISE_FAILED:
        tl_fail(TL_ERROR_UNSUPPORTED, "%s", tl_promise_error(&gpu->arrival));
        tl_app_fail(app);
        break;
    default: tl_app_hold(app);
    }
}

TL_SYSTEM(tl_gpu_begin, write(tl_app, app), read(tl_settings, settings), read(tl_window, window),
          write(tl_gpu, gpu)) {
    // A held tick runs this stage again. What TL_READY drew belongs to the first tick.
    uint64_t tick = tl_app_tick_count(app);
    if (gpu->ticks <= tick) {
        if (tick > 0) tli_frame_begin_tick(&gpu->frame);
        tli_passes_end_forgotten(gpu);
        tli_gpu_begin_tick(gpu);
        follow_window(gpu, settings, window);
    }
    tli_gpu_collect(gpu);
    if (gpu->headless && gpu->readbacks) tl_app_hold(app);
}

TL_SYSTEM(tl_gpu_acquire, read(tl_window, window), write(tl_gpu, gpu)) {
    if (gpu->frame.active) tli_surface_acquire(gpu, tl_window_vsync(window));
}

TL_SYSTEM(tl_gpu_submit, write(tl_gpu, gpu)) {
    tli_passes_end_forgotten(gpu);
    tli_gpu_end_tick(gpu);
    if (gpu->frame.drawn) tli_scratch_age(gpu);
}

TL_SYSTEM(tl_gpu_finish, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu)) {
    gpu->strict = false; // the app is gone by the time that its resources are dropped
    if (!settings->stats || !gpu->device) return;
    tl_log(TL_LOG_INFO, "the GPU is %s", gpu->name);
    tl_app_add_stat(app, "passes", (double)gpu->counts[TL_GPU_PASSES]);
    tl_app_add_stat(app, "draw calls", (double)gpu->counts[TL_GPU_DRAWS]);
    tl_app_add_stat(app, "dispatches", (double)gpu->counts[TL_GPU_DISPATCHES]);
    tl_app_add_stat(app, "uploaded bytes", (double)gpu->counts[TL_GPU_UPLOADED_BYTES]);
}

static void drop_gpu(void *gpu) {
    tli_passes_free(gpu);
    tli_device_free(gpu);
    tl_free(gpu);
}

static bool add_resources(tl_app *app, const tl_graphics_desc *desc) {
    tl_gpu *gpu = tl_alloc_zeroed(1, sizeof *gpu);
    if (!gpu || !tli_passes_new(gpu)) {
        tl_free(gpu);
        return false;
    }
    gpu->app = app;
    gpu->assets = tl_get_resource(app, tl_assets);
    gpu->needed_features = desc->features;
    gpu->low_power = desc->low_power;
    gpu->frame.gpu = gpu;
    gpu->buffers.item_size = sizeof(tli_buffer);
    return tl_adopt_resource(app, tl_gpu, gpu, .drop = drop_gpu, .drop_last = true) &&
           tl_adopt_resource(app, tl_frame, &gpu->frame, .drop_last = true);
}

static void add_gpu(tl_app *app, const tl_graphics_desc *desc) {
    if (!add_resources(app, desc)) {
        tl_app_fail(app);
        return;
    }
    tl_add_system(app, TL_GATE, tl_gpu_await, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_ASSET_SYNC, tl_gpu_begin, .order = TL_ORDER_FIRST, .after = {"tl_window_poll"},
                  .before = {"tl_assets_sync"});
    tl_add_system(app, TL_PRE_RENDER, tl_gpu_acquire, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_POST_RENDER, tl_gpu_submit, .order = TL_ORDER_LAST);
    tl_add_system(app, TL_SHUTDOWN, tl_gpu_finish, .order = TL_ORDER_LAST);
}

// Like --help, `--gpu list` ends the app before its first tick. It needs no display, and saves nothing.
static void list_gpus_if_asked(tl_app *app) {
    tl_settings *settings = tl_get_resource(app, tl_settings);
    if (!settings || !settings->gpu || strcmp(settings->gpu, "list") != 0) return;
    settings->headless = true;
    settings->screenshot = settings->record = NULL;
    if (tli_adapters_print()) tl_app_exit(app, 0);
    else tl_app_fail(app);
}

void tl_graphics_plugin(tl_app *app, const tl_graphics_desc *desc) {
    static const tl_graphics_desc DEFAULTS;
    if (!desc) desc = &DEFAULTS;
    const tli_window_desc window = {
        .title = desc->title,
        .canvas = desc->canvas,
        .fullscreen = desc->fullscreen,
        .no_vsync = desc->no_vsync,
        .fixed_size = desc->fixed_size,
        .keep_open = desc->keep_open,
    };
    list_gpus_if_asked(app);
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_add_plugin(app, tl_assets_plugin, NULL);
    tli_window_plugin(app, &window);
    add_gpu(app, desc);
    tli_capture_add(app);
}
TL_PLUGIN(tl_graphics_plugin);
