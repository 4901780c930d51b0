// Animations that draw the eye, and leave all as it was.
#include "scene/kinds/kinds.h"
#include "scene/project/bounds.h"
#include "scene/project/emitter.h"
#include "scene/timeline/call.h"
#include "scene/timeline/morph.h"

static const float SWELLING = 1.2f;
static const float RING_MARGIN = 0.15f; // in the frame's units, as its width is

double tl_indicate(tl_scene *scene, tl_drawable drawable, tl_when when) {
    const tl_color color = TL_YELLOW;
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tli_call_scale_in_place(&call, drawable, TLI_RETURNING, SWELLING);
    tli_call_add(&call, tli_prop(drawable, TLI_TINT),
                 tli_call_passing(&call, TLI_RETURNING, TLI_TO, (tli_value){{color.r, color.g, color.b, 1}}));
    return tli_call_finish(&call);
}

// A pill, with round ends that clear the corners of the box.
static tli_primitive ring_around(tl_bounds box, float margin) {
    tl_vec3 half = tli_half_size(&box);
    float thin = tli_min(half.x, half.y), radius = 1.2f * thin + margin;
    return (tli_primitive){TLI_BOX, .offset = tli_bounds_center(&box),
                           .half_size = {half.x - 0.7f * thin + radius, half.y - thin + radius},
                           .radius = radius};
}

// The pen goes round in the first half of the time, and the line follows it away in the second.
static void project_ring(const void *state, tl_emitter *out) {
    const tli_morph *ring = state;
    tl_scene *scene = tli_emitter_scene(out);
    const tli_node *node = tli_node_find(scene, ring->source);
    if (!node || ring->fraction <= 0 || ring->fraction >= 1) return;
    tli_emitter_reads_others(out);
    tl_metrics metrics;
    out->failed |=
        !tli_survey_measure(scene, &(tli_measuring){node, tli_node_world(scene, node), .out = out}, &metrics);
    float unit = tli_node_is_pinned(scene, node) ? 1 : scene->camera.height / 8;
    tli_primitive pill = ring_around(metrics.ink, RING_MARGIN * unit);
    tl_path outline = {0}, shown = {0};
    tli_primitive_outline(&pill, &outline);
    float length = tli_path_length(&outline), amount = 2 * (float)ring->amount;
    tli_path_trim(&shown, &outline, tli_fraction(amount - 1) * length, tli_fraction(amount) * length);
    tli_emit_stroked(out, &shown,
                     (tl_stroke){TL_YELLOW, TLI_DEFAULT_STROKE_WIDTH * unit, .cap = TL_CAP_ROUND});
    tli_path_release(&outline);
}

double tl_encircle(tl_scene *scene, tl_drawable drawable, tl_when when) {
    static const tl_kind RING = {.name = "ring", .size = sizeof(tli_morph), .project = project_ring};
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    tl_drawable ring =
        tli_call_add_follower(&call, &RING, &(tli_morph){drawable, drawable, .fraction = -1}, drawable);
    tli_call_add_progress(&call, ring);
    return tli_call_finish_follower(&call, ring);
}
