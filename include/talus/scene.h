/// Scenes: shapes, lines and text that you add once and then move, fade or edit. The scene draws itself.
///
/// A drawable is the state of its kind, such as a circle's radius, and the props that all kinds share.
/// Props are read as the frame is drawn, so they are cheap to change on every tick. The frame is 8 units
/// high, with the origin at its centre and y up. Drawing order is layer, then the order added.
///
/// A call that changes a stale drawable, or gives a number that is not finite, fails and changes nothing.
/// Asking about a stale drawable gives zeros and is no error.
#pragma once

#include <talus/app.h>
#include <talus/color.h>
#include <talus/kind.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// All drawables, and the camera. Use it as `write(tl_scene, scene)`, from `TL_STARTUP` on.
typedef struct tl_scene tl_scene;
TL_OPAQUE_TYPE(tl_scene);

/// The scene plugin's options.
typedef struct {
    tl_color background; ///< Left out, it is black.
    bool transparent;    ///< No background; the frame then holds premultiplied alpha.
    bool fixed_camera;   ///< The mouse does not pan, zoom or orbit.
} tl_scene_desc;

/// Adds the graphics plugin, `tl_scene`, and the systems "tl_scene_sync" in `TL_PRE_RENDER` and
/// "tl_scene_draw" in `TL_RENDER`. For graphics options, add that plugin first. A pass of your own in a
/// system `.before` "tl_scene_draw" replaces the background; one after it that loads lies over the scene.
TL_API void tl_scene_plugin(tl_app *app, const tl_scene_desc *desc);

/// Changes the background, which may be translucent.
TL_API bool tl_scene_set_background(tl_scene *scene, tl_color color);

// ---- Drawables ----

/// Adds a drawable of the kind T: `tl_scene_add(scene, tl_circle, .radius = 1)`. Text, points and paths
/// that the fields point to are copied. Zero on failure.
#define tl_scene_add(scene, T, ...) tl_scene_add_raw(scene, TL_KIND_OF(T), TL__NEW(T, __VA_ARGS__))

/// Like `tl_scene_add`, from a pointer to a T.
#define tl_scene_add_of(scene, T, state) tl_scene_add_raw(scene, TL_KIND_OF(T), TL__STATE_OF(T, state))

/// Adds a drawable that draws nothing, to be the parent of others.
TL_API tl_drawable tl_scene_add_group(tl_scene *scene);

/// Adds a group that is the parent of the drawables given: `tl_group(scene, title, formula)`.
#define tl_group(scene, ...) \
    tl_group_of(scene, (TL__MAKE(tl_slice){TL__LIST(tl_drawable, __VA_ARGS__), sizeof(tl_drawable)}))

/// The same for a slice of `tl_drawable`. Zero, with nothing changed, if one is stale or a part.
TL_API tl_drawable tl_group_of(tl_scene *scene, tl_slice children);

/// Adds a twin of a drawable and its descendants as they are now, with the same parent and no animations.
/// The copy of a part is a drawable of its own, which lies where the part does.
TL_API tl_drawable tl_scene_copy(tl_scene *scene, tl_drawable drawable);

/// Removes a drawable and its descendants.
TL_API bool tl_scene_remove(tl_scene *scene, tl_drawable drawable);

/// Whether the drawable is still in the scene.
TL_API bool tl_scene_has(const tl_scene *scene, tl_drawable drawable);

/// The drawable that follows `drawable`, which may be stale, in no set order. Zero starts the series, and
/// ends it. Parts, captions and the bar are left out.
TL_API tl_drawable tl_scene_next(const tl_scene *scene, tl_drawable drawable);

/// The drawable's kind, or NULL for a group, a part or a stale one.
TL_API const tl_kind *tl_get_kind(const tl_scene *scene, tl_drawable drawable);

/// The drawable's state, or NULL if it is stale or no T. It lives until the drawable is edited or removed.
#define tl_scene_get(scene, drawable, T) ((const T *)tl_scene_get_raw(scene, drawable, TL_KIND_OF(T)))

