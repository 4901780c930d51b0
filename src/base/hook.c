#include "base/hook.h"

static _Thread_local void *current;

void tl__set_hook_user(void *user) { current = user; }

void *tl_hook_user(void) { return current; }
