// Threads that pass shots to a sink. Shots are started in the order given and collected in that order.
#pragma once

#include "graphics/capture/native/sink.h"

typedef struct tli_writers tli_writers;

// NULL on an error.
tli_writers *tli_writers_new(tli_sink *sink);

// Drops the shots that have not been started, and waits for the others.
void tli_writers_free(tli_writers *writers);

// At most TLI_GRAB_MAX_SLOTS shots may be uncollected.
void tli_writers_give(tli_writers *writers, tli_shot shot);

// Collects the oldest shot if it is written within the time. `cause` gets the result of the write.
bool tli_writers_collect(tli_writers *writers, double seconds, int *cause);
