// Vertex pulling: fetches a cluster's vertex and its instance from data textures. See `meshes.rs` and `draw_lists.rs`.

@group(2) @binding(0) var vertices: texture_2d<u32>;
@group(3) @binding(0) var records: texture_2d<u32>; // see `frame_data.rs`

// A vertex in world space. `Vertex` and `Instance` in the `scene` crate describe the fields.
struct WorldVertex {
    position: vec3<f32>,
    normal: vec3<f32>,
    marking: u32,
    panel: vec4<f32>, // xy: position on the face, zw: the face's size, both in panels
    edges: vec4<f32>,
    color: vec4<f32>, // rgb: linear colour, a: glow from 0 to 1, times the instance's
    trim: vec4<f32>,
    rim: vec3<f32>,
    opacity: f32,
}

fn load_texel(data: texture_2d<u32>, index: u32) -> vec4<u32> {
    return textureLoad(data, vec2(index & 2047u, index >> 11u), 0);
}

fn load_floats(data: texture_2d<u32>, index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(load_texel(data, index));
}

fn unpack_color(bytes: u32, glow: f32) -> vec4<f32> {
    let color: vec4<f32> = unpack4x8unorm(bytes);
    return vec4(from_srgb(color.rgb), color.a * glow);
}

fn fetch_vertex(index: u32) -> WorldVertex {
    // A cluster has 32 vertices.
    let cluster: vec4<u32> = load_texel(records, frame.first_cluster + (index >> 5u));
    let vertex: u32 = (cluster.x + (index & 31u)) * 4u;
    let instance: u32 = cluster.y;
    let rows = mat3x4(
        load_floats(records, instance),
        load_floats(records, instance + 1u),
        load_floats(records, instance + 2u),
    );
    let rim: vec4<f32> = load_floats(records, instance + 3u);
    let glow: f32 = bitcast<f32>(cluster.z);
    let position_texel: vec4<u32> = load_texel(vertices, vertex);
    let packed_texel: vec4<u32> = load_texel(vertices, vertex + 1u);
    return WorldVertex(
        vec4(bitcast<vec3<f32>>(position_texel.xyz), 1.0) * rows,
        normalize(vec4(unpack2x16snorm(packed_texel.x), unpack2x16snorm(packed_texel.y)) * rows),
        position_texel.w,
        load_floats(vertices, vertex + 2u),
        load_floats(vertices, vertex + 3u),
        unpack_color(packed_texel.z, glow),
        unpack_color(packed_texel.w, glow),
        rim.rgb,
        rim.a,
    );
}
