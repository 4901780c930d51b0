#include "scene/sound/speech.h"

bool tli_provide_speech(const char *path, const char *words) {
    (void)path, (void)words;
    return true;
}
