// One segment of a stroke, with its caps, its dashes and the join at its start. It is worked out in pixels,
// so strokes face the camera.
//
// A pixel should get the stroke's colour once, by the most that any segment covers of it. So each segment
// also works out what the earlier ones there have covered, and paints only what is missing.

const CAP_MASK = 24u;
const ROUND_CAP = 8u;
const JOIN_MASK = 96u;
const ROUND_JOIN = 32u;
const BEVEL_JOIN = 64u;
const CAPPED_END = 128u;
const CAPPED_START = 256u;
const AFTER_OTHER = 1024u; // the segment that it joins is drawn before it
const OTHER_CAPPED = 2048u; // and starts with a cap
// These come from the vertex stage.
const DASHED = 512u;
const HIDDEN = 4096u;

// An end where another segment takes over is all but hard: it fades out over 1/64 of a pixel.
const SEAM = 64.0;

struct Segment {
    flags: u32,
    ends: vec4f,
    before: vec2f, // the start of the segment that it joins
    radii: vec2f,
    pattern: vec3f, // the dash, the period and the offset, in lengths of the segment
    depths: vec2f,
}

fn direction_of(span: vec2f, otherwise: vec2f) -> vec2f {
    let square = dot(span, span);
    return select(otherwise, span * inverseSqrt(square), square > 1e-12);
}

// The share of the way from `point` to `other` that lies behind the near plane.
fn share_behind(point: vec4f, other: vec4f) -> f32 {
    let behind = 2.0 * NEAR - point.w;
    return select(0.0, behind / max(other.w - point.w, TINY), SHADING != FLAT && behind > 0.0);
}

fn segment_of(quad: Quad, place: Place) -> Segment {
    var start = project(place, quad.origin);
    var end = project(place, quad.extent);
    let cut = vec2f(share_behind(start, end), share_behind(end, start));
    let span = end - start;
    start += span * cut.x;
    end -= span * cut.y;

    let size = bitcast<vec2f>(quad.a.xy); // the half width and the miter limit
    var out: Segment;
    out.flags = LINE | quad.flags | select(0u, HIDDEN, cut.x + cut.y >= 1.0);
    out.ends = vec4f(start.xy / start.w, end.xy / end.w);
    out.depths = vec2f(start.z / start.w, end.z / end.w);
    out.radii = max(size.x * place.widening * view.pixels / vec2f(start.w, end.w), vec2f(1e-6));
    out.before = out.ends.xy;

    let dashes = bitcast<vec3f>(vec3u(quad.a.zw, quad.extra));
    let whole = distance(quad.origin, quad.extent);
    if dashes.y > 0.0 && whole > 0.0 {
        out.flags |= DASHED;
        let shown = whole * (1.0 - cut.x - cut.y);
        out.pattern = vec3f(dashes.x, dashes.x + dashes.y, dashes.z + cut.x * whole) / shown;
    }

    if has(quad.flags, CAPPED_START) || cut.x > 0.0 {
        out.flags |= CAPPED_START;
        return out;
    }
    var point = project(place, bitcast<vec3f>(quad.b.xyz));
    point = mix(point, start, min(share_behind(point, start), 1.0));
    out.before = point.xy / point.w;
    let along = direction_of(out.ends.zw - out.ends.xy, vec2f(1.0, 0.0));
    let cosine = dot(direction_of(out.ends.xy - out.before, along), along);
    if !has(out.flags, JOIN_MASK) && (1.0 + cosine) * size.y * size.y < 2.0 {
        out.flags |= BEVEL_JOIN;
    }
    return out;
}

// How far the join reaches back past the start, in radii.
fn join_reach(segment: Segment, along: vec2f) -> f32 {
    let before = direction_of(segment.ends.xy - segment.before, along);
    let cosine = dot(before, along);
    let sine = abs(cross2(before, along));
    let miter = select(sine / max(1.0 + cosine, 1e-6), 0.0, has(segment.flags, JOIN_MASK));
    return max(select(1.0, sine, cosine > 0.0), miter);
}

