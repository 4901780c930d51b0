// Converts a region of the finished frame into the bytes that a file or an encoder takes.

struct Region {
    origin: vec2u, // in invocations
    end: vec2u,
    padded: vec2u, // the picture's size in pixels
    linear: u32,   // whether colours were multiplied by alpha in linear light
    premultiplied: u32,
}

@group(0) @binding(0) var frame: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> picture: array<u32>;
@group(0) @binding(2) var<uniform> region: Region;

fn decode(c: vec3f) -> vec3f {
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn encode(c: vec3f) -> vec3f {
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

fn straighten(c: vec4f) -> vec4f {
    if region.premultiplied == 0u {
        return c;
    }
    if c.a == 0.0 || c.a == 1.0 {
        return c * c.a;
    }
    if region.linear != 0u {
        return vec4f(encode(decode(c.rgb) / c.a), c.a);
    }
    return vec4f(c.rgb / c.a, c.a);
}

@compute @workgroup_size(8, 8)
fn straight(@builtin(global_invocation_id) id: vec3u) {
    let at = region.origin + id.xy;
    if all(at < region.end) {
        picture[at.y * region.padded.x + at.x] = pack4x8unorm(straighten(textureLoad(frame, at, 0)));
    }
}

@compute @workgroup_size(8, 8)
fn opaque(@builtin(global_invocation_id) id: vec3u) {
    let at = region.origin + id.xy;
    if all(at < region.end) {
        picture[at.y * region.padded.x + at.x] = pack4x8unorm(vec4f(textureLoad(frame, at, 0).rgb, 1.0));
    }
}

// BT.709, in the limited range of 16 to 235 for luma and 16 to 240 for chroma.
const LUMA = vec3f(0.2126, 0.7152, 0.0722);
const TO_Y = LUMA * (219.0 / 255.0);
const TO_U = (vec3f(0.0, 0.0, 1.0) - LUMA) * (112.0 / 255.0 / (1.0 - LUMA.b));
const TO_V = (vec3f(1.0, 0.0, 0.0) - LUMA) * (112.0 / 255.0 / (1.0 - LUMA.r));

// Padding repeats the edge, so that it does not darken the chroma of an odd last row or column.
fn pixel(x: u32, y: u32) -> vec3f {
    return textureLoad(frame, min(vec2u(x, y), textureDimensions(frame) - 1u), 0).rgb;
}

fn four_pixels(x: u32, y: u32) -> mat4x3f {
    return mat4x3f(pixel(x, y), pixel(x + 1u, y), pixel(x + 2u, y), pixel(x + 3u, y));
}

// Writes the luma of 4x2 pixels, and returns the mean colours of their two 2x2 squares.
fn write_luma(x: u32, y: u32) -> mat2x3f {
    let top = four_pixels(x, y);
    let bottom = four_pixels(x, y + 1u);
    let word = (y * region.padded.x + x) / 4u;
    picture[word] = pack4x8unorm(TO_Y * top + 16.0 / 255.0);
    picture[word + region.padded.x / 4u] = pack4x8unorm(TO_Y * bottom + 16.0 / 255.0);
    let sum = top + bottom;
    return mat2x3f(sum[0] + sum[1], sum[2] + sum[3]) * 0.25;
}

// An invocation takes 8x2 pixels, the least that fills a whole word in each plane.
@compute @workgroup_size(8, 8)
fn yuv(@builtin(global_invocation_id) id: vec3u) {
    let block = region.origin + id.xy;
    if all(block < region.end) {
        let left = write_luma(block.x * 8u, block.y * 2u);
        let right = write_luma(block.x * 8u + 4u, block.y * 2u);
        let means = mat4x3f(left[0], left[1], right[0], right[1]);
        let luma_words = region.padded.x * region.padded.y / 4u;
        let word = luma_words + block.y * (region.padded.x / 8u) + block.x;
        picture[word] = pack4x8unorm(TO_U * means + 128.0 / 255.0);
        picture[word + luma_words / 4u] = pack4x8unorm(TO_V * means + 128.0 / 255.0);
    }
}
