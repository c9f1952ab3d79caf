// Three layers of cloud: a sea below, banks on the horizon and cirrus overhead. All sample the texture that
// `passes/cloud_texture.rs` generates.

const SEA_CREST: f32 = -75.0;
const SEA_DEPTH: f32 = 170.0;
// The width of the texture on the sea, in AU.
const SEA_TILE: f32 = 1700.0;
const SEA_STEPS: i32 = select(10, 16, HIGH_QUALITY || !HDR);

// `footprint` is the width of a pixel in texture coordinates, and selects the mip level.
fn sample_clouds(at: vec2<f32>, footprint: f32) -> vec4<f32> {
    return sample_cloud_level(at, log2(max(footprint * 512.0, 1.0)));
}

// A whole mip level takes half the reads.
fn sample_cloud_level(at: vec2<f32>, mip: f32) -> vec4<f32> {
    return textureSampleLevel(sky_texture, repeat_sampler, at, mip) - vec4(0.0, 0.5, 0.5, 0.0);
}

// The fractal noise, at its finest.
fn sample_wisps(at: vec2<f32>) -> f32 {
    return sample_cloud_level(at, 0.0).a;
}

// A colour ramp, from deep shadow at 0 to a sunlit crest at 1.
fn cloud_color(lightness: f32) -> vec3<f32> {
    let shadow_tone: vec3<f32> = mix(frame.gradient[2].rgb, frame.shade, 0.5) * 0.66;
    let mid_tone: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, 0.55) + frame.shade * 0.12 + 0.06;
    let highlight: vec3<f32> = mix(frame.gradient[1].rgb, frame.sun, 0.8) * 0.9 + 0.3;
    let dim: vec3<f32> = mix(shadow_tone, mid_tone, smoothstep(0.0, 0.6, lightness));
    return mix(dim, highlight, smoothstep(0.42, 1.0, lightness));
}

// Ray marches the sea's height field (parallax mapping), so that near clouds hide far ones.
fn cloud_sea(view: SkyRay, fog_color: vec3<f32>) -> vec3<f32> {
    let down: f32 = max(-view.ray.y, 0.002);
    let above: f32 = max(view.eye.y - SEA_CREST, 20.0);
    let start: vec2<f32> = view.eye.xz / SEA_TILE + view.time * vec2(0.0012, 0.0005);
    let footprint: f32 = (above + SEA_DEPTH * 0.5) / down * view.pixel / SEA_TILE * 1.5;
    let per_level: vec2<f32> = view.ray.xz * SEA_DEPTH / down / SEA_TILE;
    // Where the ray would meet the sea's floor. A level runs from 0 there to 1 at the highest crest.
    let floor_point: vec2<f32> = start + per_level * (above / SEA_DEPTH + 1.0);
    var level: f32 = 0.95;
    for (var step: i32 = 0; step < SEA_STEPS; step++) {
        // A flatter ray takes shorter steps, or it would pass through a cloud.
        level -= (level - sample_clouds(floor_point - per_level * level, footprint).r) * (0.06 + 0.8 * down);
    }
    let at: vec2<f32> = floor_point - per_level * level;
    let slope: vec2<f32> = sample_clouds(at, footprint).gb + 0.4 * sample_clouds(at * 2.9, footprint * 2.9).gb;
    let self_shadow: f32 = sample_cloud_level(at + frame.sun_direction.xz * 0.035, 3.0).r - level;
    let lightness: f32 = level * 1.15 - 0.2 - dot(slope, frame.sun_direction.xz) * 0.9 - self_shadow * 1.3;
    let distance: f32 = (above + (1.0 - level) * SEA_DEPTH) / down;
    return mix(fog_color, cloud_color(lightness), exp(-distance / 4200.0));
}

fn cloud_banks(view: SkyRay, behind: vec3<f32>, fog_color: vec3<f32>) -> vec3<f32> {
    let bearing: f32 = atan2(view.ray.z, view.ray.x) / TAU;
    let to_sun: vec2<f32> = vec2(view.ray.x * frame.sun_direction.z - view.ray.z * frame.sun_direction.x, 0.8);
    var color: vec3<f32> = behind;
    // Back to front. The farthest bank is the tallest and palest.
    for (var bank: f32 = 0.0; bank < 2.0; bank += 1.0) {
        let across: f32 = bearing + view.time * 0.0001 * (1.0 + bank) + bank * 0.37;
        let envelope: f32 = sample_cloud_level(vec2(across, 0.2 + 0.4 * bank), 3.0).a;
        let tallest: f32 = (0.2 - 0.1 * bank) * smoothstep(0.35, 0.75, envelope);
        let cloud: vec4<f32> =
            sample_clouds(vec2(across, view.ray.y / TAU * 1.4 + bank * 0.13) * 3.0, view.pixel * 0.5);
        let inside: f32 = tallest + (cloud.r - 0.62) * 0.16 - view.ray.y;
        let lightness: f32 = 0.22 + 0.3 * cloud.r - dot(cloud.gb, to_sun) * 0.9 + 0.4 * exp(-max(inside, 0.0) * 45.0);
        let contrast: f32 = smoothstep(0.0, 0.09 - 0.04 * bank, view.ray.y) * (0.6 + 0.2 * bank);
        let solid: vec3<f32> = mix(fog_color, cloud_color(lightness), contrast);
        color = mix(color, solid, smoothstep(0.0, 0.004 + view.pixel, inside));
    }
    return color;
}

fn high_clouds(view: SkyRay, behind: vec3<f32>) -> vec3<f32> {
    let height: f32 = max(view.ray.y, 0.0);
    let at: vec2<f32> = view.ray.xz / (height + 0.14) * vec2(0.05, 0.13) + view.time * vec2(0.0009, 0.0);
    let broad: f32 = sample_wisps(at);
    let density: f32 = broad + 0.35 * (sample_wisps(at * vec2(2.3, 5.1) + broad * 0.25) - 0.5);
    let cover: f32 =
        smoothstep(0.52, 0.78, density) * smoothstep(0.03, 0.16, height) * (1.0 - smoothstep(0.2, 0.85, height));
    let aloft: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, height);
    let tint: vec3<f32> = mix(frame.gradient[0].rgb, aloft, saturate(height * 3.2));
    return mix(behind, tint * 0.8 + behind * 0.55, cover * 0.8);
}
