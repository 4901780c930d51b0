// Rectangles, rounded or not, and circles, with their stroke. `a` is the half size, the radius and the
// stroke's half width, `b.x` the radius of the stroke's outside, `b.y` the opacity and `c` the stroke's colour.

fn box_corner(quad: Quad, place: Place, corner: u32) -> Corner {
    let border = bitcast<vec2f>(quad.a.xy);
    let signs = corner_signs(corner);
    var out = plane_corner(place, quad.origin, vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0),
                           signs * (quad.extent.xy + border.x), signs);
    out.tag = tag_of(quad.flags, paint_of(place.color, place), 0u);
    out.a = vec4f(quad.extent, border.x);
    out.b = vec4f(border.y, place.opacity, 0.0, 0.0);
    out.c = paint_of(quad.a.z, place);
    return out;
}

// `per_unit` is how many pixels a unit spans along each axis.
fn in_box(at: vec2f, per_unit: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let straight = in_band(at.x * per_unit.x, half_size.x * per_unit.x) *
                   in_band(at.y * per_unit.y, half_size.y * per_unit.y);
    let outside = abs(at) - half_size + radius;
    if radius <= 0.0 || min(outside.x, outside.y) <= 0.0 {
        return straight;
    }
    let from_pivot = length(outside);
    let beyond = (from_pivot - radius) * from_pivot / max(length(outside / per_unit), TINY);
    return min(straight, saturate(0.5 - beyond));
}

fn box_color(in: Corner, pixel: vec2f) -> vec4f {
    let per_unit = 1.0 / pixel;
    let fill = unpack_color(in.tag.y, in.tag.z) * in_box(in.at.xy, per_unit, in.a.xy, in.a.z);
    if in.a.w == 0.0 {
        return fill;
    }
    let outer = in_box(in.at.xy, per_unit, in.a.xy + in.a.w, in.b.x);
    let inner = in_box(in.at.xy, per_unit, in.a.xy - in.a.w, in.a.z - in.a.w);
    let stroke = in.c * saturate(outer - inner);
    return stroke + fill * (1.0 - stroke.a);
}