/// Changes one field of the state, and marks the drawable if that made a difference:
/// `tl_scene_edit(scene, score, tl_text, text, buffer)`. What the value points to is copied at once.
#define tl_scene_edit(scene, drawable, T, field, ...)                     \
    tl_scene_edit_raw(scene, drawable, TL_KIND_OF(T), offsetof(T, field), \
                      TL__FIELD_VALUE(T, field, __VA_ARGS__), sizeof(((T *)0)->field))

/// Like `tl_scene_edit` for the whole state, from a pointer to a T, such as a changed copy of it.
#define tl_scene_edit_of(scene, drawable, T, state) \
    tl_scene_edit_raw(scene, drawable, TL_KIND_OF(T), 0, TL__STATE_OF(T, state), sizeof(T))

/// Has the drawable projected again at the next sync: for when data behind a `user` pointer has changed.
TL_API bool tl_scene_mark(tl_scene *scene, tl_drawable drawable);

/// `tl_scene_add` as a plain function. A NULL state is all zeros.
TL_API tl_drawable tl_scene_add_raw(tl_scene *scene, const tl_kind *kind, const void *state);

/// `tl_scene_get` as a plain function.
TL_API const void *tl_scene_get_raw(const tl_scene *scene, tl_drawable drawable, const tl_kind *kind);

/// `tl_scene_edit` as a plain function: writes `size` bytes at `offset` in the state.
TL_API bool tl_scene_edit_raw(tl_scene *scene, tl_drawable drawable, const tl_kind *kind, size_t offset,
                              const void *value, size_t size);

// ---- Props. Each is relative to the parent, and passed on to children. ----

/// Where the drawable's own origin is.
TL_API bool tl_set_position(tl_scene *scene, tl_drawable drawable, tl_vec3 position);

/// How it is turned about its origin. The quaternion is normalised, and must not be zero.
TL_API bool tl_set_rotation(tl_scene *scene, tl_drawable drawable, tl_quat rotation);

/// Sets the rotation to a turn in the plane: radians, counter-clockwise about z.
TL_API bool tl_set_angle(tl_scene *scene, tl_drawable drawable, float angle);

/// How it is stretched about its origin, before it is turned. Strokes widen by the mean of x and y.
TL_API bool tl_set_scale(tl_scene *scene, tl_drawable drawable, tl_vec3 scale);

/// Multiplies the alpha of all that it draws; clamped to between 0 and 1.
TL_API bool tl_set_opacity(tl_scene *scene, tl_drawable drawable, float opacity);

/// Shows or hides it.
TL_API bool tl_set_visible(tl_scene *scene, tl_drawable drawable, bool visible);

/// Higher layers are drawn over lower ones. It starts at 0, and is added to the parent's.
TL_API bool tl_set_layer(tl_scene *scene, tl_drawable drawable, int32_t layer);

/// Makes any drawable the parent, or none for zero. The child's props stay as they are, and now count from
/// the parent's. A drawable cannot descend from itself.
TL_API bool tl_set_parent(tl_scene *scene, tl_drawable drawable, tl_drawable parent);

/// The position that was set; at first the origin.
TL_API tl_vec3 tl_get_position(const tl_scene *scene, tl_drawable drawable);

/// The rotation that was set; at first none.
TL_API tl_quat tl_get_rotation(const tl_scene *scene, tl_drawable drawable);

/// The scale that was set; at first 1.
TL_API tl_vec3 tl_get_scale(const tl_scene *scene, tl_drawable drawable);

/// The opacity that was set; at first 1.
TL_API float tl_get_opacity(const tl_scene *scene, tl_drawable drawable);

/// Whether it is set to be visible, whatever its parent is.
TL_API bool tl_get_visible(const tl_scene *scene, tl_drawable drawable);

/// The layer that was set.
TL_API int32_t tl_get_layer(const tl_scene *scene, tl_drawable drawable);

/// The parent, or zero.
TL_API tl_drawable tl_get_parent(const tl_scene *scene, tl_drawable drawable);

