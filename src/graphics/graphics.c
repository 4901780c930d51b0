#include "gpu/plugin.h"
#include "graphics/capture/capture.h"
#include "window/window.h"

#include <talus/assets.h>
#include <talus/time.h>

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
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_add_plugin(app, tl_assets_plugin, NULL);
    tli_window_plugin(app, &window);
    tli_gpu_plugin(app, desc);
    tli_capture_add(app);
}
