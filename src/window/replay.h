// --record-input and --replay. A browser has neither.
#pragma once

#include <talus/app.h>

// Adds the systems that the settings ask for, if any.
void tli_replay_add(tl_app *app);
