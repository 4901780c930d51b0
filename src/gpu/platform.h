// Where wgpu-native and a browser's WebGPU differ. native/ and web/ each implement this.
#pragma once

#include "window/window.h"

#include <webgpu.h>

// NULL, with an error, if this platform has no WebGPU that Talus can use.
WGPUInstance tli_platform_instance(void);

// What to tell the user when the request for an adapter failed with this message. Lives as long as that.
const char *tli_platform_no_adapter(WGPUStringView message);

// `source` is not TLI_SURFACE_NONE. NULL, with an error, if there is no such surface.
WGPUSurface tli_platform_surface(WGPUInstance instance, tli_surface_source source);

// Returns a ticket for tli_platform_wait.
uint64_t tli_platform_submit(WGPUDevice device, WGPUQueue queue, WGPUCommandBuffer commands);

// Runs the callbacks of finished work. A browser does that by itself, between ticks.
void tli_platform_poll(WGPUDevice device);

// Like poll, but first waits for that submission to finish. A browser cannot, and returns at once.
void tli_platform_wait(WGPUDevice device, uint64_t ticket);

// Shows the texture that was acquired. A browser does that by itself, after the tick.
void tli_platform_present(WGPUSurface surface);
