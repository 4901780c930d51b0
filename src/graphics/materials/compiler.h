// Running the shader compiler, which recurses as deeply as a shader asks it to.
#pragma once

#include "gpu/device/device.h"
#include "graphics/materials/program.h"

// One call into the compiler: exactly one of the three descriptors is set.
typedef struct {
    WGPUDevice device;
    const WGPUShaderModuleDescriptor *module;
    const WGPURenderPipelineDescriptor *render;
    const WGPUComputePipelineDescriptor *compute;
    void *made;
} tli_compile_job;

// Does a tli_compile_job on the calling thread.
void tli_compile_here(void *user);

// Does it where the stack is deep enough, and gives what it made; NULL, with an error, if it cannot.
void *tli_compile(tli_compile_job job);

// Fills `entries` with the program's constants.
void tli_program_constants(const tli_program *program, WGPUConstantEntry entries[TL_MAX_CONSTANTS]);
