#include "base/log.h"

#include "base/map.h"

#include <stdarg.h>
#include <stdio.h>

// A message that stays away this long is news again.
enum { QUIET_TICKS = 120 };

static tl_log_fn *hook;
static void *hook_user;
static _Thread_local tli_log_scope *current_scope;

void tl_set_log(tl_log_fn *sink, void *user) {
    hook = sink;
    hook_user = user;
}

tli_log_scope *tli_log_enter(tli_log_scope *scope) {
    tli_log_scope *previous = current_scope;
    current_scope = scope;
    return previous;
}

static uint64_t hash_without_digits(const char *message) {
    uint64_t hash = 1;
    for (; *message; message++)
        if (*message < '0' || *message > '9') hash = tli_hash_mix(hash + (unsigned char)*message);
    return hash;
}

// The scope's entry for `hash`; a fresh one replaces the entry seen longest ago.
static tli_log_shape *find_shape(tli_log_scope *scope, uint64_t hash) {
    tli_log_shape *found = scope->shapes;
    for (tli_log_shape *shape = scope->shapes; shape < scope->shapes + TLI_LOG_SHAPES; shape++) {
        if (shape->hash == hash) {
            found = shape;
            break;
        }
        if (found->hash && (!shape->hash || shape->last_tick < found->last_tick)) found = shape;
    }
    if (found->hash != hash || scope->tick - found->last_tick > QUIET_TICKS)
        *found = (tli_log_shape){.hash = hash, .first_tick = scope->tick, .last_tick = scope->tick};
    return found;
}

static bool is_news(tli_log_scope *scope, const char *message) {
    tli_log_shape *shape = find_shape(scope, hash_without_digits(message));
    if (scope->tick - shape->last_tick > 1) shape->first_tick = scope->tick;
    shape->last_tick = scope->tick;
    if (shape->first_tick != scope->tick || shape->variant_count == TLI_LOG_VARIANTS) return false;

    uint64_t variant = tli_hash_text(message);
    for (int i = 0; i < shape->variant_count; i++)
        if (shape->variants[i] == variant) return false;
    shape->variants[shape->variant_count++] = variant;
    return true;
}

static bool is_repeat(const char *message) {
    tli_log_scope *scope = current_scope;
    if (!scope) return false;
    tli_spin_lock(&scope->lock);
    bool news = is_news(scope, message);
    tli_spin_unlock(&scope->lock);
    return !news;
}

void tl_log(tl_log_level level, const char *format, ...) {
    if (!format) return;
    char message[TLI_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (level != TL_LOG_INFO && is_repeat(message)) return;

    const char *label = level == TL_LOG_INFO ? "" : level == TL_LOG_WARNING ? "warning: " : "error: ";
    if (hook) hook(level, message, hook_user);
    else fprintf(stderr, "talus: %s%s\n", label, message);
}
