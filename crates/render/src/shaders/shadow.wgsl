// Shadow mapping: the casters' vertex shaders, and percentage-closer filtering (PCF) of both maps.

@group(1) @binding(1) var terrain_shadow: texture_depth_2d;
@group(1) @binding(2) var moving_shadow: texture_depth_2d;

@vertex
fn vs_terrain_shadow(cluster: Cluster) -> @builtin(position) vec4<f32> {
    return frame.terrain_shadow_from_world * vec4(fetch_vertex(cluster).position, 1.0);
}

@vertex
fn vs_moving_shadow(cluster: Cluster) -> @builtin(position) vec4<f32> {
    return frame.moving_shadow_from_world * vec4(fetch_vertex(cluster).position, 1.0);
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

// A tent filter of `side` × `side` taps. Receiver-plane depth bias lets it use no more offset than one tap needs.
fn pcf_shadow(map: texture_depth_2d, from_world: mat4x4<f32>, at: vec3<f32>, normal: vec3<f32>, side: i32) -> f32 {
    let axes = mat3x3(from_world[0].xyz, from_world[1].xyz, from_world[2].xyz);
    let tilt: vec3<f32> = axes * normal / (axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
    let texel: vec2<f32> = 1.0 / vec2<f32>(textureDimensions(map));
    let slope: vec2<f32> = tilt.xy * vec2(-2.0, 2.0) / max(tilt.z, 0.001);
    var sum = vec2(0.0);
    for (var tap: i32 = 0; tap < side * side; tap++) {
        let offset: vec2<f32> = vec2(f32(tap % side), f32(tap / side)) - f32(side - 1) / 2.0;
        let tent: vec2<f32> = f32(side + 1) / 2.0 - abs(offset);
        let step: vec2<f32> = offset * texel;
        let visible: f32 = textureSampleCompareLevel(map, shadow_sampler, at.xy + step, at.z + dot(step, slope));
        sum += vec2(visible, 1.0) * tent.x * tent.y;
    }
    return sum.x / sum.y;
}

// From 0 in shadow to 1 in full sun.
fn sun_visibility(position: vec3<f32>, normal: vec3<f32>) -> f32 {
    let far: vec3<f32> = shadow_coords(frame.terrain_shadow_from_world, frame.terrain_shadow_texel, position, normal);
    let near: vec3<f32> = shadow_coords(frame.moving_shadow_from_world, frame.moving_shadow_texel, position, normal);
    let terrain: f32 =
        pcf_shadow(terrain_shadow, frame.terrain_shadow_from_world, far, normal, select(4, 5, HIGH_QUALITY));
    let moving: f32 =
        pcf_shadow(moving_shadow, frame.moving_shadow_from_world, near, normal, select(2, 3, HIGH_QUALITY));
    return mix(1.0, terrain, shadow_map_fade(far, 0.001)) * mix(1.0, moving, shadow_map_fade(near, 0.1));
}

// Two taps of the terrain's map: the fewest that round off its texels.
fn sun_visibility_low(at: vec3<f32>) -> f32 {
    let step: vec2<f32> = vec2(0.55, 0.45) / vec2<f32>(textureDimensions(terrain_shadow));
    let taps: f32 = textureSampleCompareLevel(terrain_shadow, shadow_sampler, at.xy + step, at.z)
        + textureSampleCompareLevel(terrain_shadow, shadow_sampler, at.xy - step, at.z);
    return select(1.0, taps * 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.499);
}
