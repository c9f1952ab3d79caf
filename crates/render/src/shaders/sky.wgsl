// The procedural sky: a gradient, the sun, and the clouds of `clouds.wgsl`. Low bakes it into a panorama.

// The cloud texture, except in Low's world pass, where it is the panorama.
@group(1) @binding(0) var sky_texture: texture_2d<f32>;

const SUN_RADIUS: f32 = 0.06;
// The lower this is, the more of the panorama's rows go to the horizon.
const PANORAMA_SQUEEZE: f32 = 0.7;

// A view ray into the sky.
struct SkyRay {
    eye: vec3<f32>,
    ray: vec3<f32>,
    time: f32,
    pixel: f32, // the width of a pixel, in radians
}

fn sky_ray(ray: vec3<f32>) -> SkyRay {
    return SkyRay(frame.eye, ray, frame.time, 1.0 / frame.focal_pixels);
}

// The sky's gradient with no sun or clouds, which is also the colour of fog.
fn atmosphere(ray: vec3<f32>) -> vec3<f32> {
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

fn flaring_sun(view: SkyRay) -> vec3<f32> {
    let side: vec3<f32> = normalize(cross(frame.sun_direction, vec3(0.0, 1.0, 0.001)));
    let offset: vec2<f32> = vec2(dot(view.ray, side), dot(view.ray, cross(side, frame.sun_direction)));
    let apart: f32 = length(view.ray - frame.sun_direction);
    let beyond: f32 = max(apart - SUN_RADIUS, 0.0);
    // The corona's streamers and the rays are noise sampled round a circle. The streamers curl, and drift outward.
    let around: vec2<f32> = offset / max(length(offset), 0.0001);
    let streamers: f32 = sample_clouds(around * (0.2 + beyond * 0.5) + beyond * 0.35 - view.time * 0.006, 0.0).a;
    let rays: f32 = sample_clouds(around * 0.3 + view.time * 0.002, 0.011).a;
    let corona: f32 = exp(-beyond * mix(60.0, 16.0, smoothstep(0.3, 0.75, streamers)));
    let beams: f32 = squared(smoothstep(0.35, 0.85, rays)) * exp(-beyond * 6.0) * saturate(1.0 - apart);
    let disc: f32 = saturate((SUN_RADIUS - apart) / (view.pixel * 1.5) + 0.5);
    return (frame.sun + 0.3) * disc * 10.0 + frame.sun * (frame.sun * corona * 3.2 + beams * 0.9);
}

fn sky(view: SkyRay) -> vec3<f32> {
    let fog_color: vec3<f32> = atmosphere(view.ray);
    if view.ray.y < 0.0 {
        return cloud_sea(view, fog_color);
    }
    return cloud_banks(view, high_clouds(view, fog_color + flaring_sun(view)), fog_color);
}

@fragment
fn fs_sky(in: ScreenVaryings) -> @location(0) vec4<f32> {
    return vec4(sky(sky_ray(normalize(view_ray(in.uv)))), 1.0);
}

@fragment
fn fs_bake_panorama(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let row: f32 = (1.0 - 2.0 * in.uv.y) / (1.0 + PANORAMA_SQUEEZE);
    let height: f32 = PANORAMA_SQUEEZE * row / (1.0 - abs(row));
    let bearing: f32 = (in.uv.x - 0.5) * TAU;
    let level: f32 = sqrt(1.0 - height * height);
    let ray = vec3(cos(bearing) * level, height, sin(bearing) * level);
    let view = SkyRay(vec3(0.0, 10.0, 0.0), ray, 0.0, dpdx(bearing));
    // Low has no bloom pass, so the sun's bloom is baked in.
    let bloom: vec3<f32> = frame.sun * 1.6 * exp(-length(view.ray - frame.sun_direction) * 11.0);
    return vec4(tone_map(sky(view) + bloom), 1.0);
}

@fragment
fn fs_panorama(in: ScreenVaryings) -> @location(0) vec4<f32> {
    let ray: vec3<f32> = normalize(view_ray(in.uv));
    let row: f32 = ray.y * (1.0 + PANORAMA_SQUEEZE) / (abs(ray.y) + PANORAMA_SQUEEZE);
    let uv: vec2<f32> = vec2(atan2(ray.z, ray.x) / TAU, -0.5 * row) + 0.5;
    return vec4(grade(textureSample(sky_texture, clamp_sampler, uv).rgb), 1.0);
}
