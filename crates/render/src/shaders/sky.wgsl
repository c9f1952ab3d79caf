// The sky: the air, the flaring sun, and the clouds of `clouds.wgsl`.

// The cloud texture, or where Low draws the world, the panorama.
@group(1) @binding(0) var sky_texture: texture_2d<f32>;

const SUN_RADIUS: f32 = 0.06;
// The lower this is, the more of the panorama's rows go to the horizon.
const PANORAMA_SQUEEZE: f32 = 0.7;

// Where the sky is seen from, and how finely.
struct Gaze {
    eye: vec3<f32>,
    ray: vec3<f32>,
    time: f32,
    pixel: f32, // in radians
}

fn gaze_along(ray: vec3<f32>) -> Gaze {
    return Gaze(frame.eye, ray, frame.time, 1.0 / frame.focal_pixels);
}

// The air alone, which is also the colour of fog.
fn haze(ray: vec3<f32>) -> vec3<f32> {
    let sunward: f32 = dot(ray, frame.sun_direction) * 0.5 + 0.5;
    // The warm band stands taller on the sun's side.
    let height: f32 = max(ray.y, 0.0) * (1.35 - 0.65 * sunward) + 0.045 * (1.0 - sunward);
    let horizon: vec3<f32> = frame.gradient[0].rgb * (1.0 + 0.3 * sunward) + 0.04;
    var color: vec3<f32> = mix(horizon, frame.gradient[1].rgb, smoothstep(0.0, 0.14, height));
    color = mix(color, frame.gradient[2].rgb, smoothstep(0.02, 0.32, height));
    color = mix(color, frame.gradient[3].rgb, smoothstep(0.12, 0.62, height));
    let near_sun: f32 = squared(squared(squared(squared(sunward))));
    return color + frame.sun * (frame.gradient[1].rgb * 0.3 * near_sun + 0.4 * squared(squared(near_sun)));
}

fn flaring_sun(gaze: Gaze) -> vec3<f32> {
    let side: vec3<f32> = normalize(cross(frame.sun_direction, vec3(0.0, 1.0, 0.001)));
    let offset: vec2<f32> = vec2(dot(gaze.ray, side), dot(gaze.ray, cross(side, frame.sun_direction)));
    let apart: f32 = length(gaze.ray - frame.sun_direction);
    let beyond: f32 = max(apart - SUN_RADIUS, 0.0);
    // Tongues and rays are noise read round a circle. The tongues curl, and drift outward.
    let around: vec2<f32> = offset / max(length(offset), 0.0001);
    let tongues: f32 = cloud_at(around * (0.2 + beyond * 0.5) + beyond * 0.35 - gaze.time * 0.006, 0.0).a;
    let rays: f32 = cloud_at(around * 0.3 + gaze.time * 0.002, 0.011).a;
    let corona: f32 = exp(-beyond * mix(60.0, 16.0, smoothstep(0.3, 0.75, tongues)));
    let beams: f32 = squared(smoothstep(0.35, 0.85, rays)) * exp(-beyond * 6.0) * saturate(1.0 - apart);
    let disc: f32 = saturate((SUN_RADIUS - apart) / (gaze.pixel * 1.5) + 0.5);
    return (frame.sun + 0.3) * disc * 10.0 + frame.sun * (frame.sun * corona * 3.2 + beams * 0.9);
}

fn sky(gaze: Gaze) -> vec3<f32> {
    let air: vec3<f32> = haze(gaze.ray);
    if gaze.ray.y < 0.0 {
        return cloud_sea(gaze, air);
    }
    return cloud_banks(gaze, high_clouds(gaze, air + flaring_sun(gaze)), air);
}

@fragment
fn shade_sky(point: ScreenPoint) -> @location(0) vec4<f32> {
    return vec4(sky(gaze_along(normalize(reach_through(point.uv)))), 1.0);
}

@fragment
fn bake_sky(point: ScreenPoint) -> @location(0) vec4<f32> {
    let row: f32 = (1.0 - 2.0 * point.uv.y) / (1.0 + PANORAMA_SQUEEZE);
    let height: f32 = PANORAMA_SQUEEZE * row / (1.0 - abs(row));
    let bearing: f32 = (point.uv.x - 0.5) * TAU;
    let level: f32 = sqrt(1.0 - height * height);
    let gaze = Gaze(vec3(0.0, 10.0, 0.0), vec3(cos(bearing) * level, height, sin(bearing) * level), 0.0, dpdx(bearing));
    // Low has no bloom, so the sun's is painted in.
    let bloom: vec3<f32> = frame.sun * 1.6 * exp(-length(gaze.ray - frame.sun_direction) * 11.0);
    return vec4(tone_map(sky(gaze) + bloom), 1.0);
}

@fragment
fn show_panorama(point: ScreenPoint) -> @location(0) vec4<f32> {
    let ray: vec3<f32> = normalize(reach_through(point.uv));
    let row: f32 = ray.y * (1.0 + PANORAMA_SQUEEZE) / (abs(ray.y) + PANORAMA_SQUEEZE);
    let uv: vec2<f32> = vec2(atan2(ray.z, ray.x) / TAU, -0.5 * row) + 0.5;
    return vec4(grade(textureSample(sky_texture, smoothly, uv).rgb), 1.0);
}
