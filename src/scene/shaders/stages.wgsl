// The entry points. A corner left at zero draws nothing.

const QUADS_PER_INSTANCE = 256u;

fn is(head: u32, quad_type: u32) -> bool {
    let others = TYPES & ~(1u << quad_type) & ~(1u << TEXTURES);
    return uses(quad_type) && (others == 0u || (head & 7u) == quad_type);
}

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let number = instance * QUADS_PER_INSTANCE + vertex / 4u;
    let corner = vertex % 4u;
    let index = view.first + min(number, view.count - 1u) * view.stride;
    let quad = quads[index];
    let place = place_of(quad.head);
    var out: Corner;
    if number >= view.count || quad.head == 0u || place.opacity == 0.0 {
        return out;
    }
    if is(quad.head, BOX) {
        out = box_corner(quad, place, corner);
    } else if is(quad.head, LINE) {
        out = line_corner(index, quad, place, corner);
    } else if is(quad.head, FILL) {
        out = fill_corner(quad, place, corner);
    } else if is(quad.head, IMAGE) {
        out = image_corner(quad, place, corner);
    } else if is(quad.head, MESH) {
        out = mesh_corner(quad, place, number * (1u - view.stride), corner);
    }
    return out;
}

@fragment
fn fs_main(in: Corner) -> @location(0) vec4f {
    let flags = in.tag.x;
    let dx = dpdx(in.at);
    let dy = dpdy(in.at);
    let pixel = max(sqrt(dx.xy * dx.xy + dy.xy * dy.xy), vec2f(1e-12));

    var shown = vec4f(1.0);
    if uses(TEXTURES) && (is(flags, IMAGE) || (is(flags, MESH) && has(flags, TEXTURED))) {
        let crop = select(vec4f(0.0, 0.0, 1.0, 1.0), in.b, is(flags, IMAGE));
        shown = picture_color(in.at.zw, dx.zw, dy.zw, crop, is(flags, IMAGE) && has(flags, PIXELATED));
    }

    var color = vec4f(0.0);
    if is(flags, BOX) {
        color = box_color(in, pixel);
    } else if is(flags, LINE) {
        color = line_color(in);
    } else if is(flags, FILL) {
        color = fill_color(in, pixel);
    } else if is(flags, IMAGE) {
        color = image_color(in, pixel, shown);
    } else if is(flags, MESH) {
        color = mesh_color(in, dx.xy, dy.xy, shown);
    }
    if PHASE == FLAT {
        return color;
    }

    // The opaque parts of solid meshes are painted as they set the depth, and all else afterwards.
    if PHASE == OCCLUDE && color.a < OPAQUE {
        discard;
    }
    let goes_first = is(flags, MESH) && has(flags, SOLID) && color.a >= OPAQUE;
    return select(vec4f(0.0), color, goes_first == (PHASE == OCCLUDE));
}
