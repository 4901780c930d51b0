// The picture of the bar that plays a timeline. It is pinned to the frame's bottom left corner, in points.
#pragma once

#include <talus/kind.h>

#define TLI_BAR_HEIGHT 32.0f

typedef struct {
    double time, end;
    double pointed; // the time that the pointer is over, or below zero
    tl_vec2 frame;  // its size
    bool is_paused;
    bool awaits_click; // a large button says so
} tli_bar;

extern const tl_kind tli_bar_kind;

// Where the track starts and ends. The button and the time lie to its left.
static inline float tli_bar_left(const tli_bar *bar) {
    return bar->frame.x < 300 ? 44.0f : bar->end < 600 ? 128.0f : bar->end < 3600 ? 146.0f : 172.0f;
}
static inline float tli_bar_right(const tli_bar *bar) {
    return bar->frame.x - (bar->frame.x < 600 ? 14.0f : 170.0f);
}

static inline float tli_bar_place(const tli_bar *bar, double time) {
    return tli_bar_left(bar) + (tli_bar_right(bar) - tli_bar_left(bar)) * (float)(time / bar->end);
}
