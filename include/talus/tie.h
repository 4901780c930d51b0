/// Ties: a drawable that follows an entity, and ends with it.
///
///     tl_add_plugin(app, tl_tie_plugin, NULL);
///     ...
///     tl_drawable ball = tl_scene_add(scene, tl_circle, .radius = 1);
///     tl_spawn(cmd, TL_VALUE(tl_transform, .position = {2, 0, 0}), TL_TIE(scene, ball));
///
/// A drawable is neither cloned nor saved: a clone's tie is empty. To draw clones and loaded entities, insert
/// their ties from an `on_add` observer of a component of your own.
#pragma once

#include <talus/scene.h>
#include <talus/transform.h>

TL_BEGIN_DECLS

/// Owns a drawable, which is removed when the tie is dropped: by a despawn, a removal or another tie.
/// The drawable is put where the entity's tl_world_transform says, less any shear, and is hidden while the
/// entity is switched off. Make one with TL_TIE, in the world of the scene's app.
typedef struct tl_tie {
    /// To edit, fade or colour. Zero in an empty tie.
    tl_drawable drawable;
    // It holds its own release function, so that including this header links no scene layer.
    tl_scene *tl__scene;
    void (*tl__release)(const struct tl_tie *tie);
} tl_tie;

static inline void tl__drop_tie(void *value) {
    const tl_tie *tie = (const tl_tie *)value;
    if (tie->tl__release) tie->tl__release(tie);
}

static inline bool tl__copy_tie(void *to, const void *from) {
    const tl_tie empty = {{0}, NULL, NULL};
    *(tl_tie *)to = empty;
    (void)from;
    return true;
}

TL_TYPE(tl_tie, .drop = tl__drop_tie, .copy = tl__copy_tie, .transient = true);

/// The value of a tie that takes over `drawable`, for tl_spawn or tl_insert.
#define TL_TIE(scene, drawable) \
    (TL__MAKE(tl_value){TL_TYPE_OF(tl_tie), TL__ARRAY(tl_tie, tl_tie_new(scene, drawable))})

/// The plain function behind TL_TIE.
TL_API tl_tie tl_tie_new(tl_scene *scene, tl_drawable drawable);

/// Adds the scene and transform plugins, and the system "tl_tie_sync" in `TL_PRE_RENDER`, between theirs. For
/// scene options, add that plugin first. There are no options yet: pass NULL.
TL_API void tl_tie_plugin(tl_app *app, const void *options);

TL_END_DECLS
