// Groups and views, which effects/sheets.h describes. The record of a quad that shows one has its number in
// place of a gradient.

struct Sheet {
    low: vec2f, // its box in the frame
    high: vec2f,
    offset: vec2f, // from there to where it is drawn
    batch: u32,
    fade: f32, // for its members
    opacity: f32, // of its picture; zero if it has none
    unit: u32, // with depth: the outermost sheet around it that is fading, or zero
}

@group(3) @binding(2) var<storage> sheets: array<Sheet>;
@group(3) @binding(3) var layer: texture_2d<f32>;

const LENS = 8u; // a flag of a box

fn sheet_at(number: u32) -> Sheet {
    return sheets[view.first_sheet + number];
}

fn shows_sheet(flags: u32) -> bool {
    return (flags & 7u) == SHEET || (flags & 15u) == (BOX | LENS);
}

fn shown_sheet(drawable: u32, number: u32) -> Sheet {
    return sheet_at(notes[drawable].sheet + number);
}

// Zero for a quad that this pass leaves out.
fn sheet_fade(finish: vec4u) -> f32 {
    let sheet = sheet_at(finish.z);
    var fade = select(0.0, sheet.fade, sheet.batch == view.batch);
    if shows_sheet(finish.w) {
        fade *= shown_sheet(finish.x, texels[finish.y].y).opacity;
    }
    return fade;
}

// A group's members have their own opacity and tint already.
fn sheet_corner(place: Place, finish: vec4u, corner: u32) -> Corner {
    let sheet = shown_sheet(finish.x, texels[finish.y].y);
    var out: Corner;
    let pixel = select(sheet.low, sheet.high, corner_signs(corner) > vec2f(0.0)) - view.half_size;
    out.position = to_clip(vec4f(pixel, 0.5, 1.0), 0.0);
    out.tag = tag_of(SHEET, vec4f(0.0), 0u);
    out.b.y = sheet_at(finish.z).fade * sheet.opacity;
    return out;
}

// `b.y` is the opacity, and `behind` a view's background.
fn sheet_color(in: Corner, number: u32, behind: vec4f) -> vec4f {
    let sheet = shown_sheet(in.finish.x, number);
    let at = clamp(in.position.xy, sheet.low + 0.5, sheet.high - 0.5) + sheet.offset;
    let shown = textureLoad(layer, vec2u(at), 0);
    return shown * in.b.y + behind * (1.0 - shown.a);
}
