// Animations of the camera.
#include "scene/project/bounds.h"
#include "scene/timeline/call.h"

static tli_property of_camera(tli_property_type type) { return tli_prop((tl_drawable){0}, type); }

// Adds the clips for all but the target, and returns that.
static tl_vec3 change_lens(tli_call *call, const tl_camera *camera) {
    if (!call->is_valid) return (tl_vec3){0, 0, 0};
    // The scene checks the view and fills in its defaults.
    tl_camera present = tl_get_camera(call->scene);
    call->is_valid = tl_set_camera(call->scene, camera);
    tl_camera to = tl_get_camera(call->scene);
    tl_set_camera(call->scene, &present);
    tli_call_add(
        call, of_camera(TLI_CAMERA_LENS),
        tli_call_lasting(call, TLI_TO, (tli_value){{to.height, to.turn, to.tilt, to.field_of_view}}));
    tli_call_add(call, of_camera(TLI_CAMERA_DEPTH), tli_call_lasting(call, TLI_TO, (tli_value){{to.depth}}));
    return to.target;
}

double tl_camera_to(tl_scene *scene, const tl_camera *camera, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    tl_vec3 target = change_lens(&call, camera);
    tli_call_add(&call, of_camera(TLI_CAMERA_TARGET), tli_call_lasting(&call, TLI_TO, tli_value_of(target)));
    return tli_call_finish(&call);
}

static void aim_at_guide(tl_scene *scene, tl_drawable none, tli_clip *clip) {
    (void)none;
    const tli_node *guide = tli_node_find(scene, clip->guide);
    if (guide)
        clip->to =
            tli_value_of(tli_add(tli_node_center(scene, guide, tli_node_world(scene, guide)), clip->offset));
}

double tl_camera_follow(tl_scene *scene, tl_drawable drawable, const tl_camera *camera, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    if (call.is_valid && tli_node_is_pinned(scene, tli_node_find(scene, drawable)))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT,
                        "the drawable is pinned, and so goes wherever the camera does");
    tli_clip clip = tli_call_lasting(&call, TLI_TO, (tli_value){0});
    clip.aim = aim_at_guide;
    clip.guide = drawable;
    clip.follows = true;
    if (camera) clip.offset = change_lens(&call, camera);
    tli_call_add(&call, of_camera(TLI_CAMERA_TARGET), clip);
    return tli_call_finish(&call);
}
