// Lines on surfaces. Each is averaged over its pixel, so it fades with distance and never shimmers.

const PLAIN: u32 = 0u;
const CHEVRONS: u32 = 2u;
const STRIPES: u32 = 3u;
const CELLS: u32 = 4u;

// How much of a pixel `blur` wide is covered by lines `width` wide, centred on the whole numbers.
fn lines(at: f32, width: f32, blur: f32) -> f32 {
    let span: vec2<f32> = at + width * 0.5 + vec2(-0.5, 0.5) * blur;
    let covered: vec2<f32> = floor(span) * width + min(fract(span), vec2(width));
    return (covered.y - covered.x) / blur;
}

fn grid(at: vec2<f32>, width: f32, blur: vec2<f32>) -> f32 {
    return max(lines(at.x, width, blur.x), lines(at.y, width, blur.y));
}

// How much of a pixel lies within `width` of any edge.
fn border(edges: vec4<f32>, width: f32, blur: vec4<f32>) -> f32 {
    let covered: vec4<f32> = saturate((min(edges + blur * 0.5, vec4(width)) - max(edges - blur * 0.5, vec4(-width))) / blur);
    return max(max(covered.x, covered.y), max(covered.z, covered.w));
}

fn chevrons(panel: vec2<f32>, panels: vec2<f32>, blur: vec2<f32>) -> f32 {
    let across: f32 = abs(panel.x - panels.x * 0.5);
    let period: f32 = panels.y / max(round(panels.y / 3.0), 1.0);
    let along: f32 = (panel.y + (across - 0.3) * 0.7) / period + 0.5;
    let within: f32 = saturate((min(0.62, panels.x * 0.3) - across) / blur.x + 0.5);
    return lines(along, 0.24 / period, (blur.y + blur.x * 0.7) / period) * within;
}
