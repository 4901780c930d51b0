// What the scene's core calls; see scene/hooks.h.
#include "base/text.h"
#include "scene/effects/state.h"

#include "finishes.wgsl.h"
#include "light.wgsl.h"
#include "sheets.wgsl.h"
#include "sorting.wgsl.h"

static char *shader(void) {
    return tli_text_format("%s%s%s%s", finishes_wgsl, light_wgsl, sheets_wgsl, sorting_wgsl);
}

const tli_effect_hooks tli_effect_table = {
    .free_node = tli_free_node_effects,
    .pose_gradient = tli_pose_gradient,
    .pop = tli_pop,
    .paint = tli_paint_node,
    .paint_heads = tli_paint_heads,
    .transform = tli_finish_transform,
    .tint = tli_finish_tint,
    .leave_scopes = tli_finish_leave_scopes,
    .clip_bounds = tli_finish_clip_bounds,
    .transform_scopes = tli_transform_scopes,
    .mix = tli_finish_mix,
    .prepare = tli_effects_prepare,
    .inherit = tli_effects_inherit,
    .build = tli_build_with_effects,
    .take_in = tli_effects_take_in,
    .shader = shader,
    .plan = tli_effects_plan,
    .draw_sorted = tli_draw_sorted,
    .release = tli_effects_release,
};
