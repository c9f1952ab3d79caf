// Tone mapping and colour grading. With HDR the post pass applies them; on Low each world shader does.

@group(1) @binding(1) var bloom_texture: texture_2d<f32>;

const BLOOM_STRENGTH: f32 = 0.8;

// Both approximations are within 2/255 of sRGB's curve, and far cheaper than a power.
fn from_srgb(color: vec3<f32>) -> vec3<f32> {
    return color * color * (0.74 + 0.26 * color);
}

fn to_srgb(color: vec3<f32>) -> vec3<f32> {
    return 1.14 * sqrt(color) - 0.14 * color;
}

// Linear up to a knee, which keeps the sky's colours as authored. Brighter light rolls off, and then turns white.
fn tone_map(light: vec3<f32>) -> vec3<f32> {
    const KNEE: f32 = 0.76;
    let peak: f32 = max(max_component(light), 0.0001);
    let over: f32 = max(peak - KNEE, 0.0);
    let rolled: f32 = min(peak, KNEE) + (1.0 - KNEE) * over / (over + (1.0 - KNEE));
    let hue: vec3<f32> = max(light, vec3(0.0)) / peak;
    // The middle channel whitens before the weakest, as in a flame.
    let heat: f32 = over * over / (over * over + 45.0);
    return to_srgb(rolled * (hue + (1.0 - hue) * heat * (heat + (1.0 - heat) * 1.6 * sqrt(hue))));
}

// The saturation and the exposure. A software adapter reads a varying far faster than a uniform.
fn grading() -> vec2<f32> {
    return vec2(frame.saturation, frame.exposure);
}

// Monochrome and the flash. With no saturation, the three channels are exactly equal.
fn grade_by(color: vec3<f32>, amounts: vec2<f32>) -> vec3<f32> {
    let grey: f32 = dot(color, vec3(0.3, 0.59, 0.11));
    return (grey + (color - grey) * amounts.x) * amounts.y;
}

fn grade(color: vec3<f32>) -> vec3<f32> {
    return grade_by(color, grading());
}

// What an alpha-blended world shader outputs, given premultiplied light and its opacity.
fn blend_output(light: vec4<f32>) -> vec4<f32> {
    if HDR {
        return light;
    }
    // Added to a tone-mapped image, light would soon saturate to white. So alpha is raised to match brightness.
    let cover: f32 = clamp(max(light.a, max_component(light.rgb) * 0.8), 0.0001, 1.0);
    return vec4(grade(tone_map(light.rgb / cover)), mix(light.a, cover, 0.85) / cover) * cover;
}

@fragment
fn fs_composite(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let bloom: vec3<f32> = textureSample(bloom_texture, clamp_sampler, in.uv).rgb * BLOOM_STRENGTH;
    let light: vec3<f32> = textureSample(source, clamp_sampler, in.uv).rgb + bloom;
    // A vignette, which closes in with speed, and a grey dither against banding in the sky.
    let vignette: f32 = 1.0 - squared(dot(in.uv - 0.5, in.uv - 0.5)) * (0.4 + 0.5 * frame.streaks);
    let dither: f32 = (fract(dot(in.pixel.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return vec4(grade(tone_map(light)) * vignette + dither, 1.0);
}

// On Low the image is already tone mapped, and passes through here only to be scaled.
@fragment
fn fs_blit(in: ScreenVaryings) -> @location(0) vec4<f32> {
    return textureSample(source, clamp_sampler, in.uv);
}
