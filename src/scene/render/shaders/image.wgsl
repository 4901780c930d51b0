// Images, and reading a texture for triangles too. `a.xy` is the half size, `b` the crop, `c` the colour, and
// the tag holds the drawable's tint and the texture's slot.

const PIXELATED = 8192u;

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
    out.b = vec4f(min(crop.xy, crop.zw), max(crop.xy, crop.zw));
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

// A mip level of a cropped picture, read only from the texels that lie wholly inside the crop. Where a level's
// texels do not line up with the picture's, they reach further.
fn level_within(picture: texture_2d<f32>, lookup: Lookup, level: u32) -> vec4f {
    let whole = textureDimensions(picture);
    let size = max(whole >> vec2u(level), vec2u(1u));
    let margin = select(vec2f(0.5), vec2f(1.5), (size << vec2u(level)) != whole);
    let low = ceil(lookup.crop.xy * vec2f(size) - 1e-3) + margin;
    let high = floor(lookup.crop.zw * vec2f(size) + 1e-3) - margin;
    let at = clamp(lookup.uv * vec2f(size), min(low, high), max(low, high));
    return textureSampleLevel(picture, smoothly, at / vec2f(size), f32(level));
}

fn shrunk_crop_color(picture: texture_2d<f32>, lookup: Lookup, texels_in_pixel: f32) -> vec4f {
    let whole = textureDimensions(picture);
    let sides = abs(lookup.crop.zw - lookup.crop.xy) * vec2f(whole);
    let room = floor(log2(max(min(sides.x, sides.y) + 0.01, 1.0)));
    let lines_up = all(whole % (1u << u32(room)) == vec2u(0u));
    let coarsest = clamp(room - select(2.0, 1.0, lines_up), 0.0, f32(textureNumLevels(picture) - 1u));
    let level = clamp(log2(texels_in_pixel), 0.0, coarsest);
    return mix(level_within(picture, lookup, u32(level)), level_within(picture, lookup, u32(ceil(level))), fract(level));
}

// Enlarged texels are mixed after premultiplying, or the colour of transparent ones would show as a fringe.
fn picture_color(picture: texture_2d<f32>, lookup: Lookup) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let uv = lookup.uv;
    let crop = lookup.crop;
    let texels_in_pixel = sqrt(lookup.dx * lookup.dx + lookup.dy * lookup.dy) * size;
    let most = max(texels_in_pixel.x, texels_in_pixel.y);
    if most > 1.5 {
        if uses(CROPS) && any(crop != vec4f(0.0, 0.0, 1.0, 1.0)) {
            return encoded(shrunk_crop_color(picture, lookup, most));
        }
        let inside = clamp(uv, crop.xy + 0.5 / size, crop.zw - 0.5 / size);
        return encoded(textureSampleGrad(picture, smoothly, inside, lookup.dx, lookup.dy));
    }
    let low = floor(uv * size - 0.5) + 0.5;
    let softness = select(vec2f(1.0), clamp(texels_in_pixel, vec2f(1e-6), vec2f(1.0)), lookup.pixelated);
    let share = saturate((uv * size - low - 0.5) / softness + 0.5);
    let limits = crop * size.xyxy;
    let top = mix(texel_within(picture, low, limits), texel_within(picture, low + vec2f(1.0, 0.0), limits), share.x);
    let bottom = mix(texel_within(picture, low + vec2f(0.0, 1.0), limits), texel_within(picture, low + 1.0, limits), share.x);
    return mix(top, bottom, share.y);
}

fn slot_color(slot: u32, lookup: Lookup) -> vec4f {
    if uses(ALL_SLOTS) {
        switch slot {
            case 1u: { return picture_color(picture1, lookup); }
            case 2u: { return picture_color(picture2, lookup); }
            case 3u: { return picture_color(picture3, lookup); }
            case 4u: { return picture_color(picture4, lookup); }
            case 5u: { return picture_color(picture5, lookup); }
            case 6u: { return picture_color(picture6, lookup); }
            case 7u: { return picture_color(picture7, lookup); }
            default: {}
        }
    }
    return picture_color(picture0, lookup);
}

// Soft edges that meet let the background through, so pixel art that stands upright has hard ones. Neighbours
// overlap by a hair, which lies off the pixels' centres.
fn image_color(in: Corner, dx: vec2f, dy: vec2f, pixel: vec2f, shown: vec4f) -> vec4f {
    var covered = in_box(in.at.xy, 1.0 / pixel, in.a.xy, 0.0);
    if has(in.tag.x, PIXELATED) && all(min(abs(dx), abs(dy)) < pixel * 1e-3) {
        covered = f32(all(abs(in.at.xy + (dx + dy) / 61.0) <= in.a.xy + pixel / 256.0));
    }
    return tinted(shown * in.c, unpack_color(in.tag.y, in.tag.z)) * covered;
}
