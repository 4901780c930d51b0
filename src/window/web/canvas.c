// The window in a browser: a canvas, which canvas.js finds or makes and listens to.
#include "window/backend.h"

#include <talus/error.h>

// Returns the canvas's id, or 0 if the selector matches none.
uint32_t tli_js_canvas_open(const char *selector);
void tli_js_canvas_close(uint32_t canvas);
// Writes the numbers of a canvas_status.
void tli_js_canvas_status(uint32_t canvas, float *numbers);
// Takes the oldest event, as its kind, code, x and y.
bool tli_js_canvas_event(uint32_t canvas, float *numbers);
void tli_js_canvas_title(uint32_t canvas, const char *title);
void tli_js_canvas_size(uint32_t canvas, uint32_t width, uint32_t height);
void tli_js_canvas_fullscreen(uint32_t canvas, bool fullscreen);
void tli_js_canvas_cursor(uint32_t canvas, tl_cursor_mode mode);

enum canvas_status { WIDTH, HEIGHT, SCALE, CURSOR_MODE, FOCUSED, FULLSCREEN, STATUS_COUNT };

static uint32_t id(const tli_backend *backend) { return (uint32_t)backend->surface.id; }

static tli_window_status read_status(const tli_backend *backend) {
    float status[STATUS_COUNT];
    tli_js_canvas_status(id(backend), status);
    return (tli_window_status){
        .width = (uint32_t)status[WIDTH],
        .height = (uint32_t)status[HEIGHT],
        .scale = status[SCALE],
        .cursor_mode = (tl_cursor_mode)status[CURSOR_MODE],
        .focused = status[FOCUSED] != 0,
        .fullscreen = status[FULLSCREEN] != 0,
    };
}

static tli_window_status poll_canvas(tli_backend *backend, tl_input *input) {
    for (float event[4]; tli_js_canvas_event(id(backend), event);)
        tli_input_apply(input, (tli_event){(tli_event_kind)event[0], (uint32_t)event[1], event[2], event[3]});
    return read_status(backend);
}

static void set_title(tli_backend *backend, const char *title) { tli_js_canvas_title(id(backend), title); }

static void set_size(tli_backend *backend, uint32_t width, uint32_t height) {
    tli_js_canvas_size(id(backend), width, height);
}

static void set_fullscreen(tli_backend *backend, bool fullscreen) {
    tli_js_canvas_fullscreen(id(backend), fullscreen);
}

static void set_cursor_mode(tli_backend *backend, tl_cursor_mode mode) {
    tli_js_canvas_cursor(id(backend), mode);
}

static void close_canvas(tli_backend *backend) {
    tli_js_canvas_close(id(backend));
    tl_free(backend);
}

tli_backend *tli_backend_open(const tli_window_desc *desc, const tl_settings *settings,
                              tli_window_status *status) {
    tli_backend *backend = tl_alloc(sizeof *backend);
    if (!backend) return NULL;
    *backend = (tli_backend){.surface = {TLI_SURFACE_CANVAS, .id = tli_js_canvas_open(desc->canvas)},
                             .poll = poll_canvas,
                             .set_title = set_title,
                             .set_size = set_size,
                             .set_fullscreen = set_fullscreen,
                             .set_cursor_mode = set_cursor_mode,
                             .close = close_canvas};
    if (!id(backend)) {
        tl_free(backend);
        tl_fail(TL_ERROR_NOT_FOUND,
                "the page has no <canvas> that matches \"%s\"; add one, or leave .canvas out", desc->canvas);
        return NULL;
    }
    set_title(backend, desc->title);
    if (desc->fixed_size || settings->size_given) set_size(backend, settings->width, settings->height);
    set_fullscreen(backend, desc->fullscreen);
    *status = read_status(backend);
    return backend;
}

// The default runner already follows the page's animation frames.
void tli_backend_set_runner(tl_app *app) { (void)app; }
