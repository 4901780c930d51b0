#include "window/input.h"

#include <string.h>

static void add(tl_vec2 *sum, float x, float y) {
    sum->x += x;
    sum->y += y;
}

bool tli_input_text_add(tli_input_text *text, const char *more, size_t length) {
    if (length == 0) return true;
    if (!tli_array_reserve(text, text->count + length + 1)) return false;
    memcpy(text->items + text->count, more, length);
    text->count += length;
    text->items[text->count] = '\0';
    return true;
}

static void add_counts(int *sums, const int *counts, size_t length) {
    for (size_t i = 0; i < length; i++) sums[i] += counts[i];
}

// Adds `from` to `to`.
static void merge(tli_input_changes *to, const tli_input_changes *from) {
    add_counts(to->pressed, from->pressed, TLI_KEY_COUNT);
    add_counts(to->released, from->released, TLI_KEY_COUNT);
    add_counts(to->repeated, from->repeated, TLI_KEY_COUNT);
    for (int pad = 0; pad < TL_MAX_GAMEPADS; pad++) {
        add_counts(to->gamepads[pad].pressed, from->gamepads[pad].pressed, TLI_BUTTON_COUNT);
        add_counts(to->gamepads[pad].released, from->gamepads[pad].released, TLI_BUTTON_COUNT);
    }
    add(&to->motion, from->motion.x, from->motion.y);
    add(&to->scroll, from->scroll.x, from->scroll.y);
    tli_input_text_add(&to->typed, from->typed.items, from->typed.count);
    tli_input_text_add(&to->pasted, from->pasted.items, from->pasted.count);
}

// Replaces `to` with `from`, and empties that. They trade text buffers, which are then used again.
static void hand_over(tli_input_changes *to, tli_input_changes *from) {
    tli_input_changes empty = {.typed = to->typed, .pasted = to->pasted};
    empty.typed.count = empty.pasted.count = 0;
    *to = *from;
    *from = empty;
}

static void clear_events(tli_input_events *events) {
    TLI_EACH(tl_input_event, event, events) tl_free((char *)event->text);
    events->count = 0;
}

static void hand_over_events(tli_input_events *to, tli_input_events *from) {
    clear_events(to);
    tli_input_events empty = *to;
    *to = *from;
    *from = empty;
}

void tli_input_begin_tick(tl_input *input, tl_vec2 centre) {
    input->pose = input->incoming_pose;
    if (!input->pose.cursor_seen) input->pose.cursor = centre;
    hand_over(&input->tick, &input->incoming);
    hand_over_events(&input->tick_events, &input->incoming_events);
    merge(&input->unstepped, &input->tick);
    input->in_step = input->has_stepped = false;
}

void tli_input_begin_step(tl_input *input) {
    hand_over(&input->step, &input->unstepped);
    input->in_step = input->has_stepped = true;
}

void tli_input_end_step(tl_input *input) { input->in_step = false; }

static void free_changes(tli_input_changes *changes) {
    tli_array_free(&changes->typed);
    tli_array_free(&changes->pasted);
}

static void free_events(tli_input_events *events) {
    clear_events(events);
    tli_array_free(events);
}

void tli_input_free(void *resource) {
    tl_input *input = resource;
    free_changes(&input->incoming);
    free_changes(&input->tick);
    free_changes(&input->unstepped);
    free_changes(&input->step);
    free_events(&input->incoming_events);
    free_events(&input->tick_events);
    tl_free(input);
}

const tli_input_pose *tli_input_now(const tl_input *input) {
    static const tli_input_pose at_rest;
    return input ? &input->pose : &at_rest;
}

const tli_input_changes *tli_input_lately(const tl_input *input) {
    static const tli_input_changes none;
    if (!input) return &none;
    return input->in_step ? &input->step : &input->tick;
}

bool tl_input_held(const tl_input *input, tl_key key) {
    return tli_is_key(key) && tli_input_now(input)->held[key];
}

int tl_input_pressed(const tl_input *input, tl_key key) {
    return tli_is_key(key) ? tli_input_lately(input)->pressed[key] : 0;
}

int tl_input_released(const tl_input *input, tl_key key) {
    return tli_is_key(key) ? tli_input_lately(input)->released[key] : 0;
}

int tl_input_repeated(const tl_input *input, tl_key key) {
    return tli_is_key(key) ? tli_input_lately(input)->repeated[key] : 0;
}

tl_vec2 tl_input_cursor(const tl_input *input) { return tli_input_now(input)->cursor; }

tl_vec2 tl_input_motion(const tl_input *input) { return tli_input_lately(input)->motion; }

tl_vec2 tl_input_scroll(const tl_input *input) { return tli_input_lately(input)->scroll; }

static const char *string_of(const tli_input_text *text) { return text->count > 0 ? text->items : ""; }

const char *tl_input_text(const tl_input *input) { return string_of(&tli_input_lately(input)->typed); }

const char *tl_input_pasted(const tl_input *input) { return string_of(&tli_input_lately(input)->pasted); }

size_t tl_input_event_count(const tl_input *input) { return input ? input->tick_events.count : 0; }

tl_input_event tl_input_event_at(const tl_input *input, size_t index) {
    return index < tl_input_event_count(input) ? input->tick_events.items[index] : (tl_input_event){0};
}
