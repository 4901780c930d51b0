// A desktop window. GLFW has one event queue for the process, so a poll by one app can run the callbacks of
// another's window: they only write here, and the owner collects at its own next poll.
#pragma once

#include "window/backend.h"
#include "window/devices.h"
#include "window/glfw/wayland.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct {
    int x, y, width, height;
} tli_window_place;

// What a callback saw. TL_INPUT_PASTE has no text yet, and TL_INPUT_BLUR only releases the keys.
typedef struct {
    tl_input_kind kind;
    uint32_t code; // a tl_key or a code point
    float x, y;
} tli_desktop_event;

typedef struct {
    tli_backend backend;
    GLFWwindow *window;
    tli_wayland *wayland; // NULL on any other window system
    TLI_ARRAY(tli_desktop_event) events;
    tli_devices gamepads;
    tli_window_status status; // its size ignores `minimised`
    bool minimised;
    bool moved;                // or resized, since `status.fullscreen` was read
    bool wants_fullscreen;     // the last request, or the last change of state if that came later
    int point_width;           // the width in GLFW's screen coordinates, which may not be pixels
    double grab_x, grab_y;     // the unbounded position during a grab
    tli_window_place windowed; // what leaving fullscreen goes back to
} tli_desktop;

// Reads the window's state, and sets the callbacks that keep it current.
void tli_desktop_listen(tli_desktop *desktop);
// Feeds `input` what the callbacks have queued.
void tli_desktop_take_events(tli_desktop *desktop, tl_input *input);
void tli_desktop_queue_paste(tli_desktop *desktop);
void tli_desktop_poll_gamepads(tli_desktop *desktop, tl_input *input);
float tli_desktop_pixels_per_point(const tli_desktop *desktop);

void tli_desktop_read_fullscreen(tli_desktop *desktop);
void tli_desktop_set_fullscreen(tli_desktop *desktop, bool fullscreen);
// Ends GLFW's fullscreen, if it is on, and goes back to the `windowed` place.
void tli_desktop_leave_monitor(tli_desktop *desktop);

// Of kind NONE if this window system is not one that WebGPU knows.
tli_surface_source tli_desktop_surface(GLFWwindow *window);
