#include "window/replay.h"

// `can_replay` stays false, so the flags are refused.
void tli_replay_add(tl_app *app) { (void)app; }
