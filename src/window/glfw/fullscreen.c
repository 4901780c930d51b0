// GLFW knows only what it asked for. A desktop may refuse that, and has its own ways into and out of
// fullscreen, so the state is read from the window whenever that has moved or changed its size.
#include "window/glfw/desktop.h"

#include <stdlib.h>

static bool on_wayland(const tli_desktop *desktop) {
    return desktop->backend.surface.kind == TLI_SURFACE_WAYLAND;
}

static tli_window_place place_of(const tli_desktop *desktop) {
    tli_window_place place = {0};
    if (!on_wayland(desktop)) glfwGetWindowPos(desktop->window, &place.x, &place.y);
    glfwGetWindowSize(desktop->window, &place.width, &place.height);
    return place;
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

static bool take_monitor(tli_desktop *desktop) {
    GLFWmonitor *monitor = monitor_under(place_of(desktop));
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return false;
    glfwSetWindowMonitor(desktop->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    return true;
}

void tli_desktop_leave_monitor(tli_desktop *desktop) {
    tli_window_place place = desktop->windowed;
    if (!glfwGetWindowMonitor(desktop->window)) return;
    glfwSetWindowMonitor(desktop->window, NULL, place.x, place.y, place.width, place.height, GLFW_DONT_CARE);
}

#if defined(__APPLE__)

#include "window/glfw/cocoa.h"

enum { NS_WINDOW_STYLE_MASK_FULL_SCREEN = 1 << 14 };

// The green button's fullscreen is not GLFW's, and the two cannot be mixed.
static bool is_fullscreen(const tli_desktop *desktop) {
    unsigned long style =
        SEND(unsigned long, )(glfwGetCocoaWindow(desktop->window), sel_registerName("styleMask"));
    return (style & NS_WINDOW_STYLE_MASK_FULL_SCREEN) || glfwGetWindowMonitor(desktop->window);
}

static void end_users_fullscreen(tli_desktop *desktop) {
    SEND(void, , id)(glfwGetCocoaWindow(desktop->window), sel_registerName("toggleFullScreen:"), NULL);
}

#else

// Wayland hides where a window is, and gives a monitor's size before rotation and fractional scaling.
static bool fills_on_wayland(const tli_desktop *desktop, GLFWmonitor *monitor, const GLFWvidmode *mode) {
    // Where GLFW draws the title bar, it keeps it in a fullscreen that the user began.
    int left = 0, top = 0, right = 0, bottom = 0;
    glfwGetWindowFrameSize(desktop->window, &left, &top, &right, &bottom);
    float scale = tli_desktop_pixels_per_point(desktop);
    int width = (int)desktop->status.width + (int)((float)(left + right) * scale);
    int height = (int)desktop->status.height + (int)((float)(top + bottom) * scale);
    bool turned = (width < height) != (mode->width < mode->height);
    int spare_width = (turned ? height : width) - mode->width;
    int spare_height = (turned ? width : height) - mode->height;
    bool asked = glfwGetWindowMonitor(desktop->window) == monitor;
    if (asked) return spare_width >= -1 && spare_height >= -1;
    return abs(spare_width) <= 1 && abs(spare_height) <= 1;
}

static bool fills(const tli_desktop *desktop, tli_window_place place, GLFWmonitor *monitor) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    if (!mode) return false;
    if (on_wayland(desktop)) return fills_on_wayland(desktop, monitor, mode);
    int x = 0, y = 0;
    glfwGetMonitorPos(monitor, &x, &y);
    return place.x == x && place.y == y && place.width == mode->width && place.height == mode->height;
}

static bool is_fullscreen(const tli_desktop *desktop) {
    tli_window_place place = place_of(desktop);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++)
        if (fills(desktop, place, monitors[i])) return true;
    return false;
}

// GLFW ends only a fullscreen that it began.
static void end_users_fullscreen(tli_desktop *desktop) {
    if (take_monitor(desktop)) tli_desktop_leave_monitor(desktop);
}

#endif

void tli_desktop_read_fullscreen(tli_desktop *desktop) {
    // Windows moves a minimised window away, and gives it no size.
    if (!desktop->moved || desktop->minimised) return;
    desktop->moved = false;
    bool fullscreen = is_fullscreen(desktop);
    if (fullscreen != desktop->status.fullscreen) desktop->wants_fullscreen = fullscreen;
    desktop->status.fullscreen = fullscreen;
    if (!fullscreen && !glfwGetWindowMonitor(desktop->window)) desktop->windowed = place_of(desktop);
}

void tli_desktop_set_fullscreen(tli_desktop *desktop, bool fullscreen) {
    if (fullscreen == desktop->wants_fullscreen) return;
    desktop->moved = true;
    desktop->wants_fullscreen = fullscreen;
    if (fullscreen) {
        // If the user ended the last fullscreen, GLFW still takes it to be on.
        tli_desktop_leave_monitor(desktop);
        desktop->wants_fullscreen = take_monitor(desktop);
    } else if (glfwGetWindowMonitor(desktop->window)) {
        tli_desktop_leave_monitor(desktop);
    } else {
        end_users_fullscreen(desktop);
    }
}
