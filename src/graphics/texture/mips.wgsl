// Draws one mip level from the level before it.
@group(0) @binding(0) var source: texture_2d<f32>;

@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1);
}

// How much of output texel `at` each of three source texels covers. An odd size needs the third.
fn coverage(at: u32, size: u32) -> vec3f {
    if size == 1u { return vec3f(1, 0, 0); }
    if size % 2u == 0u { return vec3f(0.5, 0.5, 0); }
    let half = size / 2u;
    return vec3f(f32(half - at), f32(half), f32(at + 1u)) / f32(size);
}

struct Means { plain: vec4f, by_alpha: vec3f }

fn means(at: vec2u) -> Means {
    let size = textureDimensions(source);
    var across = coverage(at.x, size.x);
    var down = coverage(at.y, size.y);
    let taps = min(size, 2u + size % 2u);
    var sum = Means();
    for (var y = 0u; y < taps.y; y++) {
        for (var x = 0u; x < taps.x; x++) {
            let texel = textureLoad(source, at * 2u + vec2u(x, y), 0);
            let share = texel * across[x] * down[y];
            sum.plain += share;
            sum.by_alpha += share.rgb * texel.a;
        }
    }
    return sum;
}

@fragment fn plain(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return means(vec2u(at.xy)).plain;
}

// The colours of transparent texels must not bleed into those that show.
@fragment fn straight_alpha(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let mean = means(vec2u(at.xy));
    if mean.plain.a <= 0 { return mean.plain; }
    return vec4f(mean.by_alpha / mean.plain.a, mean.plain.a);
}
