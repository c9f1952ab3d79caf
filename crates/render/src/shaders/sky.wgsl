// The procedural sky: a gradient, the sun, and the clouds of `clouds.wgsl`. `sky_dome.wgsl` draws it.

// The cloud texture, except in Low's world pass, where it is the panorama.
@group(1) @binding(0) var sky_texture: texture_2d<f32>;

const SUN_RADIUS: f32 = 0.06;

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
    let streamers: f32 = sample_wisps(around * (0.2 + beyond * 0.5) + beyond * 0.35 - view.time * 0.006);
    let rays: f32 = sample_cloud_level(around * 0.3 + view.time * 0.002, 3.0).a;
    let corona: f32 = exp(-beyond * mix(60.0, 16.0, smoothstep(0.3, 0.75, streamers)));
    let beams: f32 = squared(smoothstep(0.35, 0.85, rays)) * exp(-beyond * 6.0) * saturate(1.0 - apart);
    let disc: f32 = saturate((SUN_RADIUS - apart) / (view.pixel * 1.5) + 0.5);
    return (frame.sun + 0.3) * disc * 10.0 + frame.sun * (frame.sun * corona * 3.2 + beams * 0.9);
}

// What lies above the cloud banks.
fn upper_sky(view: SkyRay, fog_color: vec3<f32>) -> vec3<f32> {
    return high_clouds(view, fog_color + flaring_sun(view));
}

// What lies above the horizon.
fn lower_sky(view: SkyRay, fog_color: vec3<f32>) -> vec3<f32> {
    return cloud_banks(view, upper_sky(view, fog_color), fog_color);
}
