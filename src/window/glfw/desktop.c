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

    tli_window_status status = desktop->status;
    desktop->status.close_requested = false;
    if (desktop->minimised) status.width = status.height = 0;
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
    // In fullscreen this call would change the monitor's mode.
    if (!desktop->status.fullscreen)
        glfwSetWindowSize(desktop->window, desktop->windowed.width, desktop->windowed.height);
}

// The monitor under the window's centre, else the primary one, else NULL.
static GLFWmonitor *monitor_under(tli_window_place place) {
    int count = 0, x = place.x + place.width / 2, y = place.y + place.height / 2;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        tli_window_place area = {0};
        glfwGetMonitorWorkarea(monitors[i], &area.x, &area.y, &area.width, &area.height);
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void set_fullscreen(tli_backend *backend, bool fullscreen) {
    tli_desktop *desktop = desktop_of(backend);
    tli_window_place *place = &desktop->windowed;
    if (fullscreen == desktop->status.fullscreen) return;
    if (fullscreen) {
        glfwGetWindowPos(desktop->window, &place->x, &place->y);
        glfwGetWindowSize(desktop->window, &place->width, &place->height);
        GLFWmonitor *monitor = monitor_under(*place);
        const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
        if (!mode) return;
        glfwSetWindowMonitor(desktop->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    } else {
        glfwSetWindowMonitor(desktop->window, NULL, place->x, place->y, place->width, place->height,
                             GLFW_DONT_CARE);
    }
    desktop->status.fullscreen = fullscreen;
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

static void close_window(tli_backend *backend) {
    tli_desktop *desktop = desktop_of(backend);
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

static bool create_window(tli_desktop *desktop, const tli_window_desc *desc, uint32_t width,
                          uint32_t height) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (!glfwInit()) return fail_to_open();
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_RESIZABLE, !desc->fixed_size);
    desktop->window = glfwCreateWindow((int)width, (int)height, desc->title, NULL, NULL);
    if (!desktop->window) return fail_to_open();
    desktop->backend.surface = tli_desktop_surface(desktop->window);
    if (desktop->backend.surface.kind == TLI_SURFACE_NONE) return fail_to_open();

    tli_desktop_listen(desktop);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(desktop->window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    // Only now is it known whether the size was taken as pixels or as points.
    if (desktop->status.width != (uint32_t)desktop->point_width) set_size(&desktop->backend, width, height);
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
                                     .close = close_window};
    if (!create_window(desktop, desc, settings->width, settings->height)) {
        close_window(&desktop->backend);
        return NULL;
    }
    set_fullscreen(&desktop->backend, desc->fullscreen);
    *status = desktop->status;
    return &desktop->backend;
}
