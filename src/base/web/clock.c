#include "base/clock.h"

#include <emscripten/emscripten.h>

double tli_clock_now(void) { return emscripten_get_now() / 1000; }
