#include "scene/sync/damage.h"

static tl_vec2 in_frame(const tli_view *view, tl_vec3 vector) {
    return (tl_vec2){tli_dot(vector, view->right) * view->pixels, tli_dot(vector, view->up) * view->pixels};
}

// A fill is smoothed over a box in its own space, which a shear stretches across more pixels.
static float smoothing_reach(tl_vec2 x, tl_vec2 y) {
    float area = fabsf(x.x * y.y - x.y * y.x);
    return area > 0 ? 1.5f * hypotf(x.x, x.y) * hypotf(y.x, y.y) / area : 0;
}

void tli_damage_add(tli_damage *damage, const tli_figure *figure, tli_sight sight) {
    const tli_view *view = sight.view;
    damage->all |= figure->is_clip;
    if (figure->items == 0 || sight.anchor->opacity == 0) return;

    tli_affine world = tli_sight_space(sight);
    tl_vec2 center = tli_view_pixel(view, tli_affine_point(&world, tli_bounds_center(&figure->bounds)));
    tl_vec3 half = tli_half_size(&figure->bounds);
    tl_vec2 x = in_frame(view, world.x), y = in_frame(view, world.y), z = in_frame(view, world.z);
    float stroke = figure->half_width * sight.basis->widening * view->pixels;
    float margin = 2 + smoothing_reach(x, y) + figure->spike * (stroke + 1);
    tl_vec2 reach = {fabsf(x.x) * half.x + fabsf(y.x) * half.y + fabsf(z.x) * half.z + margin,
                     fabsf(x.y) * half.x + fabsf(y.y) * half.y + fabsf(z.y) * half.z + margin};
    if (view->depth || figure->is_oblique || damage->additions == TLI_MOST_DAMAGE_ADDITIONS ||
        !isfinite(center.x + center.y + reach.x + reach.y)) {
        damage->all = true;
        return;
    }
    tl_vec2 low = {tli_max(center.x - reach.x, 0), tli_max(center.y - reach.y, 0)};
    tl_vec2 high = {tli_min(center.x + reach.x, view->size.x), tli_min(center.y + reach.y, view->size.y)};
    damage->additions++;
    if (low.x >= high.x || low.y >= high.y) return;
    if (damage->low.x >= damage->high.x) damage->low = low;
    damage->low = (tl_vec2){tli_min(damage->low.x, low.x), tli_min(damage->low.y, low.y)};
    damage->high = (tl_vec2){tli_max(damage->high.x, high.x), tli_max(damage->high.y, high.y)};
}
