#include "graphics/capture/capture.h"

// A page has no files to write, so `can_capture` stays off and the app refuses those options.
void tli_capture_add(tl_app *app) { (void)app; }
