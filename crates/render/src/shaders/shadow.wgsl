// Depth as the sun sees it.

@vertex
fn cast_far(@location(0) position: vec3<f32>, instance: Instance) -> @builtin(position) vec4<f32> {
    return frame.far_shadow_from_world * vec4(to_world(instance, vec4(position, 1.0)), 1.0);
}

@vertex
fn cast_near(@location(0) position: vec3<f32>, instance: Instance) -> @builtin(position) vec4<f32> {
    return frame.near_shadow_from_world * vec4(to_world(instance, vec4(position, 1.0)), 1.0);
}
