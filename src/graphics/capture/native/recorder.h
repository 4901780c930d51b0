// A recording. Three things overlap: the app renders a frame, the GPU converts and copies earlier ones,
// and writers hand still earlier ones to the sink. A frame that did not change only lengthens a shot.
#pragma once

#include "graphics/capture/native/sink.h"

typedef struct tli_recorder tli_recorder;

// Takes the sink, which may be NULL after an error. NULL on an error.
tli_recorder *tli_recorder_new(tli_sink *sink, const tli_sink_desc *desc);

// Discards the recording unless it was finished.
void tli_recorder_free(tli_recorder *recorder);

// Stops the encoder, and frees nothing. Gives the recording's files, so that a finished one can be undone.
tli_staging *tli_recorder_stop(tli_recorder *recorder);

// False, with an error, if the user has interrupted the run or the sink has broken down.
bool tli_recorder_check(tli_recorder *recorder);

// Records the frame as it is. `whole` says that more has changed than this tick's passes drew, and
// `total` how many frames there will be, or 0.
bool tli_recorder_add(tli_recorder *recorder, tl_gpu *gpu, bool whole, uint64_t total);

// Waits for all frames and puts the output in place.
bool tli_recorder_finish(tli_recorder *recorder);

// The number of the frame that it takes next.
uint64_t tli_recorder_next_frame(const tli_recorder *recorder);
