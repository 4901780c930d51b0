#pragma once

#include <talus/app.h>

// The runner of an app that set none. Each platform has its own.
void tli_run_default(tl_app *app, void *user);
