// The pieces of a triangle mesh, which geometry/triangles.h describes. `at.xy` weighs the colours `b` and `c`
// against `a`, `at.zw` is the uv, and the tag holds the drawable's tint and the texture's slot.

const TEXTURED = 8u;
const SOLID = 16u;
// These come from the vertex stage: a bit for each edge that is a border, and one for a fringe.
const BORDER_SHIFT = 5u;
const FRINGE = 256u;

const NO_VERTEX = 0xFFFFFFFFu;

fn vertex_point(quad: Quad, place: Place, vertex: u32) -> vec4f {
    return project(place, floats_at(quad.a.x + vertex).xyz + quad.origin);
}

fn vertex_color(quad: Quad, place: Place, piece: vec4u, vertex: u32) -> vec4f {
    let color = faded(texels[quad.a.x + vertex].w, place.opacity * unpack4x8unorm(place.color).a);
    return color * vec4f(light_on(quad, place, piece, vertex), 1.0);
}

fn triangle_corner(quad: Quad, place: Place, piece: vec4u, corner: u32) -> Corner {
    let vertex = piece[min(corner, 2u)];
    var out: Corner;
    out.position = to_clip(vertex_point(quad, place, vertex), 0.0);
    out.at = vec4f(f32(corner == 1u), f32(corner >= 2u), floats_at(quad.a.x + vertex + 1u).xy);
    out.tag = tag_of((quad.flags & (31u | PIXELATED)) | (piece.w << BORDER_SHIFT), place.tint, slot_of(quad));
    let corners = vec4u(piece.xyz, NO_VERTEX);
    out.a = vertex_color(quad, place, corners, piece.x);
    out.b = vertex_color(quad, place, corners, piece.y);
    out.c = vertex_color(quad, place, corners, piece.z);
    return out;
}

// A border fades from its middle, half of it within the triangle. A silhouette is not known to its triangles,
// so all of its fade lies outside. `at.y` is the coverage.
fn fringe_corner(quad: Quad, place: Place, piece: vec4u, corner: u32) -> Corner {
    let is_border = piece.w == NO_VERTEX;
    let start = vertex_point(quad, place, piece.x);
    let end = vertex_point(quad, place, piece.y);
    let near = vertex_point(quad, place, piece.z);
    let far = vertex_point(quad, place, select(piece.w, piece.z, is_border));
    let along = direction_of(end.xy / end.w - start.xy / start.w, vec2f(0.0));
    let near_side = cross2(along, near.xy / near.w - start.xy / start.w);
    let far_side = cross2(along, far.xy / far.w - start.xy / start.w);
    var out: Corner;
    if near_side * far_side <= 0.0 || min(min(start.w, end.w), min(near.w, far.w)) < NEAR {
        return out;
    }
    let at_end = (corner & 1u) != 0u;
    let width = select(1.0, 0.5, is_border);
    let outside = f32(corner >> 1u) * width;
    let point = select(start, end, at_end);
    let shift = vec2f(along.y, -along.x) * (sign(near_side) * outside * point.w);
    out.position = to_clip(point + vec4f(shift, 0.0, 0.0), 0.0);
    let uv = floats_at(quad.a.x + select(piece.x, piece.y, at_end) + 1u).xy;
    out.at = vec4f(f32(at_end), width - outside, uv);
    out.tag = tag_of((quad.flags & (15u | PIXELATED)) | FRINGE, place.tint, slot_of(quad));
    out.a = vertex_color(quad, place, piece, piece.x);
    out.b = vertex_color(quad, place, piece, piece.y);
    out.c = out.a;
    return out;
}

fn triangles_corner(quad: Quad, place: Place, later: u32, corner: u32) -> Corner {
    let piece = texels[quad.a.x + quad.a.y + later];
    if piece.x % 2u == 0u {
        return triangle_corner(quad, place, piece, corner);
    }
    return fringe_corner(quad, place, piece - vec4u(1u, 0u, 0u, 0u), corner);
}

fn triangles_color(in: Corner, dx: vec2f, dy: vec2f, shown: vec4f) -> vec4f {
    let weights = vec3f(1.0 - in.at.x - in.at.y, in.at.xy);
    let across = vec3f(dx.x + dx.y, dx);
    let down = vec3f(dy.x + dy.y, dy);
    let inside = saturate(weights / max(sqrt(across * across + down * down), vec3f(TINY)) + 0.5);
    let borders = (vec3u(in.tag.x >> BORDER_SHIFT) & vec3u(1u, 2u, 4u)) != vec3u(0u);
    let shares = select(vec3f(1.0), inside, borders);
    let covered = select(min(shares.x, min(shares.y, shares.z)), saturate(in.at.y), has(in.tag.x, FRINGE));
    let color = saturate(in.a * weights.x + in.b * weights.y + in.c * weights.z);
    return tinted(color * shown, unpack_color(in.tag.y, in.tag.z)) * covered;
}