/// Fills `children` with as many as fit, in the order that they were given to the parent, and returns how
/// many there are. Parts are left out.
TL_API size_t tl_list_children(const tl_scene *scene, tl_drawable drawable, tl_drawable *children,
                               size_t capacity);

/// The matrix from the drawable's own space to the scene's, through all its ancestors.
TL_API tl_mat4 tl_get_transform(const tl_scene *scene, tl_drawable drawable);

// ---- Layout ----

/// The box in the scene around a drawable and its descendants as they are now, hidden or not. Strokes count
/// with half their width. Where nothing is drawn, it is the drawable's origin. Asking while a file that
/// it needs is still on its way is an error, here and below.
TL_API tl_bounds tl_get_bounds(tl_scene *scene, tl_drawable drawable);

/// Measures a drawable without adding it: `tl_measure(scene, tl_text, .text = "Hello").box`. Zeros on
/// failure.
#define tl_measure(scene, T, ...) tl_measure_raw(scene, TL_KIND_OF(T), TL__NEW(T, __VA_ARGS__))

/// Like `tl_measure`, from a pointer to a T.
#define tl_measure_of(scene, T, state) tl_measure_raw(scene, TL_KIND_OF(T), TL__STATE_OF(T, state))

/// `tl_measure` as a plain function.
TL_API tl_metrics tl_measure_raw(tl_scene *scene, const tl_kind *kind, const void *state);

/// Where to place one drawable, seen from another.
typedef enum {
    TL_SIDE_RIGHT,
    TL_SIDE_LEFT,
    TL_SIDE_ABOVE,
    TL_SIDE_BELOW,
    TL_SIDE_CENTER, ///< Centre on centre; there is no gap.
    TL_SIDE_ABOVE_RIGHT,
    TL_SIDE_ABOVE_LEFT,
    TL_SIDE_BELOW_RIGHT,
    TL_SIDE_BELOW_LEFT,
} tl_side;
TL_TYPE(tl_side, TL_ENUM(tl_side, TL_SIDE_RIGHT, TL_SIDE_LEFT, TL_SIDE_ABOVE, TL_SIDE_BELOW, TL_SIDE_CENTER,
                         TL_SIDE_ABOVE_RIGHT, TL_SIDE_ABOVE_LEFT, TL_SIDE_BELOW_RIGHT, TL_SIDE_BELOW_LEFT));

/// Moves a drawable, once, so that its bounds lie `gap` units to one side of another's, centred on them.
/// `tl_place` has more options.
TL_API bool tl_place_next_to(tl_scene *scene, tl_drawable drawable, tl_drawable other, tl_side side,
                             float gap);

// ---- Counters ----

/// What a counter counts.
typedef enum {
    TL_SCENE_DRAWABLES,      ///< Drawables in the scene now.
    TL_SCENE_ENTITIES,       ///< Entities in the scene's private world now.
    TL_SCENE_MESHES,         ///< Distinct meshes and outlines that those entities share.
    TL_SCENE_PROJECTIONS,    ///< Calls of a drawable's `project` so far.
    TL_SCENE_DRAW_CALLS,     ///< Draw calls so far.
    TL_SCENE_UPLOADED_BYTES, ///< Bytes sent to the GPU so far: geometry, props and camera.
    TL_SCENE_GEOMETRY_BYTES, ///< Of those, the bytes of meshes, lines and their order.
    TL_SCENE_DRAWN_PIXELS,   ///< The area that was drawn again, over all frames so far.
} tl_scene_counter;

/// A counter's value; 0 for an unknown counter.
TL_API uint64_t tl_scene_count(const tl_scene *scene, tl_scene_counter counter);

#ifdef __cplusplus
#define TL__STATE_OF TL__POINTER_TO
#define TL__FIELD_VALUE(T, field, ...) tl__converted<decltype(((T *)0)->field)>(__VA_ARGS__)
#else
#define TL__STATE_OF(T, state) \
    (const T *) { state }
#define TL__FIELD_VALUE(T, field, ...) &((T){.field = __VA_ARGS__}).field
#endif

TL_END_DECLS
