// The light on a face. Faces are flat, so it is worked out for their corners and not for their pixels.

const GLOW_STRENGTH: f32 = 4.2;
// Whatever reaches down toward the cloud fades into it between these heights.
const MIST_TOP: f32 = -35.0;
const MIST_BOTTOM: f32 = -110.0;
// Chevrons, and their glow.
const ROAD_PAINT: vec4<f32> = vec4(0.85, 0.85, 0.88, 0.1);

// Cool light from above, warm light back from the clouds, and a little more from the sun's half of the sky.
fn light_in_shade(normal: vec3<f32>) -> vec3<f32> {
    let sunward: f32 = dot(normal.xz, frame.sun_direction.xz);
    let sideways: f32 = normal.x * frame.sun_direction.z - normal.z * frame.sun_direction.x;
    let from_above: vec3<f32> = frame.shade * 0.82 + 0.09;
    let from_below: vec3<f32> = mix(frame.gradient[1].rgb, frame.shade, 0.45) * 0.86 + 0.04;
    let dome: vec3<f32> = mix(from_below, from_above, saturate(normal.y * 0.45 + 0.6 - 0.3 * sunward));
    return dome * (1.0 + 0.25 * sunward + 0.14 * sideways);
}

fn light_in_sun(normal: vec3<f32>) -> vec3<f32> {
    // The curve lifts floors under a low sun without burning out the walls that face it.
    let facing: f32 = saturate(dot(normal, frame.sun_direction));
    let strength: f32 = facing * 0.64 / (facing + 0.08) + facing * 0.56;
    return light_in_shade(normal) * (1.0 - 0.75 * saturate(strength * 1.3)) + (frame.sun * 0.62 + 0.38) * 1.42 * strength;
}

// A bevel sees more of the sky than its face does.
fn light_on_bevel(on_face: vec3<f32>) -> vec3<f32> {
    return on_face * 1.15 + frame.sun * 0.1;
}

// `color` ends with its glow, which takes over from the light as it grows.
fn lit(color: vec4<f32>, light: vec3<f32>) -> vec3<f32> {
    let glow: f32 = color.a * GLOW_STRENGTH;
    // The darkest paint still shows some of the shade's colour.
    return color.rgb * (light / (1.0 + 2.0 * glow) + glow) + frame.shade * 0.022;
}

fn rim_light(corner: Corner) -> vec3<f32> {
    return corner.rim * squared(1.0 - abs(dot(normalize(corner.position - frame.eye), corner.normal)));
}

// From 0 at the foot of a wall to 1 at its top. Walls darken toward their feet.
fn height_on_wall(corner: Corner) -> f32 {
    return mix(saturate(corner.panel.y / max(corner.panel.w, 1.0)), 0.8, abs(corner.normal.y));
}

fn fog_at(distance: f32) -> f32 {
    return squared(distance / (distance + 700.0));
}

// It passes 0 at the top of the mist, and 1 at the bottom.
fn depth_in_mist(height: f32) -> f32 {
    return (height - MIST_TOP) / (MIST_BOTTOM - MIST_TOP);
}

// The share of a pixel's samples that a fading thing covers, dithered between the two nearest that there can be.
fn dithered(opacity: f32, pixel: vec2<f32>) -> f32 {
    return floor(opacity * f32(SAMPLES) + ordered(pixel)) / f32(SAMPLES);
}
