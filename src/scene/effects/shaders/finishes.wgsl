// Gradients, clips and tiles, from the records that effects/records.h describes.

// These two are as in plain.wgsl, and go on.
struct View {
    to_pixels: mat4x4f,
    focus: vec3f,
    pixels: f32,
    half_size: vec2f,
    depth_per_pixel: vec2f,
    first: u32,
    count: u32,
    stride: u32,
    round: u32,
    texture_keys: vec4u,
    eye: vec4f, // the direction of the camera, and one over its distance
    light: vec3f,
    light_color: u32,
    ambient: u32,
    first_sheet: u32,
    batch: u32,
    band_top: u32,
    band_width: u32, // zero unless translucency is sorted
    first_fragment: u32,
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec4f,
    @location(1) @interpolate(flat) tag: vec4u,
    @location(2) @interpolate(flat) a: vec4f,
    @location(3) @interpolate(flat) b: vec4f,
    @location(4) @interpolate(flat) c: vec4f,
    @location(5) @interpolate(flat) finish: vec4u, // the drawable, the record or zero, the sheet, and the item
    // The drawable's innermost clip, if the vertex stage could work it out. See `with_box_clip`.
    @location(6) in_box_clip: vec4f, // where in the box, and the pixels in a unit of it
    @location(7) @interpolate(flat) box_clip: vec4f, // its half size, its radius, and 1; or zeros
}

// What a drawable has from its ancestors. The first two are a drawable plus one.
struct Note {
    clip: u32,
    outer: u32, // whose note names the next clip
    outline: u32, // the address of its own, if it serves as a clip; or SOLID_NOTE
    sheet: u32,
}

@group(3) @binding(1) var<storage> notes: array<Note>;

const SOLID_NOTE = 0xFFFFFFFFu;

const RADIAL = 1u;
const ALONG = 2u;
const REPEAT = 4u;
const REFLECT = 8u;

const BOX_CLIP = 1u;
const CUTOUT = 2u;

fn finish_of(item: Item) -> vec4u {
    var flags = meshes[row_of(item)].flags;
    if (item.entity & 1u) != 0u {
        flags = lines[row_of(item)].flags;
    }
    let record = select(0u, item.color, has(flags, FINISHED));
    var sheet = 0u;
    if uses(SHEET) {
        sheet = notes[item.drawable].sheet + select(0u, texels[record].w, record != 0u);
    }
    return vec4u(item.drawable, record, sheet, flags);
}

fn finished_place(given: Place, finish: vec4u) -> Place {
    var place = given;
    if finish.y != 0u {
        place.color = texels[finish.y].x;
    }
    if uses(SHEET) {
        place.opacity *= sheet_fade(finish);
    }
    return place;
}

fn finished_corner(corner: Corner, finish: vec4u, index: u32) -> Corner {
    var out = corner;
    out.finish = vec4u(finish.xyz, index);
    if uses(CLIPS) {
        out = with_box_clip(out);
    }
    if uses(SHEET) {
        let shift = sheet_at(finish.z).offset / view.half_size * out.position.w;
        out.position += vec4f(shift.x, -shift.y, 0.0, 0.0);
    }
    return out;
}

fn place_at(drawable: u32) -> Place {
    return place_of(Item(0u, drawable, 0u, 0u));
}

// Where a pixel lies on the plane at `address`, in xy, and how much of that it spans, in zw.
fn on_plane(place: Place, address: u32, position: vec2f) -> vec4f {
    let origin = project(place, floats_at(address).xyz);
    let u = view.to_pixels * vec4f(place.axes * floats_at(address + 1u).xyz, 0.0);
    let v = view.to_pixels * vec4f(place.axes * floats_at(address + 2u).xyz, 0.0);
    let pixel = position - view.half_size;
    let a = u.xy - pixel * u.w;
    let b = v.xy - pixel * v.w;
    let away = pixel * origin.w - origin.xy;
    let area = cross2(a, b);
    let at = vec2f(cross2(away, b), cross2(a, away)) / area;
    let w = origin.w + u.w * at.x + v.w * at.y;
    let spans = max(vec2f(length(b), length(a)) * abs(w / area), vec2f(1e-12));
    return select(vec4f(1e18, 1e18, 1.0, 1.0), vec4f(at, spans), abs(area) > TINY && w > 0.0);
}

// ---- Gradients ----

