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

// Both filters place each bilinear tap so that it weighs two texels each way. They are loops, because a software
// adapter runs all of a branch that no pixel takes, but only one turn of such a loop.

// A tent filter three texels wide, in four taps.
fn narrow_pcf(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(map));
    let past: vec2<f32> = fract(at.xy * size - 0.5);
    let low: vec2<f32> = ((2.0 - past) / (3.0 - 2.0 * past) - 1.0 - past) / size;
    let high: vec2<f32> = (past / (1.0 + 2.0 * past) + 1.0 - past) / size;
    var sum: f32 = 0.0;
    var tap: u32 = 0u;
    loop {
        let is_high: vec2<bool> = (vec2(tap) & vec2(1u, 2u)) != vec2(0u);
        let weight: vec2<f32> = select(3.0 - 2.0 * past, 1.0 + 2.0 * past, is_high);
        sum += shadow_tap(map, at, slope, select(low, high, is_high)) * weight.x * weight.y;
        continuing {
            tap++;
            break if tap == 4u;
        }
    }
    return sum / 16.0;
}

// A tent filter five texels wide, in nine taps. It stops after the corners and the middle if they agree.
fn wide_pcf(map: texture_depth_2d, at: vec3<f32>, slope: vec2<f32>) -> f32 {
    // A bit for each tap, from the lowest, for x and for y. A tap that is neither low nor high is in the middle.
    const IS_LOW = vec2(0x025u, 0x083u);
    const IS_HIGH = vec2(0x04Au, 0x10Cu);
    let size = vec2<f32>(textureDimensions(map));
    let past: vec2<f32> = fract(at.xy * size - 0.5);
    let low: vec2<f32> = ((2.0 - past) / (3.0 - 2.0 * past) - 2.0 - past) / size;
    let middle: vec2<f32> = ((2.0 + past) / 5.0 - past) / size;
    let high: vec2<f32> = (past / (1.0 + 2.0 * past) + 2.0 - past) / size;
    var sum = vec2(0.0);
    var tap: u32 = 1u;
    loop {
        let is_low: vec2<bool> = (vec2(tap) & IS_LOW) != vec2(0u);
        let is_high: vec2<bool> = (vec2(tap) & IS_HIGH) != vec2(0u);
        let weight: vec2<f32> = select(select(vec2(5.0), 3.0 - 2.0 * past, is_low), 1.0 + 2.0 * past, is_high);
        let step: vec2<f32> = select(select(middle, low, is_low), high, is_high);
        sum += vec2(shadow_tap(map, at, slope, step), 1.0) * weight.x * weight.y;
        continuing {
            tap <<= 1u;
            break if tap == 512u || (tap == 32u && min(sum.x, sum.y - sum.x) < 0.001);
        }
    }
    return sum.x / sum.y;
}

// From 0 in shadow to `unshadowed` in full sun. `far` and `near` are in the terrain's map and the moving instances',
// and `slopes` has the `depth_slope` in each.
fn sun_visibility(unshadowed: f32, far: vec3<f32>, near: vec3<f32>, slopes: vec4<f32>) -> f32 {
    var sun: f32 = unshadowed;
    let in_far_map: f32 = shadow_map_fade(far, 0.001);
    if sun * in_far_map > 0.0 {
        if HIGH_QUALITY {
            sun *= mix(1.0, wide_pcf(terrain_shadow, far, slopes.xy), in_far_map);
        } else {
            sun *= mix(1.0, narrow_pcf(terrain_shadow, far, slopes.xy), in_far_map);
        }
    }
    let in_near_map: f32 = shadow_map_fade(near, 0.1);
    if sun * in_near_map > 0.0 {
        sun *= mix(1.0, narrow_pcf(moving_shadow, near, slopes.zw), in_near_map);
    }
    return sun;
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
