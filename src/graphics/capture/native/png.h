#pragma once

#include "graphics/capture/native/sink.h"

// Compresses RGBA pixels once, and stages them under each of the shot's numbers. Gives 0 or an errno value.
int tli_png_stage(const tli_staging *staging, const tli_shot *shot, uint32_t width, uint32_t height);
