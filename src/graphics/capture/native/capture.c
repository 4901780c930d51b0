#include "graphics/capture/capture.h"

#include "base/interrupt.h"
#include "gpu/gpu.h"
#include "graphics/capture/native/exit_guard.h"
#include "graphics/capture/native/png.h"
#include "graphics/capture/native/recorder.h"

#include <math.h>
#include <talus/log.h>
#include <talus/memory.h>
#include <talus/time.h>

static const double FRAME_TOLERANCE = 1e-3;

// Files are put in place in TL_SHUTDOWN, where later systems can use them. The run can still fail after
// that, so they are final only once the app is freed.
typedef struct {
    const tl_app *app;
    const char *path; // of one output, for messages
    tli_recorder *recorder;
    tli_staging screenshot;
    bool catching; // interrupts, for the screenshot
    bool written;
    tli_exit_guard guard;
} outputs;

typedef struct {
    outputs *outputs;        // or NULL if none were asked for
    tl_recording *recording; // or NULL
    uint64_t version;        // the frame's, when it was last recorded
    bool stale;              // it has changed since then, in ways that this tick's damage does not show
} Capture;

static void undo_outputs(outputs *files) {
    tli_staging_undo(&files->screenshot);
    if (files->recorder) tli_staging_undo(tli_recorder_stop(files->recorder));
}

static void abandon_outputs(void *user) {
    outputs *files = user;
    undo_outputs(files);
    tli_staging_sweep(&files->screenshot);
    if (files->recorder) tli_staging_sweep(tli_recorder_stop(files->recorder));
    (void)fprintf(stderr,
                  "talus: error: the program ended before its app did, so '%s' was not written; call tl_exit "
                  "in place of exit, and tl_app_free\n",
                  files->path);
}

static void drop_capture(void *capture) {
    outputs *files = ((Capture *)capture)->outputs;
    if (!files) return;
    int code = tl_app_exit_code(files->app);
    if (code) undo_outputs(files);
    // Where an error ended the run, that has said enough.
    if (code && (files->written || !tl_app_failed(files->app)))
        tl_log(TL_LOG_WARNING, "the exit code is %d, so '%s' was left as it was", code, files->path);
    tli_exit_guard_remove(&files->guard);
    tli_staging_close(&files->screenshot);
    tli_recorder_free(files->recorder);
    if (files->catching) tli_interrupt_release();
    tl_free(files);
}
TL_PRIVATE_TYPE(Capture, .drop = drop_capture);

static bool check_screenshot(const char *path) {
    if (!tli_path_has_extension(path, ".png"))
        return tl_fail(TL_ERROR_USAGE, "cannot save '%s': a screenshot is a PNG; end its name in .png", path);
    tli_staging staging = {0};
    bool writable = tli_staging_open(&staging, path);
    tli_staging_close(&staging);
    return writable;
}

static bool save_screenshot(tl_gpu *gpu, tli_staging *staging, const char *path) {
    const tl_frame *frame = tli_gpu_frame(gpu);
    tli_grab *grab = tli_grab_new(gpu, TLI_GRAB_STRAIGHT, 1);
    tli_shot shot = {.pixels = grab && tli_grab_start(grab, 0, true) ? tli_grab_take(grab, 0) : NULL,
                     .count = 1};
    bool saved = shot.pixels && tli_staging_open(staging, path);
    if (saved) {
        int cause = tli_png_stage(staging, &shot, tl_frame_width(frame), tl_frame_height(frame));
        saved = cause ? tli_fail_to_write(path, cause) : tli_staging_put(staging, 0, path);
    }
    tli_grab_free(grab);
    return saved;
}

static uint64_t frame_at(double seconds, uint32_t fps) {
    return (uint64_t)fmax(ceil(seconds * fps - FRAME_TOLERANCE), 0);
}

static tli_recorder *start_recording(tl_app *app, const tl_settings *settings) {
    if (!tl_insert_resource(tl_app_world(app), tl_recording, .cue_delay = 0)) return NULL;
    const tli_sink_desc desc = {.path = settings->record,
                                .width = settings->width,
                                .height = settings->height,
                                .fps = settings->fps,
                                .first = settings->replay ? frame_at(settings->from, settings->fps)
                                                          : settings->first_frame,
                                .quality = (int)settings->quality,
                                .encoder = settings->encoder,
                                .transparent = settings->transparent,
                                .is_part = settings->from_given,
                                .recording = tl_get_resource(app, tl_recording)};
    bool pngs = tli_path_has_extension(desc.path, ".png");
    if (settings->subtitles && (pngs || tli_path_has_extension(desc.path, ".gif"))) {
        tl_fail(TL_ERROR_USAGE, "cannot record '%s' with --subtitles; use .mp4, .webm or .mov", desc.path);
        return NULL;
    }
    return tli_recorder_new(pngs ? tli_png_sink_new(&desc) : tli_video_sink_new(&desc), &desc);
}

