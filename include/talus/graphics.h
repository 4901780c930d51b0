/// The graphics plugin: everything an app needs to draw, in a window, headless or in a browser.
#pragma once

#include <talus/app.h>
#include <talus/gpu.h>

TL_BEGIN_DECLS

/// The graphics plugin's options. The frame's size and rate are the app's: see `tl_app_desc`.
typedef struct {
    const char *title;  ///< The window's title; NULL is "Talus".
    const char *canvas; ///< In a browser, the CSS selector of a canvas; NULL makes one that fills the page.
    bool fullscreen;    ///< Starts out filling the monitor.
    bool no_vsync;      ///< Frames do not wait for the display's refresh.
    bool fixed_size;    ///< The user cannot resize the window.
    bool keep_open;     ///< A close request is only reported; the app decides when to exit.
    bool low_power;     ///< Prefers an integrated GPU to the fastest one.
    uint32_t features;  ///< `tl_feature` values joined with `|`. Without all of them the app does not start.
} tl_graphics_desc;

/// Adds the time and assets plugins, and the resources `tl_window`, `tl_input`, `tl_gpu` and `tl_frame`.
/// It holds the app back until the device has arrived, and serves `--screenshot` and `--record`.
TL_API void tl_graphics_plugin(tl_app *app, const tl_graphics_desc *desc);

TL_END_DECLS