// The last t at which the circle that grows from the focus to the unit circle passes a point, and in y whether
// there is one.
fn radial_time(point: vec2f, focus: vec3f) -> vec2f {
    let away = point - focus.xy;
    let growth = 1.0 - focus.z;
    let a = dot(focus.xy, focus.xy) - growth * growth;
    let b = focus.z * growth - dot(away, focus.xy);
    let c = dot(away, away) - focus.z * focus.z;
    let square = b * b - a * c;
    let q = b + select(-1.0, 1.0, b >= 0.0) * sqrt(max(square, 0.0));
    let roots = select(vec2f(-1e30), vec2f(c / q, q / a), vec2(abs(q) > TINY || c == 0.0, abs(a) > 1e-6));
    let times = select(vec2f(-1e30), select(roots, vec2f(0.0, roots.y), c == 0.0), focus.z + roots * growth >= vec2f(-1e-6));
    let t = select(max(times.x, times.y), 0.0, c == 0.0 && a < 0.0);
    return vec2f(t, f32(square >= 0.0 && t > -1e29));
}

fn stop_color(stop: vec4u) -> vec4f {
    return unpack_color(stop.y, stop.z);
}

fn color_at_time(stops: u32, count: u32, t: f32) -> vec4f {
    var low = 0u;
    for (var high = count - 1u; low + 1u < high;) {
        let middle = (low + high) / 2u;
        let is_past = floats_at(stops + middle).x <= t;
        low = select(low, middle, is_past);
        high = select(middle, high, is_past);
    }
    let before = texels[stops + low];
    let after = texels[stops + min(low + 1u, count - 1u)];
    let start = bitcast<f32>(before.x);
    let end = bitcast<f32>(after.x);
    return mix(stop_color(before), stop_color(after), select(saturate((t - start) / max(end - start, TINY)), 1.0, t >= end));
}

