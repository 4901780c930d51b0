/// The timeline: animations of a scene's drawables and its camera. Say once what happens when; the state at
/// any time then follows from that time alone, so seeking gives what playing gives.
///
///     double t = tl_fade_in(scene, dot, TL_AT(0));
///     t = tl_move_to(scene, dot, TL_XY(2, 0), TL_AT(t, .duration = 0.5));
///
/// An animation starts from the value that its property has at its start time. Of two that overlap on one
/// property the later start wins, and at equal starts the later call. Before its first animation a property
/// has the value that you set; once the timeline has run, the property is the timeline's.
///
/// Each animation call returns its end time. One that fails returns 0, and ends a run that saves frames.
#pragma once

#include <talus/camera.h>
#include <talus/ease.h>
#include <talus/scene.h>

TL_BEGIN_DECLS

/// The latest time on a timeline, in seconds.
#define TL_MAX_TIME 1e7

/// The duration that means at once, since zero means a second.
#define TL_INSTANT 0x1p-1022

/// When an animation runs. Times are seconds, and are kept to the microsecond.
typedef struct {
    double at;       ///< The start.
    double duration; ///< Left out, it is 1.
    tl_ease ease;    ///< Left out, it is `tl_ease_smooth`.
} tl_when;

/// A tl_when, from its start and any other fields: `TL_AT(t)`, or `TL_AT(t, .duration = 2)`.
#define TL_AT(...) (TL__MAKE(tl_when){.at = __VA_ARGS__})

/// A tl_when from its start to its end, which may be the same: for a duration that is worked out.
TL_API tl_when tl_between(double from, double to);

// ---- Props ----

/// Moves in a straight line to a position.
TL_API double tl_move_to(tl_scene *scene, tl_drawable drawable, tl_vec3 position, tl_when when);

/// Moves in a straight line by an offset.
TL_API double tl_move_by(tl_scene *scene, tl_drawable drawable, tl_vec3 offset, tl_when when);

/// Moves along the outline of another drawable, as that lies at the start time. Pace is by arc length.
TL_API double tl_move_along(tl_scene *scene, tl_drawable drawable, tl_drawable path, tl_when when);

/// Turns counter-clockwise in the plane by any number of radians, whole turns included.
TL_API double tl_rotate_by(tl_scene *scene, tl_drawable drawable, float angle, tl_when when);

/// Like `tl_rotate_by`, about an axis through the drawable's origin, in its parent's space.
TL_API double tl_rotate_about(tl_scene *scene, tl_drawable drawable, tl_vec3 axis, float angle, tl_when when);

/// Like `tl_rotate_by`, and carries it round a point of its parent's space as it turns.
TL_API double tl_orbit(tl_scene *scene, tl_drawable drawable, tl_vec3 point, float angle, tl_when when);

/// Turns to a rotation by the shortest way.
TL_API double tl_rotate_to(tl_scene *scene, tl_drawable drawable, tl_quat rotation, tl_when when);

/// Stretches to a scale.
TL_API double tl_scale_to(tl_scene *scene, tl_drawable drawable, tl_vec3 scale, tl_when when);

/// Multiplies its scale.
TL_API double tl_scale_by(tl_scene *scene, tl_drawable drawable, float factor, tl_when when);

/// Paints all of a drawable and its descendants one colour, but for a text's background. Each piece keeps its
/// own alpha; the colour's alpha is the strength, so a colour of all zeros brings their own colours back.
TL_API double tl_color_to(tl_scene *scene, tl_drawable drawable, tl_color color, tl_when when);

/// Changes the opacity.
TL_API double tl_fade_to(tl_scene *scene, tl_drawable drawable, float opacity, tl_when when);

// ---- Entrances and exits. A drawable whose first is an entrance is hidden until then. ----

