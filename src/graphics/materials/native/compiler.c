#include "graphics/materials/compiler.h"

#include "base/thread.h"

// Enough for the longest chain of declarations that fits TL_MAX_SHADER_SIZE. Only touched pages cost memory.
static const size_t STACK_SIZE = (size_t)256 << 20;

void *tli_compile(tli_compile_job job) {
    tli_thread_join(tli_thread_start(tli_compile_here, &job, STACK_SIZE));
    return job.made;
}
