// Someone at the mouse and the keyboard of a 640x480 app: by injected events or, in a window, by xdotool.
#pragma once

#include "support/gpu_app.h"

// An app that has yet to start.
tl_app *user_app(bool in_window);

void tick(gpu_app *t, int count);
void click(gpu_app *t, int x, int y);
void type(gpu_app *t, const char *text);
// `name` is xdotool's for the key.
void stroke(gpu_app *t, bool with_control, tl_key key, const char *name);
// Replaces the text or the number in a box, and presses Enter.
void enter(gpu_app *t, int x, int y, const char *text);
