// Geometry reaches the shader as runs of 16-byte texels, each four floats or four integers.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef union {
    float f[4];
    uint32_t u[4];
} tli_texel;

typedef TLI_ARRAY(tli_texel) tli_texels;
