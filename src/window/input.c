#include "window/input.h"

#include "base/utf8.h"

#include <talus/error.h>

#include <math.h>
#include <string.h>

static bool is_key(uint32_t key) { return key > TL_KEY_NONE && key < TLI_KEY_COUNT; }

static bool is_control(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
}

static void add(tl_vec2 *sum, float x, float y) {
    sum->x += x;
    sum->y += y;
}

static bool reserve_text(tli_input_changes *changes, size_t more) {
    return tli_array_reserve(&changes->text, changes->text.count + more + 1);
}

static void add_text(tli_input_changes *changes, const char *text, size_t length) {
    if (length == 0 || !reserve_text(changes, length)) return;
    memcpy(changes->text.items + changes->text.count, text, length);
    changes->text.count += length;
    changes->text.items[changes->text.count] = '\0';
}

// Adds `from` to `to`.
static void merge(tli_input_changes *to, const tli_input_changes *from) {
    for (int key = 0; key < TLI_KEY_COUNT; key++) {
        to->pressed[key] += from->pressed[key];
        to->released[key] += from->released[key];
    }
    add(&to->motion, from->motion.x, from->motion.y);
    add(&to->scroll, from->scroll.x, from->scroll.y);
    add_text(to, from->text.items, from->text.count);
}

// Replaces `to` with `from`, and empties that. They trade text buffers, so typing soon stops allocating.
static void hand_over(tli_input_changes *to, tli_input_changes *from) {
    tli_input_changes empty = {.text = {.items = to->text.items, .capacity = to->text.capacity}};
    *to = *from;
    *from = empty;
}

static void set_held(tl_input *input, uint32_t key, bool held) {
    if (!is_key(key) || input->incoming_pose.held[key] == held) return;
    input->incoming_pose.held[key] = held;
    if (held) input->incoming.pressed[key]++;
    else input->incoming.released[key]++;
}

static void move_cursor(tl_input *input, float x, float y) {
    tli_input_pose *pose = &input->incoming_pose;
    if (input->cursor_continues) add(&input->incoming.motion, x - pose->cursor.x, y - pose->cursor.y);
    pose->cursor = (tl_vec2){x, y};
    pose->cursor_seen = input->cursor_continues = true;
}

static void type(tl_input *input, uint32_t code_point) {
    char bytes[4];
    if (!is_control(code_point)) add_text(&input->incoming, bytes, tli_utf8_encode(code_point, bytes));
}

void tli_input_apply(tl_input *input, tli_event event) {
    switch (event.kind) {
    case TLI_EVENT_PRESS: set_held(input, event.code, true); break;
    case TLI_EVENT_RELEASE: set_held(input, event.code, false); break;
    case TLI_EVENT_CURSOR: move_cursor(input, event.x, event.y); break;
    case TLI_EVENT_MOTION: add(&input->incoming.motion, event.x, event.y); break;
    case TLI_EVENT_SCROLL: add(&input->incoming.scroll, event.x, event.y); break;
    case TLI_EVENT_CHARACTER: type(input, event.code); break;
    case TLI_EVENT_LEAVE: input->cursor_continues = false; break;
    case TLI_EVENT_BLUR:
        for (uint32_t key = 0; key < TLI_KEY_COUNT; key++) set_held(input, key, false);
        break;
    }
}

void tli_input_begin_tick(tl_input *input, tl_vec2 centre) {
    input->pose = input->incoming_pose;
    if (!input->pose.cursor_seen) input->pose.cursor = centre;
    hand_over(&input->tick, &input->incoming);
    merge(&input->unstepped, &input->tick);
    input->in_step = false;
}

void tli_input_begin_step(tl_input *input) {
    hand_over(&input->step, &input->unstepped);
    input->in_step = true;
}

void tli_input_end_step(tl_input *input) { input->in_step = false; }

void tli_input_free(void *resource) {
    tl_input *input = resource;
    tli_array_free(&input->incoming.text);
    tli_array_free(&input->tick.text);
    tli_array_free(&input->unstepped.text);
    tli_array_free(&input->step.text);
    tl_free(input);
}

// A NULL input reads as one that nobody touches.
static const tl_input *or_idle(const tl_input *input) {
    static const tl_input idle;
    return input ? input : &idle;
}

static const tli_input_changes *lately(const tl_input *input) {
    input = or_idle(input);
    return input->in_step ? &input->step : &input->tick;
}

bool tl_input_held(const tl_input *input, tl_key key) {
    return is_key(key) && or_idle(input)->pose.held[key];
}

int tl_input_pressed(const tl_input *input, tl_key key) {
    return is_key(key) ? lately(input)->pressed[key] : 0;
}

int tl_input_released(const tl_input *input, tl_key key) {
    return is_key(key) ? lately(input)->released[key] : 0;
}

tl_vec2 tl_input_cursor(const tl_input *input) { return or_idle(input)->pose.cursor; }

tl_vec2 tl_input_motion(const tl_input *input) { return lately(input)->motion; }

tl_vec2 tl_input_scroll(const tl_input *input) { return lately(input)->scroll; }

const char *tl_input_text(const tl_input *input) {
    const tli_input_changes *changes = lately(input);
    return changes->text.count > 0 ? changes->text.items : "";
}

static bool inject_text(tl_input *input, const char *text) {
    if (!text) return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: TL_INPUT_TEXT needs .text");
    size_t size = strlen(text), valid = tli_utf8_valid_length(text, size);
    if (valid < size)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: .text is not UTF-8 at byte %zu", valid);
    if (!reserve_text(&input->incoming, size)) return false;
    for (size_t at = 0; at < size;) {
        uint32_t code_point = 0;
        at += tli_utf8_decode(text + at, size - at, &code_point);
        type(input, code_point);
    }
    return true;
}

bool tl_input_inject(tl_input *input, const tl_input_event *event) {
    if (!input || !event)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: the input or the event is NULL");
    if (event->kind < TL_INPUT_PRESS || event->kind > TL_INPUT_TEXT)
        return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: .kind is %d; use a tl_input_kind",
                       (int)event->kind);
    if (event->kind == TL_INPUT_TEXT) return inject_text(input, event->text);
    if (event->kind <= TL_INPUT_RELEASE && !is_key(event->key))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: .key is %d; use a tl_key", (int)event->key);
    if (!isfinite(event->x) || !isfinite(event->y))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_input_inject: .x and .y must be finite");
    tli_input_apply(input, (tli_event){(tli_event_kind)event->kind, event->key, event->x, event->y});
    return true;
}
