// Edit this file and build while the app runs, and it reloads.
struct View { cursor: vec2f, height: f32, seconds: f32 }
@group(0) @binding(0) var<uniform> view: View;

// One triangle that covers the frame.
@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i / 2) * 4 - 1, f32(i % 2) * 4 - 1, 0, 1);
}

@fragment fn fs_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let away = distance(pixel.xy, view.cursor) / view.height;
    let crest = 0.5 + 0.5 * sin(50 * away - 4 * view.seconds);
    return vec4f(mix(vec3f(0.005, 0.01, 0.04), vec3f(0.1, 0.6, 0.9), crest * exp(-4 * away)), 1);
}
