// All points here are in ray space, where the ray is the z axis.
#include "scene/pick/touch.h"

#include "scene/effects/finish.h"

static const float TOLERANCE = 0.05f; // in pixels

static double cross(tl_vec3 a, tl_vec3 b) { return (double)a.x * b.y - (double)a.y * b.x; }
static tl_vec3 flattened(tl_vec3 point) { return (tl_vec3){point.x, point.y, 0}; }

static float touch_disc(const tli_ray *ray, tl_vec3 center, float radius) {
    float spread = tli_ray_spread(ray, center.z);
    return spread > 0 && tli_length(flattened(center)) <= radius + ray->slop * spread ? center.z
                                                                                      : TLI_UNTOUCHED;
}

static tl_vec3 nearest_on(tl_vec3 a, tl_vec3 b) {
    double x = (double)b.x - a.x, y = (double)b.y - a.y, square = x * x + y * y;
    if (square == 0) return a.z > b.z ? a : b;
    double share = fmin(fmax(-(a.x * x + a.y * y) / square, 0), 1);
    return (tl_vec3){(float)(a.x + share * x), (float)(a.y + share * y), tli_mix(a.z, b.z, (float)share)};
}

// ---- Regions ----

// What the edges of a plane region add up to.
typedef struct {
    int winding;
    // Each edge makes a triangle with `corner`. The largest gives the plane.
    tl_vec3 corner;
    double area, z;
    float rim; // the nearest z at which an edge comes within the slop
} Region;

static Region region_at(tl_vec3 corner) { return (Region){.corner = corner, .rim = TLI_UNTOUCHED}; }

static void add_edge(const tli_ray *ray, Region *region, tl_vec3 a, tl_vec3 b) {
    double turn = cross(a, b);
    if (a.y <= 0 && b.y > 0 && turn > 0) region->winding++;
    if (a.y > 0 && b.y <= 0 && turn < 0) region->winding--;
    region->rim = tli_max(region->rim, touch_disc(ray, nearest_on(a, b), 0));

    tl_vec3 c = region->corner;
    double across_a = cross(b, c), across_b = cross(c, a), area = turn + across_a + across_b;
    if (fabs(area) <= region->area) return;
    region->area = fabs(area);
    region->z = (turn * c.z + across_a * a.z + across_b * b.z) / area;
}

static float touch_of(const tli_ray *ray, const Region *region, tl_fill_rule rule) {
    bool is_inside = rule == TL_FILL_EVEN_ODD ? region->winding % 2 != 0 : region->winding != 0;
    if (region->area == 0) return TLI_UNTOUCHED;
    return is_inside && tli_ray_spread(ray, (float)region->z) > 0 ? (float)region->z : region->rim;
}

static float touch_polygon(const tli_ray *ray, const tl_vec3 *corners, size_t count) {
    Region region = region_at(corners[0]);
    for (size_t i = 0; i < count; i++) add_edge(ray, &region, corners[i], corners[(i + 1) % count]);
    return touch_of(ray, &region, TL_FILL_NONZERO);
}

static float touch_fill(const tli_ray *ray, const tli_flat_path *flat, tl_fill_rule rule, bool only_closed) {
    Region region = region_at(flat->points[0].position);
    for (const tli_flat_contour *contour = flat->contours; contour < flat->contours + flat->contour_count;
         contour++) {
        const tli_flat_point *points = flat->points + contour->first;
        for (size_t i = 0; i < contour->count && (contour->closed || !only_closed); i++)
            add_edge(ray, &region, points[i].position, points[(i + 1) % contour->count].position);
    }
    return touch_of(ray, &region, rule);
}

static float touch_triangles(const tli_hit_test *feeler, const tli_primitive *mesh, bool only_visible) {
    float z = TLI_UNTOUCHED;
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        tl_vec3 corners[3];
        float alpha = 0;
        for (size_t j = 0; j < 3; j++) {
            const tl_scene_vertex *vertex = &mesh->vertices[mesh->indices[i + j]];
            corners[j] = tli_affine_point(&feeler->space, tli_add(vertex->position, mesh->offset));
            alpha += vertex->color.a * mesh->opacity;
        }
        if (alpha > 0 || !only_visible) z = tli_max(z, touch_polygon(&feeler->ray, corners, 3));
    }
    return z;
}

