#include "window/backend.h"

#include "base/text.h"
#include "base/utf8.h"
#include "window/replay.h"

#include <talus/commands.h>

#include <string.h>

enum { MAX_SIDE = 16384 };

// What the setters asked for since the last tick began.
typedef struct {
    bool has_title, has_size, has_fullscreen, has_cursor_mode, has_copy, has_paste;
    bool fullscreen;
    uint32_t width, height;
    tl_cursor_mode cursor_mode;
} requests;

struct tl_window {
    tli_backend *backend; // NULL when headless
    tli_window_desc desc; // with its own copies of the strings
    tli_window_status status;
    requests asked;
    char *copied;         // NULL until the first copy
    bool backend_blurred; // as of the last poll; an injected event may have overruled it since
    uint64_t ticks_begun;
    bool resized;
};

static void pass_on(const tl_window *window) {
    tli_backend *backend = window->backend;
    const requests *asked = &window->asked;
    if (asked->has_title) backend->set_title(backend, window->desc.title);
    if (asked->has_fullscreen) backend->set_fullscreen(backend, asked->fullscreen);
    if (asked->has_size) backend->set_size(backend, asked->width, asked->height);
    if (asked->has_cursor_mode) backend->set_cursor_mode(backend, asked->cursor_mode);
    if (asked->has_copy) backend->copy(backend, window->copied);
    if (asked->has_paste) backend->paste(backend);
}

// With no desktop to refuse them, all requests are granted.
static void grant(tl_window *window, tl_input *input) {
    tli_window_status *status = &window->status;
    const requests *asked = &window->asked;
    if (asked->has_fullscreen) status->fullscreen = asked->fullscreen;
    if (asked->has_cursor_mode) status->cursor_mode = asked->cursor_mode;
    if (asked->has_size) {
        status->width = asked->width;
        status->height = asked->height;
    }
    if (asked->has_paste)
        tli_input_apply(input, (tl_input_event){.kind = TL_INPUT_PASTE, .text = tl_window_copied(window)});
}

static void poll_backend(tl_window *window, tl_input *input) {
    window->status = window->backend->poll(window->backend, input);
    bool blurred = !window->status.focused;
    if (blurred != window->backend_blurred)
        tli_input_apply(input, (tl_input_event){.kind = blurred ? TL_INPUT_BLUR : TL_INPUT_FOCUS});
    window->backend_blurred = blurred;
}

static void update(tl_window *window, tl_input *input) {
    tli_window_status before = window->status, *now = &window->status;
    if (window->backend) {
        pass_on(window);
        poll_backend(window, input);
    } else {
        grant(window, input);
    }
    now->focused = !input->incoming_pose.blurred;
    window->asked = (requests){0};
    if (now->width == 0 || now->height == 0) now->width = now->height = 0;
    window->resized = window->ticks_begun == 0 || now->width != before.width || now->height != before.height;
}

static tl_vec2 centre(const tl_window *window) {
    return (tl_vec2){(float)window->status.width / 2, (float)window->status.height / 2};
}

static bool is_size(uint32_t width, uint32_t height) {
    return (width >= 1 && width <= MAX_SIDE && height >= 1 && height <= MAX_SIDE) ||
           tl_fail(TL_ERROR_ARGUMENT, "a window cannot be %ux%u; each side must be from 1 to %d", width,
                   height, MAX_SIDE);
}

static bool open_backend(tl_window *window, const tl_settings *settings) {
    if (!is_size(settings->width, settings->height)) return false;
    window->backend = tli_backend_open(&window->desc, settings, &window->status);
    return window->backend != NULL;
}

TL_SYSTEM(tl_window_open, write(tl_app, app), read(tl_settings, settings), write(tl_window, window),
          write(tl_input, input)) {
    window->status.width = settings->width;
    window->status.height = settings->height;
    if (!settings->headless && !open_backend(window, settings)) tl_app_fail(app);
    input->pose.cursor = centre(window);
}

TL_SYSTEM(tl_window_poll, write(tl_app, app), write(tl_window, window), write(tl_input, input)) {
    // A held tick runs this stage again, and must keep the input that it has taken.
    if (window->ticks_begun > tl_app_tick_count(app)) return;
    update(window, input);
    window->ticks_begun++;
    tli_input_begin_tick(input, centre(window));
    if (window->status.close_requested && !window->desc.keep_open) tl_exit(app, 0);
}

TL_SYSTEM(tl_input_begin_step, write(tl_input, input)) { tli_input_begin_step(input); }

TL_SYSTEM(tl_input_end_step, write(tl_input, input)) { tli_input_end_step(input); }

static void drop_window(void *resource) {
    tl_window *window = resource;
    if (window->backend) window->backend->close(window->backend);
    tl_free((char *)window->desc.title);
    tl_free((char *)window->desc.canvas);
    tl_free(window->copied);
    tl_free(window);
}

static bool add_window(tl_app *app, const tli_window_desc *desc) {
    const tl_settings *settings = tl_get_resource(app, tl_settings);
    tl_window *window = settings ? tl_alloc(sizeof *window) : NULL;
    if (!window) return false;
    *window = (tl_window){
        .desc = *desc,
        .status = {settings->width, settings->height, .scale = 1, .focused = true,
                   .fullscreen = desc->fullscreen},
        .resized = true,
    };
    window->desc.title = window->desc.canvas = NULL;
    // Dropped after the GPU, whose surface refers to it.
    if (!tl_adopt_resource(app, tl_window, window, .drop = drop_window, .drop_last = true)) return false;
    if (!tl_window_set_title(window, desc->title ? desc->title : "Talus")) return false;
    if (desc->canvas) window->desc.canvas = tli_text_copy(desc->canvas);
    if (!settings->headless) tli_backend_set_runner(app);
    return !desc->canvas || window->desc.canvas;
}

