// In a browser a screenshot is a download, and there is no ffmpeg to record with.
#include "graphics/capture/capture.h"

#include "gpu/web/download.h"

#include <talus/error.h>

TL_SYSTEM(tl_screenshot, write(tl_app, app), read(tl_settings, settings), write(tl_gpu, gpu)) {
    if (!tl_app_failed(app) && tl_app_tick_count(app) > 0) tli_gpu_download_frame(gpu, settings->screenshot);
}

void tli_capture_add(tl_app *app) {
    tl_settings *settings = tl_get_resource(app, tl_settings);
    if (!settings) return;
    settings->can_capture = true;
    if (settings->screenshot) tl_add_system(app, TL_SHUTDOWN, tl_screenshot);
    if (!settings->record) return;
    tl_fail(TL_ERROR_UNSUPPORTED, "a browser cannot record; run the native build with --record");
    tl_app_fail(app);
}
