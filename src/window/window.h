// What the layers above need of the window: opening it, and the handles to make a surface from.
// Size and the vsync wish come from the public getters, and hold still during a tick.
#pragma once

#include <talus/app.h>
#include <talus/window.h>

typedef struct {
    const char *title;  // NULL: "Talus"
    const char *canvas; // in a browser, a CSS selector; NULL makes a canvas that fills the page
    bool fullscreen;
    bool no_vsync;
    bool fixed_size; // the user cannot resize it
    bool keep_open;  // a close request is only reported
} tli_window_desc;

// Inserts tl_window and tl_input. Unless the app is headless it installs the runner, and opens the window at
// the start of TL_STARTUP. Call it before inserting the GPU's resources, so that they are dropped first.
void tli_window_plugin(tl_app *app, const tli_window_desc *desc);

typedef enum {
    TLI_SURFACE_NONE,    // headless, or not yet open
    TLI_SURFACE_X11,     // display: Display *, id: Window
    TLI_SURFACE_WAYLAND, // display: wl_display *, handle: wl_surface *
    TLI_SURFACE_METAL,   // handle: CAMetalLayer *
    TLI_SURFACE_WIN32,   // display: HINSTANCE, handle: HWND
    TLI_SURFACE_CANVAS,  // id: its index in the script's `canvases`
} tli_surface_kind;

typedef struct {
    tli_surface_kind kind;
    void *display, *handle;
    uint64_t id;
    struct tli_backend *backend;
} tli_surface_source;

// Valid until the tl_window resource is dropped.
tli_surface_source tli_window_surface(const tl_window *window);

// Whether a picture that waits for the display can be presented without blocking for ever. It may itself
// wait, for a refresh or so.
bool tli_window_await_refresh(tli_surface_source source);
// Call it once a picture is sure to be presented.
void tli_window_expect_refresh(tli_surface_source source);
