// Lists of words with their times: sections, and captions.
#pragma once

#include <talus/recording.h>

#include "base/array.h"

// In order of their starts. They own their texts.
typedef TLI_ARRAY(tl_cue) tli_cues;

// False, with an error that names `call`, for a text that is NULL, empty or not UTF-8, or without memory.
bool tli_cues_add(tli_cues *cues, tl_cue cue, const char *call);
void tli_cues_free(tli_cues *cues);
