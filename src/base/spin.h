// A lock for a few instructions' work that is rarely contended. Zero is unlocked.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_bool tli_spin;

static inline void tli_spin_lock(tli_spin *lock) {
    while (atomic_exchange_explicit(lock, true, memory_order_acquire)) continue;
}

static inline void tli_spin_unlock(tli_spin *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}
