// Translucency in order of depth. One pass gathers what is translucent into a list for each pixel of a band of
// the frame, and a second sorts each list and blends it.
//
// A unit is a solid or a group that fades as one: each of its fragments paints only what the nearer ones lack.

// A count of the words in use, the first fragment of each pixel, and then the fragments.
@group(3) @binding(4) var<storage, read_write> fragments: array<atomic<u32>>;

const FRAGMENT_WORDS = 5u;
const MOST_SORTED = 24u;

struct Fragment {
    depth: f32,
    color: u32,
    order: u32,
    unit: u32, // its number, and its opacity in the low byte; or zero
}

fn unit_of(in: Corner) -> u32 {
    var number = 0u;
    var opacity = 1.0;
    if notes[in.finish.x].outline == SOLID_NOTE {
        number = 2u * in.finish.x + 1u;
        opacity = anchors[in.finish.x].w;
    }
    if uses(SHEET) && sheet_at(in.finish.z).unit != 0u {
        number = 2u * sheet_at(in.finish.z).unit;
        opacity = sheet_at(sheet_at(in.finish.z).unit).fade;
    }
    return select(0u, (number << 8u) | u32(round(opacity * 255.0)), opacity < OPAQUE);
}

fn fades_as_one(in: Corner) -> bool {
    return view.band_width != 0u && unit_of(in) != 0u;
}

fn head_of(position: vec4f) -> u32 {
    return 1u + (u32(position.y) - view.band_top) * view.band_width + u32(position.x);
}

// What there is no room for is blended at once.
@fragment
fn fs_gather(in: Corner) -> @location(0) vec4f {
    let color = color_of(in, dpdx(in.at), dpdy(in.at));
    let surface = textureLoad(surface_depths, vec2u(in.position.xy), 0).x;
    let unit = unit_of(in);
    let leeway = select(-leeway_of(in), 3.0, unit != 0u);
    if color.a < 0.002 || nearer_by(in.position.z, leeway) <= surface {
        return vec4f(0.0);
    }
    let at = view.first_fragment + atomicAdd(&fragments[0], FRAGMENT_WORDS);
    if at + FRAGMENT_WORDS > arrayLength(&fragments) {
        atomicSub(&fragments[0], FRAGMENT_WORDS);
        return color;
    }
    atomicStore(&fragments[at], atomicExchange(&fragments[head_of(in.position)], at));
    atomicStore(&fragments[at + 1u], bitcast<u32>(in.position.z));
    atomicStore(&fragments[at + 2u], pack4x8unorm(color));
    atomicStore(&fragments[at + 3u], in.finish.w);
    atomicStore(&fragments[at + 4u], unit);
    return vec4f(0.0);
}

@vertex
fn vs_whole(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn lies_before(a: Fragment, b: Fragment) -> bool {
    return a.depth > b.depth || (a.depth == b.depth && a.order > b.order);
}

@fragment
fn fs_resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var sorted: array<Fragment, 25>; // nearest first, with room for one that is pushed out
    var count = 0u;
    var rest = vec4f(0.0); // the sum of those beyond
    var rest_shows = 1.0;
    for (var at = atomicExchange(&fragments[head_of(position)], 0u); at != 0u; at = atomicLoad(&fragments[at])) {
        let next = Fragment(bitcast<f32>(atomicLoad(&fragments[at + 1u])), atomicLoad(&fragments[at + 2u]),
                            atomicLoad(&fragments[at + 3u]), atomicLoad(&fragments[at + 4u]));
        var i = count;
        for (; i > 0u && lies_before(next, sorted[max(i, 1u) - 1u]); i--) {
            sorted[i] = sorted[i - 1u];
        }
        sorted[i] = next;
        let beyond = select(vec4f(0.0), unpack4x8unorm(sorted[MOST_SORTED].color),
                            count == MOST_SORTED && sorted[MOST_SORTED].unit == 0u);
        rest += beyond;
        rest_shows *= 1.0 - beyond.a;
        count = min(count + 1u, MOST_SORTED);
    }

    // What lies in one plane keeps to painter's order.
    for (var start = 1u; start < count; start++) {
        let next = sorted[start];
        var i = start;
        for (; i > 0u; i--) {
            let other = sorted[i - 1u];
            if next.order <= other.order || nearer_by(next.depth, 1.5) < other.depth {
                break;
            }
            sorted[i] = other;
        }
        sorted[i] = next;
    }

    var blended = vec4f(0.0);
    for (var i = 0u; i < count; i++) {
        let unit = sorted[i].unit;
        let opacity = max(f32(unit & 255u), 1.0) / 255.0;
        var lacking = 1.0;
        for (var nearer = 0u; nearer < i && unit != 0u; nearer++) {
            let covered = saturate(unpack4x8unorm(sorted[nearer].color).a / opacity);
            lacking *= select(1.0, 1.0 - covered, sorted[nearer].unit == unit);
        }
        let share = lacking / max(1.0 - opacity * (1.0 - lacking), 1e-4);
        blended += unpack4x8unorm(sorted[i].color) * (share * (1.0 - blended.a));
    }
    return blended + rest * ((1.0 - rest_shows) / max(rest.a, TINY) * (1.0 - blended.a));
}
