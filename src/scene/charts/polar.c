// Polar axes: rings, spokes, and numbers along the first spoke and around the rim.
#include <stdio.h>

#include "scene/charts/ticks.h"

enum { SPOKES = 12 };

// Such as 5π/6, for so many twelfths of a turn.
static tli_numeral write_radians(int twelfths) {
    int over = twelfths, under = SPOKES / 2;
    for (int factor = 3; factor > 1; factor--)
        if (over % factor == 0) over /= factor, under /= factor;
    char above[12] = "", below[12] = "";
    if (over > 1) snprintf(above, sizeof above, "%d", over);
    if (under > 1) snprintf(below, sizeof below, "/%d", under);
    tli_numeral numeral = {"0"};
    if (twelfths) snprintf(numeral.text, sizeof numeral.text, "%sπ%s", above, below);
    return numeral;
}

static void find_spokes(tl_emitter *out, const tl_axes *axes, tl_axis angles, double ems, tli_ticks *ticks) {
    bool is_in_radians = !tli_axis_has_range(&axes->x) && angles.step == 0 && !axes->x_ticks.count;
    if (angles.step == 0 && !axes->x_ticks.count) angles.step = (angles.to - angles.from) / (double)SPOKES;
    tli_find_ticks(out, &(tli_tick_wish){'x', &angles, axes->x_ticks, ems, .no_numbers = axes->no_numbers},
                   ticks);
    for (size_t i = 0; is_in_radians && !axes->no_numbers && i < ticks->count; i++)
        ticks->items[i].numeral = write_radians((int)i);
}

static float radius_at(const tli_mapping *mapping, double value) {
    return tli_map_clamped(mapping, mapping->axes[0].from, value).x;
}

static void emit_web(tl_emitter *out, const tli_mapping *mapping, const tli_ticks ticks[2],
                     tl_stroke stroke) {
    tl_path path = {0};
    const tl_axis *angles = &mapping->axes[0], *radii = &mapping->axes[1];
    TLI_EACH(const tli_tick, ring, &ticks[1]) {
        float radius = radius_at(mapping, ring->value);
        if (radius > 0) tli_path_ellipse(&path, (tl_vec2){0, 0}, (tl_vec2){radius, radius});
    }
    TLI_EACH(const tli_tick, spoke, &ticks[0]) {
        if (spoke->value > tli_axis_between(angles, angles->from, angles->to, 1 - 1e-6)) continue;
        tl_path_move_to(&path, (tl_vec2){0, 0});
        tl_path_line_to_3d(&path, tli_map_clamped(mapping, spoke->value, radii->to));
    }
    tl_emit_begin_part(out, "grid");
    tli_emit_stroked(out, &path, stroke);
    tl_emit_end_part(out);
}

// The anchor that keeps a label's box outside the rim.
static tl_vec2 anchor_towards_center(tl_vec3 way) {
    float most = tli_max(fabsf(way.x), fabsf(way.y));
    return (tl_vec2){-way.x / most, -way.y / most};
}

void tli_emit_polar_axes(tl_emitter *out, const tl_axes *axes, tli_page *page, tl_stroke stroke) {
    const tli_mapping mapping = tli_mapping_of(axes);
    float size = page->lettering.size, rim = radius_at(&mapping, axes->y.to);
    tli_ticks ticks[2] = {0};
    find_spokes(out, axes, mapping.axes[0], TLI_TURN * rim / size, &ticks[0]);
    tli_find_ticks(out, &(tli_tick_wish){'y', &axes->y, axes->y_ticks, rim / size, true, axes->no_numbers},
                   &ticks[1]);
    tl_color faint = tli_color_tinted(tli_color_or_white(stroke.color), (tl_vec4){0}, 0.35f);
    emit_web(out, &mapping, ticks,
             (tl_stroke){tli_color_or(axes->grid, faint), .width = 0.6f * stroke.width});

    tl_emit_begin_part(out, "x axis");
    stroke.color = tli_color_or_white(stroke.color);
    tl_emit_circle(out, (tl_vec2){0, 0}, rim, &(tl_style){.stroke = stroke});
    tli_print(out, page, axes->x_title, TL_XY(0, rim + 2 * size), (tl_vec2){0, -1});
    TLI_EACH(const tli_tick, spoke, &ticks[0]) {
        tl_vec3 way = tli_unit(tli_map_clamped(&mapping, spoke->value, axes->y.to));
        tli_print_tick(out, page, spoke, tli_times(way, rim + size / 2), anchor_towards_center(way));
    }
    tl_emit_end_part(out);
    tl_emit_begin_part(out, "y axis");
    tl_emit_line(out, TL_XY(0, 0), TL_XY(rim, 0), &stroke);
    tli_print(out, page, axes->y_title, TL_XY(rim / 2, size / 3), (tl_vec2){0, -1});
    TLI_EACH(const tli_tick, ring, &ticks[1]) {
        float radius = radius_at(&mapping, ring->value);
        if (radius > 0) tli_print_tick(out, page, ring, TL_XY(radius - size / 4, -size / 4), (tl_vec2){1, 1});
    }
    tl_emit_end_part(out);
    tli_array_free(&ticks[0]);
    tli_array_free(&ticks[1]);
}
