// What the timeline and the built-in kinds need from a scene beyond its public calls. Nothing here reports
// an error for a stale drawable, and writing a value that is already there changes nothing.
#pragma once

#include <talus/camera.h>
#include <talus/input.h>
#include <talus/scene.h>

#include "scene/project/sketch.h"

// State that an optional part keeps in the scene, such as a font cache or the timeline. The scene reaches it
// only through this descriptor, so a program that never uses the part does not link it.
typedef struct tli_extension {
    size_t size;
    void (*drop)(void *state);
    // Runs on each tick in the TL_POST_UPDATE system "tl_scene_update". May be NULL.
    void (*update)(void *state, tl_scene *scene, tl_world *world);
    // Runs after all drawables were removed for a fresh scene. May be NULL.
    void (*clear)(void *state);
    // Sees the input in TL_PRE_UPDATE, the newest extension first. True keeps it from the others and the
    // camera. May be NULL.
    bool (*take_input)(void *state, tl_scene *scene, const tl_input *input);
} tli_extension;

// The state, zeroed on first use, at an address that lasts as long as the scene. NULL if memory runs out.
void *tli_scene_extension(tl_scene *scene, const tli_extension *extension);

// The same, or NULL before the first use.
void *tli_scene_find_extension(const tl_scene *scene, const tli_extension *extension);

// Set as a program loads, if it can play a sound on the timeline.
extern void (*tli_add_sound_plugin)(tl_app *app);

// For captions and the like, over all that a user would pin.
enum { TLI_OVERLAY_LAYER = 1 << 30 };

// The app's world, not the private one.
tl_world *tli_scene_world(const tl_scene *scene);
tl_app *tli_scene_app(const tl_scene *scene);

// Around a call of the program's code, which may then read the scene but neither change it nor end its app.
void tli_scene_lock(tl_scene *scene);
void tli_scene_unlock(tl_scene *scene);

// False, with an error that names `call`, for a NULL scene or from within a kind's callback.
bool tli_scene_may_change(const tl_scene *scene, const char *call);

typedef struct {
    tl_vec3 position;
    tl_quat rotation; // of unit length
    tl_vec3 scale;
    float opacity;
    float presence; // a second opacity, so that fades leave the user's alone
    tl_vec4 tint;   // premultiplied: a colour becomes rgb * (1 - tint.w) + tint.xyz, and keeps its alpha
    bool visible;
} tli_props;

bool tli_get_props(const tl_scene *scene, tl_drawable drawable, tli_props *props);

// False, with nothing changed, if a number is not finite.
bool tli_set_props(tl_scene *scene, tl_drawable drawable, const tli_props *props);

// All zeros is the light that a scene starts with.
typedef struct {
    tl_vec3 direction;
    float fixedness; // 1 where it comes from there, and 0 where it moves with the camera
    tl_color color, ambient;
} tli_light;

// With its colours filled in.
tli_light tli_scene_light(const tl_scene *scene);
void tli_scene_set_light(tl_scene *scene, tli_light light);

static inline bool tli_same_camera(tl_camera a, tl_camera b) {
    return tli_equal(a.target, b.target) && a.height == b.height && a.turn == b.turn && a.tilt == b.tilt &&
           a.field_of_view == b.field_of_view && a.depth == b.depth;
}

// What the public calls can write of a drawable.
typedef enum {
    TLI_WROTE_POSITION = 1 << 0,
    TLI_WROTE_ROTATION = 1 << 1,
    TLI_WROTE_SCALE = 1 << 2,
    TLI_WROTE_OPACITY = 1 << 3,
    TLI_WROTE_VISIBLE = 1 << 4,
    TLI_WROTE_STATE = 1 << 5,
} tli_write;

// What one call writes. For a drawable of zero, it is the camera or the light.
typedef struct {
    tl_drawable drawable;
    tli_write write;
    size_t offset, size; // in a state
} tli_write_site;

// Between these two, with no sync, the scene notes what is changed. `visit` gets a set of tli_write values.
void tli_scene_forget_writes(tl_scene *scene);
void tli_scene_visit_writes(const tl_scene *scene,
                            void (*visit)(tl_drawable drawable, unsigned writes, void *user), void *user);

// Removes all drawables, animations and updaters, and puts the camera back. Not from a callback.
void tli_scene_clear(tl_scene *scene);

// How many drawables have ever been removed.
uint64_t tli_scene_removals(const tl_scene *scene);

// Whether TL_READY is over.
bool tli_scene_is_set_up(const tl_scene *scene);

// From the drawable's space to its parent's.
tli_affine tli_scene_local(const tl_scene *scene, tl_drawable drawable);

// NULL for a stale drawable. A group's kind has no `project`.
const tl_kind *tli_scene_kind(const tl_scene *scene, tl_drawable drawable);

// Children, in the order they were given to the parent; zero at the end.
tl_drawable tli_scene_first_child(const tl_scene *scene, tl_drawable drawable);
tl_drawable tli_scene_next_sibling(const tl_scene *scene, tl_drawable drawable);

// The drawable that a part is a piece of; any other is its own.
tl_drawable tli_scene_owner(const tl_scene *scene, tl_drawable drawable);

static inline bool tli_scene_is_part(const tl_scene *scene, tl_drawable drawable) {
    return tli_scene_owner(scene, drawable).id != drawable.id && tl_scene_has(scene, drawable);
}

// The part after `part`, or the first after `owner` itself, parents first; zero at the end.
tl_drawable tli_scene_next_part(const tl_scene *scene, tl_drawable owner, tl_drawable part);

// Whether it is `root`, or descends from it.
bool tli_scene_is_within(const tl_scene *scene, tl_drawable drawable, tl_drawable root);

// Replaces `sketch` with the drawable's whole picture, however far it is drawn on. It may be called from
// another kind. On failure the sketch is empty and the error names the drawable.
bool tli_scene_sketch(tl_scene *scene, tl_drawable drawable, tli_sketch *sketch);

// Comes before tli_scene_set_drawn. It is a call of its own so that a program that never draws on is smaller.
void tli_scene_use_drawing_on(tl_scene *scene);
// How far the pen has come through a drawable that has a picture, from 0 to 1. Bounds ignore it.
void tli_scene_set_drawn(tl_scene *scene, tl_drawable drawable, float drawn);

// From now on, projections record the tokens that parts are found by.
void tli_scene_use_parts(tl_scene *scene);

// tl_part_count for `call`, which tells failure from none.
bool tli_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit, const char *call, size_t *count);

// The part for a letter and all after it, however many there come to be.
tl_drawable tli_part_last_letters(tl_scene *scene, tl_drawable drawable, size_t first, const char *call);

// A hidden part for the letters that tl_type_on has yet to show. It starts empty.
tl_drawable tli_part_untyped(tl_scene *scene, tl_drawable drawable, const char *call);

typedef TLI_ARRAY(tl_drawable) tli_drawables;

// Adds the parts of its owner that select nothing but what this part does, itself among them.
bool tli_list_parts_within(tl_scene *scene, tl_drawable part, const char *call, tli_drawables *found);

// The part for all that is in no letter, such as a background. Zero, and no error, if there is none.
tl_drawable tli_part_beside_letters(tl_scene *scene, tl_drawable drawable, const char *call);

// From now on `drawable` takes the layer of `other` and is drawn right after it, while `other` lasts.
// `other` must not be a follower. False, with an error, if it cannot.
bool tli_scene_order_after(tl_scene *scene, tl_drawable drawable, tl_drawable other);
bool tli_scene_is_follower(const tl_scene *scene, tl_drawable drawable);