/// Enters by fading up to its own opacity.
TL_API double tl_fade_in(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Fades away, and is then hidden.
TL_API double tl_fade_out(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Fades in as it travels this far, to end up where it is.
TL_API double tl_slide_in(tl_scene *scene, tl_drawable drawable, tl_vec3 travel, tl_when when);

/// Fades out as it travels this far. Its position is then as before.
TL_API double tl_slide_out(tl_scene *scene, tl_drawable drawable, tl_vec3 travel, tl_when when);

/// Enters by growing from its centre.
TL_API double tl_grow(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Enters by growing from a point of its parent's space.
TL_API double tl_grow_from(tl_scene *scene, tl_drawable drawable, tl_vec3 point, tl_when when);

/// Leaves by shrinking to its centre. Its scale is then as before.
TL_API double tl_shrink(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Enters at once. Only `when.at` counts, and that is the end time.
TL_API double tl_show(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Leaves at once. Only `when.at` counts, and that is the end time.
TL_API double tl_hide(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Enters as if drawn by hand, with the descendants that it has now: strokes grow along their length, fills
/// are outlined and then filled, and text is written a letter after another. Images and meshes fade in.
TL_API double tl_draw_on(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Leaves as `tl_draw_on` enters, backwards.
TL_API double tl_draw_off(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Enters a whole letter at a time, at an even pace. The texts of a group come one after another.
TL_API double tl_type_on(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Turns the picture of one drawable or group into that of another, in shape, place and colour. The source
/// leaves at the start and the target enters at the end. Between them, the blend is drawn in the source's
/// order.
TL_API double tl_morph(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when);

/// Like `tl_morph`, for formulas, texts and listings: equal symbols and words travel whole to their new
/// places, and the rest fades. If the two have none in common, equal letters travel.
TL_API double tl_morph_matching(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when);

/// A part or a descendant of a morph's source, and one of its target.
typedef struct {
    tl_drawable from, to;
} tl_morph_pair;

/// `tl_morph_matching`, with a slice of at most 1,000 `tl_morph_pair`, each of which turns into its partner.
TL_API double tl_morph_pairing(tl_scene *scene, tl_drawable source, tl_drawable target, tl_slice pairs,
                               tl_when when);

// ---- Emphasis, which leaves all as it was ----

/// Swells a little and turns yellow, and goes back.
TL_API double tl_indicate(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Draws a yellow ring around it, and takes that away.
TL_API double tl_encircle(tl_scene *scene, tl_drawable drawable, tl_when when);

// ---- Warps ----

/// Gives where a point is to go. It must depend on its arguments alone.
typedef tl_vec3 tl_warp_fn(tl_vec3 point, void *user);

/// Moves each point of the picture of a drawable, and of the descendants that it has now, in a straight line
/// to where the function sends it. Points are in the parent's space. Strokes keep their width. `user` is
/// borrowed.
TL_API double tl_warp(tl_scene *scene, tl_drawable drawable, tl_warp_fn *function, void *user, tl_when when);

/// The same for an affine matrix, such as `TL_MAT2(1, 1, 0, 1)`.
TL_API double tl_warp_by_matrix(tl_scene *scene, tl_drawable drawable, tl_mat4 matrix, tl_when when);

/// The tl_mat4 of a map of the plane, from its rows as they are written: (a b) above (c d).
#define TL_MAT2(a, b, c, d) (TL__MAKE(tl_mat4){{{a, c, 0, 0}, {b, d, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

// ---- Fields, the camera and groups ----

/// Changes a field of a drawable of the kind T to a value: `tl_tween(scene, ring, tl_circle, radius, 2,
/// when)`. The field is a `float`, a `double`, a vector or a `tl_color`, and may be nested, as `stroke.width`
/// is.
// clang-format off
#define tl_tween(scene, drawable, T, field, ...) \
    TL__TWEEN_OF(((T *)0)->field)(scene, drawable, TL_KIND_OF(T), offsetof(T, field), __VA_ARGS__)
#ifdef __cplusplus
#define TL__TWEEN_OF(x)                                                            \
    tl__choose<TL__DECAYED(x), float, double, tl_vec2, tl_vec3, tl_vec4, tl_color>( \
        tl_tween_float, tl_tween_double, tl_tween_vec2, tl_tween_vec3, tl_tween_vec4, tl_tween_color)
#else
#define TL__TWEEN_OF(x)                                                                   \
    _Generic(x, float: tl_tween_float, double: tl_tween_double, tl_vec2: tl_tween_vec2, \
             tl_vec3: tl_tween_vec3, tl_vec4: tl_tween_vec4, tl_color: tl_tween_color)
#endif
// clang-format on

/// `tl_tween` as a plain function, for the `float` that is `offset` bytes into the state.
TL_API double tl_tween_float(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                             float to, tl_when when);
/// The same for a `double`.
TL_API double tl_tween_double(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                              double to, tl_when when);
/// The same for a `tl_vec2`.
TL_API double tl_tween_vec2(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                            tl_vec2 to, tl_when when);
/// The same for a `tl_vec3`.
TL_API double tl_tween_vec3(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                            tl_vec3 to, tl_when when);
/// The same for a `tl_vec4`.
TL_API double tl_tween_vec4(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                            tl_vec4 to, tl_when when);
/// The same for a `tl_color`. From or to an alpha of 0, only the alpha changes on the way.
TL_API double tl_tween_color(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                             tl_color to, tl_when when);

/// Moves the camera to another view; NULL is the one it starts with.
TL_API double tl_camera_to(tl_scene *scene, const tl_camera *camera, tl_when when);

/// Moves the camera to a drawable's centre, and keeps it there until its next animation. `camera` gives the
/// rest of the view, and its `target` is an offset; NULL leaves the rest as it is.
TL_API double tl_camera_follow(tl_scene *scene, tl_drawable drawable, const tl_camera *camera, tl_when when);

/// An animation of one drawable, such as `tl_fade_in` or a function of yours. It returns its end time.
typedef double tl_animation_fn(tl_scene *scene, tl_drawable drawable, tl_when when);

/// Animates each child of a group in turn, each `lag` seconds after the one before. Returns the latest end.
/// A text or a formula with no children goes letter by letter, and a chart bar by bar.
/// If one of the calls that `animation` makes is refused, all are taken back.
TL_API double tl_stagger(tl_scene *scene, tl_drawable group, tl_animation_fn *animation, double lag,
                         tl_when when);

/// Changes nothing, and makes the timeline last until the end time.
TL_API double tl_wait(tl_scene *scene, tl_when when);

/// Sets whatever it likes in the scene, from the time and from what animations have set. To be fit for
/// seeking, it must not depend on its earlier calls.
typedef void tl_updater_fn(tl_scene *scene, double time, void *user);

/// Has `updater` called on each tick and each seek, after the animations and in the order added. `user` is
/// borrowed.
TL_API bool tl_add_updater(tl_scene *scene, tl_updater_fn *updater, void *user);

/// An updater for a range of time. Its `time` runs from 0 to the duration, evenly unless there is an easing.
/// What it sets of props, states, the camera and the light is taken back before each call, so it starts from
/// the same each time. What it sets at the end stays, and later animations start from there.
TL_API double tl_update_during(tl_scene *scene, tl_updater_fn *updater, void *user, tl_when when);

/// Removes every updater with this function and this `user`. An updater may remove itself.
TL_API bool tl_remove_updater(tl_scene *scene, tl_updater_fn *updater, void *user);

// ---- Playing. The timeline follows `tl_time`, and poses the scene in `TL_POST_UPDATE`. ----

/// The time that the scene was last posed for.
TL_API double tl_timeline_time(const tl_scene *scene);

/// When the last animation or wait ends. A recording stops there.
TL_API double tl_timeline_end(const tl_scene *scene);

/// Poses the scene for a time, at once. The next frame shows that time, and play goes on from it.
TL_API bool tl_timeline_seek(tl_scene *scene, double time);

/// Stops the timeline's clock, or lets it run again.
TL_API bool tl_timeline_set_paused(tl_scene *scene, bool paused);

/// Whether the timeline's clock is stopped.
TL_API bool tl_timeline_paused(const tl_scene *scene);

/// Turns the preview keys on or off. They start on if the timeline is in use by the end of `TL_READY`.
/// Space pauses, comma and full stop step a frame, the left and right arrows scrub, Home or R restarts, and
/// End goes to the end.
TL_API bool tl_timeline_set_keys(tl_scene *scene, bool enabled);

/// For bindings: what `tl_hook_user` gives in the easings of the calls that follow, and in what `tl_stagger`
/// calls. Borrowed.
TL_API bool tl_timeline_set_user(tl_scene *scene, void *user);

TL_END_DECLS
