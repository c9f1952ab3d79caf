// Three depths of cloud: a sea below, banks on the horizon and wisps overhead. `cloud_texture.rs` makes their shapes.

const SEA_FLOOR: f32 = -190.0;
const SEA_CREST: f32 = -70.0;
// The width of the texture on the sea, in AU.
const SEA_TILE: f32 = 1700.0;
const SEA_STEPS: i32 = 14;

// `blur` is the width of a pixel in the texture.
fn cloud_at(at: vec2<f32>, blur: f32) -> vec4<f32> {
    return textureSampleLevel(sky_texture, repeating, at, log2(max(blur * 512.0, 1.0))) - vec4(0.0, 0.5, 0.5, 0.0);
}

// From a hollow at 0, through the glow of thin cloud, to a crest in the sun at 1.
fn cloud_color(lit: f32) -> vec3<f32> {
    let hollow: vec3<f32> = mix(frame.gradient[2].rgb, frame.shade, 0.3) * 0.62;
    let flank: vec3<f32> = mix(frame.gradient[1].rgb, frame.gradient[2].rgb, 0.4) + 0.04;
    let crest: vec3<f32> = mix(frame.gradient[0].rgb, frame.sun, 0.5) * 0.9 + 0.14;
    return mix(mix(hollow, flank, saturate(lit * 2.0)), crest, smoothstep(0.42, 1.0, lit));
}

// Steps down through the heaps, so that the near ones hide the far and slide past them.
fn cloud_sea(gaze: Gaze, air: vec3<f32>) -> vec3<f32> {
    let drop: f32 = max(gaze.eye.y - SEA_CREST, 20.0);
    let per_drop: f32 = 1.0 / max(-gaze.ray.y, 0.002);
    let start: vec2<f32> = gaze.eye.xz / SEA_TILE + gaze.time * vec2(0.0012, 0.0005);
    let blur: f32 = (drop + 50.0) * per_drop * sqrt(per_drop) * gaze.pixel / SEA_TILE;
    var clear: f32 = 1.0;
    var lit: f32 = 0.0;
    var distance: f32 = 0.0;
    for (var step: i32 = 1; step <= SEA_STEPS && clear > 0.0; step++) {
        let level: f32 = 1.0 - f32(step) / f32(SEA_STEPS);
        let reach: f32 = (drop + (1.0 - level) * (SEA_CREST - SEA_FLOOR)) * per_drop;
        let cloud: vec4<f32> = cloud_at(start + gaze.ray.xz * reach / SEA_TILE, blur);
        let caught: f32 = clear * saturate((cloud.r - level) * 6.0 + f32(step == SEA_STEPS));
        lit += caught * (cloud.r * 1.5 - 0.4 - dot(cloud.gb, frame.sun_direction.xz) * 1.7);
        distance += caught * reach;
        clear -= caught;
    }
    let sunward: f32 = squared(saturate(dot(gaze.ray.xz, frame.sun_direction.xz)));
    return mix(air, cloud_color(lit + 0.12 * sunward), exp(-distance / 3000.0));
}

fn cloud_banks(gaze: Gaze, behind: vec3<f32>, air: vec3<f32>) -> vec3<f32> {
    let bearing: f32 = atan2(gaze.ray.z, gaze.ray.x) / TAU;
    let to_sun: vec2<f32> = vec2(gaze.ray.x * frame.sun_direction.z - gaze.ray.z * frame.sun_direction.x, 0.8);
    var color: vec3<f32> = behind;
    // From the farthest, which is the tallest and palest.
    for (var bank: f32 = 0.0; bank < 2.0; bank += 1.0) {
        let across: f32 = bearing + gaze.time * 0.0001 * (1.0 + bank) + bank * 0.37;
        let tallest: f32 = (0.2 - 0.1 * bank) * smoothstep(0.35, 0.75, cloud_at(vec2(across, 0.2 + 0.4 * bank), 0.02).a);
        let cloud: vec4<f32> = cloud_at(vec2(across, gaze.ray.y / TAU * 1.4 + bank * 0.13) * 3.0, gaze.pixel * 0.5);
        let inside: f32 = tallest + (cloud.r - 0.62) * 0.16 - gaze.ray.y;
        let lit: f32 = 0.22 + 0.3 * cloud.r - dot(cloud.gb, to_sun) * 0.9 + 0.4 * exp(-max(inside, 0.0) * 45.0);
        let solid: vec3<f32> = mix(air, cloud_color(lit), smoothstep(0.0, 0.09 - 0.04 * bank, gaze.ray.y) * (0.6 + 0.2 * bank));
        color = mix(color, solid, smoothstep(0.0, 0.004 + gaze.pixel, inside));
    }
    return color;
}

fn high_clouds(gaze: Gaze, behind: vec3<f32>) -> vec3<f32> {
    let height: f32 = max(gaze.ray.y, 0.0);
    let at: vec2<f32> = gaze.ray.xz / (height + 0.14) * vec2(0.05, 0.13) + gaze.time * vec2(0.0009, 0.0);
    let broad: vec4<f32> = cloud_at(at, 0.0);
    let density: f32 = broad.a + 0.35 * (cloud_at(at * vec2(2.3, 5.1) + broad.a * 0.25, 0.0).a - 0.5);
    let cover: f32 = smoothstep(0.52, 0.78, density) * smoothstep(0.03, 0.16, height) * (1.0 - smoothstep(0.2, 0.85, height));
    let tint: vec3<f32> = mix(frame.gradient[0].rgb, mix(frame.gradient[1].rgb, frame.gradient[2].rgb, height), saturate(height * 3.2));
    return mix(behind, tint * 0.8 + behind * 0.55, cover * 0.8);
}
