// What all the parts of the scene's shader share. sync/components.h, figures.h and places.h have the same layouts for C.
//
// Each type of quad has two functions: one places a corner, and one gives a pixel's colour times the share of
// the pixel that is covered. Colours are sRGB values with premultiplied alpha, and are blended as they are.

override TYPES: u32 = 0u; // a bit for each type that the scene holds
override SHADING: u32 = 0u;

const BOX = 1u;
const IMAGE = 2u;
const FILL = 3u;
const LINE = 4u;
const TRIANGLES = 5u;
const SHEET = 6u;
const TEXTURES = 7u;
const ALL_SLOTS = 8u;
const CROPS = 9u;
const GRADIENTS = 10u;
const CLIPS = 11u;
const SHAPED_CLIPS = 12u;
const TILES = 13u;
const LIGHT = 14u;

const FINISHED = 32768u; // a flag of any quad: its item's colour is the address of a record
const UNTINTED = 65536u; // likewise

const FLAT = 0u;
const OCCLUDE = 1u;
const PAINT = 2u;

const NEAR = 0.01;
const OPAQUE = 0.998;
const TINY = 1e-20;

// One quad to draw.
struct Item {
    entity: u32, // its row plus one, times two, and one more for a line; zero draws nothing
    drawable: u32,
    color: u32,
    piece: u32,
}

// A mesh or a line.
struct Quad {
    origin: vec3f,
    flags: u32,
    extent: vec3f,
    extra: u32,
    a: vec4u,
    b: vec4u,
}

struct Basis {
    x: vec3f,
    widening: f32,
    y: vec3f,
    tint_rg: u32,
    z: vec3f,
    tint_ba: u32,
}

@group(0) @binding(0) var<storage> items: array<Item>;
@group(0) @binding(1) var<storage> meshes: array<Quad>;
@group(0) @binding(2) var<storage> lines: array<Quad>;
@group(0) @binding(3) var<storage> texels: array<vec4u>;
@group(0) @binding(4) var<storage> anchors: array<vec4f>;
@group(0) @binding(5) var<storage> bases: array<Basis>;
@group(1) @binding(0) var picture0: texture_2d<f32>;
@group(1) @binding(1) var picture1: texture_2d<f32>;
@group(1) @binding(2) var picture2: texture_2d<f32>;
@group(1) @binding(3) var picture3: texture_2d<f32>;
@group(1) @binding(4) var picture4: texture_2d<f32>;
@group(1) @binding(5) var picture5: texture_2d<f32>;
@group(1) @binding(6) var picture6: texture_2d<f32>;
@group(1) @binding(7) var picture7: texture_2d<f32>;
@group(1) @binding(8) var smoothly: sampler;
@group(2) @binding(0) var<uniform> view: View;
@group(3) @binding(0) var surface_depths: texture_2d<f32>;

// An item's colour, and its drawable's props.
struct Place {
    axes: mat3x3f,
    origin: vec3f, // from the camera's focus
    widening: f32,
    opacity: f32,
    tint: vec4f,
    color: u32,
}

// Where to read a texture.
struct Lookup {
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
    crop: vec4f,
    pixelated: bool,
    share: f32,
}

fn uses(quad_type: u32) -> bool {
    return (TYPES & (1u << quad_type)) != 0u;
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn floats_at(address: u32) -> vec4f {
    return bitcast<vec4f>(texels[address]);
}

fn unpack_color(rg: u32, ba: u32) -> vec4f {
    return vec4f(unpack2x16unorm(rg), unpack2x16unorm(ba));
}

fn tag_of(flags: u32, color: vec4f, address: u32) -> vec4u {
    return vec4u(flags, pack2x16unorm(color.rg), pack2x16unorm(color.ba), address);
}

fn place_of(item: Item) -> Place {
    let anchor = anchors[item.drawable];
    let basis = bases[item.drawable];
    return Place(mat3x3f(basis.x, basis.y, basis.z), anchor.xyz - view.focus, basis.widening, anchor.w,
                 unpack_color(basis.tint_rg, basis.tint_ba), item.color);
}

fn place_for(flags: u32, given: Place) -> Place {
    var place = given;
    place.tint *= f32(!has(flags, UNTINTED));
    return place;
}

fn row_of(item: Item) -> u32 {
    return (item.entity >> 1u) - 1u;
}

fn project(place: Place, point: vec3f) -> vec4f {
    return view.to_pixels * vec4f(place.axes * point + place.origin, 1.0);
}

fn tinted(color: vec4f, tint: vec4f) -> vec4f {
    return vec4f(color.rgb * (1.0 - tint.a) + tint.rgb * color.a, color.a);
}

fn faded(packed: u32, opacity: f32) -> vec4f {
    let color = unpack4x8unorm(packed);
    return vec4f(color.rgb, 1.0) * (color.a * opacity);
}

fn paint_of(packed: u32, place: Place) -> vec4f {
    return tinted(faded(packed, place.opacity), place.tint);
}

fn nearer_by(depth: f32, pixels: f32) -> f32 {
    let shift = pixels * view.depth_per_pixel;
    return depth * (1.0 + shift.x) + shift.y;
}

// The clip position of a projected point. In painting, all is tested as if it were a little nearer, so
// that what lies in one plane keeps to painter's order. A stroke gives way by its radius as well.
fn to_clip(point: vec4f, radius: f32) -> vec4f {
    var z = point.z;
    if SHADING != FLAT {
        z = nearer_by(z, select(-1.5 * radius, 1.5 * radius + 1.5, SHADING >= PAINT));
    }
    return vec4f(point.x / view.half_size.x, -point.y / view.half_size.y, z, point.w);
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// -1 or 1 in x and y.
fn corner_signs(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u) * 2.0, f32(corner & 2u)) - 1.0;
}

// How much of a pixel, `offset` pixels from the middle of a band, lies within it.
fn in_band(offset: f32, half_width: f32) -> f32 {
    return saturate(min(half_width + 0.5 - abs(offset), 2.0 * half_width));
}

// The corner at `at` of a rectangle on the plane through `origin` along `u` and `v`, moved outwards so that
// every pixel that the rectangle touches is drawn.
fn plane_corner(place: Place, origin: vec3f, u: vec3f, v: vec3f, at: vec2f, signs: vec2f) -> Corner {
    let along_u = view.to_pixels * vec4f(place.axes * u, 0.0);
    let along_v = view.to_pixels * vec4f(place.axes * v, 0.0);
    let point = project(place, origin) + along_u * at.x + along_v * at.y;
    let w = max(point.w, NEAR);
    let step_u = (along_u.xy - point.xy * (along_u.w / w)) / w;
    let step_v = (along_v.xy - point.xy * (along_v.w / w)) / w;
    let lengths = vec2f(length(step_v), length(step_u));
    let area = max(abs(cross2(step_u, step_v)), 0.02 * lengths.x * lengths.y);
    let margin = signs * lengths * select(0.0, 0.51 / area, area > TINY);
    var out: Corner;
    out.position = to_clip(point + along_u * margin.x + along_v * margin.y, 0.0);
    out.at = vec4f(at + margin, 0.0, 0.0);
    return out;
}
