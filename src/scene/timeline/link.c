// Fields that follow a slider.
#include <talus/slider.h>

#include "scene/timeline/call.h"

static void aim_at_value(tl_scene *scene, tl_drawable drawable, tli_clip *clip) {
    (void)drawable;
    const tl_slider *slider = tl_scene_get(scene, clip->guide, tl_slider);
    if (slider && isfinite(slider->value)) clip->to.v[0] = slider->value;
}

bool tl_slider_link_raw(tl_scene *scene, tl_drawable slider, tl_drawable drawable, const tl_kind *kind,
                        size_t offset, size_t size) {
    tli_call call =
        tli_call_begin_tween("tl_slider_link", scene, drawable, kind, offset, size, tl_between(0, 0));
    const tl_slider *state = tl_scene_get(scene, slider, tl_slider);
    if (!state) tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the slider was removed, or is no tl_slider");
    if (size != sizeof(float) && size != sizeof(double))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the field must be a float or a double");
    tli_clip clip = tli_call_number(&call, kind, offset, state ? state->value : 0);
    clip.aim = aim_at_value;
    clip.guide = slider;
    clip.follows = true;
    tli_call_add(&call,
                 (tli_property){drawable, size == sizeof(float) ? TLI_FLOAT_FIELD : TLI_DOUBLE_FIELD, offset},
                 clip);
    return tli_call_commit(&call);
}
