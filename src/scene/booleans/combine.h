#pragma once

#include <talus/booleans.h>

// tl_path_combine, with errors that name `call`.
bool tli_path_combine(const char *call, tl_path *result, const tl_path *first, tl_boolean operation,
                      const tl_path *second, tl_combine_desc desc);
