// --screenshot and --record, for every app with graphics.
#pragma once

#include <talus/app.h>

// Adds the systems that serve those flags.
void tli_capture_add(tl_app *app);
