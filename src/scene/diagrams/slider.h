// What a slider's picture and dragging it agree on.
#pragma once

#include <talus/slider.h>

static const float TLI_SLIDER_LENGTH = 3, TLI_KNOB = 0.14f;

static inline double tli_slider_end(const tl_slider *slider) {
    return slider->from == 0 && slider->to == 0 ? 1 : slider->to;
}

// Lets the viewer drag it.
void tli_slider_offer(tl_scene *scene, tl_drawable drawable);
