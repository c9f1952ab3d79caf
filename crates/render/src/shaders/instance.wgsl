// Where one instance of a mesh stands.

struct Instance {
    @location(7) row_x: vec4<f32>,
    @location(8) row_y: vec4<f32>,
    @location(9) row_z: vec4<f32>,
    @location(10) glow: f32,
    @location(11) rim: vec4<f32>, // then the opacity
}

fn to_world(instance: Instance, local: vec4<f32>) -> vec3<f32> {
    return vec3(dot(instance.row_x, local), dot(instance.row_y, local), dot(instance.row_z, local));
}
