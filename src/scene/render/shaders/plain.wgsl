// What a scene with no effects has in place of effects/shaders.

struct View {
    to_pixels: mat4x4f, // x and y are pixels from the frame's centre, y down, and w is 1 at the focus
    focus: vec3f,
    pixels: f32, // in a unit, at the focus
    half_size: vec2f,
    depth_per_pixel: vec2f, // a factor for perspective, and a term for orthographic
    first: u32,
    count: u32,
    stride: u32, // zero where one item stands for all the pieces of some triangles
    round: u32,
    texture_keys: vec4u, // two in each, for the slots in order
}

// What a corner passes on. Each type gives the fields its own meanings, since every one more costs time.
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec4f,
    @location(1) @interpolate(flat) tag: vec4u, // flags, a colour in two halves, and an address
    @location(2) @interpolate(flat) a: vec4f,
    @location(3) @interpolate(flat) b: vec4f,
    @location(4) @interpolate(flat) c: vec4f,
}

fn finish_of(item: Item) -> vec4u { return vec4u(0u); }
fn finished_place(place: Place, finish: vec4u) -> Place { return place; }
fn finished_corner(corner: Corner, finish: vec4u, index: u32) -> Corner { return corner; }
fn sheet_corner(place: Place, finish: vec4u, corner: u32) -> Corner { return Corner(); }
fn light_on(quad: Quad, place: Place, piece: vec4u, vertex: u32) -> vec3f { return vec3f(1.0); }
fn painted(in: Corner) -> Corner { return in; }
fn tile_lookup(in: Corner, lookup: Lookup) -> Lookup { return lookup; }
fn unclipped_share(in: Corner) -> f32 { return 1.0; }
fn fades_as_one(in: Corner) -> bool { return false; }