// ---- Strokes ----

typedef struct {
    const tli_ray *ray;
    const tl_stroke *stroke;
    float radius;
} Pen;

// As long as the radius, and as the camera sees it.
static tl_vec3 heading(const Pen *pen, tl_vec3 from, tl_vec3 to) {
    return tli_times(tli_unit(flattened(tli_sub(to, from))), pen->radius);
}

static tl_vec3 left_of(tl_vec3 direction) { return (tl_vec3){-direction.y, direction.x, 0}; }

static float touch_band(const Pen *pen, tl_vec3 from, tl_vec3 to) {
    tl_vec3 side = left_of(heading(pen, from, to));
    tl_vec3 corners[] = {tli_add(from, side), tli_sub(from, side), tli_sub(to, side), tli_add(to, side)};
    return touch_polygon(pen->ray, corners, TLI_COUNT(corners));
}

static float touch_cap(const Pen *pen, tl_vec3 before, tl_vec3 end) {
    if (pen->stroke->cap == TL_CAP_ROUND) return touch_disc(pen->ray, end, pen->radius);
    if (pen->stroke->cap == TL_CAP_BUTT) return TLI_UNTOUCHED;
    return touch_band(pen, end, tli_add(end, heading(pen, before, end)));
}

static float touch_join(const Pen *pen, tl_vec3 before, tl_vec3 corner, tl_vec3 after) {
    if (pen->stroke->join == TL_JOIN_ROUND) return touch_disc(pen->ray, corner, pen->radius);
    tl_vec3 in = heading(pen, before, corner), out = heading(pen, corner, after);
    float outwards = cross(in, out) > 0 ? -1 : 1;
    tl_vec3 first = tli_times(left_of(in), outwards), second = tli_times(left_of(out), outwards);
    tl_vec3 bevel = tli_mix_points(first, second, 0.5f);
    float miter = pen->radius / tli_length(bevel);
    bool is_mitered = pen->stroke->join == TL_JOIN_MITER && miter <= pen->stroke->miter_limit;
    tl_vec3 tip = is_mitered ? tli_times(bevel, miter * miter) : bevel;
    tl_vec3 corners[] = {corner, tli_add(corner, first), tli_add(corner, tip), tli_add(corner, second)};
    return touch_polygon(pen->ray, corners, TLI_COUNT(corners));
}

static float touch_contour(const Pen *pen, const tli_flat_point *points, size_t count, bool closed) {
    tl_vec3 start = points[0].position, end = points[count - 1].position;
    if (count == 1) {
        tl_vec3 along = {pen->radius, 0, 0};
        return tli_max(touch_cap(pen, tli_sub(start, along), start),
                       touch_cap(pen, tli_add(start, along), start));
    }
    tl_vec3 second = points[1].position, last_but_one = points[count - 2].position;
    float z = closed ? touch_join(pen, last_but_one, start, second)
                     : tli_max(touch_cap(pen, second, start), touch_cap(pen, last_but_one, end));
    for (size_t i = 1; i < count; i++) {
        z = tli_max(z, touch_band(pen, points[i - 1].position, points[i].position));
        if (i + 1 < count)
            z = tli_max(z,
                        touch_join(pen, points[i - 1].position, points[i].position, points[i + 1].position));
    }
    return z;
}

// A stroke counts as a tube, so that one which lies on a surface is the nearer.
static float touch_stroke(const tli_hit_test *feeler, const tl_stroke *stroke) {
    const tli_flat_path *flat = &feeler->flat;
    Pen pen = {&feeler->ray, stroke, stroke->width / 2 * feeler->widening};
    float z = TLI_UNTOUCHED;
    for (const tli_flat_contour *contour = flat->contours; contour < flat->contours + flat->contour_count;
         contour++)
        z = tli_max(z, touch_contour(&pen, flat->points + contour->first, contour->count, contour->closed));
    return z + pen.radius;
}

// ---- Primitives ----

