/// Gradients, clips, isolated groups, pinning, second views and the light. A scene that uses none of them
/// pays nothing for them.
#pragma once

#include <talus/camera.h>
#include <talus/timeline.h>

TL_BEGIN_DECLS

// ---- Gradients ----

/// Paints a drawable's or a part's fills and letters with a gradient or, if it has none, its strokes. NULL
/// takes the gradient off. A text's background keeps its colour.
TL_API bool tl_set_gradient(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient);

/// The same for its strokes alone.
TL_API bool tl_set_stroke_gradient(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient);

/// Changes the gradient to another or, for NULL, back to the drawable's own colours.
TL_API double tl_gradient_to(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient,
                             tl_when when);

/// The same for its strokes alone.
TL_API double tl_stroke_gradient_to(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient,
                                    tl_when when);

// ---- Clips and isolation ----

/// Shows a drawable and its descendants only within the outline of `clip`, wherever that moves. A drawable is
/// not drawn while it serves as a clip. Zero, or removing the clip, shows all again.
TL_API bool tl_set_clip(tl_scene *scene, tl_drawable drawable, tl_drawable clip);

/// The clip that was set, or zero.
TL_API tl_drawable tl_get_clip(const tl_scene *scene, tl_drawable drawable);

/// Makes a drawable and its descendants one picture, which fades as a whole and is drawn at the drawable's
/// own place in the order. Their layers then count only among themselves.
TL_API bool tl_set_isolated(tl_scene *scene, tl_drawable drawable, bool isolated);

/// Whether it was set to be isolated.
TL_API bool tl_get_isolated(const tl_scene *scene, tl_drawable drawable);

// ---- Pinning ----

/// Pins a drawable and its descendants to the frame: they ignore the camera and depth, and lie over the rest.
/// The frame is 8 units high, with the origin at its centre.
TL_API bool tl_set_pinned(tl_scene *scene, tl_drawable drawable, bool pinned);

/// How a pinned drawable is placed.
typedef struct {
    /// The point of the frame that its position counts from, whatever the frame's size: {-1, -1} is the
    /// bottom left corner, zero the centre and {1, 1} the top right.
    tl_vec2 anchor;
    bool in_pixels; ///< Its position and all its lengths are pixels. Up is still positive.
} tl_pin;

/// `tl_set_pinned`, with options.
TL_API bool tl_pin_to_frame(tl_scene *scene, tl_drawable drawable, tl_pin pin);

/// Whether it is pinned, itself or through an ancestor.
TL_API bool tl_is_pinned(const tl_scene *scene, tl_drawable drawable);

// ---- Views ----

/// A rectangle that shows the scene through a second camera, as a magnifier or a minimap does. It shows no
/// views, and nothing that is pinned.
typedef struct {
    float width, height;
    tl_camera camera;    ///< Its `height` is how many of the scene's units the rectangle's height covers.
    tl_color background; ///< Left out, it is the scene's.
    float radius;        ///< Rounds the corners; half of a square's side makes a disc.
    tl_stroke stroke;    ///< A border. Left out, there is none.
    /// If given, the camera's target and height are those of this drawable's box, wherever it goes.
    tl_drawable of;
} tl_view;
TL_API TL_DECLARE_DRAWABLE(tl_view);

/// Has the scene drawn to a 2D texture as well, through `camera`, on each tick in which it changes. The
/// texture is a target of RGBA8 or RGBA8_SRGB with no mips, and gets premultiplied alpha. Whatever shows it,
/// and what is pinned, is left out. A NULL camera ends this, as removing the texture does.
TL_API bool tl_scene_draw_to(tl_scene *scene, tl_texture texture, const tl_camera *camera);

// ---- The light ----

/// What shines on lit meshes. All zeros is a white light from behind the viewer's left shoulder.
typedef struct {
    tl_vec3 direction; ///< Towards the light, in the scene. Left out, the light moves with the camera.
    tl_color color;    ///< Left out, it is white.
    tl_color ambient;  ///< What faces away still gets this. Left out, it is a dark gray.
} tl_light;

/// Sets the light; NULL is the one it starts with.
TL_API bool tl_set_light(tl_scene *scene, const tl_light *light);

/// The light, with its colours filled in.
TL_API tl_light tl_get_light(const tl_scene *scene);

/// Changes the light to another.
TL_API double tl_light_to(tl_scene *scene, const tl_light *light, tl_when when);

TL_END_DECLS
