#pragma once

#include <talus/booleans.h>

#include "scene/project/sketch.h"

// tl_path_combine, with errors that name `call`.
bool tli_path_combine(const char *call, tl_path *result, const tl_path *first, tl_combine_op operation,
                      const tl_path *second, tl_combine_desc desc);

// Adds a primitive's inside as it lies in a space. That winds once, so that none cancels another.
bool tli_add_region(const char *call, tl_path *regions, const tli_primitive *primitive,
                    const tli_affine *space);
