#include "window/glfw/desktop.h"

#include <talus/error.h>

#include <math.h>

// GLFW is one per process, and runs from the first window's opening to the last one's closing.
static int open_windows;

static tli_desktop *desktop_of(tli_backend *backend) { return (tli_desktop *)backend; }

static tli_window_status poll_window(tli_backend *backend, tl_input *input) {
    tli_desktop *desktop = desktop_of(backend);
    glfwPollEvents();
    tli_desktop_take_events(desktop, input);
    tli_desktop_poll_gamepads(desktop, input);
    tli_desktop_read_fullscreen(desktop);

    tli_window_status status = desktop->status;
    desktop->status.close_requested = false;
    if (desktop->minimised || tli_wayland_poll_hidden(desktop->wayland)) status.width = status.height = 0;
    return status;
}

static void set_title(tli_backend *backend, const char *title) {
    glfwSetWindowTitle(desktop_of(backend)->window, title);
}

// Never 0, on which Xlib ends the process.
static int to_points(const tli_desktop *desktop, uint32_t pixels) {
    return (int)fmaxf(1, roundf((float)pixels / tli_desktop_pixels_per_point(desktop)));
}

static void set_size(tli_backend *backend, uint32_t width, uint32_t height) {
    tli_desktop *desktop = desktop_of(backend);
    desktop->windowed.width = to_points(desktop, width);
    desktop->windowed.height = to_points(desktop, height);
    // While GLFW has a monitor, setting the size would change that monitor's mode.
    if (!glfwGetWindowMonitor(desktop->window))
        glfwSetWindowSize(desktop->window, desktop->windowed.width, desktop->windowed.height);
    else if (!desktop->status.fullscreen && !desktop->wants_fullscreen) tli_desktop_leave_monitor(desktop);
}

static void set_fullscreen(tli_backend *backend, bool fullscreen) {
    tli_desktop_set_fullscreen(desktop_of(backend), fullscreen);
}

static void set_cursor_mode(tli_backend *backend, tl_cursor_mode mode) {
    static const int MODES[] = {[TL_CURSOR_VISIBLE] = GLFW_CURSOR_NORMAL,
                                [TL_CURSOR_HIDDEN] = GLFW_CURSOR_HIDDEN,
                                [TL_CURSOR_GRABBED] = GLFW_CURSOR_DISABLED};
    tli_desktop *desktop = desktop_of(backend);
    glfwSetInputMode(desktop->window, GLFW_CURSOR, MODES[mode]);
    glfwGetCursorPos(desktop->window, &desktop->grab_x, &desktop->grab_y);
    desktop->status.cursor_mode = mode;
}

static void copy(tli_backend *backend, const char *text) {
    glfwSetClipboardString(desktop_of(backend)->window, text);
}

static void paste(tli_backend *backend) { tli_desktop_queue_paste(desktop_of(backend)); }

static bool await_refresh(tli_backend *backend) {
    return tli_wayland_await_refresh(desktop_of(backend)->wayland);
}

static void expect_refresh(tli_backend *backend) { tli_wayland_expect_refresh(desktop_of(backend)->wayland); }

static void close_window(tli_backend *backend) {
    tli_desktop *desktop = desktop_of(backend);
    tli_wayland_close(desktop->wayland);
    if (desktop->window) glfwDestroyWindow(desktop->window);
    if (--open_windows == 0) glfwTerminate();
    tli_array_free(&desktop->events);
    tl_free(desktop);
}

static bool fail_to_open(void) {
    const char *why = NULL;
    glfwGetError(&why);
    return tl_fail(TL_ERROR_UNSUPPORTED, "cannot open a window (%s); without a display, run with --headless",
                   why ? why : "its window system has no WebGPU surface");
}

// Scaled for a HiDPI monitor, the default size may no longer fit on it.
static void fit_on_monitor(tli_desktop *desktop) {
    const float most = 0.9f; // leaves room for the title bar
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    int room_width = 0, room_height = 0, width = 0, height = 0;
    if (monitor) glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_width, &room_height);
    glfwGetWindowSize(desktop->window, &width, &height);
    float fit = most * fminf((float)room_width / (float)width, (float)room_height / (float)height);
    fit = fmaxf(fit, 1 / desktop->status.scale);
    if (fit >= 1) return;
    set_size(&desktop->backend, (uint32_t)roundf((float)desktop->status.width * fit),
             (uint32_t)roundf((float)desktop->status.height * fit));
}

static bool create_window(tli_desktop *desktop, const tli_window_desc *desc, const tl_settings *settings) {
    uint32_t width = settings->width, height = settings->height;
    // A size that the app relies on is in pixels. The default is in points, to look alike on any monitor.
    bool in_pixels = settings->size_given || desc->fixed_size;
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (!glfwInit()) return fail_to_open();
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_RESIZABLE, !desc->fixed_size);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !in_pixels);
    desktop->window = glfwCreateWindow((int)width, (int)height, desc->title, NULL, NULL);
    if (!desktop->window) return fail_to_open();
    desktop->backend.surface = tli_desktop_surface(desktop->window);
    if (desktop->backend.surface.kind == TLI_SURFACE_NONE) return fail_to_open();
    if (desktop->backend.surface.kind == TLI_SURFACE_WAYLAND) {
        desktop->wayland = tli_wayland_open(desktop->backend.surface);
        if (!desktop->wayland) return false;
    }

    tli_desktop_listen(desktop);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(desktop->window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    // Notes the place that fullscreen goes back to.
    tli_desktop_read_fullscreen(desktop);
    // Only now is it known whether GLFW took the size as pixels or as points.
    bool took_points = desktop->status.width != (uint32_t)desktop->point_width;
    if (in_pixels && took_points) set_size(&desktop->backend, width, height);
    if (!in_pixels && !took_points) fit_on_monitor(desktop);
    return true;
}

tli_backend *tli_backend_open(const tli_window_desc *desc, const tl_settings *settings,
                              tli_window_status *status) {
    tli_desktop *desktop = tl_alloc_zeroed(1, sizeof *desktop);
    if (!desktop) return NULL;
    open_windows++;
    desktop->backend = (tli_backend){.poll = poll_window,
                                     .set_title = set_title,
                                     .set_size = set_size,
                                     .set_fullscreen = set_fullscreen,
                                     .set_cursor_mode = set_cursor_mode,
                                     .copy = copy,
                                     .paste = paste,
                                     .await_refresh = await_refresh,
                                     .expect_refresh = expect_refresh,
                                     .close = close_window};
    if (!create_window(desktop, desc, settings)) {
        close_window(&desktop->backend);
        return NULL;
    }
    if (desc->fullscreen) tli_desktop_set_fullscreen(desktop, true);
    tli_desktop_read_fullscreen(desktop);
    *status = desktop->status;
    return &desktop->backend;
}
