#include "graphics/capture/capture.h"

#include "gpu/gpu.h"
#include "graphics/capture/native/png.h"
#include "graphics/capture/native/recorder.h"

#include <talus/log.h>

typedef struct {
    tli_recorder *recorder;
    uint64_t version; // the frame's, when it was last recorded
    bool stale;       // it has changed since then, in ways that this tick's damage does not show
} Capture;

static void drop_capture(void *capture) { tli_recorder_free(((Capture *)capture)->recorder); }
TL_PRIVATE_TYPE(Capture, .drop = drop_capture);

static bool check_screenshot(const char *path) {
    if (!tli_has_extension(path, ".png"))
        return tl_fail(TL_ERROR_USAGE, "cannot save '%s': a screenshot is a PNG; end its name in .png", path);
    tli_staging staging = {0};
    bool writable = tli_staging_open(&staging, path);
    tli_staging_close(&staging);
    return writable;
}

static bool save_screenshot(tl_gpu *gpu, const char *path) {
    const tl_frame *frame = tli_gpu_frame(gpu);
    tli_grab *grab = tli_grab_new(gpu, TLI_GRAB_STRAIGHT, 1);
    tli_shot shot = {.pixels = grab && tli_grab_start(grab, 0, true) ? tli_grab_take(grab, 0) : NULL,
                     .count = 1};
    tli_staging staging = {0};
    bool saved = shot.pixels && tli_staging_open(&staging, path);
    if (saved) {
        int cause = tli_png_stage(&staging, &shot, tl_frame_width(frame), tl_frame_height(frame));
        saved = cause ? tli_fail_to_write(path, cause) : tli_staging_commit(&staging, 0, path);
    }
    tli_staging_close(&staging);
    tli_grab_free(grab);
    return saved;
}

static tli_recorder *start_recording(const tl_settings *settings) {
    const tli_sink_desc desc = {.path = settings->record,
                                .width = settings->width,
                                .height = settings->height,
                                .fps = settings->fps,
                                .first = settings->first_frame,
                                .quality = (int)settings->quality,
                                .encoder = settings->encoder};
    bool pngs = tli_has_extension(desc.path, ".png");
    return tli_recorder_new(pngs ? tli_png_sink_new(&desc) : tli_video_sink_new(&desc), &desc);
}

// All that can be refused is refused here, before there is a GPU.
TL_SYSTEM(tl_capture_open, write(tl_app, app), read(tl_settings, settings), write(Capture, capture)) {
    bool possible = !settings->screenshot || check_screenshot(settings->screenshot);
    if (possible && settings->record) capture->recorder = start_recording(settings);
    if (!possible || (settings->record && !capture->recorder)) tl_app_fail(app);
}

TL_SYSTEM(tl_capture_begin, read(tl_frame, frame), write(Capture, capture)) {
    capture->stale |= tl_frame_version(frame) != capture->version;
}

TL_SYSTEM(tl_capture_record, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu),
          write(Capture, capture)) {
    if (!capture->recorder) return;
    const tl_frame *frame = tli_gpu_frame(gpu);
    if (!settings->frames && !tl_app_tick_count(app))
        tl_log(TL_LOG_INFO, "recording '%s' until the app exits; --frames or --to sets an end",
               settings->record);
    if (!tl_frame_active(frame)) {
        if (!tli_recorder_check(capture->recorder)) tl_app_fail(app);
        return;
    }
    uint64_t total = settings->frames > settings->first_frame ? settings->frames - settings->first_frame : 0;
    if (!tli_recorder_add(capture->recorder, gpu, capture->stale, total)) tl_app_fail(app);
    capture->version = tl_frame_version(frame);
    capture->stale = false;
}

TL_SYSTEM(tl_capture_close, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu),
          write(Capture, capture)) {
    if (!tl_app_failed(app) && capture->recorder && !tli_recorder_finish(capture->recorder)) tl_app_fail(app);
    tli_recorder_free(capture->recorder);
    capture->recorder = NULL;
    if (tl_app_failed(app) || !settings->screenshot) return;
    bool drawn = tl_app_tick_count(app) > settings->first_frame || tl_frame_active(tli_gpu_frame(gpu)) ||
                 tl_fail(TL_ERROR_USAGE, "cannot save '%s': the run ended before its first frame",
                         settings->screenshot);
    if (!drawn || !save_screenshot(gpu, settings->screenshot)) tl_app_fail(app);
}

void tli_capture_add(tl_app *app) {
    tl_settings *settings = tl_get_resource(app, tl_settings);
    if (!settings) return;
    settings->can_capture = true;
    tl_insert_resource(app, Capture, .recorder = NULL);
    tl_add_system(app, TL_STARTUP, tl_capture_open, .order = TL_ORDER_LAST);
    tl_add_system(app, TL_PRE_UPDATE, tl_capture_begin, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_POST_RENDER, tl_capture_record, .order = TL_ORDER_LAST, .after = {"tl_gpu_submit"});
    tl_add_system(app, TL_SHUTDOWN, tl_capture_close, .order = TL_ORDER_LAST);
}
