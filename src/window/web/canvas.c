// The window in a browser: a canvas, which canvas.js finds or makes and listens to.
#include "window/backend.h"
#include "window/web/gamepads.h"

#include <talus/error.h>

// Returns the canvas's id, or 0 if the selector matches none.
uint32_t tli_js_canvas_open(const char *selector);
void tli_js_canvas_close(uint32_t canvas);
// Writes the numbers of a canvas_status.
void tli_js_canvas_status(uint32_t canvas, float *numbers);
// Takes the oldest event, as the numbers of a canvas_event.
bool tli_js_canvas_event(uint32_t canvas, double *numbers);
// Takes the oldest pasted text, if `size` is not 0 into `text`.
void tli_js_canvas_pasted(uint32_t canvas, char *text, size_t size);
void tli_js_canvas_copy(uint32_t canvas, const char *text);
void tli_js_canvas_paste(uint32_t canvas);
void tli_js_canvas_title(uint32_t canvas, const char *title);
void tli_js_canvas_size(uint32_t canvas, uint32_t width, uint32_t height);
void tli_js_canvas_fullscreen(uint32_t canvas, bool fullscreen);
void tli_js_canvas_cursor(uint32_t canvas, tl_cursor_mode mode);

enum canvas_status { WIDTH, HEIGHT, SCALE, CURSOR_MODE, FOCUSED, FULLSCREEN, STATUS_COUNT };

// The code is a tl_key, a code point, or the size of a pasted text. TL_INPUT_BLUR only releases the keys.
enum canvas_event { KIND, CODE, X, Y, EVENT_COUNT };

typedef struct {
    tli_backend backend;
    tli_devices gamepads;
} page_window;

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

static void take_paste(const tli_backend *backend, tl_input *input, size_t size) {
    char *text = tl_alloc(size);
    tli_js_canvas_pasted(id(backend), text, text ? size : 0);
    if (text) tli_input_apply(input, (tl_input_event){.kind = TL_INPUT_PASTE, .text = text});
    tl_free(text);
}

static tli_window_status poll_canvas(tli_backend *backend, tl_input *input) {
    for (double event[EVENT_COUNT]; tli_js_canvas_event(id(backend), event);) {
        tl_input_kind kind = (tl_input_kind)event[KIND];
        uint32_t code = (uint32_t)event[CODE];
        switch (kind) {
        case TL_INPUT_TEXT: tli_input_type(input, code); break;
        case TL_INPUT_PASTE: take_paste(backend, input, code); break;
        case TL_INPUT_BLUR: tli_input_release_keys(input); break;
        default:
            tli_input_apply(input,
                            (tl_input_event){kind, (tl_key)code, .x = (float)event[X], .y = (float)event[Y]});
        }
    }
    tli_page_poll_gamepads(&((page_window *)backend)->gamepads, input);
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

static void copy(tli_backend *backend, const char *text) { tli_js_canvas_copy(id(backend), text); }

static void paste(tli_backend *backend) { tli_js_canvas_paste(id(backend)); }

static void close_canvas(tli_backend *backend) {
    tli_js_canvas_close(id(backend));
    tl_free(backend);
}

tli_backend *tli_backend_open(const tli_window_desc *desc, const tl_settings *settings,
                              tli_window_status *status) {
    tli_backend *backend = tl_alloc_zeroed(1, sizeof(page_window));
    if (!backend) return NULL;
    *backend = (tli_backend){.surface = {TLI_SURFACE_CANVAS, .id = tli_js_canvas_open(desc->canvas)},
                             .poll = poll_canvas,
                             .set_title = set_title,
                             .set_size = set_size,
                             .set_fullscreen = set_fullscreen,
                             .set_cursor_mode = set_cursor_mode,
                             .copy = copy,
                             .paste = paste,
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