fn line_corner(index: u32, quad: Quad, place: Place, corner: u32) -> Corner {
    let segment = segment_of(quad, place);
    var out: Corner;
    if has(segment.flags, HIDDEN) {
        return out;
    }
    let signs = corner_signs(corner);
    let at_end = signs.x > 0.0;
    let along = direction_of(segment.ends.zw - segment.ends.xy, vec2f(1.0, 0.0));
    let radius = select(segment.radii.x, segment.radii.y, at_end);
    let capped = has(segment.flags, select(CAPPED_START, CAPPED_END, at_end));
    var reach = select(0.0, 0.5, capped);
    if has(segment.flags, CAP_MASK) && (capped || has(segment.flags, DASHED)) {
        reach = radius + 0.5;
    }
    if !capped && !at_end {
        reach = max(reach, (radius + 0.5) * join_reach(segment, along));
    }
    let pixel = select(segment.ends.xy, segment.ends.zw, at_end) + along * (signs.x * (reach + 2.0 / SEAM)) +
                vec2f(-along.y, along.x) * (signs.y * (radius + 0.5));
    out.position = to_clip(vec4f(pixel, select(segment.depths.x, segment.depths.y, at_end), 1.0), radius);

    // An opaque stroke looks the same where it is painted twice, so it skips its list.
    let color = paint_of(place.color, place);
    out.tag = tag_of(segment.flags, color, select(0u, index, quad.b.w != 0u && (color.a < OPAQUE || has(quad.flags, FINISHED))));
    out.at.x = radius;
    out.a = segment.ends;
    out.b = vec4f(segment.before, segment.radii);
    out.c = vec4f(segment.pattern, 0.0);
    return out;
}

fn inside_seam(depth: f32) -> f32 {
    return saturate(1.0 + depth * SEAM);
}

// A pixel, as a segment sees it. All is in pixels.
struct Sample {
    flags: u32,
    behind: f32, // how far past the start it is
    ahead: f32, // and short of the end
    aside: f32,
    radius: f32,
    pattern: vec3f,
}

// The length of the dashes from the pattern's start up to `at`.
fn dashes_up_to(at: f32, pattern: vec3f) -> f32 {
    let periods = floor(at / pattern.y);
    return periods * pattern.x + min(at - periods * pattern.y, pattern.x);
}

fn in_butt_dashes(seen: Sample) -> f32 {
    let capped = vec2(has(seen.flags, CAPPED_START), has(seen.flags, CAPPED_END));
    let room = vec2f(seen.behind, seen.ahead);
    let reach = select(vec2f(0.5), min(room, vec2f(0.5)), capped);
    let seams = select(vec2f(inside_seam(room.x), inside_seam(room.y)), vec2f(1.0), capped);
    var along = reach.x + reach.y;
    if has(seen.flags, DASHED) {
        let at = seen.behind + seen.pattern.z;
        along = dashes_up_to(at + reach.y, seen.pattern) - dashes_up_to(at - reach.x, seen.pattern);
    }
    return saturate(along) * seams.x * seams.y * in_band(seen.aside, seen.radius);
}

// One dash with round or square caps. `room` is how far past its start the pixel is, and short of its end.
fn in_capped_dash(seen: Sample, room: vec2f) -> f32 {
    let limits = vec2f(seen.behind, seen.ahead);
    let runs_on = (room > limits) & !vec2(has(seen.flags, CAPPED_START), has(seen.flags, CAPPED_END));
    let seams = select(vec2f(1.0), vec2f(inside_seam(limits.x), inside_seam(limits.y)), runs_on);
    let within = min(room, limits);
    if within.x + within.y < -1e-3 {
        return 0.0;
    }
    let beyond = max(-min(within.x, within.y), 0.0);
    var covered = in_band(seen.aside, seen.radius) * saturate(seen.radius + 0.5 - beyond);
    if (seen.flags & CAP_MASK) == ROUND_CAP {
        covered = in_band(length(vec2f(beyond, seen.aside)), seen.radius);
    }
    return covered * seams.x * seams.y;
}

fn in_body(seen: Sample) -> f32 {
    if !has(seen.flags, CAP_MASK) {
        return in_butt_dashes(seen);
    }
    if !has(seen.flags, DASHED) {
        return in_capped_dash(seen, vec2f(1e30));
    }
    let nearest = max(seen.behind + min(seen.ahead, 0.0), 0.0) + seen.pattern.z;
    let past = seen.behind + seen.pattern.z - floor(nearest / seen.pattern.y) * seen.pattern.y;
    let room = vec2f(past, seen.pattern.x - past);
    return max(in_capped_dash(seen, room), in_capped_dash(seen, room + vec2f(-1.0, 1.0) * seen.pattern.y));
}

