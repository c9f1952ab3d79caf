// Shadow mapping: the casters' vertex shaders, and percentage-closer filtering (PCF) of both maps.

@group(1) @binding(1) var terrain_shadow: texture_depth_2d;
@group(1) @binding(2) var moving_shadow: texture_depth_2d;

@vertex
fn vs_terrain_shadow(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return frame.terrain_shadow_from_world * vec4(fetch_vertex(index).position, 1.0);
}

@vertex
fn vs_moving_shadow(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return frame.moving_shadow_from_world * vec4(fetch_vertex(index).position, 1.0);
}

// Texture coordinates and depth in a map. The offset along the normal prevents shadow acne within one tap.
fn shadow_coords(from_world: mat4x4<f32>, texel: f32, position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let clip: vec4<f32> = from_world * vec4(position + normal * texel * 1.5, 1.0);
    return vec3(clip.xy * vec2(0.5, -0.5) + 0.5, clip.z);
}

// 1 well inside a map, falling to 0 over `margin` at its edge.
fn shadow_map_fade(at: vec3<f32>, margin: f32) -> f32 {
    return saturate((0.5 - max_component(abs(at - 0.5))) / margin);
}

// How a plane's depth in a map changes with the texture coordinates.
fn depth_slope(from_world: mat4x4<f32>, normal: vec3<f32>) -> vec2<f32> {
    let axes = mat3x3(from_world[0].xyz, from_world[1].xyz, from_world[2].xyz);
    let tilt: vec3<f32> = axes * normal / (axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
    return tilt.xy * vec2(-2.0, 2.0) / max(tilt.z, 0.001);
}

// Receiver-plane depth bias lets a tap that is off to one side use no more offset than one in the middle needs.
fn shadow_tap(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>, step: vec2<f32>) -> f32 {
    return textureSampleCompareLevel(map, shadow_sampler, at.xy + step, at.z + dot(step, slope));
}

// A tent filter three texels wide. Each bilinear tap is placed to weigh two texels each way, so four are enough.
fn narrow_pcf(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(map));
    let past: vec2<f32> = fract(at.xy * size - 0.5);
    let weights = mat2x2(3.0 - 2.0 * past, 1.0 + 2.0 * past);
    let low: vec2<f32> = ((2.0 - past) / weights[0] - 1.0 - past) / size;
    let high: vec2<f32> = (past / weights[1] + 1.0 - past) / size;
    let taps = mat2x2(
        vec2(shadow_tap(map, at, slope, low), shadow_tap(map, at, slope, vec2(high.x, low.y))),
        vec2(shadow_tap(map, at, slope, vec2(low.x, high.y)), shadow_tap(map, at, slope, high)),
    );
    return dot(taps * transpose(weights)[1], transpose(weights)[0]) / 16.0;
}

fn three_taps(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>, across: vec3<f32>, down: f32) -> vec3<f32> {
    return vec3(
        shadow_tap(map, at, slope, vec2(across.x, down)),
        shadow_tap(map, at, slope, vec2(across.y, down)),
        shadow_tap(map, at, slope, vec2(across.z, down)),
    );
}

// A tent filter five texels wide, likewise in nine taps.
fn wide_pcf(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(map));
    let past: vec2<f32> = fract(at.xy * size - 0.5);
    // Each has a column for x, and one for y.
    let weights = transpose(mat3x2(3.0 - 2.0 * past, vec2(5.0), 1.0 + 2.0 * past));
    let steps = transpose(mat3x2(
        ((2.0 - past) / (3.0 - 2.0 * past) - 2.0 - past) / size,
        ((2.0 + past) / 5.0 - past) / size,
        (past / (1.0 + 2.0 * past) + 2.0 - past) / size,
    ));
    let taps = mat3x3(
        three_taps(map, at, slope, steps[0], steps[1].x),
        three_taps(map, at, slope, steps[0], steps[1].y),
        three_taps(map, at, slope, steps[0], steps[1].z),
    );
    return dot(taps * weights[1], weights[0]) / 81.0;
}

// From 0 in shadow to 1 in full sun. `far` and `near` are in the terrain's map and the moving instances', and `slopes`
// has the `depth_slope` in each.
fn sun_visibility(far: vec3<f32>, near: vec3<f32>, slopes: vec4<f32>) -> f32 {
    var terrain: f32;
    if HIGH_QUALITY {
        terrain = wide_pcf(terrain_shadow, far, slopes.xy);
    } else {
        terrain = narrow_pcf(terrain_shadow, far, slopes.xy);
    }
    let moving: f32 = narrow_pcf(moving_shadow, near, slopes.zw);
    return mix(1.0, terrain, shadow_map_fade(far, 0.001)) * mix(1.0, moving, shadow_map_fade(near, 0.1));
}

// Outside the terrain's map, all is in the sun.
fn sun_on_map(at: vec3<f32>, visibility: f32) -> f32 {
    return select(1.0, visibility, all(abs(at.xy - 0.5) < vec2(0.499)));
}

// Two taps of the terrain's map are the fewest that round off its texels. Where a texel is several pixels wide, each of
// two neighbouring pixels takes one, and they share them through a derivative. Elsewhere one tap is enough.
fn sun_visibility_low(at: vec3<f32>, pixel: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(terrain_shadow));
    let side: f32 = 2.0 - 4.0 * fract(pixel.x * 0.5); // 1 in an even column, and -1 in an odd one
    let sharing: f32 = side * saturate(1.5 - 3.0 * dot(abs(dpdx(at.xy)), size));
    let step: vec2<f32> = vec2(0.55, 0.45) / size * sharing;
    let tap: f32 = textureSampleCompareLevel(terrain_shadow, shadow_sampler, at.xy + step, at.z);
    return sun_on_map(at, saturate(tap + 0.5 * sharing * dpdxFine(tap)));
}
