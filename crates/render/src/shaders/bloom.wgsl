// The three filters of the bloom chain.

// Only light brighter than a sunlit white wall spills.
const THRESHOLD: f32 = 1.3;
const BRIGHTEST: f32 = 8.0;
// How much of each level comes from the wider one below it.
const SPREAD: f32 = 0.62;

fn tap(uv: vec2<f32>, corner: u32, texels: f32) -> vec3<f32> {
    let step: vec2<f32> = quad_corner(corner) * texels / vec2<f32>(textureDimensions(source));
    return textureSampleLevel(source, smoothly, uv + step, 0.0).rgb;
}

fn blurred(uv: vec2<f32>, texels: f32) -> vec4<f32> {
    return vec4(0.25 * (tap(uv, 0u, texels) + tap(uv, 1u, texels) + tap(uv, 2u, texels) + tap(uv, 3u, texels)), 1.0);
}

// Each pixel is judged before it is averaged, so that a thin bright line glows as well as a wide one.
@fragment
fn extract(point: ScreenPoint) -> @location(0) vec4<f32> {
    var excess = vec3(0.0);
    for (var corner: u32 = 0u; corner < 4u; corner++) {
        let color: vec3<f32> = max(tap(point.uv, corner, 0.5), vec3(0.0));
        let peak: f32 = max(peak_of(color), 0.001);
        excess += color / peak * clamp(peak - THRESHOLD, 0.0, BRIGHTEST);
    }
    return vec4(excess * 0.25, 1.0);
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4<f32> {
    return blurred(point.uv, 1.0);
}

@fragment
fn spread(point: ScreenPoint) -> @location(0) vec4<f32> {
    return blurred(point.uv, 0.7) * SPREAD;
}
