// Wayland never says that a window is minimised or covered. It just stops answering "tell me when to draw
// again", and a driver that waits for that answer with vsync on then waits for ever. So Talus asks the same
// question with each picture, shows the next only once it is answered, and takes a long silence to mean
// that the window is hidden.
#pragma once

#include "window/window.h"

typedef struct tli_wayland tli_wayland;

// NULL, with the error set, if it cannot be made. The other calls take NULL, for any other window system.
tli_wayland *tli_wayland_open(tli_surface_source surface);
void tli_wayland_close(tli_wayland *wayland);

// Asks, with the picture that is presented next.
void tli_wayland_expect_refresh(tli_wayland *wayland);
// Whether the answer has come, after a short wait.
bool tli_wayland_await_refresh(tli_wayland *wayland);
// Call it once a tick. It does not wait.
bool tli_wayland_poll_hidden(tli_wayland *wayland);