// The wedge on the outside of a corner, for a pixel `away` from it.
fn in_join(segment: Segment, away: vec2f, before: vec2f, along: vec2f) -> f32 {
    let radius = segment.radii.x;
    var covered = in_band(max(abs(cross2(before, away)), abs(cross2(along, away))), radius);
    if has(segment.flags, ROUND_JOIN) {
        covered = in_band(length(away), radius);
    } else if has(segment.flags, BEVEL_JOIN) {
        let outwards = dot(away, direction_of(before - along, vec2f(0.0)));
        covered = min(covered, saturate(radius * length(before + along) * 0.5 + 0.5 - outwards));
    }
    let in_gap = has(segment.flags, DASHED) && segment.pattern.z >= segment.pattern.x;
    return select(covered * inside_seam(dot(away, before)) * inside_seam(-dot(away, along)), 0.0, in_gap);
}

// What the segment covers of a pixel, and what the body of the one that it comes after does.
fn in_segment(segment: Segment, pixel: vec2f) -> vec2f {
    let away = pixel - segment.ends.xy;
    let along = direction_of(segment.ends.zw - segment.ends.xy, vec2f(1.0, 0.0));
    let whole = dot(segment.ends.zw - segment.ends.xy, along);
    let behind = dot(away, along);
    var seen = Sample(segment.flags, behind, whole - behind, cross2(along, away), segment.radii.x,
                    max(segment.pattern * whole, vec3f(0.0, 1e-4, 0.0)));
    let at_start = seen.pattern;
    if SHADING != FLAT {
        // In perspective the radius changes along the way, and the dashes shrink with distance.
        let share = saturate(behind / max(whole, TINY));
        seen.radius = mix(segment.radii.x, segment.radii.y, share);
        let stretch = seen.radius * seen.radius / (segment.radii.x * segment.radii.y);
        let slip = whole * share * (segment.radii.y / seen.radius * stretch - 1.0);
        seen.pattern = seen.pattern * stretch + vec3f(0.0, 0.0, slip);
    }
    var covered = vec2f(in_body(seen), 0.0);
    if has(segment.flags, CAPPED_START) {
        return covered;
    }
    let before = direction_of(segment.ends.xy - segment.before, along);
    covered.x = max(covered.x, in_join(segment, away, before, along));
    if has(segment.flags, AFTER_OTHER) {
        let other = dot(segment.ends.xy - segment.before, before);
        let start = select(0u, CAPPED_START, has(segment.flags, OTHER_CAPPED));
        let flags = (segment.flags & (CAP_MASK | DASHED)) | start;
        let past = dot(away, before);
        covered.y = in_body(Sample(flags, other + past, -past, cross2(before, away), segment.radii.x,
                                 at_start - vec3f(0.0, 0.0, other)));
    }
    return covered;
}

fn in_listed_segments(index: u32, pixel: vec2f) -> f32 {
    let place = place_of(items[index]);
    let list = lines[row_of(items[index])].b.w;
    var covered = 0.0;
    for (var i = texels[list].x; i > 0u && covered < 1.0; i--) {
        let other = index - texels[list + i / 4u][i % 4u];
        let segment = segment_of(lines[row_of(items[other])], place);
        covered = max(covered, select(in_segment(segment, pixel).x, 0.0, has(segment.flags, HIDDEN)));
    }
    return covered;
}

fn line_color(in: Corner) -> vec4f {
    let pixel = in.position.xy - view.half_size;
    var covered = in_segment(Segment(in.tag.x, in.a, in.b.xy, in.b.zw, in.c.xyz, vec2f(0.0)), pixel);
    if in.tag.w != 0u && covered.x > covered.y {
        covered.y = max(covered.y, in_listed_segments(in.tag.w, pixel));
    }
    let color = unpack_color(in.tag.y, in.tag.z);
    return color * saturate((covered.x - covered.y) / max(1.0 - color.a * covered.y, 1e-4));
}
