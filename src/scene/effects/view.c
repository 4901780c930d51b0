// The kind that shows the scene through a second camera.
#include "scene/model/view.h"
#include "scene/effects/finish.h"
#include "scene/project/bounds.h"

// The box that was just emitted becomes part of the view.
static void mark_newest(tl_emitter *out, const tl_camera *camera) {
    tli_finish *finish =
        out->failed ? NULL : tli_emitter_refinish(out, &out->sketch->primitives[out->sketch->count - 1]);
    if (finish) finish->lens = camera;
}

// It is read in the view's space, to follow it, and measured in the scene's, where the camera is.
static void look_at(tl_emitter *out, tl_drawable drawable, tl_camera *camera) {
    tl_scene *scene = tli_emitter_scene(out);
    tl_metrics metrics;
    if (!tl_emitter_read_metrics(out, drawable, &metrics)) return;
    const tli_node *node = tli_node_find(scene, drawable);
    tli_survey_measure(scene, &(tli_measuring){node, tli_node_world(scene, node), out->node, .out = out},
                       &metrics);
    camera->target = tli_bounds_center(&metrics.box);
    camera->height = tli_max(metrics.box.max.y - metrics.box.min.y, 1e-6f);
}

TL_DRAWABLE_WITH(tl_view, view, out, .parallel = true,
                 TL_FIELDS(tl_view, width, height, camera.target, zero_is(camera.height, 8), camera.turn,
                           camera.tilt, camera.field_of_view, camera.depth, background, radius,
                           typed(tl_stroke, stroke), opaque(of))) {
    tl_camera *camera = tli_emitter_keep(out, &view->camera, sizeof *camera);
    if (!camera) return;
    if (view->of.id) look_at(out, view->of, camera);
    tli_camera_fault fault = tli_camera_complete(camera);
    if (*fault.text) tl_emit_fail(out, TL_ERROR_ARGUMENT, "in its camera, %s", fault.text);
    if (view->width == 0 || view->height == 0) return;

    // A box with no alpha at all would not be drawn.
    tl_color background =
        tli_color_is_given(view->background) ? view->background : tli_emitter_scene(out)->background;
    background.a = tli_max(background.a, 1e-6f);
    tl_vec2 center = {0, 0}, size = {view->width, view->height};
    tl_emit_rect(out, center, size, view->radius, &(tl_style){.fill = background});
    mark_newest(out, camera);
    if (!out->failed) out->sketch->primitives[out->sketch->count - 1].is_backdrop = true;
    if (!tli_color_is_given(view->stroke.color) && view->stroke.width == 0) return;
    tl_emit_rect(out, center, size, view->radius, &(tl_style){.stroke = view->stroke});
    mark_newest(out, camera);
}
