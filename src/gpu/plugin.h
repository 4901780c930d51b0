// The GPU's part of the graphics plugin.
#pragma once

#include <talus/graphics.h>

// Inserts tl_gpu and tl_frame. "tl_gpu_submit" is the system of TL_POST_RENDER that ends the frame. Add the
// window and the assets first.
void tli_gpu_plugin(tl_app *app, const tl_graphics_desc *desc);
