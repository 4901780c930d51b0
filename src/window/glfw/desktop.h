// A desktop window. GLFW has one event queue for the process, so a poll by one app can run the callbacks of
// another's window: they only write here, and the owner collects at its own next poll.
#pragma once

#include "window/backend.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct {
    int x, y, width, height;
} tli_window_place;

typedef struct {
    tli_backend backend;
    GLFWwindow *window;
    TLI_ARRAY(tli_event) events;
    tli_window_status status; // its size ignores `minimised`
    bool minimised;
    int point_width;           // the width in GLFW's screen coordinates, which may not be pixels
    double grab_x, grab_y;     // the unbounded position during a grab
    tli_window_place windowed; // what leaving fullscreen goes back to
} tli_desktop;

// Reads the window's state, and sets the callbacks that keep it current.
void tli_desktop_listen(tli_desktop *desktop);
float tli_desktop_pixels_per_point(const tli_desktop *desktop);

// Of kind NONE if this window system is not one that WebGPU knows.
tli_surface_source tli_desktop_surface(GLFWwindow *window);
