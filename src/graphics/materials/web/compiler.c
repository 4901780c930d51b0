#include "graphics/materials/compiler.h"

// The browser compiles in another process.
void *tli_compile(tli_compile_job job) {
    tli_compile_here(&job);
    return job.made;
}
