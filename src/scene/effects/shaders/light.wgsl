// The light on a mesh's vertex. The side that is seen is the one that is lit.

const LIT = 16384u;

fn world_vertex(quad: Quad, place: Place, vertex: u32) -> vec3f {
    return place.axes * (floats_at(quad.a.x + vertex).xyz + quad.origin) + place.origin;
}

fn unit_or(vector: vec3f, otherwise: vec3f) -> vec3f {
    let square = dot(vector, vector);
    return select(otherwise, vector * inverseSqrt(square), square > 1e-30);
}

// `piece` is a triangle, or an edge with the corners on its two sides, of which the nearer counts.
fn facing_normal(quad: Quad, place: Place, piece: vec4u) -> vec3f {
    let start = world_vertex(quad, place, piece.x);
    let edge = world_vertex(quad, place, piece.y) - start;
    let to_eye = view.eye.xyz - start * view.eye.w;
    var normal = cross(edge, world_vertex(quad, place, piece.z) - start);
    if piece.w != NO_VERTEX {
        let far = world_vertex(quad, place, piece.w) - start;
        normal = select(normal, cross(edge, far), dot(normal, far) * dot(normal, to_eye) > 0.0);
    }
    return unit_or(normal * select(-1.0, 1.0, dot(normal, to_eye) >= 0.0), unit_or(to_eye, vec3f(0.0)));
}

fn light_on(quad: Quad, place: Place, piece: vec4u, vertex: u32) -> vec3f {
    if !uses(LIGHT) || !has(quad.flags, LIT) {
        return vec3f(1.0);
    }
    let face = facing_normal(quad, place, piece);
    let packed = texels[quad.a.x + vertex + 1u].zw;
    let own = vec3f(unpack2x16snorm(packed.x), unpack2x16snorm(packed.y).x);
    let axes = place.axes;
    let turned = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * own;
    let normal = unit_or(turned * select(-1.0, 1.0, dot(turned, face) >= 0.0), face);
    let ambient = unpack4x8unorm(view.ambient).rgb;
    return ambient + (1.0 - ambient) * unpack4x8unorm(view.light_color).rgb * max(dot(normal, view.light), 0.0);
}