static bool open_outputs(Capture *capture, tl_app *app, const tl_settings *settings) {
    tli_reserve_standard_streams();
    if (settings->screenshot && !check_screenshot(settings->screenshot)) return false;
    outputs *files = capture->outputs = tl_alloc_zeroed(1, sizeof *files);
    if (!files) return false;
    files->app = app;
    files->path = settings->record ? settings->record : settings->screenshot;
    tli_exit_guard_add(&files->guard, abandon_outputs, files);
    if (settings->record) files->recorder = start_recording(app, settings);
    capture->recording = tl_get_resource(app, tl_recording);
    return !settings->record || files->recorder;
}

// All that can be refused is refused here, before there is a GPU.
TL_SYSTEM(tl_capture_open, write(tl_app, app), read(tl_settings, settings), write(Capture, capture)) {
    if ((settings->record || settings->screenshot) && !open_outputs(capture, app, settings)) tl_app_fail(app);
}

// A replay's ticks are as uneven as they were. A frame shows the first of them that is not earlier than it.
TL_SYSTEM(tl_capture_begin, read(tl_frame, frame), read(tl_time, time), read(tl_settings, settings),
          write(Capture, capture)) {
    capture->stale |= tl_frame_version(frame) != capture->version;
    tl_recording *recording = capture->recording;
    if (!recording) return;
    recording->sound = (tl_slice){0};
    recording->first_frame = recording->end_frame;
    recording->end_frame =
        1 +
        (settings->replay ? (uint64_t)(time->real_elapsed * settings->fps + FRAME_TOLERANCE) : time->tick);
}

TL_SYSTEM(tl_capture_record, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu),
          write(Capture, capture)) {
    tli_recorder *recorder = capture->outputs ? capture->outputs->recorder : NULL;
    if (!recorder) return;
    const tl_frame *frame = tli_gpu_frame(gpu);
    if (!settings->frames && !tl_app_tick_count(app))
        tl_log(TL_LOG_INFO, "recording '%s' until the app exits; --frames or --to sets an end",
               settings->record);
    if (!tl_frame_active(frame)) {
        if (!tli_recorder_check(recorder)) tl_app_fail(app);
        return;
    }
    uint64_t total = settings->frames > settings->first_frame && !settings->replay
                         ? settings->frames - settings->first_frame
                         : 0;
    uint64_t end = capture->recording->end_frame;
    if (settings->replay && settings->to > 0 && end > frame_at(settings->to, settings->fps))
        end = frame_at(settings->to, settings->fps);
    while (tli_recorder_next_frame(recorder) < end && !tl_app_failed(app)) {
        if (!tli_recorder_add(recorder, gpu, capture->stale, total)) tl_app_fail(app);
        capture->version = tl_frame_version(frame);
        capture->stale = false;
    }
}

static bool write_outputs(outputs *files, const tl_settings *settings, tl_gpu *gpu) {
    if (files->recorder && !tli_recorder_finish(files->recorder)) return false;
    files->written = files->recorder != NULL;
    if (!settings->screenshot) return true;
    if (tl_app_tick_count(files->app) <= settings->first_frame && !tl_frame_active(tli_gpu_frame(gpu)))
        return tl_fail(TL_ERROR_USAGE, "cannot save '%s': the run ended before its first frame",
                       settings->screenshot);
    tli_interrupt_catch();
    files->catching = true;
    if (!save_screenshot(gpu, &files->screenshot, settings->screenshot)) return false;
    files->written = true;
    return true;
}

TL_SYSTEM(tl_capture_close, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu),
          write(Capture, capture)) {
    if (!capture->outputs) return;
    if (!tl_app_exit_code(app) && !write_outputs(capture->outputs, settings, gpu)) tl_app_fail(app);
    if (tl_app_exit_code(app)) undo_outputs(capture->outputs);
}

void tli_capture_add(tl_app *app) {
    tl_settings *settings = tl_get_resource(app, tl_settings);
    if (!settings) return;
    settings->can_capture = true;
    tl_insert_resource(app, Capture, .outputs = NULL);
    tl_add_system(app, TL_STARTUP, tl_capture_open, .order = TL_ORDER_LAST);
    tl_add_system(app, TL_PRE_UPDATE, tl_capture_begin, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_POST_RENDER, tl_capture_record, .order = TL_ORDER_LAST, .after = {"tl_gpu_submit"});
    tl_add_system(app, TL_SHUTDOWN, tl_capture_close, .order = TL_ORDER_LAST);
}
