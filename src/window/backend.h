// What a platform gives the window: glfw/ a desktop's, web/ a canvas, and none/ a refusal.
#pragma once

#include "window/input.h"
#include "window/window.h"

typedef struct {
    uint32_t width, height; // in pixels; 0 while minimised
    float scale;
    tl_cursor_mode cursor_mode;
    bool focused, fullscreen, close_requested;
} tli_window_status;

typedef struct tli_backend tli_backend;

// An open window. Each platform's own state follows it in memory.
struct tli_backend {
    tli_surface_source surface;
    // Feeds `input` what happened since the last poll.
    tli_window_status (*poll)(tli_backend *backend, tl_input *input);
    void (*set_title)(tli_backend *backend, const char *title);
    void (*set_size)(tli_backend *backend, uint32_t width, uint32_t height);
    void (*set_fullscreen)(tli_backend *backend, bool fullscreen);
    void (*set_cursor_mode)(tli_backend *backend, tl_cursor_mode mode);
    void (*copy)(tli_backend *backend, const char *text);
    // The text comes with a later poll.
    void (*paste)(tli_backend *backend);
    // As in window.h, and NULL where presenting needs no help.
    bool (*await_refresh)(tli_backend *backend);
    void (*expect_refresh)(tli_backend *backend);
    void (*close)(tli_backend *backend);
};

// Opens a window and fills in `status`. NULL, with the error set, if there can be none.
tli_backend *tli_backend_open(const tli_window_desc *desc, const tl_settings *settings,
                              tli_window_status *status);

// Installs the runner that suits this platform's windows, if the default one does not.
void tli_backend_set_runner(tl_app *app);

// For a replay: the next poll gives this size, as far as a desktop allows; and when headless, this scale and
// close request.
void tli_window_imitate(tl_window *window, tli_window_status wanted);
