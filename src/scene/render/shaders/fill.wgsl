// Filled outlines, from the grid that geometry/fill.h describes. `at.xy` is in the outline's unit square,
// `a.x` is the grid's side and `a.y` its table of areas.
//
// By Green's theorem, the area inside an outline within a box is the sum, over its curves, of the area of the
// box left of each, counted negative where the curve runs down. Only the curves in a cell need be visited:
// all the others add up to its backdrop, and to a term where a listed curve ends right of the cell.

const EVEN_ODD = 8u;
const TABLE_SIDE = 32.0;

fn fill_corner(quad: Quad, place: Place, corner: u32) -> Corner {
    let signs = corner_signs(corner);
    let second_side = bitcast<vec3f>(quad.a.xyz);
    var out = plane_corner(place, quad.origin, quad.extent, second_side, saturate(signs), signs);
    out.tag = tag_of(quad.flags, paint_of(place.color, place), quad.b.x);
    out.a = vec4f(vec2f(quad.b.yz), 0.0, 0.0);
    return out;
}

// When a monotonic curve reaches `entry`, for x and for y.
fn time_of_entry(start: vec2f, control: vec2f, end: vec2f, entry: vec2f) -> vec2f {
    let b = control - start;
    let d = entry - start;
    let root = sqrt(max(b * b + (end - control - b) * d, vec2f(0.0)));
    return saturate(abs(d) / max(abs(b) + root, vec2f(TINY)));
}

// The curve is pressed into the box: it runs along the sides, and crosses as a straight line.
fn area_left_of(address: u32, low: vec2f, size: vec2f) -> f32 {
    let head = floats_at(address) - low.xyxy;
    let tail = floats_at(address + 1u);
    let end = tail.xy - low;
    let first = clamp(head.xy, vec2f(0.0), size);
    let last = clamp(end, vec2f(0.0), size);
    var area = (last.y - first.y) * first.x;
    if all(first != last) {
        let entering = time_of_entry(head.xy, head.zw, end, first);
        let leaving = 1.0 - time_of_entry(end, head.zw, head.xy, last);
        let enters = max(entering.x, entering.y);
        let t = vec2f(enters, max(min(leaving.x, leaving.y), enters)).xxyy;
        let on_curve = mix(mix(head.xyxy, head.zwzw, t), mix(head.zwzw, end.xyxy, t), t);
        let chord = clamp(on_curve, vec4f(0.0), size.xyxy);
        area = (chord.y - first.y) * first.x + (chord.w - chord.y) * (chord.x + chord.z) * 0.5 +
               (last.y - chord.w) * last.x;
    }
    return area + (first.y * tail.z - last.y * tail.w) * size.x;
}

fn area_from_curves(address: u32, side: f32, low: vec2f, high: vec2f, even_odd: bool) -> f32 {
    let first = vec2u(min(low * side, vec2f(side - 1.0)));
    let last = vec2u(min(high * side, vec2f(side - 1.0)));
    var inside = 0.0;
    for (var at = first; at.y <= last.y;) {
        let cell = texels[address + at.y * u32(side) + at.x];
        let part = max(low, vec2f(at) / side);
        let size = max(min(high, vec2f(at + 1u) / side) - part, vec2f(0.0));
        let area = size.x * size.y;
        var wound = bitcast<f32>(cell.z) * area;
        for (var i = 0u; i < cell.y; i++) {
            wound += area_left_of(address + cell.x + 2u * i, part, size);
        }
        let pairs = select(0.0, round(wound / max(2.0 * area, TINY)), even_odd);
        inside += min(abs(wound - 2.0 * area * pairs), area);
        at = select(vec2u(first.x, at.y + 1u), vec2u(at.x + 1u, at.y), at.x < last.x);
    }
    return inside;
}

fn area_below_left(table: u32, point: vec2f) -> f32 {
    let square = min(floor(point * TABLE_SIDE), vec2f(TABLE_SIDE - 1.0));
    let share = point * TABLE_SIDE - square;
    let corners = floats_at(table + u32(square.y * TABLE_SIDE + square.x));
    let sides = mix(corners.xz, corners.yw, share.x);
    return mix(sides.x, sides.y, share.y);
}

// The share of a pixel that is inside. `grid` is its side and its table of areas.
fn in_fill(address: u32, grid: vec2f, at: vec2f, pixel: vec2f, even_odd: bool) -> f32 {
    let low = saturate(at - pixel * 0.5);
    let high = saturate(at + pixel * 0.5);
    var inside: f32;
    if grid.y > 0.0 && min(pixel.x, pixel.y) * TABLE_SIDE >= 2.0 {
        let table = address + u32(grid.y);
        inside = area_below_left(table, high) - area_below_left(table, vec2f(low.x, high.y)) -
                 area_below_left(table, vec2f(high.x, low.y)) + area_below_left(table, low);
    } else {
        inside = area_from_curves(address, grid.x, low, high, even_odd);
    }
    // The box as rounding has left it, which matters at great zoom.
    let box = max((at + pixel * 0.5) - (at - pixel * 0.5), pixel * 0.5);
    return saturate(inside / (box.x * box.y));
}

fn fill_color(in: Corner, pixel: vec2f) -> vec4f {
    return unpack_color(in.tag.y, in.tag.z) * in_fill(in.tag.w, in.a.xy, in.at.xy, pixel, has(in.tag.x, EVEN_ODD));
}
