// Takes a tick's events back out of what it and the fixed steps will see.
#include "window/input.h"

#include <talus/error.h>

static uint32_t device_of(tl_key key) {
    return key >= TL_MOUSE_LEFT ? TL_INPUT_DEVICE_MOUSE : TL_INPUT_DEVICE_KEYBOARD;
}

// A release goes where its press went, so the app never sees half of a stroke.
static bool is_taken(tl_input *input, const tl_input_event *event, uint32_t devices) {
    switch (event->kind) {
    case TL_INPUT_PRESS: return input->is_taken[event->key] = devices & device_of(event->key);
    case TL_INPUT_REPEAT: return input->is_taken[event->key] || devices & device_of(event->key);
    case TL_INPUT_RELEASE: {
        bool was_taken = input->is_taken[event->key];
        input->is_taken[event->key] = false;
        return was_taken;
    }
    case TL_INPUT_CURSOR:
    case TL_INPUT_MOTION:
    case TL_INPUT_SCROLL: return devices & TL_INPUT_DEVICE_MOUSE;
    case TL_INPUT_TEXT:
    case TL_INPUT_PASTE: return devices & TL_INPUT_DEVICE_KEYBOARD;
    default: return false;
    }
}

static void uncount(tli_input_changes *changes, const tl_input_event *event) {
    if (event->kind == TL_INPUT_PRESS) changes->pressed[event->key]--;
    if (event->kind == TL_INPUT_RELEASE) changes->released[event->key]--;
    if (event->kind == TL_INPUT_REPEAT) changes->repeated[event->key]--;
}

static void take_amount(tl_vec2 *of_tick, tl_vec2 *unstepped) {
    *unstepped = (tl_vec2){unstepped->x - of_tick->x, unstepped->y - of_tick->y};
    *of_tick = (tl_vec2){0, 0};
}

static void take_text(tli_input_text *of_tick, tli_input_text *unstepped) {
    if (of_tick->count && of_tick->count <= unstepped->count)
        unstepped->items[unstepped->count -= of_tick->count] = '\0';
    of_tick->count = 0;
}

bool tl_input_take(tl_input *input, uint32_t devices) {
    if (!input || devices > (TL_INPUT_DEVICE_MOUSE | TL_INPUT_DEVICE_KEYBOARD))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_input_take needs the input, and tl_input_device values joined with |");
    if (input->has_stepped)
        return tl_fail(TL_ERROR_STATE,
                       "tl_input_take: a fixed step has seen this input; call it before TL_PRE_UPDATE");
    size_t kept = 0;
    TLI_EACH(const tl_input_event, event, &input->tick_events) {
        if (!is_taken(input, event, devices)) {
            input->tick_events.items[kept++] = *event;
            continue;
        }
        uncount(&input->tick, event);
        uncount(&input->unstepped, event);
        tl_free((char *)event->text);
    }
    input->tick_events.count = kept;
    for (int key = 0; key < TLI_KEY_COUNT; key++) input->pose.held[key] &= !input->is_taken[key];
    if (devices & TL_INPUT_DEVICE_MOUSE) {
        take_amount(&input->tick.motion, &input->unstepped.motion);
        take_amount(&input->tick.scroll, &input->unstepped.scroll);
    }
    if (devices & TL_INPUT_DEVICE_KEYBOARD) {
        take_text(&input->tick.typed, &input->unstepped.typed);
        take_text(&input->tick.pasted, &input->unstepped.pasted);
    }
    return true;
}
