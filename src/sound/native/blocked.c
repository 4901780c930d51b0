#include "sound/device.h"

bool tli_speaker_is_blocked(void) { return false; }
