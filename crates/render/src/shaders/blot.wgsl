// A soft dark ellipse on a floor.

// How far beyond the ellipse it fades out.
const BLOT_SPREAD: f32 = 2.0;

struct BlotPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat, either) color: vec4<f32>,
}

@vertex
fn place_blot(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec4<f32>, // then the strength
    @location(1) first_axis: vec3<f32>,
    @location(2) second_axis: vec3<f32>,
) -> BlotPoint {
    let corner: vec2<f32> = quad_corner(index);
    let position: vec3<f32> = center.xyz + (first_axis * corner.x + second_axis * corner.y) * BLOT_SPREAD;
    let strength: f32 = center.w * select(0.8, 0.55, RICH);
    return BlotPoint(to_clip(position), corner, blended(vec4(frame.shade * 0.08, 1.0)) * strength);
}

@fragment
fn shade_blot(point: BlotPoint) -> @location(0) vec4<f32> {
    return point.color * squared(saturate(1.0 - dot(point.offset, point.offset)));
}
