// The browser encodes what a canvas shows, so the frame is presented once more.
#include "gpu/web/download.h"

#include "gpu/state.h"

// The context of a new canvas that is not on the page.
WGPUSurface tli_js_spare_context(void);
void tli_js_download(WGPUSurface surface, const char *name);

void tli_gpu_download_frame(tl_gpu *gpu, const char *name) {
    if (!gpu->surface.raw) gpu->surface.raw = tli_js_spare_context();
    tli_surface_acquire(gpu, true);
    tli_surface_present(gpu);
    tli_js_download(gpu->surface.raw, name);
}
