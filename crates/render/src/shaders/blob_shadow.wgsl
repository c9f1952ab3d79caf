// Blob shadows: a soft dark ellipse on the floor. `passes/blob_shadows.rs` places them.

// The radius at which a blob has faded out, in radii of its ellipse.
const BLOB_SPREAD: f32 = 2.0;

struct BlobVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat, either) color: vec4<f32>,
}

@vertex
fn vs_blob_shadow(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec4<f32>, // w: strength
    @location(1) first_axis: vec3<f32>,
    @location(2) second_axis: vec3<f32>,
) -> BlobVaryings {
    let corner: vec2<f32> = quad_corner(index);
    let position: vec3<f32> = center.xyz + (first_axis * corner.x + second_axis * corner.y) * BLOB_SPREAD;
    let strength: f32 = center.w * select(0.8, 0.55, HIGH_QUALITY);
    return BlobVaryings(to_clip(position), corner, blend_output(vec4(frame.shade * 0.08, 1.0)) * strength);
}

@fragment
fn fs_blob_shadow(in: BlobVaryings) -> @location(0) vec4<f32> {
    return in.color * squared(saturate(1.0 - dot(in.offset, in.offset)));
}
