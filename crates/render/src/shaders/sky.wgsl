// The sky: a gradient, the sun, high wisps, and a sea of cloud below.

@group(1) @binding(0) var cloud_noise: texture_2d<f32>;
@group(1) @binding(1) var repeating: sampler;

const CLOUD_SEA: f32 = -95.0;
const MIST_TOP: f32 = -30.0;

// The air alone, which is also the colour of fog.
fn haze(ray: vec3<f32>) -> vec3<f32> {
    let sunward: f32 = dot(ray, frame.sun_direction) * 0.5 + 0.5;
    // The warm band stands taller on the sun's side.
    let height: f32 = max(ray.y, 0.0) * (1.45 - 0.75 * sunward) + 0.05 * (1.0 - sunward);
    var color: vec3<f32> = mix(frame.gradient[0].rgb, frame.gradient[1].rgb, smoothstep(0.0, 0.13, height));
    color = mix(color, frame.gradient[2].rgb, smoothstep(0.03, 0.3, height));
    color = mix(color, frame.gradient[3].rgb, smoothstep(0.17, 0.58, height));
    let near_sun: f32 = sunward * sunward * sunward * sunward;
    let nearer: f32 = near_sun * near_sun * near_sun * near_sun;
    return color + frame.sun * (0.1 * nearer + 0.45 * nearer * nearer * nearer * nearer);
}

fn noise_at(at: vec2<f32>) -> vec2<f32> {
    return textureSampleLevel(cloud_noise, repeating, at, 0.0).rg;
}

fn cloud_heaps(at: vec2<f32>) -> f32 {
    return noise_at(at).g + 0.22 * select(0.4, noise_at(at * 3.7 + frame.time * 0.001).g, RICH);
}

fn cloud_sea(ray: vec3<f32>, air: vec3<f32>) -> vec3<f32> {
    let distance: f32 = max(frame.eye.y - CLOUD_SEA, 60.0) / max(-ray.y, 0.001);
    let at: vec2<f32> = (frame.eye.xz + ray.xz * distance) / 1500.0 + frame.time * vec2(0.0012, 0.0005);
    let heap: f32 = cloud_heaps(at);
    let lit: f32 = saturate(0.42 + (heap - cloud_heaps(at + frame.sun_direction.xz * 0.014)) * 2.6);
    let hollow: vec3<f32> = mix(frame.gradient[2].rgb, frame.shade, 0.3) * 0.85;
    let crest: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[0].rgb, lit) + 0.22 * lit;
    let cloud: vec3<f32> = mix(hollow, crest, saturate(lit * 0.75 + heap * 0.85 - 0.2));
    return mix(air, cloud, exp(-distance / 1700.0));
}

fn high_clouds(ray: vec3<f32>, air: vec3<f32>) -> vec3<f32> {
    let at: vec2<f32> = ray.xz / (ray.y + 0.12) * vec2(0.045, 0.11) + frame.time * vec2(0.0009, 0.0);
    let density: f32 = noise_at(at).r + select(0.0, 0.3 * (noise_at(at * 3.1).r - 0.5), RICH);
    let cover: f32 = smoothstep(0.53, 0.8, density) * smoothstep(0.0, 0.1, ray.y) * (1.0 - smoothstep(0.15, 0.6, ray.y));
    let tint: vec3<f32> = mix(frame.gradient[0].rgb * 1.1, frame.gradient[1].rgb * 0.9, saturate(ray.y * 3.5));
    return mix(air, tint + air * 0.2, cover * 0.62);
}

fn sun_disc(ray: vec3<f32>) -> vec3<f32> {
    let offset: vec3<f32> = ray - frame.sun_direction;
    let apart: f32 = length(offset);
    // The flare's tongues are noise read round a circle, and drift slowly outward.
    let around: vec2<f32> = vec2(offset.x - offset.z, offset.y * 1.4) / max(apart, 0.001);
    let tongues: f32 = select(0.5, noise_at(around * 0.16 + vec2(apart * 0.15 - frame.time * 0.004, 0.3)).r, RICH);
    let corona: f32 = exp(-(apart - 0.036) * (26.0 - 26.0 * tongues));
    return (frame.sun + 0.35) * (1.0 - smoothstep(0.034, 0.04, apart)) * 9.0
        + frame.sun * min(corona, 1.0) * 1.7 * (1.0 - smoothstep(0.2, 0.55, apart));
}

@fragment
fn shade_sky(point: ScreenPoint) -> @location(0) vec4<f32> {
    let ray: vec3<f32> = ray_through(point.uv);
    let air: vec3<f32> = haze(ray);
    if ray.y < 0.0 {
        return vec4(cloud_sea(ray, air), 1.0);
    }
    return vec4(high_clouds(ray, air) + sun_disc(ray) * smoothstep(0.0, 0.05, ray.y), 1.0);
}
