// A build without GLFW.
#include "window/backend.h"

#include <talus/error.h>

tli_backend *tli_backend_open(const tli_window_desc *desc, const tl_settings *settings,
                              tli_window_status *status) {
    (void)desc, (void)settings, (void)status;
    tl_fail(TL_ERROR_UNSUPPORTED,
            "cannot open a window: Talus was built with TALUS_WINDOW=OFF; run with --headless");
    return NULL;
}

void tli_backend_set_runner(tl_app *app) { (void)app; }
