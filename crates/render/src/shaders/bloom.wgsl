// Bloom: the threshold, downsample and upsample filters of the mip chain.

// Only light brighter than a sunlit white wall blooms.
const BLOOM_THRESHOLD: f32 = 1.3;
const MAX_BLOOM: f32 = 8.0;

fn tap(uv: vec2<f32>, corner: u32, texels: f32) -> vec3<f32> {
    let step: vec2<f32> = quad_corner(corner) * texels / vec2<f32>(textureDimensions(source));
    return textureSampleLevel(source, clamp_sampler, uv + step, 0.0).rgb;
}

fn box_blur(uv: vec2<f32>, texels: f32) -> vec4<f32> {
    return vec4(0.25 * (tap(uv, 0u, texels) + tap(uv, 1u, texels) + tap(uv, 2u, texels) + tap(uv, 3u, texels)), 1.0);
}

// Each tap is thresholded before the average, so that a thin bright line glows as well as a wide one.
@fragment
fn fs_bloom_threshold(in: ScreenVaryings) -> @location(0) vec4<f32> {
    var excess = vec3(0.0);
    for (var corner: u32 = 0u; corner < 4u; corner++) {
        let color: vec3<f32> = max(tap(in.uv, corner, 0.5), vec3(0.0));
        let peak: f32 = max(max_component(color), 0.001);
        excess += color / peak * clamp(peak - BLOOM_THRESHOLD, 0.0, MAX_BLOOM);
    }
    return vec4(excess * 0.25, 1.0);
}

@fragment
fn fs_bloom_downsample(in: ScreenVaryings) -> @location(0) vec4<f32> {
    return box_blur(in.uv, 1.0);
}

fn sample_level(uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(source, clamp_sampler, uv, 0.0);
}

// Bicubic (B-spline) filtering in four bilinear taps, so that a small level shows no blocks when it is stretched.
@fragment
fn fs_bloom_upsample(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(source));
    let texel: vec2<f32> = floor(in.uv * size - 0.5);
    let t: vec2<f32> = in.uv * size - 0.5 - texel;
    let s: vec2<f32> = 1.0 - t;
    let second: vec2<f32> = 2.0 / 3.0 - t * t * (1.0 - t * 0.5);
    let low_share: vec2<f32> = s * s * s / 6.0 + second;
    let low: vec2<f32> = (texel - 0.5 + second / low_share) / size;
    let high: vec2<f32> = (texel + 1.5 + t * t * t / 6.0 / (1.0 - low_share)) / size;
    let upper: vec4<f32> = mix(sample_level(vec2(high.x, low.y)), sample_level(low), low_share.x);
    let lower: vec4<f32> = mix(sample_level(high), sample_level(vec2(low.x, high.y)), low_share.x);
    return mix(lower, upper, low_share.y);
}