static bool add_input(tl_app *app) {
    tl_input *input = tl_alloc_zeroed(1, sizeof *input);
    return input && tl_adopt_resource(app, tl_input, input, .drop = tli_input_free);
}

void tli_window_plugin(tl_app *app, const tli_window_desc *desc) {
    static const tli_window_desc defaults;
    if (!add_window(app, desc ? desc : &defaults) || !add_input(app)) {
        tl_app_fail(app);
        return;
    }
    tl_add_system(app, TL_STARTUP, tl_window_open, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_ASSET_SYNC, tl_window_poll, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_FIXED_PRE_UPDATE, tl_input_begin_step, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_FIXED_POST_UPDATE, tl_input_end_step, .order = TL_ORDER_LAST);
    tli_replay_add(app);
}

void tli_window_imitate(tl_window *window, tli_window_status wanted) {
    window->asked.has_size = wanted.width != window->status.width || wanted.height != window->status.height;
    window->asked.width = wanted.width;
    window->asked.height = wanted.height;
    if (window->backend) {
        window->asked.has_size &= wanted.width && wanted.height;
        return;
    }
    window->status.scale = wanted.scale;
    window->status.close_requested = wanted.close_requested;
}

tli_surface_source tli_window_surface(const tl_window *window) {
    if (!window->backend) return (tli_surface_source){.kind = TLI_SURFACE_NONE};
    tli_surface_source source = window->backend->surface;
    source.backend = window->backend;
    return source;
}

bool tli_window_await_refresh(tli_surface_source source) {
    tli_backend *backend = source.backend;
    return !backend || !backend->await_refresh || backend->await_refresh(backend);
}

void tli_window_expect_refresh(tli_surface_source source) {
    tli_backend *backend = source.backend;
    if (backend && backend->expect_refresh) backend->expect_refresh(backend);
}

uint32_t tl_window_width(const tl_window *window) { return window ? window->status.width : 0; }

uint32_t tl_window_height(const tl_window *window) { return window ? window->status.height : 0; }

bool tl_window_resized(const tl_window *window) { return window && window->resized; }

float tl_window_scale(const tl_window *window) { return window ? window->status.scale : 1; }

bool tl_window_focused(const tl_window *window) { return window && window->status.focused; }

bool tl_window_close_requested(const tl_window *window) { return window && window->status.close_requested; }

const char *tl_window_title(const tl_window *window) {
    return window && window->desc.title ? window->desc.title : "";
}

bool tl_window_fullscreen(const tl_window *window) { return window && window->status.fullscreen; }

bool tl_window_vsync(const tl_window *window) { return window && !window->desc.no_vsync; }

tl_cursor_mode tl_window_cursor_mode(const tl_window *window) {
    return window ? window->status.cursor_mode : TL_CURSOR_VISIBLE;
}

static bool is_window(const tl_window *window) {
    return window || tl_fail(TL_ERROR_ARGUMENT, "the window is NULL; the graphics plugin adds one");
}

bool tl_window_set_title(tl_window *window, const char *title) {
    if (!is_window(window)) return false;
    if (!title) return tl_fail(TL_ERROR_ARGUMENT, "the window's title is NULL; use \"\" for none");
    size_t size = strlen(title), valid = tli_utf8_valid_length(title, size);
    if (valid < size) return tl_fail(TL_ERROR_ARGUMENT, "the window's title is not UTF-8 at byte %zu", valid);
    if (window->desc.title && strcmp(title, window->desc.title) == 0) return true;
    char *copy = tli_text_copy(title);
    if (!copy) return false;
    tl_free((char *)window->desc.title);
    window->desc.title = copy;
    window->asked.has_title = true;
    return true;
}

bool tl_window_set_size(tl_window *window, uint32_t width, uint32_t height) {
    if (!is_window(window) || !is_size(width, height)) return false;
    window->asked.has_size = true;
    window->asked.width = width;
    window->asked.height = height;
    return true;
}

bool tl_window_set_fullscreen(tl_window *window, bool fullscreen) {
    if (!is_window(window)) return false;
    window->asked.has_fullscreen = true;
    window->asked.fullscreen = fullscreen;
    return true;
}

bool tl_window_set_vsync(tl_window *window, bool vsync) {
    if (!is_window(window)) return false;
    window->desc.no_vsync = !vsync;
    return true;
}

bool tl_window_set_cursor_mode(tl_window *window, tl_cursor_mode mode) {
    if (!is_window(window)) return false;
    if ((unsigned)mode > TL_CURSOR_GRABBED)
        return tl_fail(TL_ERROR_ARGUMENT, "the cursor mode is %d; use a tl_cursor_mode", (int)mode);
    window->asked.has_cursor_mode = true;
    window->asked.cursor_mode = mode;
    return true;
}

bool tl_window_copy(tl_window *window, const char *text) {
    if (!is_window(window)) return false;
    if (!text) return tl_fail(TL_ERROR_ARGUMENT, "the text to copy is NULL; use \"\" for none");
    size_t size = strlen(text), valid = tli_utf8_valid_length(text, size);
    if (valid < size) return tl_fail(TL_ERROR_ARGUMENT, "the text to copy is not UTF-8 at byte %zu", valid);
    char *copy = tli_text_copy(text);
    if (!copy) return false;
    tl_free(window->copied);
    window->copied = copy;
    window->asked.has_copy = true;
    return true;
}

const char *tl_window_copied(const tl_window *window) {
    return window && window->copied ? window->copied : "";
}

bool tl_window_paste(tl_window *window) {
    if (!is_window(window)) return false;
    window->asked.has_paste = true;
    return true;
}
