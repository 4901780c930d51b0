// ImGui's colours are made to be blended as sRGB values, so the pass is raw, and texels are encoded here.
@group(0) @binding(0) var<uniform> to_clip: vec4f; // a scale, then an offset
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

struct Corner {
    @builtin(position) at: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex fn vs_main(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f(at * to_clip.xy + to_clip.zw, 0, 1), uv, color);
}

@fragment fn fs_main(corner: Corner) -> @location(0) vec4f {
    let texel = saturate(textureSample(picture, smoothly, corner.uv));
    let encoded = select(1.055 * pow(texel.rgb, vec3f(1 / 2.4)) - 0.055, 12.92 * texel.rgb, texel.rgb < vec3f(0.0031308));
    return corner.color * vec4f(encoded, texel.a);
}
