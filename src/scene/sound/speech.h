// A draft voice for tl_say.
#pragma once

#include <talus/base.h>

// Has espeak-ng read the words into a file, unless that is there. A browser makes none, and fetches it.
bool tli_provide_speech(const char *path, const char *words);
