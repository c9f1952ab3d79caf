// Procedural surface markings. Each is box filtered over its pixel, so it fades with distance and does not alias.
//
// A face is a grid of tiles, with a seam between neighbours and trim along the face's edges. Bars are chevrons or
// stripes. `footprint` is the width of a pixel, in the units of the position beside it.

// `Marking` in the `scene` crate.
const CHEVRONS: u32 = 2u;
const STRIPES: u32 = 3u;

// A marking's bars as parameters, so that the fragment shader does not branch on its kind.
struct Bars {
    shape: vec4<f32>, // x: the middle of the face, y: half length, zw: count per panel across and along
    width: f32,
}

fn bars_of(marking: u32, panels: vec2<f32>) -> Bars {
    let repeats: f32 = max(round(panels.y / 3.0), 1.0) / panels.y;
    switch marking {
        case STRIPES: { return Bars(vec4(-1.0, 10000.0, 0.8, 2.0), 0.5); }
        case CHEVRONS: {
            return Bars(vec4(panels.x * 0.5, min(0.62, panels.x * 0.3), 0.7 * repeats, repeats), 0.24 * repeats);
        }
        default: { return Bars(vec4(0.0, -100000.0, 1.0, 1.0), 0.0); }
    }
}

// An unknown marking is plain.
fn tiling_of(marking: u32) -> Tiling {
    return frame.tilings[select(0u, marking, marking < MARKINGS)];
}

// How much of a pixel `footprint` wide is covered by lines `width` wide, centred on the integers.
fn filtered_lines(at: f32, width: f32, footprint: f32) -> f32 {
    let span: vec2<f32> = at + width * 0.5 + vec2(-0.5, 0.5) * footprint;
    let covered: vec2<f32> = floor(span) * width + min(span - floor(span), vec2(width));
    return (covered.y - covered.x) / footprint;
}

fn filtered_grid(at: vec2<f32>, width: vec2<f32>, footprint: vec2<f32>) -> f32 {
    return 1.0
        - (1.0 - filtered_lines(at.x, width.x, footprint.x)) * (1.0 - filtered_lines(at.y, width.y, footprint.y));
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

// A pixel's place in a tiling.
struct TileSample {
    at: vec2<f32>, // warped and staggered, in tiles
    footprint: vec2<f32>,
    tone: f32, // what the face's colour is multiplied by
    lit_window: f32, // coverage
}

// `seams`, `rows` and `warp` are those of a `Tiling`.
fn sample_tiles(position: vec2<f32>, seams: vec4<f32>, rows: vec4<f32>, warp: vec4<f32>) -> TileSample {
    let phase: vec2<f32> = position * warp.zw;
    let waves: vec2<f32> = 1.0 - 4.0 * abs(phase - round(phase));
    var at: vec2<f32> = position + warp.xy * (waves.x * clamp(waves.y * 1.5, -1.0, 1.0));
    var footprint: vec2<f32> = fwidth(at) + 0.001;
    let row: f32 = floor(at.y);
    at.x += row * rows.x;
    footprint.x += squared(footprint.y) * rows.x;

    let random: f32 = fract(squared(fract(floor(at.x) * 0.7548777 + row * 0.5698403 + 0.3) * 11.0));
    let sharpness: f32 = max(1.0 - footprint.x - footprint.y, 0.0);
    let own: f32 = seams.w * (0.04 - 0.26 * random * random * random) + rows.y * (at.y - row - 0.5);
    let seam: f32 = filtered_grid(at, seams.xy, footprint);
    let tone: f32 = (1.0 + own * sharpness) * mix(mix(1.0, DARK_WINDOW, rows.z), seams.z, seam);
    let is_lit: f32 = mix(LIT_WINDOWS, f32(random < LIT_WINDOWS), sharpness);
    return TileSample(at, footprint, tone, rows.z * is_lit * (1.0 - seam));
}

// Fine detail, as a change of tone: a lit lip beside each seam, an inset line, and a plate at each corner.
fn panel_detail(panel: vec2<f32>, footprint: vec2<f32>) -> f32 {
    let lip: f32 = filtered_grid(panel, vec2(0.03), footprint) - filtered_grid(panel, vec2(0.016), footprint);
    let inset: f32 = filtered_grid(panel, vec2(0.17), footprint) - filtered_grid(panel, vec2(0.162), footprint);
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
