// The command line that every app takes.
#pragma once

#include <talus/settings.h>

enum { TLI_USUAL_WIDTH = 1280, TLI_USUAL_HEIGHT = 720, TLI_USUAL_FPS = 60 };
enum { TLI_MAX_SIDE = 32768, TLI_MAX_FPS = 10000, TLI_MAX_QUALITY = 100, TLI_MAX_THREADS = 1024 };

typedef enum tli_flags_result { TLI_FLAGS_RUN, TLI_FLAGS_HELPED, TLI_FLAGS_REFUSED } tli_flags_result;

// Overrides `desc` with its flags, and puts the other words in `words`, which has room for argc of them.
tli_flags_result tli_flags_parse(tl_app_desc *desc, const char **words, size_t *word_count);
