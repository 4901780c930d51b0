// The entry points. A corner left at zero draws nothing.

const QUADS_PER_INSTANCE = 256u;

const QUAD_TYPES = 126u;

fn is(flags: u32, quad_type: u32) -> bool {
    let others = TYPES & QUAD_TYPES & ~(1u << quad_type);
    return uses(quad_type) && (others == 0u || (flags & 7u) == quad_type);
}

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let number = instance * QUADS_PER_INSTANCE + vertex / 4u;
    let corner = vertex % 4u;
    let index = view.first + min(number, view.count - 1u) * view.stride;
    let item = items[index];
    var out: Corner;
    if number >= view.count || item.entity == 0u {
        return out;
    }
    let finish = finish_of(item);
    var place = finished_place(place_of(item), finish);
    if place.opacity == 0.0 {
        return out;
    }
    if is(LINE * (item.entity & 1u), LINE) {
        let line = lines[row_of(item)];
        return finished_corner(line_corner(index, line, place_for(line.flags, place), corner), finish, index);
    }
    let quad = meshes[row_of(item)];
    place = place_for(quad.flags, place);
    if is(quad.flags, BOX) {
        out = box_corner(quad, place, corner);
    } else if is(quad.flags, FILL) {
        out = fill_corner(quad, place, corner);
    } else if is(quad.flags, IMAGE) {
        out = image_corner(quad, place, corner);
    } else if is(quad.flags, TRIANGLES) {
        out = triangles_corner(quad, place, item.piece + number * (1u - view.stride), corner);
    } else if is(quad.flags, SHEET) {
        out = sheet_corner(place, finish, corner);
    }
    return finished_corner(out, finish, index);
}

fn color_of(given: Corner, dx: vec4f, dy: vec4f) -> vec4f {
    let in = painted(given);
    let flags = in.tag.x;
    let pixel = max(sqrt(dx.xy * dx.xy + dy.xy * dy.xy), vec2f(1e-12));

    var shown = vec4f(1.0);
    if uses(TEXTURES) && (is(flags, IMAGE) || (is(flags, TRIANGLES) && has(flags, TEXTURED))) {
        let crop = select(vec4f(0.0, 0.0, 1.0, 1.0), in.b, is(flags, IMAGE));
        let lookup = tile_lookup(in, Lookup(in.at.zw, dx.zw, dy.zw, crop, has(flags, PIXELATED), 1.0));
        shown = slot_color(in.tag.w, lookup) * lookup.share;
    }

    var color = vec4f(0.0);
    if is(flags, BOX) {
        color = box_color(in, pixel);
    } else if is(flags, LINE) {
        color = line_color(in);
    } else if is(flags, FILL) {
        color = fill_color(in, pixel);
    } else if is(flags, IMAGE) {
        color = image_color(in, dx.xy, dy.xy, pixel, shown);
    } else if is(flags, TRIANGLES) {
        color = triangles_color(in, dx.xy, dy.xy, shown);
    } else if is(flags, SHEET) {
        color = unpack_color(in.tag.y, in.tag.z);
    }
    return color * unclipped_share(in);
}

@fragment
fn fs_flat(in: Corner) -> @location(0) vec4f {
    return color_of(in, dpdx(in.at), dpdy(in.at));
}

// The opaque parts of solid meshes are painted as they set the depth, and all else afterwards.
fn goes_first(in: Corner, color: vec4f) -> bool {
    return is(in.tag.x, TRIANGLES) && has(in.tag.x, SOLID) && color.a >= OPAQUE;
}

// How far apart, in pixels, `to_clip` puts a stroke's depths in occluding and in painting.
fn leeway_of(in: Corner) -> f32 {
    return select(0.0, 3.0 * in.at.x, is(in.tag.x, LINE));
}

struct Occluder {
    @location(0) color: vec4f,
    @location(1) surface_depth: f32, // the depth up to which other things count as lying on it
}

@fragment
fn fs_occlude(in: Corner) -> Occluder {
    let color = color_of(in, dpdx(in.at), dpdy(in.at));
    if color.a < OPAQUE {
        discard;
    }
    let surface_depth = nearer_by(in.position.z, leeway_of(in) + 3.0);
    return Occluder(select(vec4f(0.0), color, goes_first(in, color)), surface_depth);
}

// The first round paints the nearest opaque surface and what lies on it. The second paints the soft edges and
// translucent things in front, which a surface that comes later in painter's order would otherwise wipe out.
@fragment
fn fs_paint(in: Corner) -> @location(0) vec4f {
    let dx = dpdx(in.at);
    let dy = dpdy(in.at);
    let in_front = nearer_by(in.position.z, -leeway_of(in)) > textureLoad(surface_depths, vec2u(in.position.xy), 0).x;
    if in_front != (view.round != 0u) || fades_as_one(in) {
        return vec4f(0.0);
    }
    let color = color_of(in, dx, dy);
    return select(color, vec4f(0.0), goes_first(in, color));
}
