// Blob shadows: a soft dark ellipse on the floor. `passes/blob_shadows.rs` places them.

// The radius at which a blob has faded out, in radii of its ellipse.
const BLOB_SPREAD: f32 = 2.0;
// A blob ends where it would darken the floor by less than this, so a faint one is smaller.
const BLOB_CUTOFF: f32 = 0.012;

struct BlobVaryings {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec3<f32>, // xy: from the middle, z: strength
    @location(1) @interpolate(flat, either) color: vec4<f32>,
}

// Two quads, which make a hexagon round the blob.
@vertex
fn vs_blob_shadow(@builtin(vertex_index) index: u32) -> BlobVaryings {
    let blob: u32 = frame.first_blob_shadow + (index >> 3u) * 3u;
    let center: vec4<f32> = load_floats(records, blob); // w: strength
    let axes = mat2x3(load_floats(records, blob + 1u).xyz, load_floats(records, blob + 2u).xyz);
    let strength: f32 = center.w * select(0.8, 0.55, HIGH_QUALITY) + BLOB_CUTOFF;
    let radius: f32 = sqrt(1.0 - sqrt(BLOB_CUTOFF / strength));
    let square: vec2<f32> = quad_corner(index);
    let half_hexagon: vec2<f32> = select(vec2(0.57735 * square.x, 1.0), vec2(1.1547 * square.x, 0.0), square.y < 0.0);
    let corner: vec2<f32> = half_hexagon * select(radius, -radius, (index & 4u) != 0u);
    let clip: vec4<f32> = to_clip(center.xyz + axes * corner * BLOB_SPREAD);
    return BlobVaryings(clip, vec3(corner, strength), blend_output(vec4(frame.shade * 0.08, 1.0)));
}

@fragment
fn fs_blob_shadow(in: BlobVaryings) -> @location(0) vec4<f32> {
    return in.color * max(in.offset.z * squared(max(1.0 - dot(in.offset.xy, in.offset.xy), 0.0)) - BLOB_CUTOFF, 0.0);
}
