// What the log knows beyond talus/log.h: which messages repeat, and what a failure is about.
#pragma once

#include "base/spin.h"

#include <talus/error.h>
#include <talus/log.h>

enum { TLI_MESSAGE_SIZE = 2048, TLI_LOG_SHAPES = 32, TLI_LOG_VARIANTS = 8 };

// Recent messages that differ only in their numbers.
typedef struct tli_log_shape {
    uint64_t hash, first_tick, last_tick;
    uint64_t variants[TLI_LOG_VARIANTS];
    int variant_count;
} tli_log_shape;

// One app's memory of its warnings and errors. Zero is ready to use.
typedef struct tli_log_scope {
    uint64_t tick; // the owner advances it, while no worker runs
    tli_spin lock;
    tli_log_shape shapes[TLI_LOG_SHAPES];
} tli_log_scope;

// Makes `scope`, or none, this thread's. Returns the previous one, to be put back. Core only.
tli_log_scope *tli_log_enter(tli_log_scope *scope);

// How often this thread has called tl_fail, to tell whether a callback did. Core only.
uint64_t tli_failure_count(void);

// Makes a failure that another thread has logged this thread's last one. Core only.
void tli_adopt_error(tl_error error);

// What the work in hand is about. While one is set, tl_fail's messages start with `kind "name": `, so a
// failure deep in a call still makes one line that names the thing.
typedef struct tli_subject {
    const char *kind; // NULL for no subject
    const char *name; // may be NULL
} tli_subject;

// Sets this thread's subject. Returns the previous one, to be put back.
TL_API tli_subject tl__set_subject(tli_subject subject);
