// Images, and reading a texture for triangles too. `a.xy` is the half size, `b` the crop, `c` the colour, and
// the tag holds the drawable's tint and the texture's slot.

const PIXELATED = 8u;

fn slot_of(quad: Quad) -> u32 {
    var slot = 0u;
    for (var i = 8u; uses(ALL_SLOTS) && i > 0u; i--) {
        let key = (view.texture_keys[(i - 1u) / 2u] >> ((i - 1u) % 2u * 16u)) & 0xFFFFu;
        slot = select(slot, i - 1u, key == quad.extra);
    }
    return slot;
}

fn image_corner(quad: Quad, place: Place, corner: u32) -> Corner {
    let signs = corner_signs(corner);
    var out = plane_corner(place, quad.origin, vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0),
                           signs * quad.extent.xy, signs);
    let crop = bitcast<vec4f>(quad.a);
    let share = out.at.xy / max(quad.extent.xy, vec2f(TINY)) * vec2f(0.5, -0.5) + 0.5;
    out.at = vec4f(out.at.xy, mix(crop.xy, crop.zw, share));
    out.tag = tag_of(quad.flags, place.tint, slot_of(quad));
    out.a = vec4f(quad.extent, 0.0);
    out.b = crop;
    out.c = faded(place.color, place.opacity);
    return out;
}

fn encoded(texel: vec4f) -> vec4f {
    let light = saturate(texel);
    let curved = 1.055 * pow(max(light.rgb, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curved, 12.92 * light.rgb, light.rgb <= vec3f(0.0031308)), 1.0) * light.a;
}

fn texel_within(picture: texture_2d<f32>, at: vec2f, crop: vec4f) -> vec4f {
    return encoded(textureLoad(picture, vec2i(clamp(at, crop.xy + 0.5, crop.zw - 0.5)), 0));
}

// Enlarged texels are mixed after premultiplying, or the colour of transparent ones would show as a fringe.
fn picture_color(picture: texture_2d<f32>, uv: vec2f, dx: vec2f, dy: vec2f, crop: vec4f, pixelated: bool) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let texels_in_pixel = sqrt(dx * dx + dy * dy) * size;
    if max(texels_in_pixel.x, texels_in_pixel.y) > 1.5 {
        let inside = clamp(uv, crop.xy + 0.5 / size, crop.zw - 0.5 / size);
        return encoded(textureSampleGrad(picture, smoothly, inside, dx, dy));
    }
    let low = floor(uv * size - 0.5) + 0.5;
    let softness = select(vec2f(1.0), clamp(texels_in_pixel, vec2f(1e-6), vec2f(1.0)), pixelated);
    let share = saturate((uv * size - low - 0.5) / softness + 0.5);
    let limits = crop * size.xyxy;
    let top = mix(texel_within(picture, low, limits), texel_within(picture, low + vec2f(1.0, 0.0), limits), share.x);
    let bottom = mix(texel_within(picture, low + vec2f(0.0, 1.0), limits), texel_within(picture, low + 1.0, limits), share.x);
    return mix(top, bottom, share.y);
}

fn slot_color(slot: u32, uv: vec2f, dx: vec2f, dy: vec2f, crop: vec4f, pixelated: bool) -> vec4f {
    if uses(ALL_SLOTS) {
        switch slot {
            case 1u: { return picture_color(picture1, uv, dx, dy, crop, pixelated); }
            case 2u: { return picture_color(picture2, uv, dx, dy, crop, pixelated); }
            case 3u: { return picture_color(picture3, uv, dx, dy, crop, pixelated); }
            case 4u: { return picture_color(picture4, uv, dx, dy, crop, pixelated); }
            case 5u: { return picture_color(picture5, uv, dx, dy, crop, pixelated); }
            case 6u: { return picture_color(picture6, uv, dx, dy, crop, pixelated); }
            case 7u: { return picture_color(picture7, uv, dx, dy, crop, pixelated); }
            default: {}
        }
    }
    return picture_color(picture0, uv, dx, dy, crop, pixelated);
}

fn image_color(in: Corner, pixel: vec2f, shown: vec4f) -> vec4f {
    let covered = in_box(in.at.xy, 1.0 / pixel, in.a.xy, 0.0);
    return tinted(shown * in.c, unpack_color(in.tag.y, in.tag.z)) * covered;
}
