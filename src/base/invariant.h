// Checks of Talus's own invariants, made only where TALUS_VALIDATE is on: in debug and sanitizer builds.
// A failure is a fault in Talus. Whatever a caller can get wrong takes an error instead.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#if !defined(TLI_VALIDATING)
#define TLI_VALIDATING 0
#endif

// The static analyser learns from the checks.
#if defined(__clang_analyzer__)
#undef TLI_VALIDATING
#define TLI_VALIDATING 1
#endif

// The condition is always compiled, so that it cannot go stale.
#define TLI_ASSERT(condition)                                                                     \
    do {                                                                                          \
        if (TLI_VALIDATING && !(condition)) tli_invariant_broken(#condition, __FILE__, __LINE__); \
    } while (0)

static inline _Noreturn void tli_invariant_broken(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: a fault in Talus: expected %s\n", file, line, condition);
    abort();
}
