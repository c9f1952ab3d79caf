// Bind group 0 and the helpers that every pass shares. `uniforms.rs` fills the group in, and `preset.rs` prepends the
// constants, such as HDR, HIGH_QUALITY and SAMPLES.

// `Tiling` in the `scene` crate, which describes the fields.
struct Tiling {
    seams: vec4<f32>, // xy: seams, z: seam_tone, w: variation
    rows: vec4<f32>, // x: stagger, y: relief, z: windows, w: detail
    warp: vec4<f32>, // xy: warp, zw: warp_frequency
    per_panel: vec2<f32>,
    gloss: f32,
}

struct FrameUniforms {
    clip_from_eye: mat4x4<f32>, // camera-relative, which keeps the view model steady far from the origin
    terrain_shadow_from_world: mat4x4<f32>,
    moving_shadow_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    time: f32,
    right: vec3<f32>, // scaled to reach the image's right edge, one unit ahead
    terrain_shadow_texel: f32, // in AU
    up: vec3<f32>, // scaled to reach the image's top edge, one unit ahead
    moving_shadow_texel: f32,
    forward: vec3<f32>,
    focal_pixels: f32, // the focal length, in pixels of the world's image
    sun_direction: vec3<f32>,
    saturation: f32,
    sun: vec3<f32>,
    streaks: f32,
    shade: vec3<f32>, // the ambient light's colour
    streak_phase: f32,
    streak_axis: vec3<f32>,
    exposure: f32,
    gradient: array<vec4<f32>, 4>, // the sky, from the horizon to the zenith
    world_size: vec4<f32>, // width, height, 1 / width, 1 / height
    output_size: vec4<f32>, // likewise
    first_cluster: u32, // texels of `records`
    first_blob_shadow: u32,
    first_stroke: u32,
    fill: f32, // the share of the sunlight that reaches into shadow
    tilings: array<Tiling, MARKINGS>,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;
@group(0) @binding(1) var clamp_sampler: sampler;
@group(0) @binding(2) var repeat_sampler: sampler;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

// The first input of a full-screen pass.
@group(1) @binding(0) var source: texture_2d<f32>;

const TAU: f32 = 6.2831853;

struct ScreenVaryings {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// A full-screen triangle, at the far end of the depth range.
@vertex
fn vs_full_screen(@builtin(vertex_index) index: u32) -> ScreenVaryings {
    let uv = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return ScreenVaryings(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// The corners of a square from -1 to 1, in order round it, and again for every four indices.
fn quad_corner(index: u32) -> vec2<f32> {
    return vec2(f32((index + 1u) & 2u), f32(index & 2u)) - 1.0;
}

fn to_clip(position: vec3<f32>) -> vec4<f32> {
    return frame.clip_from_eye * vec4(position - frame.eye, 1.0);
}

// From the eye through a point of the image, to one unit ahead. It is not normalised.
fn view_ray(uv: vec2<f32>) -> vec3<f32> {
    return frame.forward + frame.right * (uv.x * 2.0 - 1.0) + frame.up * (1.0 - uv.y * 2.0);
}

fn max_component(color: vec3<f32>) -> f32 {
    return max(max(color.r, color.g), color.b);
}

fn squared(value: f32) -> f32 {
    return value * value;
}

// Three pseudo-random numbers from 0 to 1 for each pair of integers.
fn hash_cell(cell: vec2<f32>) -> vec3<f32> {
    let key = bitcast<vec2<u32>>(vec2<i32>(cell));
    var bits: u32 = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u + 0x27D4EB2Fu;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13u)) * 0x297A2D39u;
    return vec3<f32>(vec3<i32>((vec3(bits) >> vec3(22u, 12u, 2u)) & vec3(1023u))) / 1023.0;
}

// A 4×4 Bayer matrix for ordered dithering: sixteen even steps from 0 to 1.
fn bayer_threshold(pixel: vec2<f32>) -> f32 {
    let at = vec2<u32>(pixel) & vec2(3u);
    let mixed: u32 = at.x ^ at.y;
    return (f32((mixed & 1u) << 3u | (at.y & 1u) << 2u | (mixed & 2u) | at.y >> 1u) + 0.5) / 16.0;
}