// Half a step of eight bits at most, in a pattern with no coarse grain.
fn dither(position: vec2f) -> f32 {
    return (fract(dot(floor(position), vec2f(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
}

fn gradient_color(in: Corner, address: u32) -> vec4f {
    let place = place_for(in.tag.x, place_at(in.finish.x));
    let flags = texels[address].w;
    let at = on_plane(place, address, in.position.xy).xy;
    var time = vec2f(at.x, 1.0);
    if has(flags, RADIAL) {
        time = radial_time(at, floats_at(address + 3u).xyz);
    } else if has(flags, ALONG) {
        let span = in.a.zw - in.a.xy;
        let share = saturate(dot(in.position.xy - view.half_size - in.a.xy, span) / max(dot(span, span), TINY));
        let ends = floats_at(in.finish.y + 1u);
        time.x = mix(ends.x, ends.y, share);
    }
    var t = select(time.x, fract(time.x), has(flags, REPEAT));
    t = select(t, 1.0 - abs(2.0 * fract(t * 0.5) - 1.0), has(flags, REFLECT));
    let color = color_at_time(address + 4u, texels[address + 1u].w, t);
    let noise = dither(in.position.xy);
    let alpha = time.y * unpack2x16unorm(in.tag.z).y * color.a;
    let covered = tinted(vec4f(color.rgb, 1.0) * alpha, place.tint);
    return saturate(covered + vec4f(vec3f(noise), noise * f32(alpha < OPAQUE)) * f32(alpha > 0.0));
}

// The corner as the quad's own functions should see it: where it lies in the frame, and with its colour here.
fn painted(given: Corner) -> Corner {
    var in = given;
    var color = unpack_color(in.tag.y, in.tag.z);
    if uses(SHEET) {
        in.position = vec4f(in.position.xy - sheet_at(in.finish.z).offset, in.position.zw);
    }
    let paint = select(0u, texels[in.finish.y].y, in.finish.y != 0u);
    if uses(SHEET) && shows_sheet(in.tag.x) {
        color = sheet_color(in, paint, color);
    } else if uses(GRADIENTS) && paint != 0u && !is(in.tag.x, IMAGE) && !is(in.tag.x, TRIANGLES) {
        color = gradient_color(in, in.finish.y - paint);
    }
    in.tag = tag_of(in.tag.x, color, in.tag.w);
    return in;
}

// ---- Tiles ----

fn tile_lookup(in: Corner, whole: Lookup) -> Lookup {
    if !uses(TILES) || in.finish.y == 0u || texels[in.finish.y].y == 0u {
        return whole;
    }
    let address = in.finish.y - texels[in.finish.y].y;
    let counts = texels[address]; // the map's columns and rows, and the atlas's columns
    let layout_in_atlas = floats_at(address + 1u); // a tile's size, and the step to the next
    let cells = vec2f(counts.xy);
    let cell = clamp(floor(whole.uv * cells), vec2f(0.0), cells - 1.0);
    let number = u32(cell.y) * counts.x + u32(cell.x);
    let tile = (texels[address + 3u + number / 8u][number / 2u % 4u] >> (number % 2u * 16u)) & 0xFFFFu;
    let shown = max(tile, 1u) - 1u;
    let corner = floats_at(address + 2u).xy + vec2f(vec2u(shown % counts.z, shown / counts.z)) * layout_in_atlas.zw;
    let size = layout_in_atlas.xy;
    return Lookup(corner + (whole.uv * cells - cell) * size, whole.dx * cells * size, whole.dy * cells * size,
                  vec4f(corner, corner + size), whole.pixelated, f32(tile != 0u));
}

// ---- Clips ----

fn in_clip(place: Place, address: u32, position: vec2f) -> f32 {
    let seen = on_plane(place, address, position);
    let flags = texels[address].w;
    let facts = texels[address + 3u];
    if has(flags, BOX_CLIP) {
        return in_box(seen.xy, 1.0 / seen.zw, bitcast<vec2f>(facts.xy), bitcast<f32>(facts.z));
    }
    if !uses(SHAPED_CLIPS) || facts.y == 0u {
        return 0.0;
    }
    return in_fill(address - facts.x, vec2f(facts.yz), seen.xy, seen.zw, has(flags, EVEN_ODD));
}

// Without perspective, a place in a clip can be interpolated. That spares each pixel the way there.
fn with_box_clip(corner: Corner) -> Corner {
    var out = corner;
    let clip = max(notes[corner.finish.x].clip, 1u) - 1u;
    let address = notes[clip].outline;
    if view.eye.w != 0.0 || notes[corner.finish.x].clip == 0u || address == 0u || !has(texels[address].w, BOX_CLIP) {
        return out;
    }
    let seen = on_plane(place_at(clip), address, (corner.position.xy * vec2f(1.0, -1.0) + 1.0) * view.half_size);
    out.in_box_clip = vec4f(seen.xy, 1.0 / seen.zw);
    out.box_clip = vec4f(floats_at(address + 3u).xyz, 1.0);
    return out;
}

fn outer_note(note: Note) -> Note {
    var outer = notes[max(note.outer, 1u) - 1u];
    outer.clip *= u32(note.outer != 0u);
    return outer;
}

// The clips that its kind pushed come first, then those of the drawable and its ancestors. One loop does both, so
// that the shader holds one copy of a clip's code.
fn clipped_share(in: Corner) -> f32 {
    let own = select(0u, texels[in.finish.y].z, in.finish.y != 0u);
    var address = select(0u, in.finish.y - own, own != 0u);
    var note = notes[in.finish.x];
    var share = 1.0;
    if in.box_clip.w != 0.0 {
        share = in_box(in.in_box_clip.xy, in.in_box_clip.zw, in.box_clip.xy, in.box_clip.z);
        note = outer_note(note);
    }
    while share > 0.0 && (address != 0u || note.clip != 0u) {
        let is_own = address != 0u;
        let drawable = select(note.clip - 1u, in.finish.x, is_own);
        let outline = select(notes[drawable].outline, address, is_own);
        var inside = select(0.0, in_clip(place_at(drawable), outline, in.position.xy), outline != 0u);
        if is_own {
            // What is cut out gets the same colour afterwards, so this paints just what that will lack.
            let lacking = (1.0 - inside) / max(1.0 - unpack2x16unorm(in.tag.z).y * inside, 1e-4);
            inside = select(inside, lacking, has(texels[address].w, CUTOUT));
            let outer = texels[address + 1u].w;
            address = select(0u, address - outer, outer != 0u);
        } else {
            note = outer_note(note);
        }
        share *= inside;
    }
    return share;
}

fn unclipped_share(in: Corner) -> f32 {
    var share = 1.0;
    if uses(SHEET) {
        let sheet = sheet_at(in.finish.z);
        share = f32(all(in.position.xy > sheet.low) && all(in.position.xy < sheet.high));
    }
    // A group's members have been clipped.
    if uses(CLIPS) && !is(in.tag.x, SHEET) {
        share *= clipped_share(in);
    }
    return share;
}
