// Loaded strings that no value owns. They belong to the world, and last as long as it does.
#pragma once

#include <talus/world.h>

// Takes over a string from malloc. Equal ones that are `shared` are kept once, so loading again adds nothing.
// On failure it frees the string, and gives NULL.
char *tli_keep_string(tl_world *world, char *text, bool shared);
