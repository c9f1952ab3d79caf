// The three filters of the bloom chain.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

// Only light brighter than a sunlit white wall spills.
const THRESHOLD: f32 = 1.5;
const BRIGHTEST: f32 = 8.0;
// How much of each level comes from the wider one below it.
const SPREAD: f32 = 0.62;

fn blurred(uv: vec2<f32>, texels: f32) -> vec3<f32> {
    let step: vec2<f32> = texels / vec2<f32>(textureDimensions(source));
    return 0.25 * (textureSample(source, smoothly, uv + step).rgb
        + textureSample(source, smoothly, uv - step).rgb
        + textureSample(source, smoothly, uv + step * vec2(1.0, -1.0)).rgb
        + textureSample(source, smoothly, uv - step * vec2(1.0, -1.0)).rgb);
}

@fragment
fn extract(point: ScreenPoint) -> @location(0) vec4<f32> {
    let color: vec3<f32> = min(textureSample(source, smoothly, point.uv).rgb, vec3(BRIGHTEST));
    let peak: f32 = max(max(color.r, color.g), color.b);
    return vec4(color * max(peak - THRESHOLD, 0.0) / max(peak, 0.001), 1.0);
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4<f32> {
    return vec4(blurred(point.uv, 1.0), 1.0);
}

@fragment
fn spread(point: ScreenPoint) -> @location(0) vec4<f32> {
    return vec4(blurred(point.uv, 0.7), 1.0) * SPREAD;
}