// Leaves the outline in `flat`, unless the ray passes it by.
static bool trace(tli_hit_test *feeler, const tli_primitive *primitive) {
    const tl_stroke *stroke = &primitive->style.stroke;
    tl_path_clear(&feeler->outline);
    tli_primitive_outline(primitive, &feeler->outline);
    tli_path_transform(&feeler->outline, &feeler->space);
    tl_bounds box;
    return !feeler->outline.fault && tli_path_bounds(&feeler->outline, &box.min, &box.max) &&
           !tli_ray_misses(&feeler->ray, box,
                           stroke->width * tli_max(stroke->miter_limit, 2) * feeler->widening) &&
           tli_path_flatten(&feeler->outline, TOLERANCE, &feeler->flat) && feeler->flat.point_count;
}

static bool has_tile_at(const tli_hit_test *feeler, const tli_primitive *map, float z) {
    const tli_tiles *tiles = map->finish->tiles;
    tli_affine inverse;
    if (!tli_affine_invert(feeler->space, &inverse)) return false;
    tl_vec3 at = tli_sub(tli_affine_point(&inverse, (tl_vec3){0, 0, z}), map->offset);
    float columns = (float)tiles->columns, rows = (float)tiles->rows;
    size_t column = (size_t)tli_clamp((1 + at.x / map->half_size.x) / 2 * columns, 0, columns - 1);
    size_t row = (size_t)tli_clamp((1 - at.y / map->half_size.y) / 2 * rows, 0, rows - 1);
    return tiles->cells[row * tiles->columns + column] != 0;
}

static float touch_image(tli_hit_test *feeler, const tli_primitive *image) {
    if (image->opacity * image->look.tint.a <= 0 || !trace(feeler, image)) return TLI_UNTOUCHED;
    float z = touch_fill(&feeler->ray, &feeler->flat, TL_FILL_NONZERO, false);
    return z > TLI_UNTOUCHED && image->finish && image->finish->tiles && !has_tile_at(feeler, image, z)
               ? TLI_UNTOUCHED
               : z;
}

static float touch_painted(tli_hit_test *feeler, const tli_primitive *primitive) {
    const tl_style *style = &primitive->style;
    if (!trace(feeler, primitive)) return TLI_UNTOUCHED;
    bool is_filled = style->fill.a > 0 || (primitive->finish && primitive->finish->lens);
    float z = is_filled ? touch_fill(&feeler->ray, &feeler->flat, style->rule, false) : TLI_UNTOUCHED;
    bool is_stroked = style->stroke.width > 0 && style->stroke.color.a > 0;
    return is_stroked ? tli_max(z, touch_stroke(feeler, &style->stroke)) : z;
}

static float touch_region(tli_hit_test *feeler, const tli_primitive *primitive) {
    if (primitive->type == TLI_TRIANGLES) return touch_triangles(feeler, primitive, false);
    bool only_closed = tli_primitive_is_painted(primitive) && !tli_color_is_given(primitive->style.fill);
    return trace(feeler, primitive)
               ? touch_fill(&feeler->ray, &feeler->flat, primitive->style.rule, only_closed)
               : TLI_UNTOUCHED;
}

static bool scopes_show(tli_hit_test *feeler, const tli_primitive *primitive) {
    for (const tli_scope *scope = primitive->finish ? primitive->finish->scope : NULL; scope;
         scope = scope->outer) {
        tli_primitive clip = {
            .type = TLI_SHAPE, .path = scope->path, .scale = 1, .style = {.fill.a = 1, .rule = scope->rule}};
        if (scope->is_group ? scope->opacity <= 0 : touch_region(feeler, &clip) == TLI_UNTOUCHED)
            return false;
    }
    return true;
}

float tli_feel(tli_hit_test *feeler, const tli_primitive *primitive) {
    float z = primitive->type == TLI_TRIANGLES ? touch_triangles(feeler, primitive, true)
              : primitive->type == TLI_IMAGE   ? touch_image(feeler, primitive)
                                               : touch_painted(feeler, primitive);
    return z > TLI_UNTOUCHED && scopes_show(feeler, primitive) ? z : TLI_UNTOUCHED;
}

float tli_feel_region(tli_hit_test *feeler, const tli_primitive *primitive) {
    float z = touch_region(feeler, primitive);
    return z > TLI_UNTOUCHED && scopes_show(feeler, primitive) ? z : TLI_UNTOUCHED;
}

void tli_feeler_release(tli_hit_test *feeler) {
    tli_path_release(&feeler->outline);
    tli_flat_release(&feeler->flat);
}
