// The values that every pass shares. `frame.rs` fills them in.

struct Frame {
    clip_from_world: mat4x4<f32>,
    far_shadow_from_world: mat4x4<f32>,
    near_shadow_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    time: f32,
    right: vec3<f32>, // reaches the picture's right edge, one unit ahead
    far_shadow_texel: f32,
    up: vec3<f32>, // likewise its top edge
    near_shadow_texel: f32,
    forward: vec3<f32>,
    focal_pixels: f32,
    sun_direction: vec3<f32>,
    monochrome: f32,
    sun: vec3<f32>,
    streaks: f32,
    shade: vec3<f32>,
    streak_phase: f32,
    streak_axis: vec3<f32>,
    flash: f32,
    gradient: array<vec4<f32>, 4>,
    screen: vec4<f32>, // width, height and their inverses
}

@group(0) @binding(0) var<uniform> frame: Frame;

const TAU: f32 = 6.2831853;

fn ray_through(uv: vec2<f32>) -> vec3<f32> {
    return normalize(frame.forward + frame.right * (uv.x * 2.0 - 1.0) + frame.up * (1.0 - uv.y * 2.0));
}

fn luminance(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Three numbers from 0 to 1 for each pair of whole numbers.
fn scatter(cell: vec2<f32>) -> vec3<f32> {
    let key = bitcast<vec2<u32>>(vec2<i32>(cell));
    var bits: u32 = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u + 0x27D4EB2Fu;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13u)) * 0x297A2D39u;
    return vec3<f32>((vec3(bits) >> vec3(22u, 12u, 2u)) & vec3(1023u)) / 1023.0;
}
