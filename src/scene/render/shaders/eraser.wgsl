// Puts the background back within the scissor rectangle, with one triangle that covers the frame.
@group(0) @binding(0) var<uniform> color: vec4f;

@vertex
fn vs_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_main() -> @location(0) vec4f {
    return color;
}
