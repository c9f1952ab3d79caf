// From linear light to the screen. With HDR that is the post pass; on Low each shader of the world does it itself.

@group(1) @binding(1) var glow: texture_2d<f32>;

const BLOOM_STRENGTH: f32 = 0.8;

// Both are within two steps of sRGB's curve, and far cheaper than a power.
fn from_srgb(color: vec3<f32>) -> vec3<f32> {
    return color * color * (0.74 + 0.26 * color);
}

fn to_srgb(color: vec3<f32>) -> vec3<f32> {
    return 1.14 * sqrt(color) - 0.14 * color;
}

// Leaves the sky's colours as authored, and rolls anything brighter off: first in its own hue, then toward white.
fn tone_map(light: vec3<f32>) -> vec3<f32> {
    const KNEE: f32 = 0.76;
    let peak: f32 = max(peak_of(light), 0.0001);
    let over: f32 = max(peak - KNEE, 0.0);
    let rolled: f32 = min(peak, KNEE) + (1.0 - KNEE) * over / (over + (1.0 - KNEE));
    let hue: vec3<f32> = max(light, vec3(0.0)) / peak;
    // A colour's second channel burns out before its third, as in a flame.
    let heat: f32 = over * over / (over * over + 45.0);
    return to_srgb(rolled * (hue + (1.0 - hue) * heat * (heat + (1.0 - heat) * 1.6 * sqrt(hue))));
}

// Monochrome and the flash. With no saturation, the three channels are exactly equal.
fn grade(color: vec3<f32>) -> vec3<f32> {
    let grey: f32 = dot(color, vec3(0.3, 0.59, 0.11));
    return (grey + (color - grey) * frame.saturation) * frame.exposure;
}

// What a blended pixel of the world writes, given the light that it adds and how much it hides.
fn blended(light: vec4<f32>) -> vec4<f32> {
    if HDR {
        return light;
    }
    // Added to a picture that is already tone mapped, light would soon be white. So it hides as much as it adds.
    let cover: f32 = clamp(max(light.a, peak_of(light.rgb) * 0.8), 0.0001, 1.0);
    return vec4(grade(tone_map(light.rgb / cover)), mix(light.a, cover, 0.85) / cover) * cover;
}

@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4<f32> {
    let bloom: vec3<f32> = textureSample(glow, smoothly, point.uv).rgb * BLOOM_STRENGTH;
    let light: vec3<f32> = textureSample(source, smoothly, point.uv).rgb + bloom;
    // Darker corners, which close in with speed, and a grey dither that hides the bands in the sky.
    let vignette: f32 = 1.0 - squared(dot(point.uv - 0.5, point.uv - 0.5)) * (0.4 + 0.5 * frame.streaks);
    let dither: f32 = (fract(dot(point.pixel.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return vec4(grade(tone_map(light)) * vignette + dither, 1.0);
}

// Low's picture is finished already, and passes through here only if its size is not the output's.
@fragment
fn rescale(point: ScreenPoint) -> @location(0) vec4<f32> {
    return textureSample(source, smoothly, point.uv);
}
