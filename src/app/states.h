// States, and the conditions of systems. A state's value is kept as its bytes, padded with zeros to 64 bits.
#pragma once

#include "base/array.h"
#include "base/map.h"

#include <talus/state.h>

// Conditions go by `current`, not by the resource, so that they hold still for a tick whoever writes that.
typedef struct tli_app_state {
    tl_type *type;
    uint64_t initial, previous, current, next;
    uint64_t shown;      // the resource when `next` was chosen; if it differs now, the program has written it
    uint32_t insertions; // of the resource by then; one more counts too, even of the same value
    bool has_begun;
    bool entered, left; // as this tick began: `current` was entered, and `previous` was left
} tli_app_state;

typedef struct tli_states {
    TLI_ARRAY(tli_app_state) added;
    tli_map by_type; // to an index
} tli_states;

// A system's copy of its `.when`.
typedef struct tli_condition {
    tl_condition_kind kind;
    // The entering or leaving has happened, and the system's turn has not come since. That way it runs once,
    // however often its stage does in a tick.
    bool is_due;
    tl_type *type;
    size_t state; // an index, once connected
    uint64_t value;
    tl_condition_fn *function;
    void *user;
} tli_condition;

// False, with the error set, if it is malformed.
bool tli_condition_read(tli_condition *condition, const tl_condition *given);
// Finds its state. False if that was never added.
bool tli_condition_connect(const tl_app *app, tli_condition *condition, const char *system);
// Whether the system is to run in this turn.
bool tli_condition_take(tl_app *app, tli_condition *condition);

static inline bool tli_condition_is_transition(const tli_condition *condition) {
    return condition->kind == TL_WHEN_ENTERING || condition->kind == TL_WHEN_LEAVING;
}

// Moves each state on to the value that was asked for.
void tli_states_begin_tick(tl_app *app);
void tli_states_free(tli_states *states);
