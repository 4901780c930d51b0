// Listing this machine's GPUs, and choosing one for --gpu. native/ and web/ each implement this.
#pragma once

#include <stdbool.h>
#include <webgpu.h>

// Prints a numbered line for each. False, with an error, if there is none.
bool tli_adapters_print(void);

// Gives a new reference to the adapter that `which` numbers or names; false, with an error that lists them,
// if there is no such one. A browser offers no choice: it warns, and gives NULL.
bool tli_adapter_choose(WGPUInstance instance, const char *which, WGPUAdapter *chosen);

// Says how to choose, if there is a GPU besides the one of this name. A driver that cannot make a window's
// swapchain aborts the process, so this cannot wait until it is needed.
void tli_adapters_mention(WGPUInstance instance, const char *taken);
