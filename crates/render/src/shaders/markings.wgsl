// Procedural surface markings. Each is box filtered over its pixel, so it fades with distance and does not alias.
//
// A face is a grid of panels, with a seam between neighbours and trim along the face's edges. Bars are chevrons or
// stripes. `footprint` is the width of a pixel, in the units of the position beside it.

// `Marking` in the `scene` crate.
const PLAIN: u32 = 0u;
const CHEVRONS: u32 = 2u;
const STRIPES: u32 = 3u;
const CELLS: u32 = 4u;

// A marking as parameters, so that the fragment shader does not branch on its kind.
struct Pattern {
    seams: vec4<f32>, // x: count per panel, y: width, z: darkening, w: how much panels differ in tone
    bars: vec4<f32>, // x: the middle of the face, y: half length, zw: count per panel across and along
    bar_width: f32,
}

fn pattern_of(marking: u32, panels: vec2<f32>) -> Pattern {
    let panelled = vec4(1.0, 0.016, 0.68, 1.0);
    let none = vec4(0.0, -1000.0, 1.0, 1.0);
    let repeats: f32 = max(round(panels.y / 3.0), 1.0) / panels.y;
    switch marking {
        case PLAIN: { return Pattern(vec4(1.0, 0.0, 0.0, 0.0), none, 0.0); }
        case CELLS: { return Pattern(vec4(0.5, 0.07, -5.0, 0.0), none, 0.0); }
        case STRIPES: { return Pattern(vec4(1.0, 0.0, 0.0, 0.0), vec4(-1.0, 10000.0, 0.8, 2.0), 0.5); }
        case CHEVRONS: {
            let shape = vec4(panels.x * 0.5, min(0.62, panels.x * 0.3), 0.7 * repeats, repeats);
            return Pattern(panelled, shape, 0.24 * repeats);
        }
        default: { return Pattern(panelled, none, 0.0); }
    }
}

// How much of a pixel `footprint` wide is covered by lines `width` wide, centred on the integers.
fn filtered_lines(at: f32, width: f32, footprint: f32) -> f32 {
    let span: vec2<f32> = at + width * 0.5 + vec2(-0.5, 0.5) * footprint;
    let covered: vec2<f32> = floor(span) * width + min(span - floor(span), vec2(width));
    return (covered.y - covered.x) / footprint;
}

fn filtered_grid(at: vec2<f32>, width: f32, footprint: vec2<f32>) -> f32 {
    return 1.0 - (1.0 - filtered_lines(at.x, width, footprint.x)) * (1.0 - filtered_lines(at.y, width, footprint.y));
}

// How much of a pixel lies within one trim width of any edge.
fn trim_coverage(edges: vec4<f32>, footprint: vec4<f32>) -> f32 {
    let covered: vec4<f32> =
        (min(edges + footprint * 0.5, vec4(1.0)) - max(edges - footprint * 0.5, vec4(-1.0))) / footprint;
    return saturate(max(max_component(covered.xyz), covered.w));
}

// The coverage of chevrons, or of stripes, which are one arm of a very wide chevron.
fn bars(panel: vec2<f32>, footprint: vec2<f32>, shape: vec4<f32>, width: f32) -> f32 {
    let across: f32 = abs(panel.x - shape.x);
    let along: f32 = dot(vec2(across - 0.3, panel.y), shape.zw) + 0.5;
    return filtered_lines(along, width, dot(footprint, shape.zw)) * saturate((shape.y - across) / footprint.x + 0.5);
}

// What a face's colour is multiplied by: seams, and a tone for each panel.
fn panel_tone(panel: vec2<f32>, footprint: vec2<f32>, seams: vec4<f32>) -> f32 {
    let own: f32 = fract(squared(fract(dot(floor(panel), vec2(0.7548777, 0.5698403)) + 0.3) * 11.0));
    let tone: f32 = 1.0 + seams.w * (0.04 - 0.26 * own * own * own) * max(1.0 - footprint.x - footprint.y, 0.0);
    return tone * (1.0 - seams.z * filtered_grid(panel * seams.x, seams.y, footprint * seams.x));
}

// Fine detail, as a change of tone: a lit lip beside each seam, an inset line, and a plate at each corner.
fn panel_detail(panel: vec2<f32>, footprint: vec2<f32>) -> f32 {
    let lip: f32 = filtered_grid(panel, 0.03, footprint) - filtered_grid(panel, 0.016, footprint);
    let inset: f32 = filtered_grid(panel, 0.17, footprint) - filtered_grid(panel, 0.162, footprint);
    let plate: f32 = filtered_lines(panel.x, 0.06, footprint.x) * filtered_lines(panel.y, 0.06, footprint.y);
    return mix(0.2 * lip - 0.25 * inset, -0.45, plate);
}

fn nearest_edge(edges: vec4<f32>) -> f32 {
    return min(min(edges.x, edges.y), min(edges.z, edges.w));
}

// How much of a glowing trim's light falls this many trim widths from the edge.
fn glow_spill(from_edge: f32) -> f32 {
    return squared(saturate(1.2 - 0.22 * from_edge));
}
