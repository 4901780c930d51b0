/// A slider that the viewer drags, and links from it to other drawables.
///
///     tl_drawable slider = tl_scene_add(scene, tl_slider, .from = 0.5, .to = 3, .value = 1, .label = "r");
///     tl_slider_link(scene, slider, circle, tl_circle, radius);
///
/// Its `value` can be tweened too, so that a recording shows it move.
#pragma once

#include <talus/notation.h>
#include <talus/scene.h>

TL_BEGIN_DECLS

/// A slider, with its label on the left and its value on the right. A drag on it does not reach the camera.
typedef struct {
    double value;
    double from, to; ///< With both zero, it runs from 0 to 1.
    double step;     ///< If given, a drag stops at its multiples, counted from `from`.
    /// Optional, and borrowed. It is given the value, and all drawables with a `user` field, such as plots,
    /// are then projected again.
    double *variable;
    float length;      ///< Of its track. Zero is 3.
    tl_color color;    ///< Of its knob. Left out, it is blue.
    const char *label; ///< Copied.
    const tl_notation *notation;
} tl_slider;
TL_API TL_DECLARE_DRAWABLE(tl_slider);

/// Keeps a `float` or a `double` of a drawable of the kind T at a slider's value, until it is next tweened.
#define tl_slider_link(scene, slider, drawable, T, field)                          \
    tl_slider_link_raw(scene, slider, drawable, TL_KIND_OF(T), offsetof(T, field), \
                       TL__CHOOSE_2(((T *)0)->field, float, sizeof(float), double, sizeof(double)))

/// `tl_slider_link` as a plain function, for the number of `size` bytes at `offset` in the state.
TL_API bool tl_slider_link_raw(tl_scene *scene, tl_drawable slider, tl_drawable drawable, const tl_kind *kind,
                               size_t offset, size_t size);

TL_END_DECLS
