// Lighting and fog. Faces are flat shaded, so their light is computed in the vertex shader.

const GLOW_STRENGTH: f32 = 4.2;
// Height fog: geometry fades into the cloud sea between these heights.
const MIST_TOP: f32 = -35.0;
const MIST_BOTTOM: f32 = -110.0;
// rgb: colour, a: glow.
const CHEVRON_COLOR: vec4<f32> = vec4(0.85, 0.85, 0.88, 0.1);

// Hemisphere lighting: cool from above, warm from the clouds below, and a little more from the sun's side.
fn ambient_light(normal: vec3<f32>) -> vec3<f32> {
    let sunward: f32 = dot(normal.xz, frame.sun_direction.xz);
    let sideways: f32 = normal.x * frame.sun_direction.z - normal.z * frame.sun_direction.x;
    let from_above: vec3<f32> = frame.shade * 0.82 + 0.09;
    let from_below: vec3<f32> = mix(frame.gradient[1].rgb, frame.shade, 0.45) * 0.86 + 0.04;
    let dome: vec3<f32> = mix(from_below, from_above, saturate(normal.y * 0.45 + 0.6 - 0.3 * sunward));
    return dome * (1.0 + 0.25 * sunward + 0.14 * sideways);
}

// The ambient light and the sun's together.
fn light_in_sun(normal: vec3<f32>) -> vec3<f32> {
    // The curve lifts floors under a low sun without burning out the walls that face it.
    let facing: f32 = saturate(dot(normal, frame.sun_direction));
    let strength: f32 = facing * 0.64 / (facing + 0.08) + facing * 0.56;
    return ambient_light(normal) * (1.0 - 0.75 * saturate(strength * 1.3))
        + (frame.sun * 0.62 + 0.38) * 1.42 * strength;
}

// Under a roof, some of the sun stands in for lamps, so that walls still differ by which way they face.
fn light_in_shadow(normal: vec3<f32>) -> vec3<f32> {
    return mix(ambient_light(normal), light_in_sun(normal), frame.fill) + 0.12 * frame.fill;
}

// A bevel sees more of the sky than its face does.
fn bevel_light(on_face: vec3<f32>) -> vec3<f32> {
    return on_face * 1.15 + frame.sun * 0.1;
}

// `color.a` is the glow (emission), which replaces reflected light as it grows.
fn lit(color: vec4<f32>, light: vec3<f32>) -> vec3<f32> {
    let glow: f32 = color.a * GLOW_STRENGTH;
    // The darkest paint still shows some of the shade's colour.
    return color.rgb * (light / (1.0 + 2.0 * glow) + glow) + frame.shade * 0.022;
}

fn rim_light(vertex: WorldVertex) -> vec3<f32> {
    return vertex.rim * squared(1.0 - abs(dot(normalize(vertex.position - frame.eye), vertex.normal)));
}

// From 0 at the foot of a wall to 1 at its top. Walls darken toward the foot, as a cheap ambient occlusion.
fn height_on_wall(vertex: WorldVertex) -> f32 {
    let has_no_foot: f32 = select(abs(vertex.normal.y), 1.0, vertex.panel.w == 0.0);
    return mix(saturate(vertex.panel.y / max(vertex.panel.w, 1.0)), 0.8, has_no_foot);
}

fn fog_at(distance: f32) -> f32 {
    return squared(distance / (distance + 700.0));
}

// 0 at the top of the mist and 1 at its bottom, and not clamped.
fn depth_in_mist(height: f32) -> f32 {
    return (height - MIST_TOP) / (MIST_BOTTOM - MIST_TOP);
}

// Screen-door transparency: the share of a pixel's samples to cover, dithered between the two nearest counts.
fn dithered_coverage(opacity: f32, pixel: vec2<f32>) -> f32 {
    return floor(opacity * f32(SAMPLES) + bayer_threshold(pixel)) / f32(SAMPLES);
}
