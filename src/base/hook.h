// Calling a hook that takes no `user` pointer, so that tl_hook_user gives it one.
#pragma once

#include <talus/base.h>

TL_API void tl__set_hook_user(void *user);

#define TLI_HOOK_WITH(user, function) ((user) ? tl__set_hook_user(user) : (void)0, (function))

// For a descriptor that has a `user`: TLI_HOOK(type, drop)(value).
#define TLI_HOOK(owner, hook) TLI_HOOK_WITH((owner)->user, (owner)->hook)
