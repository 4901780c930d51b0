// What entrances share.
#pragma once

#include "scene/parts/parts.h"
#include "scene/timeline/call.h"

static inline void tli_call_enter(tli_call *call, tl_drawable drawable) {
    tli_call_add(call, tli_prop(drawable, TLI_PRESENCE), tli_call_jump(call, TLI_IMPLIED, 1, true));
}

// The next of `root` and its descendants that has a picture of its own, from `at` on.
static inline tl_drawable tli_with_picture(const tl_scene *scene, tl_drawable root, tl_drawable at) {
    while (at.id && !tli_scene_kind(scene, at)->project &&
           !(at.id == root.id && tli_scene_is_part(scene, at)))
        at = tli_next_within(scene, root, at);
    return at;
}

#define TLI_EACH_PICTURE(call, at, root)                                                                     \
    for (tl_drawable at = (root); (call)->is_valid && ((at) = tli_with_picture((call)->scene, root, at)).id; \
         (at) = tli_next_within((call)->scene, root, at))
