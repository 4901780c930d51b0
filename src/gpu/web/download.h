#pragma once

#include <talus/gpu.h>

// Hands the frame to the browser as a PNG file to download.
void tli_gpu_download_frame(tl_gpu *gpu, const char *name);
