// The device's samplers.
#pragma once

#include <talus/gpu.h>
#include <talus/sampler.h>

// The options in a handle. False, with no error, if it is zero or no sampler.
bool tli_sampler_unpack(tl_sampler sampler, tl_sampler_desc *desc);

// A new reference, for the caller to release; NULL, with an error, if the handle is no sampler.
struct WGPUSamplerImpl *tli_sampler_new(tl_gpu *gpu, tl_sampler sampler);
