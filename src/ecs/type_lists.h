// The types that each loaded program or library declares, whether or not it has used them.
#pragma once

#include <talus/type.h>

// Visits every descriptor, so a type comes once for each file that declares it. It stops when `visit` gives
// false.
bool tli_visit_listed_types(bool (*visit)(tl_type *type, void *user), void *user);
